"""What `init` guessed, and what it needs to be told."""

from collections.abc import Iterator

from phrasemill_core.drafting.draft import Draft
from phrasemill_core.drafting.templates_file import EXAMPLES
from phrasemill_core.exports.headers import read_header
from phrasemill_core.exports.shape import Shape
from phrasemill_core.exports.vocabulary import joined, listed, names

_KIND_NAMES = {"text": "text", "flag": "yes or no", "name": "the name"}


def guesses(draft: Draft) -> Iterator[str]:
    products = f": {_counted(len(draft.groups), 'product')}" if draft.is_whole else ""
    tie = _tie(draft.shape) if any(group[1:] for group in draft.groups) else ""
    yield f"Read {_counted(draft.rows, 'row')}{products}{tie}."
    said = (
        f"{each.column.name} ({_KIND_NAMES.get(each.column.kind, each.column.kind)})"
        for each in draft.selection.said
        if each.column.name != draft.shape.pronoun
    )
    yield f"Says: {', '.join(said)}."
    for name in draft.shape.from_tags.values():
        yield f"Takes {name} from {draft.shape.tags}, where a product has no other."
    rules = [
        *draft.shape.sale_dates,
        *(draft.shape.prices.get(r, "") for r in ("discount", "markup")),
    ]
    for name in filter(draft.selection.skipped.__contains__, rules):
        yield f"Says no price where {name} applies, since the shopper may pay another."
    for other, name in draft.shape.stand_ins.items():
        yield f"Says {other} as {name}."
    reasons: dict[str, list[str]] = {}
    for name, reason in draft.selection.skipped.items():
        if name not in draft.shape.stand_ins:
            reasons.setdefault(reason, []).append(name)
    for reason, skipped in reasons.items():
        yield f"Skips ({reason}): {', '.join(skipped)}."


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _tie(shape: Shape) -> str:
    column = shape.parent or shape.children or shape.row_kind or shape.handle
    return f", with variants tied by {column or 'their position'}"


def questions(draft: Draft) -> Iterator[str]:
    wanting: dict[str, list[str]] = {}
    for each in draft.selection.said:
        wanting.setdefault(each.needs, []).append(each.column.name)
    for key, example in EXAMPLES.items():
        if columns := ", ".join(wanting.get(key, [])):
            yield {
                "currency": f"The currency of {columns}: run init again with --currency USD,",
                "unit": f"The unit of {columns}: add `{example}` in templates.yaml,",
                "order": f"Whether {columns} has the day first: add `{example}` in templates.yaml,",
                "decimal": f"The decimal mark of {columns}: add `{example}` in templates.yaml,",
            }[key] + " or the like. Until then it is not said."
    if not any(map(draft.selection.of, ("name", "make", "address"))):
        yield "Which column is the name, if any: give it `kind: name` and a sentence."
    yield from _language_notes(draft)


def _language_notes(draft: Draft) -> Iterator[str]:
    formats, headers = draft.formats, {joined(read_header(name).label) for name in draft.columns}
    found = [code for code in names()["languages"] if headers & set(listed("languages", code))]
    if formats.is_english and found:
        yield (
            f"The language: the headers look like {found[0]}, and the sentences are English. "
            f"Run init again with --locale {found[0]}_{found[0].upper()} to change them."
        )
    if not formats.is_english:
        stock = "only a few" if draft.style.is_stocked else "no"
        yield (
            f"Your own wording: there are {stock} stock sentences for {formats.locale}, so other "
            "columns are said as `Header: value`. Headers and values are not translated."
        )
