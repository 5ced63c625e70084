from datetime import datetime, time

import pytest
from openpyxl import Workbook

from phrasemill_core.tables import open_table
from phrasemill_core.workbooks import shown_text


@pytest.mark.parametrize(
    ("value", "cell_format", "shown"),
    [
        ("007", "@", "007"),
        (7, "000", "007"),
        (1.5, "0.00", "1.50"),
        (2.675, "0.00", "2.68"),
        (2012.0, "General", "2012"),
        (0.1 + 0.2, "General", "0.3"),
        (4006381333931, "General", "4006381333931"),
        (0.15, "0%", "15%"),
        (1299.5, '"$"#,##0.00', "$1,299.50"),
        (-5, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\)', "-$5.00"),
        (12.5, "#,##0.00\\ [$€-407]", "12.50 €"),
        (2.5, '0.0# "kg"', "2.5 kg"),
        (1500, "0.00E+00", "1500"),
        (True, "General", "TRUE"),
        (datetime(2026, 2, 1), "mm-dd-yy", "2026-02-01"),
        (datetime(2026, 2, 1), "[$-409]mmmm\\ d\\,\\ yyyy;@", "February 1, 2026"),
        (time(6, 40), "h:mm", "06:40"),
    ],
)
def test_a_cell_reads_as_the_spreadsheet_shows_it(value, cell_format, shown):
    assert shown_text(value, cell_format) == shown


def test_the_table_is_found_behind_a_cover_sheet_and_under_a_title(tmp_path):
    workbook = Workbook()
    workbook.active.append(["Read me", "first"])
    sheet = workbook.create_sheet()
    for row in [[None, "Spring menu"], [], [None, "Name", "Price"], [], [None, "Café", 1.5]]:
        sheet.append(row)
    sheet["C5"].number_format = "0.00"
    workbook.save(tmp_path / "menu.xlsx")
    with open_table(tmp_path / "menu.xlsx", ["name"]) as table:
        (row,) = table.rows
    assert (row.number, row.records()) == (5, [("Name", "Café"), ("Price", "1.50")])
