"""The page of `edit`, in a browser."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from benchmarks.editors import running_editor
from benchmarks.shops_speed import write_export
from tests.generate.declared import SHOP, write_declared
from tests.generate.tiny import learn
from tests.page.using import EXPORT, check_view, click, drop, open_tab, written_into
from tests.servers import running_server, wait_until

JACKETS = """\
title,colour,material,weight,price
Tor Shell,Olive,wool|nylon,0.85,120
<img src=x>,Red,,2,abc
-,,,,
"""


@contextmanager
def editing_jackets(page, folder):
    bundle, table = write_declared(folder / "shop"), folder / "jackets.csv"
    table.write_text(JACKETS)
    with running_editor(bundle, "--input", table) as editor:
        page.goto(editor.address)
        expect(page.locator("#products > li")).to_have_count(3)
        yield bundle / "templates.yaml"


def save(page):
    click(page, "Save")
    expect(page.locator("#save-status")).to_contain_text("no unsaved changes")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def tab_to(page, name):
    """Presses Tab until the button whose name starts so has the focus, and then Enter."""
    button = page.get_by_role("button", name=name)
    for _ in range(60):
        if button.evaluate("node => node === document.activeElement"):
            return press(page, "Enter")
        press(page, "Tab")
    raise AssertionError(f"Tab never reaches {name}")


def test_an_export_goes_from_the_drop_to_the_downloaded_file(page, tmp_path):
    bundle, texts = tmp_path / "shop", page.locator("#products .copy")
    with running_editor(bundle) as editor:
        page.goto(editor.address)
        expect(page.get_by_role("heading", name="Drop your products here")).to_be_visible()
        assert "token" not in page.url
        check_view(page)
        drop(page, "huge.csv", 50_000_001)
        expect(page.locator("#table-error")).to_contain_text("huge.csv is too large")
        content = EXPORT.read_text().replace("Orla", "Orlà").encode("cp1252")
        drop(page, "export.csv", content)
        expect(page.locator("#table-error")).to_contain_text("The letters of export.csv")
        page.get_by_label("how the file was saved").select_option("cp1252")
        expect(texts).to_have_count(5)
        expect(texts.nth(1)).to_contain_text("Orlà")
        check_view(page)

        notice = page.locator("#column-notices li", has_text="Variant Price is left out of 5")
        expect(notice).to_contain_text("it needs a currency")
        click(notice, "Set it right")
        page.locator("select:focus").select_option("EUR")
        check_view(page)
        click(page, "Apply")
        expect(texts.first.locator("ins")).to_contain_text(["€180"])
        click(page, "Skip: Material")
        expect(texts.first.locator("del")).to_contain_text([re.compile("nylon", re.I)])
        expect(page.locator("#save-status")).to_have_text("Not saved: 5 texts changed")
        save(page)
        expect(texts.first).not_to_contain_text(re.compile("nylon", re.I))

        open_tab(page, "Texts")
        page.get_by_label("Vary the wording").check()
        with page.expect_download() as started:
            click(page, "Download the table")
        downloaded = started.value.path().read_bytes()
    assert started.value.suggested_filename == "export-described.csv"
    (table := tmp_path / "export.csv").write_bytes(content)
    flags = ("--seed", "1", "--encoding", "cp1252")
    assert downloaded == written_into(bundle, table, "Body (HTML)", *flags)
    assert "€180" in downloaded.decode("cp1252")


def test_sentences_are_edited_by_keyboard_and_a_running_server_follows(page, tmp_path):
    first, own = page.locator("#products .copy").first, page.locator("#own-sentences .wording")
    with (
        editing_jackets(page, tmp_path) as file,
        running_server("--model-store", file.parent, "--workers", 1) as server,
        server.client() as client,
    ):
        expect(page.locator("#products .copy").nth(1)).to_contain_text("<img src=x> is a red")
        expect(page.locator("#products img")).to_have_count(0)
        page.get_by_role("tab", name="Texts").focus()
        press(page, "ArrowRight", "ArrowRight")
        material = page.locator("#own-sentences > li").nth(1)
        expect(material).to_contain_text("Row 2It is made of wool and nylon.")
        tab_to(page, "Reword: It is (made")
        press(page, "Control+a")
        page.keyboard.type("It is cut from {materail}.")
        expect(page.locator("form .error:visible")).to_contain_text("Did you mean {material}?")
        check_view(page)
        press(page, "Enter", "Control+a")
        page.keyboard.insert_text("It is cut from {material}.")
        expect(page.locator(".reading")).to_contain_text("It is cut from wool and nylon.")
        press(page, "Enter")
        expect(first.locator("ins")).to_have_text("cut from")
        expect(own.nth(1)).to_contain_text("It is cut from")

        tab_to(page, "Move down: It is cut")
        expect(own.nth(2)).to_contain_text("It is cut from")
        expect(page.get_by_role("button", name="Move down: It is cut")).to_be_focused()
        expect(first).to_contain_text(re.compile("costs.*cut from"))
        press(page, "Control+z")
        expect(own.nth(1)).to_contain_text("It is cut from")

        tab_to(page, "Ban: It (starts at")
        expect(page.locator("#banned-sentences")).to_contain_text("starts at")
        expect(page.locator("#own-sentences button:focus")).to_be_visible()
        jacket = {"title": "Tor", "material": "wool", "price": "5", "weight": "1"}
        assert "It costs $5" in client.generate(jacket).text
        press(page, "Control+s")
        wanted = "Tor is a jacket. It is cut from wool. It weighs 1 kg."
        wait_until(lambda: client.generate(jacket).text == wanted)
        tab_to(page, "Allow: It (starts at")
        expect(first).to_contain_text("$120")


def test_a_mistake_is_never_saved_and_nor_is_a_file_that_changed(page, tmp_path):
    with editing_jackets(page, tmp_path) as file:
        click(page, "Failed 1")
        expect(page.locator("#products > li")).to_have_text([re.compile("Row 4.*nothing to say")])
        click(page, "Omit a column 1")
        expect(page.locator("#products > li")).to_contain_text(["abc is not an amount of money"])
        open_tab(page, "File")
        page.reload()
        field = page.get_by_label("templates.yaml")
        field.fill(SHOP.replace("kind: date", "kind: day"))
        click(page, "Save")
        expect(page.locator("#file-error")).to_contain_text("Line 8: unknown kind")
        expect(page.locator("#products > li")).to_have_count(1)
        assert file.read_text() == SHOP
        field.fill(SHOP.replace("jacket", "coat"))
        file.write_text(theirs := SHOP.replace("jacket", "parka"))
        click(page, "Save")
        expect(page.locator("#toolbar-error")).to_contain_text("Nothing was saved")
        check_view(page)
        assert file.read_text() == theirs
        click(page, "Load the newer file")
        expect(page.locator("#products .copy")).to_contain_text(["a red parka"])

        open_tab(page, "Compress")
        page.fill("#sentence-limit", "160")
        drop(page, "alerts.csv", b"id,alert\n1,The ferry is late.\n2,<b>No</b> trains run.\n")
        expect(page.locator("#messages .copy")).to_have_text(
            ["The ferry is late.", "<b>No</b> trains run."]
        )

        stranger = page.context.browser.new_page()
        stranger.goto(page.url)
        expect(stranger.locator("#page-error")).to_contain_text("This window may not edit")
        stranger.close()


def test_the_products_out_of_view_are_checked_and_paged(page, tmp_path):
    table = write_export(tmp_path / "export.csv", 420, 1)
    with running_editor(tmp_path / "shop", "--input", table, "--currency", "USD") as editor:
        page.goto(editor.address)
        rows = page.locator("#products > li")
        expect(page.locator("#page-range")).to_have_text("1 to 50 of 420 products")
        click(page, "Next")
        expect(rows.first).to_contain_text("Row 52")
        page.get_by_label("Find in the texts").fill(" 419 ")
        expect(rows).to_have_text([re.compile("^Row 421")])
        page.get_by_label("Find in the texts").fill("")
        page.get_by_label("Longest").fill("10")
        expect(page.get_by_role("button", name="Too long 420", exact=True)).to_be_visible()


def laptop(rng, name):
    ram, verb = rng.choice(["8", "16", "32"]), rng.choice(["has"] * 3 + ["ships with"])
    price, costs = f"${rng.randrange(300, 999)}", rng.choice(["costs", "is priced at"])
    text = f"{name} is a laptop. It {verb} {ram} GB of RAM. It {costs} {price}."
    return {"name": name, "ram": ram, "price": price}, text


def test_a_running_server_follows_an_approval_and_the_ban_of_one_of_two(page, tmp_path):
    bundle, table = learn(laptop, tmp_path), tmp_path / "laptops.csv"
    table.write_text("name,ram,price\nZed,64,$5\n")
    with (
        running_editor(bundle, "--input", table) as editor,
        running_server("--model-store", bundle, "--workers", 1) as server,
        server.client() as client,
    ):

        def served():
            return client.generate({"name": "Zed", "ram": "64", "price": "$5"}).text

        before = served()
        assert "ships with" not in before
        page.goto(editor.address)
        open_tab(page, "Sentences")
        suggestion = page.locator("#suggested-sentences > li", has_text="It ships with").first
        expect(suggestion).to_contain_text(re.compile(r"Example row \d+It ships with \d+ GB"))
        expect(suggestion).to_contain_text("Row 2It ships with 64 GB")
        check_view(page)
        suggestion.get_by_role("button", name="Approve").click()
        expect(page.locator("#products ins")).to_contain_text(["ships with"])
        expect(page.locator("#own-sentences > li")).to_contain_text(["Used for 1 of 1 product"])

        said, other = sorted(["costs", "is priced at"], key=lambda verb: verb not in before)
        page.get_by_role("button", name=f"Ban: It {said} {{price}}.").click()
        expect(page.locator("#banned-sentences .wording")).to_have_text([f"It {said} price."])
        expect(page.locator("#used-sentences")).to_contain_text(f"It {other} price.")
        assert served() == before
        save(page)
        wait_until(lambda: served() != before)
        expect(page.locator("#products .copy")).to_have_text(served())
        assert "ships with 64 GB" in served() and f"It {other} $5" in served()
