"""Learns from a sample of the examples how to read any of them."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from phrasemill_core.english import plural
from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.records import Example
from phrasemill_core.wording.alignment import Values, align_copies, align_phrases, values_of
from phrasemill_core.wording.grammar import GENERIC_NOUNS, PERSON
from phrasemill_core.wording.lexicon import SHAPES, Lexicon
from phrasemill_core.wording.tokens import Piece
from phrasemill_training.hsmm import columns, cues
from phrasemill_training.hsmm.claims import ClaimFilter, Reading
from phrasemill_training.hsmm.cleaning import Spelling, plain_text
from phrasemill_training.hsmm.frames import is_verb
from phrasemill_training.hsmm.naming import usual_naming, usual_pronoun

# A type is learned if this many texts, and this share of those that have it, say it.
MIN_MENTIONS = 2
MIN_SAID_SHARE = 0.1
PROBE_SIZE = 12_000


class Analysis:
    def __init__(
        self, examples: Sequence[Example], language: str, list_columns: Sequence[str]
    ) -> None:
        self.lexicon = Lexicon(language, [])
        probe = [Example(one.records, self._plain(one)) for one in examples[:PROBE_SIZE]]
        every_type = Lexicon(language, columns.infer_types(probe, list_columns))
        for name in list_columns:
            if every_type.type_index(name) < 0:
                raise InvalidArgumentError(f"--list-column {name!r} is not a column with values")
        # A first reading finds the types that are said; the second is by those alone.
        self._learn_types(probe, every_type)
        said = [kind for kind in every_type.types if kind.said_share > 0]
        self.unsaid_types = [kind.name for kind in every_type.types if kind.said_share == 0]
        subject = every_type.types[every_type.subject] if every_type.subject >= 0 else None
        self.lexicon = Lexicon(
            language,
            said,
            said.index(subject) if subject in said else -1,
            every_type.list_joints,
            neutral_words=every_type.neutral_words,
            negators=every_type.negators,
        )
        if not said:
            raise InvalidArgumentError(
                "the texts do not say the values of any column. Check that the text column "
                "holds the descriptions, and that they spell values as the columns do"
            )
        rows = [values_of(example.records, self.lexicon) for example in probe]
        columns.learn_classes(rows, self.lexicon)
        self._stray_articles: set[int] = set()
        self._counted_nouns: set[tuple[int, str]] = set()
        aligned = [self._align(one.text, values) for one, values in zip(probe, rows, strict=True)]
        if self.lexicon.grammar.is_english:
            self._learn_habits(aligned)
            aligned = [self._regularise(pieces) for pieces in aligned]
        self.claims = ClaimFilter(aligned, rows, self.lexicon)
        self._attributes = self._find_attributes(aligned)
        self.naming = usual_naming(
            aligned, self.lexicon.subject, self._pronoun, self.lexicon.grammar
        )

    def read(self, example: Example) -> tuple[Reading, Values]:
        values = values_of(example.records, self.lexicon)
        pieces = self._regularise(self._align(self._plain(example), values))
        return self.claims.read(self._with_kind_noun(pieces), self._pronoun), values

    def _find_attributes(self, texts: Sequence[list[Piece]]) -> set[int]:
        """Types whose values often stand before the noun that all rows share."""
        mentions = Counter(piece.type for pieces in texts for piece in pieces)
        before_noun = Counter(
            piece.type
            for pieces in texts
            for piece, following in pairwise(pieces)
            if piece.type >= 0 and following.key == self.claims.kind_noun
        )
        return {kind for kind, count in before_noun.items() if count >= 0.1 * mentions[kind]}

    def _with_kind_noun(self, pieces: list[Piece]) -> list[Piece]:
        """Some values are nouns ("a shooter") and some are not ("a racing"); with the noun after
        them, all are right."""
        result = []
        in_noun_phrase = False
        for index, piece in enumerate(pieces):
            result.append(piece)
            is_modifier = piece.type >= 0 or piece.key == "," or self._is_noun(pieces, index)
            in_noun_phrase = piece.key == "a" or (in_noun_phrase and is_modifier)
            if in_noun_phrase and piece.type in self._attributes and index + 2 <= len(pieces):
                after = (
                    index + 1 + (pieces[index + 1].key in (",", "and") and index + 2 < len(pieces))
                )
                goes_on = pieces[after].type >= 0 or pieces[after].key in GENERIC_NOUNS
                if not goes_on and not self._is_noun(pieces, after):
                    result.append(Piece(self.claims.kind_noun, True))
        return result

    def _plain(self, example: Example) -> str:
        values = [record.value for record in example.records]
        return plain_text(example.text, values, self.lexicon.grammar.is_english)

    def _align(self, text: str, values: Values) -> list[Piece]:
        pieces = self._spelling.apply(align_copies(text, values, self.lexicon))
        return align_phrases(pieces, values, self.lexicon)

    def _learn_types(self, examples: Sequence[Example], lexicon: Lexicon) -> None:
        texts = [example.text for example in examples]
        rows = [values_of(example.records, lexicon) for example in examples]
        columns.learn_neighbours(texts, rows, lexicon)
        columns.learn_list_joints(texts, rows, lexicon)
        aligned = [
            align_copies(text, values, lexicon) for text, values in zip(texts, rows, strict=True)
        ]
        lexicon.subject = columns.find_subject(aligned, rows, lexicon.grammar)
        self._spelling = Spelling(aligned, lexicon.grammar.is_english)
        self._pronoun = usual_pronoun(aligned)
        if self._pronoun == PERSON:
            self._spelling.respell(he=PERSON, she=PERSON)
        elif self._pronoun == "they":
            lexicon.neutral_words = ["their", "them", "these", "they"]
        aligned = [self._spelling.apply(pieces) for pieces in aligned]
        if not lexicon.grammar.is_english:
            cues.learn_other_language(aligned, rows, lexicon)
        cues.learn_phrases(aligned, rows, lexicon)
        present = Counter(kind for values in rows for kind in values)
        said: Counter[int] = Counter()
        for text, values in zip(texts, rows, strict=True):
            pieces = align_phrases(align_copies(text, values, lexicon), values, lexicon)
            said.update({piece.type for piece in pieces})
        for index, kind in enumerate(lexicon.types):
            is_said = said[index] >= max(MIN_MENTIONS, MIN_SAID_SHARE * present[index])
            kind.said_share = round(said[index] / present[index], 3) if is_said else 0

    def _learn_habits(self, texts: Sequence[list[Piece]]) -> None:
        names: Counter[int] = Counter()
        with_article: Counter[int] = Counter()
        for pieces in texts:
            for index, piece in enumerate(pieces[:-1]):
                if piece.type >= 0 and not piece.value and piece.text[0].isupper():
                    names[piece.type] += 1
                    with_article[piece.type] += index > 0 and pieces[index - 1].key == "the"
                if piece.type >= 0 and piece.text.isdigit() and piece.text != "1":
                    self._counted_nouns.add((piece.type, pieces[index + 1].key))
        self._stray_articles = {
            kind
            for kind, count in names.items()
            if with_article[kind] < count / 2
            and len(self.lexicon.types[kind].classes) <= len(SHAPES)
        }

    def _regularise(self, pieces: list[Piece]) -> list[Piece]:
        """Drops a "the" that a type's names mostly do without, and writes "1 room" as "1 rooms",
        so that one frame serves every value."""
        result: list[Piece] = []
        for index, piece in enumerate(pieces):
            before = result[-1] if result else piece
            if piece.type in self._stray_articles and before.key == "the":
                following = pieces[min(index + 1, len(pieces) - 1)]
                if following.type < 0 and not self._is_noun(pieces, index + 1):
                    piece = piece._replace(spaced=result.pop().spaced)
            elif before.text == "1" and (len(result) < 2 or result[-2].key != "a"):
                is_counted = (before.type, plural(piece.key)) in self._counted_nouns
                if is_counted:
                    piece = piece._replace(text=plural(piece.text))
            result.append(piece)
        return result

    def _is_noun(self, pieces: Sequence[Piece], index: int) -> bool:
        grammar = self.lexicon.grammar
        return (
            index < len(pieces)
            and grammar.is_content(pieces[index])
            and not is_verb(pieces, index, grammar)
        )
