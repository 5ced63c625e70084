"""What a run takes over from an earlier model: that of `--from`, or one left at `--out`."""

import hashlib
from pathlib import Path

from phrasemill_core.formats import is_finished, read_trained
from phrasemill_core.model_folder import MANIFEST, read_manifest, resume_notes
from phrasemill_core.wording.lexicon import Lexicon
from phrasemill_core.wording.parts import Template
from phrasemill_core.wording.vocabulary import Vocabulary
from phrasemill_training.generator.options import GeneratorOptions

# The options that a run's fingerprint held before format 3, in order.
_EARLIER_OPTIONS = [
    "language",
    "list_columns",
    "autoregressive",
    "states",
    "ties",
    "select_content",
    "epochs",
    "dropout",
    "seed",
    "device",
    "start_from",
]


def _is_same_earlier_run(out: Path, digest: str, options: GeneratorOptions) -> bool:
    """Whether an earlier release wrote `out` from these examples and options."""
    if not (out / MANIFEST).is_file() or not (saved := resume_notes(out).get("fingerprint")):
        return False
    manifest = read_manifest(out)
    if manifest.kind != "generator" or manifest.format_version >= 3:
        return False
    entries = Vocabulary.load(out, Lexicon.load(out)).entries
    for device in ("cpu", "cuda"):
        given = vars(options) | {"device": device}
        listed = ", ".join(f"{name}={given[name]!r}" for name in _EARLIER_OPTIONS)
        run = f"{digest}GeneratorOptions({listed}){entries}"
        if hashlib.sha256(run.encode()).hexdigest() == saved:
            return True
    return False


def has_finished(out: Path, digest: str, options: GeneratorOptions) -> bool:
    return _is_same_earlier_run(out, digest, options) and is_finished(read_manifest(out))


def weights_to_start_from(out: Path, digest: str, options: GeneratorOptions) -> Path | None:
    """An earlier release's stopped run had other texts to learn, so it goes on from its weights."""
    if _is_same_earlier_run(out, digest, options):
        return out
    start = options.start_from
    return start if start and read_manifest(start, verify=False).has_network else None


def stored_templates(model: Path | None) -> list[Template]:
    """Those that callers may know by name."""
    if not model or not is_finished(manifest := read_manifest(model, verify=False)):
        return []
    repertoire = read_trained(model, manifest).repertoire
    used = (sentence.parts for sentence in repertoire.sentences if sentence.status == "used")
    return [*(template for template, _ in repertoire.templates), *used, *repertoire.retired]
