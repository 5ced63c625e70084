"""The generator's three graphs: the start of a search, one step of it, and a text's lattice."""

from pathlib import Path

import torch
from torch import Tensor, nn

from phrasemill_export.graphs import GraphSpec
from phrasemill_training.generator.hsmm.network import Hsmm
from phrasemill_training.generator.hsmm.stepping import Start, Step


class _Lattice(nn.Module):
    def __init__(self, model: Hsmm) -> None:
        super().__init__()
        self.model = model

    def forward(self, records: Tensor, tokens: Tensor) -> tuple[Tensor, Tensor]:
        return self.model.emissions(records, tokens), self.model.transitions(records)


def generator_graphs(folder: Path) -> list[GraphSpec]:
    model = Hsmm.load(folder)
    settings, start = model.settings, Start(model)
    words = (torch.tensor(settings.token_owners) < 0).nonzero()[1:, 0]
    rng = torch.Generator().manual_seed(0)

    def below(limit: int, *shape: int) -> Tensor:
        return torch.randint(limit, shape, generator=rng)

    def records(batch: int, count: int) -> Tensor:
        types = 1 + below(max(settings.token_owners), batch, count)
        return torch.stack([types, below(settings.class_count, batch, count)], -1)

    def step(requests: int, rows: int) -> tuple[Tensor, ...]:
        def some_words(count: int) -> Tensor:
            return words[below(len(words), count)]

        count, free = 2 * rows + 1, settings.free_states
        own = below(rows + 1, rows), below(requests, rows), some_words(rows), below(2 * free, rows)
        states = below(requests * (model.states + 1), rows)
        candidates = below(rows, count), some_words(count), below(free, count)
        memory = torch.rand(rows + 1, 4 * settings.width, generator=rng)
        with torch.no_grad():
            _, *given = start(records(requests, rows + 2))
        return torch.stack([*own, states], 1), torch.stack(candidates, 1), memory, *given

    tokens = len(settings.token_owners)
    record_axes = {0: "requests", 1: "records"}
    return [
        GraphSpec(
            "start",
            start,
            {"records": record_axes},
            ["transitions", "vectors", "mask", "given", "chances"],
            [(records(n, n + 1),) for n in (2, 1, 5)],
        ),
        GraphSpec(
            "step",
            Step(model),
            {
                "hypotheses": {0: "hypotheses"},
                "candidates": {0: "candidates"},
                "memory": {0: "parents"},
                "vectors": record_axes,
                "mask": record_axes,
                "given": {0: "requests"},
                "chances": {0: "states"},
            },
            ["scores", "next_memory"],
            [step(2, 3), step(1, 1), step(4, 9)],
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
