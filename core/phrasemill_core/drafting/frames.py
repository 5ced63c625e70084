"""The frames that may say an attribute: by its name, by how that ends, and by its grammar."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

from phrasemill_core import dictionary
from phrasemill_core.columns.units import find_unit
from phrasemill_core.drafting.patterns import escaped
from phrasemill_core.english import indefinite_article, plural, singular
from phrasemill_core.exports.vocabulary import joined, read_data

_FIELD = re.compile(r"A (?:LABEL|STEM)|LABEL|STEM|PART")
_COUNTED = re.compile(r"(?:number|num|no)(?: of)? (.+)", re.I)
# An unknown word that is no longer is more often a term of trade than several words.
_LONGEST_WORD = 9
_FIGURE = "{figure}"
_FOUND_BY = {"~": "end", "=": "form"}


class Frame(NamedTuple):
    # As in en_attributes.yaml, but filled in. A sentence has a capital and no stop.
    text: str
    # The only values that it is for, if any.
    values: frozenset[str]
    # How it was found: "name", "end" or "form".
    found_by: str
    # Its place in the text, and the part of the file that holds it.
    rank: int
    section: str


def is_sentence(text: str) -> bool:
    """As against what follows "It"."""
    return not (text[0].islower() or text[0] == "(")


def _data() -> Any:
    return read_data(__name__.rpartition(".")[0], "en_attributes.yaml")


@cache
def words(key: str) -> frozenset[str]:
    return frozenset(_data()["WORDS"][key].split(", "))


@cache
def _table() -> dict[str, list[Frame]]:
    """By a name with its words run together, after its "~" or "=" if it has one."""
    data = _data()
    lines = [(part, *each) for part in ("FIRST", "LAST") for e in data[part] for each in e.items()]
    lines += [("KNOWN", f"{{{trait}}}", names) for trait, names in data["KNOWN"].items()]
    table: dict[str, list[Frame]] = {}
    for rank, (section, line, names) in enumerate(lines):
        for name in names.split(", "):
            mark = name[0] if name[0] in _FOUND_BY else ""
            for frame in line.split(" | "):
                values, _, text = frame.rpartition(" = ")
                keys = frozenset(joined(value) for value in values.split("/") if value)
                found = Frame(text, keys, _FOUND_BY.get(mark, "name"), rank, section)
                table.setdefault(mark + _key(name), []).append(found)
    return table


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


@lru_cache(maxsize=1024)
def spelled(label: str) -> str:
    """`usb ports`, `max temp` and `batteryrating` as a sentence writes them."""
    is_run = len(label) > _LONGEST_WORD or label.startswith(("is", "has"))
    found = dictionary.parted(label) if is_run and " " not in label else label.split()
    forms = _data()["SHORT FORMS"] | dictionary.spellings()
    return " ".join(forms.get(word.lower()) or word for word in found)


def counted(label: str) -> str:
    """What a column counts: "stops" for "number of stops", and "USB ports" for itself."""
    if match := _COUNTED.fullmatch(label):
        last = match[1].rpartition(" ")[2]
        is_kept = singular(last) != last or not last.islower()
        return match[1] if is_kept else match[1].removesuffix(last) + plural(last)
    last = _last(label)
    is_plural = singular(last) != last and dictionary.is_common(last)
    return label if is_plural or find_unit(label) else ""


def frames_for(
    written: str, role: str = "", own_nouns: frozenset[str] = frozenset()
) -> list[Frame]:
    """The likeliest first. `own_nouns` say what the products are, and so name no part of them."""
    label = spelled(written).removesuffix(" option")
    bare = re.sub(r"^(?:is|are|has|have) (?=\S)", "", label)
    stem, _, last = bare.rpartition(" ")
    # A bag's "bag material" is its own.
    role = last if last == "material" and singular(_last(stem)) in own_nouns else role
    frames = [frame for key in (written, bare, role) for frame in _found(_key(key), bare, stem)]
    parts = bare.split()
    for start in range(len(parts)) if not _opens_with_verb(parts) else ():
        frames += _found("~" + _key(" ".join(parts[start:])), bare, " ".join(parts[:start]))
    return list(dict.fromkeys([*frames, *_by_form(label, bare)]))


def is_listed(label: str) -> bool:
    frames = (frame for frame in frames_for(label) if frame.found_by != "form")
    return label in words("parts") or any(frame.text != _FIGURE for frame in frames)


def takes_figures(label: str) -> bool:
    return any(frame.text == _FIGURE for frame in frames_for(label))


def optional_frame(label: str) -> Frame | None:
    """For a thing that the shopper may pick or do without."""
    label = spelled(label)
    return next(_found("=optional", label)) if dictionary.takes_article(label) else None


def _by_form(label: str, bare: str) -> Iterator[Frame]:
    first, *others = parts = bare.lower().split()
    is_quality = dictionary.is_quality(parts[-1])
    # "Good with kids", but not "Light on top".
    is_fit_for = (
        first in words("fit for") and len(others) > 1 and others[0] in words("prepositions")
    )
    if label.startswith(("has ", "have ")):
        yield from _found("=owned", bare)
    elif others == ["by"] and first.endswith("ed"):
        yield from _found("=agent", bare)
    elif _opens_with_verb(parts):
        # Alone, "Floats" may be what it does or what it has.
        yield from _found("=verb", bare) if others else ()
    elif label != bare or (is_quality and not others) or is_fit_for:
        yield from _found("=adjective", bare)
    elif _COUNTED.fullmatch(label):
        yield from _found("=counted", counted(label))
    elif singular(parts[-1]) != parts[-1] and dictionary.takes_article(singular(parts[-1])):
        # One thing is not "showers", so it has them.
        yield from _found("=owned", label) if words("prepositions").isdisjoint(parts) else ()
    elif not others:
        yield from _found("=part", label, label)


def _opens_with_verb(parts: list[str]) -> bool:
    return parts[0] in words("verbs") or parts[:2] == ["can", "be"]


def _found(key: str, label: str, stem: str = "") -> Iterator[Frame]:
    fields = {"LABEL": label, "STEM": stem, "PART": stem if stem in words("parts") else ""}
    fields |= {f"A {name}": _with_article(text) for name, text in fields.items()}
    frames: Iterable[Frame] = _table().get(key, ())
    for frame in frames:
        if all(map(fields.__getitem__, _FIELD.findall(frame.text))):
            text = re.sub(r"\ba (?=LABEL\b)", f"{indefinite_article(label)} ", frame.text)
            text = _FIELD.sub(lambda field: escaped(fields[field[0]]), text)
            start = text[0].upper() if text.endswith(".") else text[0].lower()
            yield frame._replace(text=start + text[1:].removesuffix("."))


def _last(label: str) -> str:
    return label.rpartition(" ")[2].lower()


def _with_article(thing: str) -> str:
    last = _last(thing)
    is_unknown = (
        " " in thing
        and thing[-1] != "s"
        and thing.endswith(last)
        and not dictionary.is_common(last)
    )
    is_bare = (dictionary.takes_article(last) or is_unknown) and not thing.startswith(("a ", "an "))
    return f"{indefinite_article(thing)} {thing}" if is_bare else thing
