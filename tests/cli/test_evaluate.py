import csv
from pathlib import Path

import pytest

import phrasemill

PUBS = [
    {"name": "Blue Spice", "eatType": "pub", "near": "Pier 39"},
    {"name": "Aromi", "eatType": "pub", "food": "Thai"},
]
SENTENCE = "The café said on Tuesday that the old harbour bridge will not reopen until March."


def test_a_generator_scores_full_marks_on_its_own_texts(run, monkeypatch):
    # Without Java there is no METEOR, which takes long to start.
    monkeypatch.setenv("PATH", "")
    model = phrasemill.load("e2e")
    with Path("own.csv").open("w", newline="") as file:
        table = csv.DictWriter(file, ["name", "eatType", "near", "food", "sku", "Copy"])
        table.writeheader()
        table.writerows(pub | {"sku": "7", "Copy": model.generate(pub).text} for pub in PUBS)
    options = ("--model", "e2e", "--text-column", "copy", "--train", "own.csv", "--json")
    scores = run("evaluate", "own.csv", *options).json
    assert (scores["BLEU"], scores["SUB BLEU"]) == pytest.approx((100, 100))
    assert (scores["inputs"], scores["records said"], scores["records omitted"]) == (2, 6, 2)


def test_an_export_is_scored_by_its_products_and_not_its_rows(run, monkeypatch, pytestconfig):
    monkeypatch.setenv("PATH", "")
    export = pytestconfig.rootpath / "examples" / "outdoor_shop.csv"
    run("init", export, "--out", "shop", "--currency", "USD")
    run("generate", "--model", "shop", "--input", export, "--into", "text", "--output", "own.csv")
    scores = run("evaluate", "own.csv", "--model", "shop", "--json").json
    assert scores["BLEU"] == pytest.approx(100)


def test_a_compressor_is_scored_at_the_given_ratio(run):
    short = phrasemill.load("news").compress(SENTENCE, ratio=0.6).text
    Path("own.tsv").write_bytes(f"{SENTENCE}\t{short}\r\n\r\n".encode("cp1252"))

    def f1_at(ratio):
        options = ("--model", "news", "--encoding", "cp1252", "--ratio", ratio)
        return float(dict(map(str.split, run("evaluate", "own.tsv", *options).lines))["token_f1"])

    assert f1_at(1) < f1_at(0.6) == 1
