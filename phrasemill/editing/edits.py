"""What each of the page's controls does to the file."""

import difflib
from collections.abc import Mapping
from typing import Any

from phrasemill.editing.document import Document
from phrasemill.editing.evidence import own_listings
from phrasemill.editing.sentences import Sentence
from phrasemill.editing.working_copy import Version
from phrasemill_core.columns.column import AMOUNTS
from phrasemill_core.drafting.fallbacks import Fallbacks
from phrasemill_core.errors import FailedPreconditionError, InvalidArgumentError
from phrasemill_core.records import type_key
from phrasemill_core.wording.sources import escaped, slot_source
from phrasemill_handlers.generate.sentences.syntax import Slot


class Editor:
    def __init__(self, version: Version, known: list[str], guesses: Fallbacks | None) -> None:
        """`known` are the columns of the table that the bundle was made from."""
        self._version, self._document = version, version.document
        self._known, self._guesses = known, guesses

    def apply(self, edit: Mapping[str, Any]) -> Document:
        """`do` names one of the methods below, and the other keys are its arguments."""
        arguments = dict(edit)
        change = getattr(self, f"_do_{arguments.pop('do')}")
        document: Document = change(**arguments)
        return document

    def _do_file(self, old: str, text: str) -> Document:
        if old != self._document.text:
            raise _behind()
        return Document(text)

    def _do_approved_only(self, value: bool) -> Document:
        if value and not (self._document.sentences or self._document.template_names):
            raise FailedPreconditionError("no sentence is listed", "NO_OWN_SENTENCE")
        return self._document.with_setting("approved_only", value)

    def _do_ban(self, kind: str, item: str, is_banned: bool) -> Document:
        return self._document.with_ban(kind, item.strip(), is_banned)

    def _do_move(self, old: object, past: object) -> Document:
        return self._document.with_sentence_moved(self._place_of(old), self._place_of(past))

    def _do_remove(self, old: object) -> Document:
        return self._replaced(self._document, self._place_of(old), None)

    def _do_reword(self, old: object, sentence: object) -> Document:
        new = self._checked(Sentence.of(sentence))
        return self._replaced(self._document, self._place_of(old), new)

    def _do_add(self, sentence: object, replaces: str = "") -> Document:
        """`replaces` names a learned sentence, which is banned in favour of the new one."""
        new = self._checked(Sentence.of(sentence))
        if any(new.identity == old.identity for old in self._document.sentences):
            raise InvalidArgumentError("that sentence is listed already", "SENTENCE_LISTED")
        document = self._document.with_new_sentence(self._place_for(new), new)
        return document.with_ban("templates", replaces, True) if replaces else document

    def _do_column(self, name: str, keys: dict[str, Any]) -> Document:
        """Sentences follow: they lose what can no longer be said, or gain one for a new column."""
        key, kind = type_key(name), keys["kind"]

        def is_gone(slot: Slot) -> bool:
            is_unfit = kind == "skip" or (slot.form == "lowest" and kind not in AMOUNTS)
            return is_unfit and type_key(slot.column) == key

        def pruned(line: str) -> str | None:
            left = Sentence(line).without(is_gone)
            return left.say if left else None

        document = self._document.with_column(name, keys).with_lines(pruned)
        for place, old in reversed(list(enumerate(self._document.sentences))):
            if (new := old.without(is_gone)) != old:
                document = self._replaced(document, place, new)
        was_said = key in (type_key(each.name) for each in self._version.model.record_types)
        if kind != "skip" and not was_said:
            for sentence in self._plain_sentences(name, keys):
                document = document.with_new_sentence(len(document.sentences), sentence)
        return document

    def _place_of(self, item: object) -> int:
        """By its words, so that a page which has missed a change cannot edit the wrong one."""
        identities = [each.identity for each in self._document.sentences]
        if (wanted := Sentence.of(item).identity) not in identities:
            raise _behind()
        return identities.index(wanted)

    def _replaced(self, document: Document, place: int, new: Sentence | None) -> Document:
        """A ban names a sentence by its words, so a banned one goes together with its ban."""
        bans = document.bans("templates")
        name = own_listings(self._version)[place].name if bans else ""
        if name in bans:
            return document.with_sentence(place, None).with_ban("templates", name, False)
        return document.with_sentence(place, new)

    def _plain_sentences(self, name: str, keys: dict[str, Any]) -> list[Sentence]:
        guesses, kind = self._guesses, keys["kind"]
        if guesses and name in guesses.sentences and guesses.columns[name].kind == kind:
            stock = guesses.sentences[name]
            return [Sentence(say, {when[0]: [when[1]]} if when else {}) for say, when in stock]
        if kind == "flag" and "words" not in keys:
            return [Sentence(f"{escaped(name)}: {each}.", {name: [each]}) for each in ("yes", "no")]
        return [Sentence(f"{escaped(name)}: {slot_source(name)}.")]

    def _place_for(self, new: Sentence) -> int:
        """Before the first that says one of its columns, or it would never get its turn."""
        types = self._version.model.record_types
        subject = {type_key(each.name) for each in types if each.kind == "name"}
        sentences = self._document.sentences
        rivals = (
            place
            for place, old in enumerate(sentences)
            # A text still opens with the name.
            if old.keys & new.keys and old.keys & subject <= new.keys
        )
        return next(rivals, 0 if new.keys & subject else len(sentences))

    def _checked(self, sentence: Sentence) -> Sentence:
        if not sentence.say:
            raise InvalidArgumentError("the sentence is empty", "EMPTY", field="say")
        declared = self._document.columns
        skipped = {type_key(name) for name, keys in declared.items() if keys["kind"] == "skip"}
        said = [each.name for each in self._version.model.record_types]
        sayable = {type_key(name): name for name in (*self._known, *declared, *said)}
        for name in sentence.columns:
            if type_key(name) in skipped:
                raise InvalidArgumentError(f"{name} is skipped", "COLUMN_SKIPPED", column=name)
            if type_key(name) not in sayable:
                near = difflib.get_close_matches(type_key(name), sayable, 1, 0.5)
                nearest = sayable[near[0]] if near else ""
                raise InvalidArgumentError(
                    f"{name} is not a column", "UNKNOWN_COLUMN", column=name, nearest=nearest
                )
        return sentence


def _behind() -> FailedPreconditionError:
    return FailedPreconditionError("another page has changed this", "PAGE_BEHIND")
