"""The wordings that a generator learned, as a graph. Saved as `phrasebook.json` and `.safetensors`.

A *context* is a slot in a grammatical setting. A *link* is the run of HSMM segments that an example
used to get from one context to the next slot, or to a full stop. A template is a path of links.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file

from phrasemill_core.model_folder import read_json, write_json

PHRASEBOOK = "phrasebook.json"
_ARRAYS = "phrasebook.safetensors"

# The two contexts that have no slot: before the first sentence, and after any full stop.
FIRST_SENTENCE, NEXT_SENTENCE = 0, 1
# In a link's `link_words`, the bits of words that read badly twice in one sentence only.
SENTENCE_BITS = 0b1111


class Part(NamedTuple):
    """One segment of a template."""

    # Its words, with the space before them. A slot that copies has the space alone.
    text: str
    state: int = 0
    # The name of the record type that a slot says.
    type: str = ""
    # The value that a slot's phrase says.
    value: str = ""


Template = tuple[Part, ...]


@dataclass(frozen=True)
class Phrasebook:
    parts: list[Part]
    # Each part as the network's tokens.
    part_tokens: list[list[int]]
    # Each link's parts.
    links: list[list[int]]
    # Stored templates, commonest first: their links, and how many examples followed each.
    templates: list[list[int]]
    template_counts: list[int]

    context_type: NDArray[np.int64]  # [contexts], -1 without a slot
    link_source: NDArray[np.int64]  # [links]
    link_target: NDArray[np.int64]  # [links]
    link_score: NDArray[np.float32]  # [links]
    # What each value class adds to the score, in the slot that a link leaves and the one it enters.
    link_fit: NDArray[np.float32]  # [links, 2, classes]
    link_words: NDArray[np.int64]  # [links], a bit for each word that reads badly twice
    link_searched: NDArray[np.bool_]  # [links], false if only a stored template uses it

    def save(self, folder: Path) -> None:
        arrays = {
            name: field for name, field in vars(self).items() if isinstance(field, np.ndarray)
        }
        save_file(arrays, folder / _ARRAYS)
        write_json(folder / PHRASEBOOK, {k: v for k, v in vars(self).items() if k not in arrays})

    @classmethod
    def load(cls, folder: Path) -> "Phrasebook":
        fields = read_json(folder / PHRASEBOOK) | load_file(folder / _ARRAYS)
        return cls(**fields | {"parts": [Part(*part) for part in fields["parts"]]})

    def template(self, links: Iterable[int]) -> Template:
        return tuple(self.parts[part] for link in links for part in self.links[link])
