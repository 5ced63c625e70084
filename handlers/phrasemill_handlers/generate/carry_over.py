"""Carries an editor's `templates.yaml` from one model to its retrained successor."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from phrasemill_core.columns import Column
from phrasemill_core.formats import is_finished
from phrasemill_core.model_folder import EDITOR_FILE, read_manifest
from phrasemill_handlers.generate.catalogue import TRAINED_FROM, Catalogue
from phrasemill_handlers.generate.templates import template_id
from phrasemill_handlers.generate.yaml_nodes import BadFileError, Mistake

_INHERITED = "export", "record_types", TRAINED_FROM
# A sentence's name under `ban` bans it in every text, so only one that names a template is changed.
_STORED_NAME = re.compile(r"""(\bid["']?:\s*["']?|(?<![\w-])(?=t-))([st]-[0-9a-f]{8})(?![\w-])""")


def _catalogue(model: Path) -> Catalogue:
    return Catalogue(model, read_manifest(model, verify=False))


class Inheritance(NamedTuple):
    """What a new model takes over from an earlier one's `templates.yaml` and settings."""

    rules: str = ""
    locale: str = ""
    columns: Sequence[Column] = ()
    # The table's layout, and the sentences that learned ones are to come before.
    settings: Mapping[str, Any] = {}
    # The columns that the editor's sentences say.
    said: Collection[str] = ()


def inheritance(model: Path) -> Inheritance:
    manifest = read_manifest(model, verify=False)
    if manifest.has_network and not is_finished(manifest):
        return Inheritance()
    catalogue = _catalogue(model)
    types, written = catalogue.rules.types, catalogue.rules.written
    settings = {key: catalogue.settings[key] for key in _INHERITED if key in catalogue.settings}
    if not catalogue.trained:
        settings[TRAINED_FROM] = [sentence.short_name for sentence in written.sentences]
    locale = "" if types.formats.locale == types.lexicon.language else types.formats.locale
    rules = _portable_rules(model, catalogue)
    return Inheritance(rules, locale, types.written, settings, written.columns)


def _portable_rules(model: Path, catalogue: Catalogue) -> str:
    """The file's text, with ids in place of the stored names that only this model knows."""
    if not (model / EDITOR_FILE).is_file():
        return ""

    def portable(match: re.Match[str]) -> str:
        stored = match[2] not in catalogue.rules.named and catalogue.by_name(match[2])
        return match[1] + template_id(stored) if stored else match[0]

    text = (model / EDITOR_FILE).read_text("utf-8-sig")
    return re.sub(_STORED_NAME, portable, text)


def carry_rules_over(rules: str, model: Path) -> list[str]:
    """Writes the rules that `model` can follow into it, and describes those that it cannot."""
    if not rules:
        return []
    losses: list[str] = []
    while True:
        (model / EDITOR_FILE).write_text(rules, "utf-8")
        try:
            _catalogue(model)
        except BadFileError as error:
            (root,) = yaml.compose_all(rules, yaml.SafeLoader)
            dropped = list(_drop_entries(root, error.mistakes, ""))
            if not dropped:
                return [*losses, f"{EDITOR_FILE}: {error.mistakes[0].text}: mend it before serving"]
            losses += dropped
            rules = yaml.serialize(root, allow_unicode=True)
        else:
            return losses


def _drop_entries(node: yaml.Node, mistakes: Sequence[Mistake], section: str) -> Iterator[str]:
    """Takes each template, sentence or ban that holds a mistake out of its list."""
    if isinstance(node, yaml.MappingNode):
        for key, value in node.value:
            yield from _drop_entries(value, mistakes, section or key.value)
    elif isinstance(node, yaml.SequenceNode):
        for entry in list(node.value):
            span = range(entry.start_mark.index, entry.end_mark.index)
            if causes := [mistake.text for mistake in mistakes if mistake.offset in span]:
                node.value.remove(entry)
                yield f"{EDITOR_FILE}: {_title(entry, section)} was not carried over: {causes[0]}"


def _title(entry: yaml.Node, section: str) -> str:
    if section == "templates":
        return next(f"the template {v.value!r}" for k, v in entry.value if k.value == "name")
    return "a ban" if section == "ban" else "a sentence"
