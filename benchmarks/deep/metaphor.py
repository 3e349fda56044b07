"""Train and score the metaphor taggers.

A system's name is its tagger and its inputs, as in ``RNN_HG+GEV``: G for GloVe, E for the
contextual encoder, V for visibility and P for the target's position.
"""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import accuracy_score, precision_recall_fscore_support

from benchmarks.deep.cells import Cell, Run, Scores, mean
from benchmarks.deep.vectors import MULTILINGUAL_BERT, ROBERTA_FOR_METAPHOR
from figlang.deep import (
    DISTANCES,
    ContextAttentionTagger,
    HiddenGloveTagger,
    InconsistencyTagger,
    KerasTagger,
)

CORPORA = ("vua", "mohx", "trofi", "psu")
SEQ = "SEQ+GE"
SEQ_CI = tuple(f"SEQ-CI-{distance}+GE" for distance in DISTANCES)
#: One tagger of each kind. The best on VUA's dev split gets three seeds.
CANDIDATES = ("RNN_HG+GE", "RNN_MHCA+GE", SEQ_CI[0])
VISUAL = ("RNN_HG+GEV", "RNN_MHCA+GEV")
ABLATIONS = tuple(
    f"{tagger}+{inputs}"
    for tagger in ("RNN_HG", "RNN_MHCA")
    for inputs in ("GE", "GEVP", "GEV", "GEP", "EVP")
)

_TAGGERS: dict[str, Any] = {
    "RNN_HG": HiddenGloveTagger,
    "RNN_MHCA": ContextAttentionTagger,
    "SEQ": partial(InconsistencyTagger, weight=0),
    **{f"SEQ-CI-{name}": partial(InconsistencyTagger, distance=name) for name in DISTANCES},
}


def measure(run: Run, cell: Cell) -> Scores:
    """Score a tagger on a corpus's own splits, or over ten folds if it has none."""
    if cell.corpus in ("mohx", "trofi"):
        return {"all": _cross_validate(run, cell)}
    train, dev, test = (run.frame(cell.corpus, split) for split in ("train", "dev", "test"))
    tagger = _tagger(run, cell)
    tagger.fit(train["tokens"], train["label"], X_val=dev["tokens"], y_val=dev["label"])
    words = test.assign(predicted=tagger.predict(test["tokens"]))
    words = words.explode(["label", "predicted", "pos"])
    scores = {"dev": tagger.score(dev["tokens"], dev["label"]), "all": _scores(words)}
    if cell.corpus == "vua":
        places = zip(words.groupby(level=0).cumcount(), words["verb_targets"], strict=True)
        scores["verbs"] = _scores(words[[place in targets for place, targets in places]])
        for column in ("pos", "genre"):
            scores[column] = {name: _scores(group) for name, group in words.groupby(column)}
    return scores


def best_on_dev(run: Run, systems: tuple[str, ...]) -> str | None:
    """The system whose first seed has the best F1 on VUA's dev split, once all are measured."""
    results = {system: run.found("vua", system)[:1] for system in systems}
    if not all(results.values()):
        return None
    return max(systems, key=lambda system: mean(results[system], "dev"))


def _tagger(run: Run, cell: Cell) -> KerasTagger:
    name, inputs = cell.system.split("+")
    encoder = MULTILINGUAL_BERT if cell.corpus == "psu" else ROBERTA_FOR_METAPHOR
    return _TAGGERS[name](
        embeddings=run.static() if "G" in inputs and cell.corpus != "psu" else None,
        encoder=run.contextual(encoder) if "E" in inputs else None,
        visibility="published" if "V" in inputs else None,
        position="P" in inputs,
        units=16 if run.quick else 128,
        **run.training(cell.seed),
    )


def _cross_validate(run: Run, cell: Cell) -> Scores:
    table = run.frame(cell.corpus, "all")
    pairs = pd.Series(zip(table["tokens"], table["target"], strict=True))
    predicted = np.zeros(len(table), int)
    for train, test in run.folds(table["metaphorical"].tolist()):
        tagger = _tagger(run, cell).fit(pairs[train], table["label"][train])
        found = zip(tagger.predict(pairs[test]), table["target"][test], strict=True)
        predicted[test] = [labels[target] for labels, target in found]
    return _scores(pd.DataFrame({"label": table["metaphorical"], "predicted": predicted}))


def _scores(words: pd.DataFrame) -> Scores:
    gold, predicted = words["label"].astype(int), words["predicted"].astype(int)
    precision, recall, f1, _ = precision_recall_fscore_support(
        gold, predicted, average="binary", zero_division=0
    )
    accuracy = accuracy_score(gold, predicted)
    return {"precision": precision, "recall": recall, "f1": f1, "accuracy": accuracy}
