"""Learns from a sample of the examples how to find the records in any text."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from phrasemill_core.columns import Column, Formats
from phrasemill_core.drafting.fallbacks import Fallbacks, draft_fallbacks
from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.exports.headers import read_header
from phrasemill_core.records import Example, type_key
from phrasemill_core.wording.alignment import Match, Values, align_copies, align_phrases
from phrasemill_core.wording.lexicon import Classes, Lexicon
from phrasemill_core.wording.tokens import Piece, tokenise
from phrasemill_training.generator.columns import types
from phrasemill_training.generator.columns.chance import (
    Settings,
    is_said,
    judge_settings,
    setting_of,
)
from phrasemill_training.generator.columns.cleaning import (
    counted_nouns,
    in_plural,
    plain_text,
    respelled,
    usual_spellings,
)
from phrasemill_training.generator.columns.phrases import with_own_grammar, with_phrases
from phrasemill_training.generator.columns.values import ValueReader, declared_formats, learn_format

PROBE_SIZE = 6_000
# Whether a column is said, and what `init` makes of it, shows in fewer rows.
_SMALL_PROBE = 1_500
# Beside a title, or in lower case, a column names the rows only if this share of its values differ.
_DISTINCT_NAMES = 0.8


@dataclass(frozen=True)
class Aligned:
    """An example, with the records marked in its text."""

    row: int
    text: str
    pieces: list[Piece]
    values: Values
    classes: Classes
    # The text with a value marked where it stands by chance, and why that is taken for chance.
    coincidence: tuple[list[Piece], Mapping[int, str]] | None = None


@dataclass(frozen=True)
class Columns:
    lexicon: Lexicon
    formats: Formats
    spellings: Mapping[str, str]
    settings: Settings
    # What `init` makes of the same rows.
    drafted: Fallbacks
    unsaid: Sequence[str] = ()
    # Each type that is a count, with a plural that follows it.
    counted: frozenset[tuple[int, str]] = frozenset()

    @cached_property
    def values(self) -> ValueReader:
        return ValueReader(self.lexicon, self.formats)

    def align(self, example: Example) -> Aligned:
        text = _plain(example, self.lexicon)
        return self.align_plain(example.row, text, self.values(example.records))

    def align_plain(self, row: int, text: str, values: Values) -> Aligned:
        lexicon, causes = self.lexicon, dict[int, str]()

        def is_meant(tokens: Sequence[Piece], match: Match) -> bool:
            cause = self.settings.coincidences.get(setting_of(tokens, match, lexicon))
            if cause:
                causes[tokens[match[1]].start] = cause
            return not cause

        pieces = respelled(align_copies(text, values, lexicon, is_meant), self.spellings)
        pieces = in_plural(pieces, self.counted)
        classes = tuple(
            sorted((kind, lexicon.types[kind].value_class(items)) for kind, items in values.items())
        )
        aligned = Aligned(row, text, align_phrases(pieces, values, lexicon), values, classes)
        if not causes:
            return aligned
        naive = respelled(align_copies(text, values, lexicon), self.spellings)
        return replace(aligned, coincidence=(naive, causes))


def _plain(example: Example, lexicon: Lexicon) -> str:
    values = [record.value for record in example.records]
    return plain_text(example.text, values, lexicon.grammar.is_english)


def learn_columns(
    examples: Sequence[Example],
    language: str,
    formats: Formats,
    list_columns: Sequence[str],
    declared: Sequence[Column],
) -> Columns:
    """What an editor has `declared` of a column is never learned."""
    blank = Lexicon(language, [])
    probe = [Example(one.records, _plain(one, blank)) for one in examples[:PROBE_SIZE]]
    drafted = draft_fallbacks([one.records for one in probe[:_SMALL_PROBE]], formats.locale)
    every = _every_type(probe, blank, formats, list_columns, declared, drafted)
    names = [column.name for column in declared if column.kind == "name"] or [drafted.name]
    # A first reading finds the types that are said; the second is by those alone.
    first = _read(probe[:_SMALL_PROBE], Columns(every, formats, {}, Settings(), drafted), names[0])
    shares = _said_shares(probe[:_SMALL_PROBE], first)
    said = [
        replace(kind, said_share=shares[at]) for at, kind in enumerate(every.types) if shares[at]
    ]
    if not said:
        raise InvalidArgumentError(
            "the texts do not say the values of any column. Check that the text column "
            "holds the descriptions, and that they spell values as the columns do"
        )
    twins = {
        type_key(kind.format.get(f"{of}_column", ""))
        for kind in said
        for of in ("unit", "currency")
    }
    unsaid = [
        kind.name
        for at, kind in enumerate(every.types)
        if not shares[at] and type_key(kind.name) not in twins
    ]
    return _read(
        probe, Columns(Lexicon(language, said), formats, {}, Settings(), drafted, unsaid), names[0]
    )


def _every_type(
    probe: Sequence[Example],
    blank: Lexicon,
    formats: Formats,
    list_columns: Sequence[str],
    declared: Sequence[Column],
    drafted: Fallbacks,
) -> Lexicon:
    inferred = Lexicon(blank.language, types.infer_types(probe, list_columns))
    for name in list_columns:
        if inferred.type_index(name) < 0:
            raise InvalidArgumentError(f"--list-column {name!r} is not a column with values")
    given, kinds = declared_formats(declared), []
    for kind in inferred.types:
        own = given.get(type_key(kind.name))
        if own is None:
            learned, is_coded = learn_format(kind, probe, drafted.columns.get(kind.name), formats)
            kinds.append(replace(kind, format=learned, is_coded=is_coded))
        elif own.get("kind") == "flag":
            # A phrase of the copy's must not stand in for the editor's.
            kinds += [] if "words" in own else [replace(kind, is_yes_no=True)]
        elif own.get("kind") != "skip":
            is_list = kind.is_list or own.get("kind") == "list"
            kinds.append(replace(kind, format=own, is_list=is_list, is_yes_no=False))
    return replace(inferred, types=kinds)


def _read(probe: Sequence[Example], columns: Columns, name: str) -> Columns:
    """Learns all that aligning a text depends on. `name` is the column that names a row."""
    lexicon, texts = columns.lexicon, [example.text for example in probe]
    rows = [columns.values(example.records) for example in probe]
    tokens = list(map(tokenise, texts))
    lexicon = types.with_neighbours(tokens, rows, lexicon)
    lexicon = replace(lexicon, list_joints=types.list_joints(tokens, rows, lexicon.grammar))
    copies = [align_copies(text, values, lexicon) for text, values in zip(texts, rows, strict=True)]
    subject = lexicon.type_index(name) if name else -1
    if subject < 0 or not types.may_be_subject(subject, copies, rows):
        subject = types.find_subject(copies, rows, lexicon.grammar)
        subject = -1 if subject >= 0 and _is_attribute(subject, rows, columns) else subject
    kinds = list(lexicon.types)
    if subject >= 0 and kinds[subject].format == {"kind": "text", "case": "lower"}:
        # The copy's "this amethyst" must not leave a sentence to open in lower case.
        kinds[subject] = replace(kinds[subject], format={})
    lexicon = replace(lexicon, types=kinds, subject=subject)
    spellings = usual_spellings(copies, lexicon.grammar.is_english)
    copies = [respelled(pieces, spellings) for pieces in copies]
    if not lexicon.grammar.is_english:
        lexicon = with_own_grammar(copies, rows, lexicon)
    lexicon = types.with_classes(rows, with_phrases(copies, rows, lexicon))
    settings, counted = judge_settings(tokens, rows, lexicon), counted_nouns(copies, lexicon)
    return replace(
        columns, lexicon=lexicon, spellings=spellings, settings=settings, counted=counted
    )


def _is_attribute(kind: int, rows: Sequence[Values], columns: Columns) -> bool:
    """A tutor may open most texts and is not the course, whose title the copy need not say."""
    drafted = columns.drafted
    values = [tuple(row[kind]) for row in rows if kind in row]
    repeats = len(set(values)) < _DISTINCT_NAMES * len(values)
    has_title = read_header(drafted.name).role == "name" if drafted.name else False
    is_unsaid = has_title and columns.lexicon.type_index(drafted.name) < 0
    own = columns.lexicon.types[kind]
    are_words = own.format.get("case") != "lower" and all(items[0].islower() for items in values)
    return own.name in drafted.sentences or (repeats and (is_unsaid or are_words))


def _said_shares(probe: Sequence[Example], columns: Columns) -> list[float]:
    """For each type, the share of its rows that say it, or 0 if chance explains them."""
    rows = [columns.values(example.records) for example in probe]
    having: dict[int, list[list[str]]] = {}
    for values in rows:
        for kind, items in values.items():
            having.setdefault(kind, []).append(items)
    hits: Counter[int] = Counter()
    shuffled: Counter[int] = Counter()
    places: Counter[int] = Counter()
    for example, values in zip(probe, rows, strict=True):
        places.update(values.keys())
        # The sample is in no order, so the next row with a type is as good as any other.
        others = {kind: having[kind][places[kind] % len(having[kind])] for kind in values}
        for counts, given in (hits, values), (shuffled, others):
            counts.update({one.type for one in columns.align_plain(0, example.text, given).pieces})
    shares = []
    for index, own in enumerate(columns.lexicon.types):
        cells = having.get(index, [[""]])
        # Chance cannot be told from a value that nearly every row has, unless that is a word.
        [(commonest, count)] = Counter(items[0] for items in cells).most_common(1)
        is_constant = count >= 0.7 * len(cells) and not commonest.replace(".", "").isdigit()
        by_chance = 0 if is_constant or own.phrases else shuffled[index]
        is_found = index in columns.settings.proven or is_said(hits[index], by_chance, len(cells))
        shares.append(round(hits[index] / len(cells), 3) if is_found else 0.0)
    return shares
