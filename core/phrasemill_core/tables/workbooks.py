"""An xlsx workbook's cells as text, as the spreadsheet shows them."""

import io
import re
import warnings
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import BadZipFile, ZipFile

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import Stylesheet
from openpyxl.utils.cell import column_index_from_string, get_column_letter
from openpyxl.utils.datetime import MAC_EPOCH, from_ISO8601, to_excel
from openpyxl.utils.escape import unescape
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.xml.constants import ARC_STYLE, SHEET_MAIN_NS

from phrasemill_core.safe_files import MAX_SHEET_ROWS
from phrasemill_core.tables.cell_formats import built_in_format, shown_number
from phrasemill_core.text_files import file_error

_DAMAGE = (BadZipFile, zlib.error, EOFError, LookupError, OSError, SyntaxError, ValueError)
_CHUNK_BYTES = 1 << 20
_MERGE = re.compile(rb"mergeCell ref=[\"']([A-Z0-9:]+)")
# How XlsxWriter, and so pandas, marks a workbook whose formulas it saved with 0 for a result.
_NEVER_CALCULATED = b'calcId="124519" fullCalcOnLoad="1"'
_ROW, _VALUE, _FORMULA, _TEXT, _RUN, _INLINE = (
    f"{{{SHEET_MAIN_NS}}}{name}" for name in ("row", "v", "f", "t", "r", "is")
)


class Sheet(NamedTuple):
    name: str
    # Its file within the workbook.
    part: str


class Workbook:
    """openpyxl finds the parts. Its cells hide merges and formulas that have no saved value."""

    def __init__(self, file: BinaryIO, path: Path) -> None:
        self._path = path
        with naming_damage(path), warnings.catch_warnings(action="ignore"):
            reader: Any = ExcelReader(file if file.seekable() else io.BytesIO(file.read()))
            reader.read_manifest()
            reader.read_strings()
            reader.read_workbook()
            self._archive: ZipFile = reader.archive
            self._strings: list[str] = reader.shared_strings
            self._from_1904 = reader.wb.epoch == MAC_EPOCH
            settings = self._archive.read(reader.parser.workbook_part_name)
            self._has_false_zeros = _NEVER_CALCULATED in settings
            self._formats = self._number_formats()
            self.sheets = [
                Sheet(sheet.name, relation.target)
                for sheet, relation in reader.parser.find_sheets()
                if sheet.state == "visible" and relation.Type.endswith("/worksheet")
            ]

    def rows(self, sheet: Sheet, note: Callable[[str], None] | None = None) -> Iterator[list[str]]:
        """Every row, empty ones included. A merged cell holds for each of its rows."""
        with naming_damage(self._path):
            starting = defaultdict(list)
            for merge in merged_ranges(self._archive, sheet.part):
                starting[merge.min_row].append(merge)
            # By column: the last row of a merge, and its text.
            held: dict[int, tuple[int, str]] = {}
            for number, texts in enumerate(self._texts(sheet, note), 1):
                held = {column: merge for column, merge in held.items() if merge[0] >= number}
                # A merge alone does not make a row of an empty one.
                if texts:
                    texts |= {column: text for column, (_, text) in held.items() if text}
                for merge in starting.pop(number, ()):
                    held[merge.min_col] = merge.max_row, texts.get(merge.min_col, "")
                yield [texts.get(column, "") for column in range(1, max(texts, default=0) + 1)]

    def _texts(self, sheet: Sheet, note: Callable[[str], None] | None) -> Iterator[dict[int, str]]:
        """Each row's filled cells, by column."""
        count = 0
        unsaved_columns = set()
        with self._archive.open(sheet.part) as xml:
            for _, row in iterparse(xml):
                if row.tag != _ROW:
                    continue
                number = int(row.get("r", count + 1))
                if not count < number <= MAX_SHEET_ROWS:
                    raise ValueError("rows out of order")
                yield from ({} for _ in range(number - count - 1))
                count, column, texts = number, 0, {}
                for cell in row:
                    column = column_number(cell.get("r", ""), column)
                    if text := self._text(cell):
                        texts[column] = text
                    elif note and column not in unsaved_columns and _lacks_result(cell):
                        unsaved_columns.add(column)
                        note(
                            f"row {number}: the formula in column {get_column_letter(column)} has "
                            "no saved value, so it and any like it below are read as empty. "
                            "Open the workbook in a spreadsheet and save it"
                        )
                row.clear()
                yield texts

    def _text(self, cell: Element) -> str:
        kind, value = cell.get("t", "n"), cell.findtext(_VALUE)
        if kind == "inlineStr":
            pieces = [*cell.iterfind(_INLINE), *cell.iterfind(f"{_INLINE}/{_RUN}")]
            return _plain("".join(piece.findtext(_TEXT, "") for piece in pieces))
        if not value or (self._has_false_zeros and value == "0" and _lacks_result(cell)):
            return ""
        if kind == "s":
            return _plain(self._strings[int(value)])
        if kind == "b":
            return "FALSE" if value == "0" else "TRUE"
        if kind == "d":
            return shown_number(str(to_excel(from_ISO8601(value))), self._format(cell), False)
        if kind == "n":
            return shown_number(value, self._format(cell), self._from_1904)
        return _plain(value)

    def _format(self, cell: Element) -> str:
        return self._formats.get(cell.get("s", "0"), "General")

    def _number_formats(self) -> dict[str, str]:
        """By the number of a cell's style."""
        if ARC_STYLE not in self._archive.namelist():
            return {}
        xml: Any = fromstring(self._archive.read(ARC_STYLE))
        styles: Any = Stylesheet.from_tree(xml)
        custom = styles.custom_formats
        return {
            str(number): custom.get(style.numFmtId) or built_in_format(style.numFmtId)
            for number, style in enumerate(styles.cellXfs.xf)
        }


@contextmanager
def naming_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise file_error(
            path, "this is not a readable xlsx workbook. Save it again as xlsx or CSV"
        ) from error


def column_number(reference: str, previous: int) -> int:
    """3 for C7. A cell with no reference follows the previous one."""
    return column_index_from_string(reference.rstrip("0123456789")) if reference else previous + 1


def sheet_chunks(archive: ZipFile, part: str) -> Iterator[bytes]:
    """A sheet's XML in pieces that end where a row does."""
    with archive.open(part) as xml:
        pending: list[bytes] = []
        while chunk := xml.read(_CHUNK_BYTES):
            if whole := re.match(rb".*</(?:\w+:)?row>", chunk, re.DOTALL):
                yield b"".join([*pending, whole[0]])
                pending, chunk = [], chunk[whole.end() :]
            pending.append(chunk)
        yield b"".join(pending)


def merged_ranges(archive: ZipFile, part: str) -> list[Any]:
    """A sheet lists them after its rows, so they take a pass of their own."""
    found = (ref for chunk in sheet_chunks(archive, part) for ref in _MERGE.findall(chunk))
    return [CellRange(reference.decode()) for reference in found]


def _lacks_result(cell: Element) -> bool:
    """Whether a cell that looks empty holds a formula. A result of "" is saved as a "str"."""
    has_text = cell.get("t") == "str" and cell.find(_VALUE) is not None
    return cell.find(_FORMULA) is not None and not has_text


def _plain(text: str) -> str:
    """A workbook writes a control character as _x000D_."""
    if "_x" in text:
        # Some programs escape each half of an emoji.
        text = unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")
