"""`phrasemill train compressor`."""

from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal

import typer

from phrasemill.store import find_model
from phrasemill_core.extras import require_extra
from phrasemill_core.model_folder import Manifest


class Loss(StrEnum):
    RECONSTRUCTION = "reconstruction"
    PRIOR = "prior"
    TOPIC = "topic"
    LENGTH = "length"
    AUTOENCODER = "autoencoder"


def train_compressor(
    sentences: Annotated[Path, typer.Argument(help="Plain UTF-8 text, one sentence to a line.")],
    out: Annotated[Path, typer.Option(help="The checkpoint folder. A stopped run resumes here.")],
    pairs: Annotated[
        Path | None, typer.Option(help="Lines of a sentence, a tab and its compression.")
    ] = None,
    parses: Annotated[
        Path | None, typer.Option(help="Dependency trees (CoNLL-U) to learn grammar from.")
    ] = None,
    start_from: Annotated[
        str | None, typer.Option("--from", help="A model's name or folder to continue from.")
    ] = None,
    preset: Annotated[
        Literal["small", "paper"], typer.Option(help="Sizes for two cores, or the paper's.")
    ] = "small",
    embeddings: Annotated[
        str | None, typer.Option(help="A GloVe file or a Hugging Face model to start words from.")
    ] = None,
    without: Annotated[
        list[Loss] | None,
        typer.Option(help="A loss to switch off; autoencoder means all four. Repeatable."),
    ] = None,
    epochs: Annotated[
        int | None, typer.Option(min=1, help="Epochs of each stage, in place of the preset's.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    device: Literal["cpu", "cuda"] = "cpu",
    bfloat16: Annotated[
        bool, typer.Option("--bfloat16", help="Mixed precision: faster on hardware that has it.")
    ] = False,
    data_credit: Annotated[str, typer.Option(help="Whose data this is, for the manifest.")] = "",
    licence: Annotated[str, typer.Option(help="The model's terms, for the manifest.")] = "",
) -> None:
    """Trains a sentence compressor on plain sentences, and on example compressions if given.

    Example: phrasemill train compressor sentences.txt --pairs pairs.tsv --from news --out runs/ours
    """
    require_extra("train", "torch")
    from phrasemill_training.seq3.settings import PRESETS
    from phrasemill_training.seq3.train import Job, train

    off = set(without or ())
    chosen = PRESETS[preset]
    weights = {
        name: weight
        for name, weight in chosen.loss_weights.items()
        if not off & {name, Loss.AUTOENCODER}
    }
    chosen = replace(chosen, loss_weights=weights, epochs=epochs or chosen.epochs)
    start = find_model(start_from) if start_from else None
    # File names without their folders, which say nothing on another machine.
    options = [
        ("pairs", pairs and pairs.name),
        ("parses", parses and parses.name),
        ("from", start and start.name),
        ("preset", not start and preset),
        (
            "embeddings",
            Path(embeddings).name if embeddings and Path(embeddings).exists() else embeddings,
        ),
        *(("without", loss) for loss in sorted(off)),
        ("epochs", chosen.epochs),
        ("seed", seed),
    ]
    flags = "".join(f" --{name} {value}" for name, value in options if value)
    flags += " --bfloat16" * bfloat16
    manifest = Manifest(
        "compressor",
        training_command=f"phrasemill train compressor {sentences.name}{flags}",
        data_credit=data_credit,
        licence=licence,
    )
    job = Job(sentences, chosen, pairs, parses, start, embeddings, seed, bfloat16)
    train(job, out, manifest, device)
    typer.echo(f"Wrote {out}. Next: phrasemill export {out} --out BUNDLE", err=True)
