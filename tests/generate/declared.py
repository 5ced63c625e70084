"""Bundles with no network, and a copy of the bundled generator with an editor's file."""

import shutil

from phrasemill.store import find_model
from phrasemill_core.model_folder import EDITOR_FILE, SETTINGS, Manifest, write_json, writing_model

SHOP = """\
locale: en_US
columns:
  title:    {kind: name}
  colour:   {kind: text, case: lower}
  guests:   {kind: number, missing: ["0"]}
  price:    {kind: money, currency: USD}
  weight:   {kind: measure, unit: kg}
  released: {kind: date, order: dmy}
  material: {kind: list, separator: "|"}
  sleeves:  {kind: choice, words: {sleeveless: no sleeves, long: long sleeves}}
  in_stock: {kind: flag}
  cost:     {kind: skip}
sentences:
  - "{title} is a [{colour}] jacket[ with {sleeves}]."
  - "It is (made of|made from|in) {material}."
  - "It (starts at {price:lowest}|costs {price}|sells for {price})[ and weighs {weight}]."
  - "It weighs {weight}."
  - "It came out on {released}."
  - "It has room for {guests} guests."
  - {say: "It is in stock.", when: {in_stock: true}}
templates:
  - name: bullets
    lines: ["<li>Made of {material}</li>", "<li>Weighs {weight}</li>"]
"""
JACKET = {
    "title": "Tor Shell",
    "colour": "Olive",
    "sleeves": "long",
    "material": "wool|nylon",
    "price": "120.00",
    "weight": "0.8500",
    "in_stock": "yes",
}


def write_declared(folder, rules=SHOP, **settings):
    with writing_model(folder, Manifest("generator")) as staging:
        write_json(staging / SETTINGS, settings)
        (staging / EDITOR_FILE).write_text(rules, "utf-8")
    return folder


def write_edited_e2e(folder, rules):
    shutil.copytree(find_model("e2e"), folder, dirs_exist_ok=True)
    (folder / EDITOR_FILE).write_text(rules, "utf-8")
    return folder
