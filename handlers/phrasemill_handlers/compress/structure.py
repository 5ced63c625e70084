"""Grammar that shows in the words themselves, where a parser's slip would break a sentence."""

from phrasemill_core.compression import lexicon
from phrasemill_core.compression.guards import Clauses, Scopes

LONGEST_ITEM = 3
_INSIDE_ITEM = lexicon.DETERMINERS | {"of"}
_BOUND = lexicon.PREPOSITIONS | lexicon.TIME_WORDS | {"and", "or"}
_DEGREES = {"than": ("more", "less", "fewer"), "as": ("many", "much", "same")}
_SUBORDINATORS = (lexicon.SUBORDINATORS | {"if", "unless", "before", "once"}) - {"so"}
_DEPENDENT = (
    _SUBORDINATORS | lexicon.RELATIVES | lexicon.CONDITIONS | {"provided", "whether", "why"}
)
# Neither side of one of these reads without it.
_JOINTS = (lexicon.FUNCTION_WORDS | {"us", "me"}) - lexicon.DETERMINERS - {"that", "so", "about"}
_WATCHED = lexicon.DANGLING | _JOINTS | _DEPENDENT
_TAKE_CLAUSES = lexicon.UNCERTAIN | lexicon.NEUTRAL_REPORTS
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


def broken_jumps(clauses: Clauses) -> list[tuple[int, int]]:
    """Pairs of words that may not become neighbours. -1 is START, and the count of words END."""
    keys, end = clauses.keys, clauses.count
    jumps = []
    for index in range(end):
        key = keys[index]
        # A dash typed without spaces makes one word of two.
        key = key if key.isalpha() else key.replace("--", "—").rpartition("—")[2]
        if keys[index + 1] in _CLAUSE_OPENERS and not clauses.pause_after[index]:
            jumps += [(index, end)] * (key in _TAKE_CLAUSES)
            jumps += [(-1, index)] * (key == "that" and index > 0)
        if index == 0 and key == "had":
            key = "if"
        if key not in _WATCHED:
            continue
        if key in lexicon.DANGLING and not clauses.pause_after[index]:
            jumps.append((index, end))
        joins_clauses = key in lexicon.CONJUNCTIONS or key in _SUBORDINATORS
        is_set_off = (
            clauses.stop_after(index - 1) if joins_clauses else clauses.pause_after[index - 1]
        )
        if key in _JOINTS and index and not (is_set_off or clauses.pause_after[index]):
            jumps.append((index - 1, index + 1))
        if key in _DEPENDENT:
            if not _is_fronted(clauses, index):
                jumps += [(-1, index)] * (index > 0 and not clauses.stop_after(index - 1))
            elif key in _SUBORDINATORS:
                jumps += [(word, end) for word in range(index, clauses.stretch(index)[1] + 1)]
    return jumps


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
