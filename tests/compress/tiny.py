"""Trains a tiny compressor in seconds, on sentences that it makes up."""

import random
import tempfile
from dataclasses import replace
from pathlib import Path

from phrasemill_core.model_folder import Manifest
from phrasemill_training.seq3.settings import PRESETS
from phrasemill_training.seq3.train import Job, train

TINY = replace(
    PRESETS["small"],
    settings=replace(
        PRESETS["small"].settings,
        embedding=16,
        encoder=16,
        encoder_layers=1,
        decoder=16,
        attention=16,
        language_model=16,
    ),
    epochs=2,
    batch_size=16,
    learning_rate=0.02,
)


def made_up_pairs(count, seed=0):
    """A sentence, and the same without its adjectives and its time."""
    rng = random.Random(seed)
    pairs = []
    for _ in range(count):
        subject = rng.choice(["council", "museum", "school", "club", "bank", "ferry"])
        verb = rng.choice(["opened", "closed", "sold", "painted", "bought"])
        thing = rng.choice(["hall", "garden", "shop", "bridge", "office"])
        first, second = rng.sample(["old", "new", "small", "busy", "quiet"], 2)
        when = rng.choice(["on Monday", "on Friday", "last week", "after a long debate"])
        sentence = f"The {first} {subject} {verb} the {second} {thing} {when}."
        pairs.append((sentence, f"The {subject} {verb} the {thing}."))
    return pairs


def write_corpus(folder, pairs):
    """Returns the file of sentences and the file of pairs."""
    sentences, table = folder / "sentences.txt", folder / "pairs.tsv"
    sentences.write_text("".join(f"{sentence}\n" for sentence, _ in pairs), "utf-8")
    table.write_text("".join("\t".join(pair) + "\n" for pair in pairs), "utf-8")
    return sentences, table


def train_tiny_compressor(out: Path) -> None:
    """Writes a checkpoint to `out`."""
    with tempfile.TemporaryDirectory() as folder:
        sentences, pairs = write_corpus(Path(folder), made_up_pairs(200))
        job = Job(sentences, replace(TINY, loss_weights={}), pairs)
        train(job, out, Manifest("compressor"))
