"""`phrasemill evaluate`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

import phrasemill
from phrasemill.cli.bulk import EncodingOption
from phrasemill.cli.terminal import print_columns, print_json
from phrasemill.store import find_model
from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.extras import require_extra
from phrasemill_core.model_folder import read_manifest


def evaluate(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            help="For a generator, a table with a text column. For a compressor, lines of a "
            "sentence and its reference compressions, with tabs between them.",
        ),
    ],
    model: Annotated[
        str, typer.Option(metavar="NAME_OR_FOLDER", help="A bundle's folder or a bundled model.")
    ],
    train: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Generator: its examples, to score the SUB baseline."),
    ] = None,
    text_column: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Generator: the reference text, if not text or ref."),
    ] = None,
    ratio: Annotated[
        float | None,
        typer.Option(
            metavar="SHARE", help="Compressor: the budget. By default, each reference's length."
        ),
    ] = None,
    mode: Annotated[
        Literal["delete", "rewrite"] | None, typer.Option(help="Compressor: delete by default.")
    ] = None,
    encoding: EncodingOption = "utf-8",
    as_json: Annotated[bool, typer.Option("--json", help="Print the scores as JSON.")] = False,
) -> None:
    """Scores a model against reference texts.

    Examples:
      phrasemill evaluate held-out.csv --model models/shop --train catalogue.csv
      phrasemill evaluate pairs.tsv --model news --ratio 0.4
    """
    folder = find_model(model)
    if read_manifest(folder, verify=False).kind == "generator":
        _refuse({"--ratio": ratio, "--mode": mode}, f"{model} is a generator")
        require_extra("eval", "pycocoevalcap", "sacrebleu")
        from phrasemill.evaluation.generator import evaluate_generator

        scores = evaluate_generator(phrasemill.load(folder), file, train, text_column, encoding)
    else:
        _refuse({"--train": train, "--text-column": text_column}, f"{model} is a compressor")
        require_extra("eval", "rouge_score")
        from phrasemill.evaluation.compressor import evaluate_compressor

        scores = evaluate_compressor(
            phrasemill.load(folder), file, ratio, mode or "delete", encoding
        )
    if as_json:
        print_json(scores)
    else:
        print_columns((name, f"{round(score, 3):.10g}") for name, score in scores.items())


def _refuse(options: dict[str, object], cause: str) -> None:
    for flag, value in options.items():
        if value is not None:
            raise InvalidArgumentError(f"{flag} does not apply, since {cause}")
