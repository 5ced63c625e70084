"""What a column's name says of it: its role, its unit or currency, and whether it is internal."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import pairwise
from unicodedata import normalize

from babel.localedata import exists

from phrasemill_core.columns.units import find_currency, find_unit
from phrasemill_core.dictionary import is_adjective, is_common, is_noun
from phrasemill_core.exports.vocabulary import (
    joined,
    listed,
    meanings,
    names,
    spaced,
    spellings,
    words_of,
)

MONEY_ROLES = ("price", "net price", "sale price", "former price", "rent", "nightly")
SIDES = ("length", "width", "height", "depth")
MEASURE_ROLES = (*SIDES, "diameter", "weight", "capacity", "power", "area")
ZERO_IS_UNKNOWN = (
    *MONEY_ROLES,
    *MEASURE_ROLES,
    "discount",
    "surcharge",
    "markup",
    "built",
    "year",
    "pages",
)

# A header keeps one of these roles in the plural, or before a slash: "Material / ingredients".
_DESCRIBING_ROLES = ("brand", "color", "size", "material", "pattern", "style", "category")

_ASIDE = re.compile(r"\s*[(\[]([^()\[\]]*(?:\(\w\))?)[)\]]")
_OTHER_WORD = re.compile(r"(?<=[A-Za-z]{3})/[A-Za-z]{3,}(?= [A-Za-z]+\s*$)")
_QUALIFIER = re.compile(r"(?![a-z]{2}$)[A-Za-z][A-Za-z\d .]+")
_REMARK = re.compile(r"(?![01] ?[/=])\d.{1,20}")
_RATE = re.compile(
    r"(?:(?P<noun>price|rate|rent|rental|hire)|(?P<sign>[$£€]))(?: ?/ ?| per )(?P<per>[\w ²]{1,14})"
    r"|(?P<time>hour|half day|day|dai|night|weekend|week|month)(?:ly)? (?:rate|price|rental|hire)",
    re.I,
)
# "g/100ml" is grams, per 100ml.
_PER_AMOUNT = re.compile(r"(?<=[a-zA-Z]) ?(?:/|per) ?(?=\d|serving)")
_AXES = re.compile(r"\b[LWHD](?: ?[x×] ?[LWHD]){1,2}\b", re.I)
_PER = re.compile(r" ?/ ?| per |\(")
_LANGUAGE = re.compile(r"[-_. (\[]+([a-z]{2})(?:[-_][A-Z]{2}(?:-[a-z]+)?[)\]]?|[)\]])?$")
_NO_QUANTITIES = ("total", "max", "maximum", "min", "minimum", "avg", "average")
# Two letters that are more often a word or a unit than a language.
_NOT_LANGUAGES = ("id", "to", "be", "as", "no", "so", "or", "km", "ml", "kw", "os", "am", "ms")


@dataclass(frozen=True)
class Header:
    name: str
    # The name as a sentence may say it.
    label: str
    role: str = ""
    # Among columns of one role, the lowest is the likeliest to be meant.
    rank: int = 0
    unit: str = ""
    currency: str = ""
    language: str = ""
    is_custom: bool = False
    is_of_variant: bool = False
    # What its brackets add that is no unit and no word of the label: "1-5" in "Heat (1-5)".
    remark: str = ""
    # Whether it is a price for an amount or a time, as in "$/lb" or "Daily rate".
    is_rate: bool = False
    # Whether it holds one option's values, as `product_variation_option_Size` does.
    is_choice: bool = False
    # What it is, if no fact for a shopper: "an id", "a cost" and so on.
    internal: str = ""
    # Whether that rests only on a word such as "index", which an attribute's name may hold too.
    is_doubtful: bool = False

    @property
    def holds_slugs(self) -> bool:
        """Shopify exports its standard attributes as `v-neck`, whatever the shop shows."""
        return ".metafields.shopify." in self.name


@lru_cache(maxsize=2048)
def read_header(name: str, subject: str = "", has_figures: bool = True) -> Header:
    """`subject` is what the rows are, so that among exhibitions `ExhTitle` is a title.

    Unless its cells hold figures, a header's last word is no unit.
    """
    text, header = _without_marks(name)
    if axes := _AXES.search(text):
        header = replace(header, remark=axes[0].upper().replace("X", "x"))
        text = text.replace(axes[0], "")
        text = text if _ASIDE.sub("", text).strip() else f"dimensions {text}"
    if rate := _rate(text, header):
        return rate
    # "Bag/Case material" is a bag material.
    parts = _parts(_OTHER_WORD.sub("", _ASIDE.sub("", text)))
    first = _parts(_ASIDE.sub("", text).partition("/")[0])
    parts = qualified = first if _role(first, subject)[0] in _DESCRIBING_ROLES else parts
    for aside in _ASIDE.finditer(text):
        for piece in map(str.strip, _PER_AMOUNT.sub(", per ", aside[1]).split(",")):
            if measured := _with_measure(header, piece.removeprefix("in ")):
                header = measured
            elif "(" in aside[0] and _REMARK.fullmatch(piece):
                header = replace(header, remark=piece)
            elif has_figures and _is_short_form(piece) and not _role(parts, subject)[0]:
                header = replace(header, unit=piece)  # One of a trade's own, as "spm" is.
            elif "(" in aside[0] and _QUALIFIER.fullmatch(piece) and not _is_idle(piece):
                # "Speed (max)" is a max speed, and "Fat (per serving)" fat per serving.
                added = _parts(piece)
                qualified = [*qualified, *added] if added[1:] else [*added, *qualified]
    # No qualifier changes what a name or a category is.
    if _role(parts, subject)[0] in ("", *MONEY_ROLES, *MEASURE_ROLES):
        parts = qualified
    is_of_variant = any(part.lower().startswith(("variant", "variation")) for part in parts[:2])
    is_open = has_figures and not (header.unit or _role(parts, subject)[0])
    if is_open and (found := _with_last_word(header, parts, subject)):
        header, parts = found
    if parts[1:] and parts[-1] == "1":
        parts = parts[:-1]
    words = words_of(text if words_of(text)[:1] == ("google",) else " ".join(parts))
    role, rank, parts = _role(parts, subject)
    if (role == "variation" or not parts) and header.unit.startswith(("mass", "area")):
        parts = []
        role = "weight" if header.unit.startswith("mass") else "area"
    if has_figures and not header.unit:
        implied = filter(None, map(meanings("implied units").get, words))
        header = replace(header, unit=find_unit(next(implied, "")))
    label = " ".join(_uncapitalised(part, name) for part in parts if part) or role or name
    header = replace(header, label=label, role=role, rank=rank, is_of_variant=is_of_variant)
    if text.startswith("_") and role != "price unit":
        return replace(header, role="", internal="a setting")
    if role:
        return header
    sure, likely = (_internal(words, section) for section in ("internal", "often internal"))
    is_doubtful = not sure and sum(word in meanings("often internal") for word in words) == 1
    return replace(header, internal=sure or likely, is_doubtful=is_doubtful)


def _rate(text: str, header: Header) -> Header | None:
    bare = _ASIDE.sub(
        lambda aside: " " + aside[1] if aside[1].startswith(("per ", "/")) else "", text
    )
    match = _RATE.fullmatch(bare.replace("_", " ").strip())
    if not match or joined(text) in meanings("roles"):
        return None
    per = (match["per"] or match["time"]).lower().replace("dai", "day").replace("m2", "m²")
    label = f"{(match['noun'] or 'price').lower()} per {per}"
    return replace(header, label=label, currency=match["sign"] or "", is_rate=True)


def _without_marks(name: str) -> tuple[str, Header]:
    """Takes off what an exporter puts before and after an attribute's name."""
    text, found = normalize("NFKC", name), {}
    for mark in ("prefixed", "custom", "chosen"):
        text, found[mark] = re.subn(rf"^(?:{names()[mark]})", "", text, flags=re.I)
    is_custom = bool(found["custom"]) or ".metafields." in name
    header = Header(name, "", is_custom=is_custom, is_choice=bool(found["chosen"]))
    match = _LANGUAGE.search(text)
    if match and match[1] not in _NOT_LANGUAGES and exists(match[1]) and not find_unit(match[1]):
        return text[: match.start()], replace(header, language=match[1])
    return text, header


def _parts(text: str) -> list[str]:
    words = spaced(re.sub(r"(?<=[a-z]{3})1$", " 1", text).replace("# of ", "number of "))
    words = re.sub(r" ?(?:#|\b[Nn]o\.)$", " number", words)
    # Among spaces, a hyphen is part of a word.
    marks = r"[\s./]+-?\s*|-(?=[A-Z]{3}$|[a-z]{1,2}$)" if " " in text.strip() else r"[\s./-]+"
    return re.split(marks, re.sub(r"^\{(.*)\}$", r"\1", words).strip(" *?:#."))


def _is_idle(aside: str) -> bool:
    return joined(aside) in spellings("idle asides") or ".metafields." in aside


def _is_short_form(aside: str) -> bool:
    is_word = is_common(aside) or _is_idle(aside) or aside in _NO_QUANTITIES
    return bool(re.fullmatch("[a-z]{3,4}", aside)) and not is_word


def _with_measure(header: Header, text: str) -> Header | None:
    if unit := find_unit(f"°{text}" if text in ("C", "F") else text):
        return replace(header, unit=unit)
    first, *others = _PER.split(text)
    # A unit such as L/min is said as it is written.
    if others and len(text) < 20 and (find_unit(first) or find_unit(others[0])):
        return replace(header, unit=text.replace("m2", "m²").replace("m3", "m³"))
    return replace(header, currency=text) if find_currency(text) else None


def _is_rate(pair: Sequence[str]) -> bool:
    units = list(map(find_unit, pair))
    return len(units) == 2 and all(units) and pair[0].lower() not in ("in", *_NO_QUANTITIES)


def _with_last_word(
    header: Header, parts: list[str], subject: str
) -> tuple[Header, list[str]] | None:
    """`weight_kg`, `Price in EUR` and `Variant Grams`; not `size M` or `number of cups`."""
    for length, joint in (2, " "), (2, "/"), (1, ""):
        written = joint.join(parts[-length:])
        # `flow_l_min` is in litres a minute, and not in minutes.
        if joint == "/" and not _is_rate(parts[-2:]):
            continue
        rest = parts[:-length]
        rest = rest[:-1] if rest[-1:] == ["in"] else rest
        role, _, words = _role(rest, subject)
        is_letter = len(written) == 1
        measured = _with_measure(header, written)
        measured = measured or (_with_measure(header, written.swapcase()) if is_letter else None)
        if measured is None:
            continue
        before = joined("".join(rest[-1:]))
        if measured.currency:
            is_meant = role in MONEY_ROLES or (bool(words) and written.isupper())
        elif not words:
            is_meant = not is_letter and measured.unit.startswith(("mass", "area"))
        else:
            is_size = is_letter and (
                role == "size" or written.lower() in "ahst" or len(before) == 1
            )
            is_preposition = written.lower() == "in" and (
                is_adjective(before) or not is_noun(before)
            )
            # As in "Harvest year" and "Total BTU".
            is_noun_itself = written.lower() in ("day", "month", "year") or before in _NO_QUANTITIES
            is_counted = before in ("of", "per", "number") or before.isdigit()
            is_meant = not (is_size or is_preposition or is_noun_itself or is_counted)
        if is_meant:
            return measured, rest
    return None


def _role(parts: list[str], subject: str) -> tuple[str, int, list[str]]:
    """The role, its rank, and the words that are left once the neutral ones are gone."""
    for dropped in range(len(parts) + 1):
        key = joined(" ".join(parts[dropped:]))
        # Shops number their categories, and the lines of their copy.
        unnumbered = key.rstrip("0123456789")
        # `PRODUCTTYPE` does not show where its words part.
        starts = [*_neutral_words(), *(subject[:end] for end in range(3, len(subject) + 1))]
        bare = [key.removeprefix(start) for start in starts if parts[dropped:] == parts[-1:]]
        for spelling in (key, *bare, unnumbered, key.removesuffix("s") * _may_be_plural(key)):
            role = meanings("roles").get(spelling, "")
            if role and (spelling != unnumbered or key == spelling or role in ("category", "copy")):
                rank = [joined(entry) for entry in listed("roles", role)].index(spelling)
                return role, rank + dropped, parts[dropped:]
        word = joined(parts[dropped]) if parts[dropped:] else ""
        is_subject = len(word) > 2 and subject.startswith(word)
        if word not in _neutral_words() and not is_subject:
            break
    return "", 0, parts[dropped:]


@cache
def _neutral_words() -> list[str]:
    return [word for entry in listed("neutral") for word in entry.split()]


def _may_be_plural(key: str) -> bool:
    return meanings("roles").get(key.removesuffix("s")) in _DESCRIBING_ROLES


def _uncapitalised(word: str, name: str) -> str:
    """`RAM` stays, unless the whole header is in capitals."""
    if "-" in word:
        return "-".join(_uncapitalised(piece, name) for piece in word.split("-"))
    if len(word) == 1 and not name.isupper():
        return word
    is_short_form = word[1:] != word[1:].lower() and not (
        word[4:].isupper() and is_common(word.lower())
    )
    return word if is_short_form and (len(word) < 4 or not name.isupper()) else word.lower()


def _internal(words: Sequence[str], section: str) -> str:
    phrases = [*words, *map("".join, pairwise(words)), "".join(words)]
    known = meanings(section)
    if len(words) == 1 and not is_common(words[0]):
        # Words that have run together, as in `COSTPRICE` or `Lagerort`.
        (word,), short = words, listed("compounds")
        phrases += [part for part in known if len(part) > 4 and word.startswith(part)]
        phrases += [part for part in short if re.fullmatch(f"{part}.*|.{{3,}}{part}", word)]
    found = {known.get(phrase) for phrase in phrases}
    return next((reason for reason in names()[section] if reason in found), "")


def subject_of(columns: Sequence[str]) -> str:
    """What the rows are, if the first column tells: `ExhibitionID` gives "exhibition"."""
    match = re.fullmatch(r"([a-z]{3,})id", joined(columns[0])) if columns else None
    return match[1] if match else ""


def usual_names() -> list[str]:
    """Names by which a table's header can be told from a title above it."""
    return [
        name
        for role in ("name", "handle", "id", "brand", "price")
        for name in listed("roles", role)
    ]
