"""What the network sees: which rows, how often, and joined with what."""

import math

import numpy as np

from figlang._arrays import BoolArray, IntArray
from training.encoder.examples import Examples, Texts, by_size
from training.encoder.settings import Settings

_PROSE = ("dynasent", "vader-ama", "vader-nyt", "vua", "products")
_JOINED_PIECES = 100
_LONGEST = 500  # pieces
_BATCHES_SORTED_TOGETHER = 4


def batches(examples: Examples, settings: Settings) -> list[Texts]:
    """The batches of all epochs."""
    epochs = [_epoch(examples, settings, number) for number in range(math.ceil(settings.epochs))]
    found = [batch for epoch in epochs for batch in epoch]
    return found[: round(len(found) * settings.epochs / len(epochs))]


def _epoch(examples: Examples, settings: Settings, number: int) -> list[Texts]:
    random = np.random.default_rng([settings.seed, number])
    pool, is_twin = examples.pool, examples.originals >= 0
    usable = (pool["split"].eq("train") & ~pool["source"].isin(settings.left_out)).to_numpy()
    usable = usable & (examples.sizes > 0) & (examples.sizes <= _LONGEST)
    repeats = pool["source"].map(settings.repeats).fillna(1)
    repeats = repeats.mask(pool["labelled"].eq(True), settings.labelled_repeats).to_numpy()
    # A twin brings its original along, so half of them an epoch are enough.
    twin_repeats = 0.5 * usable[examples.originals] * (settings.twin_weight > 0)
    repeats = np.where(is_twin, twin_repeats, repeats) * usable
    rows = np.arange(len(pool)).repeat((repeats + random.random(len(pool))).astype(int))
    random.shuffle(rows)

    texts = _join_some(examples, rows, usable & ~is_twin, settings.joined, random)
    own_sizes = examples.sizes.tolist()
    sizes = np.array([sum(own_sizes[row] for row in text) for text in texts])
    originals = examples.originals[rows].tolist()
    found = []
    groups = sizes.cumsum() // (settings.batch_pieces * _BATCHES_SORTED_TOGETHER)
    for group in np.split(np.arange(len(texts)), np.flatnonzero(np.diff(groups)) + 1):
        for chosen in by_size(sizes[group], settings.batch_pieces + 2 * len(group)):
            pairs = ([[originals[index]], texts[index]] for index in group[chosen].tolist())
            found.append([text for pair in pairs for text in pair if text[0] >= 0])
    return [found[index] for index in random.permutation(len(found))]


def _join_some(
    examples: Examples, rows: IntArray, usable: BoolArray, share: float, random: np.random.Generator
) -> list[list[int]]:
    """Set some rows among others, so that each sentence is scored for itself in any company."""
    source, sizes = examples.pool["source"], examples.sizes
    is_written = (source == "written").to_numpy()
    is_plain = is_written & examples.pool["kind"].isin(["pla", "req"]).to_numpy()
    kinds = (is_plain, source.str.startswith(_PROSE).to_numpy(), is_written)
    fillers = [np.flatnonzero(usable & kind) for kind in kinds if (usable & kind).any()]
    texts = [[row] for row in rows.tolist()]
    chance = share * (1 + source.str.startswith("written").to_numpy()[rows]) * usable[rows]
    for index in np.flatnonzero(random.random(len(rows)) < chance):
        text, filler = texts[index], fillers[random.integers(len(fillers))]
        room = _JOINED_PIECES - sizes[text[0]]
        for row in filler[random.integers(len(filler), size=random.integers(1, 6))].tolist():
            if sizes[row] <= room:
                text.insert(random.integers(len(text) + 1), row)
                room -= sizes[row]
    return texts
