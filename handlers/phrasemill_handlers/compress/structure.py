"""Grammar that shows in the words themselves, where a parser's slip would break a sentence."""

from collections.abc import Iterator

from phrasemill_core.compression import lexicon
from phrasemill_core.compression.guards import Clauses, Scopes

# From any word of the first range to any of the second.
Jumps = tuple[range, range]

LONGEST_ITEM = 3
LONGEST_SURE_PARSE = 28
_INSIDE_ITEM = lexicon.DETERMINERS | {"of"}
_BOUND = lexicon.PREPOSITIONS | lexicon.TIME_WORDS | {"and", "or"}
_DEGREES = {"than": ("more", "less", "fewer"), "as": ("many", "much", "same")}
_SUBORDINATORS = (lexicon.SUBORDINATORS | {"if", "unless", "before", "once"}) - {"so"}
_DEPENDENT = (
    _SUBORDINATORS | lexicon.RELATIVES | lexicon.CONDITIONS | {"provided", "whether", "why"}
)
# Neither side of one of these reads without it.
_JOINTS = (lexicon.FUNCTION_WORDS | {"us", "me"}) - lexicon.DETERMINERS - {"that", "so", "about"}
_TAKE_CLAUSES = lexicon.UNCERTAIN | lexicon.NEUTRAL_REPORTS
_WATCHED = lexicon.DANGLING | _JOINTS | _DEPENDENT | _TAKE_CLAUSES | lexicon.TRANSITIVE
_LINKING = lexicon.CONJUNCTIONS | _SUBORDINATORS
_AFTER_OBJECTS = lexicon.FUNCTION_WORDS - lexicon.DETERMINERS - lexicon.PRONOUNS
_BEFORE_VERBS = lexicon.AUXILIARIES | lexicon.MODALS | {"not"}
_CLAUSE_OPENERS = frozenset(("that", "he", "she", "it", "they", "we", "the", "there"))
_BEFORE_FRONTED = lexicon.NEUTRAL_REPORTS | {"and", "but", "that"}


def bind_phrases(clauses: Clauses, scopes: Scopes) -> None:
    """Keeps the words of a fixed phrase, a series or a comparison together."""
    keys = clauses.keys
    for index in range(1, clauses.count):
        key, before = keys[index], keys[index - 1]
        if key not in _BOUND:
            continue
        if key in ("and", "or"):
            _bind_series(clauses, scopes, index)
        elif [before, key] in lexicon.WORD_PAIRS and not clauses.pause_after[index - 1]:
            scopes.bind(index - 1, index)
        elif key in lexicon.PREPOSITIONS and _awaits_preposition(clauses, index - 1):
            scopes.need(index, index - 1, index)
        elif key in lexicon.TIME_WORDS and before in lexicon.DAYS | {"last", "next", "this"}:
            scopes.need(index - 1, index - 1, index)
        elif key in ("than", "as"):
            for word in range(clauses.stretch(index)[0], index):
                if keys[word] in _DEGREES[key]:
                    scopes.need(word, word, index)


def _awaits_preposition(clauses: Clauses, index: int) -> bool:
    keys = clauses.keys
    is_idiom = keys[index] in lexicon.IDIOMS and keys[index - 1] in ("in", "on")
    is_part = keys[index] in lexicon.PARTS and keys[index + 1] == "of"
    return (is_idiom or is_part) and not clauses.pause_after[index]


def _bind_series(clauses: Clauses, scopes: Scopes, index: int) -> None:
    """Neither "between May" nor "snow, sleet" may stop there."""
    keys = clauses.keys
    first = index - 1
    while (
        first
        and not clauses.pause_after[first - 1]
        and (keys[first - 1] not in lexicon.FUNCTION_WORDS or keys[first - 1] in _INSIDE_ITEM)
    ):
        first -= 1
    is_listed = (
        max(1, index - LONGEST_ITEM) <= first
        and "," in clauses.words[first - 1].trail
        and lexicon.FUNCTION_WORDS.isdisjoint((keys[first], keys[index + 1]))
    )
    if is_listed or keys[first - 1] == "between":
        scopes.need(index, first, index)


def broken_jumps(clauses: Clauses) -> Iterator[Jumps]:
    """Words that may not become neighbours. -1 is START, and the count of words is END."""
    for index in range(clauses.count):
        key = clauses.keys[index]
        # A dash typed without spaces makes one word of two.
        key = key if key.isalpha() else key.replace("--", "—").rpartition("—")[2]
        if key in _SUBORDINATORS or key == "so" or (index == 0 and key == "had"):
            yield from _around_subordinator(clauses, index)
        if key in _WATCHED and not clauses.pause_after[index]:
            yield from _around_word(clauses, index, key)
    for verb in clauses.main_verbs:
        yield from _around_main_verb(clauses, verb)


def _around_subordinator(clauses: Clauses, index: int) -> Iterator[Jumps]:
    last = clauses.stretch(index)[1]
    if not _is_fronted(clauses, index):
        # Its clause cannot run on from an earlier one without it.
        if not clauses.stop_after(index - 1) and clauses.keys[index] != "as":
            yield range(index), range(index + 1, min(index + 2, last) + 1)
    elif clauses.keys[index] != "so":
        yield range(index, last + 1), _only(clauses.count)


def _around_word(clauses: Clauses, index: int, key: str) -> Iterator[Jumps]:
    keys, here, end = clauses.keys, _only(index), _only(clauses.count)
    is_inside = index > 0 and not clauses.stop_after(index - 1)
    opens_clause = keys[index + 1] in _CLAUSE_OPENERS
    if key in lexicon.DANGLING or (key in _TAKE_CLAUSES and opens_clause):
        yield here, end
    if key in _JOINTS and is_inside and (key in _LINKING or not clauses.pause_after[index - 1]):
        yield _only(index - 1), _only(index + 1)
    is_dependent = key in _DEPENDENT and not _is_fronted(clauses, index)
    if is_inside and (is_dependent or key in ("and", "or") or (key == "that" and opens_clause)):
        yield _only(-1), here
    if key in _TAKE_CLAUSES:
        later = range(index + 2, clauses.stretch(index)[1])
        yield from ((here, _only(word)) for word in later if keys[word] in lexicon.AUXILIARIES)
    if key in lexicon.TRANSITIVE and keys[index + 1] not in _AFTER_OBJECTS:
        is_passive = keys[index - 1] in lexicon.COPULAS and not key.endswith("ing")
        if keys[index - 1] not in lexicon.DETERMINERS and not is_passive:
            last = clauses.run_end(index + 1, _AFTER_OBJECTS)
            yield here, range(last + 1, clauses.count + 1)


def _around_main_verb(clauses: Clauses, verb: int) -> Iterator[Jumps]:
    """A text has a main verb, and does not open with one that had a subject."""
    is_sure = len(clauses.main_verbs) == 1 and clauses.count <= LONGEST_SURE_PARSE
    if is_sure and clauses.keys[verb] not in lexicon.NEUTRAL_REPORTS:
        yield range(-1, verb), range(verb + 1, clauses.count + 1)
    first = verb
    while clauses.keys[first - 1] in _BEFORE_VERBS:
        first -= 1
    if first > clauses.stretch(verb)[0] + (clauses.keys[first - 1] in lexicon.ORNAMENTS):
        yield _only(-1), range(first, verb + 1)


def _only(word: int) -> range:
    return range(word, word + 1)


def incomplete_nouns(clauses: Clauses) -> list[int]:
    """Those that "the" points forward from: "at the age of 81" says little as "at the age"."""
    keys = clauses.keys
    return [
        index
        for index in range(1, clauses.count)
        if keys[index + 1] == "of" and "the" in (keys[index - 1], keys[index - 2])
    ]


def _is_fronted(clauses: Clauses, index: int) -> bool:
    """Whether the clause that opens here has its main clause still to come."""
    opens = (
        index <= clauses.pause_after[0]
        or clauses.keys[index - 1] in _BEFORE_FRONTED
        or clauses.stop_after(index - 1)
        or ":" in clauses.words[index - 1].trail
    )
    return opens and not clauses.stop_after(clauses.stretch(index)[1])
