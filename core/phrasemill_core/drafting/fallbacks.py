"""What `init` would say of each column by itself, for a trained model to fall back on."""

from collections.abc import Sequence
from dataclasses import dataclass

from phrasemill_core.columns import Column, Formats
from phrasemill_core.drafting.choosing import Leeway, word_clause
from phrasemill_core.drafting.clauses import Clause
from phrasemill_core.drafting.details import detail
from phrasemill_core.drafting.layout import find_layout
from phrasemill_core.drafting.patterns import Fitted, escaped
from phrasemill_core.drafting.profiles import profile_records
from phrasemill_core.drafting.said import Said, Selection
from phrasemill_core.drafting.selection import select
from phrasemill_core.drafting.sentences import Sentence, Writer
from phrasemill_core.drafting.stock import Stock
from phrasemill_core.drafting.style import Style
from phrasemill_core.drafting.subjects import find_subject, own_nouns
from phrasemill_core.exports.grouping import Line
from phrasemill_core.records import Record, type_key

# Their stock sentences are true only once an export's reader has checked or tidied them.
_SETTLED = ("sale price", "former price", "price unit")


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
    # Sentences that say several columns together, where all are left to say.
    joint: list[Sentence]
    # For each column but the name, in the order of a text: sentences that say it and nothing else,
    # to be tried in turn. A column that no frame suits has a detail instead, unless it is a flag.
    sentences: dict[str, list[Sentence]]
    details: dict[str, Sentence]


def draft_fallbacks(
    rows: Sequence[Sequence[Record]], locale: str = "en_US", currency: str = ""
) -> Fallbacks:
    formats = Formats(locale)
    style = Style(formats.language)
    profiles = profile_records(rows)
    headers = [profile.header for profile in profiles.values()]
    lines = [Line(0, {type_key(name): value for name, value in row}) for row in rows]
    shape = find_layout(headers, lines, currency)
    selection = select(profiles, shape, style, formats.locale, headers)
    subject = find_subject(selection, style, "")
    openings = Writer(selection, subject, style, formats).openings()
    others = [each for each in selection.said if each.role != "name"]
    patterns = [p for part in ("sentences", "measures", "options", "closings") for p in style[part]]
    plain = Stock(
        (one for one in others if one.role not in _SETTLED), subject, style, formats.locale
    )
    joint = plain.fit(patterns)
    # Where a role first comes in the stock sentences. A framed attribute comes after those that
    # say what and where a thing is, and before the rest.
    places = {role: at for at, one in reversed(list(enumerate(joint))) for role in one.roles}
    framed = len(plain.fit(style["sentences"])) - 0.5
    sentences, details = {}, {}
    for each in sorted(others, key=lambda one: places.get(one.role, framed)):
        stock = Stock([each], subject, style, formats.locale).fit(patterns)
        if worded := _up_to_whole(stock, each) or _framed(each, selection, style):
            sentences[each.column.name] = worded
        elif each.column.kind != "flag":
            details[each.column.name] = Sentence(detail(each, style).text)
    return Fallbacks(
        shape.name,
        {each.column.name: each.column for each in selection.said},
        {each.column.name: each.needs for each in selection.said if each.needs},
        selection.skipped,
        openings,
        [Sentence(one.text) for one in joint if len(one.roles) > 1],
        sentences,
        details,
    )


def _up_to_whole(fitted: list[Fitted], each: Said) -> list[Sentence]:
    """Up to the first that says it whatever value it has, or none."""
    end = next((place + 1 for place, one in enumerate(fitted) if each.role in one.roles), 0)
    return [Sentence(one.text) for one in fitted[:end]]


def _framed(each: Said, selection: Selection, style: Style) -> list[Sentence]:
    leeway = Leeway(own_nouns(each, selection), may_close=False)
    clause = style.is_english and word_clause(each.profile, each.column, each.frame_role, leeway)
    if not clause:
        return []
    if each.column.kind != "flag":
        each.column = clause.column
        return [Sentence(_whole(clause, clause.text))]
    yes, no = map(clause.phrase, ("true", "false"))
    return [
        Sentence(_whole(clause, escaped(phrase)), (each.column.name, answer))
        for answer, phrase in (("yes", yes), ("no", no or _denied(yes)))
    ]


def _whole(clause: Clause, text: str) -> str:
    return f"It {text}." if clause.is_predicate else f"{text}."


def _denied(predicate: str) -> str:
    verb, _, rest = predicate.partition(" ")
    if verb in ("is", "was", "can"):
        return f"{verb} not {rest}".replace("can not", "cannot")
    return f"does not {'have' if verb == 'has' else verb.removesuffix('s')} {rest}"
