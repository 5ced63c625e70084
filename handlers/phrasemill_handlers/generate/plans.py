"""Finds the sentences for a passage and some records, and keeps the latest in a bounded cache."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import islice, pairwise

from phrasemill_core.caches import MEGABYTE, SizedCache
from phrasemill_core.deadline import check_deadline
from phrasemill_core.errors import FailedPreconditionError
from phrasemill_core.model_folder import EDITOR_FILE
from phrasemill_core.wording.parts import Template
from phrasemill_handlers.generate.facts import Fact
from phrasemill_handlers.generate.rules import Rules, banned_error
from phrasemill_handlers.generate.sentences import picking
from phrasemill_handlers.generate.sentences.allowed import Allower, Situation, situation
from phrasemill_handlers.generate.sentences.narrowing import FILLS, Allowed, Pick
from phrasemill_handlers.generate.sentences.passages import Passage
from phrasemill_handlers.generate.sentences.picking import Clauses, Place
from phrasemill_handlers.generate.sentences.syntax import Sentence, words_in
from phrasemill_handlers.generate.sentences.writing import Clause
from phrasemill_handlers.generate.templates import misfit_error, missing_record

# Of the sentences that could stand in for another, only the first few are tried.
MOST_RIVALS = 8

_PlanKey = tuple[Passage, Situation, frozenset[str] | None]


class Plan:
    """The sentences of a text in their order. Every wording of it says the same records."""

    def __init__(
        self,
        passage: Passage,
        places: Sequence[Place],
        found: Situation | None = None,
        origins: Sequence[int] = (),
    ) -> None:
        """For a fixed passage, `origins` has the sentence that each place stands for."""
        self.passage, self.places, self.situation, self._origins = passage, places, found, origins
        self.first = tuple(place.first for place in places)
        self.says = frozenset(name for clause in self.first for name in clause.says)

    def wordings(self, facts: Mapping[str, Fact], lot: int | None) -> Iterator[Clauses]:
        """The one that is wanted, and then those to try if it is too long or banned."""
        is_fixed = bool(self.passage.picks)
        if lot is not None and not is_fixed:
            yield picking.drawn(self.places, lot)
        yield self.first
        if not is_fixed:
            yield tuple(place.shortest(facts) for place in self.places)
            yield from self.others(facts, 4)

    def others(self, facts: Mapping[str, Fact], count: int) -> Iterable[Clauses]:
        return dict.fromkeys(picking.others(self.places, count))

    def runs(self, subject: str) -> list[tuple[int, Template]]:
        """The passage's learned sentences, each run with the number of places before it."""
        learned = self.passage.learned
        first = 0 if subject in self.says else len(learned)
        edges = [0, *(self.passage.places or [first] * len(self.passage.picks)), len(learned)]
        return [
            (bisect_left(self._origins, number), learned[start:end])
            for number, (start, end) in enumerate(pairwise(edges))
            if start < end
        ]


class SentencePlanner:
    def __init__(self, rules: Rules, cache_size: int) -> None:
        self._rules, self._types = rules, rules.types
        self._own = {rules.sentences, rules.fallbacks, rules.spare, *rules.passages}
        self._plans = SizedCache(self._new_plan, self._plan_size, 16 * MEGABYTE, cache_size)
        self._clauses = SizedCache(
            self._new_clause, lambda key, _: 2 * key[2].sentence.size, 8 * MEGABYTE
        )
        self._firsts = SizedCache(
            self._find_first, lambda key, _: 3 * key[2].sentence.size, 8 * MEGABYTE
        )
        self._allower = cache(self._new_allower)

    def plan(
        self, passage: Passage, facts: Mapping[str, Fact], only: frozenset[str] | None = None
    ) -> Plan:
        """For all the records, or `only` those that other sentences leave."""
        # A fixed sentence that does not fit is worded anew from the editor's.
        spare = self._rules.spare.conditions if passage.picks else ()
        return self._plans[passage, situation(facts, passage.conditions + spare), only]

    def saying(self, plan: Plan, sentence: Sentence, columns: frozenset[str]) -> Iterator[Clause]:
        """The sentence's wordings that say just these of the plan's records."""
        form = plan.passage.is_lines, plan.passage.is_html
        allowed = plan.situation and self._allower(*form).saying(sentence, plan.situation, columns)
        return (
            filter(None, (self._clause(*form, pick) for pick in allowed.picks()))
            if allowed
            else iter(())
        )

    def _plan_size(self, key: _PlanKey, plan: Plan) -> int:
        """A caller's passage lives only as long as its plans."""
        passage, found, _ = key
        own = 0 if passage in self._own else 3 * passage.size
        return own + 1_000 + 100 * len(found.shapes) + 400 * len(plan.places)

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

    def _clause(self, is_lines: bool, is_html: bool, pick: Pick) -> Clause | None:
        return self._clauses[is_lines, is_html, pick]

    def _new_clause(self, key: tuple[bool, bool, Pick]) -> Clause | None:
        is_lines, is_html, pick = key
        clause = Clause(pick, self._types, is_lines, is_html)
        is_banned = not is_lines and pick.sentence.short_name in self._rules.banned_sentences
        return None if is_banned or self._rules.bans(clause.template) else clause

    def _new_allower(self, is_lines: bool, is_html: bool) -> Allower:
        def bans_pick(pick: Pick) -> bool:
            return self._clause(is_lines, is_html, pick) is None

        return Allower(self._types, self._rules.bans_phrase, bans_pick, is_lines)

    def _find_first(self, key: tuple[bool, bool, Allowed]) -> Clause:
        is_lines, is_html, allowed = key
        clauses = (self._clause(is_lines, is_html, pick) for pick in allowed.picks())
        return next(filter(None, clauses))

    def _new_plan(self, key: _PlanKey) -> Plan:
        passage, found, only = key
        form = passage.is_lines, passage.is_html
        allower = self._allower(*form)
        if passage.picks:
            chosen = list(self._fitted(passage, allower, found))
        else:
            chosen = [(each, None, 0) for each in allower.in_order(passage.sentences, found, only)]
        is_open = not (passage.is_lines or passage.picks)
        rivals = partial(_rivals, allower, passage.sentences if is_open else (), found)
        clause_of = partial(self._clause, *form)
        places = [
            Place(allowed, fixed or self._firsts[*form, allowed], clause_of, rivals)
            for allowed, fixed, _ in chosen
        ]
        return Plan(passage, places, found, [origin for _, _, origin in chosen])

    def _fitted(
        self, passage: Passage, allower: Allower, found: Situation
    ) -> Iterator[tuple[Allowed, Clause | None, int]]:
        """Each fixed sentence or, where it would lie about these values, others in its place."""
        shapes, said = dict(found.shapes), set[str]()
        for number, pick in enumerate(passage.picks):
            check_deadline()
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
                yield same or Allowed.only(pick, says), clause, number
            else:
                anew = [same] if same else self._anew(passage, allower, found, says - said)
                yield from ((each, None, number) for each in anew)
            said |= says

    def _anew(
        self, passage: Passage, allower: Allower, found: Situation, wanted: frozenset[str]
    ) -> list[Allowed]:
        own = self._rules.spare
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
