"""The generator's three graphs: its segment RNN, its joint score, and the lattice of a text."""

from pathlib import Path

import torch
from torch import Tensor, nn

from phrasemill_core.errors import FailedPreconditionError
from phrasemill_core.wording.phrasebook import PHRASEBOOK
from phrasemill_export.graphs import GraphSpec
from phrasemill_training.hsmm.network import Hsmm


class _View(nn.Module):
    def __init__(self, model: Hsmm) -> None:
        super().__init__()
        self.model = model


class _Segments(_View):
    def forward(self, tokens: Tensor) -> tuple[Tensor]:
        return (self.model.read_segments(tokens).flatten(0, 1),)


class _Joint(_View):
    def forward(self, records: Tensor, steps: Tensor, segments: Tensor) -> tuple[Tensor]:
        return (self.model.joint(records, steps, segments),)


class _Lattice(_View):
    def forward(self, records: Tensor, tokens: Tensor) -> tuple[Tensor, Tensor]:
        return self.model.emissions(records, tokens), self.model.transitions(records)


def generator_graphs(folder: Path) -> list[GraphSpec]:
    if not (folder / PHRASEBOOK).is_file():
        raise FailedPreconditionError(
            f"training of {folder} did not finish: run the same command again to resume it"
        )
    model = Hsmm.load(folder)
    settings = model.settings
    longest = settings.longest_segment
    words = (torch.tensor(settings.token_owners) < 0).nonzero()[1:, 0]
    rng = torch.Generator().manual_seed(0)

    def below(limit: int, *shape: int) -> Tensor:
        return torch.randint(limit, shape, generator=rng)

    def records(batch: int, count: int) -> Tensor:
        types = 1 + below(max(settings.token_owners), batch, count)
        return torch.stack([types, below(settings.class_count, batch, count)], -1)

    def joint(batch: int, texts: int, length: int) -> tuple[Tensor, ...]:
        shape = batch, texts, length
        steps = [
            words[below(len(words), *shape)],
            below(settings.free_states, *shape),
            below(longest, *shape),
            below(length, *shape),
        ]
        segments = torch.rand(length + 1, settings.width, generator=rng)
        return records(batch, texts), torch.stack(steps, -1), segments

    tokens = len(settings.token_owners)
    record_axes = {0: "requests", 1: "records"}
    return [
        GraphSpec(
            "segments",
            _Segments(model),
            {"tokens": {0: "segments"}},
            ["hidden"],
            [(below(tokens, count, longest),) for count in (3, 1, 9)],
        ),
        GraphSpec(
            "joint",
            _Joint(model),
            {
                "records": record_axes,
                "steps": {0: "requests", 1: "texts", 2: "tokens"},
                "segments": {0: "rows"},
            },
            ["log_probability"],
            [joint(2, 3, 7), joint(1, 1, 2), joint(4, 5, 31)],
        ),
        GraphSpec(
            "lattice",
            _Lattice(model),
            {"records": record_axes, "tokens": {0: "requests", 1: "tokens"}},
            ["emissions", "transitions"],
            [
                (records(n, n + 1), below(tokens, n, length))
                for n, length in ((2, 7), (1, 2), (3, 19))
            ],
        ),
    ]
