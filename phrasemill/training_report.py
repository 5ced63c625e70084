"""The report that ends a generator's training."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from phrasemill.model import Model, load
from phrasemill_core.model_folder import EDITOR_FILE
from phrasemill_core.wording.lexicon import Lexicon
from phrasemill_export.bundle import export_bundle
from phrasemill_training.hsmm.findings import Findings

CLAIMS_SHOWN = 30


def report(checkpoint: Path, findings: Findings) -> str:
    lexicon = Lexicon.load(checkpoint)
    with tempfile.TemporaryDirectory(prefix="phrasemill-") as scratch:
        export_bundle(checkpoint, Path(scratch, "bundle"))
        # The samples show what was learned, whatever an editor has ruled.
        Path(scratch, "bundle", EDITOR_FILE).unlink(missing_ok=True)
        model = load(Path(scratch, "bundle"))
        samples = [model.generate(example.records).text for example in findings.samples]
        ways = list(_ways_to_say(model, lexicon))
    claims = ", ".join(f"{word} ({n})" for word, n in findings.claims.most_common(CLAIMS_SHOWN))
    unsaid = ", ".join(findings.unsaid_types)
    set_aside = [
        f"{count:,}, since {reason}: row {', '.join(map(str, findings.first_set_aside[reason]))}"
        + (", …" if count > len(findings.first_set_aside[reason]) else "")
        for reason, count in findings.set_aside.items()
    ]
    sections = {
        "How each type is said": ways,
        "Types it cannot say, since the texts do not": [unsaid] if unsaid else [],
        "Claims dropped, since no column beside them supports them": [claims] if claims else [],
        "Rows set aside": set_aside,
        "Samples": samples,
        "Warnings": findings.warnings,
    }
    lines = [f"Learned from {findings.used_rows:,} rows."]
    for title, entries in sections.items():
        lines += [
            "",
            f"{title}:",
            *(f"  {' '.join(entry.split())}" for entry in entries or ["none"]),
        ]
    return "\n".join(lines)


def _ways_to_say(model: Model, lexicon: Lexicon) -> Iterator[str]:
    subject = lexicon.types[lexicon.subject] if lexicon.subject >= 0 else None
    named = {subject.name: f"{{{subject.name}}}"} if subject else {}
    for kind in lexicon.types:
        if kind is subject:
            yield f"{kind.name}: the subject"
        elif kind.phrases:
            for value in kind.classes:
                yield f"{kind.name} = {value}: {model.generate(named | {kind.name: value}).text}"
        else:
            text = model.generate(named | {kind.name: kind.examples[0]}).text
            yield f"{kind.name}{' (a list)' * kind.is_list}: {text}"
