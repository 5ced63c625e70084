"""Binds the words of each name, and keeps "former" with the title that it qualifies."""

from phrasemill_core.compression import lexicon
from phrasemill_core.compression.guards import Clauses, Scopes

# How sure the network must be that two words make a name, with and without capitals to go by.
OPENING_JOIN = 0.05
UNCASED_JOIN = 0.3
_NOT_NAMES = lexicon.DAYS | lexicon.QUALIFIERS | lexicon.PAST_OR_LESSER | {"i"}


def bind_names(sentence: str, clauses: Clauses, scopes: Scopes, joins: list[float]) -> None:
    """`joins[w]` is the network's belief that word w goes on with a name."""
    keys, words = clauses.keys, clauses.words
    capitals = [
        not sentence[word.start : word.end].islower() and word.key != "##" for word in words
    ]
    # In ALL CAPS, Title Case and lower case, a capital says nothing.
    is_cased = any(capitals) and any(
        not capital and key.isalpha() and key not in lexicon.FUNCTION_WORDS
        for capital, key in zip(capitals, keys, strict=False)
    )
    first = 0
    for index in range(1, clauses.count + 1):
        before = index - 1
        if clauses.pause_after[before] or keys[before] in lexicon.TITLES:
            joined = False
        elif not is_cased:
            joined = joins[index] > UNCASED_JOIN
        elif keys[index] in lexicon.NAME_PARTICLES or keys[before] in lexicon.NAME_PARTICLES:
            joined = _bridges(keys, capitals, first, index)
        elif capitals[before] and (capitals[index] or keys[index] == "##"):
            opens = before == 0 or clauses.stop_after(before - 1)
            joined = keys[index] not in _NOT_NAMES and keys[before] not in _NOT_NAMES
            if opens:
                joined = joined and keys[before] not in lexicon.FUNCTION_WORDS
                joined = joined and (joins[index] > OPENING_JOIN or keys[index] == "##")
        else:
            joined = False
        if not joined:
            if before > first:
                scopes.bind(first, before)
            first = index
        if keys[before] in lexicon.SHORT_TITLES and not clauses.pause_after[before]:
            scopes.need(index, before, index)
        if keys[before] in lexicon.PAST_OR_LESSER and not clauses.pause_after[before]:
            joined_up = [max(joins[w : w + 2]) > UNCASED_JOIN for w in range(clauses.count)]
            _keep_office(clauses, scopes, before, capitals if is_cased else joined_up)


def _bridges(keys: list[str], capitals: list[bool], first: int, index: int) -> bool:
    """Whether a particle at or before `index` has a name on both sides: "Bank of America"."""
    following = index
    while keys[following] in lexicon.NAME_PARTICLES and following < len(capitals) - 1:
        if capitals[following]:
            break
        following += 1
    opens_name = capitals[first] and keys[first] not in lexicon.FUNCTION_WORDS
    return opens_name and (first > 0 or index > 1 or keys[index] != "of") and capitals[following]


def _keep_office(clauses: Clauses, scopes: Scopes, index: int, in_name: list[bool]) -> None:
    """ "Former" and its office go together: never "President Clinton", nor "Former Clinton"."""
    keys = clauses.keys
    last = clauses.run_end(index + (keys[index + 1] == "and"), lexicon.FUNCTION_WORDS)
    last = min([last, *(verb - 1 for verb in clauses.main_verbs if verb > index + 1)])
    office = last
    while office > index and in_name[office] and keys[office] not in lexicon.TITLES:
        office -= 1
    scopes.need(index, index, office if office > index else last)
    if index < office < last:
        scopes.need(office, index, office)
