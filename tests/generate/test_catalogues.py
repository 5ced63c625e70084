"""Copy as different teams write it. Each catalogue is trained for a moment and then asked."""

import re

import pytest

import phrasemill
from tests.generate import tiny


@pytest.fixture
def learn(tmp_path):
    def train(row, **options):
        model = phrasemill.load(tiny.learn(row, tmp_path, **options))
        return lambda seed=None, **records: model.generate(records, seed=seed).text

    return train


def test_cars_have_a_name_of_several_columns_and_never_say_what_they_lack(learn):
    def car(rng, _):
        make, model = rng.choice([("Ford", "Focus"), ("Audi", "Q5"), ("Kia", "Ceed")])
        year, miles, doors = rng.randrange(2001, 2024), rng.randrange(5000, 9000), rng.choice("345")
        towbar = rng.choice("yn")
        text = f"This {year} {make} {model} has {miles} miles. The car has {doors} doors."
        values = {"make": make, "model": model, "year": str(year), "miles": str(miles)}
        return values | {"doors": doors, "towbar": towbar}, text + " It comes with a towbar." * (
            towbar == "y"
        )

    say = learn(car)
    saab = {"year": "1999", "make": "Saab", "model": "900"}
    assert say(**saab, miles="70") == "This 1999 Saab 900 has 70 miles."
    assert say(**saab, doors="2") == "This is the 1999 Saab 900. The car has 2 doors."
    assert say(model="Niva", towbar="y") == "The Niva comes with a towbar."
    assert say(model="Niva", towbar="n") == "This is the Niva. It does not come with a towbar."


def test_flats_differ_in_their_noun_and_spell_dates_their_own_way(learn):
    def flat(rng, name):
        city, day = rng.choice(["York", "Bath", "Ely"]), rng.randrange(1, 28)
        furnished = rng.choice(["yes", "no"])
        state = (
            rng.choice(["furnished", "fully furnished"]) if furnished == "yes" else "unfurnished"
        )
        text = f"{name} is a {rng.choice(['flat', 'loft'])} in {city}. It is {state}."
        text += f" It is available from {day} May 2027."
        return {
            "name": name,
            "city": city,
            "furnished": furnished,
            "from": f"2027-05-{day:02}",
        }, text

    say = learn(flat)
    assert say(name="Zed", city="Oslo") == "Zed is in Oslo."
    assert say(name="Zed", furnished="yes") == "Zed is furnished."
    assert say(name="Zed", **{"from": "2030-01-02"}) == "Zed is available from 2030-01-02."


def test_boots_are_plural(learn):
    def boots(rng, name):
        grams, sizes = rng.randrange(300, 900), sorted(rng.sample(range(36, 47), 2))
        come = f"come in sizes {sizes[0]} and {sizes[1]}"
        text = f"The {name} are boots. They weigh {grams} g. They {come}."
        first = f"The {name} {come}. They weigh {grams} g."
        values = {"name": name, "weight": f"{grams} g", "sizes": f"{sizes[0]}, {sizes[1]}"}
        return values, rng.choice([text, first])

    text = learn(boots)(name="Zeds", weight="1 kg", sizes="40")
    assert text.startswith("The Zeds ")
    assert {"They weigh 1 kg.", "They come in size 40."} <= {
        sentence.replace("The Zeds", "They") for sentence in re.findall(r"\S[^.]*\.", text)
    }


def test_people_are_neither_it_nor_of_a_guessed_sex(learn):
    def person(rng, name):
        role, town = rng.choice(["nurse", "chemist", "editor"]), rng.choice(["York", "Bath", "Ely"])
        text = f"{name} is a {role}. {rng.choice(['He', 'She'])} lives in {town}."
        return {"name": name, "role": role, "town": town}, text

    text = learn(person)(name="Zed", role="actor", town="Oslo")
    assert text == "Zed is an actor. This person lives in Oslo."


def test_another_language_gets_no_english_rule(learn):
    def table(rng, name):
        width, folds = rng.randrange(40, 220), rng.choice(["ja", "nein"])
        wood = rng.choice(["Eiche", "Buche", "Kiefer"])
        text = f"{name} ist an Kanten aus {wood}. Er ist {width} cm breit."
        text += f" Er ist {'nicht ' * (folds == 'nein')}klappbar."
        return {"Name": name, "Kanten": wood, "Breite": str(width), "klappbar": folds}, text

    text = learn(table, language="de")(Name="Zed", Kanten="Ulme", Breite="1", klappbar="nein")
    assert sorted(text.removesuffix(".").split(". ")) == [
        "Er ist 1 cm breit",
        "Er ist nicht klappbar",
        "Zed ist an Kanten aus Ulme",
    ]


def test_claims_that_stand_beside_a_value_stay_out(learn):
    def pack(rng, name):
        price, litres, cloth = (
            rng.randrange(30, 220),
            rng.randrange(10, 60),
            rng.choice(["nylon", "cotton"]),
        )
        costs = rng.choice(["costs"] * 5 + ["is discounted at"])
        made = rng.choice(["made from", "made from recycled"])
        sentences = [
            f"{name} is a {rng.choice(['', '', 'hiking '])}backpack.",
            f"It {costs} €{price}{rng.choice(['', ' this week'])}.",
            f"It holds {litres} litres{rng.choice(['', ' of gear', ' in a padded body'])}.",
            f"It is {made} {cloth}{rng.choice(['', ' in Italy'])}.",
        ]
        return {"name": name, "price": str(price), "volume": str(litres), "cloth": cloth}, " ".join(
            sentences
        )

    say = learn(pack)
    texts = [say(seed, name="Zed", price="9", volume="5", cloth="silk") for seed in range(30)]
    allowed = "Zed is a backpack It costs €9 holds 5 litres made from silk"
    assert {word for text in texts for word in text.replace(".", "").split()} <= set(
        allowed.split()
    )


def test_a_plain_sentence_keeps_the_sign_that_every_example_has(learn):
    def lamp(rng, name):
        price = str(rng.randrange(30, 220))
        lure = rng.choice(["Grab yours", "Treat yourself", "Hurry"])
        return {"name": name, "price": price}, f"{name} is a lamp. {lure} today, €{price}."

    assert learn(lamp)(name="Zed", price="9") == "Zed is a lamp. It costs €9."


def test_a_list_keeps_the_noun_that_it_qualifies(learn):
    def film(rng, name):
        genres = rng.sample(["action", "crime", "war", "family"], rng.choice([1, 2]))
        noun = rng.choice([" film", " film", " film", ""])
        return {"name": name, "genres": ", ".join(genres)}, f"{name} is a {' '.join(genres)}{noun}."

    assert learn(film)(name="Zed", genres="action, war") == "Zed is an action and war film."


def test_a_long_value_stands_before_the_noun_only_if_examples_put_one_there(learn):
    def lamp(rng, name):
        finish = rng.choice(["matt", "glossy", "brushed", "satin"])
        return {"name": name, "finish": finish}, f"{name} is a {finish} lamp."

    say = learn(lamp)
    assert say(name="Zed", finish="oiled") == "Zed is an oiled lamp."
    for finish in "matt, often chipped", "rough to the touch":
        assert say(name="Zed", finish=finish).startswith("Zed is a lamp. ")


def test_what_is_yet_to_come_is_not_said_to_be_on_sale(learn):
    def book(rng, name):
        shop, month = rng.choice(["Amber", "Birch", "Cobb"]), rng.choice(["May", "June", "July"])
        if rng.random() < 0.8:
            return {"name": name, "shop": shop}, f"{name} is a book. It is sold at {shop}."
        text = f"{name} is a book. It will be sold at {shop}. It will launch in {month}."
        return {"name": name, "shop": shop, "launch": month}, text

    say = learn(book, rows=200)
    assert "It is sold at Dunn." in say(name="Zed", shop="Dunn")
    texts = [say(seed, name="Zed", shop="Dunn", launch="April") for seed in range(8)]
    assert all("Dunn" in text and "is sold" not in text for text in texts)


def test_a_flag_that_only_a_fallback_says_is_said_once(learn):
    def laptop(rng, name):
        has_pen = rng.choice(["yes", "no"])
        text = f"{name} is a laptop." + " It has no pen." * (has_pen == "no")
        return {"name": name, "has_pen": has_pen}, text

    assert learn(laptop)(name="Zed", has_pen="yes") == "Zed is a laptop. It has a pen."
