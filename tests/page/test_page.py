"""The page of a server with the bundled models."""

import re
import shutil

import yaml
from playwright.sync_api import expect

import phrasemill
from phrasemill.store import find_model
from phrasemill_handlers.compress.budgets import sms_parts
from tests.page.using import AWKWARD, PUB, check_view, click, copied, open_records, open_tab

SENTENCE = "😀 The <b>council</b> said on Tuesday that the old bridge will not reopen until March."
FULL = {**PUB, "food": "Thai", "area": "riverside", "familyFriendly": "no"}
API_WORDS = re.compile(r"[a-z]+_[a-z]+|[A-Z]+_[A-Z]+|\b[45]0\d\b")


def test_each_value_is_text_coloured_like_its_record(page, server):
    open_records(page, server, {**PUB, "name": AWKWARD, "sku": "<img src=x>"})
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


def test_a_new_record_is_empty_and_marked_and_never_said(page, server):
    reply = open_records(page, server, {**PUB, "name": "W" * 120})
    click(page, "Add a record")
    added = page.locator("#records li").last
    expect(added.locator("input:focus")).to_have_value("")
    expect(added.get_by_text("Empty, so it is left out")).to_be_visible()
    expect(page.locator("#text")).to_have_text(reply.text)
    page.get_by_label("Value of near").fill("")
    expect(page.get_by_label("Value of near")).to_have_attribute("aria-invalid", "true")
    expect(page.locator("#text")).not_to_contain_text("Pier")
    check_view(page)


def test_a_refusal_in_plain_words_takes_the_place_of_the_text(page, server):
    reply = open_records(page, server, PUB)
    problem = page.locator("#generate-error")
    for label, mistake, words in (
        ("Template", "nonesuch", "No template has that name"),
        ("Seed", "x", "whole number"),
        ("Seed", "9" * 30, "too large"),
        ("Most characters", "0", "“Most characters” cannot"),
        ("Value of near", "x" * 2001, "A value is too long. The limit is 2,000"),
    ):
        field = page.locator("#generate").get_by_label(label, exact=True)
        before = field.input_value()
        field.fill(mistake)
        expect(problem).to_contain_text(words)
        expect(problem).not_to_contain_text(API_WORDS)
        expect(page.locator("#text")).to_be_hidden()
        field.fill(before)
        expect(page.locator("#text")).to_be_visible()
        expect(page.locator("#text")).to_have_text(reply.text)


def test_a_length_that_is_too_short_is_answered_with_one_that_works(page, server):
    open_records(page, server, FULL)
    page.fill("#text-limit", "30")
    problem = page.locator("#generate-error")
    expect(problem).to_contain_text("The shortest that works")
    (least,) = re.findall(r"\d+", problem.inner_text())
    page.fill("#text-limit", least)
    expect(problem).to_be_hidden()
    assert len(page.locator("#text").inner_text()) <= int(least)


def test_another_wording_stays_through_edits_a_reload_back_and_a_link(page, server):
    first = open_records(page, server, FULL)
    text = page.locator("#text")
    click(page, "Another wording")
    expect(text).not_to_have_text(first.text)
    other = text.inner_text().replace("Aromi", "Cotto")
    page.get_by_label("Value of name").fill("Cotto")
    expect(text).to_have_text(other)
    open_tab(page, "Compress")
    page.reload()
    expect(page.get_by_role("tab", selected=True)).to_have_text("Compress")
    page.go_back()
    expect(text).to_have_text(other)
    expect(page.get_by_label("Value of name")).to_have_value("Cotto")
    elsewhere = page.context.new_page()
    elsewhere.goto(page.url)
    expect(elsewhere.locator("#text")).to_have_text(other)
    page.go_back()
    expect(text).to_have_text(first.text)

    page.fill("#template", first.template_id)
    expect(text).to_have_text(first.text)
    click(page, "Another wording")
    expect(text).not_to_have_text(first.text)


def test_an_example_becomes_a_template_that_loads_from_the_editors_file(page, server, tmp_path):
    open_records(page, server, PUB)
    entries = [copied(page, "Copy templates.yaml entry")]
    page.get_by_label("Write it like this").fill("Step off Pier 39 into a pub called Aromi.")
    click(page, "Find its template")
    expect(page.locator("#template")).not_to_have_value("")
    page.get_by_label("Value of name").fill("Cotto")
    expect(page.locator("#text")).to_have_text("Step off Pier 39 into a pub called Cotto.")
    entries.append(copied(page, "Copy templates.yaml entry"))
    open_tab(page, "Templates")
    entries.append(
        copied(page, "Copy templates.yaml entry", page.locator("#template-list > li").first)
    )
    bundle = shutil.copytree(find_model("e2e"), tmp_path / "e2e")
    (bundle / "templates.yaml").write_text("".join(entries))
    name = yaml.safe_load(entries[1])["templates"][0]["name"]
    reply = phrasemill.load(bundle).generate(PUB, template_id=name)
    assert reply.text == "Step off Pier 39 into a pub called Aromi."


def test_a_sentence_that_an_example_loses_is_named(page, server):
    open_records(page, server, PUB)
    claim = "It has stood near Pier 39 since 1921."
    example = f"Aromi is a pub. {claim}"
    page.get_by_label("Write it like this").fill(example)
    click(page, "Find its template")
    with server.client() as client:
        (replaced,) = client.segment(PUB, example).replaced
    for words in (claim, replaced.replacement, replaced.reason):
        expect(page.locator("#replaced")).to_contain_text(words)
    expect(page.locator("#text")).not_to_contain_text("1921")


def test_templates_are_counted_filtered_compared_and_tried(page, server):
    open_records(page, server, PUB)
    with server.client() as client:
        total = client.list_templates().total
        first, second = client.list_templates(record_types=list(PUB), page_size=2).templates
        texts = [client.generate(PUB, template_id=each.id).text for each in (first, second)]
        with_food = client.list_templates(containing="{food}")
    open_tab(page, "Templates")
    cards, count = page.locator("#template-list > li"), page.locator("#template-count")
    expect(count).to_contain_text(f"20 of {total:,} templates")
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
    page.get_by_label("Only those that say exactly my records").uncheck()
    page.get_by_label("Filter").fill("{FOOD}")
    expect(count).to_contain_text(f"of {with_food.total:,} templates")
    assert all("{food}" in pattern for pattern in cards.locator(".pattern").all_inner_texts())
    check_view(page)
    click(cards.first, "Try")
    expect(page.get_by_label("Value of food")).to_have_value("")
    expect(page.locator("#generate-error")).to_contain_text("needs a value for")


def test_compress_shows_cuts_and_keeps_to_a_length_by_keyboard(page, server):
    page.goto(server.http)
    page.get_by_role("tab", name="Generate").press("ArrowLeft")
    expect(page.get_by_role("tab", name="Compress")).to_be_focused()
    page.get_by_label("Message", exact=True).fill(SENTENCE)
    page.keyboard.press("Tab")
    page.keyboard.press("End")
    expect(page.locator("#short-text")).to_have_text(SENTENCE)
    expect(page.locator("#struck del")).to_have_count(0)
    expect(page.locator("#lengths")).to_contain_text("2 SMS parts")
    page.keyboard.press("Home")
    page.keyboard.press("Tab")
    page.keyboard.insert_text("70")
    with server.client() as client:
        reply = client.compress(SENTENCE, max_chars=70, num_alternatives=3)
    expect(page.locator("#short-text")).to_have_text(reply.text)
    expect(page.locator("#lengths")).to_contain_text(f"{int(reply.confidence * 100)}% confident")
    expect(page.locator("#lengths")).to_contain_text(f"{sms_parts(reply.text)} SMS part")
    others = page.locator("#short-alternatives li > div > span")
    expect(others).to_have_text([each.text for each in reply.alternatives])
    expect(page.locator("#struck")).to_have_text(SENTENCE)
    kept = {index for span in reply.kept for index in range(span.start, span.end)}
    dropped = "".join(letter for index, letter in enumerate(SENTENCE) if index not in kept)
    assert dropped.strip()
    struck = "".join(page.locator("#struck del").all_text_contents())
    assert struck.replace(" ", "") == dropped.replace(" ", "")
    check_view(page)


def test_a_column_of_messages_comes_back_line_for_line(page, server):
    page.goto(f"{server.http}/#compress")
    page.get_by_label("A column of messages").check()
    page.fill("#sentence-limit", "70")
    page.get_by_label("Messages", exact=True).fill(f"{SENTENCE}\n\n{'x' * 80}\n=1+1")
    expect(page.locator("#message-count")).to_have_text(re.compile("^3 messages: .* 1 refused"))
    expect(page.locator("#messages .error")).not_to_contain_text(API_WORDS)
    with server.client() as client:
        short = client.compress(SENTENCE, max_chars=70).text
    assert copied(page, "Copy the column").split("\n") == [short, "", "", "'=1+1"]
