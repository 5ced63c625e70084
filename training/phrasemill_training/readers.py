"""Training examples from a user's table, or from WikiBio's own files."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice, repeat
from pathlib import Path

from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.exports.cells import unescaped, with_line_breaks
from phrasemill_core.exports.descriptions import copy_column
from phrasemill_core.exports.reading import ReadRow, read_products
from phrasemill_core.exports.shape import Shape
from phrasemill_core.records import Example, Record, type_key
from phrasemill_core.tables import NOTATION_COLUMN, TEXT_COLUMNS, Row, open_table
from phrasemill_core.text_files import file_error, read_lines

_BOX_TOKEN = re.compile(r"([^:]+?)(?:_\d+)?:(.*)")


def read_examples(
    path: Path,
    text_column: str | None = None,
    ignore_columns: Sequence[str] = (),
    encoding: str = "utf-8",
    shape: Shape | None = None,
) -> Iterator[Example]:
    """One example per row, per product of an export of this `shape`, or per text where JSON lists
    several. A text may be empty."""
    ignored = {type_key(column) for column in ignore_columns}
    met: set[str] = set()
    if path.suffix.lower() == ".box":
        examples = _read_wikibio(path, encoding)
    else:
        examples = _read_table(path, text_column, ignored, met, encoding, shape)
    for example in examples:
        met.update(type_key(record.type) for record in example.records)
        records = tuple(r for r in example.records if type_key(r.type) not in ignored)
        yield Example(records, example.text, example.row)
    # A misspelt name would let the model say the very column that it must not.
    for column in ignore_columns:
        if type_key(column) not in met:
            raise file_error(path, f"--ignore-column {column!r} is not one of its columns")


def _read_table(
    path: Path,
    text_column: str | None,
    ignored: set[str],
    met: set[str],
    encoding: str,
    shape: Shape | None,
) -> Iterator[Example]:
    """Adds the keys of the table's columns to `met`."""
    wanted = [text_column] if text_column else TEXT_COLUMNS
    expected = [*wanted, *ignored, NOTATION_COLUMN, *(shape.seen if shape else ())]
    with open_table(path, expected, encoding) as table:
        column = table.find_column(wanted)
        if not (column or text_column):
            column = table.find_column([copy_column(table.columns)])
        if column is None:
            raise file_error(
                path,
                f"no column is called {' or '.join(wanted)}. Name the one that holds the example "
                f"texts with --text-column. The columns are: {table.column_list()}",
            )
        met.update(map(type_key, table.columns))
        # An ignored mr column is skipped here, since it need not hold records at all.
        skipped = {*TEXT_COLUMNS, type_key(column), *(ignored & {NOTATION_COLUMN})}
        read: ReadRow = partial(_records, skipped)
        if shape:
            table, read = read_products(table, shape, None, keeps_cells=True)
        for row in table.rows:
            try:
                found = read(row)
            except InvalidArgumentError as error:
                raise file_error(path, f"row {row.number}: {error.message}") from error
            records = tuple(one for one in found or () if type_key(one.type) not in skipped)
            for text in () if found is None else row.values(column) or [""]:
                yield Example(records, with_line_breaks(unescaped(text)), row.number)


def _records(skipped: set[str], row: Row) -> list[Record]:
    return [Record(name, unescaped(cell)) for name, cell in row.records(skipped)]


def _read_wikibio(boxes: Path, encoding: str) -> Iterator[Example]:
    """Pairs each infobox with its article's first sentence; `.nb` counts an article's lines."""
    sentence_path, count_path = boxes.with_suffix(".sent"), boxes.with_suffix(".nb")
    sentences = read_lines(sentence_path, encoding)
    counts = read_lines(count_path, encoding) if count_path.exists() else repeat("1")
    mismatch = file_error(
        sentence_path, f"its lines do not match {boxes.name} and the counts in {count_path.name}"
    )
    for number, box in enumerate(read_lines(boxes, encoding), 1):
        count = next(counts, "").strip()
        article = list(islice(sentences, int(count))) if count.isdecimal() else []
        if article:
            yield Example(_infobox_records(box), article[0].strip(), number)
        elif box.strip():
            raise mismatch
    if any(line.strip() for line in sentences):
        raise mismatch


def _infobox_records(box: str) -> tuple[Record, ...]:
    """Joins `name_1:ada name_2:lovelace` into one record."""
    words: defaultdict[str, list[str]] = defaultdict(list)
    for token in box.split():
        match = _BOX_TOKEN.fullmatch(token)
        if match and match[2] not in ("", "<none>"):
            words[match[1]].append(match[2])
    return tuple(Record(name, " ".join(value)) for name, value in words.items())
