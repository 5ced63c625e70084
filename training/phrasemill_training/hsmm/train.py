"""Examples in, generator checkpoint out."""

import hashlib
import itertools
import json
import math
import random
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import IO

import numpy as np
import torch
from torch import Tensor

from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.model_folder import (
    RESUME_STATE,
    WEIGHTS,
    Manifest,
    writing_model,
)
from phrasemill_core.records import Example, Record
from phrasemill_core.wording.vocabulary import Entry, Vocabulary, entry_of
from phrasemill_training import distributed
from phrasemill_training.checkpoint import Checkpoint, check_trainable
from phrasemill_training.hsmm.analysis import Analysis
from phrasemill_training.hsmm.corpus import MAX_TOKENS, Corpus, Encoded, encode, said_classes
from phrasemill_training.hsmm.extraction import build_phrasebook
from phrasemill_training.hsmm.findings import Findings
from phrasemill_training.hsmm.marginal import log_marginal
from phrasemill_training.hsmm.network import Hsmm, NetworkSettings
from phrasemill_training.hsmm.tally import Tally
from phrasemill_training.hsmm.warm_start import warm_start
from phrasemill_training.loop import Indexes, Stage, batches_by_length, fit

MIN_EXAMPLES = 10
# Wordings are learned from a sample of this size; the network trains on every example.
SAMPLE_SIZE = 50_000
MAX_WORDS = 1_000
BATCH_SIZE = 32
# Without --epochs, training takes about this many steps, in at least MIN_EPOCHS epochs.
USUAL_STEPS = 800
MIN_EPOCHS, MAX_EPOCHS = 4, 12


@dataclass(frozen=True)
class GeneratorOptions:
    language: str = "en"
    list_columns: list[str] = field(default_factory=list)
    autoregressive: bool = True
    states: int = 32
    ties: int = 1
    select_content: bool = False
    epochs: int | None = None
    dropout: float = 0.1
    seed: int = 0
    device: str = "cpu"
    start_from: Path | None = None


def train_generator(
    examples: Iterable[Example],
    out: Path,
    options: GeneratorOptions,
    manifest: Manifest,
    valid: Iterable[Example] | None = None,
) -> Findings:
    check_trainable(out)
    device = distributed.join(options.device)
    findings = Findings()
    with tempfile.TemporaryFile("w+", encoding="utf-8") as spool:
        sample, digest = _spool(examples, spool, findings, options.seed)
        analysis = Analysis(sample, options.language, options.list_columns)
        lexicon = analysis.lexicon
        lexicon.selects_content = options.select_content
        tally, vocabulary = _learn_wordings(sample, analysis)
        spool.seek(0)
        spooled = (
            Example(tuple(Record(*one) for one in records), *rest)
            for records, *rest in map(json.loads, spool)
        )
        corpus = Corpus(_encoded(spooled, analysis, vocabulary, findings))
    findings.conclude(analysis, MIN_EXAMPLES)
    valid_corpus = (
        None if valid is None else Corpus(_encoded(valid, analysis, vocabulary, Findings()))
    )
    if valid_corpus is not None and not len(valid_corpus):
        raise InvalidArgumentError("no validation text says any of its records", field="valid")

    torch.manual_seed(options.seed)
    # Improbable states underflow, and a CPU is many times slower on denormal numbers.
    torch.set_flush_denormal(True)
    model = Hsmm(
        NetworkSettings(
            vocabulary.token_owners(),
            vocabulary.class_count,
            options.states,
            options.ties,
            options.autoregressive,
            dropout=options.dropout,
        )
    )
    if options.start_from:
        warm_start(model, lexicon, vocabulary, options.start_from)

    def write_files(folder: Path) -> None:
        lexicon.save(folder)
        vocabulary.save(folder)
        model.save_settings(folder)

    anywhere = replace(options, device="cpu")
    fingerprint = hashlib.sha256(f"{digest}{anywhere}{vocabulary.entries}".encode()).hexdigest()
    stage = _stage(model.to(device), corpus, valid_corpus, options, device)
    loss = fit(model, [stage], Checkpoint(out, manifest, fingerprint, write_files), options.seed)
    if distributed.rank() == 0:
        phrasebook = build_phrasebook(tally, model, lexicon, vocabulary)
        manifest.scores["validation_loss_per_token"] = round(loss, 4)
        with writing_model(out, manifest) as staging:
            write_files(staging)
            phrasebook.save(staging)
            for name in (WEIGHTS, RESUME_STATE):
                shutil.copyfile(out / name, staging / name)
    return findings


def _spool(
    examples: Iterable[Example], spool: IO[str], findings: Findings, seed: int
) -> tuple[list[Example], str]:
    """Copies the examples to disk, and returns an even sample and a digest of them."""
    rng, digest = random.Random(seed), hashlib.sha256()
    sample: list[Example] = []
    count = 0
    for example in examples:
        if findings.sets_aside_unread(example):
            continue
        line = json.dumps([example.records, example.text, example.row]) + "\n"
        spool.write(line)
        digest.update(line.encode())
        count += 1
        if len(sample) < SAMPLE_SIZE:
            sample.append(example)
        elif (place := rng.randrange(count)) < SAMPLE_SIZE:
            sample[place] = example
    if count < MIN_EXAMPLES:
        raise InvalidArgumentError(
            f"{count} rows have both records and a text; training needs at least {MIN_EXAMPLES}, "
            "and does well from about 200"
        )
    rng.shuffle(sample)
    return sample, digest.hexdigest()


def _learn_wordings(sample: list[Example], analysis: Analysis) -> tuple[Tally, Vocabulary]:
    lexicon = analysis.lexicon
    tally = Tally(lexicon, analysis.claims, analysis.naming)
    entries: Counter[Entry] = Counter()
    for example in sample:
        reading, values = analysis.read(example)
        if len(reading.pieces) <= MAX_TOKENS:
            tally.add(reading, said_classes(reading.pieces, values, lexicon))
            supported = itertools.compress(reading.pieces, reading.supported)
            entries.update(entry_of(piece, lexicon) for piece in supported)
    return tally, Vocabulary((entry for entry, _ in entries.most_common(MAX_WORDS)), lexicon)


def _encoded(
    examples: Iterable[Example], analysis: Analysis, vocabulary: Vocabulary, findings: Findings
) -> Iterator[Encoded]:
    for example in examples:
        reading, values = analysis.read(example)
        if findings.accepts(example, reading):
            classes = said_classes(reading.pieces, values, analysis.lexicon)
            yield encode(reading.pieces, classes, vocabulary)


def _stage(
    model: Hsmm,
    corpus: Corpus,
    valid: Corpus | None,
    options: GeneratorOptions,
    device: torch.device,
) -> Stage:
    """Without a validation file, a twentieth of the examples is held out."""
    order = np.random.default_rng(options.seed).permutation(len(corpus))
    held_out = min(1_000, math.ceil(len(corpus) / 20)) if valid is None else 0
    training = order[held_out:]
    checking, checked = (
        (corpus, order[:held_out]) if valid is None else (valid, np.arange(len(valid)))
    )
    size = min(BATCH_SIZE, max(4, len(training) // 10))

    def loss(source: Corpus, indexes: Indexes) -> Tensor:
        records, tokens, lengths = source.batch(indexes, device)
        emissions, transitions = model.emissions(records, tokens), model.transitions(records)
        return -log_marginal(emissions, transitions, lengths).sum()

    def batches(source: Corpus, indexes: Indexes, rng: np.random.Generator) -> list[Indexes]:
        return [indexes[batch] for batch in batches_by_length(source.lengths[indexes], size, rng)]

    def validate() -> float:
        every = batches(checking, checked, np.random.default_rng(0))
        return sum(float(loss(checking, batch)) for batch in every) / int(
            checking.lengths[checked].sum()
        )

    usual = min(MAX_EPOCHS, max(MIN_EPOCHS, round(USUAL_STEPS * size / len(training))))
    return Stage(
        "HSMM",
        options.epochs or usual,
        learning_rate=0.006,
        batches=lambda rng: batches(corpus, training, rng),
        loss=lambda indexes: loss(corpus, indexes),
        validate=validate,
        clip=5.0,
    )
