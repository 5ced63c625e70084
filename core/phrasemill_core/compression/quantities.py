"""Binds each number to its bound, its unit and the rest of its range or date."""

from phrasemill_core.compression import lexicon
from phrasemill_core.compression.guards import Clauses, Scopes
from phrasemill_core.compression.words import DASHES, NUMBER

_NUMBERS = lexicon.NUMBER_WORDS | {NUMBER}
_RELATIVE_TIMES = frozenset(("before", "after", "later", "earlier", "late", "early"))
_FRACTIONS = frozenset(("half", "thirds", "quarters"))
_BOUNDS_BY_LAST_WORD: dict[str, list[list[str]]] = {}
for _bound in lexicon.BOUNDS_BEFORE:
    _BOUNDS_BY_LAST_WORD.setdefault(_bound[-1], []).append(_bound)


def bind_quantities(clauses: Clauses, scopes: Scopes) -> None:
    keys = clauses.keys
    last = -1
    for index in range(clauses.count):
        if index <= last or keys[index] not in _NUMBERS:
            continue
        last = index
        while step := _continuation(clauses, last):
            last += step
        first = index - _opening(clauses, index)
        scopes.bind(first, last)
        following = keys[last + 1]
        # "Fell to 5%" is not "fell 5%", nor is "two days before it" the same as "two days".
        if first and keys[first - 1] in ("from", "to"):
            scopes.need(first - 1, first - 1, first)
        is_period = keys[last].removesuffix("s") in lexicon.PERIODS
        if is_period and following in _RELATIVE_TIMES and not clauses.pause_after[last]:
            scopes.need(last + 1, last, last + 1)
        if keys[last] in _FRACTIONS and not clauses.pause_after[last]:
            scopes.need(last, last, clauses.run_end(last + 1, lexicon.FUNCTION_WORDS))
        if not clauses.pause_after[last] and keys[last] in _NUMBERS:
            # A unit that no list holds: "40 hectares" may lose its number, but not its noun.
            noun = clauses.run_end(last, lexicon.FUNCTION_WORDS)
            plurals = (word for word in range(last + 1, noun + 1) if keys[word].endswith("s"))
            if following not in lexicon.FUNCTION_WORDS and following not in lexicon.DAYS:
                scopes.need(next(plurals, last + 1), last, last)


def _opening(clauses: Clauses, index: int) -> int:
    """How many words before a number belong to it."""
    keys = clauses.keys
    if index == 0 or clauses.pause_after[index - 1]:
        return 0
    if keys[index - 1] in lexicon.MONTHS or keys[index - 1] == "between":
        return 1
    article = keys[index - 1] == "a" and keys[index] != NUMBER
    end = index - article
    for bound in _BOUNDS_BY_LAST_WORD.get(keys[end - 1], ()):
        if keys[max(0, end - len(bound)) : end] == bound:
            return len(bound) + article
    return article


def _continuation(clauses: Clauses, last: int) -> int:
    """How many more words the quantity that has reached `last` takes."""
    keys = clauses.keys
    following, second = keys[last + 1], keys[last + 2]
    if clauses.pause_after[last]:
        trail = clauses.words[last].trail
        return following == NUMBER and len(trail) == 1 and trail in DASHES
    if following in _NUMBERS or (following in lexicon.MONTHS and keys[last] == NUMBER):
        return 1
    if not clauses.pause_after[last + 1] and (
        following == "per"
        or (following in ("a", "an", "every") and second in lexicon.PERIODS)
        or (following in ("or", "and") and second in lexicon.BOUNDS_AFTER)
        or (following in lexicon.RANGE_WORDS and second in _NUMBERS and keys[last] in _NUMBERS)
        or (following in ("to", "and") and second in _NUMBERS)
        or (following == "every" and second in _NUMBERS)
        or (following == "at" and second in ("most", "least"))
        or (following == "below" and second in ("zero", "freezing"))
    ):
        return 2
    if following == "out" and second == "of" and keys[last + 3] in _NUMBERS:
        return 3
    return following in lexicon.UNITS or (
        following.endswith("s") and following[:-1] in lexicon.UNITS
    )
