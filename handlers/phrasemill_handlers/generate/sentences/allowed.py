"""Which of an editor's sentences may be said of some records. Nothing here picks a wording."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from phrasemill_core.caches import MEGABYTE, SizedCache
from phrasemill_handlers.generate.facts import Fact
from phrasemill_handlers.generate.record_types import Condition, RecordTypes, comparable
from phrasemill_handlers.generate.sentences.narrowing import Allowed, Narrowing, Pick
from phrasemill_handlers.generate.sentences.syntax import Sentence


class Situation(NamedTuple):
    """All that the allowed sentences depend on, and so a cache's key."""

    shapes: tuple[tuple[str, int], ...]
    # The conditions that hold.
    holding: frozenset[Condition]


def situation(facts: Mapping[str, Fact], conditions: Sequence[Condition]) -> Situation:
    return Situation(
        tuple([(name, fact.shape) for name, fact in facts.items()]),
        frozenset([condition for condition in conditions if _holds(condition, facts)]),
    )


def _holds(condition: Condition, facts: Mapping[str, Fact]) -> bool:
    fact = facts.get(condition.column)
    return fact is not None and all(
        comparable(fact.column, value) in condition.values for value in fact.values
    )


class Allower:
    def __init__(
        self,
        types: RecordTypes,
        bans_words: Callable[[str], bool],
        bans_pick: Callable[[Pick], bool],
        is_lines: bool,
    ) -> None:
        self._types, self._bans_words, self._bans_pick = types, bans_words, bans_pick
        # A title and the text under it may both hold the name.
        self._repeatable = types.subject if is_lines else None
        # Rows differ in more ways than one sentence can tell, so this hits where a plan misses.
        self._narrowed = SizedCache(self._narrow, lambda key, _: 2 * key[0].size, 8 * MEGABYTE)

    def in_order(
        self, sentences: Iterable[Sentence], found: Situation, only: frozenset[str] | None = None
    ) -> list[Allowed]:
        """Each sentence that fits the records which earlier ones leave, or fits `only` those."""
        free = {name: shape for name, shape in found.shapes if only is None or name in only}
        is_named = self._types.subject in dict(found.shapes).keys() - free.keys()
        chosen, filled = [], set[str]()
        for sentence in sentences:
            is_idle = only is not None and only.isdisjoint(sentence.columns)
            if is_idle or not found.holding.issuperset(sentence.when):
                continue
            shapes = tuple(map(free.get, sentence.columns))
            allowed = self._narrowed[sentence, shapes, is_named and sentence.takes_pronoun]
            if allowed and (allowed.fills or not self._repeats_a_phrase(sentence, filled)):
                chosen.append(allowed)
                filled |= allowed.fills
                is_named = is_named or self._types.subject in allowed.fills
                for name in allowed.says - {self._repeatable}:
                    free.pop(name, None)
        return chosen

    def saying(self, sentence: Sentence, found: Situation, only: frozenset[str]) -> Allowed | None:
        """The sentence, if it can say just these columns."""
        fitting = self.in_order([sentence], found, only)
        return fitting[0] if fitting and fitting[0].says == only else None

    def _narrow(self, key: tuple[Sentence, tuple[int | None, ...], bool]) -> Allowed | None:
        sentence, shapes, has_pronoun = key
        free = {name: shape for name, shape in zip(sentence.columns, shapes, strict=True) if shape}
        narrowing = Narrowing(free, self._repeatable, self._bans_words)
        found = narrowing.of(sentence.nodes[has_pronoun:], frozenset())
        if found is None or (sentence.columns and not found[1] and not sentence.when):
            return None
        allowed = Allowed(sentence, found[0], has_pronoun, found[1])
        return None if all(map(self._bans_pick, allowed.picks())) else allowed

    def _repeats_a_phrase(self, sentence: Sentence, filled: set[str]) -> bool:
        """Whether it only words a flag or a choice that a slot has said."""
        return bool(sentence.when) and all(
            each.column in filled and self._types.sayable(each.column).kind in ("flag", "choice")
            for each in sentence.when
        )
