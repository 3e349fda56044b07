"""The torch training loop that fine-tuning and the built-in model's recipe share."""

import math
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from figlang.deep._torch import best_device, torch

Batch = TypeVar("Batch")

_CHECKPOINT_SECONDS = 300
_PROGRESS_SECONDS = 10


@dataclass
class TrainingRun:
    """How far `train` has come: its steps, and each score that `validate` gave."""

    steps: int = 0
    scores: list[float] = field(default_factory=list)

    @property
    def since_best(self) -> int:
        """The number of scores after the first of the best."""
        return len(self.scores) - 1 - self.scores.index(max(self.scores)) if self.scores else 0


def train(
    network: Any,
    batches: Sequence[Batch],
    loss: Callable[[Batch], Any],
    *,
    rate: float,
    parameters: Any = None,
    weight_decay: float = 0.02,
    warm_up: float = 1 / 16,
    validate: Callable[[], float] | None = None,
    validate_every: int | None = None,
    patience: int | None = None,
    checkpoint: Path | None = None,
    seed: int = 0,
    device: str | None = None,
    verbose: bool = True,
) -> TrainingRun:
    """Train a network in place with AdamW, at a rate that rises and then falls linearly.

    Parameters
    ----------
    network : torch.nn.Module
        It is left on the device, in evaluation mode.
    batches : sequence
        Every step's batch, through all epochs. A batch is anything that `loss` takes.
    loss : callable
        Gives a batch's loss. On a GPU it runs under bfloat16 autocast.
    rate : float
        The highest learning rate.
    parameters : list of dict, optional
        AdamW's parameter groups, where some are to have their own rate.
    weight_decay : float, default=0.02
    warm_up : float, default=1/16
        The share of steps over which the rate rises.
    validate : callable, optional
        Scores the network, higher being better. The weights that scored best are kept.
    validate_every : int, optional
        The steps between scores. The last step is always scored.
    patience : int, optional
        Stop after this many scores without a new best.
    checkpoint : Path, optional
        A file that is written every five minutes and at the end. The same call continues from it.
    seed : int, default=0
        For dropout.
    device : str, optional
        The default is the GPU if there is one.
    verbose : bool, default=True
        Show progress on standard error.

    Returns
    -------
    TrainingRun

    Examples
    --------
    >>> line = torch.nn.Linear(1, 1)
    >>> def loss(x):
    ...     return (line(torch.tensor([x])) - 2 * x).square().sum()
    >>> run = train(line, [1.0, -1.0] * 200, loss, rate=0.1, device="cpu", verbose=False)
    >>> run.steps, round(line.weight.item())
    (400, 2)
    """
    device = device or best_device()
    on_gpu = device.startswith("cuda")
    torch.manual_seed(seed)
    torch.backends.cuda.enable_cudnn_sdp(False)  # its gradients are NaN at some lengths
    network.to(device)
    trained = [parameter for parameter in network.parameters() if parameter.requires_grad]
    optimizer = torch.optim.AdamW(
        parameters or trained, rate, weight_decay=weight_decay, fused=True
    )
    rates = [group["lr"] for group in optimizer.param_groups]
    total, run, best = len(batches), TrainingRun(), None
    rising = math.ceil(total * warm_up)
    if checkpoint and checkpoint.exists():
        state = torch.load(checkpoint, map_location="cpu", weights_only=True)
        network.load_state_dict(state["network"])
        optimizer.load_state_dict(state["optimizer"])
        run, best = TrainingRun(**state["run"]), state["best"]
        (torch.cuda if on_gpu else torch).set_rng_state(state["random"])

    def is_done() -> bool:
        return run.steps >= total or (patience is not None and run.since_best >= patience)

    progress = _Progress(run, total, verbose)
    saved = time.monotonic()
    network.train()
    while not is_done():
        share = min((run.steps + 1) / max(rising, 1), (total - run.steps) / max(total - rising, 1))
        for group, highest in zip(optimizer.param_groups, rates, strict=True):
            group["lr"] = highest * min(share, 1)
        with torch.autocast("cuda", torch.bfloat16, enabled=on_gpu and has_bfloat16()):
            value = loss(batches[run.steps])
        optimizer.zero_grad()
        value.backward()
        torch.nn.utils.clip_grad_norm_(trained, 1)
        optimizer.step()
        run.steps += 1
        if validate and (run.steps == total or run.steps % (validate_every or total) == 0):
            network.eval()
            with torch.no_grad():
                run.scores.append(float(validate()))
            network.train()
            if run.since_best == 0:
                best = {name: weights.clone() for name, weights in network.state_dict().items()}
        progress.show(value.detach(), is_done())
        if checkpoint and (is_done() or time.monotonic() - saved > _CHECKPOINT_SECONDS):
            state = {"network": network.state_dict(), "optimizer": optimizer.state_dict()}
            random = (torch.cuda if on_gpu else torch).get_rng_state()
            partial = checkpoint.with_suffix(".part")
            torch.save(state | {"run": asdict(run), "best": best, "random": random}, partial)
            partial.replace(checkpoint)
            saved = time.monotonic()
    if best is not None:
        network.load_state_dict(best)
    network.zero_grad()
    network.eval()
    return run


def has_bfloat16() -> bool:
    """Whether there is a GPU that computes in bfloat16 itself."""
    return torch.cuda.is_available() and torch.cuda.is_bf16_supported(including_emulation=False)


class _Progress:
    """A line on standard error every ten seconds, and one at the end."""

    def __init__(self, run: TrainingRun, total: int, verbose: bool) -> None:
        self.run, self.total, self.verbose = run, total, verbose
        self.first_step = run.steps
        self.started = self.shown = time.monotonic()
        self.losses: list[Any] = []

    def show(self, loss: Any, is_last: bool) -> None:
        if not self.verbose:
            return
        self.losses.append(loss)
        run, now = self.run, time.monotonic()
        if now - self.shown < _PROGRESS_SECONDS and not is_last:
            return
        left = (now - self.started) / (run.steps - self.first_step) * (self.total - run.steps)
        line = f"Step {run.steps:,} of {self.total:,}: loss {torch.stack(self.losses).mean():.3f}"
        line += f", best held-out score {max(run.scores):.3f}" if run.scores else ""
        line += "" if is_last else f", {left // 60:.0f}:{int(left % 60):02} left"
        print(line, file=sys.stderr, flush=True)
        self.shown, self.losses = now, []
