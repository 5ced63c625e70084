"""What stands behind the page of `edit`: its texts, its saving, and who may call it."""

import codecs
import http.client
import json

import pytest
from openpyxl import Workbook, load_workbook

import phrasemill
from benchmarks.editors import running_editor
from benchmarks.shops_speed import write_export
from phrasemill.editing import products
from phrasemill.editing.workbench import Workbench
from tests.generate.declared import SHOP, write_declared
from tests.page.using import EXPORT, written_into
from tests.servers import fetch

RENAME = {"do": "reword", "old": "It weighs {weight}.", "sentence": "It is {weight} on the scales."}


def bench_at(folder, table=None, encoding="utf-8"):
    (folder / "scratch").mkdir(exist_ok=True)
    bench = Workbench(folder / "shop", folder / "scratch")
    if table:
        bench.take_table(table, encoding, "en_US", "EUR")
    return bench


def shown(bench, **view):
    while bench.check({}, view)["checked"] < bench.state()["table"]["products"]:
        pass
    return bench.texts({}, view)


def refusal(action, *arguments):
    with pytest.raises(phrasemill.PhrasemillError) as caught:
        action(*arguments)
    return caught.value


@pytest.fixture
def jackets(tmp_path):
    write_declared(tmp_path / "shop")
    table = tmp_path / "jackets.csv"
    rows = ["title,weight,price", "Tor,1,", "Fell,,abc", "Tor|Fell,2,5", "-,,", "Beck,,9"]
    table.write_text("\n".join(rows))
    return bench_at(tmp_path, table)


@pytest.mark.parametrize("table", sorted((EXPORT.parents[1] / "tests/shops/exports").glob("p*")))
def test_the_download_is_what_into_writes(table, tmp_path):
    bench = bench_at(tmp_path, table)
    written, notes = bench.written({"seed": 1}, "copy")
    assert (written, notes) == (written_into(tmp_path / "shop", table, "copy", "--seed", "1"), [])


def test_a_workbook_comes_back_with_its_cells_and_texts_as_text(tmp_path):
    write_declared(tmp_path / "shop")
    book = Workbook()
    book.active.append(["title", "weight"])
    book.active.append(["+1 Shell", 2])
    book.save(tmp_path / "jackets.xlsx")
    written, _ = bench_at(tmp_path, tmp_path / "jackets.xlsx").written({}, "copy")
    (tmp_path / "out.xlsx").write_bytes(written)
    _, row = load_workbook(tmp_path / "out.xlsx").active.rows
    assert [cell.value for cell in row] == ["+1 Shell", 2, "+1 Shell is a jacket. It weighs 2 kg."]
    assert row[2].data_type == "s"


def test_filters_find_what_failed_omits_changed_or_is_long(jackets):
    jackets.edit(RENAME)

    def rows(**view):
        return [each["row"] for each in shown(jackets, **view)["rows"]]

    assert rows(show="failed") == [5]
    assert rows(show="omitting") == [3]
    assert rows(show="changed") == [2]
    assert rows(show="long", longer_than=len("Beck is a jacket. It costs $9.")) == [2, 4]
    assert rows(search="BECK") == [6]
    (changed,) = shown(jackets, show="changed")["rows"]
    old, new = ("".join(t for mark, t in changed["changes"] if mark != x) for x in ("ins", "del"))
    assert (old, new) == ("Tor is a jacket. It weighs 1 kg.", changed["text"])
    jackets.undo()
    assert rows(show="changed") == []
    jackets.redo()
    jackets.save()
    assert rows(show="changed") == []
    assert rows(search="scales") == [2]


def test_the_first_page_does_not_wait_for_the_other_products(tmp_path):
    bench = bench_at(tmp_path, write_export(tmp_path / "export.csv", 600, 3))
    first = bench.texts({}, {})
    assert len(first["rows"]) == 50 >= first["checked"]
    last = bench.texts({}, {"page": 99})
    assert last["start"] + len(last["rows"]) == last["matches"] > 200


def test_a_skipped_column_leaves_the_sentences_and_can_be_said_again(jackets):
    jackets.edit({"do": "column", "name": "price", "keys": {"kind": "skip"}})
    texts = [each["text"] for each in shown(jackets)["rows"]]
    assert texts[2:] == ["Tor|Fell is a jacket. It weighs 2 kg.", "", "Beck is a jacket."]
    jackets.edit({"do": "column", "name": "price", "keys": {"kind": "money", "currency": "GBP"}})
    assert "£9" in shown(jackets)["rows"][-1]["text"]


def test_a_column_that_becomes_a_flag_is_said_plainly(tmp_path):
    (table := tmp_path / "pens.csv").write_text("name,colour,stock\nNib,red,1\nQuill,blue,0\n")
    bench = bench_at(tmp_path, table)
    for kind in ("skip", "flag"):
        bench.edit({"do": "column", "name": "stock", "keys": {"kind": kind}})
    first, second = (each["text"] for each in shown(bench)["rows"])
    assert "stock" in first.lower() and "Stock: stock" not in first
    assert "not stock" not in second


def test_a_column_that_bullets_say_can_be_skipped_too(jackets):
    jackets.edit({"do": "column", "name": "weight", "keys": {"kind": "skip"}})
    assert "{weight}" not in jackets.unsaved_text
    assert "<li>Made of {material}</li>" in jackets.unsaved_text


def test_a_new_sentence_gets_its_turn_after_the_opening(jackets):
    jackets.edit({"do": "add", "sentence": "Just {weight}!"})
    assert shown(jackets)["rows"][0]["text"] == "Tor is a jacket. Just 1 kg!"


@pytest.mark.parametrize(
    ("edit", "reason", "metadata"),
    [
        (RENAME | {"sentence": "It is {wieght}."}, "UNKNOWN_COLUMN", {"nearest": "weight"}),
        (RENAME | {"sentence": "It is {cost}."}, "COLUMN_SKIPPED", {"column": "cost"}),
        (RENAME | {"sentence": "It is [{weight}."}, "BAD_ENTRY", {}),
        (RENAME | {"sentence": " "}, "EMPTY", {}),
        (RENAME | {"old": "It was {weight}."}, "PAGE_BEHIND", {}),
        ({"do": "column", "name": "size", "keys": {"kind": "choice"}}, "BAD_ENTRY", {}),
        ({"do": "file", "old": SHOP, "text": "sentences: {"}, "BAD_ENTRY", {}),
        ({"do": "file", "old": "", "text": SHOP}, "PAGE_BEHIND", {}),
    ],
)
def test_an_invalid_edit_changes_nothing(jackets, edit, reason, metadata):
    error = refusal(jackets.edit, edit)
    assert error.reason == reason
    assert metadata.items() <= error.metadata.items()
    assert jackets.unsaved_text is None


def test_saving_keeps_the_files_line_ends_mark_and_mode(tmp_path):
    file = write_declared(tmp_path / "shop") / "templates.yaml"
    before = codecs.BOM_UTF8 + f"# Ours\n{SHOP}".replace("\n", "\r\n").encode()
    file.write_bytes(before)
    file.chmod(0o640)
    names, bench = set(file.parent.iterdir()), bench_at(tmp_path)
    bench.edit(RENAME)
    assert file.read_bytes() == before
    with file.open("rb") as reading:
        bench.save()
        assert reading.read() == before
    assert file.read_bytes() == before.replace(RENAME["old"].encode(), RENAME["sentence"].encode())
    assert (file.stat().st_mode & 0o777, set(file.parent.iterdir())) == (0o640, names)


def test_a_file_that_changed_meanwhile_is_kept_and_so_is_the_edit(jackets):
    file, theirs = jackets.bundle / "templates.yaml", SHOP + "# Theirs\n"
    mine = jackets.edit(RENAME)["file"]["text"]
    file.write_text(theirs)
    assert refusal(jackets.save).reason == "FILE_CHANGED"
    assert file.read_text() == theirs
    state = jackets.reopen()
    assert (state["file"]["text"], state["table"]["products"]) == (theirs, 5)
    assert jackets.undo()["file"]["text"] == mine


def test_a_file_that_is_bad_at_the_start_can_be_mended(tmp_path):
    bad = SHOP.replace("{weight}.", "{wait}.")
    write_declared(tmp_path / "shop", bad)
    (tmp_path / "jackets.csv").write_text("title\nTor\n")
    bench = bench_at(tmp_path, tmp_path / "jackets.csv")
    (mistake,) = bench.state()["file"]["mistakes"]
    assert mistake.startswith("Line 17: {wait}")
    bench.edit({"do": "file", "old": bad, "text": SHOP})
    assert shown(bench)["rows"][0]["text"] == "Tor is a jacket."


def test_a_table_with_too_many_rows_is_refused_by_name_and_makes_no_bundle(tmp_path):
    table = tmp_path / "all.csv"
    table.write_text("name,colour\n" + "Tor,red\n" * (products.MAX_TABLE_ROWS + 1))
    error = refusal(bench_at, tmp_path, table)
    assert (error.reason, error.metadata["file"]) == ("TABLE_TOO_LARGE", "all.csv")
    assert not (tmp_path / "shop").exists()


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    with running_editor(write_declared(tmp_path_factory.mktemp("edit") / "shop")) as running:
        yield running


@pytest.mark.parametrize(
    "headers",
    [
        {"authorization": ""},
        {"authorization": "Bearer é"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"host": "other.test", "origin": "http://other.test"},
    ],
)
def test_only_the_page_that_was_opened_may_call(editor, headers):
    for route in ("edit/edit", "edit/save", "edit/table", "edit/download", "v1/list-models"):
        body = json.dumps({"edit": RENAME}).encode()
        assert fetch(f"{editor.origin}/{route}", body, editor.headers | headers)[0] in (400, 401)
    status, state = editor.post("edit/state", {})
    assert (status, state["revision"]) == (200, 0)


def test_a_table_past_the_size_is_refused_before_it_is_sent(editor):
    connection = http.client.HTTPConnection(editor.origin.removeprefix("http://"))
    size = {"content-length": str(products.MAX_TABLE_BYTES + 1)}
    connection.request("POST", "/edit/table?name=../big.csv", None, editor.headers | size)
    error = json.load(connection.getresponse())["error"]
    assert (error["reason"], error["metadata"]["file"]) == ("TABLE_TOO_LARGE", "big.csv")
    connection.close()


def test_changes_that_were_not_saved_outlive_the_command(tmp_path, capfd):
    with running_editor(write_declared(tmp_path / "shop")) as running:
        assert running.post("edit/edit", {"edit": RENAME})[0] == 200
    (kept,) = set(tmp_path.iterdir()) - {tmp_path / "shop"}
    assert RENAME["sentence"] in kept.read_text()
    assert str(kept) in capfd.readouterr().err
