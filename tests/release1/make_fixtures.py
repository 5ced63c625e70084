"""Made `frozen/` once, with release 1's code. Its files are never made again or edited.

To audit them, copy this folder into a checkout of commit 1fbe95c, and there run
`python -m tests.release1.make_fixtures`.
"""

import contextlib
import csv
import json
import random
import shutil
import tarfile
import tempfile
from pathlib import Path
from unittest import mock

import phrasemill
from phrasemill import rpc
from phrasemill_core.model_folder import FORMAT_VERSION
from phrasemill_training.checkpoint import Checkpoint
from tests.compress.tiny import made_up_pairs, train_tiny_compressor, write_corpus
from tests.generate.tiny import bag, describe
from tests.release1.commands import TRAIN, run
from tests.release1.frozen_files import FROZEN
from tests.release1.surface import command_surface, python_surface
from tests.servers import running_server

BAG = {"name": "Fjord K7", "colour": "olive", "pockets": "3", "price": "$64.50"}
PUB = {"name": "Blue Spice", "eatType": "pub", "near": "Pier 39"}
SENTENCE = "The old council opened the new hall on Monday."
RULES = """\
templates:
  - name: by-name
    id: {first.name}
  - name: by-id
    id: {second}
  - name: alias
    id: by-name
  - name: marks
    pattern: "{{name}} [new] (in {{colour}}|or not) costs {{price}} {{{{net}}}}."
ban:
  templates: [{banned.name}]
  phrases: ["priced at"]
approved_only: true
"""


def main():
    assert FORMAT_VERSION == 1, "this is not release 1's code"
    FROZEN.mkdir(exist_ok=True)
    proto = Path(phrasemill.__file__).parent.parent / "proto"
    shutil.copytree(proto, FROZEN / "proto", dirs_exist_ok=True)
    save_lines("python.txt", python_surface())
    save_lines("commands.txt", command_surface())
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        make_generator()
        make_compressor()
        with tarfile.open(FROZEN / "models.tar.xz", "w:xz") as archive:
            for path in sorted(Path().iterdir()):
                archive.add(path)
        save_json("texts.json", {"bags": texts_of("store/bags"), "e2e": texts_of("e2e")})
        save_json("routes.json", routes())
        save_json("edited.json", edited_texts())


def save_lines(name, lines):
    (FROZEN / name).write_text("".join(f"{line}\n" for line in lines), "utf-8")


def save_json(name, content):
    save_lines(name, [json.dumps(content, ensure_ascii=False, indent=1)])


def make_generator():
    rng = random.Random(0)
    rows = [bag(rng) for _ in range(200)]
    with Path("bags.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, [*max(rows, key=len), "text"])
        writer.writeheader()
        writer.writerows(row | {"text": describe(row, rng)} for row in rows)
    run(TRAIN["generator"])
    run("export checkpoints/bags --out store/bags")


def make_compressor():
    write_corpus(Path(), made_up_pairs(100, seed=1))
    train_tiny_compressor(Path("first"))
    run("export first --out store/notices")
    shutil.rmtree("first")
    save = Checkpoint.save

    def save_and_stop(*arguments):
        save(*arguments)
        raise InterruptedError

    with mock.patch.object(Checkpoint, "save", save_and_stop), contextlib.suppress(AssertionError):
        run(TRAIN["compressor"])


def texts_of(name):
    """Stored, composed and hand-written templates, each with what it says of some records."""
    model, rng = phrasemill.load(name), random.Random(1)
    if name == "e2e":
        more = {"food": "Ethiopian", "area": "riverside", "familyFriendly": "no"}
        rows = [PUB, PUB | more, PUB | {"priceRange": "high", "customer rating": "1 out of 5"}]
        own = model.segment(PUB, "Step out of Pier 39 and into Blue Spice, our pub!")
    else:
        rows = [BAG, *({k: v for k, v in bag(rng).items() if k != "sku"} for _ in range(5))]
        own = model.segment(BAG, "Meet Fjord K7 in olive: 3 pockets, and yours for $64.50!")
    pins = [(model.generate(row, seed=seed).template_id, row) for row in rows for seed in (1, 2)]
    # The same ids with other values, and with each yes turned to no.
    changes = {"name": "eBar", "colour": "red", "has_lock": "no"}
    pins += [(pin, {k: changes.get(k, v) for k, v in row.items()}) for pin, row in pins[::2]]
    pins.append((own.template_id, rows[0]))
    stored = model.list_templates(record_types=list(rows[0]), page_size=4).templates
    pins += [(pin, rows[0]) for template in stored for pin in (template.id, template.name)]
    return [said(model, pin, row) for pin, row in pins]


def said(model, pin, records):
    text = model.generate(records, template_id=pin).text
    return {"template": pin, "records": records, "text": text}


def edited_texts():
    model = phrasemill.load("store/bags")
    stored = model.list_templates(record_types=list(BAG)).templates
    first = next(each for each in stored if "priced" not in each.pattern)
    priced = next(each for each in stored if "priced" in each.pattern)
    second = model.segment(BAG, "Fjord K7 comes in olive.").template_id
    others = model.list_templates(page_size=100).templates
    banned = next(each for each in others if "priced" not in each.pattern and each != first)
    rules = RULES.format(first=first, second=second, banned=banned)
    for folder in (FROZEN, Path("store/bags")):
        (folder / "templates.yaml").write_text(rules, "utf-8")
    model = phrasemill.load("store/bags")
    return {
        "texts": [said(model, pin, BAG) for pin in ("by-name", "by-id", "alias", "marks", "")],
        "banned": [banned.id, priced.id],
        "records": BAG | {"uses": "work", "has_lock": "yes", "has_strap": "no"},
    }


def routes():
    """A request for each RPC's route, with the keys of its reply; and the routes to GET."""
    records = [{"type": name, "value": value} for name, value in BAG.items()]
    generate, compress = {"records": records}, {"sentence": SENTENCE, "ratio": 1}
    bodies = {
        rpc.GENERATE: generate,
        rpc.COMPRESS: compress,
        rpc.BATCH_GENERATE: {"requests": [generate]},
        rpc.BATCH_COMPRESS: {"requests": [compress]},
        rpc.LIST_TEMPLATES: {"page_size": 1},
        rpc.SEGMENT: generate | {"text": "Fjord K7 is an olive bag."},
        rpc.LIST_MODELS: {},
    }
    posts = {}
    with running_server("--model-store", Path("store").resolve(), "--workers", 1) as server:
        for method in rpc.METHODS:
            status, reply = server.post(method.route.removeprefix("/v1/"), bodies[method])
            assert status == 200, reply
            posts[method.route] = {"request": bodies[method], "reply_keys": sorted(reply)}
    return {
        "post": posts,
        "http": ["/", "/openapi.json"],
        "admin": ["/metrics", "/healthz", "/readyz"],
    }


if __name__ == "__main__":
    main()
