"""Carries an editor's `templates.yaml` from one model to its retrained successor."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import yaml

from phrasemill_core.model_folder import EDITOR_FILE, read_manifest
from phrasemill_handlers.generate.catalogue import Catalogue
from phrasemill_handlers.generate.templates import template_id
from phrasemill_handlers.generate.yaml_nodes import BadFileError, Mistake


def _catalogue(model: Path) -> Catalogue:
    return Catalogue(model, read_manifest(model, verify=False))


def portable_rules(model: Path) -> str:
    """The file's text, with ids in place of the stored names that only this model knows."""
    if not (model / EDITOR_FILE).is_file():
        return ""
    catalogue = _catalogue(model)

    def portable(match: re.Match[str]) -> str:
        is_stored = match[0] in catalogue.stored and match[0] not in catalogue.rules.named
        return template_id(catalogue.stored[match[0]][0]) if is_stored else match[0]

    text = (model / EDITOR_FILE).read_text("utf-8-sig")
    return re.sub(r"(?<![\w-])t-[0-9a-f]{8}(?![\w-])", portable, text)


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
