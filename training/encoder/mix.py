"""What the network sees in an epoch: which rows, how often, and joined with what."""

import numpy as np

from figlang.encoder._pieces import PACKED_PIECES
from training.encoder.examples import Examples
from training.encoder.settings import Settings

_PROSE = ("dynasent", "vader-ama", "vader-nyt", "vua")
_SPARE_PIECES = 16
_BATCHES_SORTED_TOGETHER = 4


def epoch(examples: Examples, settings: Settings, number: int) -> list[list[list[int]]]:
    """The batches of an epoch. Each holds texts, and each text is a list of the pool's rows.

    Some rows are set among other sentences, so that the network learns to score each sentence
    for itself, and a sarcastic one is not drowned by plain ones.
    """
    random = np.random.default_rng([settings.seed, number])
    source = examples.pool["source"]
    usable = (examples.pool["split"] == "train").to_numpy() & (examples.sizes > 0)
    is_written = source.isin(["written", "courteous"]).to_numpy()
    repeats = source.map(settings.repeats).fillna(1).to_numpy() * usable
    rows = np.repeat(np.arange(len(source)), (repeats + random.random(len(source))).astype(int))
    random.shuffle(rows)

    is_plain = examples.pool["kind"].isin(["pla", "req"]).to_numpy()
    fillers = [
        np.flatnonzero(usable & chosen)
        for chosen in (
            (source == "written").to_numpy() & is_plain,
            source.str.startswith(_PROSE).to_numpy(),
            (source == "written").to_numpy(),
        )
    ]
    sign_offs = np.flatnonzero(source == "sign-off")
    texts = [[row] for row in rows.tolist()]
    chance = np.where(is_written[rows], 2 * settings.joined, settings.joined)
    for place in np.flatnonzero(random.random(len(rows)) < chance):
        text = texts[place]
        filler = fillers[random.choice(3, p=[0.45, 0.35, 0.2])]
        room = PACKED_PIECES + _SPARE_PIECES - examples.sizes[text[0]]
        for row in filler[
            random.integers(len(filler), size=random.integers(1, 8) * bool(len(filler)))
        ]:
            if examples.sizes[row] <= room:
                text.insert(random.integers(len(text) + 1), row)
                room -= examples.sizes[row]
        sign_off = sign_offs[random.integers(len(sign_offs))]
        if random.random() < 0.15 and examples.sizes[sign_off] <= room:
            text.append(sign_off)

    # Texts of like length share a batch, which spares padding.
    sizes, size = examples.sizes.tolist(), settings.batch_size
    batches = []
    for start in range(0, len(texts), size * _BATCHES_SORTED_TOGETHER):
        group = texts[start : start + size * _BATCHES_SORTED_TOGETHER]
        group.sort(key=lambda text: sum(sizes[row] for row in text))
        batches += [group[first : first + size] for first in range(0, len(group), size)]
    return [batches[place] for place in random.permutation(len(batches))]
