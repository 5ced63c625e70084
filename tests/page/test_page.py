import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from playwright.sync_api import expect

from tests.programs import require_program
from tests.servers import running_server

AWKWARD = """😀 <script>alert(1)</script> "O'Neil" $(id) \\n =1+1"""
PUB = {"name": "Aromi", "eatType": "pub", "near": "Pier 39"}
SENTENCE = "😀 The <b>council</b> said on Tuesday that the old bridge will not reopen until March."


def click(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def copied(page, name, scope=None):
    page.evaluate("navigator.clipboard.writeText('')")
    click(scope or page, name)
    expect(page.locator("#notice")).to_have_text("Copied")
    return page.evaluate("navigator.clipboard.readText()")


def enter_records(page, server, records):
    """Opens the page, types the records in and waits for the server's text, which it returns."""
    page.goto(server.http)
    expect(page.locator("#text")).not_to_be_empty()
    rows = page.locator("#records li")
    while rows.count():
        rows.first.get_by_role("button").click()
    for name, value in records.items():
        click(page, "Add a record")
        rows.last.get_by_label("Record type").fill(name)
        rows.last.get_by_label(f"Value of {name}").fill(value)
    with server.client() as client:
        reply = client.generate(records)
    expect(page.locator("#text")).to_have_text(reply.text)
    return reply


def test_each_value_is_text_coloured_like_its_record(page, server):
    enter_records(page, server, {**PUB, "name": AWKWARD, "sku": "<img src=x>"})
    expect(page.locator("#omitted")).to_contain_text("sku")
    expect(page.locator("#records .unsaid .type")).to_have_value("sku")
    assert page.locator("main script, main img").count() == 0
    fill = "node => getComputedStyle(node).backgroundColor"
    colours = set()
    for index, value in enumerate([AWKWARD, "pub", "Pier 39"]):
        row = page.locator("#records li").nth(index)
        row.hover()
        mark = page.locator("#text mark.lit")
        expect(mark).to_contain_text(value)
        assert mark.evaluate(fill) == row.locator(".type").evaluate(fill)
        colours.add(mark.evaluate(fill))
    assert len(colours) == 3
    page.get_by_label("Value of near").fill("Kew")
    expect(page.locator("#text mark.lit")).to_contain_text("Kew")
    page.get_by_role("heading", name="Phrasemill").hover()
    expect(page.locator(".lit")).to_have_count(0)


def test_an_error_takes_the_place_of_the_text_until_it_is_mended(page, server):
    reply = enter_records(page, server, PUB)
    for field, mistake, cause in (("#template", "nonesuch", "template"), ("#seed", "x", "Seed")):
        page.fill(field, mistake)
        expect(page.locator("#generate-error")).to_contain_text(cause)
        expect(page.locator("#text")).to_be_hidden()
        page.fill(field, "")
        expect(page.locator("#text")).to_be_visible()
        expect(page.locator("#text")).to_have_text(reply.text)


def test_an_example_becomes_a_template_and_an_entry_for_the_editors_file(page, server):
    enter_records(page, server, PUB)
    page.get_by_label("Write it like this").fill("Near Pier 39 is a pub called Aromi.")
    click(page, "Find its template")
    expect(page.locator("#template")).not_to_have_value("")
    page.get_by_label("Value of name").fill("Cotto")
    expect(page.locator("#text")).to_have_text("Near Pier 39 is a pub called Cotto.")
    (entry,) = yaml.safe_load(copied(page, "Copy templates.yaml entry"))["templates"]
    with server.client() as client:
        reply = client.generate(PUB, template_id=entry["id"])
    assert reply.text == "Near Pier 39 is a pub called Aromi."


@pytest.mark.parametrize("language", ["Python", "curl", "grpcurl"])
def test_a_copied_call_gives_the_text_on_the_page(page, server, language):
    records = {**PUB, "name": AWKWARD}
    enter_records(page, server, records)
    seed = 2**63 + 1
    with page.expect_response("**/v1/generate"):
        page.fill("#seed", str(seed))
    click(page, language)
    code = copied(page, "Copy call").replace("127.0.0.1:50051", server.address)
    if language == "Python":
        text = subprocess.check_output([sys.executable, "-c", code], text=True).rstrip("\n")
    else:
        path = {"PATH": str(Path(require_program(language)).parent)}
        text = json.loads(subprocess.check_output(["/bin/sh", "-c", code], env=path))["text"]
    with server.client() as client:
        assert text == client.generate(records, seed=seed).text
    expect(page.locator("#text")).to_have_text(text)


def test_templates_are_filtered_compared_and_tried(page, server):
    enter_records(page, server, PUB)
    with server.client() as client:
        first, second = client.list_templates(record_types=list(PUB), page_size=2).templates
        texts = [client.generate(PUB, template_id=each.id).text for each in (first, second)]
    page.get_by_role("tab", name="Templates").click()
    cards = page.locator("#template-list > li")
    expect(cards).to_have_count(20)
    click(page, "Show more")
    expect(cards).to_have_count(40)
    page.get_by_label("Only those that say exactly my records").check()
    expect(cards.first.locator(".pattern")).to_have_text(first.pattern)
    expect(cards.first.locator(".segments li")).to_have_count(len(first.parts))
    for index in (0, 1):
        cards.nth(index).get_by_label("Compare").check()
    expect(page.locator("#compared .result")).to_have_text(texts)
    page.get_by_label("Filter").fill("no such phrase anywhere zzz")
    expect(cards).to_have_count(0)
    page.get_by_label("Filter").fill(second.name.upper())
    card = cards.filter(has=page.get_by_text(second.pattern, exact=True)).first
    entry = yaml.safe_load(copied(page, "Copy templates.yaml entry", card))
    assert entry["templates"][0]["id"] == second.id
    click(card, "Try")
    expect(page.locator("#text")).to_be_visible()
    expect(page.locator("#text")).to_have_text(texts[1])


def test_the_slider_strikes_out_dropped_words_by_keyboard(page, server):
    page.goto(server.http)
    page.get_by_role("tab", name="Generate").press("ArrowLeft")
    expect(page.get_by_role("tab", name="Compress")).to_be_focused()
    page.get_by_label("Sentence").fill(SENTENCE)
    page.keyboard.press("Tab")
    page.keyboard.press("End")
    expect(page.locator("#short-text")).to_have_text(SENTENCE)
    expect(page.locator("#struck del")).to_have_count(0)
    for _ in range(6):
        page.keyboard.press("ArrowLeft")
    with server.client() as client:
        reply = client.compress(SENTENCE, ratio=0.7)
    expect(page.locator("#short-text")).to_have_text(reply.text)
    expect(page.locator("#struck")).to_have_text(SENTENCE)
    kept = {index for span in reply.kept for index in range(span.start, span.end)}
    dropped = "".join(letter for index, letter in enumerate(SENTENCE) if index not in kept)
    assert dropped.strip()
    struck = "".join(page.locator("#struck del").all_text_contents())
    assert struck.replace(" ", "") == dropped.replace(" ", "")


def test_every_panel_fits_a_phone(page, server):
    page.set_viewport_size({"width": 340, "height": 700})
    enter_records(page, server, {**PUB, "name": "W" * 120})
    for tab, content in {"Generate": "#text", "Templates": ".pattern", "Compress": "del"}.items():
        page.get_by_role("tab", name=tab).click()
        expect(page.locator(content).first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 340


def test_a_key_is_asked_for_and_left_out_of_copied_calls(page):
    with running_server("--workers", 1, "--api-keys", "open-sesame") as server:
        page.goto(server.http)
        key = page.get_by_label("API key")
        expect(key).to_be_focused()
        key.fill("wrong")
        key.press("Enter")
        expect(page.locator("#page-error")).to_be_visible()
        key.fill("open-sesame")
        key.press("Enter")
        expect(page.locator("#text")).not_to_be_empty()
        code = copied(page, "Copy call").replace("127.0.0.1:50051", server.address)
        assert "open-sesame" not in code
        variables = {**os.environ, "PHRASEMILL_API_KEY": "open-sesame"}
        text = subprocess.check_output([sys.executable, "-c", code], env=variables, text=True)
        page.reload()
        expect(page.locator("#text")).to_have_text(text)
