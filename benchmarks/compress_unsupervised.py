"""Trains the compressors that never see a compression: one in full, and the paper's ablations.

They read Gigaword's source sentences, as the paper's did, so they are for measuring only.
"""

import gzip
import random
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from phrasemill.evaluation.compressor import read_examples
from phrasemill_core.model_folder import Manifest
from phrasemill_export.bundle import export_bundle
from phrasemill_training.seq3.settings import PRESETS
from phrasemill_training.seq3.train import Job, train

EMBEDDINGS = "sentence-transformers/all-MiniLM-L6-v2"


class Run(NamedTuple):
    name: str
    sentences: int
    without: str = ""


FULL = Run("unsupervised", 24_000)
ABLATIONS = {
    "All four losses": Run("short", 12_000),
    "Without the prior": Run("short-no-prior", 12_000, "prior"),
    "Without the topic loss": Run("short-no-topic", 12_000, "topic"),
}


def trained_bundle(run: Run, data: Path, folder: Path) -> Path:
    """The run's bundle in `folder`, which is trained only if it is not there yet."""
    bundle = folder / run.name
    if not bundle.exists():
        folder.mkdir(parents=True, exist_ok=True)
        sentences = bundle.with_suffix(".txt")
        sentences.write_text("\n".join(_sentences(data)[: run.sentences]), "utf-8")
        small = PRESETS["small"]
        weights = {name: value for name, value in small.loss_weights.items() if name != run.without}
        job = Job(sentences, replace(small, epochs=1, loss_weights=weights), embeddings=EMBEDDINGS)
        checkpoint = bundle.with_suffix(".checkpoint")
        train(job, checkpoint, Manifest("compressor"))
        export_bundle(checkpoint, bundle)
    return bundle


def _sentences(data: Path) -> list[str]:
    sentences = [example.sentence for example in read_examples(data / "gigaword/train_sample.tsv")]
    with gzip.open(data / "google/train.tsv.gz", "rt", encoding="utf-8") as file:
        sentences += [line.split("\t")[0] for line in islice(file, FULL.sentences - len(sentences))]
    random.Random(0).shuffle(sentences)
    return sentences
