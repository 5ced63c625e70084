"""What `init` would say of each column by itself, for a trained model to fall back on."""

from collections.abc import Sequence
from dataclasses import dataclass

from phrasemill_core.columns import Column, Formats
from phrasemill_core.drafting.profiles import profile_records
from phrasemill_core.drafting.selection import select
from phrasemill_core.drafting.sentences import Sentence, Writer
from phrasemill_core.drafting.style import Style
from phrasemill_core.drafting.subjects import find_subject
from phrasemill_core.exports.shape import Shape
from phrasemill_core.records import Record


@dataclass(frozen=True)
class Fallbacks:
    """Every column of the rows is a key of either `columns` or `skipped`."""

    # The column that names a row, or "".
    name: str
    columns: dict[str, Column]
    # For a column that cannot be read until it is declared, the key: "currency", "unit" and so on.
    needs: dict[str, str]
    # Why each is no fact for a reader: "an id", "a cost" and so on.
    skipped: dict[str, str]
    # Sentences that say the name, and may say more. The last says it alone.
    openings: list[Sentence]
    # For each column but the name, sentences that say it and nothing else, to be tried in order.
    sentences: dict[str, list[Sentence]]


def draft_fallbacks(
    rows: Sequence[Sequence[Record]], locale: str = "en_US", currency: str = ""
) -> Fallbacks:
    formats = Formats(locale)
    style = Style(formats.language)
    profiles = profile_records(rows)
    headers = [profile.header for profile in profiles.values()]

    def first(role: str) -> str:
        return next((header.name for header in headers if header.role == role), "")

    prices = {role: first(role) for role in ("price", "currency") if first(role)}
    shape = Shape(name=first("name"), prices=prices, currency=currency)
    selection = select(profiles, shape, style, formats.locale, headers)
    writer = Writer(selection, find_subject(selection, style, ""), style, formats)
    others = [each for each in selection.said if each.role != "name"]
    sentences = {each.column.name: writer.alone(each) for each in others}
    return Fallbacks(
        shape.name,
        {each.column.name: each.column for each in selection.said},
        {each.column.name: each.needs for each in selection.said if each.needs},
        selection.skipped,
        writer.openings(),
        sentences,
    )
