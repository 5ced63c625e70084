"""Scores whole wordings with the HSMM's joint probability of text and segmentation."""

from collections.abc import Sequence
from pathlib import Path as FilePath

import numpy as np
from numpy.typing import NDArray

from phrasemill_core.model_folder import SETTINGS, read_json
from phrasemill_core.wording.phrasebook import Phrasebook
from phrasemill_core.wording.vocabulary import END, Vocabulary
from phrasemill_handlers.generate.facts import Classes
from phrasemill_handlers.generate.search import Path
from phrasemill_handlers.handler import HandlerOptions
from phrasemill_handlers.runtimes import load_graph

# Chosen on validation sets. The bonus offsets what every further token costs in probability.
HSMM_WEIGHT = 0.5
TOKEN_BONUS = 0.3
# Requests in one call of the graph. A CPU gains nothing once its cache is full.
_BATCH = {"cpu": 4, "cuda": 256}


class Rescorer:
    def __init__(
        self, folder: FilePath, book: Phrasebook, vocabulary: Vocabulary, options: HandlerOptions
    ) -> None:
        settings = read_json(folder / SETTINGS)
        longest = settings["longest_segment"]
        self._vocabulary = vocabulary
        self._joint = load_graph(folder, "joint", options.runtime, options.device)
        self._batch = _BATCH[options.device]

        # The segment RNN restarts at each phrase, so it runs once here and never per request.
        part_tokens = [*map(tuple, book.part_tokens), (END,)]
        phrases = {tokens: row for row, tokens in enumerate(dict.fromkeys(part_tokens))}
        padded = np.array([tokens + (0,) * (longest - len(tokens)) for tokens in phrases])
        read = load_graph(folder, "segments", options.runtime, options.device, host_outputs=0)
        (self._segments,) = read(padded)

        end_state = settings["free_states"] + settings["token_owners"][END]
        states = [*(part.state for part in book.parts), end_state]
        part_steps = [
            [
                (token, state, at, phrases[tokens] * (longest + 1) + at)
                for at, token in enumerate(tokens)
            ]
            for tokens, state in zip(part_tokens, states, strict=True)
        ]
        # After the phrasebook's links come one that ends the text and an empty one that pads.
        links = [*book.links, [len(book.parts)], []]
        self._end, self._padding = len(links) - 2, len(links) - 1
        link_steps = [[step for part in parts for step in part_steps[part]] for parts in links]
        self._sizes = np.array([len(steps) for steps in link_steps])
        self._starts = np.cumsum(self._sizes) - self._sizes
        self._steps = np.array([step for steps in link_steps for step in steps])  # [all tokens, 4]

    def rescore(self, requests: Sequence[tuple[Classes, list[Path]]]) -> list[list[Path]]:
        """Each request's paths with the network's score added, best first."""
        ranked = []
        for start in range(0, len(requests), self._batch):
            batch = requests[start : start + self._batch]
            for (_, paths), gains in zip(batch, self._gains(batch).tolist(), strict=True):
                # Rounding keeps a batch's last bits from ordering two equal wordings.
                scored = [
                    Path(round(path.score + gain, 3), path.links)
                    for path, gain in zip(paths, gains, strict=False)
                ]
                ranked.append(sorted(scored, reverse=True))
        return ranked

    def _gains(self, batch: Sequence[tuple[Classes, list[Path]]]) -> NDArray[np.float64]:
        texts = max(1, *(len(paths) for _, paths in batch))
        most_links = max((len(path.links) for _, paths in batch for path in paths), default=0)
        records = np.zeros((len(batch), max(len(classes) for classes, _ in batch), 2), np.int64)
        links = np.full((len(batch), texts, most_links + 1), self._padding)
        links[:, :, -1] = self._end
        for row, (classes, paths) in enumerate(batch):
            records[row, : len(classes)] = self._vocabulary.encode_records(classes)
            for column, path in enumerate(paths):
                links[row, column, : len(path.links)] = path.links
        sizes = self._sizes[links.ravel()]
        lengths = sizes.reshape(links.shape).sum(-1)  # [requests, texts]
        shifts = self._starts[links.ravel()] - (np.cumsum(sizes) - sizes)
        places = np.repeat(shifts, sizes) + np.arange(sizes.sum())
        steps = np.zeros((*lengths.shape, lengths.max(), 4), np.int64)
        steps[np.arange(lengths.max()) < lengths[..., None]] = self._steps[places]
        (log_probability,) = self._joint(records, steps, self._segments)
        gains: NDArray[np.float64] = HSMM_WEIGHT * log_probability + TOKEN_BONUS * lengths
        return gains
