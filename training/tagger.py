"""Train the part-of-speech tagger on EWT and the ARK tweets: ``python -m training.tagger``."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn

from figlang import datasets
from figlang._arrays import IntArray, factorize, lengths
from figlang.text import TAGS
from figlang.text._tagger import REACH, STEP, Tagger, windows, word_clues
from figlang.text._tokens import kind_of

OUTPUT = Path("figlang/text/tagger.npz")
WIDTH, HIDDEN, EPOCHS, BATCH = 40, 160, 12, 512

FROM_UD = {tag: tag for tag in TAGS} | {
    "PROPN": "NOUN", "AUX": "VERB", "SCONJ": "ADP", "CCONJ": "CONJ", "PART": "PRT",
    "PUNCT": ".", "INTJ": "X", "SYM": "X",
}  # fmt: skip
# ARK draws some lines elsewhere ("my" is a determiner, "to" always a preposition), so its tags
# stand for sets of ours, and EWT settles the choice within a set.
FROM_ARK = {
    "N": "NOUN", "^": "NOUN", "S": "NOUN PRON", "Z": "NOUN", "M": "NOUN", "O": "PRON",
    "L": "PRON VERB", "V": "VERB", "A": "ADJ", "R": "ADV PRT", "!": "X", "D": "DET PRON ADJ",
    "P": "ADP PRT", "&": "CONJ", "T": "ADP ADV", "X": "PRON DET", "Y": "PRON", "#": "X", "@": "X",
    "U": "X", "E": "X", "$": "NUM ADJ", ",": ".", "G": "X . NOUN PRT",
}  # fmt: skip
CLITICS = {"n't", "'s", "'m", "'re", "'ve", "'ll", "'d", "nt"}

Sentence = list[tuple[str, str]]
"""Each token with the tags that are right for it, separated by spaces."""


def tagged(corpus: str, split: str) -> list[Sentence]:
    """A corpus in the twelve universal tags."""
    sentences = []
    for words, tags in zip(*datasets.load(corpus, split=split), strict=True):
        # Tweebank hides each address behind a name such as URL220.
        read = [re.sub(r"^URL\d+$", "http://a.com", word).replace("’", "'") for word in words]
        universal = _from_ark(read, tags) if corpus == "ark" else map(FROM_UD.__getitem__, tags)
        sentences.append(list(zip(read, universal, strict=True)))
    return sentences


def _from_ark(words: Sequence[str], tags: Sequence[str]) -> Iterator[str]:
    for place, (word, tag) in enumerate(zip(words, tags, strict=True)):
        if tag == "~":
            yield "X" if word.isalpha() else "."
        elif tag == "@" and place and tags[place - 1] in "PV&":
            yield "NOUN"  # a name within the sentence, not an address to the reader
        else:
            yield FROM_ARK[tag]


def with_contractions(sentence: Sentence) -> Sentence:
    """Join "do" and "n't", as figlang's tokenizer leaves them, under the first part's tag."""
    joined: Sentence = []
    for word, tag in sentence:
        if joined and word.lower() in CLITICS:
            joined[-1] = (joined[-1][0] + word, joined[-1][1])
        else:
            joined.append((word, tag))
    return joined


def flatten(sentences: Sequence[Sentence]) -> tuple[list[str], IntArray, IntArray, IntArray]:
    """The arguments of :meth:`Tagger.tag` for sentences that are already split."""
    forms, ids = factorize([word for word, _ in chain(*sentences)])
    sentence_ids = np.repeat(np.arange(len(sentences)), lengths(sentences))
    return forms, np.array([kind_of(form) for form in forms]), ids, sentence_ids


def accuracy(tagger: Tagger, sentences: Sequence[Sentence]) -> float:
    """The share of tokens that get a right tag."""
    found = tagger.tag(*flatten(sentences))
    right = (tags.split() for _, tags in chain(*sentences))
    return float(np.mean([TAGS[tag] in tags for tag, tags in zip(found, right, strict=True)]))


def train(sentences: Sequence[Sentence], epochs: int = EPOCHS) -> dict[str, Any]:
    """Fit the network, and return the arrays that :meth:`Tagger.from_arrays` takes."""
    torch.manual_seed(0)
    forms, kinds, ids, sentence_ids = flatten(sentences)
    clues, places = word_clues(forms, kinds)
    known, rows = _number_clues(clues, np.bincount(places[ids]))
    rows = torch.cat([rows, torch.zeros_like(rows[:1])])  # the edge of a sentence has no clues
    around = torch.tensor(windows(places[ids], sentence_ids, edge=-1))
    right = torch.tensor([[tag in tags.split() for tag in TAGS] for _, tags in chain(*sentences)])

    vectors = nn.EmbeddingBag(int(rows.max()) + 1, WIDTH, mode="sum", padding_idx=0)
    vectors.weight.data *= 0.02
    hidden = nn.Linear(WIDTH * (2 * REACH + 1), HIDDEN)
    output = nn.Linear(HIDDEN, len(TAGS), bias=False)
    network = nn.Sequential(nn.Dropout(0.25), hidden, nn.ReLU(), nn.Dropout(0.15), output)
    optimizer = torch.optim.AdamW(
        [vectors.weight, *network.parameters()], weight_decay=0.05, fused=True
    )
    steps = epochs * -(-len(around) // BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, 6e-3, total_steps=steps, pct_start=0.1
    )
    for _ in range(epochs):
        for batch in torch.randperm(len(around)).split(BATCH):
            seen = rows[around[batch]].flatten(0, 1)
            # Hiding clues teaches the network to tag words that it has never met.
            seen = seen * (torch.rand(seen.shape) > 0.15)
            scores = network(vectors(seen).view(len(batch), -1)).log_softmax(1)
            loss = -scores.masked_fill(~right[batch], -torch.inf).logsumexp(1).mean()
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            schedule.step()

    weights = {
        "vectors": vectors.weight * 0.85,
        "hidden": hidden.weight.T,
        "hidden_bias": hidden.bias,
        "output": output.weight.T,
    }
    arrays = {name: (w.detach() / STEP).round().short().numpy() for name, w in weights.items()}
    text = "\n".join("\t".join(values) for values in known)
    return arrays | {"clues": np.frombuffer(text.encode(), np.uint8)}


def _number_clues(
    clues: Iterable[list[str]], frequencies: IntArray
) -> tuple[list[list[str]], torch.Tensor]:
    """The clues seen at least twice, and each word's rows among them: (n_words, n_clue_types)."""
    known: list[list[str]] = []
    columns = []
    for values in clues:
        counts: Counter[str] = Counter()
        for value, frequency in zip(values, frequencies, strict=True):
            counts[value] += frequency
        first = 1 + sum(map(len, known))
        known.append([value for value, count in counts.items() if count > 1])
        rows = {value: row for row, value in enumerate(known[-1], first)}
        columns.append([rows.get(value, 0) for value in values])
    return known, torch.tensor(columns).T


def _letters(sentence: Sentence) -> str:
    return datasets.split_key(" ".join(word for word, _ in sentence)).removeprefix("rt")


def main() -> None:
    """Train, report on the dev splits, and write the weights."""
    ewt = tagged("ewt", "train")
    # Both ways of splitting contractions are learnt: ours, and that of treebanks.
    ewt[::2] = map(with_contractions, ewt[::2])
    # Tweebank, which tests the tagger, shares tweets with ARK and splits them differently.
    held_out = {_letters(s)[:30] for split in ("dev", "test") for s in tagged("tweebank", split)}
    tweets = [s for s in tagged("ark", "all") if _letters(s)[:30] not in held_out]
    arrays = train(ewt + 2 * tweets)
    for corpus in ("ewt", "tweebank"):
        print(f"{corpus} dev: {accuracy(Tagger.from_arrays(arrays), tagged(corpus, 'dev')):.1%}")
    np.savez_compressed(OUTPUT, **arrays)


if __name__ == "__main__":
    main()
