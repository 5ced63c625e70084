import pytest

from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.records import Example
from phrasemill_training.readers import read_examples


def saved(folder, name, content):
    (folder / name).write_text(content, "utf-8")
    return folder / name


def test_the_text_and_ignored_columns_are_no_records(tmp_path):
    path = saved(tmp_path, "a.csv", "Shop\nSKU;Name;Long Copy\n1;Ada;<b>Ada</b> is here.\n2;Bo;\n")
    assert list(read_examples(path, "long_copy", ["sku"])) == [
        Example((("Name", "Ada"),), "<b>Ada</b> is here.", 3),
        Example((("Name", "Bo"),), "", 4),
    ]


def test_a_type_in_notation_can_be_ignored(tmp_path):
    path = saved(tmp_path, "a.csv", 'mr,ref\n"name[Ada], sku[1]",Ada.\n')
    assert list(read_examples(path, None, ["SKU"])) == [Example((("name", "Ada"),), "Ada.", 2)]


def test_a_misspelt_ignored_column_is_refused_and_an_empty_one_is_not(tmp_path):
    path = saved(tmp_path, "a.csv", "name,cost,notes,text\nAda,3,,Ada.\n")
    assert len(list(read_examples(path, None, ["cost", "notes"]))) == 1
    with pytest.raises(InvalidArgumentError, match="--ignore-column 'costs' is not"):
        list(read_examples(path, None, ["costs"]))


def test_a_list_of_texts_gives_an_example_each(tmp_path):
    path = saved(tmp_path, "a.jsonl", '{"name": "Ada", "ref": ["One.", "Two."]}')
    assert [example.text for example in read_examples(path)] == ["One.", "Two."]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("name,words\nAda,Hello\n", "--text-column. The columns are: name, words"),
        ("mr,ref\nname[Ada],Hello\nname[Bo,Hello\n", "row 3: cannot read"),
    ],
)
def test_a_mistake_is_named(tmp_path, content, cause):
    with pytest.raises(InvalidArgumentError, match=cause):
        list(read_examples(saved(tmp_path, "a.csv", content)))


def test_wikibio_boxes_get_their_first_sentence(tmp_path):
    boxes = "name_1:ada\tname_2:king\timage:<none>\nborn_1:6:40\tclub_2_1:york\n"
    path = saved(tmp_path, "train.box", boxes)
    saved(tmp_path, "train.sent", "ada wrote .\nshe also counted .\nbo played .\n")
    with pytest.raises(InvalidArgumentError, match=r"train\.nb"):
        list(read_examples(path))
    saved(tmp_path, "train.nb", "2\n1\n")
    assert list(read_examples(path)) == [
        Example((("name", "ada king"),), "ada wrote .", 1),
        Example((("born", "6:40"), ("club_2", "york")), "bo played .", 2),
    ]
