"""Edits to `templates.yaml` change what they mean to, and lose no comment."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from phrasemill.editing.document import Document
from phrasemill.editing.sentences import Sentence

LAYOUTS = {
    "as init writes it": """\
# c1
locale: en_US
columns:
  title:  {kind: name}  # c2
  weight: {kind: measure, unit: kg}
# c3
sentences:
  # c4
  - "{title} is #1."  # c5
  - {say: "It is light.", when: {weight: 1}}
# c6
""",
    "by hand": """\
---
sentences:   # c1
- >-  # c2
  {title} is
  #1.

# c3
- say: It is light.  # c4
  when:
      weight:
      - 1  # c5
columns:
    title:
        kind: name
    weight:  # c6
        # c7
        kind: measure
        unit: kg  # c8
ban:
    phrases: [cheap]  # c9
...""",
    "on few lines": """\
columns: {title: {kind: name}, weight: {kind: measure, unit: kg}}  # c1
sentences:
  ["{title} is #1.",  # c2
   {say: It is light., when: {weight: 1}}]
ban: {}
""",
    "as JSON": '{"sentences": ["{title} is #1."], "ban": {"templates": []}}',
    "empty keys": "# c1\nsentences:\ncolumns: ~  # c2\nban:\n  phrases:\n",
    "comments only": "# c1\n",
    "empty": "",
}
words = st.sampled_from(
    ["a: b", "no", "0.50", "#x", 'é\'s "x"', "what?", "[x]", "- x", "true", "*"]
)
sentences = st.builds(
    Sentence, words, st.dictionaries(words, st.lists(words, min_size=1, max_size=2), max_size=1)
)
keys = st.fixed_dictionaries(
    {"kind": st.sampled_from(["text", "skip"])},
    optional={"unit": words, "words": st.dictionaries(words, words, min_size=1, max_size=2)},
)


def content(document):
    return document.columns, document.sentences, document.bans("phrases")


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
@settings(max_examples=12, derandomize=True, deadline=None)
@given(data=st.data())
def test_any_edits_do_just_what_they_say(text, data):
    document = Document(text)
    columns, listed, bans = content(document)
    for _ in range(5):
        edits = ["column", "add", "ban", *["reword", "remove", "move"] * bool(listed)]
        edit = data.draw(st.sampled_from(edits))
        place, to = (data.draw(st.integers(0, max(len(listed) - 1, 0))) for _ in range(2))
        if edit == "column":
            name = data.draw(st.sampled_from(["weight", "title", "size: EU"]))
            columns[name] = data.draw(keys)
            document = document.with_column(name, columns[name])
        elif edit == "add":
            place += data.draw(st.integers(0, bool(listed)))
            listed.insert(place, data.draw(sentences))
            document = document.with_new_sentence(place, listed[place])
        elif edit == "ban":
            phrase = data.draw(st.just("cheap") | words)
            document = document.with_ban("phrases", phrase, phrase not in bans)
            bans = [each for each in bans if each != phrase] + [phrase] * (phrase not in bans)
        elif edit == "move":
            listed.insert(to, listed.pop(place))
            document = document.with_sentence_moved(place, to)
        else:
            new = data.draw(sentences) if edit == "reword" else None
            listed[place : place + 1] = [new] if new else []
            document = document.with_sentence(place, new)
        assert content(document) == (columns, listed, bans), document.text
        assert sorted(re.findall(r"# c\d", document.text)) == re.findall(r"# c\d", text)


def test_other_lines_stay_as_they_are_and_a_comment_moves_with_its_sentence():
    text = LAYOUTS["as init writes it"]
    document = Document(text).with_sentence_moved(0, 1).with_new_sentence(2, Sentence("Enjoy."))
    lines = text.splitlines()
    moved = [*lines[:7], lines[9], *lines[7:9], '  - "Enjoy."', lines[10]]
    assert document.text.splitlines() == moved


@pytest.mark.parametrize(
    ("say", "left"),
    [
        ("It weighs {w}[, and is {x}].", "It weighs {w}."),
        ("It is a [{x}] coat for {w}.", "It is a coat for {w}."),
        ("It (starts at {x:lowest}|weighs {w}).", "It weighs {w}."),
        ("It (has {x}|is {w}|was {w}) \\[sic\\].", "It (is {w}|was {w}) \\[sic\\]."),
        ("{w}[ (in {x:or}|or {x})].", "{w}."),
        ("It weighs {w} (with {x}).", None),
        ("It comes[ in {x}].", None),
        ("It says \\{x\\}.", "It says \\{x\\}."),
    ],
)
def test_a_sentence_without_a_column(say, left):
    found = Sentence(say).without(lambda slot: slot.column == "x")
    assert (found and found.say) == left
