"""Made-up exports in the shapes that shops use, and the truth of what is said of them."""

from pathlib import Path

import pytest
import yaml

import phrasemill
from phrasemill.loadtest import workload
from phrasemill_training.readers import read_examples

EXPORTS = Path(__file__).with_name("exports")
EXPECTED = yaml.safe_load((EXPORTS / "texts.yaml").read_text("utf-8"))
USD = ("--currency", "USD")
VARIANTS = "Handle,Title,Option1 Name,Option1 Value,"


@pytest.mark.parametrize("name", EXPECTED)
def test_an_export_needs_no_edit(describe, name):
    described = describe(EXPORTS / name, *EXPECTED[name]["options"].split())
    assert (described.status, described.lines) == (0, EXPECTED[name]["lines"])


@pytest.mark.parametrize("case", [str, str.upper, str.lower])
def test_events_with_run_together_headers(describe, case):
    header = case("FestivalID,FestTitle,FestBeginYear,FestEndDate")
    described = describe(f"{header}\n4107,Salt Days,2019,13/1/2020\n3952,Lamps,2018,2/3/2018\n")
    assert described.lines == [
        "The festival “Salt Days” opened in 2019 and ran until January 13, 2020.",
        "The festival “Lamps” ran until March 2, 2018.",
    ]


def test_the_wanted_currency_takes_its_own_rows_prices(describe):
    kettle, *_ = describe(EXPORTS / "currencies.csv", "--currency", "EUR").lines
    assert kettle.endswith(
        "It comes in white or black. It costs €45.99, and the warranty lasts 2 years."
    )


@pytest.mark.parametrize(
    ("column", "first", "second", "said"),
    [
        ("Material", "wool", "wool", " It is made from wool."),
        ("Material", "wool", "", ""),
        ("Material", "", "wool", ""),
        ("Material", "wool", "N/A", ""),
        ("Material", "wool", "silk", " It is available in wool or silk."),
        ("Material", "wool|silk", "wool", " It is available in wool or silk."),
        ("Variant Grams", "200", "300", " It weighs 200 to 300 g."),
        ("Variant Grams", "200", "0.0", ""),
        ("In stock?", "1", "0", ""),
    ],
)
def test_only_what_holds_for_every_variant_is_said(describe, column, first, second, said):
    table = f"{VARIANTS}{column}\na,Wrap,Color,Red,{first}\na,,,Blue,{second}\n"
    # This product shows that the column is each variant's own.
    table += f"b,Cape,Color,Tan,\nb,,,Ecru,{first or second}\n"
    assert describe(table).lines[:2] == [f"Meet the Wrap.{said} It comes in red or blue.", ""]


@pytest.mark.parametrize(
    ("first", "second", "said"),
    [
        ("8,10", "8,10", "It is on sale for $8, down from $10."),
        ("8,10", "8,", "It costs $8."),
        ("8,8", "8,8", "It costs $8."),
        ("8,5", "8,5", "It costs $8."),
        ("8,10", "9,12", "from $8."),
        ("8,10", ",10", "red or blue."),
    ],
)
def test_a_reduction_is_said_only_if_every_variant_has_it(describe, first, second, said):
    header = f"{VARIANTS}Variant Price,Variant Compare At Price"
    text, _ = describe(f"{header}\na,Wrap,Color,Red,{first}\na,,,Blue,{second}\n", *USD).lines
    assert text.endswith(said)


def test_a_variant_may_stand_anywhere_in_the_file(describe):
    table = f"{VARIANTS}Vendor\na,,,Blue,\nb,Cape,Color,Tan,Orla\na,Wrap,Color,Red,Holt\n"
    variant, cape, wrap = describe(table).lines
    assert (variant, cape) == ("", "Meet the Cape from Orla. It comes in tan.")
    assert wrap == "Meet the Wrap from Holt. It comes in red or blue."


def test_a_row_that_lacks_its_name_fails_and_lends_nothing_to_the_one_above(describe):
    described = describe("name,color\nWrap,red\n,green\nCape,tan\n")
    assert described.lines[:2] == ["Meet the Wrap. It comes in red.", ""]
    assert (described.status, described.err) == (1, "row 3: name is empty\n")


def test_a_variant_that_cannot_be_read_fails_its_product(describe):
    described = describe(f"{VARIANTS}Price\na,Wrap,Color,Red,8\na,,,Blue,1,5\nb,Cape,,,9\n", *USD)
    assert described.lines == ["", "", "Meet the Cape. It costs $9."]
    assert "row 2: its row 3 cannot be read" in described.err


def test_rows_that_are_each_other_s_parent_still_get_a_text(describe):
    described = describe("sku,name,parent,color\nA,Wrap,B,red\nB,Cape,A,tan\n")
    assert (described.status, sum(map(bool, described.lines))) == (0, 1)


def test_escapes_are_undone(describe):
    table = (
        "Name,Temperature rating,Fill,Material,In stock?\n"
        'Fig &amp;amp; Vine,\'-5,soft\\nand light,"down\\, recycled, nylon",1\n'
        "R&D &notes; Bag,3,firm,wool,backorder\n"
    )
    first, second = describe(table).lines
    for words in ("Fig & Vine", ": -5", "soft and light", "down, recycled, nylon", "in stock"):
        assert words in first
    assert "R&D &notes; Bag" in second
    assert "This item is available on backorder." in second


def test_placeholders_are_no_facts_and_each_row_with_one_is_named(describe):
    described = describe(
        "name,kind,near\nAro,pub,N/A\nBel,pub,the quay\nCol,pub,#REF!\nDun,pub,-\n"
    )
    assert described.lines[:2] == ["Aro is a pub.", "Bel is a pub near the quay."]
    assert described.lines[2:] == ["Col is a pub.", "Dun is a pub."]
    assert "omitted near in rows 2, 4, 5: " in described.err


def test_any_model_gets_its_entities_undone(run):
    Path("pubs.csv").write_text("name,eatType\nFig &amp; Vine,pub\n")
    assert run("generate", "--input", "pubs.csv").out.startswith("Fig & Vine ")


def test_example_copy_is_read_with_its_escapes_undone(tmp_path):
    (tmp_path / "a.csv").write_text(
        "name,text\nFig &amp; Vine,Fig &amp; Vine is here.\\nCome in.\n"
    )
    (example,) = read_examples(tmp_path / "a.csv")
    assert example.records == (("name", "Fig & Vine"),)
    assert example.text == "Fig & Vine is here.\nCome in."


def test_tags_give_a_colour_only_where_most_products_are_tagged_so(describe):
    header = "Title,Vendor,Tags\n"
    lamp, vase = describe(f'{header}Lamp,Orla,"Black, Brass"\nGrey Vase,Orla,"Grey, Clay"\n').lines
    assert lamp.endswith("It is made from brass. It comes in black.")
    assert vase == "Meet the Grey Vase from Orla. It is made from clay."
    stove, *_ = describe(f"{header}Stove,Orla,wood\nFan,Orla,summer\nHob,Orla,gas\n").lines
    assert stove == "Meet the Stove from Orla."


def test_a_plural_name_is_never_it(describe):
    table = "name,color,weight (kg),waterproof,price\nTrail Boots,tan,1,yes,90\nCap,red,0.1,no,9\n"
    described = describe(table, *USD)
    assert described.lines == [
        "Meet the Trail Boots. This pair weighs 1 kg and is waterproof. It comes in tan. "
        "It costs $90.",
        "Meet the Cap. It weighs 0.1 kg. It comes in red. It costs $9.",
    ]
    assert not described.err


def test_an_option_that_init_never_saw_is_reported_and_not_said(describe, run):
    describe(f"{VARIANTS}Cost per item\na,Wrap,Color,Red,3\n")
    Path("later.csv").write_text(f"{VARIANTS}Cost per item\nb,Soap,Scent,Fig,2\n")
    later = run("generate", "--model", "shop", "--input", "later.csv")
    assert later.lines == ["Meet the Soap."]
    assert [line.split(":")[0] for line in later.err.splitlines()] == ["omitted Scent in row 2"]


@pytest.mark.parametrize(
    ("extra", "said"), [("4", " from $18."), ("-2", " from $16."), ("10%", "fig or oud.")]
)
def test_a_variant_s_surcharge_is_added_to_its_price_if_that_is_plain(describe, extra, said):
    header = "handleId,fieldType,name,price,surcharge,productOptionName1,productOptionDescription1"
    rows = f"a,Product,Candle,18,,Color,Fig;Oud\na,Variant,,,0,,Fig\na,Variant,,,{extra},,Oud\n"
    assert describe(f"{header}\n{rows}", *USD).lines[0].endswith(said)


def test_packed_fields_may_each_be_quoted(describe):
    cell = 'Body=Alder;""Back & Sides=Ash"";""Made In=Peru""'
    (text,) = describe(f'name,custom fields\nComet,"{cell}"\n').lines
    assert "an alder body" in text
    assert "Made in Peru" in text
    assert "=" not in text


def test_an_option_that_may_be_none_keeps_that_choice(describe):
    rows = "a,Cuff,Engraving,None\na,,,Inside\na,,,Outside\nb,Band,Engraving,Inside\n"
    cuff, _, _, band = describe(f"{VARIANTS.rstrip(',')}\n{rows}").lines
    assert cuff.endswith("Engraving: None, Inside, or Outside.")
    assert band.endswith("Engraving: Inside.")


def test_a_sheet_s_own_name_column_comes_after_its_item_numbers(describe):
    table = "Item #,Sauce,Heat,Spare,Retail $\nHS01,Porch Verde,2,14,$8\nHS02,Mango Fire,6,9,$9\n"
    assert describe(table).lines[0] == "Meet the Porch Verde. It costs $8. Heat: 2."


def test_search_words_are_cut_from_long_titles(describe):
    title = "Moonstone Stacking Ring | Dainty June Birthstone | Gift for Her"
    table = f'title,price\n{title},9\n"Pans, Set of 2",7\n'
    ring, pans = describe(table, *USD).lines
    assert ring == "Meet the Moonstone Stacking Ring. It costs $9."
    assert pans.startswith("Meet the Pans, Set of 2.")


def test_a_feed_s_details_lose_their_sections(describe):
    table = 'title,product_detail\nGlide,"Specs:Harness:5-point,Specs:Max load:50 lb"\n'
    assert describe(table).lines == ["Glide holds up to 50 lb. Harness: 5-point."]


def test_variants_with_different_measures_are_a_choice_and_no_range(describe):
    table = "Handle,Title,Variant SKU,Focal length (mm)\na,Eyepiece,A1,6\na,,A2,20\n"
    assert describe(table).lines[0].endswith("Focal length: 6 or 20 mm.")


def test_a_feature_s_position_is_no_part_of_its_figure(describe):
    table = 'name,Feature\nMetro,"Slip rating:R11:1,PEI rating:3:2"\n'
    assert describe(table).lines == ["This is Metro. Slip rating: R11. PEI rating: 3."]


def test_a_load_test_sends_an_export_a_product_at_a_time(run, pytestconfig):
    export = pytestconfig.rootpath / "examples" / "outdoor_shop.csv"
    run("init", export, "--out", "shop", "--currency", "USD")
    model = phrasemill.load("shop")
    (described,) = model.list_models().models
    requests = workload._file_requests(export, described, 0.5, "utf-8")
    printed = run("generate", "--model", "shop", "--input", export).lines
    assert [reply.text for reply in model.generate_batch(requests)] == list(filter(None, printed))


def test_a_warning_is_said_though_the_name_says_it(describe):
    table = "name,allergens,price\nPeanut Butter,Peanuts,9\nTahini,Sesame,7\n"
    assert describe(table).lines[0].endswith(" Allergens: Peanuts.")


@pytest.mark.parametrize(
    ("kind", "other", "is_said"),
    [
        ('"simple, downloadable, virtual"', "simple", True),
        ("downloadable", "simple", True),
        ("DIGITAL", "PHYSICAL", True),
        ('"simple, downloadable"', "simple", False),
        ('"simple, virtual"', "simple", False),
        ("Digital", "Digital", False),
        ("Digital", "Analog", False),
    ],
)
def test_a_download_is_said_only_where_nothing_is_shipped(describe, kind, other, is_said):
    table = f"Type,Name,Price\n{kind},Tide,9\n{other},Dune,7\n"
    first, second = describe(table, "--currency", "USD").lines
    assert ("is a digital download" in first) == is_said
    assert "download" not in second


def test_a_product_is_no_download_if_one_of_its_variants_is_shipped(describe):
    rows = [
        "Type,SKU,Name,Parent,Regular price,Attribute 1 name,Attribute 1 value(s)",
        'variable,A,Wrap Dress Pattern,,,Format,"PDF, Paper"',
        '"variation, downloadable, virtual",A1,Wrap Dress Pattern - PDF,A,9,Format,PDF',
        "variation,A2,Wrap Dress Pattern - Paper,A,15,Format,Paper",
        '"simple, downloadable, virtual",B,Tote Pattern,,5,,',
    ]
    lines = describe("\n".join(rows), "--currency", "USD").lines
    assert ["download" in line for line in lines] == [False, False, False, True]


@pytest.mark.parametrize(
    ("option", "values", "said"),
    [
        ("Size", ["000", "00", "0", "1"], "sizes 000, 00, 0, and 1."),
        ("Curl", ["C Curl", "D Curl"], " Curl: C or D."),
    ],
)
def test_an_option_s_values_keep_their_sense(describe, option, values, said):
    first, *others = values
    rows = ["Handle,Title,Option1 Name,Option1 Value", f"a,Dune,{option},{first}"]
    table = "\n".join(rows + [f"a,,,{value}" for value in others])
    assert describe(table).lines[0].endswith(said)


def test_a_plural_that_could_name_people_gets_no_singular_verb(describe):
    table = "name,category,price\nTree Protectors,Rigging,9\nWeblock,Rigging,7\n"
    assert describe(table, "--currency", "USD").lines[0] == (
        "Meet the Tree Protectors, part of our Rigging range. This product costs $9."
    )


@pytest.mark.parametrize(
    ("column", "cell", "said"),
    [
        ("Sale", "$7", ""),
        ("Promo", "20%", ""),
        ("Sale price", "7 until 3/31", ""),
        ("Sale", "1", " It costs $9."),
        ("Sale", "yes", " It costs $9."),
    ],
)
def test_no_price_is_said_beside_a_reduction_that_cannot_be_read(describe, column, cell, said):
    table = f"name,color,price,{column}\nWrap,red,9,{cell}\nCape,tan,8,\n"
    assert describe(table, "--currency", "USD").lines == [
        f"Meet the Wrap. It comes in red.{said}",
        "Meet the Cape. It comes in tan. It costs $8.",
    ]


def test_no_price_is_said_beside_an_option_that_costs_more(describe):
    header = "TITLE,PRICE,VARIATION 1 NAME,VARIATION 1 VALUES"
    table = f'{header}\nBoard,48,Wood,"Maple,Walnut (+$12)"\nTray,20,Wood,"Maple,Oak"\n'
    board, tray = describe(table, "--currency", "USD").lines
    assert ("$48" in board, "$20" in tray) == (False, True)


def test_a_feed_s_count_and_warranty_keep_what_they_are_of(describe):
    table = 'title,product_detail\nBounce,"Spring:Count:72,Warranty:Frame:10 years"\n'
    assert describe(table).lines == ["This is Bounce. Spring count: 72. Frame warranty: 10 years."]


def test_a_part_s_measure_in_a_feed_is_not_the_product_s(describe):
    table = 'title,product_detail\nCover,"Material:Weight:12 oz,General:Length:2 m"\n'
    assert describe(table).lines == ["Cover has a length of 2 m. Material weight: 12 oz."]


@pytest.mark.parametrize("order", [1, -1])
def test_a_hidden_field_does_not_join_its_twin(describe, order):
    twins = [("Meta: warranty", "Lifetime"), ("Meta: _warranty", "field_65e1c07a9b3d2")][::order]
    header, row = (",".join(part) for part in zip(("Name", "Feeder"), *twins, strict=True))
    assert describe(f"{header}\n{row}\n").lines == ["Meet the Feeder. Warranty: Lifetime."]


def test_a_value_that_points_to_another_row_by_its_id_is_not_said(describe):
    reeds = ["Brass", "Bronze", "Steel", "Like the X200", "same as H100"]
    rows = [f"H10{n},Harp X20{n},{reed},harp-x20{n}-case" for n, reed in enumerate(reeds)]
    rows += [f"harp-x20{n}-case,Case {n},," for n in range(5)]
    lines = describe("\n".join(["sku,name,reeds,goes with", *rows])).lines
    assert lines[3:5] == ["This is Harp X203. Reeds: Like the X200.", "This is Harp X204."]


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        ("<p>Contains <strong>nuts</strong></p><p>Keep dry</p>", "Contains nuts. Keep dry."),
        ("<ul><li>Milk</li><li>Soy</li></ul>", "Milk, Soy."),
    ],
)
def test_an_attribute_that_is_kept_as_html_is_said_as_text(describe, cell, said):
    table = f"name,additionalInfoTitle1,additionalInfoDescription1\nRubble,Allergens,{cell}\n"
    assert describe(table).lines == [f"This is Rubble. Allergens: {said}"]


def test_shopify_s_standard_attributes_are_lists_with_their_capitals_back(describe):
    column = "Sole (product.metafields.shopify.sole)"
    table = f"Handle,Title,{column}\na,Boot,eva; recycled-rubber (lugged)\n"
    assert describe(table).lines[0].endswith("Sole: EVA, recycled-rubber (lugged).")


def test_a_till_s_rows_are_tied_by_name_where_only_some_have_a_permalink(describe):
    rows = ["Item Name,Variation Name,Permalink,Price", "Drift,Scoop,drift,5", "Drift,Pint,drift,9"]
    rows += ["Sorbet,Scoop,,4", "Sorbet,Pint,,8"]
    lines = describe("\n".join(rows), "--currency", "USD").lines
    assert ["$4" in lines[2], lines[3]] == [True, ""]


def test_no_price_is_said_where_a_rule_changes_a_variant_s(describe):
    rows = ["Item Type,Product Name,Product Code/SKU,Price", "Product,Helmet,H,289"]
    rows += ["SKU,[RB]Color=Black,H-1,", "SKU,[RB]Color=Copper,H-2,", "Rule,,H-2,[ADD]20.00"]
    lines = describe("\n".join([*rows, "Product,Hood,D,42"]), "--currency", "USD").lines
    assert list(filter(None, lines)) == [
        "Meet the Helmet. It comes in black or copper.",
        "Meet the Hood. It costs $42.",
    ]


def test_an_auction_s_first_bid_is_no_price_and_its_duration_no_fact(describe, run):
    header = "*Title,*Format,*Duration,*StartPrice,C:Color\n"
    fixed = describe(f"{header}Deck,FixedPrice,GTC,90,Black\n", "--currency", "USD")
    assert fixed.lines == ["Meet the Deck. It comes in black. It costs $90."]
    Path("later.csv").write_text(f"{header}Tuner,Auction,7,1,Gray\n")
    later = run("generate", "--model", "shop", "--input", "later.csv")
    assert later.lines == ["Meet the Tuner. It comes in gray."]


def test_a_hidden_key_in_a_packed_cell_is_no_part_of_the_value_before_it(describe):
    table = "name,custom fields\nHelmet,Standards=ANSI Z87.1;__badge=Sale\n"
    assert describe(table).lines == ["This is Helmet. Standards: ANSI Z87.1."]


def test_where_most_things_are_new_only_the_others_have_a_condition(describe):
    lines = describe("name,brand,condition\nA,Orla,New\nB,Orla,New\nC,Orla,Used\n").lines
    assert ["condition" in line for line in lines] == [False, False, True]


def test_no_price_is_said_where_a_variant_s_is_open(describe):
    rows = ["Item Name,Variation Name,Price,Price Market Stall", "Bao,Box,8,9.00"]
    rows += ["Bao,Tray,variable,10.00", "Gyoza,Box,7,8.00"]
    assert describe("\n".join(rows), "--currency", "USD").lines == [
        "Meet the Bao. Options: Box or Tray.",
        "",
        "Meet the Gyoza. It costs $7.",
    ]


def test_codes_of_letters_are_no_names(describe):
    table = "Item,Product,Price\nGD-8,First Run,14\nAM-PT / AM-QT,Amber,15\n"
    assert describe(table, "--currency", "USD").lines[1] == "Meet the Amber. It costs $15."


def test_a_unit_s_code_loses_its_underscores(describe):
    table = "name,flow_rate,flow_rate_unit_of_measure\nRain,2.5,gallons_per_minute\n"
    assert describe(table).lines[0].endswith("Flow rate: 2.5 gallons per minute.")


def test_sentences_on_several_lines_get_no_commas_between_them(describe):
    table = (
        'Title,Care (product.metafields.custom.care)\nLog,"Empty it first.\nCover: wash cold."\n'
    )
    assert describe(table).lines[0].endswith("Care: Empty it first. Cover: wash cold.")


@pytest.mark.parametrize("column", ["custom_options", "bundle_values"])
def test_the_form_of_an_add_on_is_no_attribute(describe, column):
    table = f'name,color,{column}\nDrywell,white,"name=Hanging Kit,type=checkbox,price=29"\n'
    assert describe(table).lines == ["Meet the Drywell. It comes in white."]


def test_a_product_column_is_the_name_wherever_it_stands(describe):
    table = "Yard spot,Price,Color,Maker,Product\nfront lot,9,red,Orla,Urn\nfence,7,tan,Orla,Tote\n"
    assert describe(table).lines[0].startswith("Meet the Urn from Orla.")
