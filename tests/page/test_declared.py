"""The page, on a bundle that has an editor's sentences and no network."""

from playwright.sync_api import expect

from tests.generate.declared import JACKET, write_declared
from tests.servers import running_server


def test_sentences_are_shown_and_html_lines_stay_text(page, tmp_path):
    examples = {name: [value] for name, value in (JACKET | {"material": "<img src=x>"}).items()}
    bundle = write_declared(tmp_path / "shop", record_types=examples)
    with running_server("--model-store", bundle, "--workers", 1) as server:
        page.goto(server.http)
        expect(page.locator("#text")).to_contain_text("It costs $120 and weighs 0.85 kg.")
        page.locator("#templates-tab").click()
        card = page.locator("#template-list > li", has_text="bullets")
        card.get_by_role("button", name="Try", exact=True).click()
        expect(page.locator("#text")).to_have_text(
            "<li>Made of &lt;img src=x&gt;</li>\n<li>Weighs 0.85 kg</li>"
        )
        expect(page.locator("#text li, #text img")).to_have_count(0)
