"""How an attribute is worded: by its name, its ending, its form and its values."""

import re

import pytest

import phrasemill
from phrasemill_core.dictionary import in_prose, parted
from phrasemill_core.drafting import frames
from phrasemill_core.drafting.fallbacks import draft_fallbacks
from phrasemill_core.drafting.suiting import SLOT, traits_of
from phrasemill_core.exports.grouping import Line
from phrasemill_core.exports.products import ProductReader
from phrasemill_core.exports.shape import Shape
from phrasemill_core.records import Record

# A header, two cells, and what follows the first product's opening.
WORDINGS = """
Cable length (m)|2|3|It has a 2 m cable.
Vintage|2019|2022|It is from the 2019 vintage.
Number of ports|1|4|It has 1 port.
Pockets|0|2|
Designed by|Ann Lee|Bo Kim|It was designed by Ann Lee.
dishwasher_safe|no|yes|It is not dishwasher safe.
Foldable|no|yes|
has_timer|1|0|It has a timer.
Length|95 min|120 min|It has a length of 95 minutes.
Weight|180 gsm|240 gsm|It has a weight of 180 gsm.
Odd {x} [y]|foo|bar|Its odd {x} is foo.
Load index|91|94|It has a load index of 91.
Handle material|Olive Wood|Steel|It has an olive wood handle.
Sleeve|Sleeveless|Long Sleeve|It is sleeveless.
Sleeve|Long Sleeve|Sleeveless|It has long sleeves.
Neckline|Crew Neck|Scoop|It has a crew neck.
Closure|Zip with storm flap|Buttons|It has a zip closure with storm flap.
Hood|None|Peaked|
Allergens|Nut-free|Soy|It is nut-free.
Allergens|May contain nuts|Soy|It may contain nuts.
Range|60 km|80 km|It has a range of 60 km.
Age|12 years|18 years|It has an age of 12 years.
Age|3+|8-12|It is suitable for age 3+.
Fat (g per 100g)|2|3|It contains 2 g of fat per 100g.
Speed (max)|25 km/h|45 km/h|It has a maximum speed of 25 km/h.
Dimensions (cm)|30 x 40|50 x 70|It measures 30 x 40 cm.
Country of manufacture|NL|FR|It is made in the Netherlands.
Includes|"Charger, 2 Cables"|Strap|It comes with a charger and 2 cables.
Body|Full|Light|It has a full body.
Pile|Wool|Jute|It has a wool pile.
Sealant|Natural Latex|Wax|It uses natural latex sealant.
Focus type|Manual|Auto|It has manual focus.
Tasting notes|"Nutty, Buttery"|"Fig, Cedar"|It has nutty and buttery notes.
Fits frames|Deep|Shallow|It fits deep frames.
Laptop sleeve|Fits up to 16 in|Fits tablets|Its laptop sleeve fits up to 16 in.
Bellows|Leather|Rubber|It has leather bellows.
Features|"Cordless, Splash Guard"|Timer|It features a cordless design and a splash guard.
Max riders|4|2|It is for up to 4 riders.
Max devices|64|32|It takes up to 64 devices.
Entry|Front Zip|Pullover|It has front zip entry.
Surface|Planed|Rough Sawn|It has a planed surface.
Keys included|3|2|It comes with 3 keys.
Point weight|100 gr|125 gr|It has a point weight of 100 gr.
Water temperature|12°C|18°C|It is suited to water at 12°C.
Sale|yes|no|
Last ordered|2025-03-02|2025-04-01|
Floor heating|Compatible|Suitable|Its floor heating is compatible.
Bike type|Gravel|Road|It is a gravel bike.
Works on|Glass|Steel|It works on glass.
Glaze maker|Shimano Works|Orla|Its glaze maker is Shimano Works.
"""


@pytest.mark.parametrize("line", WORDINGS.strip().splitlines())
def test_an_attribute_gets_a_sentence_that_suits_its_values(describe, line):
    column, first, second, said = line.split("|")
    described = describe(f"name,brand,{column}\nWrap,Orla,{first}\nCape,Orla,{second}\n")
    assert described.lines[0] == f"Meet the Wrap from Orla. {said}".strip()


def test_facts_are_joined_whichever_of_them_a_product_has(describe):
    rows = ["A,Slim,Crew,Zip", "B,Slim,Crew,", "C,Slim,,Zip", "D,,Crew,Zip", "E,Slim,Crew,Zip"]
    described = describe("\n".join(["name,fit,neckline,closure", *rows]))
    assert described.lines[:4] == [
        "A has a slim fit, a crew neckline, and a zip closure.",
        "B has a slim fit and a crew neckline.",
        "C has a slim fit and a zip closure.",
        "D has a crew neckline and a zip closure.",
    ]


def test_the_product_is_not_taken_for_a_part_of_itself(describe):
    table = "name,case material,price\nSlim Phone Case,TPU,9\nFolio Case,Leather,19\n"
    assert "It is made from leather." in describe(table).lines[1]


def test_a_value_that_has_no_phrase_is_omitted_and_not_guessed_at(describe):
    describe("name,sleeve\nWrap,Sleeveless\nCape,Long\n")
    reply = phrasemill.load("shop").generate({"name": "Top", "sleeve": "Cap"})
    assert (reply.text, [each.record.type for each in reply.omitted]) == (
        "This is Top.",
        ["sleeve"],
    )


def test_every_slot_of_the_table_asks_for_a_trait_that_some_value_has():
    samples = "Oak Frame|soft|oven safe|Wipe clean|a lid|3|3+|2019|A+|1990s|assembled|wool"
    samples += "|2 kg|2 m|2 h|2 GB|2 W|2 V|2%|2°C|2 m²|2 L"
    known = {"option", "date"}.union(*map(traits_of, samples.split("|")))
    table = [frame for found in frames._table().values() for frame in found]
    assert {slot[1] for frame in table for slot in SLOT.finditer(frame.text)} <= known
    assert all(frame.values or SLOT.search(frame.text) for frame in table)


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("Italian Full-Grain Leather", "Italian full-grain leather"),
        ("Shimano Hydraulic Disc", "Shimano hydraulic disc"),
        ("New Zealand Wool", "New Zealand wool"),
        ("Gorilla Glass with USB-C Port", "Gorilla Glass with USB-C port"),
        ("BRUSHED STEEL, LED", "brushed steel, LED"),
        ("Hand Wash. Dry Flat", "hand wash. Dry flat"),
        ("Pre-Seasoned Pearwood", "pre-seasoned pearwood"),
        ("Thermo® Fleece", "Thermo® fleece"),
    ],
)
def test_only_common_words_lose_their_capitals(given, expected):
    assert in_prose(given) == expected


def test_words_that_have_run_together_are_parted():
    assert parted("isforoutdoorcooking") == ("is", "for", "outdoor", "cooking")
    assert parted("waterproof") == ("waterproof",)


def test_an_earlier_release_s_settings_tidy_values_as_they_did():
    settings = {"name": "name", "codes": ["material"], "alternatives": ["logo"]}
    reader = ProductReader(Shape.from_settings(settings), ["name", "material", "logo"])
    cells = {"name": "Wrap", "material": "cast_iron", "logo": '["No", "Yes"]'}
    values = [record.value for record in reader.records([Line(2, cells)])]
    assert values == ["Wrap", "cast iron", "Yes", "No"]


def test_each_column_of_plain_records_gets_whole_sentences_of_its_own():
    header = ["name", "origin_airport", "number_stops", "refundable", "fare", "sku"]
    cells = [
        ["Hop", "Orly Airport", "0", "true", "$9", "X1-22"],
        ["Skip", "Kai Tak", "2", "no", "$7", "X2-31"],
    ]
    found = draft_fallbacks([list(map(Record, header, row)) for row in cells])
    assert (found.name, list(found.skipped)) == ("name", ["sku", "fare"])
    assert re.findall(r"\{(\w+)", found.openings[-1].say) == ["name"]
    assert found.sentences == {
        "origin_airport": [("Its origin airport is {origin_airport}.", None)],
        "number_stops": [("It has {number_stops} stops.", None)],
        "refundable": [
            ("It is refundable.", ("refundable", "yes")),
            ("It is not refundable.", ("refundable", "no")),
        ],
    }
