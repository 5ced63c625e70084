"""What a person does on the page, and what every view of it is held to."""

import json
from pathlib import Path
from urllib.parse import urlencode

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from phrasemill.cli.app import build_app

EXPORT = Path(__file__).parents[2] / "examples/outdoor_shop.csv"
AWKWARD = """😀 <script>alert(1)</script> "O'Neil" $(id) \\n =1+1"""
PUB = {"name": "Aromi", "eatType": "pub", "near": "Pier 39"}
PHONE = {"width": 340, "height": 700}


def click(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()


def copied(page, name, scope=None):
    page.evaluate("document.getElementById('notice').textContent = ''")
    click(scope or page, name)
    expect(page.locator("#notice")).to_have_text("Copied")
    return page.evaluate("navigator.clipboard.readText()")


def link_to(base, records):
    return f"{base}/#generate?{urlencode({'facts': json.dumps(list(records.items()))})}"


def open_records(page, server, records):
    """Opens the page on these records and waits for the server's text, which it returns."""
    page.goto(link_to(server.http, records))
    with server.client() as client:
        reply = client.generate(records)
    expect(page.locator("#text")).to_have_text(reply.text)
    return reply


def drop(page, name, content):
    dragged = page.evaluate_handle(
        """([name, bytes]) => {
          const dragged = new DataTransfer();
          const content = Array.isArray(bytes) ? new Uint8Array(bytes) : new ArrayBuffer(bytes);
          dragged.items.add(new File([content], name));
          return dragged;
        }""",
        [name, content if isinstance(content, int) else list(content)],
    )
    page.dispatch_event("main", "drop", {"dataTransfer": dragged})


def written_into(bundle, table, column, *flags):
    """The file that the command writes."""
    output = bundle.with_name(f"into{table.suffix}")
    words = ["--model", bundle, "--input", table, "--into", column, "--output", output, *flags]
    build_app("generate")(["generate", *map(str, words)], standalone_mode=False)
    return output.read_bytes()


def check_view(page):
    """No violation for axe-core, light and wide or dark on a phone, where nothing sticks out."""
    size = page.viewport_size
    for scheme, viewport in (("light", size), ("dark", PHONE)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size(viewport)
        results = Axe().run(page)
        assert not results.violations_count, results.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
    page.set_viewport_size(size)
