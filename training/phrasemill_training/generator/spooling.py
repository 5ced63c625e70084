"""Copies the examples to disk, so that the file need not fit in memory and may be a pipe."""

import hashlib
import json
import random
from collections.abc import Iterable, Iterator
from typing import IO

from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.records import Example, Record
from phrasemill_training.generator.findings import Findings

MIN_EXAMPLES = 10
# Sentences are learned from a sample of this size; the network trains on every example.
SAMPLE_SIZE = 50_000


class Spool:
    def __init__(
        self, examples: Iterable[Example], file: IO[str], findings: Findings, seed: int
    ) -> None:
        rng, digest, count = random.Random(seed), hashlib.sha256(), 0
        self._file = file
        # An even sample, in no order.
        self.sample: list[Example] = []
        for example in examples:
            if findings.sets_aside_unread(example):
                continue
            line = json.dumps([example.records, example.text, example.row]) + "\n"
            file.write(line)
            digest.update(line.encode())
            count += 1
            if len(self.sample) < SAMPLE_SIZE:
                self.sample.append(example)
            elif (place := rng.randrange(count)) < SAMPLE_SIZE:
                self.sample[place] = example
        if count < MIN_EXAMPLES:
            raise InvalidArgumentError(
                f"{count} rows have both records and a text; training needs at least "
                f"{MIN_EXAMPLES}, and does well from about 200"
            )
        rng.shuffle(self.sample)
        self.digest, self.is_all_sampled = digest.hexdigest(), count == len(self.sample)

    def __iter__(self) -> Iterator[Example]:
        self._file.seek(0)
        for records, *rest in map(json.loads, self._file):
            yield Example(tuple(Record(*one) for one in records), *rest)
