"""Learns which sentences a model may say, from the examples with their records marked."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from phrasemill_core.wording.lexicon import Lexicon
from phrasemill_core.wording.repertoire import Quotation
from phrasemill_training.generator.columns.echoes import stem
from phrasemill_training.generator.columns.learning import Aligned
from phrasemill_training.generator.sentences.cuts import Cutter
from phrasemill_training.generator.sentences.evidence import Evidence, Seen, seen_records
from phrasemill_training.generator.sentences.labels import Doubt, Labels, alike_types
from phrasemill_training.generator.sentences.mentions import Mention, mentions
from phrasemill_training.generator.sentences.naming import Naming, Parsed, learn_naming
from phrasemill_training.generator.sentences.parsing import parse
from phrasemill_training.generator.sentences.reading import unparsed, with_topics, written_sentences
from phrasemill_training.generator.sentences.statements import (
    Statement,
    Words,
    said_types,
    slot_types,
    written_out,
)
from phrasemill_training.generator.sentences.trimming import Trimmer, map_nouns
from phrasemill_training.generator.sentences.verdicts import doubt_of
from phrasemill_training.generator.sentences.word_classes import Usage

QUOTED = 3


@dataclass
class Candidate:
    """A sentence, while the examples that imply it are counted."""

    statement: Statement | None
    # The examples that imply it, and those of which it is all that can be kept of a statement.
    support: int = 0
    whole: int = 0
    quotations: list[Quotation] = field(default_factory=list)
    doubt: Doubt | None = None

    def count(self, sources: Sequence[Quotation], is_whole: bool) -> None:
        self.support += len(sources)
        self.whole += len(sources) * is_whole
        self.quotations += sources[: QUOTED - len(self.quotations)]


class Reader:
    """Knows how the copy writes, and so what any sentence of it implies."""

    def __init__(self, examples: Sequence[Aligned], lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.sources: dict[Words, list[Quotation]] = defaultdict(list)
        self._has_serial_comma = lexicon.list_joints[1].startswith(",")
        texts = [list(written_sentences(example.pieces)) for example in examples]
        usage = Usage.learn((one.words for text in texts for one in text), lexicon.subject)
        is_english = lexicon.grammar.is_english
        self._parsed = cache(lambda words: parse(words, lexicon, usage) if is_english else [])
        self.naming: Naming = learn_naming(
            [
                Parsed(
                    [each for one in text for each in self._parsed(one.words)],
                    frozenset(piece.key for piece in example.pieces),
                )
                for example, text in zip(examples, texts, strict=True)
            ],
            lexicon,
        )
        records: dict[Words, list[dict[int, Seen]]] = defaultdict(list)
        seen = seen_records([(example.values, example.pieces) for example in examples], lexicon)
        for example, text, own in zip(examples, texts, seen, strict=True):
            for words, start, end in text:
                self.sources[words].append(Quotation(example.row, example.text[start:end]))
                records[words].append(own)
        self._untrimmed = cache(self._with_topics)
        counts: Counter[Mention] = Counter()
        for mention, some in self._mentions(records, self._untrimmed):
            counts[mention] += len(some)
        alike = alike_types([example.values for example in examples], lexicon)
        self.labels = Labels(counts, self._unfollowed(), lexicon, self.naming, alike)
        self._trim = cache(Trimmer(lexicon, self.naming, self.labels))
        self.statements = cache(self._trimmed)
        self.evidence = Evidence(self._mentions(records, self.statements), lexicon, self.labels)
        self._cutter = Cutter(self.naming, self.evidence.finite_form)

    def _with_topics(self, words: Words) -> list[Statement]:
        if not self.lexicon.grammar.is_english:
            return [unparsed(words)] if words[-1].text == "." else []
        return with_topics(self._parsed(words), self.naming, self.lexicon)

    def _unfollowed(self) -> Iterator[tuple[int, Words, int]]:
        """Each type that a sentence copies outside any statement, its words and its count."""
        for words, sources in self.sources.items():
            followed = {kind for each in self._untrimmed(words) for kind in said_types(each)}
            copied = {piece.type for piece in words if piece.type >= 0 and not piece.value}
            yield from ((kind, words, len(sources)) for kind in copied - followed)

    def _trimmed(self, words: Words) -> list[Statement]:
        return [map_nouns(statement, self._trim) for statement in self._untrimmed(words)]

    def _mentions(
        self,
        records: Mapping[Words, list[dict[int, Seen]]],
        statements: Callable[[Words], list[Statement]],
    ) -> Iterable[tuple[Mention, list[dict[int, Seen]]]]:
        found: dict[Mention, list[dict[int, Seen]]] = defaultdict(list)
        for words, some in records.items():
            for statement in statements(words):
                for mention in mentions(statement, self.lexicon):
                    found[mention] += some
        return found.items()

    def doubt_as_written(self, words: Words) -> Doubt:
        """Of a sentence that is not used word for word."""
        statements = self._untrimmed(words)
        if not statements:
            return Doubt("suggested", "it is no plain statement, so its words were not checked")
        said = [mention for each in statements for mention in mentions(each, self.lexicon)]
        checked = frozenset[str]().union(*map(self.labels.stems, said))
        own = {self.naming.kind_noun, *self.naming.kind_modifiers}
        for piece in self.labels.content(words):
            if stem(piece.key) not in checked and piece.key not in own:
                return Doubt("dropped", f"no column holds “{piece.key}”")
        doubts = (doubt for mention in said for doubt in self.labels.doubts(mention))
        doubt = next(doubts, None)
        if doubt and statements != self.statements(words):
            return doubt._replace(status="dropped")
        return doubt or Doubt("suggested", "only plainer forms of it were checked")

    def _sound_types(self, statement: Statement) -> list[int]:
        """Those whose own words are all supported, wherever they may come to stand."""
        unsound = {
            kind
            for mention in mentions(statement, self.lexicon)
            if any(self.labels.doubts(mention._replace(lead=())))
            for kind in slot_types(mention.noun.words)
        }
        return sorted(set(said_types(statement)) - unsound - {self.lexicon.subject})

    def implied(self, statement: Statement) -> dict[Words, Statement]:
        """Longest first."""
        return self._written(self._cutter.every(statement, self._sound_types(statement)))

    def singly(self, statement: Statement) -> dict[Words, Statement]:
        """A sentence for each record that `implied` leaves out."""
        left = set(said_types(statement)) - {self.lexicon.subject, *self._sound_types(statement)}
        every = (each for kind in sorted(left) for each in self._cutter.every(statement, [kind]))
        return self._written(each for each in every if left.intersection(said_types(each)))

    def _written(self, statements: Iterable[Statement]) -> dict[Words, Statement]:
        pairs = ((written_out(each, self._has_serial_comma), each) for each in statements)
        return {words: each for words, each in pairs if slot_types(words)}

    def doubt(self, statement: Statement, words: Words) -> Doubt | None:
        return doubt_of(statement, words, self.lexicon, self.evidence)


def candidates(reader: Reader, examples: Sequence[Aligned]) -> dict[Words, Candidate]:
    """Every sentence that the examples hold or imply. A doubt is set where it is plain already."""
    found: dict[Words, Candidate] = {}
    by_statement: dict[Statement, list[Quotation]] = defaultdict(list)
    for words, sources in reader.sources.items():
        for statement in reader.statements(words):
            by_statement[statement] += sources
    for statement, sources in by_statement.items():
        implied = reader.implied(statement)
        most = max(
            (len(set(slot_types(words)) - {reader.lexicon.subject}) for words in implied), default=0
        )
        is_named = reader.lexicon.subject in slot_types(statement.subject.words)
        for words, each in (implied | reader.singly(statement)).items():
            said = set(slot_types(words))
            is_whole = len(said) == most + is_named and (reader.lexicon.subject in said) == is_named
            found.setdefault(words, Candidate(each)).count(sources, is_whole)
    for words, sources in reader.sources.items():
        if words not in found and len(sources) > 1:
            found[words] = Candidate(None, doubt=reader.doubt_as_written(words))
            found[words].count(sources, True)
    for words, source, cause in _coincidences(examples):
        found.setdefault(words, Candidate(None, doubt=Doubt("dropped", cause))).count(
            [source], True
        )
    return found


def _coincidences(examples: Sequence[Aligned]) -> Iterator[tuple[Words, Quotation, str]]:
    for example in examples:
        pieces, causes = example.coincidence or ([], {})
        marked = [piece.start for piece in pieces if piece.type >= 0 and piece.start in causes]
        for words, start, end in written_sentences(pieces):
            if cause := next((causes[at] for at in marked if start <= at < end), ""):
                yield words, Quotation(example.row, example.text[start:end]), cause
