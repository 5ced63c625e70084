"""Redraws the README's picture of the page: python -m scripts.screenshot"""

import shutil
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from benchmarks.servers import running_server

PICTURE = Path(__file__).parent.parent / "docs/page.png"
WIDTH = 1280
MARGIN = 22
NAME = "Żabka & Sons"


def main() -> None:
    with running_server("--workers", 1) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": WIDTH, "height": 1000})
        page.goto(server.http)
        page.get_by_label("Value of name").fill(NAME)
        page.get_by_label("Value of food").fill("Ethiopian")
        expect(page.locator("#text")).to_contain_text("Ethiopian")
        page.get_by_role("heading", name="Phrasemill").click()  # Takes the focus off the field.
        bottom = page.locator("#generate .options").evaluate(
            "node => node.getBoundingClientRect().bottom"
        )
        page.screenshot(
            path=PICTURE, clip={"x": 0, "y": 0, "width": WIDTH, "height": bottom + MARGIN}
        )


if __name__ == "__main__":
    main()
