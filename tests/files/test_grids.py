"""Which row is the header, and which rows are data."""

import pytest

from phrasemill_core.tables import open_table

HEADER, BODY = "name,colour,price\n", "Oak Desk,brown,120\nAsh Stool,white,35.50\n"
RECORDS = [
    {"name": "Oak Desk", "colour": "brown", "price": "120"},
    {"name": "Ash Stool", "colour": "white", "price": "35.50"},
]


@pytest.fixture
def read(tmp_path):
    """The records of each row, and the notes as one text."""

    def read_text(content, expected=()):
        (tmp_path / "a.csv").write_bytes(content.encode())
        notes = []
        with open_table(tmp_path / "a.csv", expected, note=notes.append) as table:
            return [dict(row.records()) for row in table.rows], "\n".join(notes)

    return read_text


@pytest.mark.parametrize(
    "above",
    [
        "Spring range\n",
        "Spring range,,\n,,\n",
        "Spring range, final\n",
        'Spring, 2026, final, by "Ann"\n\n',
        "Exported,2026-02-01\nRows,2\nShop,Timber\n\n",
        "Item,,Sales\n",
        "Item,Item,Sales\n",
        "sep=,\n",
        "```csv\n",
    ],
)
def test_the_header_is_found_under_other_rows_and_the_guess_is_told(read, above):
    rows, notes = read(above + HEADER + BODY)
    assert rows == RECORDS
    assert f"row {above.count(chr(10)) + 1} is taken for the header" in notes


@pytest.mark.parametrize(
    "content",
    [
        ",name,colour,price\n0,Oak Desk,brown,120\n1,Ash Stool,white,35.50\n",
        "name,colour,price,\nOak Desk,brown,120,ask Ann\nAsh Stool,white,35.50,\n",
        "name,colour,price,size,depth\nOak Desk,brown,120\nAsh Stool,white,35.50\n",
        HEADER + "\n" + BODY,
        HEADER + "---,---,---\n" + BODY + "```\n",
        'name       ,colour ,price\n"Oak Desk" ,"brown",120  \nAsh Stool  ,white  ,"35.50" \n',
        "na\u200bme,colour\u200e,price\nOak Desk\0,br\xadown,120\n\u200b,,\n"
        "\x1b[1mAsh Stool\x1b[0m,white\u200d,\ufeff35.50\n",
    ],
    ids=["index", "unnamed", "ragged", "gap", "pasted", "padded", "invisible"],
)
def test_an_untidy_table_reads_like_a_clean_one(read, content):
    assert read(content) == (RECORDS, "")


def test_accents_are_composed_and_joined_emoji_stay_whole(read):
    assert read("name\nCafe\u0301 👩\u200d🎨\n")[0] == [{"name": "Café 👩\u200d🎨"}]


def test_a_no_break_space_stays_only_where_it_is_meant(read):
    rows, _ = read("item\xa0name\nOak\xa0Desk\xa02: 1\xa0250\xa0mm\n")
    assert rows == [{"item name": "Oak Desk 2: 1\xa0250\xa0mm"}]


@pytest.mark.parametrize(
    ("content", "note"),
    [
        (BODY, "row 1 is taken for the header, though it holds numbers"),
        ("name,price,notes\nDesk,1,\nStool,2,5,\n", "row 3 has more cells than the header"),
    ],
)
def test_a_table_that_may_be_misread_gets_a_message(read, content, note):
    assert note in read(content)[1]


def test_expected_names_among_a_rows_values_do_not_make_it_the_header(read):
    rows, _ = read("Artikel,Merkmal,Wert,Preis\nTisch,Color,Rot,120\n", ["name", "color"])
    assert rows == [{"Artikel": "Tisch", "Merkmal": "Color", "Wert": "Rot", "Preis": "120"}]


def test_a_wide_export_with_sparse_rows_is_found_under_a_title(read):
    names = [f"field {letter}" for letter in "abcdefghijklmnopqrstuvwxyz"]
    lines = ["Products, all", "Exported,2026-02-01", ",".join(names), *["desk,1" + "," * 24] * 60]
    assert read("\n".join(lines))[0] == [{"field a": "desk", "field b": "1"}] * 60


@pytest.mark.parametrize(
    ("content", "first"),
    [
        ("name;price\nDesk;1,5\nStool;2,5\n", {"name": "Desk", "price": "1,5"}),
        ("name;Weight, kg;size\nDesk;1,5;L\n", {"name": "Desk", "Weight, kg": "1,5", "size": "L"}),
        ("name,tags\nDesk,a|b|c|d|e\nStool,f|g|h|i|j\n", {"name": "Desk", "tags": "a|b|c|d|e"}),
        ("name,38,40\nBoot,none,2\n", {"name": "Boot", "38": "none", "40": "2"}),
        ("name\nDesk, oak\nStool\nShelf\n", {"name": "Desk, oak"}),
        ('name;body\nDesk;"a, b\r\nc, d\r\ne, f"\n', {"name": "Desk", "body": "a, b\nc, d\ne, f"}),
    ],
)
def test_marks_inside_values_are_not_taken_for_the_separator(read, content, first):
    assert read(content)[0][0] == first


def test_a_cell_may_hold_a_whole_web_page(read):
    body = '<p class="a">text</p>\n' * 10_000
    rows, _ = read('name,body\nDesk,"' + body.replace('"', '""') + '"\nStool,x\n')
    assert rows == [{"name": "Desk", "body": body.strip()}, {"name": "Stool", "body": "x"}]


@pytest.mark.parametrize(
    ("content", "note"),
    [
        (BODY + "Total,,155.50\n", "row 4 is left out as a row of totals"),
        (BODY + '\n,GRAND TOTAL:,"$1,155.50"\n', "row 5 is left out as a row of totals"),
        (BODY + "Summe,2,155 EUR\n", "row 4 is left out as a row of totals"),
        (BODY.replace("Ash", "Subtotal,,120\nAsh"), "row 3 is left out as a row of totals"),
        (BODY.replace("Ash", ",brown Total,120\nAsh"), "row 3 is left out as a row of totals"),
        (BODY.replace("Ash", "Subtotal,1,120\nAsh"), "row 3 is left out as a row of totals"),
        (",,EUR\n" + BODY, "row 2 is left out as a row of units"),
        ("Unit,-,(€/m²)\n" + BODY, "row 2 is left out as a row of units"),
        (BODY + "\nPrices include tax and delivery.,,\n", "row 5 is left out as a remark"),
    ],
)
def test_a_row_about_the_table_is_left_out_with_a_message(read, content, note):
    rows, notes = read(HEADER + content)
    assert rows == RECORDS
    assert f"a.csv: {note}" in notes


@pytest.mark.parametrize(
    "content",
    [
        HEADER + BODY + "Total,blue,9\n",
        HEADER + BODY + "Total Care,,9\n",
        HEADER + "Total,,9\n" + BODY,
        "name,price\nAquafresh,3\nTotal,4\nZendium,5\n",
        HEADER + "Lamp,,N/A\n" + BODY,
        HEADER + BODY + "\nLamp,,\n",
        HEADER + "Lamp,red,9\n\nThe Very Tall Lamp,,\nRug,red,9\n",
    ],
)
def test_a_product_that_resembles_such_a_row_is_kept(read, content):
    rows, notes = read(content)
    assert (len(rows), notes) == (3, "")
