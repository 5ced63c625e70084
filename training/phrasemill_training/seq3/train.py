"""Trains SEQ3: the language model, then the autoencoder, then any pairs."""

import hashlib
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
from rich.console import Console
from torch import Tensor

from phrasemill_core.compression.judge_settings import JUDGE_FILES, has_judge
from phrasemill_core.compression.vocabulary import Vocabulary
from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.model_folder import Manifest, read_manifest
from phrasemill_training import distributed
from phrasemill_training.checkpoint import Checkpoint, Moments, Weights, check_trainable
from phrasemill_training.lines import read_lines
from phrasemill_training.loop import Indexes, Stage, fit
from phrasemill_training.precision import mixed_precision
from phrasemill_training.seq3 import autoencoder, format1, supervised
from phrasemill_training.seq3.corpus import (
    LONGEST_SENTENCE,
    SHORTEST_SENTENCE,
    Corpus,
    build_vocabulary,
    pair_corpus,
    sentence_corpus,
    uniform_batches,
)
from phrasemill_training.seq3.embeddings import load_embeddings
from phrasemill_training.seq3.network import Seq3
from phrasemill_training.seq3.pairs import read_pairs
from phrasemill_training.seq3.settings import Preset

FEWEST_EXAMPLES = 20
VALIDATION_SHARE = 0.05
MOST_VALIDATION = 1_000
CONTINUING_RATE_SHARE = 0.4

Loss = Callable[[Corpus, Indexes, Tensor], Tensor]


@dataclass(frozen=True)
class Job:
    sentences: Path
    preset: Preset
    pairs: Path | None = None
    start_from: Path | None = None
    embeddings: str | None = None
    seed: int = 0
    bfloat16: bool = False


def train(job: Job, out: Path, manifest: Manifest, device: str = "cpu") -> float:
    """Writes a checkpoint to `out`, and returns its last stage's validation loss."""
    check_trainable(out)
    if not (job.preset.loss_weights or job.pairs):
        raise InvalidArgumentError(
            "every loss is off and there are no pairs: nothing to learn from"
        )
    where = distributed.join(device)
    fingerprint = _fingerprint(job)
    torch.manual_seed(job.seed)
    model, vocabulary = _continued_model(job) if job.start_from else _new_model(job)
    stages = _Curriculum(job, model.to(where), vocabulary, where).stages()

    def write_files(folder: Path) -> None:
        model.settings.save(folder)
        vocabulary.save(folder)
        if job.start_from and has_judge(job.start_from):
            for name in JUDGE_FILES:
                shutil.copyfile(job.start_from / name, folder / name)

    def migrate(weights: Weights, moments: Moments) -> tuple[Weights, Moments]:
        return format1.current_weights(weights), format1.current_moments(moments, weights, model)

    checkpoint = Checkpoint(out, manifest, fingerprint, write_files, migrate=migrate)
    return fit(model, stages, checkpoint, job.seed)


def _fingerprint(job: Job) -> str:
    settings = format1.spelled_as_then(repr((job.preset, job.embeddings, job.seed)))
    digest = hashlib.sha256(settings.encode())
    for path in filter(None, (job.sentences, job.pairs)):
        for line in read_lines(path):
            digest.update(line.encode() + b"\n")
    return digest.hexdigest() + (read_manifest(job.start_from).version if job.start_from else "")


def _texts(job: Job) -> Iterator[str]:
    yield from read_lines(job.sentences)
    for sentence, compression in read_pairs(job.pairs) if job.pairs else ():
        # A reworded compression has words of its own.
        yield " ".join([sentence, *(word for word in compression.split() if word not in sentence)])


def _new_model(job: Job) -> tuple[Seq3, Vocabulary]:
    vocabulary = build_vocabulary(_texts(job), job.preset.settings)
    known = len(vocabulary.words)
    settings = replace(
        job.preset.settings,
        input_words=known,
        output_words=min(known, job.preset.settings.output_words),
    )
    model = Seq3(settings)
    if job.embeddings:
        load_embeddings(model, vocabulary, job.embeddings)
    return model, vocabulary


def _continued_model(job: Job) -> tuple[Seq3, Vocabulary]:
    assert job.start_from
    if read_manifest(job.start_from).kind != "compressor":
        raise InvalidArgumentError(f"{job.start_from} is not a compressor", field="from")
    if job.embeddings:
        raise InvalidArgumentError("a model given by --from has its embeddings", field="embeddings")
    return Seq3.load(job.start_from), Vocabulary.load(job.start_from)


class _Curriculum:
    def __init__(self, job: Job, model: Seq3, vocabulary: Vocabulary, device: torch.device) -> None:
        self.job, self.model, self.vocabulary, self.device = job, model, vocabulary, device
        self.console = Console(stderr=True, quiet=distributed.rank() > 0, markup=False)

    def stages(self) -> list[Stage]:
        job, stages = self.job, []
        if job.preset.loss_weights:
            corpus = self._checked(sentence_corpus(job.sentences, self.vocabulary), job.sentences)
            self.idf = self._idf(corpus)
            if "prior" in job.preset.loss_weights:
                stages.append(self._stage("language model", corpus, self._language_model_loss))
            stages.append(self._stage("autoencoder", corpus, self._autoencoder_loss))
        if job.pairs:
            corpus = pair_corpus(job.pairs, self.vocabulary, self.model.speller.size)
            stages.append(self._stage("labels", self._checked(corpus, job.pairs), self._pair_loss))
        return stages

    def _checked(self, corpus: Corpus, path: Path) -> Corpus:
        count = len(corpus.ids)
        if count < FEWEST_EXAMPLES:
            raise InvalidArgumentError(
                f"{path} has {count} usable sentences of {SHORTEST_SENTENCE} to "
                f"{LONGEST_SENTENCE} words; training needs at least {FEWEST_EXAMPLES}"
            )
        self.console.print(f"{path.name}: {count:,} examples, {corpus.set_aside:,} set aside")
        return corpus

    def _stage(self, name: str, corpus: Corpus, loss_of: Loss) -> Stage:
        preset = self.job.preset
        rng = np.random.default_rng(self.job.seed)
        held_out = min(MOST_VALIDATION, max(2, int(VALIDATION_SHARE * len(corpus.ids))))
        valid, examples = np.split(rng.permutation(len(corpus.ids)), [held_out])
        valid_batches = uniform_batches(corpus, valid, preset.batch_size, rng)

        def loss(batch: Indexes) -> Tensor:
            with mixed_precision(self.device, self.job.bfloat16):
                return loss_of(corpus, batch, self._tensor(corpus.ids.stack(batch)))

        return Stage(
            name,
            preset.epochs,
            preset.learning_rate * (CONTINUING_RATE_SHARE if self.job.start_from else 1),
            batches=lambda rng: uniform_batches(corpus, examples, preset.batch_size, rng),
            loss=loss,
            validate=lambda: sum(float(loss(batch)) for batch in valid_batches) / held_out,
        )

    def _tensor(self, values: Indexes) -> Tensor:
        return torch.from_numpy(values).to(self.device)

    def _idf(self, corpus: Corpus) -> Tensor:
        counts = np.zeros(len(self.vocabulary), np.float32)
        for start, length in zip(corpus.ids.starts, corpus.ids.lengths, strict=True):
            # An index that repeats is added to once, so this counts sentences and not words.
            counts[corpus.ids.rows[start : start + length, 0]] += 1
        idf = autoencoder.inverse_document_frequency(torch.from_numpy(counts), len(corpus.ids))
        return idf.to(self.device)

    def _language_model_loss(self, corpus: Corpus, batch: Indexes, ids: Tensor) -> Tensor:
        return autoencoder.language_model_loss(self.model, ids[..., 0])

    def _autoencoder_loss(self, corpus: Corpus, batch: Indexes, ids: Tensor) -> Tensor:
        states = self.model.encoder(ids)
        weights = self.job.preset.loss_weights
        return autoencoder.autoencoder_loss(self.model, ids, states, self.idf, weights)

    def _pair_loss(self, corpus: Corpus, batch: Indexes, ids: Tensor) -> Tensor:
        steps = self._tensor(corpus.targets.stack(batch)[..., 0])
        return supervised.pair_loss(self.model, ids, self.model.encoder(ids), steps)
