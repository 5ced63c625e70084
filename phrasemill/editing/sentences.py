"""An item of `sentences`: which columns it says, and what is left of it without one."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from phrasemill_core.records import type_key
from phrasemill_handlers.generate.sentences.syntax import FORMS, Slot

_TOKEN = re.compile(r"\\.|\{(?:\\.|[^{}\\])*\}|.", re.DOTALL)


@dataclass(frozen=True)
class Sentence:
    say: str
    # For each column, the values for which it is said.
    when: Mapping[str, list[str]] = field(default_factory=dict)

    @classmethod
    def of(cls, item: Any) -> "Sentence":
        """From the file, a listing's `entry` or the page."""
        fields = item if isinstance(item, dict) else {"say": item}
        when = fields.get("when") if isinstance(fields.get("when"), dict) else {}
        return cls(
            " ".join(str(fields.get("say", "")).split()),
            {name: _cells(cells) for name, cells in (when or {}).items()},
        )

    @property
    def slots(self) -> list[Slot]:
        return list(filter(None, map(_slot, _TOKEN.findall(self.say))))

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys([*(slot.column for slot in self.slots), *self.when]))

    @property
    def keys(self) -> set[str]:
        return set(map(type_key, self.columns))

    @property
    def identity(self) -> object:
        """Equal for two spellings of one sentence."""
        when = {type_key(name): frozenset(cells) for name, cells in self.when.items()}
        return self.say, frozenset(when.items())

    def without(self, is_gone: Callable[[Slot], bool]) -> "Sentence | None":
        """Drops each optional part and option that has such a slot. None if nothing is left."""
        if any(is_gone(Slot(name)) for name in self.when):
            return None
        if not any(map(is_gone, self.slots)):
            return self
        (say,) = _options(iter(_TOKEN.findall(self.say)), "", is_gone)
        left = Sentence(re.sub(r" +(?=[ ,.])", "", say or "").strip(), self.when)
        return left if left.say and left.columns else None


def _cells(cells: Any) -> list[str]:
    listed = cells if isinstance(cells, list) else [cells]
    return [str(cell).lower() if isinstance(cell, bool) else str(cell).strip() for cell in listed]


def _slot(token: str) -> Slot | None:
    if not token.startswith("{") or len(token) == 1:
        return None
    text = re.sub(r"\\([][(){}|\\])", r"\1", token[1:-1])
    column, _, form = (part.strip() for part in text.rpartition(":"))
    return Slot(column, form) if column and form in FORMS else Slot(text.strip())


def _options(
    tokens: Iterator[str], closer: str, is_gone: Callable[[Slot], bool]
) -> list[str | None]:
    """The options up to `closer`, with None for one that needs a slot that is gone."""
    options: list[str | None] = [""]
    for token in tokens:
        piece: str | None = token
        if token == closer:
            break
        if token == "|" and closer == ")":
            options.append("")
            continue
        if token == "[":
            (part,) = _options(tokens, "]", is_gone)
            piece = f"[{part}]" if part and Sentence(part).slots else ""
        elif token == "(":
            inner = _options(tokens, ")", is_gone)
            kept = [option for option in inner if option is not None]
            is_settled = len(kept) == 1 < len(inner)
            piece = kept[0] if is_settled else f"({'|'.join(kept)})" if kept else None
        elif (slot := _slot(token)) and is_gone(slot):
            piece = None
        options[-1] = None if piece is None or options[-1] is None else options[-1] + piece
    return options
