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
from phrasemill.cli.terminal import print_json, print_note, print_result
from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.tables import TABLE_SUFFIXES, Row, Table, open_table
from phrasemill_core.text_files import file_error, read_lines
from phrasemill_handlers.outcomes import to_json

SENTENCE_COLUMNS = ("sentence", "text")
RECOMMENDED_CONFIDENCE = 0.7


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
    max_bytes: Annotated[
        int | None, typer.Option(metavar="N", help="The most UTF-8 bytes.")
    ] = None,
    max_sms_parts: Annotated[
        int | None, typer.Option(metavar="N", help="The most parts of an SMS.")
    ] = None,
    min_confidence: Annotated[
        float | None,
        typer.Option(
            metavar="SHARE", help="Refuse a less sure text. Alone: the shortest sure one."
        ),
    ] = None,
    alternatives: Annotated[
        int,
        typer.Option(
            "--num-alternatives", "--alternatives", metavar="N", help="Also print N other texts."
        ),
    ] = 0,
    style: Annotated[
        Literal["sentence", "headline"],
        typer.Option(help="A headline may drop articles and use short forms."),
    ] = "sentence",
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
    """Shortens a sentence or a short message to a budget.

    Examples:
      phrasemill compress 'The ferry will not sail tonight because of high winds.' --ratio 0.6
      phrasemill compress --input headlines.txt --max-chars 60 --style headline
      phrasemill compress --input alerts.csv --max-sms-parts 1 --min-confidence 0.7
    """
    bulk.check_source(sentence, "SENTENCE", source, output)
    if {ratio, max_words, max_chars, max_bytes, max_sms_parts, min_confidence} == {None}:
        raise InvalidArgumentError(
            "give --ratio, --max-words, --max-chars, --max-bytes, --max-sms-parts or "
            "--min-confidence",
            field="ratio",
        )
    if source and alternatives and not target.as_json:
        raise InvalidArgumentError("with --input, --num-alternatives needs --json")
    options = CompressOptions(
        model=target.model_name,
        ratio=ratio,
        max_words=max_words,
        max_chars=max_chars,
        keep=keep or [],
        mode=mode,
        max_bytes=max_bytes,
        max_sms_parts=max_sms_parts,
        min_confidence=min_confidence,
        num_alternatives=alternatives,
        style=style,
    )

    def warn(place: str, reply: pb.CompressResponse) -> None:
        if min_confidence is None and reply.confidence < RECOMMENDED_CONFIDENCE:
            print_note(
                f"{place}low confidence ({reply.confidence:.2f}): read the text before you use it"
            )

    with target.open("compressor") as api:
        if source:
            with _open_sentences(source, text_column, encoding) as (table, column):
                job = bulk.Job(
                    read=partial(_row_sentence, column),
                    answer=lambda sentences: api.compress_batch(sentences, **options),
                    columns={"compressed_text": lambda reply: reply.text},
                    warn=lambda row, reply: warn(f"row {row.number}: ", reply),
                )
                bulk.run_job(job, table, output, target.as_json)
            return
        reply = api.compress(sentence or "", **options)
    if target.as_json:
        print_json(to_json(reply))
        return
    for text in [reply.text, *(alternative.text for alternative in reply.alternatives)]:
        print_result(text)
    warn("", reply)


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
    sentences = row.values(column, str.strip)
    if len(sentences) > 1:
        raise InvalidArgumentError(f"{column} holds {len(sentences)} texts, and a row takes one")
    return "".join(sentences)
