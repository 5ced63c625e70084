"""The exported HSMM, as the search and the segmenter call it."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from phrasemill_core.formats.version1_steps import StepsFromWeights
from phrasemill_core.model_folder import SETTINGS, Manifest, read_json
from phrasemill_core.wording.recurrence import Floats, Segment, ending_segments, viterbi
from phrasemill_core.wording.vocabulary import END
from phrasemill_handlers.generate.learned.automaton import States
from phrasemill_handlers.handler import HandlerOptions
from phrasemill_handlers.runtimes import Graph, load_graph

# Each record's type and value class, as the network numbers them.
Records = Sequence[tuple[int, int]]
Indexes = NDArray[np.int64]


def _padded(requests: Sequence[Records]) -> Indexes:
    records = np.zeros((len(requests), max(1, *map(len, requests)), 2), np.int64)
    for row, some in zip(records, requests, strict=True):
        row[: len(some)] = some or 0
    return records


class Run:
    """The network's side of one search over some requests."""

    def __init__(self, start: Graph, step: Graph, width: int, requests: Sequence[Records]) -> None:
        self._step = step
        # [requests, K + 1, K]
        self.transitions: Floats
        self.transitions, *self._given = start(_padded(requests))
        self._memory: Any = np.zeros((1, 4 * width), np.float32)

    def step(self, hypotheses: list[int], candidates: list[int]) -> list[float]:
        """Each hypothesis is its row in the step before, its request, its token, its place,
        and its state counted through all the requests' transitions.
        Each candidate is its hypothesis, its token, and half of its place.

        Returns the log-probability of each candidate, apart from `transitions`.
        """
        scores, self._memory = self._step(
            np.array(hypotheses, np.int64).reshape(-1, 5),
            np.array(candidates, np.int64).reshape(-1, 3),
            self._memory,
            *self._given,
        )
        listed: list[float] = scores.tolist()
        return listed


class Network:
    def __init__(self, folder: Path, manifest: Manifest, options: HandlerOptions) -> None:
        self._folder, self._options = folder, options
        settings = read_json(folder / SETTINGS)
        self._width: int = settings["width"]
        self.end_state: int = settings["free_states"] + settings["token_owners"][END]
        self.states = States(self.end_state + 1, settings["free_states"])
        # What a hypothesis reads before its first token.
        self.no_token = len(settings["token_owners"])
        self.no_place: int = 2 * settings["longest_segment"] * self.states.emitters
        self._start: Graph
        self._step: Graph
        if manifest.format_version < 3:
            steps = StepsFromWeights(folder, self._lattice)
            self._start, self._step = steps.start, steps.step
        else:
            self._start, self._step = self._load("start", 1), self._load("step", 1)

    def _load(self, name: str, on_host: int | None = None) -> Graph:
        return load_graph(self._folder, name, self._options.runtime, self._options.device, on_host)

    @cached_property
    def _lattice(self) -> Graph:
        return self._load("lattice")

    def run(self, requests: Sequence[Records]) -> Run:
        return Run(self._start, self._step, self._width, requests)

    def segments(
        self, records: Records, tokens: Sequence[int], stops: Iterable[int]
    ) -> list[Segment]:
        """By Viterbi. A segment ends at each of `stops`."""
        text = np.array([[*tokens, END]], np.int64)
        emissions, transitions = self._lattice(_padded([records]), text)
        return viterbi(ending_segments(emissions[0], stops), transitions[0]).segments[:-1]
