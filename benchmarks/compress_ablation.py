"""What SEQ3 adds to the judge, for each way of training it. Every model has the bundled judge.

The unsupervised model reads Gigaword's source sentences, as the paper's did, so it is for measuring
only. The others continue release 1's network, which learned from pairs alone.
"""

import random
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

import phrasemill
from benchmarks.compress_data import google_pairs, split_spans, write_lines
from benchmarks.compress_messages import release_1
from benchmarks.targets import print_table
from phrasemill.evaluation.compressor import compress_examples, read_examples, score_texts
from phrasemill_core.compression.judge_settings import RANKS
from phrasemill_core.compression.tokens import Kind, split_message
from phrasemill_core.model_folder import Manifest
from phrasemill_export.bundle import export_bundle
from phrasemill_handlers.compress import candidates
from phrasemill_training.judge.spans import label, parse_marks
from phrasemill_training.seq3.settings import PRESETS
from phrasemill_training.seq3.train import Job, train

EMBEDDINGS = "sentence-transformers/all-MiniLM-L12-v2"
UNSUPERVISED_SENTENCES = 24_000
PAIRS = 100_000
VALIDATION = 600
ALL_LOSSES = replace(PRESETS["small"], epochs=1)
NO_LOSSES = replace(ALL_LOSSES, loss_weights={})


def trained_bundles(data: Path, runs: Path) -> dict[str, Path]:
    """Each is trained only if it is not in `runs` yet."""
    messages, pairs, news = (runs / name for name in ("messages.txt", "pairs.tsv", "news.txt"))
    marked = (line for lines in split_spans(data)[0].values() for line in lines)
    write_lines(messages, (parse_marks(line)[0].replace("\\n", " ") for line in marked))
    write_lines(pairs, google := google_pairs(data)[:PAIRS])
    sentences = [example.sentence for example in read_examples(data / "gigaword/train_sample.tsv")]
    sentences += [pair.split("\t")[0] for pair in google[: UNSUPERVISED_SENTENCES - len(sentences)]]
    random.Random(0).shuffle(sentences)
    write_lines(news, sentences)
    first = release_1(runs) / "model_store/news"
    jobs = {
        "more-pairs": Job(messages, NO_LOSSES, pairs, first),
        "autoencoder": Job(messages, ALL_LOSSES, start_from=first),
        "autoencoder-pairs": Job(messages, NO_LOSSES, pairs, runs / "autoencoder"),
        "unsupervised": Job(news, ALL_LOSSES, embeddings=EMBEDDINGS),
    }
    for name, job in jobs.items():
        if not (runs / name).exists():
            train(job, runs / f"{name}.checkpoint", Manifest("compressor"))
            export_bundle(runs / f"{name}.checkpoint", runs / name)
    return {"pairs": first} | {name: runs / name for name in jobs}


def within_the_marks(model: phrasemill.Model, lines: list[str]) -> float:
    """The share of texts that lose no unmarked word but an article at ratio 0.6, of all texts."""
    marked = [label(*parse_marks(line)) for line in lines]
    replies = model.compress_batch([one.text for one in marked], ratio=0.6)
    return fmean(
        not isinstance(reply, Exception)
        and all(
            any(span.start <= token.start < span.end for span in reply.kept)
            for token, rank in zip(split_message(one.text).tokens, one.ranks, strict=True)
            if rank == RANKS - 1
            and token.kind != Kind.MARK
            and token.text.lower() not in ("a", "an", "the")
        )
        for one, reply in zip(marked, replies, strict=True)
    )


def validation_scores(model: phrasemill.Model, data: Path) -> list[str]:
    google, gigaword = (
        read_examples(data / corpus / "valid.tsv")[:VALIDATION] for corpus in ("google", "gigaword")
    )
    return [
        f"{within_the_marks(model, split_spans(data)[1]):.1%}",
        f"{score_texts(compress_examples(model, google, None), google)['token_f1']:.3f}",
        f"{score_texts(compress_examples(model, gigaword, 0.5), gigaword)['rouge1']:.2f}",
    ]


def score_ablations(bundles: dict[str, Path], data: Path) -> None:
    with patch.object(candidates, "SEQ3_SHARE", 0):
        rows = [["none", *validation_scores(phrasemill.load("news"), data)]]
    for name, bundle in bundles.items():
        rows.append([name, *validation_scores(phrasemill.load(bundle), data)])
    print_table(["SEQ3, on validation", "Within the marks", "Google F1", "Gigaword ROUGE-1"], rows)
