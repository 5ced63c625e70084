import csv
import re
import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

import phrasemill
from phrasemill_core.columns import Formats
from phrasemill_core.drafting.bundle import write_bundle
from phrasemill_core.drafting.draft import draft_table
from phrasemill_core.exports.headers import usual_names
from phrasemill_core.exports.reading import read_products
from phrasemill_core.exports.vocabulary import listed, names
from phrasemill_core.tables import open_table

QUICK = settings(max_examples=40, deadline=None, derandomize=True, database=None)
KNOWN = [listed("roles", role)[0] for role in names()["roles"]]
KNOWN += ["sleeve", "care", "origin", "features", "lid color", "fat per 100g", "has pets allowed"]
KNOWN += ["$/lb", "unit", "wild/farmed", "heat (1-5)", "pack size", "bone in?", "cost"]
HEADERS = st.sampled_from([*KNOWN, "Option1 Name", "Option1 Value", "weight unit"]) | st.text(
    "ab: {}[]()|\\#'\"<>/,é²", min_size=1, max_size=6
)
USUAL = """ ~0~1~yes~no~2019~3/4/2020~1,5~12.50~$4~2 kg~kg~N/A~Red~a=b|c,d=e~a:b|c:d~["x", "y"]~[]
~Men > Tees~None~Lid with vent~Unlined~Wipe clean~3+~variant~USD~a, b~'-5"""
CELLS = st.sampled_from(USUAL.split("~")) | st.text(max_size=6).filter(str.isprintable)


def described(rows, locale="en_US"):
    """Each row's reply, an error, or None. There are none if the table has nothing to say."""
    with tempfile.TemporaryDirectory() as scratch:
        source, out = Path(scratch, "table.csv"), Path(scratch, "shop")
        with source.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
        with open_table(source, usual_names(), note=lambda _: None) as table:
            draft = draft_table(table, Formats(locale), "USD")
        if not draft.selection.said:
            return []
        write_bundle(draft, out, "")
        model = phrasemill.load(out)
        types = [each.name for each in model.list_models().models[0].record_types]
        with open_table(source, draft.shape.seen, note=lambda _: None) as table:
            table, read = read_products(table, draft.shape, types, keeps_cells=False)
            return [reply(model, read, row) for row in table.rows]


def reply(model, read, row):
    try:
        records = read(row)
        return records and model.generate(records)
    except phrasemill.PhrasemillError as error:
        return error


@QUICK
@given(st.data(), st.lists(HEADERS, min_size=1, max_size=7), st.sampled_from(["en_US", "de", "ja"]))
def test_any_table_gives_a_bundle_that_loads_and_answers(data, headers, locale):
    row = st.lists(CELLS, min_size=len(headers), max_size=len(headers))
    rows = data.draw(st.lists(row, min_size=1, max_size=4))
    table = [["title", *headers], *([f"Thing {n}", *cells] for n, cells in enumerate(rows))]
    outcomes = described(table, locale)
    assert not any(getattr(outcome, "status", "") == "INTERNAL" for outcome in outcomes)
    assert all(outcome.text for outcome in outcomes if hasattr(outcome, "text"))


VARIANT = st.tuples(
    st.sampled_from(["Moss", "Rust", "Navy"]),
    st.sampled_from(["", "wool", "silk"]),
    st.sampled_from(["0", "11", "22", "33"]),
)


@QUICK
@given(st.lists(st.lists(VARIANT, min_size=1, max_size=3), min_size=1, max_size=4))
def test_a_text_holds_for_every_variant_of_its_product_and_shows_no_cost(products):
    rows = [["Handle", "Title", "Option1 Name", "Option1 Value", "Material", "Price", "Cost"]]
    for number, variants in enumerate(products):
        for place, cells in enumerate(variants):
            rows.append([f"h{number}", *(("", "") if place else ("Wrap", "Color")), *cells, "7"])
    # A column that only first rows fill is the product's. This one shows that it is each variant's.
    rows += [["x", "Cape", "Color", "Tan", "", "5", "7"], ["x", "", "", "Ecru", "wool", "5", "7"]]
    *texts, _ = [outcome.text for outcome in described(rows) if outcome]
    for variants, text in zip(products, texts, strict=True):
        colors, materials, prices = map(set, zip(*variants, strict=True))
        assert set(re.findall("moss|rust|navy", text)) == set(map(str.lower, colors))
        assert set(re.findall("wool|silk", text)) == (set() if "" in materials else materials)
        assert ("wool and silk" not in text) and ("silk and wool" not in text)
        assert re.findall(r"\d+", text) == ([] if "0" in prices else [min(prices)])
