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
from phrasemill_core.drafting import report
from phrasemill_core.drafting.draft import Draft
from phrasemill_core.drafting.starting import start_bundle
from phrasemill_core.errors import PhrasemillError
from phrasemill_core.exports.descriptions import copy_column
from phrasemill_core.exports.products import ProductReader
from phrasemill_core.model_folder import EDITOR_FILE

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
    bulk.collect_rarely()
    draft = start_bundle(source, out, locale, currency, encoding, print_note, force)
    _print_part("", report.guesses(draft))
    _print_part("It needs to be told:", report.questions(draft))
    _print_part("Samples:", _samples(draft, out))
    print_result(f"\nWrote {out}. Edit {out / EDITOR_FILE} to change the wording, and then run:")
    print_result(f"  {_next_command(draft, source, out, encoding)}")


def _samples(draft: Draft, out: Path) -> Iterable[str]:
    model = phrasemill.load(out)
    types = [record_type.name for record_type in model.list_models().models[0].record_types]
    reader = ProductReader(draft.shape, draft.columns, types)
    # Later ones were sampled with only some of their variants.
    groups = draft.groups if draft.is_whole else draft.groups[:_SAMPLES]
    for group in groups[:: max(1, len(groups) // _SAMPLES)][:_SAMPLES]:
        with suppress(PhrasemillError):
            if records := reader.records(group):
                yield model.generate(records).text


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
    column = copy_column(draft.columns)
    words = ["phrasemill", "generate", "--model", str(out), "--input", str(source)]
    words += ["--encoding", encoding] * (encoding != "utf-8")
    words += ["--seed", "1", "--into", column, "--output", f"described{source.suffix}"]
    return one_line(shlex.join(words))
