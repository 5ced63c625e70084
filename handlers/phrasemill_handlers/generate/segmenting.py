"""Segments a given text by Viterbi, and turns it into a template that is safe to reuse."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.limits import check_limit
from phrasemill_core.wording.alignment import align_copies, align_phrases, find_matches
from phrasemill_core.wording.lexicon import SHAPES, Lexicon
from phrasemill_core.wording.phrasebook import Part, Template
from phrasemill_core.wording.tokens import SENTENCE_ENDS, Piece, ends_sentence, tokenise
from phrasemill_core.wording.viterbi import viterbi
from phrasemill_core.wording.vocabulary import END, UNKNOWN, Vocabulary
from phrasemill_handlers.generate.facts import Fact, classes_of
from phrasemill_handlers.generate.pinning import Pinner
from phrasemill_handlers.generate.templates import sentences, slots, template_id
from phrasemill_handlers.handler import HandlerOptions
from phrasemill_handlers.runtimes import Graph, load_graph

# Words and marks. The limit on words alone would let through a text of 30,000 commas.
MAX_PIECES = 2_048


class Segmenter:
    def __init__(
        self,
        folder: Path,
        lexicon: Lexicon,
        vocabulary: Vocabulary,
        pinner: Pinner,
        options: HandlerOptions,
    ) -> None:
        self._folder, self._options = folder, options
        self._lexicon, self._vocabulary, self._pinner = lexicon, vocabulary, pinner

    @cached_property
    def _lattice(self) -> Graph:
        return load_graph(self._folder, "lattice", self._options.runtime, self._options.device)

    def segment(
        self, text: str, facts: Mapping[str, Fact], others: list[str]
    ) -> pb.SegmentResponse:
        """`others` holds the values of the records that learned sentences cannot say."""
        values = {fact.type: list(fact.items) for fact in facts.values()}
        check_limit("text", len(tokenise(text)), MAX_PIECES, "words and marks")
        pieces = align_phrases(align_copies(text, values, self._lexicon), values, self._lexicon)
        said = {self._lexicon.types[piece.type].name for piece in pieces if piece.type >= 0}
        if not said:
            raise InvalidArgumentError(
                "text says none of the records", "NOTHING_SAID", field="text"
            )
        reply = pb.SegmentResponse()
        parts = []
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
        reply.template_id = template_id(
            self._reusable(tuple(parts), facts, others, len(said) < len(facts))
        )
        return reply

    def _viterbi(self, pieces: Sequence[Piece], said: Sequence[Fact]) -> list[tuple[int, int, int]]:
        records = self._vocabulary.encode_records(classes_of(said, self._lexicon))
        is_english = self._lexicon.grammar.is_english
        known = [
            one._replace(text="a") if is_english and one.key == "an" else one for one in pieces
        ]
        tokens = [*self._vocabulary.encode(known), END]
        emissions, transitions = self._lattice(np.array([records]), np.array([tokens]))
        lattice = emissions[0].copy()
        for index, piece in enumerate(pieces):
            # A template is cut into sentences between its parts.
            if piece.key in SENTENCE_ENDS:
                for back in range(min(index + 1, lattice.shape[1])):
                    lattice[index - back, back + 1 :] = -np.inf
        return viterbi(lattice, transitions[0])[0][:-1]

    def _reusable(
        self,
        template: Template,
        facts: Mapping[str, Fact],
        other_values: list[str],
        skips_records: bool,
    ) -> Template:
        """Words stay as typed, except in a sentence that would carry this example's facts to
        other records. That one is worded anew around its slots."""
        kept: Template = ()
        values = [
            *other_values,
            *(
                item
                for fact in facts.values()
                for item in fact.items
                if not self._lexicon.types[fact.type].phrases
            ),
        ]
        for sentence in sentences(template):
            fresh = [name for name in dict.fromkeys(slots(sentence)) if name not in slots(kept)]
            words = "".join(" | " if part.type else part.text for part in sentence)
            is_safe = not (
                self._holds_a_fact(words, values, skips_records) or self._has_bare_value(sentence)
            )
            if fresh == slots(sentence) and is_safe:
                kept += sentence
            elif fresh:
                first = {part.type: part for part in reversed(sentence)}
                once = tuple(
                    part
                    for part in sentence
                    if not part.type or (part.type in fresh and first[part.type] is part)
                )
                kept += self._pinner.reworded(once, facts, not kept)
        ends = not kept[-1].type and ends_sentence(kept[-1].text)
        return kept if ends else (*kept, Part("."))

    def _has_bare_value(self, sentence: Template) -> bool:
        """Such as the first of "a cheap pub", which would become "a high pub"."""
        words = {token.key for part in sentence for token in tokenise(part.text)}
        kinds = (self._lexicon.types[self._lexicon.type_index(name)] for name in slots(sentence))
        return any(
            kind.needs_label and words.isdisjoint(label.strip("-") for label in kind.labels)
            for kind in kinds
        )

    def _holds_a_fact(self, words: str, values: list[str], skips_records: bool) -> bool:
        if any(map(str.isdigit, words)) or not words.isprintable():
            return True
        tokens = tokenise(words)
        if find_matches(tokens, {0: [*values, *self._known_values]}):
            return True
        # Where a record was not found, a strange word may be saying it.
        strange = [
            token
            for token, known in zip(tokens, self._vocabulary.encode(tokens), strict=True)
            if known == UNKNOWN and token.text.isalpha() and self._lexicon.grammar.is_content(token)
        ]
        return skips_records and bool(strange)

    @cached_property
    def _known_values(self) -> list[str]:
        return [
            value.removeprefix("…, ")
            for kind in self._lexicon.types
            for value in (kind.phrases or kind.classes[len(SHAPES) :])
        ]
