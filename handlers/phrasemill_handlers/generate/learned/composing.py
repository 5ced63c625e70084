"""Finds wordings for a set of value classes, and keeps the latest in a bounded cache."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from phrasemill_core.caches import MEGABYTE, SizedCache
from phrasemill_core.formats import Trained
from phrasemill_core.wording.lexicon import Classes
from phrasemill_core.wording.parts import slots
from phrasemill_core.wording.repertoire import LearnedSentence
from phrasemill_handlers.generate.drafts import Unit, Units, joined, said_by
from phrasemill_handlers.generate.learned.arranging import Arrangement, Arranger
from phrasemill_handlers.generate.learned.automaton import Automaton, Entry, segment_tokens
from phrasemill_handlers.generate.learned.network import Network
from phrasemill_handlers.generate.learned.search import Found, Goal, search
from phrasemill_handlers.generate.plans import Plan, SentencePlanner
from phrasemill_handlers.generate.rules import Rules
from phrasemill_handlers.generate.sentences.picking import Place
from phrasemill_handlers.generate.templates import words_of
from phrasemill_handlers.handler import HandlerOptions

# A style is a fixed half of the sentences. Seeds pick among styles.
STYLES = 16
# How many times as wide the beam is where many wordings are wanted, and how many are kept.
WIDER, MOST_KEPT = 4, 24
# Goals in one run of the network. A CPU gains nothing once its cache is full.
_BATCH = {"cpu": 16, "cuda": 256}


class Brief(NamedTuple):
    """Everything that a search depends on, and so the cache's key."""

    # Of the records for learned sentences to say, and of those that the editor's say.
    classes: Classes
    beside: Classes = ()
    plan: Plan | None = None
    # From 1 to STYLES, or 0 for none.
    style: int = 0
    is_wide: bool = False
    character_cost: float = 0.0
    # The columns of each sentence, where a template's are to be kept.
    outline: tuple[tuple[str, ...], ...] = ()
    opens_text: bool = True


class Composed(NamedTuple):
    """Sentences that the search found, and the editor's that are still to be placed."""

    score: float
    # Those before the first that turns to another thing, after which "it" would be unclear.
    before: Units
    after: Units
    said: frozenset[str]
    rest: tuple[Place, ...]


class Composer:
    def __init__(
        self,
        trained: Trained,
        network: Network,
        rules: Rules,
        planner: SentencePlanner,
        options: HandlerOptions,
    ) -> None:
        self._trained, self._network, self._subject = trained, network, rules.types.subject
        self._batch = _BATCH[options.device]
        self.sentences = [
            each
            for each in trained.repertoire.sentences
            if each.status == "used" and rules.allows_learned(each.parts)
        ]
        self._automaton = Automaton(list(map(_entry, self.sentences)), network.states)
        self._untrue = self._find_untrue()
        self._arranger = Arranger(trained, network, planner)
        self._arrangements = SizedCache(self._arranger.arrange, _arrangement_size, 8 * MEGABYTE)
        self._cache = SizedCache(self._compose, _composed_size, 32 * MEGABYTE, options.cache_size)

    def _find_untrue(self) -> dict[tuple[int, int], int]:
        """For each type and value class, the sentences that are not for it."""
        lexicon, untrue = self._trained.lexicon, defaultdict[tuple[int, int], int](int)
        for number, sentence in enumerate(self.sentences):
            barred = list(sentence.unsuited)
            for part in sentence.parts:
                others = lexicon.types[lexicon.type_index(part.type)].classes if part.value else ()
                barred += [(part.type, other) for other in others if other != part.value]
            for name, value in barred:
                kind = lexicon.type_index(name)
                untrue[kind, lexicon.types[kind].classes.index(value)] |= 1 << number
        return dict(untrue)

    def prepare(self, briefs: Iterable[Brief]) -> dict[Brief, list[Composed]]:
        """Each brief's wordings, best first. Those not in the cache share the network's calls."""
        found = {brief: self._cache.get(brief, []) for brief in briefs}
        missing = [brief for brief, wordings in found.items() if not wordings]
        for start in range(0, len(missing), self._batch):
            some = missing[start : start + self._batch]
            for brief, wordings in zip(some, self._search(some), strict=True):
                found[brief] = self._cache.keep(brief, wordings)
        return found

    def wordings(self, brief: Brief) -> list[Composed]:
        return self._cache[brief]

    def _compose(self, brief: Brief) -> list[Composed]:
        return self._search([brief])[0]

    def _search(self, briefs: Sequence[Brief], is_in_order: bool = False) -> list[list[Composed]]:
        arrange = self._arranger.in_order if is_in_order else self._arrangements.__getitem__
        arranged = [arrange(brief.plan) if brief.plan else None for brief in briefs]
        goals = [self._goal(*pair) for pair in zip(briefs, arranged, strict=True)]
        results = []
        for brief, own, found in zip(briefs, arranged, search(goals, self._network), strict=True):
            whole = [each for each in found if not own or own.wanted <= _marks(each)]
            if whole:
                results.append(_best(whole, own.rest if own else ()))
            else:
                # The beam lost every way to say what the editor's order says.
                results += self._search([brief], is_in_order=True)
        return results

    def _goal(self, brief: Brief, own: Arrangement | None) -> Goal[Unit]:
        automaton, lexicon, settings = self._automaton, self._trained.lexicon, self._trained.search
        names = frozenset([lexicon.types[kind].name for kind, _ in brief.classes])
        true = automaton.without(automaton.every, automaton.saying.keys() - names)
        for record in brief.classes:
            true &= ~self._untrue.get(record, 0)
        sources = [(automaton, true & self._styles[brief.style - 1] if brief.style else true)]
        opens_text = brief.opens_text
        if own:
            sources.append((own.automaton, own.automaton.every))
            names |= own.wanted
            opens_text = not any(self._subject in place.first.says for place in own.rest)
        can_name = any(some & each.saying.get(self._subject, 0) for each, some in sources)
        if self._subject in names and not can_name:
            names, opens_text = names - {self._subject}, False
        if brief.is_wide:
            settings = replace(settings, beam=WIDER * settings.beam)
        if brief.character_cost:
            settings = replace(settings, token_bonus=0.0, margin=settings.omission_cost)
        return Goal(
            self._trained.vocabulary.encode_records(brief.classes + brief.beside),
            sources,
            names,
            self._subject if can_name else "",
            settings,
            opens_text,
            lexicon.selects_content and not brief.outline,
            brief.outline,
            brief.character_cost,
        )

    @cached_property
    def _styles(self) -> list[int]:
        """Every style keeps the sentences that are all that can say some record by itself."""
        size, kept, seen = len(self.sentences) // 8 + 1, 0, set[object]()
        for number, sentence in enumerate(self.sentences):
            says = [(part.type, part.value) for part in sentence.parts if part.type]
            key = *says, sentence.unsuited, sentence.has_pronoun, sentence.introduces
            if len({name for name, _ in says} - {self._subject}) <= 1 and key not in seen:
                seen.add(key)
                kept |= 1 << number
        # From a hash, since a random generator may change between versions.
        noise = hashlib.shake_128(b"styles").digest(STYLES * size)
        return [int.from_bytes(noise[at : at + size]) | kept for at in range(0, len(noise), size)]


def _entry(sentence: LearnedSentence) -> Entry[Unit]:
    states = (part.state for part in sentence.parts)
    return Entry(
        sentence.parts,
        segment_tokens(zip(sentence.tokens, states, strict=True)),
        tuple(slots(sentence.parts)),
        len(words_of(sentence.parts)),
        0.0,
        sentence.introduces,
        sentence.has_pronoun,
        sentence.turns_away,
    )


def _marks(found: Found[Unit]) -> set[str]:
    return {name for entry in found.entries for name in entry.says}


def _best(found: Sequence[Found[Unit]], rest: tuple[Place, ...]) -> list[Composed]:
    """Those that say as much as the best one does."""
    composed: list[Composed] = []
    for score, entries in found[:MOST_KEPT]:
        units = [entry.unit for entry in entries]
        turn = next((at for at, entry in enumerate(entries) if entry.turns_away), len(units))
        said = said_by(units)
        if not composed or said == composed[0].said:
            composed.append(Composed(score, joined(units[:turn]), joined(units[turn:]), said, rest))
    return composed


def _arrangement_size(_: Plan, arrangement: Arrangement) -> int:
    return 2_000 + sum(300 * len(entry.tokens) for entry in arrangement.automaton.entries)


def _composed_size(brief: Brief, wordings: list[Composed]) -> int:
    return 1_000 * (1 + bool(brief.plan)) + sum(500 + 60 * len(one.said) for one in wordings)
