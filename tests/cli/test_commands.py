import json
import sys
import zipfile
from pathlib import Path

import phrasemill
from tests.servers import running_server

PUB = "name[Blue Spice], eatType[pub], near[Pier 39]"
RECORDS = {"name": "Blue Spice", "eatType": "pub", "near": "Pier 39"}
SENTENCE = "The council said on Tuesday that the old harbour bridge will not reopen until March."


def test_generate_prints_the_text_and_notes_an_omission_apart(run):
    printed = run("generate", f"{PUB}, sku[007]", "--seed", 3)
    assert printed.lines == [phrasemill.load("e2e").generate(RECORDS, seed=3).text]
    assert (printed.status, printed.err.count("\n")) == (0, 1)
    assert "sku" in printed.err


def test_generate_prints_alternatives_and_json(run):
    reply = run("generate", PUB, "--alternatives", 2, "--json").json
    texts = [reply["text"], *(alternative["text"] for alternative in reply["alternatives"])]
    assert len(set(texts)) == 3
    assert run("generate", PUB, "--alternatives", 2).lines == texts
    assert run("generate", PUB, "--template", reply["template_id"]).lines == texts[:1]


def test_a_terminal_is_shown_control_characters_and_a_pipe_gets_them(run, monkeypatch):
    records = "name[A\x1b[2J]B], eatType[pub]"
    assert "A\x1b[2J]B" in run("generate", records).out
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "A\\u001b[2J]B" in run("generate", records).out


def test_compress_passes_on_its_options(run):
    expected = phrasemill.load("news").compress(SENTENCE, ratio=0.9, keep="Tuesday")
    assert run("compress", SENTENCE, "--ratio", 0.9, "--keep", "Tuesday").lines == [expected.text]
    assert 0 < len(run("compress", SENTENCE, "--max-chars", 60).lines[0]) <= 60
    assert len(run("compress", SENTENCE, "--max-words", 9, "--json").json["text"].split()) <= 9


def test_a_listed_template_can_be_shown_by_name(run):
    types = [word for name in RECORDS for word in ("--type", name)]
    (template,) = run("templates", "list", *types, "--limit", 1, "--json").json["templates"]
    assert sorted(template["record_types"]) == sorted(RECORDS)
    assert template["pattern"] in run("templates", "list", *types).lines[1]
    shown = run("templates", "show", template["name"]).out
    assert template["id"] in shown
    assert all(phrase in shown for part in template["parts"] for phrase in part["phrases"])


def test_a_long_listing_crosses_pages(run):
    templates = run("templates", "list", "--limit", 130, "--json").json["templates"]
    assert len({template["id"] for template in templates}) == 130


def test_an_example_gives_a_template_for_other_values(run):
    (found,) = run(
        "templates", "from-example", PUB, "Near Pier 39 is a pub called Blue Spice."
    ).lines
    written = run("generate", "name[Aromi], eatType[pub], near[Kew]", "--template", found)
    assert written.lines == ["Near Kew is a pub called Aromi."]


def test_export_writes_a_bundle_and_an_archive(run):
    assert run("export", "e2e", "--out", "shop", "--format", "mar").status == 0
    assert run("generate", PUB, "--model", "shop").out == run("generate", PUB).out
    assert run("export", "shop", "--out", "alone.mar").status == 0
    for path, name in (("shop/shop.mar", "shop"), ("alone.mar", "alone")):
        with zipfile.ZipFile(path) as archive:
            assert json.loads(archive.read("MAR-INF/MANIFEST.json"))["model"]["modelName"] == name


def test_a_server_gives_the_same_output_to_whoever_has_its_key(run, monkeypatch):
    Path("pubs.csv").write_text("name,eatType,sku\nAromi,pub,1\n,,2\nCotto,pub,3\n")
    commands = [
        ("generate", PUB, "--json"),
        ("generate", "--input", "pubs.csv", "--model", "e2e"),
        ("compress", SENTENCE, "--ratio", 0.6),
        ("templates", "list"),
    ]
    with running_server("--workers", 1, "--api-keys", "sesame") as server:
        assert run(*commands[0], "--server", server.address).json["error"]["code"] == 16
        monkeypatch.setenv("PHRASEMILL_API_KEY", "sesame")
        for command in commands:
            local = run(*command)
            assert local.out
            assert run(*command, "--server", server.address) == local
