"""`phrasemill train generator`."""

import gc
import shlex
from pathlib import Path
from typing import Annotated, Literal

import typer

from phrasemill.cli.terminal import print_note, print_result
from phrasemill.store import find_model
from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.exports.shape import Shape
from phrasemill_core.extras import require_extra
from phrasemill_core.model_folder import Manifest, read_manifest


def train_generator(
    examples: Annotated[
        Path,
        typer.Argument(
            metavar="EXAMPLES",
            help="A table with a text column, or WikiBio's .box file; - is stdin.",
        ),
    ],
    out: Annotated[
        Path, typer.Option(metavar="CHECKPOINT", help="The folder to write. A stopped run resumes.")
    ],
    valid: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Examples that pick the best epoch.")
    ] = None,
    text_column: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The example text, if not text, ref or a description."),
    ] = None,
    ignore_column: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A column never to say. Repeatable.")
    ] = None,
    list_column: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A column of lists. Repeatable.")
    ] = None,
    language: Annotated[str, typer.Option(help="English rules apply only to en.")] = "en",
    start_from: Annotated[
        str | None,
        typer.Option(
            "--from", metavar="MODEL", help="A bundle of init's, or a trained model, to go on from."
        ),
    ] = None,
    encoding: Annotated[str, typer.Option(help="Of the example files.")] = "utf-8",
    variant: Annotated[
        Literal["autoregressive", "plain"],
        typer.Option(help="Whether a segment sees the words before it."),
    ] = "autoregressive",
    states: Annotated[int, typer.Option(min=2, max=256, help="States that emit words.")] = 32,
    ties: Annotated[int, typer.Option(min=1, max=8, help="States that share each emitter.")] = 1,
    select_content: Annotated[
        bool, typer.Option("--select-content", help="Let texts leave records out, as examples do.")
    ] = False,
    epochs: Annotated[
        int | None, typer.Option(min=1, help="By default, fitted to the data.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    device: Literal["cpu", "cuda"] = "cpu",
    quotes: Annotated[
        int, typer.Option(min=0, max=3, help="Sentences of the copy kept as each one's evidence.")
    ] = 2,
    data_credit: Annotated[str, typer.Option(help="Whose data this is, for the manifest.")] = "",
    licence: Annotated[str, typer.Option(help="The model's terms, for the manifest.")] = "",
) -> None:
    """Learns templates from your own descriptions, and reports what it learned.

    Example:
      phrasemill train generator catalogue.csv --out checkpoint --ignore-column sku
    """
    require_extra("train", "torch", "onnx")
    from phrasemill.training_report import report
    from phrasemill_handlers.generate.carry_over import Inheritance, carry_rules_over, inheritance
    from phrasemill_training import distributed
    from phrasemill_training.generator import train
    from phrasemill_training.generator.options import GeneratorOptions
    from phrasemill_training.readers import read_examples

    # The stages keep millions of small tuples, which each full collection would walk.
    gc.set_threshold(100_000)
    start = find_model(start_from) if start_from else None
    earlier = read_manifest(start) if start else None
    if earlier and earlier.kind != "generator":
        raise InvalidArgumentError(f"--from {start_from} is a compressor, not a generator")
    if earlier and not earlier.has_network and language == "en":
        language = earlier.language
    # Read now, since --out may replace the very model that they belong to.
    inherited = inheritance(start) if start else Inheritance()
    options = GeneratorOptions(
        language=language,
        list_columns=list_column or [],
        autoregressive=variant == "autoregressive",
        states=states,
        ties=ties,
        select_content=select_content,
        epochs=epochs,
        seed=seed,
        device=device,
        start_from=start,
        quoted=quotes,
        locale=inherited.locale,
        declared=inherited.columns,
        table_settings=inherited.settings,
    )
    # File names without their folders, which say nothing on another machine.
    flags = [
        ("valid", valid and valid.name),
        ("text-column", text_column),
        *(("ignore-column", name) for name in ignore_column or ()),
        *(("list-column", name) for name in options.list_columns),
        ("from", start and start.name),
        *[("language", language), ("variant", variant), ("states", states), ("ties", ties)],
        *[("epochs", epochs), ("seed", seed), ("quotes", str(quotes))],
    ]
    words = [
        "phrasemill",
        "train",
        "generator",
        examples.name,
        *["--select-content"] * select_content,
    ]
    words += [word for name, value in flags if value for word in (f"--{name}", str(value))]
    manifest = Manifest("generator", language, shlex.join(words), data_credit, licence)
    layout = inherited.settings.get("export")
    shape = Shape.from_settings(layout) if layout else None
    training = read_examples(examples, text_column, ignore_column or (), encoding, shape)
    validation = read_examples(valid, text_column, (), encoding, shape) if valid else None
    findings = train.train_generator(training, out, options, manifest, validation)
    if distributed.rank() > 0:
        return
    if findings.was_finished:
        print_note(
            f"Resuming from {out}: an earlier release finished this run, so it stays as it is."
        )
    else:
        # What the editor has declared is said by their sentences, or skipped on purpose.
        settled = {*inherited.said, *(column.name for column in inherited.columns)}
        findings.unsaid_types = [name for name in findings.unsaid_types if name not in settled]
        findings.warnings += carry_rules_over(inherited.rules, out)
        print_result(report(out, findings))
    print_result(f"\nWrote {out}. Next: phrasemill export {shlex.quote(str(out))} --out BUNDLE")
