import csv
import json

import pytest
from openpyxl import load_workbook

from phrasemill.cli.result_files import SUFFIXES, writing_results
from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.tables import JsonNumber, open_table


def write(path, rows, separator=","):
    with writing_results(path, [name for name, _ in rows[0]], ["result"], separator) as write_row:
        for cells in rows:
            write_row(cells, ["done"])
    return path


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_every_format_keeps_the_input_and_adds_the_result(tmp_path, suffix):
    first = [("name", 'Café; "Ż",\nLtd'), ("Result", "007")]
    second = [("name", "B"), ("late", JsonNumber("1.50"))]
    with open_table(write(tmp_path / f"out{suffix}", [first, second]), ["name"]) as table:
        assert [row.fields() for row in table.rows] == [
            [*first, ("result_2", "done")],
            [*second, ("result_2", "done")],
        ]


def test_json_keeps_numbers_and_lists(tmp_path):
    path = write(tmp_path / "out.jsonl", [[("price", JsonNumber("1.50")), ("tags", ["a", True])]])
    assert path.read_text() == '{"price": 1.50, "tags": ["a", true], "result": "done"}\n'
    assert json.loads(path.read_text())["price"] == 1.5


def test_no_csv_cell_becomes_a_formula(tmp_path):
    values = ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "-5.5", "a=1"]
    path = write(tmp_path / "out.csv", [[("=head", value)] for value in values], ";")
    with path.open(encoding="utf-8-sig") as file:
        cells = [row[0] for row in csv.reader(file, delimiter=";")]
    assert cells == ["'=head", "'=1+1", "'+A1", "'-2+3", "'@SUM(A1)", "' =1", "-5.5", "a=1"]


def test_every_workbook_cell_is_text(tmp_path):
    path = write(tmp_path / "out.xlsx", [[("a", "=1+1"), ("b", "#N/A"), ("c", "bell\x07")]])
    cells = load_workbook(path).active[2]
    assert [cell.value for cell in cells[:2]] == ["=1+1", "#N/A"]
    assert {cell.data_type for cell in cells} == {"s"}


def test_a_failure_leaves_the_earlier_file_and_nothing_else(tmp_path):
    path = write(tmp_path / "out.xlsx", [[("a", "first")]])
    before = path.read_bytes()
    with pytest.raises(InvalidArgumentError, match="32,767 characters"):
        write(path, [[("a", "fits")], [("a", "x" * 40_000)]])
    with pytest.raises(KeyboardInterrupt), writing_results(path, ["a"], ["b"], ",") as write_row:
        write_row([("a", "second")], ["done"])
        raise KeyboardInterrupt
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], before)
