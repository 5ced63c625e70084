import pytest
from playwright.sync_api import expect, sync_playwright

from tests.programs import require_program
from tests.servers import running_server


@pytest.fixture(scope="module")
def server():
    with running_server("--workers", 1) as running:
        yield running


# Playwright holds an event loop, so it must end before other modules' asyncio tests begin.
@pytest.fixture(scope="module")
def browser():
    chromium = require_program("chromium")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    """A blank page that fails its test on a script error, a blocked asset or an outside request."""
    faults = []
    context = browser.new_context(
        permissions=["clipboard-read", "clipboard-write"], ignore_https_errors=True
    )
    context.on("weberror", lambda fault: faults.append(fault.error))
    context.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    context.on("request", lambda sent: "//127.0.0.1:" in sent.url or faults.append(sent.url))
    yield context.new_page()
    context.close()
    assert faults == []
