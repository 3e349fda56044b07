"""Train the weights of `FiveClassFeatures` on SST: ``python -m training.five_class``.

A word's weights are its own, plus a learned multiple of its VADER and AFINN ratings. So rated
words that film reviews lack still count.
"""

from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from figlang import datasets
from figlang.features._five_class import length_scale
from figlang.features._reader import Batch, builtin_reader
from figlang.resources import Lexicon, afinn_lexicon, vader_lexicon

OUTPUT = Path(__file__).parents[1] / "figlang" / "features" / "five_class.npz"
STRENGTHS = (0.3, 1.0, 3.0)
MIN_COUNT = 2


def word_counts(texts: list[str], vocabulary: Lexicon) -> sparse.csr_array:
    terms = Batch(texts, builtin_reader()).terms
    rows = terms.rows(vocabulary)
    owners = terms.text_ids[rows >= 0]
    cells = length_scale(terms)[owners], (owners, rows[rows >= 0])
    return sparse.csr_array(cells, shape=(len(texts), len(vocabulary)))


def main() -> None:
    (texts, labels), (dev_texts, dev_labels) = (datasets.load("sst", s) for s in ("train", "dev"))
    terms = Batch(texts, builtin_reader()).terms
    rated = [vader_lexicon(), afinn_lexicon()]
    common = np.array(terms.vocabulary)[np.bincount(terms.ids) >= MIN_COUNT].tolist()
    words = sorted({*common, *(word for lexicon in rated for word in lexicon.index)})
    vocabulary = Lexicon.from_mapping("sst", ["known"], dict.fromkeys(words, 1))
    ratings = [sparse.csr_array(lexicon.look_up(words)) for lexicon in rated]
    basis = sparse.hstack([sparse.eye_array(len(words)), *ratings], format="csr")
    train, dev = (word_counts(part, vocabulary) @ basis for part in (texts, dev_texts))
    models = [LogisticRegression(C=C, max_iter=2000).fit(train, labels) for C in STRENGTHS]
    best = max(models, key=lambda model: model.score(dev, dev_labels))
    print(f"C={best.C}: dev accuracy {best.score(dev, dev_labels):.3f}, {len(words):,} words")
    np.savez_compressed(
        OUTPUT,
        words=np.frombuffer("\n".join(words).encode(), np.uint8),
        weights=(basis @ best.coef_.T).round(2).astype(np.float16),
        bias=best.intercept_,
    )


if __name__ == "__main__":
    main()
