"""What a column's name says of it: its role, its unit or currency, and whether it is internal."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import pairwise
from unicodedata import normalize

from babel.localedata import exists

from phrasemill_core.columns.units import find_currency, find_unit
from phrasemill_core.exports.vocabulary import joined, listed, meanings, names, spaced, words_of

MONEY_ROLES = ("price", "net price", "sale price", "former price", "rent", "nightly")
SIDES = ("length", "width", "height", "depth")
MEASURE_ROLES = (*SIDES, "diameter", "weight", "capacity", "power", "area", "screen", "storage")
ZERO_IS_UNKNOWN = (*MONEY_ROLES, *MEASURE_ROLES, "discount", "surcharge", "built", "year", "pages")

_ASIDE = re.compile(r"\s*[(\[]([^()\[\]]*)[)\]]")
_RUN_TOGETHER = re.compile(r"(option|attribute)(?=name|value|group)", re.I)
_LANGUAGE = re.compile(r"[-_. (\[]+([a-z]{2})(?:[-_][A-Z]{2}(?:-[a-z]+)?[)\]]?|[)\]])?$")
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
    # What it is, if no fact for a shopper: "an id", "a cost" and so on.
    internal: str = ""


@dataclass(frozen=True)
class Pair:
    """Two columns that hold an attribute's name and its value."""

    name: str
    value: str
    is_choice: bool
    # The marks between a cell's values, if it may hold several.
    marks: str
    # The columns that belong to it, such as "Attribute 1 default".
    others: tuple[str, ...]
    shown: str


@lru_cache(maxsize=2048)
def read_header(name: str, subject: str = "") -> Header:
    """`subject` is what the rows are, so that among exhibitions `ExhTitle` is a title."""
    text, count = re.subn(rf"^(?:{names()['custom']})", "", normalize("NFKC", name), flags=re.I)
    header = Header(name, "", is_custom=bool(count) or ".metafields." in name)
    match = _LANGUAGE.search(text)
    if match and match[1] not in _NOT_LANGUAGES and exists(match[1]):
        text, header = text[: match.start()], replace(header, language=match[1])
    for aside in _ASIDE.findall(text):
        header = _with_measure(header, aside.removeprefix("in ")) or header
    parts = re.split(
        r"[\s./-]+", spaced(_ASIDE.sub("", text).replace("# of ", "number of ")).strip(" *?:#")
    )
    header = replace(header, is_of_variant=parts[0].lower().startswith("variant"))
    if not _role(parts, subject)[0] and (measured := _with_last_word(header, parts, subject)):
        header, parts = measured
    role, rank, parts = _role(parts, subject)
    if not role and not parts and header.unit.startswith(("mass", "area")):
        role = "weight" if header.unit.startswith("mass") else "area"
    label = " ".join(_uncapitalised(part, name) for part in parts) or role or name
    internal = "" if role else _internal(name, parts)
    return replace(header, label=label, role=role, rank=rank, internal=internal)


def _with_measure(header: Header, text: str) -> Header | None:
    if unit := find_unit(text):
        return replace(header, unit=unit)
    return replace(header, currency=text) if find_currency(text) else None


def _with_last_word(
    header: Header, parts: list[str], subject: str
) -> tuple[Header, list[str]] | None:
    """`weight_kg`, `Price in EUR` and `Variant Grams`; not `built in`, `size M` or `price all`."""
    for length in (2, 1):
        written = " ".join(parts[-length:])
        rest = parts[:-length]
        rest = rest[:-1] if rest[-1:] == ["in"] else rest
        role, _, words = _role(rest, subject)
        measured = _with_measure(header, written)
        if measured is None:
            continue
        if measured.currency:
            is_meant = role in MONEY_ROLES or (bool(words) and written.isupper())
        elif role in MEASURE_ROLES:
            is_meant = True
        else:
            is_alone = not words and not measured.unit.startswith(("mass", "area"))
            is_meant = len(written) > 1 and written.lower() != "in" and not is_alone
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
        for spelling in (key, *bare, unnumbered):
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


def _uncapitalised(word: str, name: str) -> str:
    """`RAM` stays, unless the whole header is in capitals."""
    is_short_form = word[1:] != word[1:].lower() and (len(word) < 5 or not word.isupper())
    return word if is_short_form and (len(word) < 4 or not name.isupper()) else word.lower()


def _internal(name: str, parts: list[str]) -> str:
    if name.startswith("_"):
        return "a setting"
    whole = _ASIDE.sub("", name)
    words = words_of(whole if words_of(whole)[:1] == ("google",) else " ".join(parts))
    phrases = [*words, *map("".join, pairwise(words))]
    known = meanings("internal")
    if len(words) == 1:
        # Words that have run together, as in `COSTPRICE` or `Lagerort`.
        (word,), short = words, listed("compounds")
        phrases += [part for part in known if len(part) > 4 and word.startswith(part)]
        phrases += [part for part in short if word.startswith(part) or word.endswith(part)]
    found = {known.get(phrase) for phrase in phrases}
    return next((reason for reason in names()["internal"] if reason in found), "")


def subject_of(columns: Sequence[str]) -> str:
    """What the rows are, if the first column tells: `ExhibitionID` gives "exhibition"."""
    match = re.fullmatch(r"([a-z]{3,})id", joined(columns[0])) if columns else None
    return match[1] if match else ""


def find_pairs(columns: Sequence[str]) -> list[Pair]:
    """`Option1 Name` with `Option1 Value`, `optionGroups` with `optionValues`, and their like."""
    kinds = meanings("pairs")
    stems: dict[tuple[str, ...], dict[str, str]] = {}
    for column in columns:
        words = words_of(_RUN_TOGETHER.sub(r"\1 ", re.sub(r"\((\w)\)", r"\1", column)))
        part = next((kinds[w] for w in words if kinds.get(w) in ("name", "value", "shown")), "")
        stem = tuple(word for word in words if kinds.get(word) != part)
        if any(kinds.get(word) in ("choice", "fact") for word in stem):
            stems.setdefault(stem, {}).setdefault(part, column)
    # As in a table of `sku`, `attribute` and `value`.
    lone_value = next((column for column in columns if joined(column) == "value"), None)
    pairs = []
    for stem, parts in stems.items():
        name = parts.get("name") or parts.get("")
        value = parts.get("value") or (lone_value if len(stem) == 1 else None)
        last = words_of(value or "")
        is_numbered = any(map(str.isdigit, stem))
        if not name or not value or ("description" in last and not is_numbered):
            continue
        is_plural = "(" in value or not {"values", "werte", "valeurs"}.isdisjoint(last)
        marks = ";" if "description" in last else "," * (is_plural and is_numbered)
        others = (c for c in columns if set(stem) <= set(words_of(c)) and c not in (name, value))
        is_choice = any(kinds.get(word) == "choice" for word in stem)
        pairs.append(Pair(name, value, is_choice, marks, tuple(others), parts.get("shown", "")))
    return pairs


def usual_names() -> list[str]:
    """Names by which a table's header can be told from a title above it."""
    return [
        name
        for role in ("name", "handle", "id", "brand", "price")
        for name in listed("roles", role)
    ]
