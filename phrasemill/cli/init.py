"""`phrasemill init`."""

import shlex
import textwrap
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

import phrasemill
from phrasemill.cli import bulk
from phrasemill.cli.terminal import one_line, print_note, print_result
from phrasemill_core.columns import Formats
from phrasemill_core.columns.units import find_currency
from phrasemill_core.drafting import report
from phrasemill_core.drafting.bundle import check_destination, write_bundle
from phrasemill_core.drafting.draft import Draft, draft_table
from phrasemill_core.errors import InvalidArgumentError, PhrasemillError
from phrasemill_core.exports.headers import read_header, usual_names
from phrasemill_core.exports.products import ProductReader
from phrasemill_core.model_folder import EDITOR_FILE
from phrasemill_core.tables import open_table
from phrasemill_core.text_files import file_error

_SAMPLES = 3


def init(
    source: Annotated[
        Path, typer.Argument(metavar="TABLE", help="A shop's export, or any table of things.")
    ],
    out: Annotated[Path, typer.Option(metavar="BUNDLE", help="The folder to write.")],
    locale: Annotated[
        str, typer.Option(metavar="L", help="The texts' language and formats, such as en_GB.")
    ] = "en_US",
    currency: Annotated[
        str,
        typer.Option(metavar="C", help="The prices' currency, such as USD.", show_default=False),
    ] = "",
    force: Annotated[
        bool, typer.Option("--force", help="Replace a bundle that was edited or trained.")
    ] = False,
    encoding: bulk.EncodingOption = "utf-8",
) -> None:
    """Makes a generator for a table, with no example text and no training.

    Example:
      phrasemill init products.csv --out shop --currency USD
    """
    try:
        formats = Formats(locale)
    except ValueError as error:
        raise InvalidArgumentError(f"--locale: {error}", field="locale") from error
    code = currency and find_currency(currency, formats.locale)
    if currency and not code:
        problem = f"--currency: {currency!r} is not a currency such as USD or EUR"
        raise InvalidArgumentError(problem, field="currency")
    check_destination(out, force)
    with open_table(source, usual_names(), encoding, print_note) as table:
        draft = draft_table(table, formats, code)
    _check_draft(draft, source)
    options = ["--locale", formats.locale, *(["--currency", code] if code else [])]
    write_bundle(draft, out, shlex.join(["phrasemill", "init", source.name, *options]))

    _print_part("", report.guesses(draft))
    _print_part("It needs to be told:", report.questions(draft))
    _print_part("Samples:", _samples(draft, out))
    print_result(f"\nWrote {out}. Edit {out / EDITOR_FILE} to change the wording, and then run:")
    print_result(f"  {_next_command(draft, source, out, encoding)}")


def _check_draft(draft: Draft, source: Path) -> None:
    problems = [line for group in draft.groups for line in group if line.problem]
    for line in problems[:10]:
        print_note(f"row {line.number} is left out: {line.problem}")
    if not draft.rows:
        raise file_error(source, "there is a header, and no rows below it")
    if not draft.selection.said:
        skipped = ", ".join(f"{name} ({why})" for name, why in draft.selection.skipped.items())
        cause = (
            f"these are skipped: {skipped}" if skipped else "no row has a value that can be read"
        )
        raise file_error(source, f"there is nothing to say, since {cause}")


def _samples(draft: Draft, out: Path) -> Iterable[str]:
    model = phrasemill.load(out)
    types = [record_type.name for record_type in model.list_models().models[0].record_types]
    reader = ProductReader(draft.shape, draft.columns, types)
    # Later ones were sampled with only some of their variants.
    groups = draft.groups if draft.is_whole else draft.groups[:_SAMPLES]
    for group in groups[:: max(1, len(groups) // _SAMPLES)][:_SAMPLES]:
        with suppress(PhrasemillError):
            yield model.generate(reader.records(group)).text


def _print_part(heading: str, paragraphs: Iterable[str]) -> None:
    indent = "  " * bool(heading)
    for number, paragraph in enumerate(paragraphs):
        if heading and not number:
            print_result(f"\n{heading}")
        lines = textwrap.wrap(
            one_line(paragraph),
            100,
            initial_indent=indent,
            subsequent_indent=indent + "  ",
            break_long_words=False,
            break_on_hyphens=False,
        )
        print_result("\n".join(lines))


def _next_command(draft: Draft, source: Path, out: Path, encoding: str) -> str:
    copy = [header for header in map(read_header, draft.columns) if header.role == "copy"]
    column = min(copy, key=lambda header: header.rank).name if copy else "description"
    words = ["phrasemill", "generate", "--model", str(out), "--input", str(source)]
    words += ["--encoding", encoding] * (encoding != "utf-8")
    words += ["--seed", "1", "--into", column, "--output", f"described{source.suffix}"]
    return one_line(shlex.join(words))
