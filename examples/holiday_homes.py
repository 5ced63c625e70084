"""Prints a synthetic catalogue of holiday homes as CSV: python examples/holiday_homes.py ROWS

The homes are made up, and each text is put together from the phrases below. Like real copy, some
texts skip a fact or add praise that no column holds.
"""

import csv
import random
import sys

NAME_STARTS = ["Alder", "Bramble", "Curlew", "Drovers", "Fern", "Gull", "Hazel", "Heron", "Juniper"]
NAME_STARTS += ["Kestrel", "Lark", "Otter", "Puffin", "Quarry", "Rowan", "Teal", "Willow", "Wren"]
NAME_ENDS = ["Bank", "Corner", "Croft", "End", "Fold", "Hollow", "Lookout", "Nook", "Rest", "View"]
KINDS = ["apartment", "barn", "bungalow", "cabin", "chalet", "cottage", "farmhouse", "houseboat"]
TOWNS = ["Aberdovey", "Alnmouth", "Ambleside", "Bakewell", "Brecon", "Cromer", "Fowey", "Keswick"]
TOWNS += ["Ludlow", "Lyme Regis", "Oban", "Pitlochry", "Rye", "St Ives", "Tenby", "Whitby"]
AMENITIES = ["air conditioning", "bike storage", "broadband", "free parking", "underfloor heating"]
AMENITIES += ["garden furniture", "laundry facilities", "satellite TV", "car charging"]
PRAISE = ["charming", "spotless", "newly renovated", "peaceful"]

OPENINGS = [
    "{name} is {a_kind} in {town}.",
    "{name} is {a_kind} in {town} with {bedrooms}.",
    "{name} is {a_kind} with {bedrooms} in {town}.",
    "Set in {town}, {name} is {a_kind} with {bedrooms}.",
    "Stay at {name}, {a_kind} in {town}.",
    "Stay in {town} at {name}, {a_kind} with {bedrooms}.",
    "{name}, {a_kind} in {town}, has {bedrooms}.",
    "Book {name} for a break in {town}. This {kind} has {bedrooms}.",
    "{name} is {a_kind} in {town} that offers {amenities}.",
    "In {town} you will find {name}, {a_kind} with {amenities}.",
    "From {price} a night, {name} is {a_kind} in {town}.",
]
DETAILS = {
    "bedrooms": ["It has {bedrooms}.", "The home has {bedrooms}."],
    "amenities": [
        "It comes with {amenities}.",
        "Guests can use {amenities}.",
        "You will have {amenities}.",
        "Your stay includes {amenities}.",
    ],
    "dogs yes": ["Dogs are welcome.", "You can bring your dog.", "It is dog friendly."],
    "dogs no": ["Dogs are not allowed.", "Sorry, no dogs.", "It does not take dogs."],
    "price": [
        "Prices start at {price} a night.",
        "A night costs from {price}.",
        "Book from {price} per night.",
    ],
}


def make_home(number: int, chance: random.Random) -> dict[str, str]:
    home = {
        "code": f"{number:04}",
        "name": f"{chance.choice(NAME_STARTS)} {chance.choice(NAME_ENDS)}",
        "kind": chance.choice(KINDS),
        "town": chance.choice(TOWNS),
    }
    optional = {
        "bedrooms": str(chance.randint(1, 5)),
        "amenities": ", ".join(chance.sample(AMENITIES, chance.randint(1, 3))),
        "dogs": chance.choice(["yes", "no"]),
        "price": f"£{chance.randrange(60, 320, 5)}",
    }
    return home | {name: value if chance.random() < 0.7 else "" for name, value in optional.items()}


def describe(home: dict[str, str], chance: random.Random) -> str:
    kind = f"{chance.choice(PRAISE)} {home['kind']}" if chance.random() < 0.1 else home["kind"]
    *others, last = home["amenities"].split(", ")
    words = home | {
        "a_kind": f"{'an' if kind[0] in 'aeiou' else 'a'} {kind}",
        "bedrooms": f"{home['bedrooms']} bedroom{'' if home['bedrooms'] == '1' else 's'}",
        "amenities": f"{', '.join(others)} and {last}" if others else last,
    }
    empty = [f"{{{name}}}" for name, value in home.items() if not value]
    opening = chance.choice([text for text in OPENINGS if not any(slot in text for slot in empty)])
    sentences = [opening]
    for detail, wordings in DETAILS.items():
        name, _, value = detail.partition(" ")
        holds = home[name] == value if value else bool(home[name])
        if holds and f"{{{name}}}" not in opening and chance.random() < 0.97:
            sentences.append(chance.choice(wordings))
    return " ".join(sentences).format_map(words)


def main(rows: int) -> None:
    chance = random.Random(1)
    with open(sys.stdout.fileno(), "w", encoding="utf-8", newline="", closefd=False) as output:
        table = csv.writer(output, lineterminator="\n")
        for number in range(1, rows + 1):
            home = make_home(number, chance)
            if number == 1:
                table.writerow([*home, "text"])
            table.writerow([*home.values(), describe(home, chance)])


if __name__ == "__main__":
    if len(sys.argv) != 2 or not sys.argv[1].isdecimal():
        sys.exit(__doc__)
    main(int(sys.argv[1]))
