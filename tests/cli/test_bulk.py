import csv
import json
import subprocess
import sys
from pathlib import Path

from openpyxl import load_workbook

import phrasemill

SENTENCE = "The council said on Tuesday that the old harbour bridge will not reopen until March."


def test_each_row_gets_its_line_and_a_failed_row_an_empty_one(run):
    Path("in.csv").write_text('Pubs\n\nNAME;Eat Type;SKU\nAromi;pub;1\n;;2\n\n"Two\nLines";pub;3\n')
    printed = run("generate", "--input", "in.csv")
    first, failed, last = printed.lines
    assert (printed.status, failed) == (1, "")
    assert first == phrasemill.load("e2e").generate({"name": "Aromi", "eatType": "pub"}).text
    assert "Two Lines" in last
    assert "row 5: " in printed.err
    as_json = [json.loads(line) for line in run("generate", "--input", "in.csv", "--json").lines]
    assert ["error" in reply for reply in as_json] == [False, True, False]


def test_rows_stay_in_order_and_an_unknown_column_is_reported_once(run):
    rows = [{"name": f"No. {n}x", "eatType": "pub", "notes": "n" * 3000} for n in range(150)]
    Path("in.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    printed = run("generate", "--input", "in.jsonl")
    assert printed.status == 0
    assert all(row["name"] in line for row, line in zip(rows, printed.lines, strict=True))
    (note,) = printed.err.splitlines()
    assert "notes" in note


def test_a_value_that_cannot_be_said_is_reported_in_every_row(run):
    Path("in.csv").write_text("name,eatType,familyFriendly\nA,pub,maybe\nB,pub,no\nC,pub,maybe\n")
    notes = run("generate", "--input", "in.csv").err.splitlines()
    expected = [f"omitted familyFriendly in row {number}" for number in (2, 4)]
    assert [note.partition(":")[0] for note in notes] == expected


def test_a_failed_formula_fails_its_row_only_if_it_would_be_said(run):
    Path("in.csv").write_text("name,near,margin\nAromi,#N/A,1\nCotto,Kew,#DIV/0!\n")
    printed = run("generate", "--input", "in.csv")
    assert [bool(line) for line in printed.lines] == [False, True]
    assert "row 2: near holds the spreadsheet error #N/A" in printed.err


def test_a_written_workbook_holds_the_input_and_text_only(run):
    Path("in.csv").write_text("sku,name,eatType,text\n007,=1+1,pub,Old\n1.50,,,Older\n")
    written = run("generate", "--input", "in.csv", "--output", "out.xlsx")
    assert (written.status, written.out) == (1, "")
    header, answered, failed = load_workbook("out.xlsx").active
    assert [cell.value for cell in header][4:] == ["generated_text", "omitted", "error"]
    assert [cell.value for cell in answered][:4] == ["007", "=1+1", "pub", "Old"]
    assert "=1+1" in answered[4].value
    assert {cell.data_type for cell in answered if cell.value} == {"s"}
    assert (answered[5].value, failed[0].value, failed[4].value) == ("sku", "1.50", None)
    assert failed[6].value in written.err


def test_compress_keeps_lines_aligned_and_reads_a_named_column(run):
    short = phrasemill.load("news").compress(SENTENCE, ratio=0.6).text
    Path("in.txt").write_bytes(f"\ufeff{SENTENCE}\r\n\r\n{SENTENCE}".encode())
    assert run("compress", "--input", "in.txt", "--ratio", 0.6)[:2] == (0, f"{short}\n\n{short}\n")
    Path("in.tsv").write_text(f"id\tHeadline\n01\t{SENTENCE}\n")
    options = ("--text-column", "headline", "--ratio", 0.6, "--output", "out.csv")
    assert run("compress", "--input", "in.tsv", *options).status == 0
    with Path("out.csv").open(encoding="utf-8-sig") as file:
        (row,) = csv.DictReader(file)
    assert row == {"id": "01", "Headline": SENTENCE, "compressed_text": short, "error": ""}


def test_a_pipe_is_answered_before_it_ends_and_may_close_early():
    command = [sys.executable, "-m", "phrasemill", "generate", "--input", "-"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    rows = "name[Żabka], eatType[pub]\n".encode() * 200
    with subprocess.Popen(command, **pipes) as process:
        process.stdin.write(rows)
        process.stdin.flush()
        assert "Żabka" in process.stdout.readline().decode()
        process.stdout.close()
        assert process.communicate(rows)[1] == b""
