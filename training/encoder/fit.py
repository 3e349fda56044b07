"""Train a network on the pool, continuing from its last checkpoint."""

from pathlib import Path

import pandas as pd
import torch

from figlang.deep import EncoderNetwork, train
from figlang.deep._torch import best_device
from training.encoder import mix
from training.encoder.examples import Examples
from training.encoder.loss import Loss
from training.encoder.narrow import narrow
from training.encoder.network import OUTPUTS
from training.encoder.settings import Settings
from training.encoder.topics import base_vectors

_HEAD_RATE = 1e-3
_SAMPLE_ROWS = 40


def sample(pool: pd.DataFrame) -> list[str]:
    """Some training texts of every source, on which to measure a network's activations."""
    return pool[pool["split"] == "train"].groupby("source").head(_SAMPLE_ROWS)["text"].tolist()


def fit(
    pool: pd.DataFrame, settings: Settings, checkpoint: Path
) -> tuple[EncoderNetwork, Examples]:
    """The trained network, and the pool in its pieces. It uses a GPU if there is one."""
    torch.manual_seed(settings.seed)
    torch.backends.cuda.enable_cudnn_sdp(False)  # it compiles again for each shape
    network = EncoderNetwork.from_base(settings.base, OUTPUTS).to(best_device())
    examples = Examples(pool, network.tokenizer, settings)
    topics = None
    if settings.topic_weight:
        topics = base_vectors(network, examples, 4 * settings.batch_pieces)
    if settings.start:
        network = EncoderNetwork.from_base(settings.start, OUTPUTS)
    elif settings.feed_forward:
        narrow(network, settings.feed_forward, sample(pool))
    loss = Loss(network, settings, topics)
    groups = [
        {"params": [*network.backbone.parameters(), *network.marks.parameters()]},
        {"params": list(network.heads.parameters()), "lr": _HEAD_RATE},
    ]
    train(
        network,
        mix.batches(examples, settings),
        lambda texts: loss(examples.batch(texts, settings.hidden_pieces)),
        rate=settings.rate,
        parameters=groups,
        checkpoint=checkpoint,
        seed=settings.seed,
    )
    return network, examples
