"""The two ways to a text: following a template, or composing one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from phrasemill_core.wording.parts import slots
from phrasemill_handlers.generate.drafts import Draft, Units, Wording, joined, outline, said_by
from phrasemill_handlers.generate.facts import Fact
from phrasemill_handlers.generate.learned.composing import STYLES, Brief, Composed
from phrasemill_handlers.generate.learned.model import Learned
from phrasemill_handlers.generate.plans import Plan
from phrasemill_handlers.generate.prose import Prose
from phrasemill_handlers.generate.sentences.picking import Clauses

# What a character costs in each further search for a text within max_chars.
CHARACTER_COSTS = (0.15, 0.5, 1.5)

Facts = Mapping[str, Fact]
Prepared = Mapping[Brief, list[Composed]]
# Each round is best first. A later one is searched only if no draft of an earlier one will do.
Rounds = Iterator[Iterable[Draft]]


@dataclass(slots=True)
class Following:
    facts: Facts
    prose: Prose
    # The editor's sentences of a template, and its learned ones, by how many of those precede.
    plan: Plan | None
    runs: Sequence[tuple[int, Units]] = ()
    # Set where other learned words may be offered for the same slots.
    learned: Learned | None = None

    @property
    def said(self) -> frozenset[str]:
        own = self.plan.says if self.plan else frozenset()
        return own.union(*(said_by(units) for _, units in self.runs)) if self.runs else own

    def _draft(self, clauses: Clauses, runs: Sequence[tuple[int, Units]], score: float) -> Draft:
        units: Units = clauses
        for place, run in reversed(runs):
            units = joined((*units[:place], *run, *units[place:]))
        passage = self.plan and self.plan.passage
        wording = Wording(units, passage.is_lines, passage.is_html) if passage else Wording(units)
        return Draft(wording, self.said, score, self.facts, self.prose)

    def rounds(self, lot: int | None, has_limit: bool, prepared: Prepared) -> Rounds:
        for clauses in self.plan.wordings(self.facts, lot) if self.plan else [()]:
            yield [self._draft(clauses, self.runs, 0.0)]

    def others(self, chosen: Draft, count: int) -> Iterator[Draft]:
        """Where alternatives come from."""
        for clauses in self.plan.others(self.facts, count) if self.plan else ():
            yield self._draft(clauses, self.runs, 0.0)
        for index, (place, units) in enumerate(self.runs) if self.learned else ():
            for score, other in self._variations(units):
                runs = [*self.runs[:index], (place, other), *self.runs[index + 1 :]]
                yield self._draft(self.plan.first if self.plan else (), runs, score)

    def _variations(self, units: Units) -> Iterator[tuple[float, Units]]:
        """Other words for the same slots in the same sentences."""
        if self.learned and len(units) == 1 and isinstance(run := units[0], tuple):
            brief = self.learned.brief((self.facts[name] for name in slots(run)), None, None)
            wanted = tuple(filter(None, outline(run)))
            found = self.learned.composer.wordings(brief._replace(is_wide=True, outline=wanted))
            for each in found:
                if each.said == said_by(units):
                    yield each.score - found[0].score, joined(each.before + each.after)


@dataclass(slots=True)
class Composing:
    facts: Facts
    learned: Learned
    brief: Brief

    def rounds(self, lot: int | None, has_limit: bool, prepared: Prepared) -> Rounds:
        composer, drafts = self.learned.composer, self.learned.completer.drafts
        yield drafts(prepared[self.brief], self.facts, lot)
        wide = self.brief._replace(style=0, is_wide=True)
        for cost in (0.0, *CHARACTER_COSTS) if has_limit else (0.0,):
            found = composer.wordings(wide._replace(character_cost=cost))
            yield drafts(found, self.facts, None, None)
        if not has_limit:
            yield drafts(self._styled(STYLES), self.facts, None)

    def others(self, chosen: Draft, count: int) -> Iterator[Draft]:
        completer = self.learned.completer
        wide = self.learned.composer.wordings(self.brief._replace(style=0, is_wide=True))
        yield from completer.drafts(chain(wide, self._styled(count)), self.facts, None)
        yield from completer.others(
            self.learned.composer.wordings(self.brief)[0], self.facts, count
        )

    def _styled(self, count: int) -> list[Composed]:
        briefs = (self.brief._replace(style=style + 1) for style in range(count))
        found = self.learned.composer.prepare(briefs).values()
        return sorted((one for each in found for one in each[:4]), key=lambda one: -one.score)
