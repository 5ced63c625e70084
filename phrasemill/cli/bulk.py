"""`--input`: answers a file's rows in order, a batch at a time."""

import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import typer

from phrasemill.cli.result_files import writing_results
from phrasemill.cli.terminal import one_line, print_json, print_note, print_result
from phrasemill_core.errors import InvalidArgumentError, NotFoundError, PhrasemillError
from phrasemill_core.tables import Row, Table
from phrasemill_handlers.outcomes import to_json

InputOption = Annotated[
    Path | None,
    typer.Option("--input", metavar="FILE", help="Answer each row of a file. - is standard input."),
]
OutputOption = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE",
        help="Write the input's columns and the results to .csv, .tsv, .xlsx, .json or .jsonl.",
    ),
]
EncodingOption = Annotated[str, typer.Option(metavar="NAME", help="The file's encoding.")]

_BATCH_ROWS = 64
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
# A mistake in one of these would fail every row alike.
_OPTION_FIELDS = (
    "model",
    "max_bytes",
    "max_sms_parts",
    "min_confidence",
    "ratio",
    "max_words",
    "max_chars",
    "num_alternatives",
    "template_id",
)

# A reply, an error, or None for an empty line.
Outcome = Any
# Takes a row's outcome. It may still refuse a reply, with an InvalidArgumentError.
Emit = Callable[[Row, Outcome], None]


@dataclass(frozen=True)
class Job:
    # What a row sends, or None if it is an empty line.
    read: Callable[[Row], object]
    answer: Callable[[list[Any]], list[Any]]
    # The columns that --output adds, each with its cell of a reply.
    columns: dict[str, Callable[[Any], object]]
    # Tells the user what a row's reply left out.
    warn: Callable[[Row, Any], None] = field(default=lambda row, reply: None)


def collect_rarely() -> None:
    """Rows make no cycles, and looking for some after every few takes a tenth of the time."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def check_source(argument: str | None, name: str, source: Path | None, output: Path | None) -> None:
    if (argument is None) == (source is None):
        raise InvalidArgumentError(f"give either {name} or --input FILE", field="input")
    if output and not source:
        raise InvalidArgumentError("--output needs --input", field="output")
    if output and source and output.exists() and source.exists() and output.samefile(source):
        raise InvalidArgumentError("--output would replace --input: choose another file")


def run_job(job: Job, table: Table, output: Path | None, as_json: bool) -> None:
    sink = _writing(job, table, output, as_json) if output else _printing(as_json)
    run_into(job, table, sink, output)


def run_into(
    job: Job, table: Table, sink: AbstractContextManager[Emit], output: Path | None
) -> None:
    """`output` is the file that `sink` writes, if it writes one."""
    rows = answers = failures = 0
    with _progress(bool(output)) as advance, sink as emit:
        for row, outcome in _outcomes(job, table.rows):
            rows += 1
            try:
                emit(row, outcome)
            except InvalidArgumentError as error:
                outcome = error
            if isinstance(outcome, PhrasemillError):
                failures += 1
                print_note(f"row {row.number}: {outcome.message}")
            elif outcome is not None:
                answers += 1
                job.warn(row, outcome)
            advance()
    if output:
        print_note(f"Wrote {output}: {answers:,} answered, {failures:,} failed.")
    elif not rows:
        print_note("The input has no rows.")
    if failures:
        raise typer.Exit(1)


def _outcomes(job: Job, rows: Iterator[Row]) -> Iterator[tuple[Row, Outcome]]:
    while batch := list(islice(rows, _BATCH_ROWS)):
        outcomes: list[Outcome] = [None] * len(batch)
        items = {}
        for index, row in enumerate(batch):
            try:
                if (item := job.read(row)) is not None:
                    items[index] = item
            except PhrasemillError as error:
                outcomes[index] = error
        for index, outcome in zip(items, job.answer(list(items.values())), strict=True):
            if _is_about_options(outcome):
                raise outcome
            outcomes[index] = outcome
        yield from zip(batch, outcomes, strict=True)
        # Whoever reads the pipe gets each batch as it is done.
        sys.stdout.flush()


def _is_about_options(outcome: Outcome) -> bool:
    if isinstance(outcome, InvalidArgumentError):
        return outcome.metadata.get("field") in _OPTION_FIELDS
    return isinstance(outcome, NotFoundError)


def is_reply(outcome: Outcome) -> bool:
    return outcome is not None and not isinstance(outcome, PhrasemillError)


@contextmanager
def _printing(as_json: bool) -> Iterator[Emit]:
    def emit(row: Row, outcome: Outcome) -> None:
        if as_json and outcome is not None:
            print_json(to_json(outcome))
        else:
            print_result(one_line(outcome.text) if is_reply(outcome) else "")

    yield emit


@contextmanager
def _writing(job: Job, table: Table, output: Path, as_json: bool) -> Iterator[Emit]:
    columns = job.columns | ({"reply": to_json} if as_json else {})
    with writing_results(output, table.columns, [*columns, "error"], table.separator) as write_row:

        def emit(row: Row, outcome: Outcome) -> None:
            cells = [cell(outcome) if is_reply(outcome) else "" for cell in columns.values()]
            failure = outcome.message if isinstance(outcome, PhrasemillError) else ""
            write_row(row.cells, [*cells, failure])

        yield emit


@contextmanager
def _progress(is_wanted: bool) -> Iterator[Callable[[], None]]:
    if not is_wanted or not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TimeElapsedColumn

    columns = SpinnerColumn(), "{task.completed:,} rows", TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
        yield partial(progress.advance, progress.add_task("", total=None))
