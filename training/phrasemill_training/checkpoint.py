"""A checkpoint: the best weights so far, and what an interrupted run needs to go on."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.model_folder import (
    MANIFEST,
    RESUME_STATE,
    WEIGHTS,
    Manifest,
    check_replaceable,
    read_manifest,
    resume_notes,
    writing_model,
)

Weights = dict[str, Tensor]
# An optimiser's state, by the place of each parameter.
Moments = dict[int, Weights]


@dataclass
class Position:
    """The next step to take."""

    stage: int = 0
    epoch: int = 0
    step: int = 0
    best_score: float = float("inf")


def check_trainable(folder: Path) -> None:
    """Refuses a bundle, which a server may be loading, and whatever cannot be replaced."""
    check_replaceable(folder)
    if (folder / MANIFEST).is_file() and read_manifest(folder, verify=False).is_bundle:
        raise InvalidArgumentError(
            f"{folder} is a bundle, and training writes a checkpoint, which cannot be served: "
            f"train into another folder, then run phrasemill export CHECKPOINT --out {folder}",
            field="out",
        )


def snapshot(model: nn.Module) -> Weights:
    return {name: value.detach().cpu().clone() for name, value in model.state_dict().items()}


@dataclass(frozen=True)
class Checkpoint:
    folder: Path
    manifest: Manifest
    # Names the data and settings, but not the device. Only a run with the same one is resumed.
    # A run that fits several networks in turn tells them apart after a slash.
    fingerprint: str
    # Writes the settings, the vocabulary and whatever else goes with the weights.
    write_files: Callable[[Path], None]
    weights_file: str = WEIGHTS
    # What the best weights are rounded to.
    precision: torch.dtype = torch.float32
    # Brings what an earlier format saved up to date.
    migrate: Callable[[Weights, Moments], tuple[Weights, Moments]] = lambda *saved: saved

    def save(
        self, best: Weights, model: nn.Module, optimiser: torch.optim.Optimizer, position: Position
    ) -> None:
        state = {f"model/{name}": value for name, value in snapshot(model).items()}
        for index, moments in optimiser.state_dict()["state"].items():
            state |= {f"optimiser/{index}/{name}": value.cpu() for name, value in moments.items()}
        notes = {"fingerprint": self.fingerprint, "position": json.dumps(asdict(position))}
        with writing_model(self.folder, self.manifest) as staging:
            self.write_files(staging)
            rounded = {
                name: value.to(self.precision) if value.is_floating_point() else value
                for name, value in best.items()
            }
            save_file(rounded, staging / self.weights_file)
            save_file(state, staging / RESUME_STATE, notes)

    def is_resumable(self) -> bool:
        return resume_notes(self.folder).get("fingerprint") == self.fingerprint

    def resume(self, model: nn.Module) -> tuple[Position, Weights, Moments] | None:
        """Restores `model`; returns the position, the best weights and the optimiser's moments."""
        if not self.is_resumable():
            return None
        read_manifest(self.folder)
        weights: Weights = {}
        moments: Moments = {}
        for key, value in load_file(self.folder / RESUME_STATE).items():
            owner, name = key.split("/", 1)
            if owner == "model":
                weights[name] = value
            else:
                index, name = name.split("/")
                moments.setdefault(int(index), {})[name] = value
        weights, moments = self.migrate(weights, moments)
        best, _ = self.migrate(load_file(self.folder / self.weights_file), {})
        model.load_state_dict(weights)
        return Position(**json.loads(resume_notes(self.folder)["position"])), best, moments
