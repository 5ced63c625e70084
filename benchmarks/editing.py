"""How soon the page of `edit` follows an edit on a large table: python -m benchmarks.editing

Times are taken in the browser, from a click on "Move down" until the changed texts are in the page.
Each click comes while the products out of view are still being checked after the last one.
"""

import shutil
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, expect, sync_playwright

from benchmarks.editors import running_editor
from benchmarks.servers import running_server
from benchmarks.shops_speed import write_export
from benchmarks.targets import Targets, print_table

PRODUCTS, ROUNDS, MOST_RATIO = 10_000, 15, 10
# What a person takes for an answer at once.
MOST_MS_WHILE_CHECKING = 200

TIME_CLICK = """(selector) => new Promise((done) => {
  const wasChecking = !document.getElementById("checking").hidden;
  const start = performance.now();
  const finish = () => done([performance.now() - start, wasChecking]);
  const watcher = new MutationObserver(() => (watcher.disconnect(), finish()));
  watcher.observe(document.getElementById("products"), { childList: true });
  document.querySelector(selector).click();
})"""
TIME_BATCH = """async (body) => {
  const start = performance.now();
  const options = { method: "POST", body: JSON.stringify(body) };
  const reply = await (await fetch("v1/batch-generate", options)).json();
  if (!reply.results.every((result) => result.response)) throw new Error("a product was refused");
  return performance.now() - start;
}"""
MOVE = '#own-sentences > li:nth-child(3) [title="Move down"]'


def time_click(page: Page, selector: str) -> float:
    milliseconds, was_checking = page.evaluate(TIME_CLICK, selector)
    if not was_checking:
        raise RuntimeError("the other products were checked before the click")
    return float(milliseconds)


def measure(folder: Path, targets: Targets) -> None:
    bundle, table = folder / "shop", write_export(folder / "export.csv", PRODUCTS, 1)
    with (
        running_editor(bundle, "--input", table, "--currency", "USD") as editor,
        running_server("--model-store", bundle, "--workers", 1) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, caller = browser.new_page(), browser.new_page()
        expect.set_options(timeout=120_000)
        caller.goto(server.http)
        batches = []
        for number in range(ROUNDS):
            _, texts = editor.post("edit/texts", {"wording": {}, "view": {"page": number}})
            products = (
                [
                    {"type": name, "value": value}
                    for name, values in row["facts"]
                    for value in values
                ]
                for row in texts["rows"]
            )
            requests = [{"records": records, "text_only": True} for records in products]
            batches.append(caller.evaluate(TIME_BATCH, {"requests": requests}))

        # Or every second move would lead back to the saved file, whose texts are known.
        editor.post("edit/edit", {"edit": {"do": "add", "sentence": "Order yours today."}})
        page.goto(editor.address)
        page.get_by_role("tab", name="Sentences").click()
        expect(page.locator(MOVE)).to_be_visible()
        expect(page.locator("#checking")).to_be_hidden()
        page.evaluate(TIME_CLICK, MOVE)
        edits, turns = [], []
        for _ in range(ROUNDS):
            page.wait_for_timeout(150)
            edits.append(time_click(page, MOVE))
            page.wait_for_timeout(150)
            turns.append(time_click(page, "#next-page"))
    batch, edit, turn = map(median, (batches, edits, turns))
    rows = [
        ["One page's `BatchGenerate` over HTTP, texts only", f"{batch:.0f} ms"],
        [
            "An edit",
            targets.judge(f"{edit:.0f} ms, {edit / batch:.1f}x", edit <= MOST_RATIO * batch),
        ],
        ["The next page", targets.judge(f"{turn:.0f} ms", turn <= MOST_MS_WHILE_CHECKING)],
    ]
    print_table([f"On {PRODUCTS:,} products", f"Median of {ROUNDS}"], rows)


def main() -> None:
    targets = Targets()
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(scratch), targets)
    targets.exit()


if __name__ == "__main__":
    main()
