"""From a table's file to a bundle: what `init` does, on the command line and on the page."""

import shlex
from pathlib import Path

from phrasemill_core.columns import Formats
from phrasemill_core.columns.units import find_currency
from phrasemill_core.drafting.bundle import check_destination, write_bundle
from phrasemill_core.drafting.draft import Draft, draft_table
from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.exports.headers import usual_names
from phrasemill_core.tables import open_table
from phrasemill_core.tables.grids import Note
from phrasemill_core.text_files import file_error


def start_bundle(
    source: Path, out: Path, locale: str, currency: str, encoding: str, note: Note, force: bool
) -> Draft:
    try:
        formats = Formats(locale)
    except ValueError as error:
        raise InvalidArgumentError(f"--locale: {error}", field="locale") from error
    code = currency and find_currency(currency, formats.locale)
    if currency and not code:
        problem = f"--currency: {currency!r} is not a currency such as USD or EUR"
        raise InvalidArgumentError(problem, field="currency")
    check_destination(out, force)
    with open_table(source, usual_names(), encoding, note) as table:
        draft = draft_table(table, formats, code)
    _check_draft(draft, source, note)
    options = ["--locale", formats.locale, *(["--currency", code] if code else [])]
    write_bundle(draft, out, shlex.join(["phrasemill", "init", source.name, *options]))
    return draft


def _check_draft(draft: Draft, source: Path, note: Note) -> None:
    problems = [line for group in draft.groups for line in group if line.problem]
    for line in problems[:10]:
        note(f"row {line.number} is left out: {line.problem}")
    if not draft.rows:
        raise file_error(source, "there is a header, and no rows below it")
    if not draft.selection.said:
        skipped = ", ".join(f"{name} ({why})" for name, why in draft.selection.skipped.items())
        cause = (
            f"these are skipped: {skipped}" if skipped else "no row has a value that can be read"
        )
        raise file_error(source, f"there is nothing to say, since {cause}")
