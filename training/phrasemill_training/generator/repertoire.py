"""Joins the stages: the used sentences as the network segments them, and the texts made of them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from phrasemill_core.model_folder import RESUME_NOTES, read_json, write_json
from phrasemill_core.wording.parts import Template
from phrasemill_core.wording.recurrence import Segment
from phrasemill_core.wording.repertoire import Fallback, LearnedSentence, Repertoire
from phrasemill_core.wording.vocabulary import END, Vocabulary
from phrasemill_training.generator.hsmm.corpus import Corpus, Encoded
from phrasemill_training.generator.hsmm.network import Hsmm
from phrasemill_training.generator.hsmm.templates import InContext, segmentations
from phrasemill_training.generator.sentences.retelling import Retellings, Retold
from phrasemill_training.generator.sentences.selection import Sentences, as_part, with_articles
from phrasemill_training.generator.sentences.statements import Words, slot_types

MAX_TEMPLATES, MAX_RETIRED = 1_000, 5_000


def _wording(template: Template) -> str:
    """All that a stored name depends on. Another network would cut it into other segments."""
    return "".join(part.text + f"{{{part.type}}}" * bool(part.type) for part in template)


class Segmented:
    """The used sentences' segments. They are found once, when first asked for, and then saved with
    each checkpoint, since further training would move them."""

    def __init__(
        self, sentences: Sentences, retold: Retellings, vocabulary: Vocabulary, model: Hsmm
    ) -> None:
        self._sentences, self._retold = sentences, retold
        self._vocabulary, self._model = vocabulary, model
        self._found: list[list[Segment]] | None = None

    def save(self, folder: Path) -> None:
        if self._found is not None:
            write_json(folder / RESUME_NOTES, self._found)

    def restore(self, folder: Path) -> None:
        if (folder / RESUME_NOTES).is_file():
            self._found = read_json(folder / RESUME_NOTES)

    @cached_property
    def _segments(self) -> dict[Words, list[Segment]]:
        used = self._sentences.used
        if self._found is None:
            self._found = segmentations(self._model.eval(), list(map(self._in_context, used)))
        return dict(zip(used, self._found, strict=True))

    def _in_context(self, words: Words) -> InContext:
        """A later sentence is read after the commonest opening that leaves it its records."""
        lexicon, own = self._sentences.lexicon, set(slot_types(words))
        is_opening = lexicon.subject < 0 or lexicon.subject in own
        openings = (each for each in self._sentences.used if lexicon.subject in slot_types(each))
        fitting = (each for each in openings if own.isdisjoint(slot_types(each)))
        before = () if is_opening else next(fitting, ())
        classes = [
            (piece.type, kind.value_class([piece.value] if piece.value else kind.examples[:1]))
            for piece in before + words
            if piece.type >= 0 and (kind := lexicon.types[piece.type])
        ]
        text = self._vocabulary.encode(before + words), self._vocabulary.encode_records(classes)
        return InContext(text, len(before))

    @cached_property
    def corpus(self) -> Corpus:
        return Corpus(map(self._encoded, self._retold.lessons), is_segmented=True)

    def _encoded(self, text: Retold) -> Encoded:
        steps = [
            number
            for words in text.sentences
            for first, size, state in self._segments[words]
            for offset, token in enumerate(self._vocabulary.encode(words[first : first + size]))
            for number in (token, state, offset)
        ]
        return [*steps, END, self._model.end_state, 0], self._vocabulary.encode_records(
            text.classes
        )

    def repertoire(self, fallbacks: list[Fallback], retired: Sequence[Template]) -> Repertoire:
        used = {
            words: self._with_parts(words, each) for words, each in self._sentences.used.items()
        }
        templates = [
            (tuple(part for words in text for part in used[words].parts), count)
            for text, count in Counter(self._retold.examples).most_common(MAX_TEMPLATES)
        ]
        current = [*(each for each, _ in templates), *(each.parts for each in used.values())]
        earlier = {_wording(each): each for each in retired}
        for each in current:
            earlier.pop(_wording(each), None)
        kept = list(earlier.values())[:MAX_RETIRED]
        return Repertoire([*used.values(), *self._sentences.unused], fallbacks, templates, kept)

    def _with_parts(self, words: Words, sentence: LearnedSentence) -> LearnedSentence:
        lexicon = self._sentences.lexicon
        runs = [(slice(first, first + size), state) for first, size, state in self._segments[words]]
        written = with_articles(words, lexicon)
        return replace(
            sentence,
            parts=tuple(as_part(written[run], state, lexicon) for run, state in runs),
            tokens=tuple(tuple(self._vocabulary.encode(words[run])) for run, _ in runs),
        )
