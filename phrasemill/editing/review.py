"""The table of texts: those in view at once, and the rest a moment at a time."""

import re
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, NamedTuple

from phrasemill.catalogue import TextColumn
from phrasemill.editing.products import Products, Reading
from phrasemill.editing.texts import Omitted, Texts
from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.write_back import writing_into

PAGE_SIZE = 50
# An edit may have to wait this long for the checking of other rows to pause.
_SLICE_SECONDS = 0.02
# Few, since a trained model may take milliseconds over each.
_BATCH = 4
_OMITTED_VALUES = 20
_WORD = re.compile(r"\s+|\w+(?:[.,]\d+|['’-]\w+)*|.")


class View(NamedTuple):
    # "all", "changed", "failed", "omitting" or "long".
    show: str = "all"
    longer_than: int = 0
    search: str = ""
    page: int = 0


class Review:
    def __init__(self, products: Products, texts: Texts, saved: Texts) -> None:
        """`saved` is what a change is measured against."""
        self._products, self.texts, self.saved = products, texts, saved
        self._checked = 0
        self._places: dict[str, list[int]] = {"changed": [], "failed": [], "omitting": []}
        self._omissions: Counter[str] = Counter()
        # For each column, the first omission of each of a few values.
        self._examples: dict[str, dict[str, Omitted]] = defaultdict(dict)

    def check(self, seconds: float = _SLICE_SECONDS) -> None:
        end = time.monotonic() + seconds
        while self._checked < len(self._products) and time.monotonic() < end:
            places = range(len(self._products))[self._checked : self._checked + _BATCH]
            pairs = zip(places, self.texts.of(places), self.saved.of(places), strict=True)
            for place, new, old in pairs:
                marks = new.text != old.text, new.error, new.omitted
                for found, is_marked in zip(self._places.values(), marks, strict=True):
                    if is_marked:
                        found.append(place)
                for omitted in new.omitted:
                    self._omissions[omitted.column] += 1
                    if len(examples := self._examples[omitted.column]) < _OMITTED_VALUES:
                        examples.setdefault(omitted.value, omitted)
            self._checked += len(places)

    def progress(self, view: View) -> dict[str, Any]:
        """The counts are of the products checked so far."""
        counts = {name: len(places) for name, places in self._places.items()}
        return {
            "checked": self._checked,
            "counts": counts | {"all": len(self._products), "long": len(self._long(view))},
            "matches": len(self._matches(view)),
            "omissions": [
                next(iter(examples.values()))._asdict()
                | {"count": self._omissions[column], "values": list(examples)}
                for column, examples in self._examples.items()
            ],
        }

    def page(self, view: View) -> dict[str, Any]:
        if not self._checked:
            # No more than the first page needs anyway, unless a filter is on.
            self.check(_SLICE_SECONDS if view.show != "all" or view.search else 0.001)
        matches = self._matches(view)
        start = min(view.page, max(len(matches) - 1, 0) // PAGE_SIZE) * PAGE_SIZE
        places = matches[start : start + PAGE_SIZE]
        return self.progress(view) | {"start": start, "rows": self.rows(places)}

    def rows(self, places: Sequence[int]) -> list[dict[str, Any]]:
        columns = self.texts.of(places), self.saved.of(places), self.texts.reader.read(places)
        return [
            {
                "row": self._products.number(place),
                "facts": self._facts(place, reading),
                "text": new.text,
                "changes": _changes(old.text, new.text) if old.text != new.text else None,
                "omitted": [each._asdict() for each in new.omitted],
                "error": new.error,
            }
            for place, new, old, reading in zip(places, *columns, strict=True)
        ]

    def write(self, column: str, output: Path) -> list[str]:
        """Writes what `generate --into` would. Gives a note for each text that cannot be stored."""
        self.check(float("inf"))
        table, notes = self._products.table, []
        target = TextColumn(table, column)
        with writing_into(table, column, output) as put:
            for place, text in sorted(self.texts.known.items()):
                try:
                    if not text.error:
                        put(self._products.number(place), target.cell(text.text, text.is_html))
                except InvalidArgumentError as error:
                    notes.append(error.message.removeprefix(f"{self._products.path}: "))
        return notes

    def _matches(self, view: View) -> Sequence[int]:
        wanted = view.search.strip().casefold()
        if view.show == "all":
            places: Sequence[int] = range(self._checked if wanted else len(self._products))
        else:
            places = self._long(view) if view.show == "long" else self._places[view.show]
        return self._having(places, lambda text: wanted in text.casefold()) if wanted else places

    def _long(self, view: View) -> list[int]:
        places = range(self._checked if view.longer_than else 0)
        return self._having(places, lambda text: len(text) > view.longer_than)

    def _having(self, places: Sequence[int], holds: Callable[[str], bool]) -> list[int]:
        known = self.texts.known
        return [place for place in places if holds(known[place].text)]

    def _facts(self, place: int, reading: Reading) -> list[tuple[str, list[str]]]:
        """What the text is made from or, for a product that has no records, its first cells."""
        cells = reading if isinstance(reading, list) else self._products.rows[place][0].cells[:8]
        facts: dict[str, list[str]] = {}
        for name, value in cells:
            facts.setdefault(name, []).append(str(value)[:200])
        return list(facts.items())


def _changes(old: str, new: str) -> list[tuple[str, str]]:
    """Stretches of the two texts, each "same", "del" or "ins". Unlike texts read better whole."""
    stretches = list(_stretches(old, new))
    shared = sum(len(text) for mark, text in stretches if mark == "same")
    return stretches if 2 * shared >= min(len(old), len(new)) else _replacement(old, new)


def _stretches(old: str, new: str) -> Iterator[tuple[str, str]]:
    before, after = _WORD.findall(old), _WORD.findall(new)
    removed = added = ""
    matcher = SequenceMatcher(str.isspace, before, after, autojunk=False)
    for tag, a, b, c, d in matcher.get_opcodes():
        gone, come = "".join(before[a:b]), "".join(after[c:d])
        # A space or a short word between two changes would only chop them up.
        if tag != "equal" or ((removed or added) and b < len(before) and len(gone.strip()) < 3):
            removed, added = removed + gone, added + come
            continue
        yield from _replacement(removed, added)
        yield "same", gone
        removed = added = ""
    yield from _replacement(removed, added)


def _replacement(removed: str, added: str) -> list[tuple[str, str]]:
    return [(mark, text) for mark, text in (("del", removed), ("ins", added)) if text]
