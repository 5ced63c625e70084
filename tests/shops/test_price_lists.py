"""A shop's own sheet: what a price is for, and which columns are the staff's."""

import pytest

USD = ("--currency", "USD")


@pytest.mark.parametrize(
    ("columns", "cells", "said"),
    [
        ("Price,Sold by", "8.75,lb", "It costs $8.75 per lb."),
        ("Price,Sold by", "8.75,each", "It costs $8.75."),
        ("Sold as,Price", "Box of 12,30", "It costs $30 per box of 12."),
        ("Price,Unit", "13,bd ft", "It costs $13 per bd ft."),
        ("Unit,Price", "per yard,13", "It costs $13 per yard."),
        ("Unit and Precision,Price", "lb:2,32", "It costs $32 per lb."),
        ("Price,Sale price,Per", "9,7,kg", "It is on sale for $7 per kg, down from $9."),
        ("Price,Sold by", "9,Orlawick Gmbh", "It costs $9."),
        ("$/lb", "24.00", "Price per lb: $24."),
        ("Price (per m²)", "24", "Price per m²: $24."),
        ("Daily rate,Deposit", "80,$100", "Price per day: $80. Deposit: $100."),
        ("Day,Week,Paid", "$80,$280,$900", "Day: $80. Week: $280."),
    ],
)
def test_a_price_is_said_with_what_it_buys(describe, columns, cells, said):
    described = describe(f"Name,{columns}\nPlank,{cells}\nBoard,{cells}\n", *USD)
    assert described.lines[0] == f"Meet the Plank. {said}"


def test_another_language_says_what_a_price_buys_as_a_detail(describe):
    table = "Name,Preis,Einheit\nBrie,9,kg\nFeta,7,kg\n"
    (text, _) = describe(table, "--locale", "de_DE", "--currency", "EUR").lines
    assert text.endswith("€. Einheit: kg.")


def test_variants_that_are_sold_by_different_amounts_get_no_price(describe):
    table = "Handle,Title,Option1 Name,Option1 Value,Price,Sold by\n"
    table += "a,Brie,Cut,Wedge,9,lb\na,,,Wheel,40,each\nb,Feta,Cut,Block,7,lb\n"
    brie, _, feta = describe(table, *USD).lines
    assert ("$" in brie, "It costs $7 per lb." in feta) == (False, True)


def test_a_quantity_stays_when_a_title_loses_its_search_words(describe):
    table = 'Title,Price\n"Deckle Edge Place Cards, Handmade Paper, Set of 20, Gift",22\n'
    assert describe(table, *USD).lines == [
        "Meet the Deckle Edge Place Cards (set of 20). This product costs $22."
    ]


def test_unknown_columns_among_the_costs_and_notes_are_not_said(describe):
    table = "#,Artist,Album,Pressing,Price,Paid,Crate,Notes\n"
    table += "1,The Reeds,Low Tide,mono,38,9,wall,worn\n2,Five,Last Train,stereo,50,20,back,\n"
    assert (
        describe(table, *USD).lines[0] == "Low Tide is by The Reeds. It costs $38. Pressing: mono."
    )
