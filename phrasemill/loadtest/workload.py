"""The requests of a load test: made up from what the server's models accept, or the user's own."""

import random
from collections.abc import Iterator, Sequence
from itertools import chain, cycle, islice, product
from pathlib import Path

from phrasemill.api import Api
from phrasemill.catalogue import Catalogue
from phrasemill_core.errors import (
    FailedPreconditionError,
    InvalidArgumentError,
    NotFoundError,
    PhrasemillError,
)
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.text_files import file_error, read_lines

Request = pb.GenerateRequest | pb.CompressRequest

SAMPLE_REQUESTS = 125
MAX_SAMPLE_RECORDS = 8
MAX_FILE_ROWS = 100_000

_SUBJECTS = (
    "The city council",
    "A regional airline based in Porto",
    "The country's largest dairy cooperative",
    "Harbour Rail, which runs the coastal line,",
    "A group of local hospitals",
)
_EVENTS = (
    "will open two new offices in the north next spring",
    "has hired 300 more workers to cope with strong demand",
    "will not raise its prices before the end of the year",
    "has agreed to buy a smaller rival for $40 million",
    "may cut its spending on older buildings by up to 15%",
)
_ENDINGS = (
    ", officials said on Tuesday.",
    " after months of difficult talks with its lenders.",
    ", according to a statement published on its website late on Friday evening.",
    " as part of a wider plan to improve its services across the region.",
    ", a spokeswoman told reporters at a short briefing in the capital.",
)


def build_workload(
    server: Api,
    model_name: str = "",
    records: Path | None = None,
    sentences: Path | None = None,
    ratio: float = 0.5,
    encoding: str = "utf-8",
) -> Iterator[Request]:
    """Endless requests for the named model, or for the server's default ones in turn.

    Given a file of either kind, it sends nothing but the rows of files.
    """
    files = {pb.Model.KIND_GENERATOR: records, pb.Model.KIND_COMPRESSOR: sentences}
    models = _choose_models(server.list_models().models, model_name)
    for kind, path in files.items():
        if path and all(model.kind != kind for model in models):
            needed = "generator" if kind == pb.Model.KIND_GENERATOR else "compressor"
            names = ", ".join(model.name for model in models)
            raise file_error(path, f"this file needs a {needed}, and {names} is not one")
    streams: list[Sequence[Request]] = []
    for model in models:
        if not (records or sentences):
            streams.append(sample_requests(server, model, ratio))
        elif path := files[model.kind]:
            streams.append(_file_requests(path, model, ratio, encoding))
    return chain.from_iterable(zip(*map(cycle, streams), strict=True))


def _choose_models(served: Sequence[pb.Model], name: str) -> list[pb.Model]:
    if chosen := [model for model in served if (model.name == name if name else model.is_default)]:
        return chosen
    names = ", ".join(model.name for model in served)
    raise NotFoundError(f"no model is named {name!r}; the models are {names}", "UNKNOWN_MODEL")


def sample_requests(server: Api, model: pb.Model, ratio: float = 0.5) -> list[Request]:
    """Made-up requests that the model has answered once, so that a later failure is the load's."""
    tried: list[tuple[Request, object]] = []
    if model.kind == pb.Model.KIND_GENERATOR:
        rows = _sample_rows(model)
        tried += zip(rows, server.generate_batch(rows), strict=True)
    else:
        lines = _sample_sentences(model, ratio)
        tried += zip(lines, server.compress_batch(lines), strict=True)
    answered = [request for request, outcome in tried if not isinstance(outcome, PhrasemillError)]
    if not answered:
        raise FailedPreconditionError(
            f"{model.name} refused every sample request ({tried[0][1]}): "
            "give your own with --records or --sentences"
        )
    return answered


def _sample_rows(model: pb.Model) -> list[pb.GenerateRequest]:
    chance = random.Random(0)
    types = [kind for kind in model.record_types if kind.closed_values or kind.example_values]
    requests = []
    for _ in range(SAMPLE_REQUESTS):
        size = chance.randint(min(3, len(types)), min(MAX_SAMPLE_RECORDS, len(types)))
        records = [
            pb.Record(
                type=kind.name, value=chance.choice(kind.closed_values or kind.example_values)
            )
            for kind in chance.sample(types, size)
        ]
        requests.append(pb.GenerateRequest(records=records, model=model.name))
    return requests


def _sample_sentences(model: pb.Model, ratio: float) -> list[pb.CompressRequest]:
    parts = random.Random(0).sample(list(product(_SUBJECTS, _EVENTS, _ENDINGS)), SAMPLE_REQUESTS)
    return [
        pb.CompressRequest(sentence=f"{subject} {event}{ending}", ratio=ratio, model=model.name)
        for subject, event, ending in parts
    ]


def _file_requests(path: Path, model: pb.Model, ratio: float, encoding: str) -> list[Request]:
    rows: Iterator[Request]
    if model.kind == pb.Model.KIND_GENERATOR:
        rows = _table_rows(path, model, encoding)
    else:
        rows = (
            pb.CompressRequest(sentence=line, ratio=ratio, model=model.name)
            for line in read_lines(path, encoding)
            if line.strip()
        )
    requests: list[Request] = list(islice(rows, MAX_FILE_ROWS))
    if not requests:
        raise file_error(path, "there are no rows")
    return requests


def _table_rows(path: Path, model: pb.Model, encoding: str) -> Iterator[pb.GenerateRequest]:
    catalogue = Catalogue(model, has_template=False, note=lambda _: None)
    with catalogue.opened(path, encoding) as opened:
        table, read = catalogue.reading(opened, keeps_cells=False)
        for row in table.rows:
            try:
                found = read(row) if catalogue.is_export else row.records()
            except InvalidArgumentError as error:
                raise file_error(path, f"row {row.number}: {error}") from error
            if found is not None:
                records = [pb.Record(type=name, value=value) for name, value in found]
                yield pb.GenerateRequest(records=records, model=model.name)
