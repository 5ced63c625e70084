"""An editor's columns, sentences and lines, with no network."""

import json

import pytest

import phrasemill
from phrasemill_core.generated.phrasemill_pb2 import GenerateRequest, Omission, Record
from phrasemill_handlers.generate.templates import packed_id
from tests.generate.declared import JACKET, SHOP

COLUMNS = SHOP[: SHOP.index("sentences:")]
TEXT = (
    "Tor Shell is an olive jacket with long sleeves. It is made of wool and nylon. "
    "It costs $120 and weighs 0.85 kg. It is in stock."
)


def reasons(reply):
    return {one.record.type: one.reason for one in reply.omitted}


def with_sentences(*sentences):
    return f"{COLUMNS}sentences: {json.dumps(sentences)}\n"


def test_sentences_are_said_in_order_and_each_record_has_its_segment(shop):
    reply = shop.generate(JACKET)
    assert (reply.text, reasons(reply)) == (TEXT, {})
    said = {index: one.text for one in reply.segments for index in one.record_indexes}
    assert [said[index] for index in range(len(JACKET))] == [
        *("Tor Shell", "olive", "long sleeves", "wool and nylon", "$120", "0.85 kg"),
        "It is in stock.",
    ]


@pytest.mark.parametrize(
    ("records", "text"),
    [
        ({}, ""),
        ({"weight": "1"}, " It weighs 1 kg."),
        (
            {"guests": "1", "released": "3/4/2020"},
            " It came out on April 3, 2020. It has room for 1 guest.",
        ),
        (
            {"price": ["14", "10.5"], "weight": ["2", "1"]},
            " It starts at $10.50 and weighs 1 to 2 kg.",
        ),
        ({"price": ["14", "14.00"]}, " It costs $14."),
    ],
)
def test_a_sentence_or_part_with_an_empty_slot_is_left_out(shop, records, text):
    assert shop.generate({"title": "Tor"} | records).text == "Tor is a jacket." + text


def test_whatever_is_not_said_is_omitted_with_its_reason(shop):
    unsaid = {"price": "abc", "guests": "0", "cost": "3", "sku": "X", "in_stock": "no"}
    reply = shop.generate({"title": "Tor", "sleeves": "short"} | unsaid)
    assert reply.text == "Tor is a jacket."
    assert reasons(reply) == {
        "sleeves": Omission.REASON_UNKNOWN_VALUE,
        "price": Omission.REASON_UNKNOWN_VALUE,
        "guests": Omission.REASON_NO_VALUE,
        "cost": Omission.REASON_SKIPPED,
        "sku": Omission.REASON_UNKNOWN_TYPE,
        "in_stock": Omission.REASON_NOT_IN_TEMPLATE,
    }
    assert "sleeveless, long" in reply.omitted[0].message
    assert "in stock" not in shop.generate({"title": "Tor", "in_stock": ["yes", "no"]}).text


def test_text_only_changes_nothing_else(shop):
    records = [Record(type=name, value=value) for name, value in (JACKET | {"cost": "3"}).items()]
    full, bare = shop.generate_batch(
        GenerateRequest(records=records, seed=1, text_only=flag) for flag in (False, True)
    )
    assert full.segments and full.template_id
    full.ClearField("segments")
    full.ClearField("template_id")
    assert bare == full


def test_a_refusal_says_what_is_needed(shop):
    with pytest.raises(phrasemill.FailedPreconditionError, match="title"):
        shop.generate({"colour": "red"})
    with pytest.raises(phrasemill.InvalidArgumentError, match="title, colour"):
        shop.generate({"sku": "X"})
    with pytest.raises(phrasemill.InvalidArgumentError, match="title two different"):
        shop.generate({"title": ["A", "B"]})


@pytest.mark.parametrize(
    ("sentences", "records", "text"),
    [
        (["{title} is a [{colour}] anorak"], {}, "Tor is an anorak."),
        (["{title} is a (elegant|fine) coat [{colour}]."], {}, "Tor is an elegant coat."),
        (["[{colour}] is the look of {title}."], {"colour": "RED"}, "Red is the look of Tor."),
        (["[{colour}], meet {title}."], {}, "Meet Tor."),
        ([r"{title} (new) \[a\|b\] \{x\} | C:\d"], {}, r"Tor (new) [a|b] {x} | C:\d."),
        (["{title} is {in_stock}."], {"in_stock": "0"}, "Tor is not in stock."),
        (["{title} comes in {colour:or}."], {"colour": ["Red", "Tan"]}, "Tor comes in red or tan."),
        (
            ["{title} has (shades {colour:several}|one shade, {colour:one})."],
            {"colour": "Red"},
            "Tor has one shade, red.",
        ),
        (["{title} comes in colours {colour}."], {"colour": "Red"}, "Tor comes in colour red."),
        (["{title} is {colour}.", "{title} costs {price}."], {"price": "5"}, "Tor costs $5."),
        (
            ["{title} is new.", "{title} costs {price}.", "Pay {price}."],
            {"price": "5"},
            "Tor is new. It costs $5.",
        ),
        (["{title} is new.", "It is[ {colour}].", "Order today!"], {}, "Tor is new. Order today!"),
        (
            ["{title} is {colour}.", {"say": "Dry it flat.", "when": {"colour": ["tan", "red"]}}],
            {"colour": "Red"},
            "Tor is red. Dry it flat.",
        ),
        (
            ["{title} is new.", {"say": "It is red.", "when": {"colour": "red"}}],
            {"colour": ["red", "tan"]},
            "Tor is new.",
        ),
        (
            ["{title} is {in_stock}.", {"say": "We have it.", "when": {"in_stock": True}}],
            {"in_stock": "1"},
            "Tor is in stock.",
        ),
        ([{"say": "{title} is free.", "when": {"price": 0}}], {"price": "0.00"}, "Tor is free."),
    ],
)
def test_the_syntax(declared, sentences, records, text):
    assert declared(with_sentences(*sentences)).generate({"title": "Tor"} | records).text == text


def test_a_unit_and_a_currency_come_from_their_columns(declared):
    model = declared(
        "columns:\n  w: {kind: measure, unit_column: u}\n  h: {kind: measure, unit_column: u}\n"
        "  p: {kind: money, currency_column: c}\nsentences: ['It is {w} by {h}', 'Pay {p}']\n"
    )
    reply = model.generate({"u": "cm", "w": "2", "h": "3", "p": ["5", "6"], "c": ["USD", "EUR"]})
    assert (reply.text, reasons(reply)) == ("It is 2 cm by 3 cm. Pay $5 and €6.", {})
    assert sorted(index for one in reply.segments for index in one.record_indexes) == [*range(7)]
    unclear = model.generate({"u": "cm", "w": "2", "h": "3", "p": [5, 6, 7], "c": ["USD", "EUR"]})
    assert reasons(unclear) == {"p": Omission.REASON_UNKNOWN_VALUE, "c": Omission.REASON_SKIPPED}


def test_an_undeclared_column_of_the_table_is_copied_as_typed(declared):
    model = declared(
        "sentences: ['It weighs {Weight (kg)}.']\n",
        record_types={"Weight (kg)": ["1.50"], "id": []},
        export={"handle": "id"},
    )
    assert model.generate({"weight (kg)": "1.50"}).text == "It weighs 1.50."
    (listed,) = model.list_models().models
    assert [(one.name, one.example_values) for one in listed.record_types] == [
        ("Weight (kg)", ["1.50"])
    ]
    assert json.loads(listed.export_settings) == {"handle": "id"}


def test_another_language_gets_its_formats_and_no_english_mending(declared):
    model = declared(
        COLUMNS.replace("en_US", "de_DE").replace("USD", "EUR")
        + "sentences: ['{title} liegt an {colour} Ufern', 'Es kostet {price} € für {guests} Sofas']"
    )
    reply = model.generate(
        {"title": "Tor", "colour": ["grünen", "weiten"], "price": "1299.5", "guests": "1"}
    )
    assert (
        reply.text == "Tor liegt an grünen und weiten Ufern. Es kostet 1.299,50\u00a0€ für 1 Sofas."
    )
    assert model.list_models().models[0].language == "de"


def test_lines_are_joined_as_they_are_and_a_value_stays_text(declared):
    model = declared(
        COLUMNS + "templates:\n"
        "- {name: title, lines: ['{title}[ - {colour}] | shop']}\n"
        "- name: page\n  lines: ['<h2 title=\"{title}\">{title}</h2>', '<li>{price}</li>', "
        "'  <li>a <b>{colour}</b> coat</li>']\n"
    )
    records = {"title": '<i> & "x"', "colour": "Olive"}
    title, page = (model.generate(records, template_id=name) for name in ("title", "page"))
    assert (title.text, title.is_html) == ('<i> & "x" - olive | shop', False)
    assert page.is_html
    assert page.text.split("\n") == [
        '<h2 title="&lt;i&gt; &amp; &quot;x&quot;">&lt;i&gt; &amp; "x"</h2>',
        "  <li>an <b>olive</b> coat</li>",
    ]
    assert model.generate(records, template_id=page.template_id).text == page.text
    with pytest.raises(phrasemill.FailedPreconditionError, match="title"):
        model.generate({"weight": "1"}, template_id="page")


def test_seeds_and_alternatives_use_every_option(shop):
    seeded = {shop.generate(JACKET, seed=seed).text for seed in range(60)}
    reply = shop.generate(JACKET, num_alternatives=16)
    assert len(seeded) == 6
    assert sorted(one.text for one in (reply, *reply.alternatives)) == sorted(seeded)


def test_max_chars_finds_a_shorter_sentence_and_drops_no_fact(declared):
    model = declared(
        with_sentences(
            "{title} is (crafted from|of) {material}[ in {colour}].",
            "It really costs {price}.",
            "Pay {price}.",
        )
    )
    with pytest.raises(phrasemill.FailedPreconditionError, match="max_chars") as refusal:
        model.generate(JACKET, max_chars=30)
    reply = model.generate(JACKET, max_chars=int(refusal.value.metadata["min_chars"]))
    assert reply.text == "Tor Shell is of wool and nylon in olive. Pay $120."


def test_an_id_keeps_its_words_and_never_lies(shop, declared):
    pinned = shop.generate(JACKET | {"price": ["5", "6"]}, max_chars=124).template_id
    other = declared(
        with_sentences("{title}.", {"say": "It is sold out.", "when": {"in_stock": False}})
    )
    text = other.generate(JACKET | {"in_stock": "no", "guests": "2"}, template_id=pinned).text
    assert text == TEXT.replace("made of", "in").replace("in stock", "sold out")
    with pytest.raises(phrasemill.FailedPreconditionError, match=r"cannot truly say .* in_stock"):
        shop.generate(JACKET | {"in_stock": "no"}, template_id=pinned)
    with pytest.raises(phrasemill.FailedPreconditionError, match="needs a record of type colour"):
        shop.generate({"title": "Tor"}, template_id=pinned)
    with pytest.raises(phrasemill.FailedPreconditionError, match="colour, which this model"):
        declared("columns: {title: }\nsentences: ['{title}']").generate(JACKET, template_id=pinned)


@pytest.mark.parametrize(
    "rows",
    [
        [["{title} costs 5.", {}]],
        [["{title} (a|b)", {}, [2], 0]],
        [["{title} (a|b)", {}, [], 0]],
        [["Buy {colour}", {}, [], 1]],
        [["{title}", {}, [], 0], ["{title}", {}, [], 0]],
        [["[" * 500, {}]],
        [["{title} \ud800", {}]],
        [[5, {}]],
        [["{title}", {"colour": [5]}]],
        [],
    ],
)
def test_a_made_up_id_is_not_found(shop, rows):
    with pytest.raises(phrasemill.NotFoundError):
        shop.generate(JACKET, template_id=packed_id("t2.", json.dumps([rows, 0, 0, []])))


def test_bans_and_approval_hold_for_sentences(shop, declared):
    banned = declared(SHOP + "ban:\n  phrases: [is made of, weighs]\n")
    for seed in range(12):
        reply = banned.generate(JACKET, seed=seed)
        assert "made of" not in reply.text and "wool" in reply.text
        assert list(reasons(reply)) == ["weight"]
    first = shop.generate(JACKET).template_id
    with pytest.raises(phrasemill.FailedPreconditionError, match="bans"):
        banned.generate(JACKET, template_id=first)
    (stock,) = shop.list_templates(record_types=["in_stock"]).templates
    bullets = shop.generate(JACKET, template_id="bullets").template_id
    banned = declared(SHOP + f"ban:\n  templates: [{stock.name}, bullets]\n")
    assert banned.generate(JACKET).text == TEXT.removesuffix(" It is in stock.")
    with pytest.raises(phrasemill.FailedPreconditionError, match="bans"):
        banned.generate(JACKET, template_id=bullets)
    assert declared(SHOP + f"ban: {{templates: [{first}]}}").generate(JACKET).text != TEXT
    approved = declared(SHOP + "approved_only: true\n")
    assert approved.generate(JACKET, template_id=first).text == TEXT
    with pytest.raises(phrasemill.FailedPreconditionError, match="approved"):
        approved.generate(JACKET, template_id=shop.segment(JACKET, "Buy Tor Shell!").template_id)


def test_templates_and_sentences_are_listed_and_work_by_name_and_id(shop):
    listed = shop.list_templates().templates
    assert (listed[0].name, listed[1].pattern) == (
        "bullets",
        "{title} is a [{colour}] jacket[ with {sleeves}].",
    )
    records = JACKET | {"guests": "2", "released": "2020"}
    for one in listed:
        reply = shop.generate(records, template_id=one.name)
        assert shop.generate(records, template_id=one.id).text == reply.text
        assert set(one.record_types) == records.keys() - reasons(reply).keys()
        assert shop.list_templates(template_id=one.id).templates == [one]
    (shown,) = shop.list_templates(template_id=shop.generate({"title": "A"}).template_id).templates
    assert (shown.pattern, shown.record_types) == ("{title} is a jacket.", ["title"])


def test_an_example_keeps_its_words_but_not_its_facts(shop):
    example = "Meet Tor Shell (new), in olive! It is in stock. Since 1990 it weighs 0.85 kg. Enjoy."
    reply = shop.segment(JACKET, example)
    assert all(example[one.span.start : one.span.end] == one.text for one in reply.segments)
    other = JACKET | {"title": "Fell", "colour": "Red", "weight": "2"}
    assert shop.generate(other, template_id=reply.template_id).text == (
        "Meet Fell (new), in red! It is in stock. It weighs 2 kg. Enjoy."
    )
    with pytest.raises(phrasemill.FailedPreconditionError, match="in_stock"):
        shop.generate(other | {"in_stock": "no"}, template_id=reply.template_id)
    with pytest.raises(phrasemill.InvalidArgumentError, match="none of the records"):
        shop.segment(JACKET, "Hello.")
    with pytest.raises(phrasemill.InvalidArgumentError, match="in one sentence"):
        shop.segment(JACKET, "Tor Shell " + "a" * 9000)
