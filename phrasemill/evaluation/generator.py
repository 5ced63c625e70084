"""Scores a generator on a file of examples."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from phrasemill.evaluation.substitution import Substitution
from phrasemill.evaluation.text_scores import bleu, text_scores
from phrasemill.model import Model
from phrasemill_core.errors import InvalidArgumentError, PhrasemillError
from phrasemill_core.exports.shape import Shape
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.records import Example, Record, type_key
from phrasemill_training.generator.columns.cleaning import with_brackets
from phrasemill_training.readers import read_examples

Inputs = dict[tuple[Record, ...], list[str]]


def references_by_input(examples: Iterable[Example]) -> Inputs:
    """Rows with equal records are one input with several references, in order of appearance."""
    inputs: Inputs = defaultdict(list)
    for example in examples:
        if example.records and example.text.strip():
            inputs[example.records].append(with_brackets(example.text))
    return inputs


def evaluate_generator(
    model: Model,
    file: Path,
    train: Path | None = None,
    text_column: str | None = None,
    encoding: str = "utf-8",
) -> dict[str, float]:
    """SUB needs the training examples, so it is scored only with `train`. A refusal counts as an
    empty text that omits every record."""
    layout = model.list_models().models[0].export_settings
    shape = Shape.from_settings(json.loads(layout)) if layout else None
    inputs = references_by_input(read_examples(file, text_column, (), encoding, shape))
    if not inputs:
        raise InvalidArgumentError(f"{file} has no row with both records and a text")
    results = model.generate_batch(list(inputs))
    if all(isinstance(result, PhrasemillError) for result in results):
        raise next(result for result in results if isinstance(result, PhrasemillError))
    replies = [
        pb.GenerateResponse() if isinstance(one, PhrasemillError) else one for one in results
    ]
    references = list(inputs.values())
    said = sum(
        len({at for part in reply.segments for at in part.record_indexes}) for reply in replies
    )
    scores = {"inputs": float(len(inputs))} | text_scores([one.text for one in replies], references)
    scores |= {
        "purity": purity(list(inputs), replies),
        "records said": said,
        "records omitted": sum(map(len, inputs)) - said,
    }
    if train:
        baseline = Substitution(read_examples(train, text_column, (), encoding, shape))
        scores["SUB BLEU"] = bleu(
            [with_brackets(baseline.write(records)) for records in inputs], references
        )
    return scores


def purity(inputs: Sequence[Sequence[Record]], replies: Sequence[pb.GenerateResponse]) -> float:
    """Over the states that mostly say records: the mean share of their words, in percent, that
    come from their commonest type."""
    words: dict[int, Counter[str]] = defaultdict(Counter)
    for records, reply in zip(inputs, replies, strict=True):
        for segment in reply.segments:
            indexes = segment.record_indexes
            name = type_key(records[indexes[0]].type) if indexes else ""
            words[segment.state][name] += len(segment.text.split())
    shares = [
        max(counts.values()) / counts.total()
        for counts in words.values()
        if counts[""] < counts.total() / 2
    ]
    return 100 * sum(shares) / max(1, len(shares))
