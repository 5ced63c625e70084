"""Says what each word protects, so that a compression cannot lose it and stay on the rest.

Every rule has one form: a word may be dropped only if nothing in its scope is kept, and a scope is
a run of words around it. A search can then check each jump on its own (see `Scopes`).
"""

from dataclasses import dataclass

from phrasemill_core.compression import lexicon
from phrasemill_core.compression.words import DASHES, NUMBER, STOPS, Word

_PAUSES = frozenset(",;:)]" + DASHES + STOPS)
_FULL_STOPS = frozenset(STOPS)
_PHRASES_BY_OPENING: dict[str, list[list[str]]] = {}
for _phrase in lexicon.CONDITION_PHRASES:
    _PHRASES_BY_OPENING.setdefault(_phrase[0], []).append(_phrase)
TRIGGERS = (
    lexicon.NEGATORS
    | lexicon.MODALS
    | lexicon.HEDGES
    | lexicon.QUALIFIERS
    | lexicon.UNCERTAIN
    | lexicon.UNCERTAIN_BEFORE_CLAUSE
    | lexicon.DENIALS
    | lexicon.VERDICTS
    | lexicon.CONDITIONS
    | {"provided", "providing", "only", "once", "when", "had", "after", *_PHRASES_BY_OPENING}
    | lexicon.PARTISANS
)
_ASIDE_OPENERS = lexicon.RELATIVES | lexicon.SUBORDINATORS | {"if", "unless", "with", "without"}
_INNER_OPENERS = frozenset(("after", "although", "though", "while", "despite", "amid", "because"))
_NEW_CLAUSE = frozenset(("but", "so", "though", "although", "whereas", "saying", "warning"))
_CLAUSE_LINKS = lexicon.SUBORDINATORS | lexicon.CONJUNCTIONS
_FINITE = lexicon.AUXILIARIES | lexicon.MODALS
_BEFORE_MONTH = lexicon.PREPOSITIONS | {"last", "next", "early", "late", "the", "this"}


@dataclass(slots=True)
class Scopes:
    """Word w is needed by every kept word from first[w] to last[w], which include w itself.

    So the jump from kept word i to kept word j is sound unless a word between them has
    first <= i or last >= j. A first of -1 means that the word is always needed.
    """

    first: list[int]
    last: list[int]

    @classmethod
    def empty(cls, count: int) -> "Scopes":
        return cls(list(range(count)), list(range(count)))

    def need(self, word: int, first: int, last: int) -> None:
        if first < self.first[word]:
            self.first[word] = first
        if last > self.last[word]:
            self.last[word] = last

    def bind(self, first: int, last: int) -> None:
        """All of these words, or none."""
        for word in range(first, last + 1):
            self.need(word, first, last)


class Clauses:
    """A sentence's words, with the stretches between its pauses and between its full stops."""

    def __init__(self, words: list[Word]) -> None:
        self.words = words
        # Words that a parser is sure are main verbs, where there is a parser.
        self.main_verbs: list[int] = []
        self.count = len(words)
        # Padded, so that a rule may look a few words past either end.
        self.keys = [word.key for word in words] + [""] * 4
        self.pause_after = [
            bool(word.trail) and not _PAUSES.isdisjoint(word.trail) for word in words
        ]
        for index, word in enumerate(words):
            if word.lead and index and ("(" in word.lead or "[" in word.lead):
                self.pause_after[index - 1] = True
        self.pause_after[-1] = True

    def stop_after(self, index: int) -> bool:
        return index == self.count - 1 or not _FULL_STOPS.isdisjoint(self.words[index].trail)

    def stretch(self, index: int) -> tuple[int, int]:
        first = index
        while first and not self.pause_after[first - 1]:
            first -= 1
        return first, self.pause_after.index(True, index)

    def sentence(self, index: int) -> tuple[int, int]:
        first, last = self.stretch(index)
        while first and not self.stop_after(first - 1):
            first = self.stretch(first - 1)[0]
        while not self.stop_after(last):
            last = self.pause_after.index(True, last + 1)
        return first, last

    def run_end(self, index: int, breakers: frozenset[str]) -> int:
        """The last word before the next pause or the next of `breakers`."""
        while not self.pause_after[index] and self.keys[index + 1] not in breakers:
            index += 1
        return index

    def is_negator(self, index: int) -> bool:
        if self.keys[index] == "no" and self.keys[index + 1] == NUMBER and self.words[index].trail:
            return False
        return self.keys[index] in lexicon.NEGATORS or self.words[index].clitic == "n't"


def guard_meaning(clauses: Clauses, scopes: Scopes) -> None:
    """Adds the scopes of whatever negates, denies, hedges or conditions."""
    for index, word in enumerate(clauses.words):
        if word.key in TRIGGERS or word.clitic == "n't":
            _guard_what_follows(clauses, scopes, index)
            _guard_what_precedes(clauses, scopes, index)
            _guard_condition(clauses, scopes, index)
            _guard_source(clauses, scopes, index)
        elif not word.key.isalpha() and _hides_trigger(word.key):
            scopes.need(index, *clauses.sentence(index))


def _hides_trigger(key: str) -> bool:
    """A dash or stop typed without spaces makes one word of two: "Friday—unless"."""
    for mark in ("—", "–", "--", "...", "…", ",", ";"):
        if mark in key:
            return any(part in TRIGGERS or part.endswith("n't") for part in key.split(mark) if part)
    return False


def _guard_what_follows(clauses: Clauses, scopes: Scopes, index: int) -> None:
    keys = clauses.keys
    key, following = keys[index], keys[index + 1]
    if clauses.is_negator(index):
        # Neither "the ferry will" nor "the ferry will not" says what the input does.
        leans_back = key in ("not", "no", "never") and not clauses.pause_after[index - 1]
        scopes.need(index, index - leans_back, _reach(clauses, index))
        if not clauses.pause_after[index]:
            scopes.need(index + 1, index, index + 1)
    elif key in lexicon.QUALIFIERS and following not in lexicon.FUNCTION_WORDS - {"of"}:
        last = clauses.run_end(index + (following == "of"), lexicon.FUNCTION_WORDS)
        scopes.need(index, index, last)
        if key in lexicon.UNCERTAIN:
            scopes.need(
                index,
                index,
                _reach(clauses, index) if keys[index - 1] not in lexicon.FUNCTION_WORDS else last,
            )
    elif key in ("almost", "nearly") and (following == NUMBER or following in lexicon.NUMBER_WORDS):
        return
    elif (
        (key in lexicon.MODALS and not _is_month(keys, index))
        or key in lexicon.HEDGES
        or key in lexicon.UNCERTAIN
        or key in lexicon.DENIALS
        or key == "if"
        or (following == "that" and (key in lexicon.VERDICTS or key in lexicon.QUALIFIERS))
        or (key in lexicon.UNCERTAIN_BEFORE_CLAUSE and following in ("to", "that", "of"))
    ):
        scopes.need(index, index, _reach(clauses, index))


def _is_month(keys: list[str], index: int) -> bool:
    return keys[index] == "may" and (
        keys[index + 1] == NUMBER or keys[index - 1] in _BEFORE_MONTH - {"this"}
    )


def _reach(clauses: Clauses, index: int) -> int:
    """The last word that a trigger may govern. Too far costs words; too near costs the truth."""
    first, last = clauses.stretch(index)
    opens_aside = clauses.keys[first] in _ASIDE_OPENERS or "(" in clauses.words[first].lead
    before = clauses.keys[first:index]
    opens_aside = opens_aside or (
        not _INNER_OPENERS.isdisjoint(before)
        and clauses.keys[last + 1] not in ("or", "nor", "and", "that")
        and clauses.keys[last] != "that"
    )
    if opens_aside and last > index:
        return last
    if _describes_noun(clauses, first, index):
        verb = next((verb for verb in clauses.main_verbs if index + 2 < verb <= last), None)
        if verb is not None:
            while clauses.keys[verb - 1] in _FINITE:
                verb -= 1
            return max(index, verb - 1)
    end = clauses.sentence(index)[1]
    for word in range(last, end):
        if ";" in clauses.words[word].trail or (
            clauses.pause_after[word] and clauses.keys[word + 1] == "but" and word > index
        ):
            return word
    return end


def _describes_noun(clauses: Clauses, first: int, index: int) -> bool:
    """As in "the man who allegedly stole it was seen", and "a man accused of theft was seen"."""
    keys = clauses.keys
    if keys[index] in ("accused", "suspected") and keys[index + 1] == "of":
        return index > first and _FINITE.isdisjoint(keys[first:index])
    return not {"who", "which"}.isdisjoint(keys[max(first + 1, index - 2) : index])


def _guard_what_precedes(clauses: Clauses, scopes: Scopes, index: int) -> None:
    keys = clauses.keys
    key = keys[index]
    first, last = clauses.stretch(index)
    verdict = index
    if clauses.is_negator(index):
        ahead = range(index + 1, min(index + 4, last + 1))
        verdict = next((word for word in ahead if keys[word] in lexicon.CONFIRMATIONS), -1)
        takes_back = verdict >= 0 and _ends_predicate(keys, verdict, last)
    elif key in lexicon.VERDICTS:
        takes_back = index == last or (
            _ends_predicate(keys, index, last) and keys[index + 1] not in ("that", "of")
        )
    elif key in lexicon.HEDGES:
        takes_back = index == last
    elif key in lexicon.UNCERTAIN or key in lexicon.GUESSES:
        # An afterthought: "..., prosecutors claim", "..., claims a report".
        is_short = last - first < 8 and first > clauses.sentence(index)[0]
        takes_back = is_short and (
            index == last
            or (index == first and not key.endswith("ing") and keys[index + 1] != "of")
            or keys[index + 1] in lexicon.DAYS
            or (keys[index + 1] in ("on", "in") and not key.startswith("appear"))
        )
    else:
        takes_back = key in lexicon.DENIALS
    if not takes_back:
        return
    start = clauses.sentence(index)[0]
    if start and (index - start < 6 or keys[start] in ("this", "that", "but", "however")):
        start = clauses.sentence(start - 1)[0]
    for word in range(index, verdict + 1):
        scopes.need(word, start, word)


def _ends_predicate(keys: list[str], index: int, last: int) -> bool:
    """ "Unlikely to be true" judges a claim; "unlikely to run" and "false teeth" do not."""
    if index < last and keys[index + 1] == "to":
        return keys[index + 2] in ("be", "happen", "prove", "say")
    return index == last or keys[index + 1] in lexicon.FUNCTION_WORDS


def _guard_source(clauses: Clauses, scopes: Scopes, index: int) -> None:
    """A claim keeps a source that casts doubt on it: "critics say", "according to rumours"."""
    keys = clauses.keys
    if keys[index] in lexicon.PARTISANS and keys[index + 1] in lexicon.NEUTRAL_REPORTS:
        source = range(index, index + 2)
    elif keys[index] in lexicon.VERDICTS and "according" in keys[max(0, index - 3) : index]:
        last = clauses.run_end(index, lexicon.FUNCTION_WORDS)
        source = range(keys.index("according", max(0, index - 3)), last + 1)
    else:
        return
    for word in source:
        scopes.need(word, *clauses.sentence(index))


def _guard_condition(clauses: Clauses, scopes: Scopes, index: int) -> None:
    """The sentence needs the whole of its condition: part of one is another condition."""
    length = _condition_length(clauses, index)
    if not length:
        return
    start, end = clauses.sentence(index)
    first, last = clauses.stretch(index)
    if clauses.keys[index] == "only" and index == last:
        index = max(first, index - 2)
    elif index > start:
        last = clauses.run_end(min(index + length, last), frozenset(("because", "after", "but")))
    if start and first == start and last == end:
        # Small print: a sentence that is only a condition limits all that came before it.
        start = 0
    elif _is_own_clause(clauses.keys[first:index]):
        start = first
    elif index > first and not _CLAUSE_LINKS.isdisjoint(clauses.keys[start:index]):
        # It may limit only the last of several clauses, so it cannot move up to another.
        scopes.need(index - 1, index - 1, index)
    for word in range(index - (clauses.keys[index - 1] == "only"), last + 1):
        scopes.need(word, start, end)


def _is_own_clause(keys: list[str]) -> bool:
    """Whether the words before a condition make a clause for it: ", but we will refund it"."""
    opener = keys[0] if keys else ""
    if opener in _NEW_CLAUSE:
        return len(keys) > 2
    return opener in _ASIDE_OPENERS - lexicon.CONDITIONS and not _FINITE.isdisjoint(keys)


def _condition_length(clauses: Clauses, index: int) -> int:
    """How many words open a condition here, or 0."""
    keys = clauses.keys
    key, following = keys[index], keys[index + 1]
    for phrase in _PHRASES_BY_OPENING.get(key, ()):
        if keys[index : index + len(phrase)] == phrase:
            return len(phrase)
    after_pause = clauses.pause_after[index - 1]
    before_subject = following in lexicon.DETERMINERS or following in lexicon.PRONOUNS | {"you"}
    if key == "if":
        return after_pause or keys[index - 1] not in lexicon.NOT_BEFORE_CONDITION
    if key in ("provided", "providing", "should"):
        has_subject = following in ("you", "we", "they", "he", "she", "it", "there")
        return has_subject or (
            after_pause and key != "providing" and not clauses.pause_after[index]
        )
    if key in ("once", "when"):
        return following == "you" or (key == "once" and before_subject and "will" in keys)
    if key == "had":
        return after_pause and before_subject and not lexicon.MODALS.isdisjoint(keys[index:])
    if key in ("after", "without"):
        # "Your account will be locked after three attempts", "it could fail without help".
        before = keys[clauses.stretch(index)[0] : index]
        if key == "after":
            return "will" in before and not {"you", "your"}.isdisjoint(before)
        return not (lexicon.MODALS | {"will", "expected"}).isdisjoint(before)
    if key == "only":
        return clauses.pause_after[index]
    return key in lexicon.CONDITIONS
