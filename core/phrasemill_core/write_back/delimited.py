"""Puts texts into the lines of a CSV or TSV file, and leaves every other character."""

from collections.abc import Iterator
from operator import eq

from phrasemill_core.safe_files import inert
from phrasemill_core.tables.delimited import NO_SEPARATOR, cell_span, split_rows
from phrasemill_core.tables.rows import Table, clean_cell
from phrasemill_core.write_back.texts import Target, Texts


def copy_delimited(
    lines: Iterator[str], table: Table, header_row: int, target: Target, texts: Texts
) -> Iterator[str]:
    width, separator = len(table.columns), table.separator
    read_by = separator if width > 1 else NO_SEPARATOR
    for number, (cells, row) in enumerate(split_rows(lines, read_by), 1):
        if isinstance(cells, str) or not cells or number < header_row:
            yield row
            continue
        text = texts.take(number)
        if text is None and target.is_new and len(cells) == width:
            # Joined files repeat their header.
            is_repeat = width > 1 and all(map(eq, map(clean_cell, cells), table.columns))
            text = target.name if number == header_row or is_repeat else ""
        if text is None:
            yield row
            continue
        start, end = cell_span(row, read_by, min(target.index, len(cells) - 1))
        old = row[start:end]
        new = _written(text, separator, _is_quoted(old))
        if absent := max(0, target.index + 1 - len(cells)):
            # Beside a second column, a lone column's commas need quotes.
            kept = _quoted(old) if separator in old and not _is_quoted(old) else old
            new = kept + separator * absent + new
        yield row[:start] + new + row[end:]


def _written(text: str, separator: str, always_quoted: bool) -> str:
    text = inert(text)
    # Readers of TSV often know no quoting, so a mark for inches stays bare there.
    has_quote = text.lstrip().startswith('"') if separator == "\t" else '"' in text
    needs_quotes = has_quote or separator in text or "\n" in text or "\r" in text
    return _quoted(text) if needs_quotes or always_quoted else text


def _is_quoted(cell: str) -> bool:
    cell = cell.strip(" ")
    return cell.startswith('"') and cell.endswith('"')


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
