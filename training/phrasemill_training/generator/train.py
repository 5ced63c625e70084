"""Examples in, generator checkpoint out."""

import hashlib
import shutil
import tempfile
from collections.abc import Iterable
from dataclasses import asdict, replace
from pathlib import Path

import torch

from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.formats import Trained, version3
from phrasemill_core.model_folder import (
    RESUME_STATE,
    SETTINGS,
    WEIGHTS,
    Manifest,
    write_json,
    writing_model,
)
from phrasemill_core.records import Example
from phrasemill_core.wording.lexicon import Lexicon
from phrasemill_core.wording.locales import default_formats
from phrasemill_core.wording.repertoire import SearchSettings
from phrasemill_core.wording.vocabulary import Vocabulary
from phrasemill_training import distributed
from phrasemill_training.checkpoint import Checkpoint, check_trainable
from phrasemill_training.generator import earlier
from phrasemill_training.generator.columns.learning import learn_columns
from phrasemill_training.generator.encoding import encoded, learn_vocabulary
from phrasemill_training.generator.fallbacks import with_fallbacks
from phrasemill_training.generator.findings import Findings
from phrasemill_training.generator.hsmm.corpus import Corpus
from phrasemill_training.generator.hsmm.fitting import marginal_stage, retold_stage
from phrasemill_training.generator.hsmm.network import Hsmm, NetworkSettings
from phrasemill_training.generator.hsmm.warm_start import warm_start
from phrasemill_training.generator.options import GeneratorOptions
from phrasemill_training.generator.repertoire import Segmented
from phrasemill_training.generator.sentences.retelling import retell
from phrasemill_training.generator.sentences.selection import learn_sentences
from phrasemill_training.generator.sentences.statements import STOP
from phrasemill_training.generator.spooling import MIN_EXAMPLES, Spool
from phrasemill_training.loop import fit

# Where content is selected, what saying one more record is worth, in nats.
SELECTION_REWARD = 4.0


def train_generator(
    examples: Iterable[Example],
    out: Path,
    options: GeneratorOptions,
    manifest: Manifest,
    valid: Iterable[Example] | None = None,
) -> Findings:
    check_trainable(out)
    device, findings = distributed.join(options.device), Findings()
    with tempfile.TemporaryFile("w+", encoding="utf-8") as file:
        spool = Spool(examples, file, findings, options.seed)
        if earlier.has_finished(out, spool.digest, options):
            return replace(findings, was_finished=True)
        formats = default_formats(options.locale or options.language)
        columns = learn_columns(
            spool.sample, options.language, formats, options.list_columns, options.declared
        )
        aligned = list(map(columns.align, spool.sample))
        sentences = learn_sentences(aligned, columns.lexicon, options.quoted)
        vocabulary = learn_vocabulary(sentences, aligned)
        every = aligned if spool.is_all_sampled else map(columns.align, spool)
        corpus = Corpus(encoded(every, vocabulary, findings))
    findings.conclude(columns, sentences, MIN_EXAMPLES)
    checking = None
    if valid is not None:
        checking = Corpus(encoded(map(columns.align, valid), vocabulary, Findings()))
        if not len(checking):
            raise InvalidArgumentError("no validation text says any of its records", field="valid")
    retold = retell(aligned, sentences.used, sentences.lexicon, options.seed)
    lexicon, fallbacks = with_fallbacks(columns, sentences, options.declared)
    lexicon = replace(lexicon, selects_content=options.select_content)
    retired = earlier.stored_templates(options.start_from)
    model = _network(
        lexicon, vocabulary, options, earlier.weights_to_start_from(out, spool.digest, options)
    )
    segmented = Segmented(sentences, retold, vocabulary, model.to(device))

    def write_files(folder: Path) -> None:
        lexicon.save(folder)
        vocabulary.save(folder)
        segmented.save(folder)
        write_json(folder / SETTINGS, {**asdict(model.settings), **options.table_settings})

    run = spool.digest, options.identity(), list(sentences.used), checking and checking.digest()
    fingerprint = hashlib.sha256(repr((run, vocabulary.entries)).encode()).hexdigest()
    checkpoint = Checkpoint(out, manifest, fingerprint, write_files)
    if checkpoint.is_resumable():
        segmented.restore(out)
    (full_stop,) = vocabulary.encode([STOP])
    stages = [marginal_stage(model, corpus, checking, full_stop, options.epochs)]
    if len(retold.lessons) >= MIN_EXAMPLES:
        stages.append(retold_stage(model, lambda: segmented.corpus, options.epochs))
    manifest.scores["validation_loss_per_token"] = round(
        fit(model, stages, checkpoint, options.seed), 4
    )
    if distributed.rank() == 0:
        search = SearchSettings()
        if options.select_content:
            search = replace(search, omission_cost=SELECTION_REWARD)
        trained = Trained(lexicon, vocabulary, segmented.repertoire(fallbacks, retired), search)
        with writing_model(out, manifest) as staging:
            write_files(staging)
            version3.write(trained, staging)
            for name in (WEIGHTS, RESUME_STATE):
                shutil.copyfile(out / name, staging / name)
    return findings


def _network(
    lexicon: Lexicon, vocabulary: Vocabulary, options: GeneratorOptions, start: Path | None
) -> Hsmm:
    torch.manual_seed(options.seed)
    # Improbable states underflow, and a CPU is many times slower on denormal numbers.
    torch.set_flush_denormal(True)
    shape = vocabulary.class_count, options.states, options.ties, options.autoregressive
    model = Hsmm(NetworkSettings(vocabulary.token_owners(), *shape, dropout=options.dropout))
    if start:
        warm_start(model, lexicon, vocabulary, start)
    return model
