import decimal
import re
from datetime import date, datetime, time, timedelta
from zipfile import ZipFile

import pytest
from openpyxl import Workbook
from openpyxl.utils.datetime import MAC_EPOCH

from phrasemill_core.tables import open_table

DAY = date(2026, 2, 1)
SHOWN = [
    ("007", "@", "007"),
    (7, "000", "007"),
    (21341234, "00000-0000", "02134-1234"),
    (1.5, "0.00", "1.50"),
    (2.675, "0.00", "2.68"),
    (1.005, "0.00", "1.01"),
    (2012.0, "General", "2012"),
    (0.1 + 0.2, "General", "0.3"),
    (1e-7, "General", "0.0000001"),
    (4006381333931, "General", "4006381333931"),
    (0.15, "0%", "15%"),
    (1299.5, '"$"#,##0.00', "$1,299.50"),
    (5, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\)', "$5.00"),
    (12.5, "#,##0.00\\ [$€-407]", "12.50 €"),
    (0, '0.00;-0.00;"Free"', "Free"),
    (-5, '0" in credit";0" owed"', "5 owed"),
    (1.5, "# ?/?", "1 1/2"),
    (2.5, '0.0# "kg"', "2.5 kg"),
    (2.5, "0.0 kg", "2.5 kg"),
    (40, "0 mm", "40 mm"),
    (500, '[>=1000]0.0," kg";0" g"', "500 g"),
    (1500, '[>=1000]0.0," kg";0" g"', "1.5 kg"),
    (5, 'General" kg"', "5 kg"),
    (-5.25, 'General" °C"', "-5.25 °C"),
    (12345, "0.00E+00", "1.23E+04"),
    (True, "General", "TRUE"),
    (DAY, "mm-dd-yy", "2026-02-01"),
    (DAY, "DD.MM.YYYY", "2026-02-01"),
    (DAY, "[$-409]m/d/yy;@", "2026-02-01"),
    (datetime(2026, 2, 1, 9, 30), "dd/mm/yyyy\\ hh:mm", "2026-02-01 09:30"),
    (DAY, "d. mmm yyyy", "1. Feb 2026"),
    (DAY, "mmm yy", "Feb 26"),
    (DAY, "yyyy", "2026"),
    (DAY, "[$-409]mmmm\\ d\\,\\ yyyy;@", "February 1, 2026"),
    (datetime(2026, 2, 1), "yyyy-mm-dd h:mm:ss", "2026-02-01"),
    (datetime(2026, 2, 1, 9, 30), "d mmm yyyy", "1 Feb 2026"),
    (time(17, 30), "h:mm AM/PM", "5:30 PM"),
    (time(0, 3, 20, 500_000), "mm:ss.0", "03:20.5"),
    (timedelta(hours=36), "[h]:mm", "36:00"),
    ("_xD83D__xDE00_", "General", "😀"),
    ("Dock_x000D_\n4", "General", "Dock\n4"),
]


def workbook_of(*rows):
    workbook = Workbook()
    for row in rows:
        workbook.active.append(row)
    return workbook


@pytest.fixture
def read(tmp_path):
    """The records of each row by its number, and the notes."""

    def read_workbook(workbook, expected=()):
        workbook.save(tmp_path / "book.xlsx")
        notes = []
        with open_table(tmp_path / "book.xlsx", expected, note=notes.append) as table:
            return {row.number: dict(row.records()) for row in table.rows}, notes

    return read_workbook


@pytest.mark.parametrize("from_1904", [False, True])
def test_a_cell_reads_as_the_spreadsheet_shows_it(read, from_1904):
    workbook = workbook_of(["name", "value"], *(["Ada", value] for value, _, _ in SHOWN))
    if from_1904:
        workbook.epoch = MAC_EPOCH
    for cell, (_, cell_format, _) in zip(workbook.active["B"][1:], SHOWN, strict=True):
        cell.number_format = cell_format
    rows, _ = read(workbook)
    assert [row["value"] for row in rows.values()] == [shown for _, _, shown in SHOWN]
    assert decimal.getcontext().rounding == decimal.ROUND_HALF_EVEN


@pytest.mark.parametrize("expected", [["name"], []])
def test_the_table_is_found_behind_a_cover_sheet_and_under_a_title(read, expected):
    workbook = workbook_of(["Read me"])
    sheet = workbook.create_sheet()
    for row in [[None, "Spring menu"], [], [None, "Name", "Price"], [], [None, "Café", 1.5]]:
        sheet.append(row)
    sheet.merge_cells("B1:C1")
    assert read(workbook, expected)[0] == {5: {"Name": "Café", "Price": "1.5"}}


def test_a_merged_cell_holds_for_each_of_its_rows_and_no_further(read):
    workbook = workbook_of(["name", "kind"], ["Kiln", "pub"], ["Oar"], [], ["Loft"], ["Mill"])
    workbook.active.merge_cells("B2:B5")
    rows, _ = read(workbook)
    assert {number: row.get("kind") for number, row in rows.items()} == {
        2: "pub",
        3: "pub",
        5: "pub",
        6: None,
    }


def test_a_header_of_two_merged_rows_is_read_by_its_lower_names(read):
    workbook = workbook_of(["Name", "Size"], [None, "Width", "Height"], ["Desk", 120, 75])
    workbook.active.merge_cells("A1:A2")
    workbook.active.merge_cells("B1:C1")
    assert read(workbook)[0] == {3: {"Name": "Desk", "Width": "120", "Height": "75"}}


def test_a_formula_with_no_saved_value_is_no_fact_and_is_reported_once(read):
    rows, (note,) = read(workbook_of(["name", "price"], ["Ada", "=1+1"], ["Bo", "=2+2"]))
    assert rows == {2: {"name": "Ada"}, 3: {"name": "Bo"}}
    assert "book.xlsx: row 2: the formula in column B has no saved value" in note


@pytest.mark.parametrize(("calculated", "prices"), [(True, ["3", "0"]), (False, ["3"])])
def test_a_saved_result_is_read_unless_it_is_a_scripts_zero(tmp_path, calculated, prices):
    workbook = workbook_of(["name", "price"], ["Ada", "=1+2"], ["Bo", "=0"])
    workbook.calculation.fullCalcOnLoad = not calculated
    workbook.save(tmp_path / "plain.xlsx")
    with ZipFile(tmp_path / "plain.xlsx") as plain, ZipFile(tmp_path / "a.xlsx", "w") as saved:
        for name in plain.namelist():
            part = plain.read(name)
            for result in (b"3", b"0"):
                part = re.sub(rb"<v ?/>|<v></v>", b"<v>%b</v>" % result, part, count=1)
            saved.writestr(name, part)
    with open_table(tmp_path / "a.xlsx") as table:
        assert [price for row in table.rows for price in row.values("price")] == prices
