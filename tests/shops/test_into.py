import csv
from pathlib import Path

import pytest

from tests.servers import running_server

SHOP = Path(__file__).parents[2] / "examples" / "outdoor_shop.csv"
GENERATE = ("generate", "--model", "shop", "--input", "table.csv")
BODY = "Body (HTML)"


def rows_of(path):
    with Path(path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_texts_go_on_first_rows_here_and_through_a_server(describe, run):
    texts = describe(SHOP.read_text("utf-8"), "--currency", "USD").lines
    written = run(*GENERATE, "--into", "body (html)", "--output", "here.csv")
    assert (written.status, written.out) == (0, "")
    assert "5 answered, 0 failed" in written.err
    for old, new, text in zip(rows_of(SHOP), rows_of("here.csv"), texts, strict=True):
        assert new == old | {BODY: text.replace("&", "&amp;")}
        assert bool(text) == bool(old["Title"])
    with running_server("--model-store", Path("shop").resolve(), "--workers", 1) as server:
        options = ("--server", server.address, "--into", BODY, "--output", "there.csv")
        assert run(*GENERATE, *options).status == 0
    assert Path("there.csv").read_bytes() == Path("here.csv").read_bytes()


@pytest.mark.parametrize(
    ("column", "old", "flag", "is_escaped"),
    [
        ("body_html", "", "", True),
        ("description", "<p>Old</p>", "", True),
        ("description", "Salt &amp; oak", "", True),
        ("description", "Under 3 < 4 & up", "", False),
        ("description", "", "--html", True),
        ("body_html", "<p>Old</p>", "--no-html", False),
    ],
)
def test_a_text_is_escaped_where_the_column_holds_html(
    describe, run, column, old, flag, is_escaped
):
    describe(f"name,color,{column}\n<b>A</b> & B,red,\nCape,tan,{old}\n")
    run(*GENERATE, "--into", column, "--output", "out.csv", *flag.split())
    name = "&lt;b&gt;A&lt;/b&gt; &amp; B" if is_escaped else "<b>A</b> & B"
    assert rows_of("out.csv")[0][column] == f"Meet the {name}. It comes in red."


def test_an_editor_s_tags_stay_and_plain_lines_get_breaks(describe, run):
    describe("name,color,body_html\nA & B,red,\n")
    with Path("shop/templates.yaml").open("a") as rules:
        rules.write('templates:\n  - {name: tagged, lines: ["<li>{name}</li>"]}\n')
        rules.write('  - {name: plain, lines: ["{name}", "{color}"]}\n')
    for template, cell in {"tagged": "<li>A &amp; B</li>", "plain": "A &amp; B<br>\nred"}.items():
        written = run(*GENERATE, "--template", template, "--into", "body_html", "--output", "o.csv")
        assert rows_of("o.csv")[0]["body_html"] == cell
        assert "omitted" not in written.err


def test_a_failed_row_keeps_its_cell(describe, run):
    describe("name,color,description\nWrap,red,Old\n,tan,Older\n")
    written = run(*GENERATE, "--into", "description", "--output", "out.csv")
    assert (written.status, rows_of("out.csv")[1]["description"]) == (1, "Older")
    assert "row 3: " in written.err


def test_a_text_that_the_encoding_cannot_hold_fails_its_row_alone(describe, run):
    describe("name,color,description\nWrap&#8482;,red,Old\nCape,tan,\n")
    written = run(*GENERATE, "--into", "description", "--output", "out.csv", "--encoding", "ascii")
    cells = [row["description"] for row in rows_of("out.csv")]
    assert (written.status, cells) == (1, ["Old", "Meet the Cape. It comes in tan."])


def test_the_input_changes_only_by_force(describe, run):
    table = "name,color\nWrap,red\n"
    describe(table)
    for options in ((), ("--output", "table.csv")):
        refused = run(*GENERATE, "--into", "copy", *options)
        assert (refused.status, Path("table.csv").read_text()) == (1, table)
        assert "--force" in refused.err
    assert "no column copy, so it is added" in run(*GENERATE, "--into", "copy", "--force").err
    assert rows_of("table.csv")[0]["copy"] == "Meet the Wrap. It comes in red."


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("name[A] --into copy", "--into needs --input"),
        ("--input a.csv --into copy --output b.csv --json", "--json"),
        ("--input a.csv --force", "need --into"),
    ],
)
def test_options_that_do_not_go_together(run, options, cause):
    assert cause in run("generate", *options.split()).err
