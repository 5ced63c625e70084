"""The stages of `init`, in order: sample, layout, profiles, selection, sentences."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from phrasemill_core.columns import Column, Formats
from phrasemill_core.columns.column import AMOUNTS
from phrasemill_core.columns.units import find_currency
from phrasemill_core.drafting.derived import with_derived
from phrasemill_core.drafting.layout import find_layout
from phrasemill_core.drafting.profiles import Profile, profile_products
from phrasemill_core.drafting.repeats import avoid_repeats
from phrasemill_core.drafting.said import Said, Selection
from phrasemill_core.drafting.sampling import sample_rows
from phrasemill_core.drafting.selection import select
from phrasemill_core.drafting.sentences import PRONOUN, Sentence, Writer
from phrasemill_core.drafting.style import Style
from phrasemill_core.drafting.subjects import Subject, find_subject
from phrasemill_core.exports.grouping import Line, LineReader, group_lines
from phrasemill_core.exports.headers import ZERO_IS_UNKNOWN, Header, read_header, subject_of
from phrasemill_core.exports.pairs import pair_columns
from phrasemill_core.exports.products import ProductReader
from phrasemill_core.exports.shape import Shape
from phrasemill_core.exports.tidying import DASH, headline
from phrasemill_core.exports.vocabulary import listed, names
from phrasemill_core.records import type_key
from phrasemill_core.tables import Table
from phrasemill_core.wording.sources import slot_source

# A row that adds only one of these to a product is no variant of it.
_OF_PRODUCT = ("name", "handle", "parent", "row kind", "category", "copy", "tags", "currency")
# Where this share of the titles run on after a comma or a dash, they are written to be found.
_STUFFED = 0.3


@dataclass(frozen=True)
class Draft:
    shape: Shape
    selection: Selection
    sentences: list[Sentence]
    formats: Formats
    style: Style
    rows: int
    # The sampled products' rows, and whether they are all that the table has.
    groups: list[list[Line]]
    is_whole: bool
    columns: list[str]


def draft_table(table: Table, formats: Formats, currency: str) -> Draft:
    sampled, rows = sample_rows(table)
    read = LineReader(table.columns)
    runs = [list(map(read, run)) for run in sampled]
    lines = [line for run in runs for line in run]
    columns = list(read.names.values())
    noun = subject_of(columns)
    headers = [read_header(column, noun) for column in columns]
    unwanted = _foreign(headers, formats, currency) | _internal_here(headers)
    shape = find_layout([h for h in headers if h.name not in unwanted], lines, currency)
    groups = [group for run in runs for group in _groups(run, shape, run is runs[0])]
    shape = _with_variants(shape, headers, groups)
    reader = ProductReader(shape, columns)
    profiles = profile_products(reader, list(filter(reader.is_product, groups)), noun)
    seen = list(dict.fromkeys([*columns, *reader.names.values()]))
    for name in (*unwanted, *pair_columns(columns)):
        profiles.pop(type_key(name), None)
    shape = with_derived(shape, profiles, len(groups))
    style = Style(formats.language)
    selection = select(profiles, shape, style, formats.locale, headers)
    selection.skipped.update(unwanted)
    subject = find_subject(selection, style, noun)
    avoid_repeats(selection, subject, style)
    sentences = Writer(selection, subject, style, formats).write()
    if any(slot_source(PRONOUN) in sentence.say for sentence in sentences):
        shape = replace(shape, pronoun=PRONOUN)
        profile = Profile(Header(PRONOUN, PRONOUN), Counter(["this pair"]))
        selection.said.append(Said(profile, Column(PRONOUN, case="lower"), PRONOUN))
    shape = _finished(shape, selection, [name for name in seen if name])
    shape = _with_tidying(shape, selection, subject, style)
    return Draft(
        shape, selection, sentences, formats, style, rows, groups, len(lines) == rows, columns
    )


def _with_variants(shape: Shape, headers: Sequence[Header], groups: list[list[Line]]) -> Shape:
    later = {key for group in groups for line in group[1:] for key in line.cells}
    return replace(
        shape,
        zero_is_unknown=[h.name for h in headers if h.role in ZERO_IS_UNKNOWN],
        of_variant=[
            h.name
            for h in headers
            if (type_key(h.name) in later or h.is_of_variant)
            and not (h.internal or h.role in _OF_PRODUCT)
        ],
    )


def _groups(run: Sequence[Line], shape: Shape, is_first: bool) -> list[list[Line]]:
    """A later run may start among the variants of a product that it lacks."""
    groups = group_lines(run, shape)
    name = type_key(shape.name)
    return [group for group in groups if is_first or not name or name in group[0].cells]


def _foreign(headers: Sequence[Header], formats: Formats, currency: str) -> dict[str, str]:
    """The columns that have a twin in the wanted language or currency."""
    foreign = {}
    for header in headers:
        twins = [h for h in headers if h.label == header.label and h is not header]
        if header.language not in ("", formats.language) and any(
            twin.language in ("", formats.language) for twin in twins
        ):
            foreign[header.name] = "in another language"
        codes = [find_currency(h.currency, formats.locale, currency) for h in (header, *twins)]
        if currency and codes[0] not in ("", currency) and currency in codes:
            foreign[header.name] = "in another currency"
    return foreign


def _internal_here(headers: Sequence[Header]) -> dict[str, str]:
    """A vendor is the brand, unless the table has a brand too."""
    labels = {header.label for header in headers}
    return {
        header.name: "perhaps internal"
        for header in headers
        if header.label in names()["internal beside"] and not header.is_custom
        if not labels.isdisjoint(listed("internal beside", header.label))
    }


def _finished(shape: Shape, selection: Selection, seen: list[str]) -> Shape:
    said = selection.said
    alternatives = [
        each.column.name
        for each in said
        if each.column.kind in AMOUNTS
        or each.role in ("color", "size")
        or (each.profile.is_option and each.role not in ("name", "availability", "audience"))
    ]
    alternatives += [other for other, name in selection.stand_ins.items() if name in alternatives]
    return replace(
        shape,
        lists=[each.column.name for each in said if each.column.kind == "list"],
        alternatives=alternatives,
        zero_is_unknown=list(
            dict.fromkeys(
                shape.zero_is_unknown + [e.column.name for e in said if e.role in ZERO_IS_UNKNOWN]
            )
        ),
        stand_ins=selection.stand_ins,
        prices=shape.prices | {e.role: e.column.name for e in said if e.role == "price unit"},
        seen=list(dict.fromkeys(seen + [each.column.name for each in said])),
    )


def _with_tidying(shape: Shape, selection: Selection, subject: Subject, style: Style) -> Shape:
    def named(*roles: str) -> list[str]:
        return [each.column.name for each in selection.said if each.role in roles]

    color = selection.of("color")
    heading = named("name", "category", PRONOUN) if subject.kind == "goods" else named("name")
    tidying: dict[str, list[str]] = {}
    for each in selection.said:
        for step in _steps(each, subject, style, selection):
            tidying.setdefault(step, []).append(each.column.name)
    return replace(
        shape,
        tidying=tidying,
        colors=named("color") if color and color.profile.is_option else [],
        too_little=heading if len(heading) < len(selection.said) else [],
    )


def _names_variants(name: Said, selection: Selection) -> bool:
    """As a feed's "Rain Jacket - Navy - M" does, whose colour and size have a sentence."""
    options = [one.profile.values for one in map(selection.of, ("color", "size")) if one]
    endings = {title: DASH.split(title)[1:] for title in name.profile.values}
    suffixed = [title for title, parts in endings.items() if parts]
    is_all = all(any(part in values for values in options) for t in suffixed for part in endings[t])
    return is_all and name.profile.share(suffixed) > _STUFFED


def _steps(each: Said, subject: Subject, style: Style, selection: Selection) -> Iterator[str]:
    """What its values need before they are sent."""
    yield from each.steps
    header, column = each.profile.header, each.column
    if each.role == "name" and style.is_english:
        yield "punctuated"
        titles = [title for title in each.profile.values if headline(title) != title]
        if subject.kind == "goods" and each.profile.share(titles) > _STUFFED:
            yield "headline"
        if _names_variants(each, selection):
            yield "no variant"
    if each.role == "size" or (each.profile.is_option and column.kind in ("text", "list")):
        yield "sizes"
    if each.role == "price unit" and style.is_english:
        yield "per"
    if column.unit == "mass-gram" and each.role == "weight" and column.decimal != ",":
        yield "kilograms"
    if "country" in header.label and style.is_english:
        yield "countries"
    yield from each.profile.steps
