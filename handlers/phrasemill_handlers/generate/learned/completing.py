"""Makes whole texts of what the search found, with the sentences that it does not place."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, takewhile

from phrasemill_core.wording.grammar import PRONOUNS
from phrasemill_core.wording.lexicon import Lexicon
from phrasemill_handlers.generate.drafts import Draft, Units, Wording, joined
from phrasemill_handlers.generate.facts import Fact
from phrasemill_handlers.generate.learned.composing import Composed
from phrasemill_handlers.generate.plans import Plan, SentencePlanner
from phrasemill_handlers.generate.prose import Prose
from phrasemill_handlers.generate.rules import Rules
from phrasemill_handlers.generate.sentences.picking import Clauses
from phrasemill_handlers.generate.sentences.writing import Clause

Facts = Mapping[str, Fact]


def _stands_alone(clause: Clause) -> bool:
    """As a detail does, which has no "it" to be misread."""
    return PRONOUNS.isdisjoint(re.findall("[a-z]+", clause.pick.sentence.source.lower()))


class Completer:
    def __init__(self, rules: Rules, planner: SentencePlanner, prose: Prose) -> None:
        self._rules, self._planner, self._prose = rules, planner, prose
        self._lexicon: Lexicon = rules.types.lexicon

    def rest(self, composed: Composed, facts: Facts, wanted: Iterable[str]) -> Plan | None:
        """The editor's sentences that are still to come, and fallbacks for what is left."""
        places = list(composed.rest)
        left = frozenset(wanted).difference(composed.said, *(one.first.says for one in places))
        if self._lexicon.selects_content and composed.said:
            left &= {self._rules.types.subject}
        if left:
            places += self._planner.plan(self._rules.fallbacks, facts, left).places
        return Plan(self._rules.fallbacks, places) if places else None

    def units(self, composed: Composed, clauses: Clauses) -> Units:
        """The name comes first, "it" before any sentence about another thing, and details last."""
        subject = self._rules.types.subject
        naming = [clause for clause in clauses if subject in clause.says]
        others = [clause for clause in clauses if subject not in clause.says]
        if composed.before or subject not in composed.said:
            details = list(takewhile(_stands_alone, reversed(others)))[::-1]
            prose = others[: len(others) - len(details)]
            return joined([*naming, *composed.before, *prose, *composed.after, *details])
        return joined([*composed.after, *naming, *others])

    def drafts(
        self, found: Iterable[Composed], facts: Facts, lot: int | None, tries: int | None = 1
    ) -> Iterator[Draft]:
        """Each in up to `tries` wordings of the sentences that the search does not place."""
        for composed in found:
            rest = self.rest(composed, facts, facts)
            said = composed.said | rest.says if rest else composed.said
            is_html = self._rules.sentences.is_html and bool(rest)
            for clauses in islice(rest.wordings(facts, lot), tries) if rest else [()]:
                if units := self.units(composed, clauses):
                    wording = Wording(units, False, is_html)
                    yield Draft(wording, said, composed.score, facts, self._prose)

    def others(self, composed: Composed, facts: Facts, count: int) -> Iterator[Draft]:
        """Other wordings of those sentences alone."""
        if rest := self.rest(composed, facts, facts):
            for clauses in rest.others(facts, count):
                wording = Wording(
                    self.units(composed, clauses), False, self._rules.sentences.is_html
                )
                yield Draft(wording, composed.said | rest.says, composed.score, facts, self._prose)
