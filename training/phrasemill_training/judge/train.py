"""Trains a compressor's judge on marked texts, and on what a teacher says of plain ones."""

import hashlib
import math
import shutil
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np
import torch
from rich.console import Console
from torch import Tensor, nn

from phrasemill_core.compression.judge_settings import JUDGE_WEIGHTS, has_judge
from phrasemill_core.compression.pieces import PieceReader
from phrasemill_core.compression.vocabulary import VOCABULARY
from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.model_folder import (
    SETTINGS,
    WEIGHTS,
    Manifest,
    read_manifest,
)
from phrasemill_training import distributed
from phrasemill_training.checkpoint import Checkpoint, check_trainable
from phrasemill_training.judge.corpus import Targets, Texts, average_precision
from phrasemill_training.judge.network import Judge
from phrasemill_training.judge.pretrained import pretrained_judge
from phrasemill_training.judge.shrinking import shrunk
from phrasemill_training.judge.spans import Marked, read_marked, unescaped
from phrasemill_training.lines import read_lines
from phrasemill_training.loop import Indexes, Stage, batches_by_length, fit
from phrasemill_training.precision import mixed_precision

FEWEST_TEXTS = 20
VALIDATION_SHARE = 0.05
# Beside a teacher's texts, the marked ones are repeated until they are this share of an epoch.
MARKED_SHARE = 0.05
STEPS_AN_EPOCH = 600
BATCH_SIZES = (16, 512)
# For a width of 384 and the smallest batch. The rate falls with the square of the width.
LEARNING_RATE = 1.5e-4
HEADS_RATE = 1e-3
# A few marked lines must not undo what a judge has learned.
ADAPTING_RATE_SHARE = 0.25
# A round of shrinking keeps at least this share, and the judge recovers before the next.
ROUND_SHARE = 0.75
IMPORTANCE_BATCHES = 48


@dataclass(frozen=True)
class Job:
    spans: list[Path]
    # The model whose SEQ3 network goes beside the judge.
    compressor: Path
    # A Hugging Face encoder, or a model whose judge is continued.
    start: str | Path
    valid: Path | None = None
    teacher: Path | None = None
    sentences: Path | None = None
    shrink: float = 1.0
    epochs: int = 3
    seed: int = 0
    bfloat16: bool = False


def train(job: Job, out: Path, manifest: Manifest, device: str = "cpu") -> float:
    """Writes a checkpoint to `out`, and returns its average precision on held-out stretches."""
    check_trainable(out)
    where = distributed.join(device)
    marked, valid = _marked_texts(job)
    plain = (
        list(map(unescaped, filter(str.strip, read_lines(job.sentences)))) if job.sentences else []
    )
    torch.manual_seed(job.seed)
    judge, reader = _load(job.start) if isinstance(job.start, Path) else pretrained_judge(job.start)
    lessons = _Lessons(job, reader, marked, valid, plain, where)

    def write_files(folder: Path) -> None:
        for name in (SETTINGS, VOCABULARY, WEIGHTS):
            shutil.copyfile(job.compressor / name, folder / name)
        judge.settings.save(folder)
        reader.save(folder)

    fingerprint = _fingerprint(job, [*marked, *valid], plain)
    shrinkings = math.ceil(math.log(job.shrink, ROUND_SHARE))
    rounds = [
        Checkpoint(out, manifest, f"{fingerprint}/{number}", write_files, JUDGE_WEIGHTS, torch.half)
        for number in range(shrinkings + 1)
    ]
    first = next((number for number, one in enumerate(rounds) if one.is_resumable()), 0)
    judge = (Judge.load(out) if first else judge).to(where)
    for number in range(first, len(rounds)):
        if number > first:
            judge = lessons.shrink(judge, job.shrink ** (1 / shrinkings))
        epochs = job.epochs if number in (0, shrinkings) else 1
        missed = fit(judge, [lessons.stage(judge, epochs)], rounds[number], job.seed + number)
    return 1 - missed


def _load(model: Path) -> tuple[Judge, PieceReader]:
    read_manifest(model)
    if not has_judge(model):
        raise InvalidArgumentError(f"{model} has no judge: train one with --spans", field="teacher")
    return Judge.load(model), PieceReader.load(model)


def _marked_texts(job: Job) -> tuple[list[Marked], list[Marked]]:
    """Those to learn from, and those to validate on."""
    marked = [one for one in chain.from_iterable(map(read_marked, job.spans)) if one.ranks]
    if (count := sum(bool(one.jumps) for one in marked)) < FEWEST_TEXTS:
        raise InvalidArgumentError(
            f"{', '.join(map(str, job.spans))}: {count} lines have a marked stretch, such as "
            f'"[1 Please ]call us[2  today]."; training needs at least {FEWEST_TEXTS}',
            field="spans",
        )
    marked = [marked[index] for index in np.random.default_rng(job.seed).permutation(len(marked))]
    if not job.valid:
        held_out = math.ceil(VALIDATION_SHARE * len(marked))
        return marked[held_out:], marked[:held_out]
    if not (valid := [one for one in read_marked(job.valid) if one.jumps]):
        raise InvalidArgumentError(f"{job.valid} has no marked stretch", field="valid")
    return marked, valid


def _fingerprint(job: Job, marked: list[Marked], plain: list[str]) -> str:
    models = [
        read_manifest(model, verify=False).version if isinstance(model, Path) else model
        for model in (job.compressor, job.start, job.teacher)
    ]
    digest = hashlib.sha256(repr((models, job.shrink, job.epochs, job.seed)).encode())
    for text in chain((repr((one.text, sorted(one.jumps), one.ranks)) for one in marked), plain):
        digest.update(text.encode() + b"\0")
    return digest.hexdigest()


class _Lessons:
    """What a run learns from and validates on, whatever the judge's size."""

    def __init__(
        self,
        job: Job,
        reader: PieceReader,
        marked: list[Marked],
        valid: list[Marked],
        plain: list[str],
        device: torch.device,
    ) -> None:
        self.job, self.device = job, device
        self.console = Console(stderr=True, quiet=distributed.rank() > 0, markup=False)
        self.console.print(
            f"{len(marked):,} marked texts, {len(plain):,} for the teacher, {len(valid):,} held out"
        )
        self.texts = Texts([*plain, *(one.text for one in marked)], reader, recased=True)
        self.targets = Targets(self.texts.token_counts, device)
        for index, one in enumerate(marked, len(plain)):
            self.targets.mark(index, one)
        self.valid_texts = Texts([one.text for one in valid], reader)
        self.valid_targets = Targets(self.valid_texts.token_counts, device)
        for index, one in enumerate(valid):
            self.valid_targets.mark(index, one)
        repeats = max(1, round(MARKED_SHARE * len(plain) / len(marked)))
        own = np.arange(len(marked)).repeat(repeats) + len(plain)
        self.examples = np.concatenate([np.arange(len(plain)), own])
        self.batch_size = int(np.clip(len(self.examples) // STEPS_AN_EPOCH, *BATCH_SIZES))
        if job.teacher:
            self._ask_teacher(job.teacher, plain)

    def _ask_teacher(self, model: Path, plain: list[str]) -> None:
        teacher, reader = _load(model)
        teacher.to(self.device)
        texts = Texts(plain, reader)
        with torch.no_grad():
            for batch in self._in_order(texts):
                self.targets.teach(batch, *self._run(teacher, texts, batch))
        self.console.print("The teacher has read its texts")

    def stage(self, judge: Judge, epochs: int) -> Stage:
        rate = LEARNING_RATE * (384 / max(384, judge.settings.width)) ** 2
        rate *= (self.batch_size / BATCH_SIZES[0]) ** 0.3
        heads_rate = HEADS_RATE
        if self.job.teacher:
            # A teacher's texts are too many to learn by heart.
            for module in judge.modules():
                if isinstance(module, nn.Dropout):
                    module.p = 0.0
        elif isinstance(self.job.start, Path):
            rate = heads_rate = rate * ADAPTING_RATE_SHARE
        return Stage(
            f"judge of {sum(map(torch.numel, judge.parameters())):,} weights",
            epochs,
            rate,
            batches=self._batches,
            loss=lambda batch: self._loss(judge, batch),
            validate=lambda: 1 - self._precision(judge),
            fresh=list(judge.heads.parameters()),
            fresh_rate=heads_rate,
        )

    def shrink(self, judge: Judge, share: float) -> Judge:
        batches = self._batches(np.random.default_rng(self.job.seed))[:IMPORTANCE_BATCHES]
        return shrunk(judge, share, (self._loss(judge, batch) for batch in batches))

    def _batches(self, rng: np.random.Generator) -> list[Indexes]:
        lengths = self.texts.token_counts[self.examples]
        return [self.examples[one] for one in batches_by_length(lengths, self.batch_size, rng)]

    def _in_order(self, texts: Texts) -> list[Indexes]:
        return batches_by_length(texts.piece_counts, self.batch_size, np.random.default_rng(0))

    def _run(self, judge: Judge, texts: Texts, batch: Indexes) -> tuple[Tensor, Tensor]:
        with mixed_precision(self.device, self.job.bfloat16):
            return judge.forward(*texts.batch(batch, self.device))

    def _loss(self, judge: Judge, batch: Indexes) -> Tensor:
        return self.targets.loss(batch, *self._run(judge, self.texts, batch))

    def _precision(self, judge: Judge) -> float:
        scored = [
            self.valid_targets.beside(batch, self._run(judge, self.valid_texts, batch)[0])
            for batch in self._in_order(self.valid_texts)
        ]
        return average_precision(torch.cat(scored))
