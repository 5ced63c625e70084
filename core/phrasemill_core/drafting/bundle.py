"""Writes a draft as a bundle, and never over anybody's work."""

import hashlib
from dataclasses import asdict
from pathlib import Path

from phrasemill_core.drafting.draft import Draft
from phrasemill_core.drafting.templates_file import templates_text
from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.exports.pairs import pair_columns
from phrasemill_core.model_folder import (
    EDITOR_FILE,
    MANIFEST,
    SETTINGS,
    WEIGHTS,
    Manifest,
    check_replaceable,
    read_json,
    write_json,
    writing_model,
)
from phrasemill_core.records import type_key

# The key in the settings for the checksum of `templates.yaml` as `init` wrote it.
_DRAFTED = "drafted_templates"
_EXAMPLES = 3


def check_destination(out: Path, force: bool) -> None:
    check_replaceable(out)
    if force or not (out / MANIFEST).is_file():
        return
    edited = out / EDITOR_FILE
    if (out / WEIGHTS).exists():
        loss = f"{out} holds a trained model"
    elif edited.exists() and _checksum(edited.read_bytes()) != _drafted(out):
        loss = f"{edited} has been edited"
    else:
        return
    raise InvalidArgumentError(
        f"{loss}: choose another --out, or give --force to replace it", field="out"
    )


def write_bundle(draft: Draft, out: Path, command: str) -> None:
    said, locale = draft.selection.said, draft.formats.locale
    skipped = [name for name in draft.selection.skipped if name not in draft.shape.stand_ins]
    text = templates_text(locale, said, draft.sentences, skipped).encode()
    # Examples are served to every client, so a cost or an id gives none.
    examples = {
        type_key(each.column.name): [
            value for value, _ in each.profile.values.most_common(_EXAMPLES)
        ]
        for each in said
    }
    # These only carry attributes, so a slot for one would never be filled.
    carriers = {*pair_columns(draft.columns), *draft.shape.carriers}
    types = [name for name in draft.shape.seen if name not in carriers]
    settings = {
        "export": {k: v for k, v in asdict(draft.shape).items() if v or k == "tidying"},
        "record_types": {name: examples.get(type_key(name), []) for name in types},
        _DRAFTED: _checksum(text),
    }
    manifest = Manifest("generator", draft.formats.language, training_command=command)
    with writing_model(out, manifest) as folder:
        write_json(folder / SETTINGS, settings, indent=2)
        (folder / EDITOR_FILE).write_bytes(text)


def _drafted(out: Path) -> str:
    try:
        return str(read_json(out / SETTINGS)[_DRAFTED])
    except (OSError, ValueError, KeyError, TypeError):
        return ""


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
