"""Only what the records support is learned, from copy that says much else."""

import json
import random
import re

import pytest

import phrasemill
from phrasemill_core.columns import Formats
from phrasemill_core.generated.phrasemill_pb2 import Template
from phrasemill_handlers.generate.templates import as_written
from phrasemill_training.generator.columns.learning import learn_columns
from phrasemill_training.generator.sentences.selection import learn_sentences
from tests.generate.tiny import examples_of, learn


def sentences_of(row, rows=200, seed=0):
    """The used sentences, and each other one with its status and reason. It trains no network."""
    examples = examples_of(row, rows, seed)
    columns = learn_columns(examples, "en", Formats("en"), [], [])
    learned = learn_sentences(list(map(columns.align, examples)), columns.lexicon, 1)
    unused = {as_written(each.parts): (each.status, each.reason) for each in learned.unused}
    return [as_written(each.parts) for each in learned.used.values()], unused


def flat(rng, name):
    guests, town = rng.choice("22346"), rng.choice(["Ely", "York", "Bath"])
    said = [
        f"{name} is in {town}.",
        f"It sleeps {guests}.",
        f"It is {rng.choice('23')} miles from the sea.",
    ]
    said.append(f"It is on the {rng.choice(['2nd', '3rd'])} floor.")
    return {"name": name, "guests": guests, "town": town}, " ".join(said)


def test_a_number_that_matches_by_chance_is_dropped_with_its_count():
    used, unused = sentences_of(flat)
    assert "It sleeps {guests}." in used
    assert not [each for each in used if "floor" in each or "miles" in each]
    status, reason = unused["It is {guests} miles from the sea."]
    assert status == "dropped"
    assert re.search(r"only \d+ times in \d+", reason)


def test_a_word_that_varies_with_no_column_to_tell_how_is_cut():
    def coat(rng, name):
        pockets, gender = rng.choice("123"), rng.choice(["Men", "Women"])
        sort = rng.choice(["zip", "zip", "welt"])
        text = f"{name} has {pockets} {sort} pocket{'s' * (pockets != '1')}"
        text += " and side slits." if gender == "Women" else "."
        return {"name": name, "pockets": pockets, "gender": gender}, text

    used, unused = sentences_of(coat)
    assert set(used) == {"{name} has {pockets} pockets.", "It has {pockets} pockets."}
    assert unused["{name} has {pockets} zip pockets."][0] == "dropped"


@pytest.mark.parametrize(
    ("others", "never"),
    [
        (["Sold as is at ${}.", "Sold as found at ${}."], " as "),
        (["Yours for ${}.", "Rooms from ${}."], "It (yours|rooms)"),
        (["It costs up to ${}.", "It is priced from ${}."], "up to|from"),
    ],
)
def test_small_words_that_make_a_claim_or_no_sentence_are_not_used(others, never):
    def offer(rng, name):
        price = str(rng.randrange(100, 900))
        sentence = rng.choice(["It costs ${}.", *others]).format(price)
        return {"name": name, "price": price}, f"{name} is a lamp. {sentence}"

    used, _ = sentences_of(offer)
    assert "It costs {price}." in used
    assert not [each for each in used if re.search(never, each)]


def test_sentences_that_cannot_be_parsed_count_against_a_claim():
    def offer(rng, name):
        price = str(rng.randrange(100, 900))
        sentence = rng.choice(["It is priced to move at ${}.", "Why not take it for ${}?"])
        return {"name": name, "price": price}, f"{name} is a lamp. {sentence.format(price)}"

    assert not [each for each in sentences_of(offer)[0] if "move" in each]


def test_a_word_that_two_flags_share_is_not_cut_from_one():
    def game(rng, name):
        has = rng.choice(["yes", "no"])
        text = "It runs on Linux and Mac." if has == "yes" else "There is no Linux or Mac release."
        return {"name": name, "linux": has, "mac": has}, f"{name} is a game. {text}"

    assert "There is no {linux}." not in sentences_of(game)[0]


def test_a_second_with_becomes_and_and_a_speaker_s_warranty_is_one():
    def lamp(rng, name):
        watts, years = rng.choice(["40", "60", "75"]), rng.choice("235")
        text = f"{name} is a lamp with a {watts} W bulb with our {years}-year warranty."
        return {"name": name, "bulb": watts, "warranty": years}, text

    expected = "{name} is a lamp with a {bulb} W bulb and a {warranty}-year warranty."
    assert expected in sentences_of(lamp)[0]


def test_a_title_that_the_copy_never_says_does_not_make_another_column_the_name(tmp_path):
    def course(rng, name):
        guide, weeks = rng.choice(["Ann Lee", "Bo Kim", "Cy Orr"]), rng.choice("468")
        is_free = rng.choice(["yes", "no"])
        text = f"{guide} leads this {weeks}-week course." + " Free parking!" * (is_free == "yes")
        row = {"title": name, "guide": guide, "weeks": weeks, "free_parking": is_free}
        return row, text

    records = {"title": "Clay", "guide": "Di Fox", "weeks": "5", "free_parking": "no"}
    text = phrasemill.load(learn(course, tmp_path)).generate(records).text
    assert "Di Fox" in text
    assert not re.search("(This is|Meet the) Di Fox|Weeks: 5 weeks|: no", text)


@pytest.mark.parametrize("column", ["good_with_kids", "kids"])
def test_an_animal_that_is_good_with_kids_has_none_and_is_no_person(column):
    def pet(rng, name):
        breed, is_good = rng.choice(["beagle", "collie", "pug"]), rng.choice(["yes", "no"])
        text = f"{name} is a {breed}. She is a {breed}."
        text += f" She is {rng.choice(['great', 'lovely'])} with kids." * (is_good == "yes")
        return {"name": name, "breed": breed, column: is_good}, text

    used, _ = sentences_of(pet)
    assert "It is a {breed}." in used
    assert not [each for each in used if re.search("has kids|with kids|person", each)]


def test_a_note_gains_the_article_that_it_left_out():
    def horn(rng, name):
        has_case = rng.choice(["yes", "no"])
        text = f"{name} is a horn." + " Comes with case." * (has_case == "yes")
        return {"name": name, "case": has_case}, text

    assert "It comes with a case." in sentences_of(horn)[0]


def test_names_of_which_some_take_a_singular_verb_get_no_plural_one():
    def gig(rng, name):
        hall = rng.choice(["Corn Hall", "The Yard", "Pier Nine"])
        return {
            "name": name,
            "hall": hall,
        }, f"{name} {rng.choice(['play', 'play', 'plays'])} at {hall}."

    assert "{name} play at {hall}." not in sentences_of(gig)[0]


def test_a_noun_in_ing_is_not_cut_off_as_a_verb():
    def berth(rng, name):
        place = rng.choice(["towpath", "wharf", "basin"])
        text = rng.choice(
            [f"It is a {place} mooring on the canal.", f"A residential mooring by the {place}."]
        )
        return {"setting": place}, text

    assert "It is a {setting}." not in sentences_of(berth)[0]


def test_a_name_that_the_copy_lowers_still_opens_a_text_with_its_capital(tmp_path):
    def stone(rng, _):
        name, size = rng.choice(["Beryl", "Jasper", "Topaz", "Agate"]), rng.choice("4567")
        text = rng.choice(["This {} measures {} cm.", "Our {} measures {} cm."])
        return {"mineral": name, "size": size}, text.format(name.lower(), size)

    text = phrasemill.load(learn(stone, tmp_path)).generate({"mineral": "Opal", "size": "3"}).text
    assert "Opal" in text


def test_what_stands_after_with_is_had_only_if_a_label_or_a_writer_says_so():
    def therapist(rng, name):
        need = rng.choice(["anxiety", "grief", "stress"])
        return {"name": name, "specialism": need}, f"{name} is a coach helping people with {need}."

    assert not [
        each for each in sentences_of(therapist)[0] if re.search("(has|coach with) {", each)
    ]


def test_an_amount_keeps_the_phrase_that_always_follows_it():
    def site(rng, name):
        miles, town = str(rng.randrange(2, 30)), rng.choice(["Ely", "York", "Bath"])
        return {"name": name, "miles": miles, "town": town}, f"{name} is {miles} miles from {town}."

    used, _ = sentences_of(site)
    assert "It is {miles} miles from {town}." in used
    assert "It is {miles} miles." not in used


def test_a_value_that_writers_never_copy_stands_in_no_learned_sentence(tmp_path):
    def site(rng, name):
        hookups = rng.choice(["full", "electric", "none"])
        said = "Bring a torch." if hookups == "none" else f"It has {hookups} hookups."
        return {"name": name, "hookups": hookups}, f"{name} is a campsite. {said}"

    model = phrasemill.load(learn(site, tmp_path))
    assert "full hookups" in model.generate({"name": "Zed", "hookups": "full"}).text
    assert model.generate({"name": "Zed", "hookups": "none"}).text.endswith("Hookups: none.")


def flight(rng, _):
    times = [f"{rng.randrange(1, 12)}:{rng.randrange(10, 60)} pm" for _ in range(2)]
    price = f"${rng.randrange(90, 400)}"
    back = rng.choice(["The return flight leaves"] * 5 + ["It leaves"])
    text = f"There is a flight that leaves at {times[0]}. It costs {price}. {back} at {times[1]}."
    return {"outbound": times[0], "inbound": times[1], "price": price}, text


def test_the_word_that_tells_two_columns_apart_stays():
    used, unused = sentences_of(flight)
    assert [each for each in used if "{inbound}" in each] == [
        "The return flight leaves at {inbound}."
    ]
    assert unused["It leaves at {inbound}."] == (
        "dropped",
        "its words do not tell inbound from outbound",
    )


def test_it_never_follows_a_sentence_about_another_thing(tmp_path):
    model = phrasemill.load(learn(flight, tmp_path))
    records = {"outbound": "1:10 pm", "inbound": "9:40 pm", "price": "$5"}
    reply = model.generate(records, num_alternatives=16)
    texts = [reply.text, *(each.text for each in reply.alternatives)]
    assert len(texts) > 1
    assert not [text for text in texts if "9:40 pm. It" in text]


def test_what_is_said_of_another_thing_is_not_moved_to_this_one():
    def hotel(rng, name):
        operator, city = f"Op{rng.randrange(99)} Ltd", rng.choice(["Paris", "Rome", "Oslo"])
        text = f"{name} is a hotel managed by {operator}, which is located in {city}."
        return {"name": name, "manager": operator, "city": city}, text

    used, _ = sentences_of(hotel)
    assert "It was managed by {manager}." in used or "It is managed by {manager}." in used
    assert not [each for each in used if "{city}" in each]


def test_a_column_that_few_rows_fill_is_not_the_name_whatever_it_is_called():
    def person(rng, name):
        year, job = str(rng.randrange(1900, 1990)), rng.choice(["poet", "judge", "potter"])
        values = {"heading": name, "birth year": year, "occupation": job}
        text = f"{name} (born {year}) is a {job}."
        if rng.random() < 0.1:
            values["title"] = f"Lord Tor{rng.choice('abcdefgh')}"
            text += f" {values['title']} lives on."
        return values, text

    assert "{heading} \\(born {birth year}\\) is a {occupation}." in sentences_of(person)[0]


def test_a_column_that_equals_a_labelled_one_is_not_said(tmp_path):
    def seat(rng, name):
        block = str(rng.randrange(1, 30))
        claim = rng.choice(["last", "only"])
        text = f"{name} is in block {block}. It is the {claim} seat in block {block}."
        return {"name": name, "block": block, "x": block}, text

    reply = phrasemill.load(learn(seat, tmp_path)).generate({"name": "Zed", "block": "4", "x": "9"})
    assert (reply.text, [one.record.type for one in reply.omitted]) == ("Zed is in block 4.", ["x"])


def test_a_unit_or_a_rate_stays_with_its_number():
    def room(rng, name):
        price, warmth = str(rng.randrange(40, 200)), str(rng.randrange(15, 25))
        text = f"{name} is rated to {warmth}°C and costs {price} euros per night."
        return {"name": name, "price": price, "warmth": warmth}, text

    used, _ = sentences_of(room)
    assert {"It is rated to {warmth}°C.", "It costs {price} euros per night."} <= set(used)
    assert all("{price} euros per night" in each for each in used if "{price}" in each)


DETAILS = ["ribbed", "quilted", "tapered", "vented", "hooded", "fringed", "pleated", "beaded"]
PARTS = ["cuffs", "straps", "panels", "loops", "seams", "buttons", "toggles", "studs"]


@pytest.mark.parametrize("seed", range(12))
def test_no_planted_coincidence_is_spoken(seed):
    """Numbers that often match a column, details that go with one value, and varying modifiers."""
    plan = random.Random(seed)
    detail, other, third = plan.sample(DETAILS, 3)
    counted, part = plan.sample(PARTS, 2)
    agreement, share = plan.uniform(0.2, 0.7), plan.uniform(0.15, 0.75)
    frame = plan.choice(["It has {} {}.", "It comes with {} {}.", "There are {} {}."])

    def garment(rng, name):
        pockets, colour = rng.choice("2234"), rng.choice(["red", "blue", "green"])
        fit, lined = rng.choice(["Men", "Women"]), rng.choice(["yes", "no"])
        modifier = other if rng.random() < share else rng.choice([third, ""])
        said = [f"It has {pockets} {modifier} pockets.", f"It is {'not ' * (lined == 'no')}lined."]
        if rng.random() < share:
            said.append(
                frame.format(pockets if rng.random() < agreement else rng.choice("2345"), counted)
            )
        if rng.random() < 0.3:
            said.append(f"It has {rng.choice([colour, 'red', 'blue'])} {part}.")
        said += [f"It is {detail}."] * (fit == "Women" or (lined == "yes" and seed % 2))
        rng.shuffle(said)
        values = {"name": name, "pockets": pockets, "colour": colour, "fit": fit, "lined": lined}
        return values, " ".join([f"{name} is a {colour} coat.", *said])

    used, _ = sentences_of(garment, plan.choice([60, 150, 300]), seed)
    assert {"It has {pockets} pockets.", "{name} is a {colour} coat.", "It is not lined."} <= set(
        used
    )
    assert not [each for each in used if re.search("|".join(DETAILS + PARTS), each)]


def kettle(rng, name):
    litres, watts, cents = (
        rng.randrange(8, 25),
        rng.randrange(18, 31) * 100,
        rng.randrange(2000, 9999),
    )
    metal = rng.choice(["cast_iron", "carbon_steel"])
    values = {
        "name": name,
        "capacity": f"{litres // 10},{litres % 10}",
        "power": str(watts),
        "metal": metal,
    }
    values |= {
        "price": f"{cents // 100},{cents % 100:02}",
        "weight": f"{litres / 10:.4f}",
        "weight-unit": "KILOGRAM",
    }
    text = f"{name} holds {litres / 10:g} litres and draws {watts:,} W.\n"
    text += f"It costs €{cents / 100:.2f}.\n"
    return values, text + f"Made of {metal.replace('_', ' ')}. It weighs {litres / 10:g} kg."


def test_values_are_written_as_the_copy_writes_them(tmp_path):
    model = phrasemill.load(learn(kettle, tmp_path))
    records = {"name": "Zed", "capacity": "1,8", "power": "2500", "price": "79,87"}
    text = model.generate(
        records | {"metal": "spun_copper", "weight": "2.6000", "weight-unit": "KILOGRAM"}
    ).text
    for expected in ("1.8 litres", "2,500 W", "€79.87", "made of spun copper", "weighs 2.6 kg."):
        assert expected in text


def test_a_suggestion_is_listed_with_its_evidence_and_spoken_once_approved(tmp_path):
    def laptop(rng, name):
        ram = rng.choice(["8", "16", "32"])
        verb = rng.choice(["has"] * 3 + ["ships with"])
        return {"name": name, "ram": ram}, f"{name} is a laptop. It {verb} {ram} GB of RAM."

    bundle, records = learn(laptop, tmp_path), {"name": "Zed", "ram": "64"}
    model = phrasemill.load(bundle)
    (suggestion,) = model.list_templates(statuses="suggested", containing="it ships").templates
    assert (suggestion.status, json.loads(suggestion.entry)) == (
        Template.STATUS_SUGGESTED,
        "It ships with {ram} GB of RAM.",
    )
    assert suggestion.count > 10
    assert "“ships”" in suggestion.reason
    assert re.fullmatch(r"It ships with \d+ GB of RAM\.", suggestion.examples[0].text)
    assert not any("ships" in model.generate(records, seed=seed).text for seed in range(40))
    (bundle / "templates.yaml").write_text(f"sentences:\n- {suggestion.entry}\n")
    assert (
        phrasemill.load(bundle).generate(records).text
        == "Zed is a laptop. It ships with 64 GB of RAM."
    )


@pytest.mark.parametrize(
    "text",
    [
        "{name} is a campsite {miles} miles from {town}.",
        "{name} has {pitches} pitches, just {miles} miles from {town}.",
    ],
)
def test_a_distance_is_neither_had_nor_cut_from_its_place(text):
    def site(rng, name):
        row = {
            "name": name,
            "pitches": str(rng.randrange(30, 90)),
            "miles": str(rng.randrange(2, 30)),
            "town": rng.choice(["Ely", "York", "Bath"]),
        }
        return row, rng.choice([text, "{name} is a campsite."]).format(**row)

    used, _ = sentences_of(site)
    assert not [each for each in used if re.search("is from {town}|has {miles}", each)]


def test_a_few_values_used_as_nouns_do_not_make_nouns_of_a_column_of_many():
    nouns = ["salsa", "harissa", "mustard", "relish", "chutney"]

    def sauce(rng, _):
        town = rng.choice(["Ely", "York", "Bath"])
        style = nouns.pop() if nouns else "".join(rng.sample("bdlmnpr", 3)) + "oky"
        text = f"It is from {town}." if "oky" in style else f"This {style} is from {town}."
        return {"town": town, "style": style}, text

    assert not [each for each in sentences_of(sauce, rows=20)[0] if "{style}" in each]
