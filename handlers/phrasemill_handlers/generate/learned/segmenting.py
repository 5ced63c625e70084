"""Segments a given text by Viterbi, and turns it into a template that is safe to reuse."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from phrasemill_core.deadline import check_deadline
from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.formats import Trained
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.limits import MAX_SENTENCE_TOKENS, check_limit
from phrasemill_core.wording.alignment import align_copies, align_phrases, find_matches
from phrasemill_core.wording.lexicon import SHAPES
from phrasemill_core.wording.parts import Part, Template, sentences, slots
from phrasemill_core.wording.recurrence import Segment
from phrasemill_core.wording.tokens import SENTENCE_ENDS, Piece, ends_sentence, tokenise
from phrasemill_handlers.generate.drafts import Draft, Unit, Wording, joined
from phrasemill_handlers.generate.facts import Fact, classes_of
from phrasemill_handlers.generate.learned.network import Network
from phrasemill_handlers.generate.learned.pinning import Pinner
from phrasemill_handlers.generate.prose import Prose

Facts = Mapping[str, Fact]


class _Example(NamedTuple):
    facts: Facts
    # Where each value that stands outside a slot starts, and its words.
    strays: Mapping[int, str]
    skips_records: bool


class Segmenter:
    def __init__(self, trained: Trained, network: Network, pinner: Pinner, prose: Prose) -> None:
        self._lexicon, self._vocabulary = trained.lexicon, trained.vocabulary
        self._sentences = trained.repertoire.sentences
        self._network, self._pinner, self._prose = network, pinner, prose

    def segment(self, text: str, facts: Facts, others: list[str]) -> pb.SegmentResponse:
        """`others` holds the values of the records that learned sentences cannot say."""
        values = {fact.type: list(fact.items) for fact in facts.values()}
        # The limit on words alone would let through a text of 30,000 commas.
        check_limit("text", len(tokenise(text)), MAX_SENTENCE_TOKENS, "words and marks")
        pieces = align_phrases(align_copies(text, values, self._lexicon), values, self._lexicon)
        said = {self._lexicon.types[piece.type].name for piece in pieces if piece.type >= 0}
        if not said:
            raise InvalidArgumentError(
                "text says none of the records", "NOTHING_SAID", field="text"
            )
        reply, parts = pb.SegmentResponse(), []
        for first, size, state in self._viterbi(pieces, [facts[name] for name in said]):
            run, following = pieces[first : first + size], pieces[first + size : first + size + 1]
            start = run[0].start
            written = text[start : following[0].start if following else len(text)].rstrip()
            name = self._lexicon.types[run[0].type].name if run[0].type >= 0 else ""
            reply.segments.add(
                text=written,
                span=pb.Span(start=start, end=start + len(written)),
                state=state,
                record_indexes=facts[name].record_indexes if name else [],
            )
            words = "" if name and not run[0].value else " ".join(written.split())
            parts.append(Part(" " * run[0].spaced + words, state, name, run[0].value))
        copies = (
            fact.items for fact in facts.values() if not self._lexicon.types[fact.type].phrases
        )
        strays = self._strays(text, pieces, [*others, *(item for some in copies for item in some)])
        example = _Example(facts, strays, len(said) < len(facts))
        reply.template_id = self._reusable(tuple(parts), text, example, reply).id
        return reply

    def _viterbi(self, pieces: Sequence[Piece], said: Sequence[Fact]) -> list[Segment]:
        records = self._vocabulary.encode_records(classes_of(said, self._lexicon))
        # A template is cut into sentences between its parts.
        stops = (index for index, piece in enumerate(pieces) if piece.key in SENTENCE_ENDS)
        return self._network.segments(records, self._vocabulary.encode_typed(pieces), stops)

    def _strays(self, text: str, pieces: Sequence[Piece], values: list[str]) -> dict[int, str]:
        for piece in pieces:
            if piece.type >= 0:
                text = text[: piece.start] + "|".ljust(len(piece.text)) + text[piece.end :]
        tokens = tokenise(text)
        return {
            tokens[first].start: text[tokens[first].start : tokens[last].end]
            for _, first, last in find_matches(tokens, {0: [*values, *self._known_values]})
        }

    def _reusable(
        self, template: Template, text: str, example: _Example, reply: pb.SegmentResponse
    ) -> Wording:
        """Words stay as typed, except in a sentence that would carry this example's facts to
        other records. That one is worded anew around its slots, and the reply says so."""
        kept: list[Unit] = []
        said, spans = set[str](), (segment.span for segment in reply.segments)
        for sentence in sentences(template):
            check_deadline()
            own = [span for _, span in zip(sentence, spans, strict=False)]
            start, end = own[0].start, own[-1].end
            strays = (words for at, words in example.strays.items() if start <= at < end)
            fresh = [name for name in dict.fromkeys(slots(sentence)) if name not in said]
            said.update(fresh)
            if not (reason := self._flaw(sentence, fresh, strays, example.skips_records)):
                ends = not sentence[-1].type and ends_sentence(sentence[-1].text)
                kept.append(sentence if ends else (*sentence, Part(".")))
                continue
            first = {part.type: part for part in reversed(sentence) if part.type in fresh}
            once = tuple(
                part
                for part in sentence
                if first.get(part.type, part) is part and part.type in ("", *fresh)
            )
            anew = self._pinner.reworded(once, example.facts, not kept, True) if fresh else ()
            kept += anew
            draft = Draft(Wording(anew), frozenset(fresh), 0.0, example.facts, self._prose)
            reply.replaced.add(sentence=text[start:end], replacement=draft.text, reason=reason)
        return Wording(joined(kept))

    def _flaw(
        self, sentence: Template, fresh: list[str], strays: Iterable[str], skips_records: bool
    ) -> str:
        """Why the sentence cannot be said of other records, or ""."""
        words = "".join(" | " if part.type else part.text for part in sentence)
        tokens = tokenise(words)
        if fresh != slots(sentence):
            return "it says a record a second time"
        if number := next(
            (token.text for token in tokens if any(map(str.isdigit, token.text))), ""
        ):
            return f"it holds the number {number[:40]}, which no record gives"
        if stray := next(iter(strays), ""):
            return f"it holds the value “{stray[:100]}”, which would be said of every row"
        if not words.isprintable():
            return "it holds a control character"
        # Where a record was not found, a strange word may be saying it.
        for token in tokens:
            is_strange = token.key not in self._used_words and token.text.isalpha()
            if skips_records and is_strange and self._lexicon.grammar.is_content(token):
                return (
                    f"“{token.text[:100]}” may say a record in words that the model does not know"
                )
        # Such as the first of "a cheap pub", which would become "a high pub".
        keys = {token.key for token in tokens}
        for name in fresh:
            kind = self._lexicon.types[self._lexicon.type_index(name)]
            if kind.needs_label and keys.isdisjoint(label.strip("-") for label in kind.labels):
                return f"no word tells that the value is the {name}, so another would be unclear"
        return ""

    @cached_property
    def _used_words(self) -> set[str]:
        used = {part for one in self._sentences if one.status == "used" for part in one.parts}
        return {token.key for part in used for token in tokenise(part.text)}

    @cached_property
    def _known_values(self) -> list[str]:
        return [
            value.removeprefix("…, ")
            for kind in self._lexicon.types
            for value in (kind.phrases or kind.classes[len(SHAPES) :])
        ]
