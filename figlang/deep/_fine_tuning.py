"""Fine-tune an encoder on labels of texts or of words. Either is read from a mean hidden state."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from figlang._arrays import FloatArray, IntArray, ranges
from figlang.deep._encoder_network import EncoderNetwork
from figlang.deep._torch import best_device, torch
from figlang.deep._training import TrainingRun, train
from figlang.encoder._pieces import PASSAGE_PIECES, Pieces, passage_bounds
from figlang.errors import InputError

HEAD = "label"

_PIECES_A_BATCH = 4096  # bounds memory: a batch of long texts holds fewer of them
_PASSAGES_A_STEP = 4  # of one text, drawn anew in each epoch
_BATCHES_SORTED_TOGETHER = 20
_FEWEST_STEPS, _FEWEST_EPOCHS, _MOST_EPOCHS = 80, 3, 10
_HEAD_RATE = 1e-3
_FEW_LABELS_A_CLASS = 200
_PROBE_C = 30.0  # as in scikit-learn's LogisticRegression, on vectors of about unit length


class Examples:
    """Texts in pieces, with a label to give each text, or each token.

    A unit is what a batch holds whole: a text, or where tokens are labelled a passage.
    """

    def __init__(self, pieces: Pieces, of_words: bool) -> None:
        self.pieces, self.passages = pieces, passage_bounds(pieces, PASSAGE_PIECES)
        self.piece_labels = np.full(len(pieces.ids), -1)
        edges = pieces.token_bounds if of_words else pieces.text_bounds
        self.n_labels = len(edges) - 1
        if of_words:
            self.piece_labels[edges[:-1]] = np.arange(self.n_labels)
        else:
            self.piece_labels[:] = np.repeat(np.arange(self.n_labels), np.diff(edges))
        units = self.passages if of_words else np.unique(edges)
        self.unit_passages, self.unit_sizes = self.passages.searchsorted(units), np.diff(units)
        self.unit_texts = pieces.text_bounds.searchsorted(units[:-1], "right") - 1

    def epoch(self, units: IntArray, size: int, rng: np.random.Generator) -> list[IntArray]:
        """Shuffled batches of passages. Units of like length go together, to spare padding."""
        batches = []
        sections = math.ceil(len(units) / (size * _BATCHES_SORTED_TOGETHER))
        for some in np.array_split(rng.permutation(units), sections):
            waiting = some[np.argsort(-self.unit_sizes[some], kind="stable")]
            while len(waiting):
                longest = min(self.unit_sizes[waiting[0]], _PASSAGES_A_STEP * PASSAGE_PIECES)
                batch, waiting = np.split(waiting, [min(size, _PIECES_A_BATCH // longest)])
                drawn = (rng.permutation(self.passages_of(unit[None])) for unit in batch)
                batches.append(np.concatenate([some[:_PASSAGES_A_STEP] for some in drawn]))
        return [batches[index] for index in rng.permutation(len(batches))]

    def passages_of(self, units: IntArray) -> IntArray:
        starts = self.unit_passages[units]
        return ranges(starts, self.unit_passages[units + 1] - starts)

    def sums(self, network: EncoderNetwork, passages: IntArray) -> tuple[IntArray, Any, Any]:
        """The labels in these passages, the sum of each one's hidden states, and their number."""
        starts = self.passages[passages]
        sizes = self.passages[passages + 1] - starts
        width = sizes.max() + 2
        origins = np.arange(len(passages)) * width
        taken, cells = ranges(starts, sizes), ranges(origins + 1, sizes)
        ids, marks = np.zeros((2, len(passages), width), np.int64)
        ids.flat[cells], marks.flat[cells] = self.pieces.ids[taken], self.pieces.marks[taken]
        ids.flat[origins], ids.flat[origins + sizes + 1] = network.tokenizer.encode("").ids
        hidden = network(ids, marks, (np.arange(width) < sizes[:, None] + 2) * 1).flatten(0, 1)

        read = self.piece_labels[taken] >= 0
        labels, rows = np.unique(self.piece_labels[taken][read], return_inverse=True)
        states = hidden[network.tensor(cells[read])].float()
        sums = states.new_zeros(len(labels), states.shape[1])
        counts = network.tensor(np.bincount(rows)[:, None])
        return labels, sums.index_add(0, network.tensor(rows), states), counts

    def means(self, network: EncoderNetwork, units: IntArray) -> tuple[IntArray, Any]:
        """The labels of these units, and the mean of each one's hidden states."""
        passages = self.passages_of(units)
        sizes = np.diff(self.passages)
        waiting = passages[np.argsort(-sizes[passages], kind="stable")]
        labels = self.piece_labels[ranges(self.passages[passages], sizes[passages])]
        labels, counts = np.unique(labels[labels >= 0], return_counts=True)
        totals = network.tensor(np.zeros((len(labels), network.width), np.float32))
        with torch.no_grad():
            while len(waiting):
                batch, waiting = np.split(waiting, [1024 // (sizes[waiting[0]] + 2)])
                some, sums, _ = self.sums(network, batch)
                totals[network.tensor(labels.searchsorted(some))] += sums
        return labels, totals / network.tensor(counts[:, None])

    def logits(self, network: EncoderNetwork, units: IntArray) -> tuple[IntArray, FloatArray]:
        """The labels of these units, and a row of logits for each."""
        labels, means = self.means(network, units)
        with torch.no_grad():
            return labels, network.heads[HEAD](means).double().cpu().numpy()


@dataclass
class FineTuning:
    """One fit. `codes` and `costs` have an entry for each label of the examples."""

    network: EncoderNetwork
    examples: Examples
    codes: IntArray
    costs: FloatArray

    def run(
        self,
        held_out: IntArray,
        score: Callable[[IntArray, FloatArray, FloatArray], float],
        rng: np.random.Generator,
        *,
        epochs: int | None,
        rate: float | None,
        batch_size: int,
        **options: Any,
    ) -> TrainingRun:
        """Train on the texts that are not held out, and `score` those twice an epoch."""
        network, examples = self.network.to(best_device()), self.examples
        is_held = np.isin(examples.unit_texts, held_out)
        units, held = np.flatnonzero(~is_held), np.flatnonzero(is_held)
        if not len(units):
            raise InputError("The training texts hold no words. Check the text column.")
        head = network.heads[HEAD]
        is_few = np.count_nonzero(self.costs) < _FEW_LABELS_A_CLASS * head.out_features
        if is_few:
            self._fit_head(*examples.means(network, units))
        # Few of the vocabulary's rows would learn anything, and updating them all takes time.
        network.backbone.get_input_embeddings().requires_grad_(False)
        steps = math.ceil(len(units) / batch_size)
        epochs = epochs or min(max(math.ceil(_FEWEST_STEPS / steps), _FEWEST_EPOCHS), _MOST_EPOCHS)
        batches = [batch for _ in range(epochs) for batch in examples.epoch(units, batch_size, rng)]
        # An average batch's costs add up to 1, so a label counts the same in any batch.
        scale = len(examples.unit_texts) / (self.costs.sum() * batch_size)

        def loss(passages: IntArray) -> Any:
            labels, sums, counts = examples.sums(network, passages)
            with torch.autocast(sums.device.type, enabled=False):
                return self._cross_entropy(head(sums / counts), labels) * scale

        def validate() -> float:
            labels, logits = examples.logits(network, held)
            return score(self.codes[labels], logits, self.costs[labels])

        rate = rate or min(1e-4 * (384 / network.width) ** 2, 1e-3)  # wider ones need less
        body = [*network.backbone.parameters(), network.marks.weight]
        run = train(
            network,
            batches,
            loss,
            rate=rate,
            parameters=[
                {"params": [weights for weights in body if weights.requires_grad]},
                {"params": list(head.parameters()), "lr": max(rate, _HEAD_RATE)},
            ],
            warm_up=0.1,
            validate=validate if len(held) else None,
            validate_every=math.ceil(len(batches) / epochs / 2),
            seed=int(rng.integers(2**31)),
            **options,
        )
        if is_few:  # So few steps move the vectors further than the head can follow.
            self._fit_head(*examples.means(network, units))
        return run

    def _cross_entropy(self, logits: Any, labels: IntArray) -> Any:
        codes = self.network.tensor(self.codes[labels].clip(0).astype(np.int64))
        losses = torch.nn.functional.cross_entropy(logits, codes, reduction="none")
        return losses @ self.network.tensor(self.costs[labels].astype(np.float32))

    def _fit_head(self, labels: IntArray, means: Any) -> None:
        """Make the head a logistic regression on the present vectors.

        A few labels could not train a random head before it had spoilt the base's vectors (Kumar et
        al. 2022).
        """
        heads, centre = self.network.heads, means.mean(0)
        views = [torch.eye(len(centre), device=means.device)]
        views += [heads["topic"].weight.data.T] if "topic" in heads else []
        spreads = [((means - centre) @ view).square().sum(1).mean().sqrt() for view in views]
        basis = torch.hstack([view / (s + 1e-6) for view, s in zip(views, spreads, strict=True)])
        features = (means - centre) @ basis / math.sqrt(len(views))
        probe = torch.nn.Linear(features.shape[1], heads[HEAD].out_features, device=means.device)
        torch.nn.init.zeros_(probe.weight)
        optimizer = torch.optim.LBFGS(
            probe.parameters(), max_iter=100, line_search_fn="strong_wolfe"
        )

        def loss() -> Any:
            optimizer.zero_grad()
            penalty = (probe.weight.square().sum() + probe.bias.square().sum()) / (2 * _PROBE_C)
            total = self._cross_entropy(probe(features), labels) + penalty
            total.backward()
            return total

        optimizer.step(loss)
        weight = probe.weight.data @ basis.T / math.sqrt(len(views))
        heads[HEAD].load_state_dict({"weight": weight, "bias": probe.bias.data - weight @ centre})
