"""The training loop of every model: seeded, validated each epoch, resumable, data-parallel."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from rich.console import Console
from rich.progress import Progress
from torch import Tensor, nn

from phrasemill_core.errors import FailedPreconditionError
from phrasemill_training import distributed
from phrasemill_training.checkpoint import Checkpoint, Position, Weights, check_trainable, snapshot

Indexes = NDArray[np.int64]

SAVE_EVERY_SECONDS = 60
# With fewer, a step's products are so small that threads wait for each other more than they work.
WEIGHTS_A_THREAD = 2_000_000
WARM_UP_SHARE = 0.03
FINAL_RATE_SHARE = 0.05


@dataclass(frozen=True)
class Stage:
    """One objective. The next stage starts from this one's best weights."""

    name: str
    epochs: int
    learning_rate: float
    # One epoch's batches of example indexes.
    batches: Callable[[np.random.Generator], Sequence[Indexes]]
    # The loss of these examples, summed over them.
    loss: Callable[[Indexes], Tensor]
    # Lower is better.
    validate: Callable[[], float]
    clip: float = 1.0
    # Parameters that start from nothing beside pretrained ones, and their own rate.
    fresh: Sequence[nn.Parameter] = ()
    fresh_rate: float = 0.0


def batches_by_length(lengths: Indexes, size: int, rng: np.random.Generator) -> list[Indexes]:
    """Shuffled batches whose examples are about equally long, so that little is padding."""
    order = np.lexsort((rng.random(len(lengths)), lengths))
    batches = [order[start : start + size] for start in range(0, len(order), size)]
    return [batches[index] for index in rng.permutation(len(batches))]


def fit(model: nn.Module, stages: Sequence[Stage], checkpoint: Checkpoint, seed: int) -> float:
    """Trains `model`, leaves the last stage's best weights in it, and returns their score."""
    if distributed.rank() == 0:
        check_trainable(checkpoint.folder)
    distributed.limit_threads(sum(map(torch.numel, model.parameters())) // WEIGHTS_A_THREAD)
    console = Console(stderr=True, quiet=distributed.rank() > 0, highlight=False, markup=False)
    resumed = checkpoint.resume(model)
    position, best, moments = resumed or (Position(), snapshot(model), {})
    if resumed:
        console.print(f"Resuming from {checkpoint.folder}")
    for index in range(position.stage, len(stages)):
        if index > position.stage:
            position, moments = Position(stage=index), {}
        optimiser = _optimiser(model, stages[index])
        optimiser.load_state_dict(optimiser.state_dict() | {"state": moments})
        _fit_stage(model, stages[index], optimiser, position, best, checkpoint, seed, console)
        model.load_state_dict(best)
    model.eval()
    return position.best_score


def _optimiser(model: nn.Module, stage: Stage) -> torch.optim.Optimizer:
    fresh = set(map(id, stage.fresh))
    others = [parameter for parameter in model.parameters() if id(parameter) not in fresh]
    groups = [
        {"params": others, "peak": stage.learning_rate},
        {"params": list(stage.fresh), "peak": stage.fresh_rate},
    ]
    return torch.optim.Adam(groups, fused=others[0].is_cuda or None)


def _fit_stage(
    model: nn.Module,
    stage: Stage,
    optimiser: torch.optim.Optimizer,
    position: Position,
    best: Weights,
    checkpoint: Checkpoint,
    seed: int,
    console: Console,
) -> None:
    """Advances `position` and `best` in place."""

    def save() -> float:
        if distributed.rank() == 0:
            checkpoint.save(best, model, optimiser, position)
        return time.monotonic()

    saved_at = time.monotonic()
    while position.epoch < stage.epochs:
        started = time.monotonic()
        title = f"{stage.name}, epoch {position.epoch + 1}/{stage.epochs}"
        rng = np.random.default_rng([seed, position.stage, position.epoch])
        batches = stage.batches(rng)
        # A seed for each step, so that a resumed run draws what an unbroken one would.
        step_seeds = rng.integers(2**31, size=len(batches)).tolist()
        model.train()
        with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
            task = bar.add_task(title, total=len(batches), completed=position.step)
            while position.step < len(batches):
                torch.manual_seed(step_seeds[position.step] + distributed.rank())
                done = (position.epoch + (position.step + 1) / len(batches)) / stage.epochs
                for group in optimiser.param_groups:
                    group["lr"] = group["peak"] * _rate_share(done)
                _step(model, stage, optimiser, batches[position.step])
                position.step += 1
                bar.advance(task)
                if time.monotonic() - saved_at > SAVE_EVERY_SECONDS:
                    saved_at = save()
                    if not console.is_terminal:
                        console.print(f"{title}: step {position.step}/{len(batches)}")
        model.eval()
        torch.manual_seed(seed)
        with torch.no_grad():
            score = distributed.agree(stage.validate())
        if not np.isfinite(score):
            raise FailedPreconditionError(f"{title}: training diverged", "DIVERGED")
        if score < position.best_score:
            position.best_score = score
            best.update(snapshot(model))
        console.print(f"{title}: validation {score:.4f} ({time.monotonic() - started:.0f} s)")
        position.epoch, position.step = position.epoch + 1, 0
        saved_at = save()


def _rate_share(done: float) -> float:
    """A short warm-up, then a linear decay."""
    return min(done / WARM_UP_SHARE, 1 - (1 - FINAL_RATE_SHARE) * done)


def _step(model: nn.Module, stage: Stage, optimiser: torch.optim.Optimizer, batch: Indexes) -> None:
    optimiser.zero_grad()
    share = batch[distributed.rank() :: distributed.world_size()]
    if len(share):
        (stage.loss(share) / len(batch)).backward()
    distributed.sum_gradients(model)
    nn.utils.clip_grad_norm_(model.parameters(), stage.clip)
    optimiser.step()
