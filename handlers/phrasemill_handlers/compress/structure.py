"""Grammar that shows in the words themselves, where a parser's slip would break a sentence."""

from phrasemill_core.compression import lexicon
from phrasemill_core.compression.guards import Clauses, Scopes

LONGEST_ITEM = 3
_INSIDE_ITEM = lexicon.DETERMINERS | {"of"}
_SUBORDINATORS = (lexicon.SUBORDINATORS | {"if", "unless", "before", "once"}) - {"so"}
_DEPENDENT = (
    _SUBORDINATORS | lexicon.RELATIVES | lexicon.CONDITIONS | {"provided", "whether", "why"}
)
# Neither side of one of these reads without it.
_JOINTS = (lexicon.FUNCTION_WORDS | {"us", "me"}) - lexicon.DETERMINERS - {"that", "so", "about"}
_WATCHED = lexicon.DANGLING | _JOINTS | _DEPENDENT
_BEFORE_FRONTED = lexicon.NEUTRAL_REPORTS | {"and", "but", "that"}


def bind_phrases(clauses: Clauses, scopes: Scopes) -> None:
    """Keeps each of "and", "of" and "than" with the words that cannot do without it."""
    keys = clauses.keys
    for index in range(1, clauses.count - 1):
        key, before = keys[index], keys[index - 1]
        if key in ("and", "or"):
            _bind_series(clauses, scopes, index)
        elif key in ("of", "than") and before in ("instead", "rather", "because", "ahead", "out"):
            scopes.need(index - 1, index - 1, index)
        elif key == "of" and before in lexicon.PARTS and not clauses.pause_after[index - 1]:
            scopes.need(index, index - 1, index)
        elif key == "than":
            for word in range(clauses.stretch(index)[0], index):
                if keys[word] in ("more", "less", "fewer"):
                    scopes.need(word, word, index)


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
        if key not in _WATCHED:
            continue
        if key in lexicon.DANGLING and not clauses.pause_after[index]:
            jumps.append((index, end))
        if key in _JOINTS and not (clauses.pause_after[index - 1] or clauses.pause_after[index]):
            jumps.append((index - 1, index + 1))
        if key in _DEPENDENT:
            if not _is_fronted(clauses, index):
                jumps += [(-1, index)] * (not clauses.stop_after(index - 1))
            elif key in _SUBORDINATORS:
                jumps += [(word, end) for word in range(index, clauses.stretch(index)[1] + 1)]
    return jumps


def _is_fronted(clauses: Clauses, index: int) -> bool:
    """Whether the clause that opens here has its main clause still to come."""
    opens = (
        index <= clauses.pause_after[0]
        or clauses.keys[index - 1] in _BEFORE_FRONTED
        or clauses.stop_after(index - 1)
        or ":" in clauses.words[index - 1].trail
    )
    return opens and not clauses.stop_after(clauses.stretch(index)[1])
