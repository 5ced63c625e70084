"""Reading a cell as its kind, and writing it as a locale does."""

from datetime import date
from decimal import Decimal

import pytest
from babel.numbers import format_currency, format_decimal
from babel.units import format_unit
from hypothesis import given, settings
from hypothesis import strategies as st

from phrasemill_core.columns import Column, Formats, UnreadableError, is_placeholder, read_cell
from phrasemill_core.columns.units import _UNITS

NUMBER = Column("n", "number")
PRICE = Column("price", "money", currency="USD")
WEIGHT = Column("weight", "measure", unit="kg")
MEASURE = Column("size", "measure")
DATE = Column("day", "date")
LOCALES = ["en_US", "en_GB", "en_IN", "de_DE", "de_CH", "fr_FR", "nl_NL", "sv_SE", "ja_JP"]
quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def said(column, *cells, locale="en_US", twin=""):
    values = [value for cell in cells for value in read_cell(column, cell, locale, twin)]
    text = Formats(locale).say(column, values) if values else None
    return text and text.replace("\u00a0", " ").replace("\u202f", " ")


@pytest.mark.parametrize(
    ("column", "cell", "text"),
    [
        (PRICE, "170.00 USD", "$170"),
        (PRICE, "1299.5", "$1,299.50"),
        (PRICE, "$1,299", "$1,299"),
        (PRICE, "79,87 €", "€79.87"),
        (PRICE, "1.299,50", "$1,299.50"),
        (PRICE, "0.0049", "$0.0049"),
        (PRICE, "1.25075E+03", "$1,250.75"),
        (PRICE, "１２５０．７５", "$1,250.75"),
        (PRICE, "89.98999999999999", "$89.99"),
        (NUMBER, "0.30000000000000004", "0.3"),
        (NUMBER, "3.141592653589793", "3.141592653589793"),
        (PRICE, "-$5", "-$5"),
        (PRICE, "CHF 5", "CHF 5"),
        (Column("p", "money", currency="CAD"), "$5", "CA$5"),
        (Column("p", "money", currency="USD", missing=("0",)), "0.00", None),
        (Column("p", "money", currency="EUR", decimal=","), "1.299", "€1,299"),
        (NUMBER, "1,5", "1.5"),
        (NUMBER, "1 234 567", "1,234,567"),
        (WEIGHT, "2.6000", "2.6 kg"),
        (WEIGHT, "0.00025", "0.00025 kg"),
        (WEIGHT, "500g", "500 g"),
        (Column("l", "measure", unit="m"), "2", "2 m"),
        (Column("b", "measure", unit="mAh"), "4000", "4,000 mAh"),
        (MEASURE, "220-240V", "220 to 240 V"),
        (MEASURE, "1 yr", "1 year"),
        (MEASURE, '13"', "13 inches"),
        (MEASURE, "-5 °C", "-5°C"),
        (DATE, "15/12/2024", "December 15, 2024"),
        (DATE, "2024-03-01 00:00:00", "March 1, 2024"),
        (DATE, "3rd Sept 2024", "September 3, 2024"),
        (DATE, "2024", "2024"),
        (Column("d", "date", order="dmy"), "3/8/2025", "August 3, 2025"),
        (Column("d", "date", order="mdy"), "3/8/2025", "March 8, 2025"),
        (Column("m", "list"), r"down\, recycled, nylon, N/A", "down, recycled; and nylon"),
        (Column("m", "list"), "1,000 ml, tea (black, loose)", "1,000 ml and tea (black, loose)"),
        (Column("m", case="lower"), "Organic CoolTech™ with USB-C", "organic CoolTech™ with USB-C"),
        (Column("m", case="lower"), "DARK RED PVC SUV", "dark red PVC SUV"),
        (Column("a", "choice", words={"in_stock": "in stock"}), "In Stock", "in stock"),
        (Column("g", "choice", words={"A": "top", "A-": "good"}), "a-", "good"),
    ],
)
def test_a_cell_is_said_in_its_format(column, cell, text):
    assert said(column, cell) == text


@pytest.mark.parametrize(
    ("locale", "texts"),
    [
        ("de_DE", ["1.299,50 €", "2,5 kg", "1. März 2024", "a, b und c", "10 € bis 14 €"]),
        ("fr_FR", ["1 299,50 €", "2,5 kg", "1 mars 2024", "a, b et c", "10 € à 14 €"]),
        ("en_GB", ["€1,299.50", "2.5 kg", "1 March 2024", "a, b and c", "€10 to €14"]),
    ],
)
def test_a_locale_has_its_own_formats(locale, texts):
    price = Column("price", "money", currency="EUR")
    cases = [
        (price, "1299.5"),
        (WEIGHT, "2,5"),
        (DATE, "2024-03-01"),
        (Column("l", "list"), "a,b,c"),
        (price, "14", "10", "12"),
    ]
    assert [said(*case, locale=locale) for case in cases] == texts


@pytest.mark.parametrize(
    ("column", "cell", "locale", "key"),
    [
        (DATE, "3/8/2025", "en_US", "order"),
        (PRICE, "1.299", "en_US", "decimal"),
        (WEIGHT, "1.250", "de_DE", "decimal"),
        (Column("p", "money"), "12", "en_US", "currency"),
        (MEASURE, "12", "en_US", "unit"),
    ],
)
def test_what_can_be_read_in_two_ways_names_the_key_to_set(column, cell, locale, key):
    with pytest.raises(UnreadableError, match=f"set {key}"):
        read_cell(column, cell, locale)


@pytest.mark.parametrize(
    ("column", "cell"),
    [
        *(
            (PRICE, cell)
            for cell in ("abc", "12 apples", "from $5", "$5K", "1,2,3", "5+", "9" * 40)
        ),
        *((WEIGHT, cell) for cell in ("2 m", "<5 kg", "~5", "1/2", "5-2", "2 x 3 kg", "1e3")),
        *(
            (DATE, cell)
            for cell in ("2024-02-30", "3/8/25", "soon", "2024-00-00", "May 2024 or so")
        ),
        (NUMBER, "5 kg"),
        (NUMBER, "1.23457E+12"),
        (DATE, "45323"),
        (Column("n", "number", decimal="."), "1,5"),
        (Column("d", "date", order="mdy"), "15/12/2024"),
        (Column("f", "flag"), "backorder"),
        (Column("c", "choice", words={"a": "b"}), "c"),
    ],
)
def test_a_cell_that_does_not_fit_is_never_guessed_at(column, cell):
    with pytest.raises(UnreadableError):
        read_cell(column, cell)


def test_a_unit_or_currency_may_come_from_another_column():
    assert said(MEASURE, "2.6000", twin="KILOGRAM") == "2.6 kg"
    assert said(PRICE, "22", twin="eur") == "€22"
    assert said(WEIGHT, "500 g", "1") == "500 g and 1 kg"


def test_every_unit_is_one_that_babel_knows_by_that_id():
    for unit in _UNITS["spellings"]:
        expected = {format_unit(2, unit, length, locale="en_US") for length in ("short", "long")}
        assert said(Column("m", "measure", unit=unit), "2") in expected


def test_placeholders_are_told_from_values():
    errors = "#N/A #REF! #DIV/0! #NAME? #NV #WERT! #VALEUR! #¿NOMBRE? #Н/Д #ЗНАЧ! Err:502 #####"
    assert all(map(is_placeholder, ["N/A", "n/a", "-", "—", "NULL", "NaN", *errors.split()]))
    assert not any(map(is_placeholder, ["#EatLocal", "#1", "#Go!", "Nan", "NA", "none", "0", "-5"]))


@quick
@given(
    st.decimals(-(10**12), 10**12, places=6) | st.decimals(0, 5000, places=2),
    st.sampled_from(LOCALES),
)
def test_no_number_is_rounded_and_each_is_written_as_babel_writes_it(number, locale):
    column = Column("n", "number", decimal=".")
    (value,) = read_cell(column, f"{number:f}", locale)
    assert value.content == number
    formats = Formats(locale)
    exact = {"locale": locale, "decimal_quantization": False}

    def unquoted(text):
        # Babel takes a pair of Swiss group marks for quotes, and drops them.
        return text.replace("'", "")

    assert unquoted(formats.item(column, value)) == unquoted(format_decimal(value.content, **exact))
    if number % 1:
        price = value._replace(unit="EUR")
        expected = format_currency(value.content, "EUR", **exact)
        assert unquoted(formats.item(PRICE, price)) == unquoted(expected)


@quick
@given(st.dates(date(1000, 1, 1), date(2999, 1, 1)), st.sampled_from(["en_US", "de_DE", "fr_FR"]))
def test_a_written_date_is_read_back(day, locale):
    (value,) = read_cell(DATE, day.isoformat())
    assert read_cell(DATE, Formats(locale).item(DATE, value), locale) == (value,)


@quick
@given(st.text("0123456789.,-−+ $€kgto/'٣²", max_size=10), st.sampled_from([NUMBER, PRICE, WEIGHT]))
def test_any_cell_is_refused_or_keeps_its_digits(cell, column):
    try:
        values = read_cell(column, cell)
    except UnreadableError:
        return
    digits = "".join(f"{value.content:f}" for value in values)
    assert [int(one) for one in digits if one in "123456789"] == [
        int(one) for one in cell if one.isdecimal() and Decimal(one)
    ]
