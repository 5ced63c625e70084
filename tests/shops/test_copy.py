"""What a copy editor would mend: loose pronouns, dumps of tags, and things said twice."""

from pathlib import Path

import pytest

import phrasemill
from phrasemill_core.columns.echoes import is_echo
from phrasemill_core.exports.tidying import punctuated, small_to_large

USD = ("--currency", "USD")
OPTIONS = "Handle,Title,Option1 Name,Option1 Value"


def test_no_it_follows_a_sentence_with_another_subject(describe):
    table = "name,care,color,warranty,price,availability\nCap,Wipe clean,red,2 years,9,in stock\n"
    assert describe(table, *USD).lines == [
        "Meet the Cap. It comes in red. "
        "It costs $9 and is in stock, and the warranty lasts 2 years. Wipe clean."
    ]


@pytest.mark.parametrize(
    ("value", "other", "expected"),
    [
        ("wood", "Wooden Cabinet", True),
        ("gray", "Grey Sofa", True),
        ("Hoodies", "Hoodie with Pocket", True),
        ("Tshirts", "T-Shirt", True),
        ("Cordless Drills", "Cordless Hammer Drill", True),
        ("2,400 W", "Iron 2400W", True),
        ("2 L", "Jug 2.0L", True),
        ("5 L", "Jug 1.5L", False),
        ("2 L", "2 Cup Jug, 1 L", False),
        ("red", "Tapered Mug", False),
        ("men", "Women's Tee", False),
        ("dark blue", "Blue Mug", False),
        ("&", "A & B", False),
    ],
)
def test_what_counts_as_said_already(value, other, expected):
    assert is_echo(value, other) is expected


def test_what_the_name_says_is_omitted_with_a_reason_unless_it_is_one_of_a_choice(describe):
    table = f"{OPTIONS}\na,Red Cap,Color,Red\nb,Tan Hat,Color,Tan\nb,,,Ecru\n"
    assert describe(table).lines[:2] == [
        "Meet the Red Cap.",
        "Meet the Tan Hat. It comes in tan or ecru.",
    ]
    cap = {"Title": "Red Cap", "Color": "Red"}
    (omission,) = phrasemill.load("shop").generate(cap).omitted
    assert (omission.record.type, omission.message) == ("Color", "Title says it already")
    rules = Path("shop/templates.yaml")
    drafted = rules.read_text()
    rules.write_text(drafted.replace(", unless_in: Title", ""))
    assert phrasemill.load("shop").generate(cap).text.endswith("It comes in red.")
    rules.write_text(drafted.replace("unless_in: Title", "unless_in: Titel"))
    with pytest.raises(phrasemill.PhrasemillError, match="unless_in must name another column"):
        phrasemill.load("shop")


def test_a_flag_or_a_count_that_the_name_says_is_not_repeated(describe):
    table = "name,brand,burners,cordless\n4-Burner Cordless Grill,Orla,4,yes\nStove,Orla,2,yes\n"
    grill, stove = describe(table).lines
    assert grill == "Meet the 4-Burner Cordless Grill from Orla."
    assert stove == "Meet the Stove from Orla. It is cordless and has 2 burners."


def test_a_platform_s_weight_is_the_parcel_s_where_the_shop_gives_another(describe):
    table = "Title,Status,Published,Visibility,Weight (lb),Attribute 1 name,Attribute 1 value(s)\n"
    table += "Dart,active,1,visible,0.4,Barrel weight,22 g\n"
    assert describe(table).lines == ["Meet the Dart. Barrel weight: 22 g."]


def test_a_variant_s_grams_do_not_replace_the_shop_s_own_weight(describe):
    table = "Handle,Title,Variant Grams,Item weight (product.metafields.custom.item_weight)\n"
    assert describe(f"{table}a,Harness,380,365 g\n").lines == ["Meet the Harness. It weighs 365 g."]


def test_a_pack_of_pairs_is_no_pair(describe):
    table = 'name,brand,material\n"Socks, 3 Pack",Orla,wool\nTrail Socks,Orla,wool\n'
    pack, pair = describe(table).lines
    assert ("This product is made" in pack, "This pair is made" in pair) == (True, True)


@pytest.mark.parametrize("name", ["cost", "qty", "margin", "supplier_sku", "min_cart_qty"])
def test_a_packed_cell_for_staff_is_not_said_though_it_differs_between_variants(describe, name):
    table = "sku,name,parent,color,additional_attributes\nA,Shed,,,\n"
    table += f"A1,Shed,A,red,{name}=666\nA2,Shed,A,tan,{name}=777\n"
    assert describe(table).lines[0] == "Meet the Shed. It comes in red or tan."


def test_weights_to_pick_from_are_no_range_and_not_the_product_s_weight(describe):
    table = f"{OPTIONS},Variant Weight Unit\na,Plate Pair,Weight,10 lb,lb\na,,,45 lb,lb\n"
    assert describe(table).lines[0] == "Meet the Plate Pair. Weight: 10 lb or 45 lb."


def test_a_feed_s_title_loses_the_colour_and_size_that_the_text_says(describe):
    table = "title,color,size\nJacket - Navy - M,Navy,M\nJacket - Red - L,Red,L\n"
    assert describe(table).lines[0] == "Meet the Jacket. It comes in navy, in size M."


def test_one_weight_is_not_said_of_packs_of_different_sizes(describe):
    table = f"{OPTIONS},Status,Published,Visibility,Weight (lb)\n"
    table += "a,Tulip,Pack,10 bulbs,active,1,visible,0.4\na,,,50 bulbs,,,,\n"
    assert "weighs" not in describe(table).lines[0]


def test_filter_tags_and_a_flag_that_repeats_the_material_are_not_said(describe):
    table = (
        "name,attributes\n"
        'Wrap,"material=Stretch Fabric,climate=Cool|Windy,pattern=Solid,stretch_fabric=Yes"\n'
        'Cape,"material=Wool,climate=Cold,pattern=Striped,stretch_fabric=No"\n'
    )
    assert describe(table).lines == [
        "Meet the Wrap. It is made from stretch fabric.",
        "Meet the Cape. Made from wool, it has a striped pattern.",
    ]


def test_a_choice_of_colours_differs_from_one_thing_in_two(describe):
    rows = "a,Cap,Color,Blue and White,\na,,,Red,\nb,Mat,,,color:red|color:tan\n"
    cap, _, mat = describe(f"{OPTIONS},facets\n{rows}").lines
    assert cap.endswith("It comes in blue and white, or red.")
    assert mat.endswith("It comes in red/tan.")
    flat = describe('name,color\nMat,"red, tan"\nCap,blue\n', "--locale", "en_GB")
    assert flat.lines == [
        "Meet the Mat. Its colours are red and tan.",
        "Meet the Cap. It comes in blue.",
    ]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("Large|Medium|Small", "Small|Medium|Large"),
        ("XL|S|2XL|XS", "XS|S|XL|2XL"),
        ("10|9.5|8", "8|9.5|10"),
        ("2TB|500GB", "2TB|500GB"),
        ("A4|A3", "A4|A3"),
        ("L|Petite", "L|Petite"),
    ],
)
def test_sizes_run_from_small_to_large_where_that_is_known(given, expected):
    assert "|".join(small_to_large(tuple(given.split("|")))) == expected


def test_a_product_with_only_a_name_and_a_range_gets_a_note(describe):
    described = describe("name,category,color\nGift Set,Clothing,\nCap,Clothing,red\n")
    assert (described.status, described.lines[0]) == (0, "")
    assert described.err.startswith("row 2 gets no text: there is nothing to say but its name")


def test_a_title_s_marks_are_spaced():
    assert punctuated("Salt : A Story") == "Salt: A Story"
    assert punctuated("Salt:The Story") == "Salt: The Story"
    assert punctuated("Re:Form 1:24 at 10:30") == "Re:Form 1:24 at 10:30"


def test_a_sheet_s_item_column_names_its_rows(describe):
    table = "Item #,Item,Tartan,Price\nK-1,Casual Kilt,Black Watch,$90\nK-2,Great Kilt,Gordon,$70\n"
    assert describe(table).out.startswith("Meet the Casual Kilt.")


def test_no_choice_is_left_out_of_those_on_offer(describe):
    table = (
        "Handle,Title,Option1 Name,Option1 Value,Price\n"
        "guard,Mouthguard,Age Group,Junior,$9\nguard,,,Adult,$9\n"
    )
    assert "Junior or Adult" in describe(table).out


def test_a_pack_is_no_pair(describe):
    table = "Name,Material,Price\nSpare Studs 16pk,Steel,$9\nTrail Boots,Leather,$90\n"
    pack, boots = describe(table).out.splitlines()
    assert "pair" not in pack
    assert "This pair" in boots
