"""Redraws the manual's pictures of the page: python -m scripts.screenshot"""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

from benchmarks.editors import running_editor
from benchmarks.servers import running_server

ROOT = Path(__file__).parent.parent
WIDTH, HEIGHT = 1280, 800


def take(page: Page, name: str) -> None:
    page.mouse.move(0, 0)
    page.screenshot(path=ROOT / "docs" / name)


def draw_generate(page: Page) -> None:
    with running_server("--workers", 1) as server:
        page.goto(server.http)
        page.get_by_label("Value of name").fill("Żabka & Sons")
        page.get_by_label("Value of food").fill("Ethiopian")
        expect(page.locator("#text")).to_contain_text("Ethiopian")
        page.get_by_role("heading", name="Phrasemill").click()  # Takes the focus off the field.
        take(page, "page.png")


def reword(page: Page, slot: str, sentence: str) -> None:
    """Types over the first sentence that has this slot."""
    page.locator(f'[aria-label^="Reword"][aria-label*="{slot}"]').first.click()
    page.get_by_role("textbox", name="Sentence").fill(sentence)
    expect(page.locator(".reading .sample").first).to_be_visible()


def draw_editing(page: Page, bundle: Path) -> None:
    flags = ("--input", ROOT / "examples/outdoor_shop.csv", "--currency", "USD")
    with running_editor(bundle, *flags) as editor:
        page.goto(editor.address)
        expect(page.locator("#products > li")).to_have_count(5)
        take(page, "editing-texts.png")
        page.get_by_role("tab", name="Sentences").click()
        reword(page, "{Material}", "We make it from {Material}.")
        page.get_by_role("button", name="Apply").click()
        expect(page.locator("#own-sentences .wording", has_text="We make")).to_be_visible()
        reword(page, "{Title}", "The {Title} is a {Type} for the outdoors[, by {Vendor}].")
        page.evaluate("scrollTo(0, 0)")
        take(page, "editing-sentences.png")


def main() -> None:
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
        expect.set_options(timeout=30_000)
        draw_generate(page)
        draw_editing(page, Path(scratch) / "shop")


if __name__ == "__main__":
    main()
