"""The training loop, which continues from its last checkpoint."""

import time
from pathlib import Path

import torch
from transformers import get_linear_schedule_with_warmup

from training.encoder import mix
from training.encoder.examples import Examples
from training.encoder.network import Network
from training.encoder.settings import Settings

_CHECKPOINT_SECONDS = 300


def fit(examples: Examples, settings: Settings, checkpoint: Path) -> Network:
    """Train a network on the pool's training rows, on a GPU if there is one."""
    torch.manual_seed(settings.seed)
    torch.backends.cuda.enable_cudnn_sdp(False)  # its gradients are NaN at some lengths
    device = "cuda" if torch.cuda.is_available() else "cpu"
    network = Network(settings).to(device).train()
    batches = [
        b for number in range(settings.epochs) for b in mix.epoch(examples, settings, number)
    ]
    optimizer = torch.optim.AdamW(
        network.parameters(), settings.rate, weight_decay=0.02, fused=True
    )
    schedule = get_linear_schedule_with_warmup(optimizer, len(batches) // 16, len(batches))
    parts = {"network": network, "optimizer": optimizer, "schedule": schedule}
    if checkpoint.exists():
        for name, state in torch.load(checkpoint, map_location=device).items():
            parts[name].load_state_dict(state)

    saved = time.monotonic()
    for step in range(schedule.last_epoch, len(batches)):
        batch = examples.batch(batches[step], settings.hidden_pieces)
        with torch.autocast(device, torch.bfloat16, enabled=device == "cuda"):
            scores = network(batch)
        loss = network.loss(scores, batch)
        optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimizer.step()
        schedule.step()
        if step % 500 == 0:
            print(f"Step {step:,} of {len(batches):,}: loss {loss.item():.3f}", flush=True)
        if time.monotonic() - saved > _CHECKPOINT_SECONDS or step + 1 == len(batches):
            partial = checkpoint.with_suffix(".part")
            torch.save({name: part.state_dict() for name, part in parts.items()}, partial)
            partial.replace(checkpoint)
            saved = time.monotonic()
    return network.eval()
