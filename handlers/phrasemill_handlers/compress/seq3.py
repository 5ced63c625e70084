"""Asks SEQ3 which words matter and, in rewrite mode, which plain words it would bring in."""

import math
from bisect import bisect_right
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from phrasemill_core.compression.tokens import Kind, Token
from phrasemill_core.compression.vocabulary import FIRST_WORD, ID_COLUMNS, Vocabulary
from phrasemill_core.compression.word_classes import FACTS
from phrasemill_core.compression.words import split_words
from phrasemill_core.deadline import check_deadline
from phrasemill_core.model_folder import SETTINGS, Manifest, read_json
from phrasemill_handlers.compress.judging import Scores
from phrasemill_handlers.runtimes import load_graph

# A word is brought in only when the decoder finds it likelier than all else together.
LEAST_WORD_SCORE = math.log(0.5)


class Encoded(NamedTuple):
    # Each token's position among SEQ3's words, where 0 is START, and its chance to stay.
    positions: list[int]
    stays: Scores
    # What a step of the decoder reads: the memory, the embeddings and the ids.
    source: list[Any]


class Seq3:
    def __init__(self, folder: Path, manifest: Manifest, runtime: str, device: str) -> None:
        self.vocabulary = Vocabulary.load(folder)
        self._is_format_1 = manifest.format_version == 1
        self._encode = load_graph(folder, "encode", runtime, device, 3 if self._is_format_1 else 1)
        self._step = load_graph(folder, "step", runtime, device, host_outputs=3)
        settings = read_json(folder / SETTINGS)
        shape = (2, settings["decoder_layers"], 1, settings["decoder"])
        self._no_state = np.zeros(shape, np.float32)

    def encode(self, tokens: Sequence[Token]) -> Encoded:
        text, starts = "", []
        for token in tokens:
            text += token.space
            starts.append(len(text))
            text += token.text
        words = split_words(text)
        ids = np.array(self.vocabulary.encode(text, words), np.int64).reshape(1, -1, ID_COLUMNS)
        if self._is_format_1:
            # Its graph also takes a batch's lengths and hints for a parser, and gives that parse.
            length, hints = np.array([ids.shape[1]], np.int64), np.zeros((1, 2, ids.shape[1]), "f")
            _, _, flags, *source = self._encode(ids, length, hints)
            stays = flags[:, -1]
        else:
            stays, *source = self._encode(ids)
        word_starts = [word.start for word in words]
        positions = [bisect_right(word_starts, start) for start in starts]
        return Encoded(positions, stays[0, np.array(positions, np.int64)], [*source, ids])

    def reword(
        self, encoded: Encoded, tokens: Sequence[Token], kept: list[int], pinned: Collection[int]
    ) -> tuple[dict[int, str], float]:
        """New spellings of kept tokens, and their log probability. The decoder follows the path,
        and may put a plain word in place of another, or before the word that a jump lands on."""
        words = [index for index in kept if tokens[index].kind != Kind.MARK]
        length = encoded.source[-1].shape[1]
        targets = [*(encoded.positions[index] for index in words), length - 1]
        state, steps, position = self._no_state, 0, 0

        def step(brought_in: int) -> tuple[Scores, float, int]:
            nonlocal state, steps
            check_deadline()
            row = np.array([(0, length, 0, position, brought_in, len(words), steps)], np.int64)
            copying, score, word_id, state = self._step(*encoded.source, row, state)
            steps += 1
            return copying[0], score.item(), word_id.item()

        spellings, total = {}, 0.0
        copying, score, word_id = step(0)
        for index, target, later in zip(words, targets, targets[1:], strict=False):
            if score > LEAST_WORD_SCORE and index not in pinned:
                word, old, chance = (
                    self.vocabulary.words[word_id - FIRST_WORD],
                    tokens[index],
                    score,
                )
                copying, score, word_id = step(word_id)
                is_plain = old.text.isalpha() and old.text.islower() and old.text not in FACTS
                if copying[later] > copying[target] and is_plain:
                    spellings[index], total = word, total + chance
                    continue
                if copying[target] > copying[later] and target > position + 1 and position:
                    spellings[index], total = f"{word} {old.text}", total + chance
            position = target
            copying, score, word_id = step(0)
        return spellings, total
