"""What a generator knows of its record types. Saved as `lexicon.json`."""

import re
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from phrasemill_core.model_folder import read_json, write_json
from phrasemill_core.records import type_key
from phrasemill_core.wording.grammar import NO, YES, Grammar, grammar_of
from phrasemill_core.wording.tokens import word_key

LEXICON = "lexicon.json"
# The classes of a copied value that is not common enough to be a class itself.
SHAPES = ["<word>", "<words>", "<number>", "<number and words>", "<list>"]

# Each type, with its value's class. A search depends on nothing else of the records.
Classes = tuple[tuple[int, int], ...]

# A comma inside a number or inside brackets parts nothing.
_LIST_SEPARATOR = re.compile(r"(?:[;|\n]|,(?!\d{3}(?!\d)))(?![^()]{0,80}\))")
BOUND = re.compile(r"(?:\w+ than|under|over|up to|at least|at most|about) ")
_DIGIT = re.compile(r"\d")


def split_items(value: str) -> list[str]:
    return [item for part in _LIST_SEPARATOR.split(value) if (item := part.strip())]


def shape_of(class_name: str) -> int:
    """An index into SHAPES."""
    has_digit = bool(_DIGIT.search(class_name))
    if class_name.startswith("…, ") or (", " in class_name and not has_digit):
        return len(SHAPES) - 1
    return 2 * has_digit + (class_name.count(" ") >= 2 or bool(BOUND.match(class_name)))


def type_words(name: str) -> list[str]:
    """`customerRating` and `customer_rating` as ["customer", "rating"]."""
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


@dataclass(frozen=True)
class RecordType:
    name: str
    is_list: bool = False
    is_yes_no: bool = False
    # Set for a type that is said without copying: each phrase, and the value that it says.
    phrases: dict[str, str] = field(default_factory=dict)
    # Values are worded by class: a common value, a phrased value, or one of SHAPES. The subject
    # has one class.
    classes: list[str] = field(default_factory=lambda: list(SHAPES))
    examples: list[str] = field(default_factory=list)
    # How strongly a word near a value shows that the value is of this type.
    neighbours: dict[str, float] = field(default_factory=dict)
    # The words that may name the type beside a value, and whether a value must have one.
    labels: list[str] = field(default_factory=list)
    needs_label: bool = False
    # Of the examples that have this type, the share that say it.
    said_share: float = 1.0
    # Where the copy writes values otherwise than the cells do: the keys of a declared column, and
    # whether `cast_iron` is "cast iron".
    format: dict[str, Any] = field(default_factory=dict)
    is_coded: bool = False

    def decoded(self, value: str) -> str:
        return value.replace("_", " ") if self.is_coded and value.strip("_ ") else value

    def items(self, value: str) -> list[str]:
        return split_items(value) if self.is_list else [value.strip()]

    def closed_value(self, value: str) -> str:
        key = " ".join(word_key(value).split())
        if self.is_yes_no:
            return "yes" if key in YES else "no" if key in NO else key
        return key

    def class_name(self, items: list[str]) -> str:
        """The last item decides, since it is the one that the next word must suit."""
        last = self.closed_value(items[-1])
        return "…, " + last if len(items) > 1 else last

    def value_class(self, items: list[str]) -> int:
        if len(self.classes) == 1 and not self.phrases:
            return 0
        name = self.class_name(items)
        if name in self.classes[len(SHAPES) * (not self.phrases) :]:
            return self.classes.index(name)
        return shape_of(name)

    def says(self, phrase: str, negated: bool) -> str:
        """The value that a learned phrase says, or "" if it says none under that negation."""
        value = self.phrases.get(phrase, "")
        if not negated:
            return value
        return {"yes": "no", "no": "yes"}.get(value, "") if self.is_yes_no else ""


@dataclass(frozen=True)
class Lexicon:
    language: str
    types: list[RecordType]
    # The type that names the thing described, or -1.
    subject: int = -1
    # What stands before a list's last item, when it has two and when it has more.
    list_joints: list[str] = field(default_factory=lambda: [" and ", " and "])
    # Whether a text may leave out the records that examples seldom say.
    selects_content: bool = False
    # Learned from the examples; English has most of its own in lists.
    neutral_words: list[str] = field(default_factory=list)
    negators: list[str] = field(default_factory=list)

    @property
    def grammar(self) -> Grammar:
        return grammar_of(self.language, tuple(self.neutral_words), tuple(self.negators))

    @cached_property
    def _indexes(self) -> dict[str, int]:
        return {type_key(kind.name): index for index, kind in enumerate(self.types)}

    def type_index(self, name: str) -> int:
        """-1 for an unknown type."""
        return self._indexes.get(type_key(name), -1)

    def save(self, folder: Path) -> None:
        write_json(folder / LEXICON, asdict(self))

    @classmethod
    def load(cls, folder: Path) -> "Lexicon":
        fields = read_json(folder / LEXICON)
        return cls(**fields | {"types": [RecordType(**kind) for kind in fields["types"]]})
