"""`phrasemill compress`."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from phrasemill.arguments import CompressOptions
from phrasemill.cli import bulk
from phrasemill.cli.target import Target, with_target
from phrasemill.cli.terminal import print_json, print_result
from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.tables import TABLE_SUFFIXES, Row, Table, open_table
from phrasemill_core.text_files import file_error, read_lines
from phrasemill_handlers.outcomes import to_json

SENTENCE_COLUMNS = ("sentence", "text")


@with_target
def compress(
    target: Target,
    sentence: Annotated[
        str | None, typer.Argument(metavar="SENTENCE", help="The sentence to shorten.")
    ] = None,
    ratio: Annotated[
        float | None,
        typer.Option(metavar="SHARE", help="The share of words to keep at most, up to 1."),
    ] = None,
    max_words: Annotated[int | None, typer.Option(metavar="N", help="The most words.")] = None,
    max_chars: Annotated[int | None, typer.Option(metavar="N", help="The most characters.")] = None,
    keep: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="A phrase that must stay. Repeatable.")
    ] = None,
    mode: Annotated[
        Literal["delete", "rewrite"], typer.Option(help="Only delete words, or also change them.")
    ] = "delete",
    source: bulk.InputOption = None,
    output: bulk.OutputOption = None,
    text_column: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="A table's column to shorten, if not sentence or text."),
    ] = None,
    encoding: bulk.EncodingOption = "utf-8",
) -> None:
    """Shortens a sentence to a budget.

    Examples:
      phrasemill compress 'The ferry will not sail tonight because of high winds.' --ratio 0.6
      phrasemill compress --input headlines.txt --max-chars 60
    """
    bulk.check_source(sentence, "SENTENCE", source, output)
    if ratio is None and max_words is None and max_chars is None:
        raise InvalidArgumentError("give --ratio, --max-words or --max-chars", field="ratio")
    options = CompressOptions(
        model=target.model_name,
        ratio=ratio,
        max_words=max_words,
        max_chars=max_chars,
        keep=keep or [],
        mode=mode,
    )
    with target.open("compressor") as api:
        if source:
            with _open_sentences(source, text_column, encoding) as (table, column):
                job = bulk.Job(
                    read=partial(_row_sentence, column),
                    answer=lambda sentences: api.compress_batch(sentences, **options),
                    columns={"compressed_text": lambda reply: reply.text},
                )
                bulk.run_job(job, table, output, target.as_json)
        elif target.as_json:
            print_json(to_json(api.compress(sentence or "", **options)))
        else:
            print_result(api.compress(sentence or "", **options).text)


@contextmanager
def _open_sentences(path: Path, named: str | None, encoding: str) -> Iterator[tuple[Table, str]]:
    """The rows, and their column of sentences."""
    if named is None and path.suffix.lower() not in TABLE_SUFFIXES:
        column = SENTENCE_COLUMNS[0]
        lines = enumerate(read_lines(path, encoding), 1)
        rows = (Row(number, [(column, line)] if line.strip() else []) for number, line in lines)
        yield Table([column], rows), column
        return
    wanted = [named] if named else SENTENCE_COLUMNS
    with open_table(path, wanted, encoding) as table:
        found = table.find_column(wanted)
        if found is None:
            raise file_error(
                path,
                f"no column is called {' or '.join(wanted)}. Name one with --text-column, or give "
                f"a .txt file with a sentence a line. The columns are: {table.column_list()}",
            )
        yield table, found


def _row_sentence(column: str, row: Row) -> str | None:
    if not row.cells and not row.problem:
        return None
    sentences = row.values(column)
    if len(sentences) > 1:
        raise InvalidArgumentError(f"{column} holds {len(sentences)} texts, and a row takes one")
    return "".join(sentences)
