"""Tells the words that the records support from claims that no column holds.

A word is supported if it asserts nothing, if it is the one noun that all rows share, or if it
labels a value beside it. Every other word is a claim, and no output ever contains it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from phrasemill_core.wording.alignment import Values
from phrasemill_core.wording.grammar import (
    DETERMINERS,
    GENERIC_NOUNS,
    HAVE,
    NEVER_SAID,
)
from phrasemill_core.wording.lexicon import Lexicon
from phrasemill_core.wording.tokens import Piece
from phrasemill_training.hsmm.frames import (
    attachments,
    ends_noun_phrase,
    is_verb,
    opens_predicate,
)
from phrasemill_training.hsmm.labels import Labels


@dataclass(frozen=True, slots=True)
class Reading:
    """A text with its qualifying claims cut out, and what is known of each piece that is left."""

    pieces: list[Piece]
    supported: list[bool]
    claims: list[str]


class ClaimFilter:
    def __init__(
        self, texts: Sequence[list[Piece]], rows: Sequence[Values], lexicon: Lexicon
    ) -> None:
        self._grammar = lexicon.grammar
        found = [list(attachments(pieces, self._grammar)) for pieces in texts]
        self.labels = Labels(texts, rows, found, lexicon)
        heads = [head for pieces in texts for head in self._predicate_heads(pieces)]
        nouns = Counter(head.key for head in heads if self._grammar.is_content(head))
        self._kind_words = {noun for noun, count in nouns.items() if count >= 0.05 * nouns.total()}
        self.kind_noun = self._shared_noun(nouns, len(texts))
        mentions = Counter(piece.type for pieces in texts for piece in pieces)
        as_head = Counter(head.type for head in heads if head.type >= 0)
        self.kind_types = {kind for kind, count in as_head.items() if count >= mentions[kind] / 4}
        # Words that are true elsewhere, and so not worth reporting as claims.
        self._harmless = self.labels.value_words | self._kind_words | NEVER_SAID
        self._harmless.update(*(kind.labels for kind in lexicon.types))

    def read(self, pieces: list[Piece], pronoun: str) -> Reading:
        supported, _ = self.judge(pieces)
        claims = [
            piece.key
            for piece, fine in zip(pieces, supported, strict=True)
            if not fine and piece.key not in self._harmless
        ]
        cut = self._qualifiers(pieces, supported) | self._adverbs(pieces, supported)
        pronouns = self._stand_ins(pieces, supported) if pronoun == "it" else {}
        if cut or pronouns:
            cut.update(*(range(start + 1, verb) for start, verb in pronouns.items()))
            pieces = [
                piece._replace(text="it") if index in pronouns else piece
                for index, piece in enumerate(pieces)
                if index not in cut
            ]
            supported, _ = self.judge(pieces)
        return Reading(pieces, supported, claims)

    def judge(self, pieces: list[Piece]) -> tuple[list[bool], dict[int, list[int]]]:
        """Whether each piece is supported, and for each label, the values that it labels."""
        labels = defaultdict(list)
        for link in attachments(pieces, self._grammar):
            if self.labels.holds(pieces, link):
                labels[link.word].append(link.value)
        supported = [
            not self._grammar.is_content(piece) or index in labels or piece.key == self.kind_noun
            for index, piece in enumerate(pieces)
        ]
        return supported, labels

    def names_kind(self, piece: Piece) -> bool:
        """Whether "is a ..." may end with this."""
        return (
            piece.type in self.kind_types
            or piece.key in GENERIC_NOUNS
            or piece.key in (self.kind_noun, "part")
        )

    def _qualifiers(self, pieces: Sequence[Piece], supported: list[bool]) -> set[int]:
        """Claims that stand as adjectives, so that the sentence is whole without them."""
        cut: set[int] = set()
        for head in range(len(pieces) - 1, 0, -1):
            is_noun = pieces[head].type >= 0 or self._grammar.is_content(pieces[head])
            if not (is_noun and supported[head]) or supported[head - 1] or not pieces[head].spaced:
                continue
            first = head - 1
            while first > 1 and (
                not supported[first - 1]
                or (pieces[first - 1].key in (",", "and") and not supported[first - 2])
            ):
                first -= 1
            words = [piece for piece in pieces[first:head] if piece.key not in (",", "and")]
            opens_phrase = first > 0 and pieces[first - 1].key in DETERMINERS | HAVE
            follows_value = (
                first > 1 and pieces[first - 1].type >= 0 and pieces[first - 2].key == "a"
            )
            if all(word.text[0].isalpha() and word.spaced for word in words) and (
                opens_phrase
                or follows_value
                or all(self._grammar.is_evaluation(word.key) for word in words)
            ):
                cut.update(range(first, head))
        return cut

    def _adverbs(self, pieces: Sequence[Piece], supported: list[bool]) -> set[int]:
        """Claims such as "fully" and "well" beside a verb, which the sentence can also spare."""
        return {
            index
            for index, piece in enumerate(pieces[:-1])
            if index
            and not supported[index]
            and self._grammar.is_adverb(piece.key)
            and any(is_verb(pieces, beside, self._grammar) for beside in (index - 1, index + 1))
        }

    def _stand_ins(self, pieces: Sequence[Piece], supported: list[bool]) -> dict[int, int]:
        """Where "the car" opens a later sentence and "it" would do: its start, and its verb."""
        found = {}
        for start in range(1, len(pieces) - 2):
            if pieces[start - 1].key != "." or pieces[start].key not in ("the", "this"):
                continue
            verb = start + 1
            while (
                not supported[verb]
                and verb < len(pieces) - 1
                and not self._grammar.is_finite_verb(pieces, verb)
            ):
                verb += 1
            if (
                verb > start + 1
                and self._grammar.is_finite_verb(pieces, verb)
                and pieces[verb].key not in ("are", "were", "have", "do")
            ):
                # What a part has, the whole has too.
                is_whole = pieces[start].key == "this" or pieces[verb - 1].key in self._kind_words
                if is_whole or pieces[verb].key in HAVE:
                    found[start] = verb
        return found

    def _shared_noun(self, nouns: Counter[str], text_count: int) -> str:
        """The noun that says what every row is. Where rows differ in it, it is a claim."""
        for noun, count in nouns.most_common(1):
            is_shared = count >= 0.7 * nouns.total() and count >= 0.1 * text_count
            if is_shared and noun not in self.labels.value_words:
                return noun
        return ""

    def _predicate_heads(self, pieces: Sequence[Piece]) -> Iterator[Piece]:
        """The word or slot that ends each "is a ...", and so says what the thing is."""
        in_predicate = False
        for index in range(len(pieces)) if self._grammar.is_english else ():
            if in_predicate and ends_noun_phrase(pieces, index, self._grammar):
                yield pieces[index - 1 - (pieces[index - 1].key in (",", "and"))]
                in_predicate = False
            in_predicate = in_predicate or opens_predicate(pieces, index)
