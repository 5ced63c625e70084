"""Makes English words agree with the count in a slot: "1 room", "There are 2 rooms"."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from phrasemill_core.english import COUNT_NOUNS, NUMBER_WORDS, plural, singular
from phrasemill_core.wording.grammar import (
    ATTRIBUTE_NOUNS,
    DETERMINERS,
    ENGLISH,
    GENERIC_NOUNS,
    RELATIONS,
)
from phrasemill_core.wording.lexicon import type_words


class Edit(NamedTuple):
    """A frame lists its edits from the farthest to the nearest, so that their offsets hold."""

    # Where `old` starts: counted on from the slot's end or, if negative, back from its start.
    offset: int
    old: str
    new: str


# Words that end the phrase which a count governs.
_ENDS_PHRASE = (ENGLISH.neutral - GENERIC_NOUNS) | RELATIONS | {"each", "or", "plus", "than"}
_WORDS = re.compile(r"(?:</\w+>)*((?: [^\W\d_][\w-]*){1,4})")
_NUMBER = re.compile(r"(?!(?:19|20)\d\d$)\d[\d.,]*(?:(?: to |[-–])\d[\d.,]*)?")
# Before one of these a word in -s is a verb: "Size 1 fits a child", but "1 night a week".
_OBJECT = re.compile(r" (?:$|\d|(?:an?(?! (?:day|week|month|year|night))|the|that|you)\b)")
_THERE = re.compile(r"\b[Tt]here (is|are|was|were)(?: only| just)? $")
_OPENS_CLAUSE = re.compile(r"(?:^|[.!?;>]|\b[Oo]nly|\b[Jj]ust)\s*$")
_LABEL = re.compile(r"\b(?:in|for|on|of) ([a-z]+s) $")
_LISTED = re.compile(r"[,/;&–-]| (?:and|or|to) ")
_PLURAL_VERBS = {"is": "are", "was": "were", "has": "have"}
_SINGULAR_VERBS = {many: one for one, many in _PLURAL_VERBS.items()}


def count_edits(
    before: str, after: str, column: str, nouns: Collection[str]
) -> Callable[[str, bool], Sequence[Edit]] | None:
    """None where no count could change these words."""
    phrase = _phrase(after)
    names = type_words(column)
    previous = "".join(before.lower().split()[-1:])
    is_named = any(plural(singular(word)) in names for _, word in phrase)
    # "a 2 bedroom flat" and "Route 1 runs" count nothing.
    is_label = previous in (*names, *ATTRIBUTE_NOUNS, "number") and not previous.endswith("s")
    if previous in DETERMINERS - {"the", "its"} or (is_label and not is_named):
        return None
    for_one = _for_one(phrase, after, is_named)
    for_many = []
    if phrase and previous not in DETERMINERS:
        start, noun = phrase[-1]
        is_countable = noun in COUNT_NOUNS or plural(noun) in names or plural(noun) in nouns
        if is_countable and all(singular(word) == word for _, word in phrase):
            for_many = [Edit(start, noun, plural(noun))]
    there = _THERE.search(before)
    for edits, verbs in ((for_one, _SINGULAR_VERBS), (for_many, _PLURAL_VERBS)):
        if edits and there and there[1] in verbs:
            edits.append(Edit(there.start(1) - len(before), there[1], verbs[there[1]]))
        elif edits and _OPENS_CLAUSE.search(before):
            end = edits[0].offset + len(edits[0].old) + 1
            if (verb := "".join(after[end:].split()[:1])) in verbs:
                edits.insert(0, Edit(end, verb, verbs[verb]))

    def edits_for(value: str, is_several: bool) -> Sequence[Edit]:
        if value in ("1", "one", "One"):
            return for_one
        is_count = for_many and (_NUMBER.fullmatch(value) or value.lower() in NUMBER_WORDS)
        return for_many if is_count else ()

    return edits_for if for_one or for_many else None


def _phrase(after: str) -> list[tuple[int, str]]:
    """The words after a count, each with its offset: "double rooms" of " double rooms and a"."""
    match = _WORDS.match(after)
    words = []
    for word in re.finditer(r"\S+", match[1]) if match else ():
        if word[0] in _ENDS_PHRASE:
            break
        words.append((word.start() + (match.start(1) if match else 0), word[0]))
    return words


def _for_one(phrase: list[tuple[int, str]], after: str, is_named: bool) -> list[Edit]:
    plurals = [
        (start, word)
        for start, word in phrase
        if singular(word) != word and (is_named or not _OBJECT.match(after, start + len(word)))
    ]
    if not plurals:
        return []
    # The noun of "sports bags" is the second, and of "bedrooms sleeps four" the first.
    start, noun = plurals[1] if plurals == phrase[-2:] and plurals[1:] else plurals[0]
    if owning := re.match(r"['’](?= )", after[start + len(noun) :]):
        return [Edit(start, noun + owning[0], f"{singular(noun)}{owning[0]}s")]
    return [Edit(start, noun, singular(noun))]


def label_edits(before: str, column: str) -> Callable[[str, bool], Sequence[Edit]] | None:
    """Turns "in sizes 38" into "in size 38"."""
    match = _LABEL.search(before)
    if not match or singular(match[1]) not in map(singular, type_words(column)):
        return None
    edit = Edit(match.start(1) - len(before), match[1], singular(match[1]))
    return lambda value, is_several: () if is_several or _LISTED.search(value) else (edit,)
