"""Counts the links and whole wordings of the examples."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from phrasemill_core.wording.grammar import ARTICLES, PREPOSITIONS
from phrasemill_core.wording.lexicon import BOUND, SHAPES, Lexicon, shape_of
from phrasemill_core.wording.tokens import Piece
from phrasemill_training.hsmm.claims import ClaimFilter, Reading
from phrasemill_training.hsmm.columns import MIN_CLASS_ROWS
from phrasemill_training.hsmm.contexts import Context, Parse
from phrasemill_training.hsmm.derivation import DERIVED_WEIGHT, derived_sentences
from phrasemill_training.hsmm.links import Link, Use, blank, cut_links
from phrasemill_training.hsmm.naming import Naming
from phrasemill_training.hsmm.sentences import Sentence, sentences_of
from phrasemill_training.hsmm.typicality import Typicality

NEVER = -np.inf
# Takes a wording out of use, unless there is no other.
AWKWARDNESS = 8.0
# A value that training never saw reads best with a word that names its type.
BARENESS = 3.0


@dataclass(frozen=True, slots=True)
class Witness:
    """A text that uses a link, for the network to segment."""

    before: list[Piece]
    classes: dict[int, int]


class Tally:
    def __init__(self, lexicon: Lexicon, claims: ClaimFilter, naming: Naming) -> None:
        self._lexicon, self._claims, self.naming = lexicon, claims, naming
        self.links: dict[Link, float] = defaultdict(float)
        self.witnesses: dict[Link, Witness] = {}
        # The supported sentences of each text, as links.
        self.paths: Counter[tuple[Link, ...]] = Counter()
        self._cuts: dict[Hashable, tuple[list[Use], bool]] = {}
        # The value classes seen for a type; after a word; and between two words.
        self._classes: dict[tuple[int | str, ...], Counter[int]] = defaultdict(Counter)
        self.typicality = Typicality()

    def add(self, reading: Reading, classes: dict[int, int]) -> None:
        """`classes` holds the value class of each record that the text says."""
        path: list[Link] = []
        for sentence in sentences_of(reading, self._lexicon, self.naming):
            links = self._add_sentence(sentence, classes)
            if links and (sentence.opens_text or path):
                path += links
            noun = self._claims.kind_noun
            for derived in derived_sentences(sentence, self.naming, self._lexicon, noun):
                self._add_sentence(derived, classes)
        if path:
            self.paths[tuple(path)] += 1
        keys = [".", *("<slot>" if piece.type >= 0 else piece.key for piece in reading.pieces), "."]
        for index, piece in enumerate(reading.pieces):
            if piece.type >= 0:
                frame = (piece.type, keys[index], keys[index + 2])
                for size in (1, 2, 3):
                    self._classes[frame[:size]][classes[piece.type]] += 1
        self.typicality.add(reading.pieces, classes)

    def _add_sentence(self, sentence: Sentence, classes: dict[int, int]) -> list[Link]:
        """Returns the sentence's links if all of them are sound."""
        # Without their values, most sentences recur.
        pieces = sentence.pieces
        outline = tuple(map(blank, pieces)), sentence.opens_text, pieces[0].text[0].islower()
        if outline not in self._cuts:
            parse = Parse(pieces, self._lexicon, self._claims)
            self._cuts[outline] = cut_links(parse, sentence.opens_text)
        uses, is_whole = self._cuts[outline]
        for link, start, is_written in uses:
            if link not in self.links:
                self.witnesses[link] = Witness(sentence.preceding + pieces[:start], classes)
            self.links[link] += sentence.weight * (1 if is_written else DERIVED_WEIGHT)
        return [use.link for use in uses if use.is_written and is_whole]

    def fit(self, context: Context, following: Piece | None, width: int) -> NDArray[np.float32]:
        """How well each value class suits a context, or the word that follows it there: the log of
        how often it was seen so, over how often chance would have it."""
        fits = np.zeros(width, np.float32)
        if context.type < 0:
            return fits
        kind = self._lexicon.types[context.type]
        if context.value:
            fits[:] = NEVER
            fits[kind.classes.index(context.value)] = 0
            return fits
        frame: tuple[int | str, ...] = (context.type, context.previous_word)
        if following is not None:
            frame += ("<slot>" if following.type >= 0 else following.key,)
        seen, wider = self._classes.get(frame, Counter()), self._classes.get(frame[:-1], Counter())
        for index in range(len(kind.classes)):
            expected = seen.total() * wider[index] / max(1, wider.total())
            fits[index] = math.log((seen[index] + 0.5) / (expected + 0.5))
            # "the less than 5 kg range" is understood, but "a range of less than 5 kg" is English.
            if context.previous_word in ARTICLES and BOUND.match(kind.classes[index]):
                fits[index] -= AWKWARDNESS * (following is None)
        if following is None and self._lacks_article(context):
            fits -= AWKWARDNESS
        is_bare = (
            following is not None
            and not (context.labelled or following.key in kind.labels)
            and context.type not in self._claims.kind_types
        )
        # A value that training hardly saw gets the frames that suit all values of its shape.
        for shape in range(len(SHAPES)):
            alike = [
                index
                for index, name in enumerate(kind.classes)
                if index >= len(SHAPES) and shape_of(name) == shape
            ]
            if (
                len(kind.classes) > len(SHAPES)
                and self._classes[context.type,][shape] < MIN_CLASS_ROWS
            ):
                fits[shape] = fits[alike].sum() / max(1, len(alike)) - BARENESS * is_bare
        return fits

    def sign_and_unit(self, kind: int) -> tuple[str, str]:
        """The currency sign before, and the label after, that a type's values hardly go without."""
        before: Counter[str] = Counter()
        after: Counter[str] = Counter()
        for frame, classes in self._classes.items():
            if frame[0] == kind and len(frame) == 3:
                before[str(frame[1])] += classes.total()
                after[str(frame[2])] += classes.total()
        labels = self._lexicon.types[kind].labels
        sign, unit = (
            next((word for word in labels if side[word] > 0.8 * side.total()), "")
            for side in (before, after)
        )
        return sign * (len(sign) == 1 and not sign.isalpha()), unit * (unit[:1] != "-")

    def _lacks_article(self, context: Context) -> bool:
        """Whether this is an "in {area}" where writers mostly put "in the {area}"."""
        bare = PREPOSITIONS - {"of", "as"}
        counts = {
            word: self._classes.get((context.type, word), Counter()).total()
            for word in bare | {"the"}
        }
        return context.previous_word in bare and counts.pop("the") > 2 * sum(counts.values())
