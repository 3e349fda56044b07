"""The sum of every task's loss."""

from collections.abc import Iterator

import torch
from torch import Tensor
from torch.nn import functional

from figlang.deep import EncoderNetwork
from training.encoder import domains
from training.encoder.examples import Batch
from training.encoder.network import Scores, score
from training.encoder.settings import Settings
from training.encoder.targets import FIGURES, Targets
from training.encoder.topics import Topics

_TEMPERATURE = 2
_PIECES_A_TEXT = 30

Tensors = dict[str, Tensor]


class Loss:
    """A batch's loss, for a text of ordinary length."""

    def __init__(self, network: EncoderNetwork, settings: Settings, topics: Topics | None) -> None:
        self.network, self.settings, self.topics = network, settings, topics

    def __call__(self, batch: Batch) -> Tensor:
        scores = score(self.network, batch)
        tasks = (self._texts, self._sentences, self._words, self._twins, self._vectors)
        with torch.autocast(scores.texts["sentiment"].device.type, enabled=False):
            total = torch.stack(
                [loss.sum() for task in tasks for loss in task(scores, batch)]
            ).sum()
        return total * _PIECES_A_TEXT / self.settings.batch_pieces

    def _texts(self, scores: Scores, batch: Batch) -> Iterator[Tensor]:
        texts, rows = self._tensors(batch.text_targets), self._tensors(batch.row_targets)
        sentiment = scores.texts["sentiment"] + texts["sentiment_lean"]
        yield self._classes(sentiment, texts, "sentiment")
        yield self._polarity(scores.texts["polarity"], texts)
        yield self._classes(scores.texts["irony_type"], texts, "irony_type") / 2

        figures = self._figures(scores, batch) + rows["figure_lean"]
        for name, logits in zip(FIGURES, figures.split(1, dim=1), strict=True):
            yield self._classes(logits, rows, name)

        # The sentiment of a row of one sentence is that sentence's, also among others.
        sentences = self.network.tensor(batch.row_sentences)
        first, weight = sentences[:, 0], (sentences[:, 0] == sentences[:, -1]) / 2
        sentiment = scores.sentences["sentence_sentiment"][first] + rows["sentiment_lean"]
        yield weight * self._classes(sentiment, rows, "sentiment")
        yield weight * self._polarity(scores.sentences["sentence_polarity"][first], rows)

    def _sentences(self, scores: Scores, batch: Batch) -> Iterator[Tensor]:
        targets, weight = self._tensors(batch.sentence_targets), self.settings.sentence_weight
        for name in FIGURES:
            yield weight * self._classes(scores.sentences[name], targets, name)
        yield weight * self._classes(scores.sentences["sentence_sentiment"], targets, "sentiment")
        yield weight * self._polarity(scores.sentences["sentence_polarity"], targets) / 2

    def _words(self, scores: Scores, batch: Batch) -> Iterator[Tensor]:
        targets = self._tensors({name: x[:, None] for name, x in batch.piece_targets.items()})
        weights = {
            "metaphor": self.settings.metaphor_weight,
            "idiom": 1.5,
            "simile": 1.5,
            "novelty": 1,
        }
        for name, weight in weights.items():
            yield weight * self._classes(scores.pieces[name], targets, name)
        codes = targets["domain"][:, 0]
        allowed = self.network.tensor(domains.ALLOWED)[codes.nan_to_num().long()]
        chances = (scores.pieces["domain"].softmax(1) * allowed).sum(1)
        yield -chances.clamp(min=1e-9).log() * ~codes.isnan() / 4

    def _twins(self, scores: Scores, batch: Batch) -> Iterator[Tensor]:
        """Logits are drawn together, so that pairs far from a verdict's edge teach as well."""
        sentiment = scores.texts["sentiment"]
        centred = sentiment - sentiment.mean(dim=1, keepdim=True)
        figures = self._figures(scores, batch)[self.network.tensor(batch.twin_rows)]
        for one, other in (centred[self.network.tensor(batch.twins)], figures[..., :2]):
            distances = functional.smooth_l1_loss(one, other, reduction="none", beta=0.5)
            yield self.settings.twin_weight * distances

    def _vectors(self, scores: Scores, batch: Batch) -> Iterator[Tensor]:
        if self.topics:
            passages, rows = self.network.tensor(batch.whole_rows)
            sentences = self.topics.sentences[self.network.tensor(batch.sentences)]
            for found, wanted in [
                (scores.sentences["topic"], sentences),
                (scores.passages["topic"][passages], self.topics.rows[rows]),
            ]:
                distances = 1 - functional.cosine_similarity(found, wanted.float())
                yield self.settings.topic_weight * distances

    def _figures(self, scores: Scores, batch: Batch) -> Tensor:
        """Each row's logits of `FIGURES`: it holds one if any of its sentences does."""
        figures = torch.cat([scores.sentences[name] for name in FIGURES], dim=1)
        return figures[self.network.tensor(batch.row_sentences)].amax(dim=1)

    def _classes(self, logits: Tensor, targets: Tensors, name: str) -> Tensor:
        hard = targets[name]
        soft = targets.get(f"teacher_{name}", hard * torch.nan)
        if logits.shape[1] == 1:  # one logit is two classes, the other at zero
            logits, soft = functional.pad(logits, (1, 0)), functional.pad(soft, (1, 0))
            hard = torch.cat([1 - hard, hard], dim=1)
        softened = (soft.nan_to_num() / _TEMPERATURE).softmax(1)
        return self._blend(
            functional.cross_entropy(logits, hard.nan_to_num(), reduction="none"),
            functional.cross_entropy(logits / _TEMPERATURE, softened, reduction="none")
            * _TEMPERATURE**2,
            hard[:, -1],
            soft[:, -1],
        )

    def _polarity(self, values: Tensor, targets: Tensors) -> Tensor:
        hard, soft = targets["polarity"][:, 0], targets["teacher_polarity"][:, 0]
        errors = ((values[:, 0] - target.nan_to_num()) ** 2 / 4 for target in (hard, soft))
        return self._blend(next(errors), next(errors), hard, soft)

    def _blend(self, hard_loss: Tensor, soft_loss: Tensor, hard: Tensor, soft: Tensor) -> Tensor:
        soft_weight = self.settings.soft_share * ~soft.isnan()
        return hard_loss * (1 - soft_weight) * ~hard.isnan() + soft_loss * soft_weight

    def _tensors(self, targets: Targets) -> Tensors:
        return {name: self.network.tensor(values).float() for name, values in targets.items()}
