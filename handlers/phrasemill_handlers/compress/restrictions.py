"""Finds the modifiers that limit a claim: without one, the sentence says more than it did.

"The ferry sailed at six" implies "the ferry sailed". "Do not use the lift in a fire" does not imply
"do not use the lift", nor does "25% off all winter jackets" imply "25% off all jackets".
"""

from phrasemill_core.compression import lexicon
from phrasemill_core.compression.guards import Clauses, Scopes
from phrasemill_core.compression.words import NUMBER

# What follows one of these explains a claim, and does not limit it.
_REASONS = frozenset(("because", "due", "owing", "so", "as", "but", "thanks"))
_CLAUSE_ENDS = _REASONS | lexicon.SUBORDINATORS
_QUANTIFIERS = frozenset(("all", "every", "any", "each", "no"))
_RULES = frozenset(("must", "required", "allowed", "eligible", "entitled", "valid", "can", "only"))
_THRESHOLDS = frozenset(("under", "over", "above", "below", "aged"))
_OPENS_LIMIT = (
    lexicon.PREPOSITIONS | lexicon.DAYS | {"this", "next", "when", "while", "starting"}
) - _REASONS
_WATCHED = (
    lexicon.UNIVERSALS | lexicon.NEGATORS | lexicon.OFFERS | lexicon.GIFTS | _RULES | _THRESHOLDS
)
# "Don't forget to renew" forbids nothing.
_REMINDERS = frozenset(("forget", "miss", "hesitate", "worry"))
_AMOUNTS = frozenset((NUMBER, "percent", "half", "third", "double", "extra"))
_BEFORE_OFFER = _AMOUNTS | lexicon.ARTICLES | {"at", "for"}
_PAST = frozenset(("has", "was", "were", "had"))
_REPORTS = frozenset(("said", "says", "say", "told", "announced", "according", "reported"))


def guard_restrictions(clauses: Clauses, scopes: Scopes) -> list[int]:
    """Adds the certain limits to `scopes`, and returns the words that are probably limits."""
    keys = clauses.keys
    probable: list[int] = []
    for index, word in enumerate(clauses.words):
        key = word.key
        if key == "who" and _defines_group(clauses, index):
            scopes.need(index, index - 1, index)
            probable += range(index, clauses.run_end(index + 1, lexicon.AUXILIARIES) + 1)
        if key not in _WATCHED and word.clitic != "n't":
            continue
        is_negator = clauses.is_negator(index)
        if key in _QUANTIFIERS:
            last = clauses.run_end(index, lexicon.FUNCTION_WORDS - lexicon.DETERMINERS - {"of"})
            for limit in range(index + 1, min(last, index + 4) + 1):
                scopes.need(limit, index, min(last, index + 4))
        if (
            key in _THRESHOLDS
            and keys[index + 1] == NUMBER
            and keys[index - 1].endswith(("s", "ren", "ple"))
        ):
            scopes.need(index, index - 1, index)
        if key == "first" or (key in lexicon.UNIVERSALS and key.endswith("st")):
            _keep_period(clauses, scopes, index)
        if is_negator or key in lexicon.UNIVERSALS:
            probable += range(index, clauses.run_end(index, _CLAUSE_ENDS) + 1)
        is_rule = key in _RULES or (is_negator and keys[index + 1] not in _REMINDERS)
        if not _REPORTS.isdisjoint(keys):
            continue
        if is_rule and _is_notice(clauses, index):
            _bind_rule(clauses, scopes, index)
        elif not is_rule and _is_offer(keys, index):
            _bind_rule(clauses, scopes, index)
            _keep_offer(clauses, scopes, index)
    return probable


def _defines_group(clauses: Clauses, index: int) -> bool:
    """ "Voters who register late will wait" is not about all voters."""
    before = clauses.keys[clauses.stretch(index)[0] : index]
    return (
        0 < len(before) <= 2
        and before[-1].endswith(("s", "one", "ose", "ple", "ren", "men"))
        and not (lexicon.ARTICLES | lexicon.NUMBER_WORDS | {NUMBER}) & set(before)
    )


def _keep_period(clauses: Clauses, scopes: Scopes, index: int) -> None:
    """A "first win in ten years" is no first win."""
    keys = clauses.keys
    for word in range(index + 1, min(index + 8, clauses.stretch(index)[1])):
        is_span = any(key.removesuffix("s") in lexicon.PERIODS for key in keys[word + 2 : word + 4])
        if keys[word] == "since" or (keys[word] == "in" and is_span):
            scopes.need(word, index, word)


def _is_offer(keys: list[str], index: int) -> bool:
    key, to_reader = keys[index], not lexicon.READER.isdisjoint(keys)
    is_past = not _PAST.isdisjoint(keys)
    if key in ("off", "points", "credit", "price") and keys[index - 1] not in _AMOUNTS:
        return False
    if key in lexicon.OFFERS or (key == "price" and keys[index - 1] == "half"):
        return to_reader or not is_past
    is_given = (to_reader and not is_past) or not lexicon.GETTING.isdisjoint(keys)
    return key in lexicon.GIFTS and is_given


def _keep_offer(clauses: Clauses, scopes: Scopes, index: int) -> None:
    """The verb before an offer says something else without it: "seniors travel at half price"."""
    keys, first = clauses.keys, clauses.stretch(index)[0]
    verb = index - 1
    while verb > first and keys[verb] in _BEFORE_OFFER:
        verb -= 1
    if verb >= first:
        scopes.need(index, verb, index)


def _is_notice(clauses: Clauses, index: int) -> bool:
    """Whether the text tells its reader what holds for them, and is no report of events."""
    keys = clauses.keys
    opening = clauses.stretch(index)[0]
    is_order = index - opening <= 1 and keys[opening] in ("do", "no", "never", "only")
    return (
        not lexicon.READER.isdisjoint(keys)
        or (is_order and _PAST.isdisjoint(keys))
        or keys[index] in _RULES - {"can", "only"}
        or not _RULES.isdisjoint(keys[index + 1 : index + 3])
    )


def _bind_rule(clauses: Clauses, scopes: Scopes, index: int) -> None:
    """A rule or an offer keeps its whole clause, and the phrases set off around it."""
    keys = clauses.keys
    first, end = clauses.stretch(index)
    start, stop = clauses.sentence(index)
    last = clauses.run_end(index, _REASONS)
    limits = [word for word in range(first, last + 1) if keys[word] not in lexicon.ORNAMENTS]
    if first > start and keys[clauses.stretch(first - 1)[0]] in _OPENS_LIMIT:
        opening = clauses.stretch(first - 1)[0]
        limits, first = [*range(opening, first), *limits], opening
    if last == end < stop and keys[end + 1] in _OPENS_LIMIT | _RULES:
        last = clauses.stretch(end + 1)[1]
        limits += range(end + 1, last + 1)
    for word in limits:
        if word < index:
            scopes.need(word, word, last)
        else:
            scopes.need(word, index, last)
