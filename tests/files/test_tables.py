import csv
import io
import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.notation import parse_records
from phrasemill_core.tables import open_table

CLEAN = 'name,code,price\n"Café, Bar",007,1.50\nThe Mill,,2\n'
RECORDS = [
    [("name", "Café, Bar"), ("code", "007"), ("price", "1.50")],
    [("name", "The Mill"), ("price", "2")],
]
JSON_ROWS = [
    '{"name": "Café, Bar", "code": "007", "price": 1.50}',
    '{"name": "The Mill", "code": null, "price": 2}',
]
repeatable = settings(derandomize=True, max_examples=100, deadline=None, database=None)


def read_rows(folder, name, content, encoding="utf-8"):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
    with open_table(path, ["name", "mr"], encoding) as table:
        return list(table.rows)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("clean.csv", CLEAN),
        ("mark.csv", "\ufeff" + CLEAN),
        ("windows.CSV", CLEAN.replace("\n", "\r\n")),
        ("old-mac.csv", CLEAN.replace("\n", "\r")),
        ("semicolons.csv", "sep=;\nname;code;price\nCafé, Bar;007;1.50\nThe Mill;;2"),
        ("tabs.txt", "name\tcode\tprice\nCafé, Bar\t007\t1.50\nThe Mill\t\t2\n"),
        ("title.csv", 'Menu, spring, 2026, by "Ann"\nName,,\n\n' + CLEAN),
        ("gaps.csv", CLEAN.replace("\n", "\n,,\n \n")),
        ("spaces.csv", 'name , code, price\n"Café, Bar", 007, 1.50\n The Mill , , 2\n'),
        ("index.csv", ',name,code,price,\n0,"Café, Bar",007,1.50,\n1,The Mill,,2\n'),
        ("joined.csv", CLEAN.replace("The Mill", "\ufeffname,code,price\nThe Mill")),
        ("lines.jsonl", "\ufeff" + "\r\n\r\n".join(JSON_ROWS)),
        ("lines.json", "\n".join(JSON_ROWS)),
        ("array.json", "[\n" + ",\n".join(JSON_ROWS) + "\n]"),
        ("wrapped.json", '{"products": [' + ",".join(JSON_ROWS) + "]}"),
        ("no-suffix", "\n".join(JSON_ROWS)),
    ],
)
def test_every_way_of_saving_gives_the_same_records(tmp_path, name, content):
    assert [row.records() for row in read_rows(tmp_path, name, content)] == RECORDS


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_read_when_named_and_refused_when_not(tmp_path, encoding):
    assert [row.records() for row in read_rows(tmp_path, "a.csv", CLEAN, encoding)] == RECORDS
    with pytest.raises(InvalidArgumentError, match=r"not utf-8 text.*--encoding"):
        read_rows(tmp_path, "a.csv", CLEAN.encode(encoding))


def test_rows_are_numbered_as_a_spreadsheet_shows_them(tmp_path):
    rows = read_rows(tmp_path, "a.csv", 'Title\n\nname,note\nA,"two\nlines"\n\nB,x\n')
    assert [row.number for row in rows] == [4, 6]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", 'name,x\nA,1\n"B,2\nC,"3"\n', "quoted cell"),
        ("a.csv", "name,x\nA,1\nB, Inc,2\nC,3\n", "3 cells and the header 2"),
        ("a.jsonl", '{"name": "A"}\n{"name": \n{"name": "C"}', "not JSON"),
        ("a.jsonl", '{"name": "A"}\n{"name": "\\ud800"}\n{"name": "C"}', "not JSON"),
        ("a.json", '[{"name": "A"}, 7, {"name": "C"}]', "must be a JSON object"),
    ],
)
def test_a_broken_row_fails_alone(tmp_path, name, content, cause):
    first, broken, last = read_rows(tmp_path, name, content)
    assert (first.values("name"), last.values("name")) == (["A"], ["C"])
    with pytest.raises(InvalidArgumentError, match=cause):
        broken.records()


def test_quotes_in_an_unquoted_tsv_stay(tmp_path):
    rows = read_rows(tmp_path, "a.tsv", 'name\tx\n"Big" Joe\t15"\n"Open\t2\nC\t3\n')
    assert [row.values("name") for row in rows] == [['"Big" Joe'], ['"Open'], ["C"]]


def test_json_lists_repeat_a_type_and_objects_extend_its_name(tmp_path):
    row = {"food": ["Thai", "Greek"], "size": {"width": 3}, "open": False, "Text": "An example"}
    (read,) = read_rows(tmp_path, "a.json", json.dumps(row, indent=1))
    expected = [("food", "Thai"), ("food", "Greek"), ("size.width", "3"), ("open", "false")]
    assert read.records() == expected


def test_a_list_with_other_keys_beside_it_gets_a_message(tmp_path, caplog):
    assert len(read_rows(tmp_path, "a.json", '{"items": [{"name": "A"}], "count": 1}')) == 1
    assert "If 'items' lists the rows" in caplog.text


@pytest.mark.parametrize("content", ['MR,Ref\n"a[1], b[2]",Text', "mr\na[1], b[2]", "a[1], b[2]"])
def test_notation_is_read_from_a_column_or_from_bare_lines(tmp_path, content):
    (row,) = read_rows(tmp_path, "a.txt", content)
    assert row.records() == [("a", "1"), ("b", "2")]


@pytest.mark.parametrize("notation", ["name", "name[A", "name[A]]", "[A]", "a[1], b, c[2]"])
def test_malformed_notation_is_refused(notation):
    with pytest.raises(InvalidArgumentError, match=r"write records as type\[value\]"):
        parse_records(notation)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "\n", "no rows"),
        ("a.json", "[]", "no rows"),
        ("a.json", '[{"name": "A"},\n]', "line 2"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.xlsx", CLEAN, "not a readable xlsx"),
        ("a.csv", "name,x\nA,1\n".encode("utf-16-le"), "--encoding"),
    ],
    ids=range(6),
)
def test_an_unreadable_file_is_refused_with_the_cause(tmp_path, name, content, cause):
    with pytest.raises(InvalidArgumentError, match=cause):
        read_rows(tmp_path, name, content)


def test_standard_input_is_read():
    program = (
        "from pathlib import Path; from phrasemill_core.tables import open_table\n"
        "with open_table(Path('-'), ['name']) as t: print([r.values('price') for r in t.rows])"
    )
    output = subprocess.check_output([sys.executable, "-c", program], input=CLEAN.encode())
    assert output.strip() == b"[['1.50'], ['2']]"


cell_texts = st.text(' ,;\t|"\n[]=.aé😀', min_size=1).filter(lambda text: text == text.strip())


@repeatable
@given(st.lists(st.tuples(cell_texts, cell_texts), min_size=1), st.sampled_from(",;\t|"))
def test_whatever_a_spreadsheet_writes_is_read_back(tmp_path_factory, rows, separator):
    saved = io.StringIO()
    csv.writer(saved, delimiter=separator).writerows([("name", "note"), *rows])
    read = read_rows(tmp_path_factory.getbasetemp(), "any.csv", saved.getvalue())
    assert [tuple(value for _, value in row.records()) for row in read] == rows


values = st.recursive(st.just("a, b"), lambda inner: inner.map(lambda text: f"x [{text}], y[z]"))


@repeatable
@given(st.lists(st.tuples(st.sampled_from(["name", "customer rating"]), values)))
def test_notation_keeps_commas_and_paired_brackets(records):
    assert parse_records(", ".join(f"{name}[{value}]" for name, value in records)) == records
