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
Vintage|2019|2022|It is from the 2019 vintage.
Number of ports|1|4|It has 1 port.
Pockets|0|2|
Designed by|Ann Lee|Bo Kim|It was designed by Ann Lee.
dishwasher_safe|no|yes|It is not dishwasher safe.
Dinnerware safe|no|yes|It is not dinnerware safe.
Foldable|no|yes|
has_timer|1|0|It has a timer.
Handle material|Olive Wood|Steel|It has an olive wood handle.
Sleeve|Sleeveless|Long Sleeve|It is sleeveless.
Sleeve|Long Sleeve|Sleeveless|It has long sleeves.
Fit|Slim Fit|Loose Fit|It has a slim fit.
Dimensions (cm)|30 x 40|50 x 70|It measures 30 x 40 cm.
Country of manufacture|NL|FR|Made in the Netherlands.
Origin|Peru|USA|It is from Peru.
Pile|Wool|Jute|It has a wool pile.
Tasting notes|"Fig, Cedar"|Plum|It has notes of fig and cedar.
Sale|yes|no|
Last ordered|2025-03-02|2025-04-01|
Last checked|3/4/25|1/20/25|
Warranty|3-year limited warranty|Lifetime|Warranty: 3-year limited.
Hair type|All hair types|Curly|Hair type: All.
Towel capacity|4 hand towels|2 bath towels|Towel capacity: 4 hand towels.
max_flow_l_min|80|120|Maximum flow: 80 l/min.
Plant type|Indoor|Outdoor|It is suited to indoor use.
Connectivity|WiFi|Bluetooth|It has WiFi connectivity.
Room coverage|Up to 25 m²|Up to 80 m²|It covers up to 25 m².
Breed|Red Devon|Berkshire|Breed: Red Devon.
Battery|"AGM, Gel"|Lithium|Battery: AGM, Gel.
Origin|Farm Raised|Wild|Origin: Farm Raised.
Fit|One size fits most|Slim|Fit: One size fits most.
Material|Steel with copper link|Oak|Material: Steel with copper link.
Length|95 min|120 min|Length: 95 min.
Weight|180 gsm|240 gsm|Weight: 180 gsm.
Odd {x} [y]|foo|bar|Odd {x}: foo.
Load index|91|94|Load index: 91.
pei_rating|3|4|PEI rating: 3.
pH|7|12.5|pH: 7.
TOG rating|1|1|TOG rating: 1.
Cone|06-04|6|Cone: 06-04.
Fresh/Frozen|Frozen|Fresh|Frozen.
Engine/Fuel|Diesel|Gas|Engine/Fuel: Diesel.
Harvest year|2024|2023|It is from the 2024 harvest.
Total BTU|48000|24000|Total BTU: 48,000.
Max PSI|150|175|Maximum PSI: 150.
Speed (spm)|750|900|Speed: 750 spm.
UPF rating|UPF 50+|UPF 30|UPF 50+.
Material|Wool blend|Silk|Material: Wool blend.
Dietary|"Vegan, Gluten-free"|Vegetarian|It is vegan and gluten-free.
Screen size (in)|7|9|Screen size: 7 inches.
Wire gauge|12 AWG|14 AWG|Wire gauge: 12 AWG.
Knurl|Medium|Coarse|Knurl: Medium.
Grade|Grade A Golden|Grade A Dark|Grade A Golden.
Color|"white, slate, or blush"|red|It comes in white, slate, or blush.
/|foo|bar|/: foo.
Hardness|78A|85A|Hardness: 78A.
N-P-K|4-6-3|5-1-1|N-P-K: 4-6-3.
are_batteries_included|Yes|No|It comes with batteries.
Good with kids|yes|no|It is good with kids.
Showers|yes|no|It has showers.
New/Used|Used|New|It is offered in used condition.
Windows|0|2|
Extras|Rain cover;Spare strap|Bag;Rain cover|Extras: Rain cover, spare strap.
Best for|Beach|Coins|Best for: Beach.
Best for|"Hiking, Picnics"|Coins|It is ideal for hiking and picnics.
Color|Unfinished|Red|Color: Unfinished.
Size|2 oz Jar|1 lb Bag|Size: 2 oz Jar.
Motor (hp)|1/4|2|Motor: 1/4 hp.
Heat level (1-5)|2|4|Heat level (1-5): 2.
Bone in?|Y|N|Bone in: Yes.
Anti-fog|No|Yes|
Lid included|No|Yes|Lid not included.
Indoor/Outdoor|Both|Indoor|It is for use indoors and out.
Fermented|N|Y - 6 months|Fermented: No.
Speed rating|Y|H|Speed rating: Y.
Hood|None|Peaked|
Speed (max)|25 km/h|45 km/h|Maximum speed: 25 km/h.
Point weight|100 gr|125 gr|Point weight: 100 gr.
Floor heating|Compatible|Suitable|Floor heating: Compatible.
Size (L x W x H in)|17 x 17 x 26|9 x 8 x 4|It measures 17 x 17 x 26 inches.
WxDxH (cm)|60 x 40 x 90|80 x 40 x 90|It measures 60 x 40 x 90 cm.
"Tray (L x W, cm)"|30 x 20|40 x 30|Tray (L x W): 30 x 20 cm.
Material|"Wool, silk lining"|Linen|Material: Wool, silk lining.
Connectivity|WiFi + App|Bluetooth|Connectivity: WiFi + App.
Number of batteries|3|1|It takes 3 batteries.
Airbag compatible|No|Yes|It is not airbag compatible.
Hardware included|Hook not included|Two chains|Hardware included: Hook not included.
IP rating|IP54|IP67|IP rating: IP54.
Color|navy - each one varies|rust|Color: navy - each one varies.
Color|deep sea blue or light sage green|rust|It comes in deep sea blue or light sage green.
Safety note|Do not use it in a crate.|None|Safety note: Do not use it in a crate.
Steering / brakes|foot brake|none|Steering / brakes: foot brake.
Pickup|N|Yes - active|Pickup: No.
size_name|12 Can|Large|Size: 12 Can.
Highlights|"Remote included,12-hour timer"|Quiet|Highlights: Remote included, 12-hour timer.
Warning|Do not leave a child in it alone.|None|Warning: Do not leave a child in it alone.
Year manufactured|1980s|1993|Year manufactured: 1980s.
Floats|Yes|No|Floats: Yes.
C:Noise Reduction|"B, C"|B|Noise reduction: B, C.
Material|"Mulberry silk, 22 momme"|Linen|Material: Mulberry silk, 22 momme.
Material|"Resin, rayon tassel"|Brass|Material: Resin, rayon tassel.
Material|"Oak, stainless steel"|Brass|It is made from oak and stainless steel.
Fishing type|Fly Fishing|Ice Fishing|Fishing type: Fly.
Pockets|"2 patch, 1 phone pocket"|Side seam|Pockets: 2 patch, 1 phone pocket.
Reach|"{""value"":42.0,""unit"":""CENTIMETERS""}"|one arm|Reach: 42 centimeters.
Species|same|Oyster|
Caliber|.68|.50|Caliber: .68.
Age group|Adults|Kids|
Age group|Teens; Adults|Kids|Age group: Teens, Adults.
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


def test_details_follow_the_prose_and_a_rare_odd_value_does_not_turn_a_column_into_one(describe):
    rows = [f"Mug {n},Oak,Glaze {n},9" for n in range(30)] + ["Jug,Oak (veneer),Matt,9"]
    described = describe("\n".join(["name,material,look,price", *rows]), "--currency", "USD")
    assert described.lines[0] == "Meet the Mug 0. It is made from oak. It costs $9. Look: Glaze 0."
    assert described.lines[-1] == "Meet the Jug. It costs $9. Look: Matt."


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
    samples = "Oak Frame|soft|oven safe|Wipe clean|a lid|3|3+|2019|A+|wool|Peru|hiking|Indoor"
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
    assert found.details == {"origin_airport": ("Origin airport: {origin_airport}.", None)}
    assert found.sentences == {
        "number_stops": [("It has {number_stops} stops.", None)],
        "refundable": [
            ("It is refundable.", ("refundable", "yes")),
            ("It is not refundable.", ("refundable", "no")),
        ],
    }
