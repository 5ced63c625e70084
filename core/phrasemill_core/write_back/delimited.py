"""Puts texts into the lines of a CSV or TSV file, and leaves every other character."""

from collections.abc import Iterator

from phrasemill_core.safe_files import inert
from phrasemill_core.tables.delimited import NO_SEPARATOR, split_rows, written_cells
from phrasemill_core.tables.rows import Table, clean_cell
from phrasemill_core.write_back.texts import Target, Texts


def copy_delimited(
    lines: Iterator[str], table: Table, header_row: int, target: Target, texts: Texts
) -> Iterator[str]:
    width = len(table.columns)
    read_by = table.separator if width > 1 else NO_SEPARATOR
    for number, (cells, row) in enumerate(split_rows(lines, read_by), 1):
        text = texts.take(number)
        if text is None and target.is_new and number >= header_row and isinstance(cells, list):
            # Joined files repeat their header.
            if number == header_row or (width > 1 and [*map(clean_cell, cells)] == table.columns):
                text = target.name
            elif len(cells) == width:
                text = ""
        yield row if text is None else _with_cell(row, read_by, table.separator, target, text)


def _with_cell(row: str, read_by: str, separator: str, target: Target, text: str) -> str:
    body = row.rstrip("\r\n")
    mark = "\ufeff" if body.startswith("\ufeff") else ""
    cells = written_cells(body.removeprefix(mark), read_by)
    if read_by != separator and cells[0].count(separator) and not _is_quoted(cells[0]):
        # Beside a second column, a lone column's commas need quotes.
        cells[0] = _quoted(cells[0])
    follows_quotes = _is_quoted(cells[min(target.index, len(cells) - 1)])
    cells += [""] * (target.index + 1 - len(cells))
    text = inert(text)
    # Readers of TSV often know no quoting, so a mark for inches stays bare there.
    has_quote = text.lstrip().startswith('"') if separator == "\t" else '"' in text
    needs_quotes = has_quote or separator in text or "\n" in text or "\r" in text
    cells[target.index] = _quoted(text) if needs_quotes or follows_quotes else text
    return mark + separator.join(cells) + row[len(body) :]


def _is_quoted(cell: str) -> bool:
    cell = cell.strip(" ")
    return cell.startswith('"') and cell.endswith('"')


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
