"""Checks the destination, collects the texts, and has the copy written in the input's format."""

import codecs
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.records import type_key
from phrasemill_core.safe_files import MAX_SHEET_CELL_CHARS, replacing, spool_beside
from phrasemill_core.tables.rows import Origin, Table, clean_cell
from phrasemill_core.text_files import STANDARD_INPUT, file_error
from phrasemill_core.write_back.delimited import copy_delimited
from phrasemill_core.write_back.json_objects import copy_json
from phrasemill_core.write_back.texts import Target, Texts

# Numbers and dates are set with these narrow spaces, which older encodings lack.
_WIDER_SPACES = str.maketrans("\u202f\u2009", "\xa0\xa0")
_BIG_ENDIAN_MARKS = (codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)


@contextmanager
def writing_into(
    table: Table, column: str, output: Path, force: bool = False
) -> Iterator[Callable[[int, str], None]]:
    """Yields a function that takes a row's number and its text, in rising order of rows.

    `output` appears when the block ends without an error. It may be the input only with `force`.
    """
    origin = _checked_origin(table, output, force)
    name = _storable(clean_cell(column), origin, "--into")
    target = _target(table, origin, name)
    last_number = 0
    with spool_beside(output) as spool:

        def put(number: int, text: str) -> None:
            nonlocal last_number
            if number <= last_number:
                raise ValueError(f"row {number} comes after row {last_number}")
            last_number = number
            spool.write(f"{number} {json.dumps(_storable(text, origin, f'row {number}'))}\n")

        yield put
        spool.seek(0)
        spooled = (line.split(" ", 1) for line in spool)
        texts = Texts((int(number), json.loads(text)) for number, text in spooled)
        with replacing(output) as staging:
            _copy(table, origin, target, texts, staging)
            if texts.next_row:
                raise file_error(origin.path, f"row {texts.next_row} is no longer there")


def _checked_origin(table: Table, output: Path, force: bool) -> Origin:
    origin = table.origin
    if origin is None:
        raise InvalidArgumentError("--into needs a table with a header", field="into")
    if origin.path == STANDARD_INPUT or not origin.path.is_file():
        raise InvalidArgumentError("--into needs a file as --input, not a pipe", field="into")
    suffix = origin.path.suffix.lower()
    if output.is_dir() or (suffix and output.suffix.lower() != suffix):
        raise file_error(
            output,
            "--into writes a copy of the input, so --output must be a file"
            + (f" that ends in {suffix}" if suffix else ""),
        )
    if not force and output.exists() and output.samefile(origin.path):
        raise file_error(output, "this is the input. Choose another --output, or add --force")
    return origin


def _target(table: Table, origin: Origin, name: str) -> Target:
    if not type_key(name):
        raise InvalidArgumentError("--into needs a column's name", field="into")
    alike = [i for i, column in enumerate(table.columns) if type_key(column) == type_key(name)]
    places = [i for i in alike if table.columns[i] == name] or alike
    if len(places) > 1:
        raise file_error(origin.path, f"{len(places)} columns are called {name!r}: rename one")
    if places:
        return Target(table.columns[places[0]], places[0], is_new=False)
    return Target(name, len(table.columns), is_new=True)


def _storable(text: str, origin: Origin, where: str) -> str:
    if origin.format == "workbook" and len(text) > MAX_SHEET_CELL_CHARS:
        limit = f"a cell holds {MAX_SHEET_CELL_CHARS:,}"
        raise file_error(origin.path, f"{where}: the text has {len(text):,} characters; {limit}")
    try:
        if not codecs.lookup(origin.encoding).name.startswith("utf"):
            text = text.translate(_WIDER_SPACES)
        text.encode(origin.encoding)
    except UnicodeEncodeError as error:
        raise file_error(
            origin.path,
            f"{where}: {text[error.start]!r} cannot be written in {origin.encoding}. "
            "Save the file as UTF-8",
        ) from error
    return text


def _copy(table: Table, origin: Origin, target: Target, texts: Texts, staging: Path) -> None:
    if origin.format == "workbook":
        from phrasemill_core.write_back.workbook import copy_workbook

        copy_workbook(origin, target, texts, staging)
        return
    encoding = _exact_encoding(origin)
    with (
        origin.path.open(encoding=encoding, newline="") as lines,
        staging.open("w", encoding=encoding, newline="") as copy,
    ):
        if origin.format == "json":
            copy.writelines(copy_json(lines, origin.path, target, texts))
        else:
            copy.writelines(copy_delimited(lines, table, origin.header_row, target, texts))


def _exact_encoding(origin: Origin) -> str:
    """One that passes a byte-order mark through, and adds none."""
    name = codecs.lookup(origin.encoding).name.removesuffix("-sig")
    if name not in ("utf-16", "utf-32"):
        return name
    with origin.path.open("rb") as file:
        return name + ("-be" if file.read(4).startswith(_BIG_ENDIAN_MARKS) else "-le")
