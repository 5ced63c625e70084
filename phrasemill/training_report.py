"""The report that ends a generator's training."""

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from phrasemill.arguments import Records
from phrasemill.model import Model, load
from phrasemill_core.formats import read_trained
from phrasemill_core.model_folder import EDITOR_FILE, read_manifest
from phrasemill_core.records import Record
from phrasemill_core.wording.lexicon import Lexicon, RecordType
from phrasemill_core.wording.repertoire import LearnedSentence
from phrasemill_export.bundle import export_bundle
from phrasemill_handlers.generate.templates import as_written
from phrasemill_training.generator.findings import Findings

CLAIMS_SHOWN, SENTENCES_SHOWN = 30, 10
_TITLES = {
    "used": "Sentences used",
    "suggested": f"Sentences suggested, which are said once you put them in {EDITOR_FILE}",
    "dropped": "Sentences dropped",
}


def report(checkpoint: Path, findings: Findings) -> str:
    trained = read_trained(checkpoint, read_manifest(checkpoint))
    with tempfile.TemporaryDirectory(prefix="phrasemill-") as scratch:
        export_bundle(checkpoint, Path(scratch, "bundle"))
        # The samples show what was learned, whatever an editor has ruled.
        Path(scratch, "bundle", EDITOR_FILE).unlink(missing_ok=True)
        model = load(Path(scratch, "bundle"))
        samples = list(_texts(model, [example.records for example in findings.samples]))
        ways = list(_ways_to_say(model, trained.lexicon, findings.samples[0].records))
    claims = ", ".join(f"{word} ({n})" for word, n in findings.claims.most_common(CLAIMS_SHOWN))
    set_aside = [
        f"{count:,}, since {reason}: row {', '.join(map(str, findings.first_set_aside[reason]))}"
        + (", …" if count > len(findings.first_set_aside[reason]) else "")
        for reason, count in findings.set_aside.items()
    ]
    sections = {
        "How each type is said": ways,
        **dict(_sentences(trained.repertoire.sentences)),
        "Words of the copy that no used sentence has": [claims] if claims else [],
        "Rows set aside": set_aside,
        "Samples": samples,
        "Warnings": [*_warnings(findings), *findings.warnings],
    }
    lines = [f"Learned from {findings.used_rows:,} rows."]
    for title, entries in sections.items():
        lines += [
            "",
            f"{title}:",
            *(f"  {' '.join(entry.split())}" for entry in entries or ["none"]),
        ]
    return "\n".join(lines)


def _warnings(findings: Findings) -> Iterator[str]:
    if names := ", ".join(findings.unsaid_types):
        yield (
            f"These columns will not be said, since the copy does not say them: {names}. "
            f"To say one, declare it and give it a sentence in {EDITOR_FILE}."
        )
    if names := ", ".join(findings.fallback_types):
        yield f"No learned sentence is sure enough for these, so a fallback says them: {names}."


def _sentences(sentences: Sequence[LearnedSentence]) -> Iterator[tuple[str, list[str]]]:
    for status, title in _TITLES.items():
        lines = [
            f"{each.support:,}: {as_written(each.parts)}" + f" ({each.reason})" * (status != "used")
            for each in sentences
            if each.status == status
        ]
        more = [f"… templates list --status {status} has all {len(lines):,}."]
        shown = lines[:SENTENCES_SHOWN] + more * (len(lines) > SENTENCES_SHOWN)
        yield f"{title} ({len(lines):,}), by the examples that hold them", shown


def _texts(model: Model, rows: Sequence[Records]) -> Iterator[str]:
    """A row may hold none of the columns that the copy says."""
    for reply in model.generate_batch(rows):
        yield getattr(reply, "text", None) or f"(none: {reply})"


def _ways_to_say(model: Model, lexicon: Lexicon, sample: Sequence[Record]) -> Iterator[str]:
    subject = lexicon.types[lexicon.subject] if lexicon.subject >= 0 else None
    named = {subject.name: f"{{{subject.name}}}"} if subject else {}
    for kind in lexicon.types:
        if kind is subject:
            yield f"{kind.name}: the subject"
            continue
        # An amount takes its unit from the same row.
        twin = kind.format.get("unit_column") or kind.format.get("currency_column")
        given = named | {name: cell for name, cell in sample if name == twin}
        values = kind.classes if kind.phrases else kind.examples[:1]
        texts = _texts(model, [given | {kind.name: value} for value in values])
        for value, text in zip(values, texts, strict=True):
            yield f"{kind.name}{f' = {value}' if kind.phrases else _nature(kind)}: {text}"


def _nature(kind: RecordType) -> str:
    notes = ["a list"] * kind.is_list + ["a code"] * kind.is_coded
    if kind.format.get("kind", "list") not in ("list", "text"):
        notes.append(f"as {kind.format['kind']}")
    return f" ({', '.join(notes)})" if notes else ""
