"""Finds wordings for a set of value classes, and keeps the latest in a bounded cache."""

import hashlib
from collections import OrderedDict, defaultdict
from collections.abc import Hashable, Iterable
from functools import cached_property
from pathlib import Path as FilePath
from typing import NamedTuple

import numpy as np

from phrasemill_core.wording.lexicon import Lexicon
from phrasemill_core.wording.phrasebook import Phrasebook, Template
from phrasemill_core.wording.vocabulary import Vocabulary
from phrasemill_handlers.generate.facts import Classes
from phrasemill_handlers.generate.rescoring import Rescorer
from phrasemill_handlers.generate.rules import Rules
from phrasemill_handlers.generate.search import BEAM, Goal, Path, Scores, Search
from phrasemill_handlers.generate.templates import slots, words_of
from phrasemill_handlers.handler import HandlerOptions

# The network scores this many of the search's wordings, and all of them for a wide plan.
RESCORED = 8
# A style is a fixed liking, up to this much either way, for each link. Seeds pick among styles.
STYLES = 16
STYLE_STRENGTH = 1.2
# What a link earns for being in the template that is followed.
FOLLOWING_BONUS = 6.0


class Brief(NamedTuple):
    """Everything that a search depends on, and so the cache's key."""

    classes: Classes
    # From 1 to STYLES, or 0 for none.
    style: int = 0
    is_wide: bool = False
    character_cost: float = 0.0
    # A template, or one sentence of it, whose slots are to be said in order and in like words.
    follows: Template = ()
    opens_text: bool = True


class Planner:
    def __init__(
        self,
        folder: FilePath,
        book: Phrasebook,
        lexicon: Lexicon,
        vocabulary: Vocabulary,
        rules: Rules,
        options: HandlerOptions,
    ) -> None:
        self._book, self._lexicon = book, lexicon
        allowed = np.ones(len(book.links), bool)
        if rules.banned_phrases:
            allowed = ~np.array([rules.bans_phrase(words) for words in self._link_words])
        self._search = Search(book, lexicon, allowed)
        self._rescorer = Rescorer(folder, book, vocabulary, options)
        self._cache: OrderedDict[Hashable, list[Path]] = OrderedDict()
        self._cache_size = options.cache_size

    def plan(self, briefs: Iterable[Brief]) -> dict[Brief, list[Path]]:
        """Each brief's wordings, best first. Those not in the cache share the network's calls."""
        plans = {brief: self._cache.get(brief) for brief in briefs}
        missing = [brief for brief, paths in plans.items() if paths is None]
        if missing:
            found = [(brief.classes, self._find(brief)) for brief in missing]
            plans.update(zip(missing, self._rescorer.rescore(found), strict=True))
        done = {brief: paths or [] for brief, paths in plans.items()}
        for brief, paths in done.items():
            self._cache[brief] = paths
            self._cache.move_to_end(brief)
        while len(self._cache) > self._cache_size:
            self._cache.popitem(last=False)
        return done

    def paths(self, brief: Brief) -> list[Path]:
        return self.plan([brief])[brief]

    def _find(self, brief: Brief) -> list[Path]:
        subject = self._lexicon.subject
        # Without its subject, a text starts as a later sentence would.
        has_subject = subject < 0 or any(kind == subject for kind, _ in brief.classes)
        opens_text = has_subject and (brief.opens_text or subject >= 0)
        count = BEAM if brief.is_wide else RESCORED
        if not brief.follows:
            bias = self._styles[brief.style - 1] if brief.style else None
            if brief.character_cost:
                bias = self._lengths * np.float32(-brief.character_cost)
            goal = Goal(brief.classes, opens_text, (), bias, self._lexicon.selects_content)
            paths = self._search.paths(goal, count // 2 if brief.style else count)
            # A bias steers the search, and is no part of a wording's score.
            return (
                paths
                if bias is None
                else [Path(score - float(bias[list(links)].sum()), links) for score, links in paths]
            )
        order = tuple(map(self._lexicon.type_index, slots(brief.follows)))
        bias = self._likeness(brief.follows)
        in_order = self._search.paths(Goal(brief.classes, opens_text, order, bias), count)
        return in_order or self._search.paths(Goal(brief.classes, opens_text, (), bias), count)

    def _likeness(self, template: Template) -> Scores:
        """A bonus for each link whose words and slot the template has."""
        bias = np.zeros(len(self._book.links), np.float32)
        start = 0
        for end, part in enumerate(template, 1):
            if part.type or part.text.endswith("."):
                words = words_of(template[start:end]).lower().replace(" an ", " a ")
                bias[self._links_by_words.get((words, part.type), [])] = FOLLOWING_BONUS
                start = end
        return bias

    @cached_property
    def _link_words(self) -> list[str]:
        return [words_of(self._book.template([link])) for link in range(len(self._book.links))]

    @cached_property
    def _links_by_words(self) -> dict[tuple[str, str], list[int]]:
        links = defaultdict(list)
        for link, words in enumerate(self._link_words):
            links[words.lower(), self._book.parts[self._book.links[link][-1]].type].append(link)
        return links

    @cached_property
    def _lengths(self) -> Scores:
        return np.array([len(words) for words in self._link_words], np.float32)

    @cached_property
    def _styles(self) -> Scores:
        """[STYLES, links]. From a hash, since NumPy's generators may change between versions."""
        noise = hashlib.shake_128(b"styles").digest(STYLES * len(self._book.links))
        shares = np.frombuffer(noise, np.int8).reshape(STYLES, -1) / 128
        return (shares * STYLE_STRENGTH).astype(np.float32)
