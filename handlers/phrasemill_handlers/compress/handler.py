"""Answers Compress requests. Each graph runs once, or once a step, for a whole batch."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from phrasemill_core.compression.vocabulary import ID_COLUMNS, Vocabulary
from phrasemill_core.compression.words import split_words
from phrasemill_core.errors import InvalidArgumentError, PhrasemillError
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.limits import Request
from phrasemill_core.model_folder import SETTINGS, Manifest, read_json
from phrasemill_handlers.compress import lattice as weights
from phrasemill_handlers.compress.drafting import Draft, budget_error, draft
from phrasemill_handlers.compress.lattice import Lattice
from phrasemill_handlers.compress.request import read_order
from phrasemill_handlers.compress.rewriting import Rewriter, word_budget
from phrasemill_handlers.compress.writing import Item, write
from phrasemill_handlers.handler import HandlerOptions, Response
from phrasemill_handlers.runtimes import load_graph

# Bounds memory, which grows with batch x length x length.
MOST_PAIRS_IN_BATCH = 2**17
DECODER_WEIGHT = 0.5

Outcome = Response | PhrasemillError


class CompressHandler:
    def __init__(self, folder: Path, manifest: Manifest, options: HandlerOptions) -> None:
        self._manifest, self._options = manifest, options
        self._vocabulary = Vocabulary.load(folder)
        settings = read_json(folder / SETTINGS)
        self._has_syntax = settings["has_syntax"]
        runtime, device = options.runtime, options.device
        self._encode = load_graph(folder, "encode", runtime, device, host_outputs=3)
        self._score = load_graph(folder, "score", runtime, device)
        step = load_graph(folder, "step", runtime, device, host_outputs=3)
        self._rewriter = Rewriter(
            step, self._vocabulary, settings["decoder_layers"], settings["decoder"]
        )

    def describe(self) -> pb.Model:
        return pb.Model(
            kind=pb.Model.KIND_COMPRESSOR,
            version=self._manifest.version,
            language=self._manifest.language,
            runtime=self._options.runtime,
            device=self._options.device,
        )

    def sample_request(self) -> Request:
        # The dash costs a word and goes for nothing, so any model has a way to shorten this.
        return pb.CompressRequest(sentence="The museum opened a new wing on Monday -", max_words=8)

    def handle(self, requests: Sequence[Request]) -> list[Outcome]:
        outcomes: dict[int, Outcome] = {}
        waiting: list[tuple[int, Lattice, list[int]]] = []
        for index, request in enumerate(requests):
            try:
                if not isinstance(request, pb.CompressRequest):
                    raise InvalidArgumentError(
                        "this model is a compressor, and answers only Compress",
                        "WRONG_MODEL_KIND",
                        field="model",
                    )
                order = read_order(request)
                if order.fits:
                    whole = [(0, len(order.sentence))]
                    outcomes[index] = self._reply(order.sentence, order.word_count, whole)
                elif words := split_words(order.sentence):
                    ids = self._vocabulary.encode(order.sentence, words)
                    waiting.append((index, Lattice(order, words), ids))
                else:
                    raise budget_error({"words": order.word_count, "chars": len(order.sentence)})
            except PhrasemillError as error:
                outcomes[index] = error
        # The encoder takes its longest sentence first.
        waiting.sort(key=lambda entry: -entry[1].size)
        while waiting:
            count = max(1, MOST_PAIRS_IN_BATCH // waiting[0][1].size ** 2)
            (indexes, lattices, all_ids), waiting = (
                zip(*waiting[:count], strict=True),
                waiting[count:],
            )
            outcomes.update(zip(indexes, self._compress(lattices, all_ids), strict=True))
        return [outcomes[index] for index in range(len(requests))]

    def _compress(
        self, lattices: Sequence[Lattice], rows: Sequence[list[int]]
    ) -> Iterator[Outcome]:
        longest = lattices[0].size
        padded = [row + [0] * (longest * ID_COLUMNS - len(row)) for row in rows]
        ids = np.array(padded, np.int64).reshape(len(rows), longest, ID_COLUMNS)
        floors = np.zeros((len(rows), 2, longest), np.float32)
        for row, lattice in enumerate(lattices):
            if lattice.restrictions:
                floors[row, 1, 1:][lattice.restrictions] = weights.RESTRICTION_WEIGHT
        lengths = np.array([lattice.size for lattice in lattices], np.int64)
        links, broken, flags, *encoded = self._encode(ids, lengths, floors)

        drafts: dict[int, list[Draft]] = {}
        refusals: dict[int, PhrasemillError] = {}
        for row, lattice in enumerate(lattices):
            size = lattice.size
            faults = broken[row, :, :size, :size] if self._has_syntax else None
            lattice.weigh(links[row, :size, :size], faults, flags[row, :, :size])
            try:
                drafts[row] = draft(lattice)
            except PhrasemillError as error:
                refusals[row] = error
        chosen = self._choose(lattices, drafts, encoded)
        if rewrites := {row: lattices[row] for row in drafts if lattices[row].order.rewrite}:
            chosen |= self._rewriter.rewrite(rewrites, ids, encoded)
        for row, lattice in enumerate(lattices):
            yield refusals.get(row) or self._written(lattice, chosen[row])

    def _choose(
        self, lattices: Sequence[Lattice], drafts: dict[int, list[Draft]], encoded: list[Any]
    ) -> dict[int, list[Item]]:
        """Where drafts are close, the decoder's pointer, which knows the budget, has its say."""
        best = {row: (-np.inf, options[0].path) for row, options in drafts.items()}
        rivals = [(row, one) for row, options in drafts.items() if options[1:] for one in options]
        if rivals:
            steps = max(len(one.path) for _, one in rivals)
            paths = [one.path + one.path[-1:] * (steps - len(one.path)) for _, one in rivals]
            rows = [row for row, _ in rivals]
            budgets = [word_budget(lattices[row]) for row in rows]
            arrays = (np.array(values, np.int64) for values in (rows, paths, budgets))
            (scores,) = self._score(*encoded, *arrays)
            for (row, one), score in zip(rivals, scores.tolist(), strict=True):
                best[row] = max(best[row], (one.score + DECODER_WEIGHT * score, one.path))
        return {row: [position - 1 for position in path[1:-1]] for row, (_, path) in best.items()}

    def _written(self, lattice: Lattice, items: list[Item]) -> pb.CompressResponse:
        layout, order = lattice.layout, lattice.order
        spans: list[tuple[int, int]] = []
        for before, item in zip([None, *items], items, strict=False):
            if isinstance(item, int):
                start = spans.pop()[0] if before == item - 1 else layout.starts[item]
                spans.append((start, layout.ends[item]))
        text = write(layout, items, lattice.owns_comma, lattice.predicates(), order.max_chars)
        return self._reply(text, order.word_count, spans)

    def _reply(self, text: str, words_in: int, kept: list[tuple[int, int]]) -> pb.CompressResponse:
        return pb.CompressResponse(
            text=text,
            ratio=len(text.split()) / words_in,
            kept=[pb.Span(start=start, end=end) for start, end in kept],
            model_version=self._manifest.version,
        )
