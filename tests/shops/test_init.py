import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import phrasemill
from phrasemill_core.drafting.sampling import FIRST_ROWS
from phrasemill_core.exports.headers import read_header

SHOP = Path(__file__).parents[2] / "examples" / "outdoor_shop.csv"
RULES = Path("shop/templates.yaml")
INIT = ("init", SHOP, "--out", "shop")


def test_the_report_names_guesses_and_questions_and_its_last_line_runs(run):
    made = run(*INIT)
    assert "Read 11 rows: 5 products, with variants tied by Handle." in made.out
    assert "Skips (a cost): Cost per item." in made.out
    assert "--currency" in made.out
    assert "The Scree Parka is a coat by Holt & Fen." in made.out
    described = run(*shlex.split(made.lines[-1])[1:])
    assert described.status == 0
    assert "$" not in Path("described.csv").read_text("utf-8")
    assert len(RULES.read_text("utf-8").splitlines()) < 35


def test_it_imports_no_torch_and_writes_the_same_bundle_every_time(tmp_path):
    script = "import sys; sys.modules['torch'] = None; from phrasemill.cli import main; main()"
    for out in ("a", "b"):
        command = [sys.executable, "-c", script, "init", SHOP, "--out", tmp_path / out]
        subprocess.run(command, check=True, capture_output=True)
    first, second = ({p.name: p.read_bytes() for p in (tmp_path / o).iterdir()} for o in "ab")
    assert first == second


def test_an_edited_file_is_replaced_only_by_force(run):
    assert [run(*INIT).status, run(*INIT, "--currency", "EUR").status] == [0, 0]
    edited = RULES.read_text("utf-8") + "# Mine\n"
    RULES.write_text(edited, "utf-8")
    refused = run(*INIT)
    assert (refused.status, RULES.read_text("utf-8")) == (1, edited)
    assert "templates.yaml has been edited" in refused.err
    assert run(*INIT, "--force").status == 0
    assert "# Mine" not in RULES.read_text("utf-8")


def test_a_trained_model_is_replaced_only_by_force(run):
    run(*INIT)
    Path("shop/weights.safetensors").touch()
    assert "holds a trained model" in run(*INIT).err


@pytest.mark.parametrize(
    ("table", "options", "cause"),
    [
        ("name,price\n", "", "table.csv: there is a header, and no rows"),
        ("id,url\n1,http://a.example\n", "", "nothing to say, since these are skipped: id (an id)"),
        ("name\nWrap\n", "--locale klingon", "--locale"),
        ("name\nWrap\n", "--currency doubloon", "--currency"),
        ("name\nWrap\n", "--out .", "is not a model"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(run, table, options, cause):
    Path("table.csv").write_text(table)
    refused = run("init", "table.csv", "--out", "shop", *options.split())
    assert (refused.status, [path.name for path in Path().iterdir()]) == (1, ["table.csv"])
    assert cause in refused.err


@pytest.mark.parametrize(
    ("column", "cells", "question", "key", "said"),
    [
        ("weight", ("2", "3"), "The unit of weight", "unit: lb", "It weighs 2 lb."),
        ("price", ("5", "6"), "The currency of price", "currency: GBP", "It costs £5."),
        ("released", ("3/4/2020", "5/6/2021"), "has the day first", "order: dmy", "April 3, 2020"),
    ],
)
def test_what_cannot_be_known_is_asked_and_one_key_answers(run, column, cells, question, key, said):
    Path("table.csv").write_text(f"name,{column}\nWrap,{cells[0]}\nCape,{cells[1]}\n")
    assert question in " ".join(run("init", "table.csv", "--out", "shop").out.split())
    generate = ("generate", "--model", "shop", "--input", "table.csv")
    assert not any(map(str.isdigit, run(*generate).out))
    RULES.write_text(RULES.read_text("utf-8").replace("}  # Needs", f", {key}}}  #"), "utf-8")
    assert said in run(*generate).lines[0]


@pytest.mark.parametrize(
    ("column", "first", "second"),
    [
        ("Supplier Price", "3.10", "4.20"),
        ("COSTPRICE", "3.10", "4.20"),
        ("Landed", "$3.10", "$4.20"),
        ("stockOnHand", "31", "42"),
        ("Availability", "31", "42"),
        ("Lagerort", "A31", "B42"),
        ("Batch", "X7-31-QA", "X9-42-QB"),
        ("Shot", "31.jpg", "42.jpg"),
        ("Seen", "2024-01-31 10:00:00", "2024-02-04 11:00:00"),
        ("Pitch", "<p>31 reasons</p>", "<p>42 more</p>"),
        ("Expiry date", "45331", "45342"),
        ("Price", "ask us", "POA"),
        ("RANGEID", "3155", "4287"),
        ("Kept", "rack 31", "Aisle B"),
        ("Cases left", "31", "42"),
        ("Bench", "B31", "C42"),
        ("Price (wholesale)", "3.10", "4.20"),
        ("Ribbon color", "Mauve", "Ochre"),
        ("Reference handle", "#wrap--red", "#cape--tan"),
        ("Format", "FixedPrice", "Auction"),
        ("Vendor rank", "31", "42"),
    ],
)
def test_an_internal_or_unreadable_column_is_not_said_or_served(describe, column, first, second):
    described = describe(f"name,color,{column}\nWrap,red,{first}\nCape,tan,{second}\n")
    assert described.lines[0] == "Meet the Wrap. It comes in red."
    assert first not in Path("shop/settings.json").read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "role", "unit"),
    [
        ("PRODUCTTYPE", "type", ""),
        ("Weight （kg）", "weight", "mass-kilogram"),
        ("weight_in_lbs", "weight", "mass-pound"),
        ("Variant Grams", "weight", "mass-gram"),
        ("Metafield: custom.capacity [string]", "capacity", ""),
        ("Made in", "", ""),
        ("Sleeve length", "", ""),
        ("Size M", "", ""),
        ("Number of cups", "", ""),
        ("cable_length_m", "", "length-meter"),
        ("Flow (L/min)", "", "L/min"),
        ("Price (excl VAT)", "net price", ""),
        ("product_attribute_{Wattage}", "power", "power-watt"),
    ],
)
def test_a_header_s_role_and_unit(name, role, unit):
    header = read_header(name)
    assert (header.role, header.unit) == (role, unit)


def test_a_column_that_is_filled_only_at_the_end_of_a_long_table_is_found(run):
    rows = [f"Wrap {number},red," for number in range(FIRST_ROWS * 2)]
    Path("table.csv").write_text("\n".join(["name,color,material", *rows, "Cape,tan,wool"]))
    assert f"Read {len(rows) + 1:,} rows." in run("init", "table.csv", "--out", "shop").out
    assert "wool" in phrasemill.load("shop").generate({"name": "Cape", "material": "wool"}).text


def test_another_language_gets_no_english_and_a_note(run):
    Path("table.csv").write_text("Naam,Kleur,Gewicht (kg)\nLamp,rood,1.5\nVaas,wit,2\n")
    assert (
        "no stock sentences for nl_NL"
        in run("init", "table.csv", "--out", "shop", "--locale", "nl-NL").out
    )
    described = run("generate", "--model", "shop", "--input", "table.csv")
    assert described.lines[0] == "Lamp. Kleur: rood. Gewicht: 1,5 kg."
    assert "--locale de_DE" in run("init", "table.csv", "--out", "shop").out


def test_a_seed_varies_the_wording_and_no_fact(run):
    run(*INIT, "--currency", "USD")
    flask = {"Title": "Beck", "Vendor": "Orla", "Material": "steel", "Variant Price": "24.00"}
    replies = [phrasemill.load("shop").generate(flask, seed=seed) for seed in range(8)]
    assert len({reply.text for reply in replies}) > 2
    assert all(not reply.omitted and reply.text.endswith("$24.") for reply in replies)
