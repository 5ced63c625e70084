"""The page on servers as they are deployed: with keys and TLS, behind a proxy, and restarted."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.certificates import Authority
from tests.generate.declared import JACKET, SHOP, write_declared
from tests.page.using import AWKWARD, click, copied, link_to, open_tab
from tests.programs import require_program
from tests.servers import free_port, running_server

KEY = "open-sesame"


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    return write_declared(tmp_path_factory.mktemp("store") / "shop")


@pytest.fixture(scope="module")
def plain(bundle):
    with running_server("--model-store", bundle, "--workers", 1) as server:
        yield server


@pytest.fixture(scope="module")
def guarded(bundle, tmp_path_factory):
    authority = Authority(tmp_path_factory.mktemp("tls") / "authority")
    certificate, key = authority.issue("server")
    flags = ("--tls-cert", certificate, "--tls-key", key, "--api-keys", KEY)
    with running_server("--model-store", bundle, "--workers", 1, *flags) as server:
        yield server, authority.certificate


def run_copied_calls(page):
    """The text that each of the page's calls gives, run just as it was copied."""
    variables = {**os.environ, "PHRASEMILL_API_KEY": KEY, "no_proxy": "*"}
    for language in ("Python", "curl", "grpcurl"):
        click(page, language)
        code = copied(page, "Copy call")
        assert KEY not in code
        if language == "Python":
            yield subprocess.check_output([sys.executable, "-c", code], env=variables, text=True)[
                :-1
            ]
        else:
            path = {"PATH": str(Path(require_program(language)).parent)}
            printed = subprocess.check_output(["/bin/sh", "-c", code], env=variables | path)
            yield json.loads(printed)["text"]


def test_copied_calls_run_on_other_ports(page, plain):
    records, seed = {**JACKET, "title": AWKWARD}, 2**63 + 1
    page.goto(link_to(plain.http, records) + f"&seed={seed}")
    with plain.client() as client:
        text = client.generate(records, seed=seed).text
    expect(page.locator("#text")).to_have_text(text)
    assert set(run_copied_calls(page)) == {text}


def test_a_key_is_asked_for_and_copied_calls_run_with_it_and_tls(page, guarded):
    server, authority = guarded
    page.goto(link_to(server.http, JACKET))
    key = page.get_by_label("API key")
    expect(key).to_be_focused()
    key.fill("wrong")
    key.press("Enter")
    expect(page.locator("#page-error")).to_have_text("The server does not know that key.")
    key.fill(KEY)
    key.press("Enter")
    expect(page.locator("#text")).to_contain_text("Tor Shell")
    page.reload()
    expect(page.locator("#text")).to_contain_text("Tor Shell")
    page.locator("#generate").get_by_label("Authority's file").fill(str(authority))
    assert set(run_copied_calls(page)) == {page.locator("#text").inner_text()}


def test_behind_a_path_prefix_html_lines_stay_text(page, plain):
    proxy, asked = f"http://127.0.0.1:{free_port()}", []

    def forward(route):
        asked.append(path := route.request.url.removeprefix(proxy))
        route.fulfill(response=route.fetch(url=plain.http + path.removeprefix("/tools/copy")))

    page.route(f"{proxy}/**", forward)
    page.goto(link_to(f"{proxy}/tools/copy", JACKET | {"material": "<img src=x>"}))
    expect(page.locator("#text")).to_contain_text("It costs $120 and weighs 0.85 kg.")
    open_tab(page, "Templates")
    click(page.locator("#template-list > li", has_text="bullets"), "Try")
    expect(page.locator("#text")).to_have_text(
        "<li>Made of &lt;img src=x&gt;</li>\n<li>Weighs 0.85 kg</li>"
    )
    expect(page.locator("#text li, #text img")).to_have_count(0)
    click(page, "curl")
    assert f"{proxy}/tools/copy/v1/generate" in copied(page, "Copy call")
    assert all(path.startswith("/tools/copy/") for path in asked)
    page.unroute_all(behavior="ignoreErrors")


def test_a_text_is_stale_while_the_server_is_away_and_then_recovers(page, tmp_path):
    bundle = write_declared(tmp_path / "shop")
    flags = ("--model-store", bundle, "--workers", 1, "--http-port", free_port())
    with running_server(*flags) as server:
        page.goto(link_to(server.http, JACKET))
        expect(page.locator("#text")).to_contain_text("Tor Shell")
    page.get_by_label("Value of title").fill("Fell Smock")
    expect(page.locator("#page-error")).to_contain_text("Trying again")
    expect(page.locator(".stale #text")).to_contain_text("Tor Shell")
    expect(page.get_by_role("button", name="Copy text")).to_be_disabled()
    rules = SHOP.replace("sentences:", '  lining: {kind: text}\nsentences:\n  - "{lining} inside."')
    (bundle / "templates.yaml").write_text(rules)
    with running_server(*flags):
        expect(page.locator("#text")).to_contain_text("Fell Smock")
        expect(page.locator(".stale, #page-error:visible")).to_have_count(0)
        expect(page.locator("#record-types [value=lining]")).to_be_attached()
        assert "Fell Smock" in copied(page, "Copy text")
