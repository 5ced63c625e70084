"""The text of a `templates.yaml`: what it holds, and the changes that the page makes to it."""

from collections.abc import Callable, Mapping
from functools import cached_property, partial
from typing import Any

import yaml
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.scalarstring import DoubleQuotedScalarString

from phrasemill.editing.blocks import root_block
from phrasemill.editing.sentences import Sentence
from phrasemill_core.records import type_key


class Document:
    """Never altered: each change gives a new one. All but `text` need a file that loads."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def _content(self) -> dict[str, Any]:
        # Every value is text, as the generator reads it.
        return dict(_as(dict, yaml.load(self.text, yaml.CBaseLoader)))

    @property
    def locale(self) -> str:
        return str(self._content.get("locale") or "en_US")

    @property
    def approved_only(self) -> bool:
        return self._content.get("approved_only", "").lower() in ("true", "yes", "on")

    @property
    def columns(self) -> dict[str, dict[str, Any]]:
        columns = _as(dict, self._content.get("columns"))
        return {name: {"kind": "text", **_as(dict, keys)} for name, keys in columns.items()}

    @property
    def sentences(self) -> list[Sentence]:
        return list(map(Sentence.of, _as(list, self._content.get("sentences"))))

    @property
    def template_names(self) -> list[str]:
        return [each["name"] for each in _as(list, self._content.get("templates"))]

    def bans(self, kind: str) -> list[str]:
        """`kind` is "templates" or "phrases"."""
        return list(_as(list, _as(dict, self._content.get("ban")).get(kind)))

    def with_column(self, name: str, keys: Mapping[str, Any]) -> "Document":
        root, old = root_block(self.text), self.columns
        place = next((n for n, each in enumerate(old) if type_key(each) == type_key(name)), None)

        def update(entry: Any) -> None:
            ((spelled, content),) = entry.items()
            was = list(old.values())[place or 0]
            if not content:
                entry[spelled] = content = _styled({})
            for key in was.keys() - keys.keys():
                content.pop(key, None)
            content.update(
                {k: _styled(v) for k, v in keys.items() if k == "kind" or was.get(k) != v}
            )

        with root.section("columns") as columns:
            if place is None:
                columns.insert(len(old), {name: _styled(keys)})
            else:
                columns.change(place, update)
        return Document(str(root))

    def with_sentence(self, place: int, sentence: Sentence | None) -> "Document":
        """Rewords the sentence at `place`, or removes it."""
        root = root_block(self.text)
        with root.section("sentences") as sentences:
            if sentence is None:
                sentences.remove(place)
            else:
                sentences.change(place, lambda entry: entry.__setitem__(0, _item(sentence)))
        return Document(str(root))

    def with_new_sentence(self, place: int, sentence: Sentence) -> "Document":
        root = root_block(self.text)
        with root.section("sentences") as sentences:
            sentences.insert(place, [_item(sentence)])
        return Document(str(root))

    def with_sentence_moved(self, place: int, to: int) -> "Document":
        root = root_block(self.text)
        with root.section("sentences") as sentences:
            sentences.entries.insert(to, sentences.entries.pop(place))
        return Document(str(root))

    def with_lines(self, rewrite: Callable[[str], str | None]) -> "Document":
        """Rewrites each line of each named template. One that is left with no line is removed."""
        root, templates = root_block(self.text), _as(list, self._content.get("templates"))
        for place, template in reversed(list(enumerate(templates))):
            old = _as(list, template.get("lines"))
            new = [rewrite(line) if isinstance(line, str) else line for line in old]
            if new == old:
                continue
            kept = _styled([line for line in new if line is not None])
            with root.section("templates") as block:
                if kept:
                    block.change(place, partial(_set_lines, kept))
                else:
                    block.remove(place)
        return Document(str(root))

    def with_ban(self, kind: str, item: str, is_banned: bool) -> "Document":
        listed, root = self.bans(kind), root_block(self.text)
        if (item in listed) == is_banned:
            return self
        with root.section("ban") as bans, bans.section(kind) as items:
            if is_banned:
                items.insert(len(listed), [item])
            for place in reversed(range(len(listed))):
                if listed[place] == item:
                    items.remove(place)
        return Document(str(root))

    def with_setting(self, key: str, value: object) -> "Document":
        root = root_block(self.text)
        if (place := root.place_of(key)) is None:
            root.insert(len(root.entries), {key: value})
        else:
            root.change(place, lambda entry: entry.update({key: value}))
        return Document(str(root))


def _as(kind: type, content: object) -> Any:
    """A key with nothing under it holds an empty text."""
    return content if isinstance(content, kind) else kind()


def _set_lines(lines: Any, entry: Any) -> None:
    entry[0]["lines"] = lines


def _item(sentence: Sentence) -> Any:
    say = DoubleQuotedScalarString(sentence.say)
    when = {name: cells if cells[1:] else cells[0] for name, cells in sentence.when.items()}
    return _styled({"say": say, "when": when}) if when else say


def _styled(content: Any) -> Any:
    """On one line, as `init` writes it."""
    styled: CommentedMap | CommentedSeq
    if isinstance(content, Mapping):
        styled = CommentedMap({_styled(key): _styled(value) for key, value in content.items()})
    elif isinstance(content, list):
        styled = CommentedSeq(map(_styled, content))
    elif content in ("true", "false"):
        return content == "true"
    else:
        # The generator's reader takes fewer marks without quotes than this writer does.
        is_plain = content.replace(" ", "").replace("_", "").isalpha()
        return content if is_plain else DoubleQuotedScalarString(content)
    styled.fa.set_flow_style()
    return styled
