"""The tables of the RNN_HG and RNN_MHCA paper and of SEQ-CI, beside what has been measured."""

from typing import Any

from benchmarks.deep.cells import Run, figures, seeds
from benchmarks.deep.metaphor import ABLATIONS, CANDIDATES, SEQ, SEQ_CI, VISUAL, best_on_dev

_TOPIC = "Metaphor"
_METRICS = {"Precision": "precision", "Recall": "recall", "F1": "f1", "Accuracy": "accuracy"}
_PARTS_OF_SPEECH = ("VERB", "ADJ", "NOUN", "ADV")
_GENRES = ("academic", "conversation", "fiction", "news")

# The paper's F1. Table 3 in the order of ABLATIONS; tables 4, 5 and 6 by system.
_PAPER_MOHX = (0.798, 0.814, 0.814, 0.816, 0.821, 0.800, 0.813, 0.815, 0.821, 0.825)
_PAPER_VUA = {
    "RNN_HG+GE": "0.740; 0.708",
    "RNN_MHCA+GE": "0.743; 0.705",
    "RNN_HG+GEV": "0.735; 0.700",
    "RNN_MHCA+GEV": "0.735; 0.688",
}
_PAPER_BREAKDOWN = {
    "RNN_HG+GE": (0.707, 0.622, 0.634, 0.638, 0.796, 0.678, 0.675, 0.741),
    "RNN_MHCA+GE": (0.707, 0.614, 0.632, 0.632, 0.798, 0.674, 0.677, 0.750),
    "RNN_HG+GEV": (0.698, 0.592, 0.615, 0.629, 0.799, 0.658, 0.684, 0.731),
    "RNN_MHCA+GEV": (0.689, 0.606, 0.607, 0.650, 0.791, 0.660, 0.682, 0.738),
}


def record(run: Run) -> None:
    for table in (_vua, _breakdown, _mohx, _inconsistency):
        table(run)


def _vua(run: Run) -> None:
    best = best_on_dev(run, CANDIDATES)
    paths = [("dev",), *(("all", metric) for metric in _METRICS.values()), ("verbs", "f1")]
    rows = []
    for system in (*CANDIDATES[:2], *VISUAL, SEQ, *SEQ_CI):
        results = run.found("vua", system)
        label = f"**{system}**" if system == best else system
        rows.append([label, seeds(results), *figures(results, *paths), _PAPER_VUA.get(system)])
    run.record(
        "taggers-1-vua",
        topic=_TOPIC,
        title="The Keras taggers on VUA",
        columns=["System", "Seeds", "Dev F1", *_METRICS, "Verbs' F1", "Paper: F1; verbs' F1"],
        rows=rows,
        method=(
            "Test split: all words, and the 5,873 target verbs. Inputs: G is GloVe 6B at 50 "
            "dimensions, E layer 11 of frozen roberta-large, V the paper's visibility rule, and P "
            "the target's position. 128 units each way, and otherwise the library's defaults. "
            "Those, the encoder and its layer were chosen from some 20 settings and 12 layers on "
            "the training and dev splits; this is the second frozen setting scored on the test "
            "split. The dev split picks the epoch, where the published runs use the test split. ± "
            "is the deviation over seeds. Bold is the best "
            f"on dev of three candidates ({', '.join(CANDIDATES)}). The paper's rows with P "
            "(F1 0.741 at best) have no counterpart: these sentences name no target."
        ),
    )


def _breakdown(run: Run) -> None:
    paths = [("pos", name, "f1") for name in _PARTS_OF_SPEECH]
    paths += [("genre", name, "f1") for name in _GENRES]
    rows: list[list[Any]] = []
    for system, published in _PAPER_BREAKDOWN.items():
        results = run.found("vua", system)
        rows.append([system, seeds(results), *figures(results, *paths)])
        rows.append([f"{system}, paper", None, *published])
    run.record(
        "taggers-2-vua-breakdown",
        topic=_TOPIC,
        title="VUA by part of speech and by genre",
        columns=["System", "Seeds", *_PARTS_OF_SPEECH, *_GENRES],
        rows=rows,
        method="F1 on the test split, from the runs of the table above.",
    )


def _mohx(run: Run) -> None:
    published: dict[str, float | None] = dict(zip(ABLATIONS, _PAPER_MOHX, strict=True))
    best = best_on_dev(run, CANDIDATES)
    rows = []
    for system in dict.fromkeys([*ABLATIONS, *CANDIDATES]):
        results = run.found("mohx", system)
        found = figures(results, *(("all", metric) for metric in _METRICS.values()))
        label = f"**{system}**" if system == best else system
        rows.append([label, seeds(results), *found, published.get(system)])
    run.record(
        "taggers-3-mohx",
        topic=_TOPIC,
        title="The taggers' inputs on MOH-X",
        columns=["System", "Seeds", *_METRICS, "Paper: F1"],
        rows=rows,
        method=(
            "Ten folds of 647 target verbs, pooled; a tenth of each training fold picks the epoch. "
            "MOH-X has no dev split, so settings and the bold row are VUA's; this is the second "
            "frozen setting scored on these folds. Sampling alone moves "
            "F1 by about 0.03 either way on so few verbs."
            "\n\nThe protocol is enough to explain the gap to the paper. The code of RNN_HG and "
            "RNN_MHCA, on which the paper builds, scores each test fold about 70 times during "
            "training and reports the best. In a separate run of RNN_MHCA+EVP on nine of the "
            "folds, with one seed and as a mean over folds: the best of up to 80 such scores "
            "is 0.831, the last is 0.791, and this table's protocol gives 0.797. Inferred: the "
            "paper kept that protocol; it names no held-out data for MOH-X. It also reads ELMo "
            "and GloVe at 300 dimensions, which were not tried."
        ),
    )


def _inconsistency(run: Run) -> None:
    best = best_on_dev(run, SEQ_CI)
    rows = []
    for corpus, label in {"mohx": "MOH-X", "trofi": "TroFi", "psu": "PSU (Chinese)"}.items():
        for system in (SEQ, best):
            results = run.found(corpus, system) if system else []
            found = figures(results, *(("all", metric) for metric in _METRICS.values()))
            rows.append([label, (system or "SEQ-CI").removesuffix("+GE"), seeds(results), *found])
    run.record(
        "taggers-4-inconsistency",
        topic=_TOPIC,
        title="SEQ against SEQ-CI",
        columns=["Corpus", "System", "Seeds", *_METRICS],
        rows=rows,
        method=(
            "SEQ-CI is a reconstruction, with the best of four distances on VUA's dev split; the "
            "paper's figures are not public. MOH-X and TroFi: ten folds, with inputs G and E. "
            "PSU: its test split, with layer 8 of frozen multilingual BERT alone."
        ),
    )
