"""Carries an editor's `templates.yaml` from one model to its retrained successor."""

import re
from pathlib import Path
from typing import Any

import yaml

from phrasemill_core.errors import PhrasemillError
from phrasemill_core.model_folder import EDITOR_FILE
from phrasemill_core.wording.lexicon import Lexicon
from phrasemill_core.wording.phrasebook import Phrasebook
from phrasemill_handlers.generate.catalogue import Catalogue
from phrasemill_handlers.generate.editor import parse_pattern
from phrasemill_handlers.generate.templates import template_id


def portable_rules(model: Path) -> str:
    """The file's text, with ids in place of the stored names that only this model knows."""
    if not (model / EDITOR_FILE).is_file():
        return ""
    catalogue = Catalogue(model, Phrasebook.load(model), Lexicon.load(model))

    def portable(match: re.Match[str]) -> str:
        is_stored = match[0] in catalogue.stored and match[0] not in catalogue.rules.named
        return template_id(catalogue.stored[match[0]][0]) if is_stored else match[0]

    text = (model / EDITOR_FILE).read_text("utf-8-sig")
    return re.sub(r"(?<![\w-])t-[0-9a-f]{8}(?![\w-])", portable, text)


def carry_rules_over(rules: str, model: Path) -> list[str]:
    """Writes the rules that `model` can follow into it, and describes those that it cannot."""
    if not rules:
        return []
    (model / EDITOR_FILE).unlink(missing_ok=True)
    lexicon = Lexicon.load(model)
    catalogue = Catalogue(model, Phrasebook.load(model), lexicon)
    losses: list[str] = []

    def holds(what: str, key: str, text: str) -> bool:
        try:
            parse_pattern(text, lexicon) if key == "pattern" else catalogue.resolve(text)
        except (ValueError, PhrasemillError) as error:
            losses.append(f"{EDITOR_FILE}: {what} was not carried over: {error}")
            return False
        return True

    content: dict[str, Any] = yaml.load(rules, yaml.BaseLoader) or {}
    kept: dict[str, dict[str, str]] = {}
    for entry in content.get("templates") or ():
        key = "id" if "id" in entry else "pattern"
        if entry.get("id") in kept or holds(f"the template {entry['name']!r}", key, entry[key]):
            kept[entry["name"]] = entry
    bans = content.get("ban") or {}
    bans["templates"] = [
        text for text in bans.get("templates") or () if text in kept or holds("a ban", "id", text)
    ]
    if losses:
        approved_only = content.get("approved_only", "").lower() in ("true", "yes", "on")
        if approved_only and not kept:
            losses.append(f"{EDITOR_FILE}: no approved template is left; add one before serving")
        bans["phrases"] = bans.get("phrases") or []
        content = {"templates": list(kept.values()), "ban": bans, "approved_only": approved_only}
        rules = yaml.safe_dump(content, allow_unicode=True, sort_keys=False)
    (model / EDITOR_FILE).write_text(rules, "utf-8")
    return losses
