import csv
import io
import json
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Font

from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.tables import open_table
from phrasemill_core.write_back import writing_into

repeatable = settings(derandomize=True, max_examples=60, deadline=None, database=None)


def write_into(source, column, texts, encoding="utf-8", output=None, force=False):
    output = output or source.with_stem("out")
    with (
        open_table(source, ["name"], encoding) as table,
        writing_into(table, column, output, force) as put,
    ):
        for number, text in texts.items():
            put(number, text)
    return output


def saved(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / name


UNTIDY = (
    '\ufeffSpring; all\r\n\r\nname ; Long Copy ;"price"\r\n'
    '"Desk; oak"  ;{};007\n;;\r\n'
    'Stool;"two\r\nlines";=1+1\r'
    '"Broken;x;1\r\n'
    'Shelf; {} ; "1,50"\r\n'
    "Total;;9"
)


@pytest.mark.parametrize(
    ("saved_as", "named"),
    [
        ("utf-8", "utf-8"),
        ("utf-8", "utf-8-sig"),
        ("utf-16-le", "utf-16"),
        ("utf-16-be", "utf-16"),
    ],
)
def test_only_the_named_cells_of_a_csv_change(tmp_path, saved_as, named):
    source = saved(tmp_path, "in.csv", UNTIDY.format("", '"old"').encode(saved_as))
    output = write_into(source, "long_copy", {4: 'A 15" top;\né', 8: "New"}, named)
    expected = UNTIDY.replace(" {} ", "{}").format('"A 15"" top;\né"', '"New"')
    assert output.read_bytes() == expected.encode(saved_as)


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.csv", "T\nname,x\nA\n\nB,1\n", "T\nname,x,Copy\nA,,Text\n\nB,1,\n"),
        ("a.csv", '\n"name","x"\n"A","1"', '\n"name","x","Copy"\n"A","1","Text"'),
        ("a.csv", '\nname\nA, Inc\n"B, C"\n', '\nname,Copy\n"A, Inc",Text\n"B, C",""\n'),
        ("a.tsv", '\nname\tx\n"Big" A\t1\n', '\nname\tx\tCopy\n"Big" A\t1\tText\n'),
        ("a.tsv", "\nname\nA\n", "\nname\tCopy\nA\tText\n"),
        (
            "a.jsonl",
            '\ufeff{"name": "A"}\r\n{"name":\r\n{"name":"\\u00e9","x":1.50}\r\n',
            '\ufeff{"name": "A"}\r\n{"name":\r\n{"name":"\\u00e9","x":1.50,"Copy":"Text"}\r\n',
        ),
        (
            "a.json",
            '{"all": [{"name": "A"}, 7, {"x": {"Copy": 1e3}, "copy": [1, "]"]}]}',
            '{"all": [{"name": "A"}, 7, {"x": {"Copy": 1e3}, "copy": "Text"}]}',
        ),
        (
            "a.json",
            '[\n {"name": "A"}, {},\n {\n  "name": "C",\n  "x": 1\n }\n]\n',
            '[\n {"name": "A"}, {},\n {\n  "name": "C",\n  "x": 1,\n  "Copy": "Text"\n }\n]\n',
        ),
    ],
)
def test_row_three_gets_its_text_in_the_files_own_style(tmp_path, name, content, expected):
    output = write_into(saved(tmp_path, name, content), "Copy", {3: "Text"})
    assert output.read_bytes().decode() == expected


any_text = st.text(' ,;\t|"\n\r\\{}aé😀').map(lambda text: f"x{text}")


@repeatable
@given(
    st.lists(st.tuples(any_text, any_text, st.none() | any_text), min_size=1),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_another_program_reads_back_each_cell(tmp_path_factory, rows, separator, quoting):
    content = io.StringIO()
    writer = csv.writer(content, delimiter=separator, quoting=quoting)
    writer.writerows([("name", "body", "id"), *((name, old, "7") for name, old, _ in rows)])
    source = saved(tmp_path_factory.getbasetemp(), "any.csv", content.getvalue())
    texts = {number: new for number, (_, _, new) in enumerate(rows, 2) if new}
    with write_into(source, "body", texts).open(encoding="utf-8", newline="") as file:
        _, *written = csv.reader(file, delimiter=separator, strict=True)
    assert written == [[name, new or old, "7"] for name, old, new in rows]


@repeatable
@given(st.lists(st.tuples(any_text, any_text), min_size=1), st.sampled_from([None, 2]))
def test_json_stays_json(tmp_path_factory, rows, indent):
    content = json.dumps([{"name": name} for name, _ in rows], indent=indent)
    source = saved(tmp_path_factory.getbasetemp(), "any.json", content)
    output = write_into(source, "body", dict(enumerate((text for _, text in rows), 1)))
    assert json.loads(output.read_bytes()) == [{"name": name, "body": text} for name, text in rows]


def test_a_text_does_not_become_a_formula(tmp_path):
    output = write_into(saved(tmp_path, "a.csv", "name,x\n=A,1\n"), "x", {2: "=A is new"})
    assert output.read_text() == "name,x\n=A,'=A is new\n"


def test_a_text_keeps_to_the_encoding_or_is_refused_by_name(tmp_path):
    source = saved(tmp_path, "a.csv", "name;x\nBjörk;1\n".encode("cp1252"))
    with pytest.raises(InvalidArgumentError, match="row 2: 'Ż' cannot be written in cp1252"):
        write_into(source, "x", {2: "Żabka"}, "cp1252")
    assert list(tmp_path.iterdir()) == [source]
    output = write_into(source, "x", {2: "1\u202f250 €"}, "cp1252")
    assert output.read_text("cp1252") == "name;x\nBjörk;1\xa0250 €\n"


def test_the_input_is_replaced_only_by_force(tmp_path):
    source = saved(tmp_path, "a.csv", "name,x\nA,1\n")
    (tmp_path / "link.csv").symlink_to(source)
    with pytest.raises(InvalidArgumentError, match="--force"):
        write_into(source, "x", {2: "new"}, output=tmp_path / "link.csv")
    assert source.read_text() == "name,x\nA,1\n"
    write_into(source, "x", {2: "new"}, output=source, force=True)
    assert source.read_text() == "name,x\nA,new\n"


@pytest.mark.parametrize(
    ("content", "output", "cause"),
    [
        ("name,x\nA,1\n", "b.xlsx", r"ends in \.csv"),
        ("name,x,x\nA,1,2\n", "b.csv", "2 columns are called 'x'"),
        ("name[A]\n", "b.csv", "a table with a header"),
        ("name,x\nA,1\n", "absent/b.csv", "cannot write here"),
    ],
)
def test_a_copy_that_cannot_be_made_is_refused_at_once(tmp_path, content, output, cause):
    with pytest.raises(InvalidArgumentError, match=cause):
        write_into(saved(tmp_path, "a.csv", content), "x", {}, output=tmp_path / output)


@pytest.fixture
def book(tmp_path):
    workbook = Workbook()
    workbook.active.append(["Notes"])
    sheet = workbook.create_sheet("Range")
    for row in [
        ["Spring"],
        ["name", "body", "price", "double"],
        ["Desk", "old", 1.5, "=C3*2"],
        ["Stool", None, 7],
        ["Shelf", "kept", 9],
    ]:
        sheet.append(row)
    sheet["C3"].number_format = "0.00"
    sheet["B3"].font = sheet["D2"].font = Font(bold=True)
    sheet.merge_cells("D4:D5")
    chart = BarChart()
    chart.add_data(Reference(sheet, 3, 3, 3, 5))
    sheet.add_chart(chart)
    workbook.save(tmp_path / "in.xlsx")
    return tmp_path / "in.xlsx"


def described_cells(path):
    return {
        cell.coordinate: (cell.value, cell.data_type, cell.number_format, cell.font.bold)
        for row in load_workbook(path, read_only=True)["Range"].iter_rows()
        for cell in row
        if cell.value is not None
    }


def test_only_the_named_cells_of_a_workbook_change(book):
    output = write_into(book, "Body", {3: "=1+1", 4: " <b>A & B</b>\n"})
    assert described_cells(output) == described_cells(book) | {
        "B3": ("=1+1", "s", "General", True),
        "B4": (" <b>A & B</b>\n", "s", "General", False),
    }
    with ZipFile(book) as before, ZipFile(output) as after:
        assert after.namelist() == before.namelist()
        changed = [name for name in before.namelist() if before.read(name) != after.read(name)]
    assert changed == ["xl/worksheets/sheet2.xml"]


def test_a_workbook_gains_a_column_that_reads_back(book):
    text = "Bell\x07 _x000D_ é"
    output = write_into(book, "Copy", {4: text})
    assert described_cells(output)["E2"] == ("Copy", "s", "General", True)
    with open_table(output, ["name"]) as table:
        assert [row.values("Copy") for row in table.rows] == [[], [text], []]


@pytest.mark.parametrize(
    ("texts", "cause"),
    [({3: "A"}, "D3 holds a formula"), ({5: "A"}, "D5 is merged"), ({4: "x" * 40_000}, "32,767")],
)
def test_a_cell_that_cannot_take_the_text_is_named_and_nothing_is_written(book, texts, cause):
    with pytest.raises(InvalidArgumentError, match=cause):
        write_into(book, "double", texts)
    assert list(book.parent.iterdir()) == [book]
