"""The pool's labels as arrays. A target is NaN where unknown, and classes are probabilities."""

import numpy as np
import pandas as pd
from scipy.special import softmax

from figlang._arrays import FloatArray, IntArray, ranges, run_means
from figlang.text import TokenBatch
from training.encoder.codes import decode
from training.encoder.settings import Settings

FIGURES = ("irony", "sarcasm", "hyperbole")
SENTENCE_LABELS = dict.fromkeys(FIGURES, 1) | {"sentiment": 3, "polarity": 1}
TEXT_LABELS = SENTENCE_LABELS | {"irony_type": 4}
"""Each label of a sentence or a text, and the number of logits that predict it."""
WORD_LABELS = ("metaphor", "idiom", "simile", "novelty", "domain")

Targets = dict[str, FloatArray]

_CLASSES = {"sentiment": np.vstack([np.eye(3), [0.44, 0.16, 0.4]]), "irony_type": np.eye(4)}
# Assumed so, since otherwise any metaphor or oratory is taken for hyperbole.
_WITHOUT_HYPERBOLE = ("vua", "source-domains", "written-metaphors", "written-idioms")
_COLLECTED_FOR_SARCASM = {"isarcasm": 0.5, "sign": 0.5} | dict.fromkeys(
    ["ghosh", "iac2", "sarcasm-v2", "reddit", "semeval2018", "semeval2015", "semeval2015-untagged"],
    1.0,
)


def of_rows(pool: pd.DataFrame, settings: Settings) -> Targets:
    """Each row's labels, its teacher's logits, and what to add to its logits before the loss.

    A corpus collected to be half sarcastic would teach that its topics and its style are. Given
    its head start in the ``lean``, the network learns only what sets a sarcastic text apart.
    """
    targets = {
        prefix + label: _column(pool, prefix + label, width)
        for label, width in TEXT_LABELS.items()
        for prefix in ("", "teacher_")
    }
    for label in SENTENCE_LABELS:  # these rows were chosen because a network got them wrong
        targets[f"teacher_{label}"][pool["labelled"].eq(True).to_numpy()] = np.nan
    targets["hyperbole"][pool["source"].isin(_WITHOUT_HYPERBOLE).to_numpy()] = 0
    lean = pool["source"].map(_COLLECTED_FOR_SARCASM).fillna(0).to_numpy(np.float32)[:, None]
    targets["figure_lean"] = lean * [settings.sarcasm_lean, settings.sarcasm_lean, 0]
    targets["sentiment_lean"] = lean * [settings.negative_lean, 0, 0]
    return targets


def of_sentences(pool: pd.DataFrame, batch: TokenBatch) -> Targets:
    """The labels, and the teacher's logits, of each of the batch's sentences."""
    edges, first = batch.text_sentence_bounds, batch.sentence_bounds[:-1]
    sentences = pd.DataFrame({"row": batch.text_ids[first], "start": batch.starts[first]})
    codes = (
        pool.reindex(columns=["sentence_start", "sentence_code"]).reset_index(drop=True).dropna()
    )
    codes = codes.explode(list(codes)).astype({"sentence_start": int})
    codes = codes.set_index("sentence_start", append=True)["sentence_code"]
    found = sentences.join(codes, on=["row", "start"])["sentence_code"].dropna().astype(str)
    labels = decode(found).reindex(sentences.index)
    targets = {name: _column(labels, name, width) for name, width in SENTENCE_LABELS.items()}

    width = sum(SENTENCE_LABELS.values())
    logits = np.full((len(sentences), width), np.nan, np.float32)
    if "teacher_sentences" in pool:
        # Logits for another number of sentences were made before a change to the tokeniser.
        counts, stored = np.diff(edges), pool["teacher_sentences"]
        fits = stored.map(np.size).to_numpy() == counts * width
        rows = np.concatenate([[], *stored[fits]]).reshape(-1, width)
        logits[ranges(edges[:-1][fits], counts[fits])] = rows
    columns = np.split(logits, np.cumsum(list(SENTENCE_LABELS.values()))[:-1], axis=1)
    return targets | {f"teacher_{n}": c for n, c in zip(SENTENCE_LABELS, columns, strict=True)}


def of_tokens(pool: pd.DataFrame, batch: TokenBatch) -> Targets:
    """The labels, and the teacher's logits, of each of the batch's tokens."""
    names = [*WORD_LABELS, "teacher_metaphor", "teacher_idiom"]
    pool = pool.reindex(columns=["word_start", "word_length", *names]).reset_index(drop=True)
    pool = pool[pool["word_start"].notna()]
    counts = pool["word_start"].map(len).to_numpy(int)
    starts, sizes = (np.concatenate([[], *pool[name]]) for name in ("word_start", "word_length"))
    # One key orders the words of all texts, so one search finds each token's word.
    keys = np.r_[-1, starts + (pool.index.to_numpy().repeat(counts) << 32)]
    token_keys = batch.starts + (batch.text_ids.astype(np.int64) << 32)
    word = keys.searchsorted(token_keys, "right") - 1
    word[token_keys >= (keys + np.r_[0, sizes])[word]] = 0
    targets = {}
    for name in names:
        values, known = np.full(len(keys), np.nan, np.float32), pool[name].notna().to_numpy()
        values[1:][known.repeat(counts)] = np.concatenate([[], *pool[name][known]])
        targets[name] = (np.where(values < 0, np.nan, values) if name in WORD_LABELS else values)[
            word
        ]
    targets["teacher_idiom"][np.isnan(targets["idiom"])] = np.nan
    return targets


def of_texts(rows: Targets, edges: IntArray) -> Targets:
    """A text of one row has its targets. A joined one has the sentiment of its opinionated rows."""
    joined = np.diff(edges) > 1
    targets = {
        name: np.where(joined[:, None], np.nan, values[edges[:-1]]) for name, values in rows.items()
    }
    targets["sentiment_lean"][joined] = 0

    def best(label: str, teacher: FloatArray) -> FloatArray:
        return np.where(np.isnan(teacher), rows[label], teacher)

    sentiment = best("sentiment", softmax(rows["teacher_sentiment"], axis=1))
    weights = (1 - sentiment[:, 1]) ** 2 + 0.01
    polarity = best("polarity", rows["teacher_polarity"])
    for label, values in [("sentiment", sentiment), ("polarity", polarity)]:
        targets[label][joined] = run_means(values, edges, weights)[joined]
    return targets


def _column(table: pd.DataFrame, name: str, width: int) -> FloatArray:
    targets = np.full((len(table), width), np.nan, np.float32)
    if name in table and (known := table[name].notna().to_numpy()).any():
        values = np.array(table.loc[known, name].tolist())
        targets[known] = (
            _CLASSES[name][values.astype(int)] if name in _CLASSES else values.reshape(-1, width)
        )
    return targets
