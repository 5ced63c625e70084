"""`phrasemill train compressor`."""

from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from phrasemill.cli.terminal import print_note
from phrasemill.store import find_model
from phrasemill_core.bundled import bundled_compressor, judge_folder
from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.extras import require_extra
from phrasemill_core.model_folder import Manifest, read_manifest

DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
JUDGE_PANEL = "The judge: what may go"
SEQ3_PANEL = "SEQ3: what matters"


class Loss(StrEnum):
    RECONSTRUCTION = "reconstruction"
    PRIOR = "prior"
    TOPIC = "topic"
    LENGTH = "length"
    AUTOENCODER = "autoencoder"


def _option(panel: str, text: str, metavar: str | None = None) -> object:
    return typer.Option(help=text, metavar=metavar, rich_help_panel=panel)


def train_compressor(
    sentences: Annotated[
        Path | None, typer.Argument(help="Plain UTF-8 text, one sentence or message to a line.")
    ] = None,
    *,
    out: Annotated[Path, typer.Option(help="The checkpoint folder. A stopped run resumes here.")],
    start_from: Annotated[
        str | None, typer.Option("--from", help="A model's name or folder to continue from.")
    ] = None,
    spans: Annotated[
        list[Path] | None,
        _option(JUDGE_PANEL, "Texts with the stretches that they can lose. Repeatable."),
    ] = None,
    valid: Annotated[Path | None, _option(JUDGE_PANEL, "Marked texts to validate on.")] = None,
    encoder: Annotated[
        str | None,
        _option(JUDGE_PANEL, "A Hugging Face encoder to start a new judge from.", "NAME_OR_FOLDER"),
    ] = None,
    teacher: Annotated[
        str | None, _option(JUDGE_PANEL, "A model whose judge labels SENTENCES.", "MODEL")
    ] = None,
    shrink: Annotated[
        float | None, _option(JUDGE_PANEL, "The share of the layers' weights to keep.", "SHARE")
    ] = None,
    pairs: Annotated[
        Path | None, _option(SEQ3_PANEL, "Lines of a sentence, a tab and its compression.")
    ] = None,
    preset: Annotated[
        Literal["small", "paper"], _option(SEQ3_PANEL, "Sizes for two cores, or the paper's.")
    ] = "small",
    embeddings: Annotated[
        str | None, _option(SEQ3_PANEL, "A GloVe file or a Hugging Face model to start words from.")
    ] = None,
    without: Annotated[
        list[Loss] | None,
        _option(SEQ3_PANEL, "A loss to switch off; autoencoder means all four. Repeatable."),
    ] = None,
    parses: Annotated[Path | None, typer.Option(hidden=True)] = None,
    epochs: Annotated[int | None, typer.Option(min=1, help="Epochs of each stage.")] = None,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    device: Literal["cpu", "cuda"] = "cpu",
    bfloat16: Annotated[
        bool, typer.Option("--bfloat16", help="Mixed precision: faster on hardware that has it.")
    ] = False,
    data_credit: Annotated[str, typer.Option(help="Whose data this is, for the manifest.")] = "",
    licence: Annotated[str, typer.Option(help="The model's terms, for the manifest.")] = "",
) -> None:
    """Trains one of a compressor's two networks: the judge with --spans, and SEQ3 without.

    Examples:
      phrasemill train compressor --spans ours.txt --from news --out runs/ours
      phrasemill train compressor sentences.txt --pairs pairs.tsv --from news --out runs/ours
    """
    of_judge = {"valid": valid, "encoder": encoder, "teacher": teacher, "shrink": shrink}
    of_seq3 = {"pairs": pairs, "embeddings": embeddings, "without": without}
    _check_options(sentences, spans, of_judge, of_seq3)
    if parses:
        print_note("--parses has no effect: the judge, and no parser, now looks after grammar.")
    require_extra("train", "torch")
    from phrasemill_training.judge import train as judge
    from phrasemill_training.seq3 import train as seq3
    from phrasemill_training.seq3.settings import PRESETS

    start = find_model(start_from) if start_from else None
    if start and read_manifest(start).kind != "compressor":
        raise InvalidArgumentError(f"{start} is not a compressor", field="from")
    epochs = epochs or (judge.Job.epochs if spans else PRESETS[preset].epochs)
    origins = {"spans": spans, "from": start, "preset": not (start or spans) and preset}
    options = {**origins, **of_judge, **of_seq3, "epochs": epochs, "seed": seed}
    command = _command(sentences, options) + " --bfloat16" * bfloat16
    manifest = Manifest("compressor", "en", command, data_credit, licence)
    if spans:
        compressor = start or bundled_compressor()
        origin = encoder or (judge_folder(start) if start else DEFAULT_ENCODER)
        labeller = find_model(teacher) if teacher else None
        job = judge.Job(spans, compressor, origin, valid, labeller, sentences, shrink or 1)
        job = replace(job, epochs=epochs, seed=seed, bfloat16=bfloat16)
        precision = judge.train(job, out, manifest, device)
        print_note(f"Average precision on held-out stretches: {precision:.3f}")
    elif sentences:
        off = set(without or ())
        losses = PRESETS[preset].loss_weights.items()
        weights = {name: weight for name, weight in losses if not off & {name, Loss.AUTOENCODER}}
        chosen = replace(PRESETS[preset], loss_weights=weights, epochs=epochs)
        lessons = seq3.Job(sentences, chosen, pairs, start, embeddings, seed, bfloat16)
        seq3.train(lessons, out, manifest, device)
    print_note(f"Wrote {out}. Next: phrasemill export {out} --out BUNDLE")


def _check_options(
    sentences: Path | None, spans: object, of_judge: dict[str, Any], of_seq3: dict[str, Any]
) -> None:
    if not (sentences or spans):
        raise InvalidArgumentError("give SENTENCES to train SEQ3, or --spans to train the judge")
    for name, value in (of_seq3 if spans else of_judge).items():
        if value is not None:
            problem = "is for SEQ3, which trains apart: use --from" if spans else "needs --spans"
            raise InvalidArgumentError(f"--{name} {problem}", field=name)
    if spans and bool(sentences) != bool(of_judge["teacher"]):
        raise InvalidArgumentError(
            "with --spans, SENTENCES and --teacher go together: the teacher labels them",
            field="teacher",
        )
    if of_judge["shrink"] is not None and not 0.1 <= of_judge["shrink"] <= 1:
        raise InvalidArgumentError("--shrink must be from 0.1 to 1", field="shrink")


def _command(sentences: Path | None, options: dict[str, Any]) -> str:
    """Files are named without their folders, which say nothing on another machine."""
    words = ["phrasemill train compressor", *([sentences.name] if sentences else [])]
    for name, given in options.items():
        for value in filter(None, given if isinstance(given, list) else [given]):
            path = Path(str(value))
            words.append(f"--{name} {path.name if path.exists() else value}")
    return " ".join(words)
