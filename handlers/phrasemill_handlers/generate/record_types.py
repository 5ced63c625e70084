"""A model's record types: those that it learned, and the columns that an editor declares."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from phrasemill_core.columns import Column, Formats, UnreadableError, Value, read_cell
from phrasemill_core.columns.column import AMOUNTS
from phrasemill_core.columns.reading import loose
from phrasemill_core.records import type_key
from phrasemill_core.wording.lexicon import Lexicon, RecordType, type_words
from phrasemill_core.wording.locales import default_formats


class Condition(NamedTuple):
    """One entry of a sentence's `when`."""

    column: str
    # As the editor wrote them, and as `comparable` gives them.
    cells: tuple[str, ...]
    values: frozenset[object]


class UnknownTypeError(ValueError):
    def __init__(self, name: str, cause: str) -> None:
        super().__init__(f"{{{name}}} {cause}")
        self.name = name[:100].encode(errors="replace").decode()


def comparable(column: Column, value: Value) -> object:
    is_free_text = isinstance(value.content, str) and column.kind not in ("choice", "flag")
    return loose(str(value.content)) if is_free_text else value


class RecordTypes:
    def __init__(
        self,
        lexicon: Lexicon,
        table: Mapping[str, Sequence[str]],
        declared: Iterable[Column],
        formats: Formats,
    ) -> None:
        """`table` has the columns that the bundle was made from, with example values."""
        self.lexicon, self.formats = lexicon, formats
        # Learned sentences are mixed with an editor's only where both are in one language.
        self.has_own_language = formats.language == default_formats(lexicon.language).language
        self.examples = {type_key(name): list(values) for name, values in table.items()}
        self._columns = {type_key(name): Column(name) for name in table}
        # The place in the lexicon of each column that learned sentences may say.
        self.learned: dict[str, int] = {}
        for index, kind in enumerate(lexicon.types):
            self._columns[type_key(kind.name)] = _as_column(kind, index, lexicon)
            self.learned[kind.name] = index
        self.written = tuple(declared)
        # A format that training took from the copy holds until the editor declares another.
        formatted = (_formatted(kind) for kind in lexicon.types if kind.format)
        columns = {type_key(column.name): column for column in (*formatted, *self.written)}
        self.declared = [self._declare(column) for column in columns.values()]
        twins = (self._columns[type_key(name)].twin for name in self.declared)
        self.twins = {
            name: self._columns.setdefault(type_key(twin), Column(twin, "skip")).name
            for name, twin in zip(self.declared, twins, strict=True)
            if twin
        }
        names = [column.name for column in self._columns.values() if column.kind == "name"]
        learned_subject = [lexicon.types[lexicon.subject].name] if lexicon.subject >= 0 else []
        self.subject = next(iter([*learned_subject, *names]), "")

    def _declare(self, column: Column) -> str:
        index = self.lexicon.type_index(column.name)
        words = column.words
        if index >= 0:
            kind = self.lexicon.types[index]
            column = replace(column, name=kind.name)
            is_plain_flag = column.kind == "flag" and not words
            # A learned phrase must not stand in for what the column declares.
            if is_plain_flag and kind.is_yes_no and kind.phrases:
                words = self._columns[type_key(kind.name)].words
            elif kind.phrases or column.kind in ("flag", "skip"):
                del self.learned[kind.name]
        if column.kind == "flag" and not words and self.formats.is_english:
            words = _flag_words(column.name)
        self._columns[type_key(column.name)] = replace(column, words=words)
        return column.name

    def find(self, name: str) -> Column | None:
        return self._columns.get(type_key(name))

    def columns(self) -> list[Column]:
        return list(self._columns.values())

    def sayable(self, name: str) -> Column:
        """The column for a slot or a `when`. Raises ValueError that says what is wrong."""
        column = self.find(name)
        if column is None:
            known = ", ".join(each.name for each in self.columns() if each.kind != "skip")
            cause = f"is not a record type: declare it under columns, or use one of: {known}"
            raise UnknownTypeError(name, cause)
        if column.kind == "skip":
            raise UnknownTypeError(name, "is skipped: give it another kind under columns")
        return column

    def condition(self, name: str, cells: Sequence[str]) -> Condition:
        column = self.sayable(name)
        try:
            values = [value for cell in cells for value in self._read(column, cell)]
        except UnreadableError as error:
            raise ValueError(f"when has a value that {column.name} never holds: {error}") from None
        if not values:
            raise ValueError(f"when gives {column.name} no value that is a fact")
        return Condition(
            column.name, tuple(cells), frozenset(comparable(column, value) for value in values)
        )

    def _read(self, column: Column, cell: str) -> tuple[Value, ...]:
        if column.kind in AMOUNTS:
            column = replace(column, decimal=column.decimal if "," in cell else ".")
        return read_cell(column, cell, self.formats.locale)


def _formatted(kind: RecordType) -> Column:
    column = Column(kind.name, **kind.format)
    return replace(column, missing=tuple(column.missing))


def _as_column(kind: RecordType, index: int, lexicon: Lexicon) -> Column:
    """A learned type, as an editor's sentence says it."""
    if not (kind.is_yes_no and kind.phrases):
        return Column(kind.name, "name" if index == lexicon.subject else "text")
    phrases = reversed(kind.phrases.items())
    words = {"true" if value == "yes" else "false": phrase for phrase, value in phrases}
    if "true" in words and lexicon.grammar.is_english:
        words = _flag_words(kind.name, words["true"]) | words
    return Column(kind.name, "flag", words=words)


def _flag_words(name: str, phrase: str = "") -> dict[str, str]:
    """`is_waterproof` says "waterproof" or "not waterproof", and `has_lock` "lock" or "no lock"."""
    first, *rest = type_words(name) or [name]
    phrase = phrase or " ".join(rest if rest and first in ("is", "has") else [first, *rest])
    return {"true": phrase, "false": f"{'no' if first == 'has' else 'not'} {phrase}"}
