"""Checks a text about a laptop or a game against its row. It imports nothing from the product."""

import re
from collections.abc import Iterable, Sequence

Row = Sequence[tuple[str, str]]

# The yes/no columns, each with what a text calls it.
FLAGS = {
    "available_on_steam": "steam",
    "has_linux_release": "linux",
    "has_mac_release": "mac",
    "has_multiplayer": "multiplayer|single-player",
    "isforbusinesscomputing": "business",
}
LISTS = {"genres", "platforms", "player_perspective"}
_CLAUSE_END = re.compile(
    r"[.;]|\bbut\b|\b(?:and|that|which) (?=(?:it |also )?(?:is|has|was|does|can)\b)"
)
_NEGATION = re.compile(r"\b(?:not?|non|without|lacks)\b")


def _items(column: str, value: str) -> list[str]:
    return [item.strip() for item in value.split(",")] if column in LISTS else [value]


def _whole(value: str) -> str:
    return rf"(?<!\w){re.escape(value)}(?!\w)"


def _as_said(value: str) -> str:
    """A unit may be in the plural or in capitals: "9 hours" for "9 hour"."""
    if measure := re.fullmatch(r"([\d.]+) ([a-z]+)", value):
        return rf"(?<!\w){re.escape(measure[1])} (?i:{measure[2]})(?:e?s)?(?!\w)"
    return _whole(value)


def known_values(rows: Iterable[Row]) -> re.Pattern[str]:
    """Matches any value that a model could have seen in training."""
    values = {
        item
        for row in rows
        for name, value in row
        if name not in FLAGS
        for item in _items(name, value)
    }
    return re.compile("|".join(map(_whole, sorted(values, key=len, reverse=True))), re.I)


def said_and_invented(row: Row, text: str, known: re.Pattern[str]) -> tuple[int, int]:
    """How many records the text says rightly, and how many facts it has that the row lacks."""
    wanted = [
        (name, item) for name, value in row if name not in FLAGS for item in _items(name, value)
    ]
    unsaid = set()
    for name, item in sorted(wanted, key=lambda pair: -len(pair[1])):
        # A value may lend its full stop to the sentence.
        text, count = re.subn(_as_said(item), "|" + "." * item.endswith("."), text, count=1)
        if not count:
            unsaid.add(name)
    invented = len(known.findall(text)) + len(re.findall(r"\d+", text))
    flags = {name: value in ("yes", "true") for name, value in row if name in FLAGS}
    for name, pattern in FLAGS.items():
        polarities = [
            bool(_NEGATION.search(clause[: match.start()])) == (match[0] == "single-player")
            for clause in _CLAUSE_END.split(text.lower())
            for match in re.finditer(rf"\b(?:{pattern})\b", clause)
        ]
        invented += sum(polarity != flags.get(name) for polarity in polarities)
        if name in flags and flags[name] not in polarities:
            unsaid.add(name)
    return len(row) - len(unsaid), invented
