"""Training on an export's own copy, from the bundle that `init` made of it."""

import csv
import random

import phrasemill
from tests.release1.commands import run


def write_export(path):
    """Two variants a product. The copy says the material, and never the price."""
    rng = random.Random(0)
    with path.open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(
            [
                "Handle",
                "Title",
                "Body (HTML)",
                "Material",
                "Option1 Name",
                "Option1 Value",
                "Variant Price",
            ]
        )
        for number in range(60):
            name, cloth = (
                f"Tor {chr(65 + number % 26)}{chr(97 + number // 26)}",
                rng.choice(["wool", "linen", "hemp"]),
            )
            body = f"<p>{name} is a scarf. It is woven from {cloth}.</p>"
            table.writerow([f"h{number}", name, body, cloth, "Size", "S", "40.00"])
            table.writerow([f"h{number}", "", "", "", "", "M", "45.00"])


def test_learned_sentences_come_first_and_the_editors_say_the_rest(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_export(tmp_path / "shop.csv")
    run("init shop.csv --out shop --currency USD")
    rules = tmp_path / "shop/templates.yaml"
    drafted = rules.read_text()
    report = run("train generator shop.csv --from shop --out checkpoint --epochs 1 --states 4")
    assert "Learned from 60 rows" in report
    assert "Variant Price" not in report.partition("Warnings:")[2]
    assert (tmp_path / "checkpoint/templates.yaml").read_text() == drafted
    run("export checkpoint --out shop")
    run("generate --model shop --input shop.csv --into Copy --output out.csv")
    with (tmp_path / "out.csv").open(newline="") as file:
        first, variant, *_ = (row["Copy"] for row in csv.DictReader(file))
    assert ("woven from" in first, "$40" in first, first.count("Tor Aa"), variant) == (
        True,
        True,
        1,
        "",
    )

    # A sentence that the editor writes afterwards comes before the learned ones.
    rules.write_text(drafted + "sentences:\n  - We make it of {Material}.\n")
    model = phrasemill.load("shop")
    reply = model.generate({"Title": "Zed", "Material": "silk", "Variant Price": "9"})
    assert "We make it of silk." in reply.text
    assert "$9" in reply.text
    records = {"Title": "Zed", "Material": "silk", "Variant Price": "9"}
    assert model.generate(records, template_id=reply.template_id).text == reply.text
