"""Finds the sentences for a passage and some records, and keeps the latest in a bounded cache."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache, partial
from itertools import islice
from typing import NamedTuple

from phrasemill_core.errors import FailedPreconditionError
from phrasemill_core.model_folder import EDITOR_FILE
from phrasemill_core.wording.phrasebook import Template
from phrasemill_handlers.generate.facts import Fact
from phrasemill_handlers.generate.rules import Rules, banned_error
from phrasemill_handlers.generate.sentences import picking
from phrasemill_handlers.generate.sentences.allowed import Allower, Situation, situation
from phrasemill_handlers.generate.sentences.narrowing import FILLS, Allowed, Pick
from phrasemill_handlers.generate.sentences.passages import Passage, passage_id
from phrasemill_handlers.generate.sentences.picking import Clauses, Place
from phrasemill_handlers.generate.sentences.syntax import Sentence, words_in
from phrasemill_handlers.generate.sentences.writing import Clause
from phrasemill_handlers.generate.templates import misfit_error, missing_record

# Of the sentences that could stand in for another, only the first few are tried.
MOST_RIVALS = 8


@lru_cache(maxsize=4096)
def _id_of(clauses: Clauses, is_lines: bool, is_html: bool, learned: Template) -> str:
    return passage_id((clause.row for clause in clauses), is_lines, is_html, learned)


class Written(NamedTuple):
    """An editor's sentences, filled in."""

    plan: "Plan"
    clauses: Clauses
    # Each clause's words and values in turn.
    texts: list[list[str]]
    text: str

    def id(self, learned: Template) -> str:
        passage = self.plan.passage
        return _id_of(self.clauses, passage.is_lines, passage.is_html, learned)


class Plan:
    """The sentences of a text in their order. Every wording of it says the same records."""

    def __init__(self, passage: Passage, places: Sequence[Place], subject: str) -> None:
        self.passage, self.places = passage, places
        self.first = tuple(place.first for place in places)
        self.says = frozenset(name for clause in self.first for name in clause.says)
        self.has_subject = subject in self.says
        self.separator = "\n" if passage.is_lines else " "

    def write(self, clauses: Clauses, facts: Mapping[str, Fact]) -> Written:
        texts = [clause.write(facts) for clause in clauses]
        return Written(self, clauses, texts, self.separator.join(map("".join, texts)))

    def wordings(self, facts: Mapping[str, Fact], lot: int | None) -> Iterator[Written]:
        """The one that is wanted, and then those to try if it is too long or banned."""
        is_fixed = bool(self.passage.picks)
        if lot is not None and not is_fixed:
            yield self.write(picking.drawn(self.places, lot), facts)
        yield self.write(self.first, facts)
        if not is_fixed:
            yield self.write(tuple(place.shortest(facts) for place in self.places), facts)
            yield from self.others(facts, 4)

    def others(self, facts: Mapping[str, Fact], count: int) -> Iterator[Written]:
        for clauses in dict.fromkeys(picking.others(self.places, count)):
            yield self.write(clauses, facts)


class SentencePlanner:
    def __init__(self, rules: Rules, cache_size: int) -> None:
        self._rules, self._types = rules, rules.types
        self._plan = lru_cache(maxsize=cache_size)(self._new_plan)
        self._clause = lru_cache(maxsize=4096)(self._new_clause)
        self._first = lru_cache(maxsize=4096)(self._find_first)
        self._allower = cache(self._new_allower)

    def plan(self, passage: Passage, facts: Mapping[str, Fact]) -> Plan:
        # A fixed sentence that does not fit is worded anew from the editor's.
        spare = self._rules.sentences.conditions if passage.picks else ()
        return self._plan(passage, situation(facts, passage.conditions + spare))

    def unmet(self, passage: Passage, facts: Mapping[str, Fact]) -> FailedPreconditionError:
        """Why none of a passage's sentences can be said."""
        if facts.keys().isdisjoint(passage.columns) and passage is self._rules.sentences:
            message = f"{EDITOR_FILE} has no sentence for {', '.join(facts)}"
            return FailedPreconditionError(message, "NO_SENTENCE")
        if not passage.columns:
            return misfit_error(facts)
        nearest = min(
            (sentence for sentence in passage.sentences if sentence.columns),
            key=lambda one: (facts.keys().isdisjoint(one.columns), len({*one.needs} - {*facts})),
        )
        absent = [name for name in nearest.needs or nearest.columns if name not in facts]
        if absent:
            return missing_record(absent[0])
        is_banned = any(map(self._rules.bans_phrase, words_in(nearest.nodes)))
        return banned_error() if is_banned else misfit_error(nearest.columns)

    def _new_clause(self, is_lines: bool, is_html: bool, pick: Pick) -> Clause | None:
        clause = Clause(pick, self._types, is_lines, is_html)
        is_banned = not is_lines and pick.sentence in self._rules.banned_sentences
        return None if is_banned or self._rules.bans(clause.template) else clause

    def _new_allower(self, is_lines: bool, is_html: bool) -> Allower:
        def bans_pick(pick: Pick) -> bool:
            return self._clause(is_lines, is_html, pick) is None

        return Allower(self._types, self._rules.bans_phrase, bans_pick, is_lines)

    def _find_first(self, is_lines: bool, is_html: bool, allowed: Allowed) -> Clause:
        clauses = (self._clause(is_lines, is_html, pick) for pick in allowed.picks())
        return next(filter(None, clauses))

    def _new_plan(self, passage: Passage, found: Situation) -> Plan:
        form = passage.is_lines, passage.is_html
        allower = self._allower(*form)
        if passage.picks:
            chosen = list(self._fitted(passage, allower, found))
        else:
            chosen = [(each, None) for each in allower.in_order(passage.sentences, found)]
        is_open = not (passage.is_lines or passage.picks)
        rivals = partial(_rivals, allower, passage.sentences if is_open else (), found)
        clause_of = partial(self._clause, *form)
        places = [
            Place(allowed, fixed or self._first(*form, allowed), clause_of, rivals)
            for allowed, fixed in chosen
        ]
        return Plan(passage, places, self._types.subject)

    def _fitted(
        self, passage: Passage, allower: Allower, found: Situation
    ) -> Iterator[tuple[Allowed, Clause | None]]:
        """Each fixed sentence or, where it would lie about these values, others in its place."""
        shapes, said = dict(found.shapes), set[str]()
        for pick in passage.picks:
            clause = self._clause(passage.is_lines, passage.is_html, pick)
            if clause is None:
                raise banned_error()
            if absent := [name for name in clause.says if name not in shapes]:
                raise missing_record(absent[0])
            says = frozenset(clause.says)
            is_true = found.holding.issuperset(pick.sentence.when) and all(
                shapes[slot.column] in FILLS[slot.form] for slot in clause.slots
            )
            same = allower.saying(pick.sentence, found, says)
            if is_true:
                yield same or Allowed.only(pick, says), clause
            else:
                anew = [same] if same else self._anew(passage, allower, found, says - said)
                yield from ((each, None) for each in anew)
            said |= says

    def _anew(
        self, passage: Passage, allower: Allower, found: Situation, wanted: frozenset[str]
    ) -> list[Allowed]:
        own = self._rules.sentences
        spare = () if passage.is_lines or own.is_html > passage.is_html else own.sentences
        likely = (sentence for sentence in spare if not wanted.isdisjoint(sentence.columns))
        chosen = allower.in_order(likely, found, wanted)
        if wanted.difference(*(each.says for each in chosen)):
            raise misfit_error(sorted(wanted))
        return chosen


def _rivals(
    allower: Allower, sentences: Sequence[Sentence], found: Situation, allowed: Allowed
) -> list[Allowed]:
    """Other sentences that say just what this one does."""
    if allowed.sentence.when or not allowed.fills:
        return []
    others = (
        allower.saying(sentence, found, allowed.fills)
        for sentence in sentences
        if allowed.fills.issubset(sentence.columns)
        and not (sentence.when or sentence is allowed.sentence)
    )
    return list(islice(filter(None, others), MOST_RIVALS))
