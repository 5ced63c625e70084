"""Fits a stock sentence to a table: names its slots, and cuts the parts that it cannot fill."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from phrasemill_core.wording import sources

_NUMBER = re.compile(r"<([^<>/]*)/([^<>/]*)>")
_TOKEN = re.compile(r"\{[^}]*\}|\\.|.", re.S)


class Fitted(NamedTuple):
    text: str
    # The roles that it cannot be said without, and all that it can say.
    required: frozenset[str] = frozenset()
    roles: frozenset[str] = frozenset()


# From a slot's role and traits, and its ":or" or the like, to what stands in its place.
Slots = Callable[[str, list[str], str], Fitted | None]


def in_number(pattern: str, avoids_it: bool) -> str:
    return _NUMBER.sub(lambda forms: forms[1 + avoids_it], pattern)


def fit(pattern: str, slots: Slots) -> Fitted | None:
    fitted, _ = _sequence(iter(_TOKEN.findall(pattern)), slots)
    return fitted if fitted and fitted.text else None


def escaped(words: str) -> str:
    """Angle brackets would be read as a singular and a plural."""
    return sources.escaped(re.sub("[<>]", "", words))


def _sequence(tokens: Iterator[str], slots: Slots) -> tuple[Fitted | None, str]:
    """What comes before the next closing mark or bar, and that mark."""
    parts: list[Fitted | None] = []
    for token in tokens:
        if token in ("]", ")", "|"):
            break
        if token == "[":
            inner, _ = _sequence(tokens, slots)
            if inner:
                text = f"[{inner.text}]" if inner.roles else inner.text
                parts.append(Fitted(text, frozenset(), inner.roles))
        elif token == "(":
            parts.append(_choice(tokens, slots))
        elif token.startswith("{"):
            name, _, form = token[1:-1].partition(":")
            role, *traits = name.split(".")
            parts.append(slots(role, traits, form))
        else:
            parts.append(Fitted(token))
    else:
        token = ""
    return _joined(parts, ""), token


def _choice(tokens: Iterator[str], slots: Slots) -> Fitted | None:
    options: list[Fitted | None] = []
    mark = "|"
    while mark == "|":
        option, mark = _sequence(tokens, slots)
        options += [option] if option else []
    whole = _joined(options, "|") if options else None
    return whole._replace(text=f"({whole.text})") if whole and options[1:] else whole


def _joined(parts: list[Fitted | None], mark: str) -> Fitted | None:
    whole = [part for part in parts if part is not None]
    if len(whole) < len(parts):
        return None
    return Fitted(
        mark.join(part.text for part in whole),
        frozenset().union(*(part.required for part in whole)),
        frozenset().union(*(part.roles for part in whole)),
    )
