"""The teacher's and the student's network: a pretrained encoder, linear heads, and a loss."""

from typing import Any

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

from figlang.encoder import _heads as heads
from figlang.encoder._pieces import N_MARKS
from training.encoder.examples import Batch
from training.encoder.settings import Settings

_TEMPERATURE = 2


def load_tokenizer(base: str) -> Tokenizer:
    """A pretrained encoder's tokenizer, with no padding and no truncation."""
    tokenizer: Tokenizer = AutoTokenizer.from_pretrained(base).backend_tokenizer
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


class Network(nn.Module):
    """Gives each piece the scores that :mod:`figlang.encoder._heads` lays out."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.encoder = AutoModel.from_pretrained(
            settings.base, add_pooling_layer=False, dtype=torch.float32
        )
        width = self.encoder.config.hidden_size
        self.marks = nn.Embedding.from_pretrained(torch.zeros(N_MARKS, width), freeze=False)
        self.heads = nn.Linear(width, heads.N_SCORES)

    def forward(self, batch: Batch) -> Tensor:
        """The scores of the rows' pieces: (N, N_SCORES)."""
        vectors = self.encoder.get_input_embeddings()(self._tensor(batch.pieces))
        vectors = vectors + self.marks(self._tensor(batch.marks))
        hidden = self.encoder(inputs_embeds=vectors, attention_mask=self._tensor(batch.mask))[0]
        return self.heads(hidden).flatten(0, 1)[self._tensor(batch.places)].float()

    def pooled(self, scores: Tensor, batch: Batch) -> tuple[Tensor, Tensor]:
        """The scores of each row's sentences, (R, most sentences, N_SCORES), and of each text."""

        def means(groups: Any) -> Tensor:
            index = self._tensor(groups)
            totals = scores.new_zeros(groups[-1] + 1, heads.N_SCORES + 1)
            totals = totals.index_add(0, index, functional.pad(scores, (0, 1), value=1))
            return totals[:, :-1] / totals[:, -1:]

        return means(batch.piece_sentence)[self._tensor(batch.row_sentences)], means(
            batch.piece_text
        )

    def loss(self, scores: Tensor, batch: Batch) -> Tensor:
        """The sum of every task's loss, per text."""
        sentences, texts = self.pooled(scores, batch)
        row, text, piece = (
            {name: self._tensor(values) for name, values in targets.items()}
            for targets in (batch.row_targets, batch.text_targets, batch.piece_targets)
        )
        sentences, texts = sentences + row["lean"][:, None], texts + text["lean"].nan_to_num()
        marked = sentences.max(dim=1)
        # A row's sentiment is also a sentence's: that of its only one, or of its sarcastic one.
        key = sentences[
            torch.arange(len(sentences), device=scores.device), marked.indices[:, heads.SARCASM]
        ]
        is_single = self._tensor(batch.row_sentences[:, 0] == batch.row_sentences[:, -1])
        speaks_for_row = (
            is_single | (row["sarcasm"][:, 0] == 1) | (row["teacher_sarcasm"][:, 0] > 0)
        )
        losses = [
            self._classes(marked.values[:, heads.IRONY], row, "irony"),
            self._classes(marked.values[:, heads.SARCASM], row, "sarcasm"),
            self._classes(key[:, heads.SENTENCE_SENTIMENT], row, "sentiment") * speaks_for_row / 2,
            self._polarity(key[:, heads.SENTENCE_POLARITY], row) * speaks_for_row / 2,
            self._classes(texts[:, heads.IRONY_TYPE], text, "irony_type") / 2,
            self._classes(texts[:, heads.SENTIMENT], text, "sentiment"),
            self._polarity(texts[:, heads.POLARITY], text),
            self._classes(scores[:, heads.METAPHOR], piece, "metaphor")
            * self.settings.metaphor_weight,
            self._classes(scores[:, heads.IDIOM], piece, "idiom"),
        ]
        return torch.stack([loss.sum() for loss in losses]).sum() / self.settings.batch_size

    def _classes(self, logits: Tensor, targets: dict[str, Tensor], label: str) -> Tensor:
        hard, soft = targets[label], targets[f"teacher_{label}"]
        if logits.ndim == 1:  # one logit is two classes, the other at zero
            logits, soft = (functional.pad(x.reshape(-1, 1), (1, 0)) for x in (logits, soft))
            hard = torch.stack([1 - hard.flatten(), hard.flatten()], dim=1)
        softened = (soft.nan_to_num() / _TEMPERATURE).softmax(1)
        return self._blend(
            -(hard.nan_to_num() * logits.log_softmax(1)).sum(1),
            -(softened * (logits / _TEMPERATURE).log_softmax(1)).sum(1) * _TEMPERATURE**2,
            hard[:, -1],
            soft[:, -1],
        )

    def _polarity(self, values: Tensor, targets: dict[str, Tensor]) -> Tensor:
        hard, soft = targets["polarity"][:, 0], targets["teacher_polarity"][:, 0]
        return (
            self._blend(
                (values - hard.nan_to_num()) ** 2, (values - soft.nan_to_num()) ** 2, hard, soft
            )
            / 4
        )

    def _blend(self, hard_loss: Tensor, soft_loss: Tensor, hard: Tensor, soft: Tensor) -> Tensor:
        soft_weight = self.settings.soft_share * ~soft.isnan()
        return hard_loss * (1 - soft_weight) * ~hard.isnan() + soft_loss * soft_weight

    def _tensor(self, array: Any) -> Tensor:
        tensor = torch.as_tensor(array)
        return tensor.pin_memory().cuda(non_blocking=True) if self.heads.weight.is_cuda else tensor
