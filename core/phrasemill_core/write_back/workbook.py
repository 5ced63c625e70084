"""Puts texts into one sheet's XML, and copies the rest of the workbook as it is.

Saving with openpyxl would lose charts, pictures and the saved values of formulas.
"""

import re
import shutil
from collections.abc import Iterator
from copy import copy
from pathlib import Path
from xml.sax.saxutils import escape
from zipfile import ZIP64_LIMIT, ZipFile

from openpyxl.utils.cell import get_column_letter

from phrasemill_core.safe_files import sheet_text
from phrasemill_core.tables.rows import Origin
from phrasemill_core.tables.workbooks import column_number, merged_ranges, sheet_chunks
from phrasemill_core.text_files import file_error
from phrasemill_core.write_back.texts import Target, Texts


def _element(name: str) -> re.Pattern[str]:
    return re.compile(
        rf"<(?P<prefix>(?:\w+:)?){name}(?P<attributes>(?:\s[^>]*?)?)"
        rf"(?:/>|>(?P<content>.*?)</(?P=prefix){name}>)",
        re.DOTALL,
    )


_ROW, _CELL, _FORMULA = _element("row"), _element("c"), _element("f")
_REFERENCE = re.compile(r"\sr=[\"'](\w+)")
_STYLE = re.compile(r"\ss=[\"']\d+[\"']")
# An optional hint of which columns a row uses.
_SPANS = re.compile(r"\sspans=[\"'][^\"']*[\"']")
_LAST_COLUMN = re.compile(r"(dimension ref=[\"']\w+:)([A-Z]+)")
_CALCULATION = re.compile(rb"(<(?:\w+:)?calcPr)\b(?![^>]*fullCalcOnLoad)")


def copy_workbook(origin: Origin, target: Target, texts: Texts, staging: Path) -> None:
    with ZipFile(origin.path) as source, ZipFile(staging, "w") as result:
        for entry in source.infolist():
            is_large = entry.file_size > ZIP64_LIMIT // 4
            with result.open(copy(entry), "w", force_zip64=is_large) as part:
                if entry.filename == origin.sheet:
                    part.writelines(_SheetEditor(source, origin, target, texts).chunks())
                elif entry.filename.endswith("/workbook.xml"):
                    # A formula may count the characters of a cell that has changed.
                    part.write(_CALCULATION.sub(rb'\1 fullCalcOnLoad="1"', source.read(entry)))
                else:
                    with source.open(entry) as original:
                        shutil.copyfileobj(original, part)


class _SheetEditor:
    def __init__(self, source: ZipFile, origin: Origin, target: Target, texts: Texts) -> None:
        self._source, self._origin, self._target, self._texts = source, origin, target, texts
        self._column = target.index + 1
        self._number = 0
        # Only the first cell of a merge is shown.
        self._covered_rows = {
            row
            for merge in merged_ranges(source, origin.sheet)
            if merge.min_col <= self._column <= merge.max_col
            for row in range(merge.min_row + (merge.min_col == self._column), merge.max_row + 1)
        }

    def chunks(self) -> Iterator[bytes]:
        for index, chunk in enumerate(sheet_chunks(self._source, self._origin.sheet)):
            xml = chunk.decode()
            if index == 0:
                xml = _LAST_COLUMN.sub(self._widened, xml, count=1)
            yield _ROW.sub(self._edited_row, xml).encode()

    def _widened(self, dimension: re.Match[str]) -> str:
        return dimension[1] + get_column_letter(max(self._column, column_number(dimension[2], 0)))

    def _edited_row(self, row: re.Match[str]) -> str:
        reference = _REFERENCE.search(row["attributes"])
        self._number = int(reference[1]) if reference else self._number + 1
        is_new_header = self._target.is_new and self._number == self._origin.header_row
        text = self._target.name if is_new_header else self._texts.take(self._number)
        if text is None:
            return row[0]
        if self._number in self._covered_rows:
            raise self._refusal("is merged with another. Unmerge it")
        prefix, content = row["prefix"], row["content"] or ""
        start, end, style = self._place(content, styled_as_neighbour=is_new_header)
        cell = (
            f'<{prefix}c r="{self._cell_name()}"{style} t="inlineStr"><{prefix}is>'
            f'<{prefix}t xml:space="preserve">{escape(sheet_text(text))}</{prefix}t>'
            f"</{prefix}is></{prefix}c>"
        )
        opening = f"<{prefix}row{_SPANS.sub('', row['attributes'])}>"
        return f"{opening}{content[:start]}{cell}{content[end:]}</{prefix}row>"

    def _place(self, content: str, styled_as_neighbour: bool) -> tuple[int, int, str]:
        """The stretch of a row that the new cell replaces, and the style that it takes."""
        column, end, neighbour = 0, 0, ""
        for cell in _CELL.finditer(content):
            reference = _REFERENCE.search(cell["attributes"])
            column = column_number(reference[1] if reference else "", column)
            if column > self._column:
                break
            if column == self._column:
                if _FORMULA.search(cell[0]):
                    raise self._refusal("holds a formula. Clear it")
                return cell.start(), cell.end(), "".join(_STYLE.findall(cell["attributes"]))
            end, neighbour = cell.end(), cell["attributes"]
        return end, end, "".join(_STYLE.findall(neighbour)) if styled_as_neighbour else ""

    def _cell_name(self) -> str:
        return f"{get_column_letter(self._column)}{self._number}"

    def _refusal(self, cause: str) -> Exception:
        return file_error(
            self._origin.path, f"cell {self._cell_name()} {cause}, or write --into another column"
        )
