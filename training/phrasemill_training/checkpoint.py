"""A checkpoint: the best weights so far, and what an interrupted run needs to go on."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from phrasemill_core.model_folder import (
    RESUME_STATE,
    WEIGHTS,
    Manifest,
    read_manifest,
    writing_model,
)

Weights = dict[str, Tensor]


@dataclass
class Position:
    """The next step to take."""

    stage: int = 0
    epoch: int = 0
    step: int = 0
    best_score: float = float("inf")


def snapshot(model: nn.Module) -> Weights:
    return {name: value.detach().cpu().clone() for name, value in model.state_dict().items()}


@dataclass(frozen=True)
class Checkpoint:
    folder: Path
    manifest: Manifest
    # Names the data and settings. Only a run with the same fingerprint is resumed.
    fingerprint: str
    # Writes the settings, the vocabulary and whatever else goes with the weights.
    write_files: Callable[[Path], None]

    def save(
        self, best: Weights, model: nn.Module, optimiser: torch.optim.Optimizer, position: Position
    ) -> None:
        state = {f"model/{name}": value for name, value in snapshot(model).items()}
        for index, moments in optimiser.state_dict()["state"].items():
            state |= {f"optimiser/{index}/{name}": value.cpu() for name, value in moments.items()}
        notes = {"fingerprint": self.fingerprint, "position": json.dumps(asdict(position))}
        with writing_model(self.folder, self.manifest) as staging:
            self.write_files(staging)
            save_file(best, staging / WEIGHTS)
            save_file(state, staging / RESUME_STATE, notes)

    def resume(self, model: nn.Module) -> tuple[Position, Weights, dict[int, Weights]] | None:
        """Restores `model`; returns the position, the best weights and the optimiser's moments."""
        path = self.folder / RESUME_STATE
        if not path.is_file():
            return None
        with safe_open(path, "pt") as file:
            notes = file.metadata()
        if notes["fingerprint"] != self.fingerprint:
            return None
        read_manifest(self.folder)
        weights: Weights = {}
        moments: dict[int, Weights] = {}
        for key, value in load_file(path).items():
            owner, name = key.split("/", 1)
            if owner == "model":
                weights[name] = value
            else:
                index, name = name.split("/")
                moments.setdefault(int(index), {})[name] = value
        model.load_state_dict(weights)
        return Position(**json.loads(notes["position"])), load_file(self.folder / WEIGHTS), moments
