"""Fit the syllable counter to the CMU Pronouncing Dictionary: ``python -m training.syllables``."""

from collections import Counter
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import Ridge

from figlang import datasets
from figlang._arrays import FloatArray
from figlang.resources import read_bytes
from figlang.text import count_syllables
from figlang.text._syllables import N_WEIGHTS, STEP, letter_runs

OUTPUT = Path("figlang/text/syllables.npz")


def cmu_syllables() -> dict[str, int]:
    """The syllables in each word's first pronunciation: every vowel carries a stress digit."""
    with ZipFile(BytesIO(read_bytes("cmudict"))) as archive:
        entries = map(str.split, archive.read("cmudict/cmudict").decode().splitlines())
    return {
        word.lower(): sum(sound[-1].isdigit() for sound in sounds)
        for word, variant, *sounds in entries
        if variant == "1" and word.replace("'", "").isalpha()
    }


def fit(syllables: dict[str, int], frequencies: Counter[str]) -> FloatArray:
    """Regress syllable counts on runs of letters, leaning towards the words that people use."""
    indices, owners = letter_runs(list(syllables))
    runs = csr_array((np.ones(len(indices)), (owners, indices)), (len(syllables), N_WEIGHTS))
    used = np.unique(indices)
    emphasis = [1 + 5 * frequencies[word] ** 0.5 for word in syllables]
    ridge = Ridge(alpha=3, fit_intercept=False, solver="sparse_cg")
    ridge.fit(runs[:, used], list(syllables.values()), sample_weight=emphasis)
    weights = np.zeros(N_WEIGHTS)
    weights[used] = np.rint(ridge.coef_ / STEP).clip(-127, 127) * STEP
    return weights


def main() -> None:
    """Report accuracy on held-out words, then fit on all of them and write the weights."""
    syllables = cmu_syllables()
    sentences, _ = datasets.load("ewt", split="train")
    frequencies = Counter(word.lower() for sentence in sentences for word in sentence)
    held_out = list(syllables)[::10]
    kept = {word: syllables[word] for word in sorted(syllables.keys() - held_out)}
    right = count_syllables(held_out, fit(kept, frequencies)) == [syllables[w] for w in held_out]
    print(f"Right on held-out words: {right.mean():.1%}")
    weights = fit(syllables, frequencies)
    running = [
        w.lower() for s in datasets.load("ewt", split="dev")[0] for w in s if w.lower() in syllables
    ]
    right = count_syllables(running, weights) == [syllables[word] for word in running]
    print(f"Right on running words of EWT dev: {right.mean():.1%}")
    np.savez_compressed(OUTPUT, weights=np.rint(weights / STEP).astype(np.int8))


if __name__ == "__main__":
    main()
