"""The frames that may say an attribute: by its name, by how that ends, and by its form."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain
from typing import Any, NamedTuple

from phrasemill_core import dictionary
from phrasemill_core.columns.units import find_unit
from phrasemill_core.drafting.patterns import escaped
from phrasemill_core.english import indefinite_article, plural, singular
from phrasemill_core.exports.vocabulary import joined, read_data

_FIELD = re.compile(r"A (?:LABEL|STEM|PART)|LABELS|LABEL|STEM|PART")
_COUNTED = re.compile(r"(?:number|num|no)(?: of)? (.+)", re.I)
# An unknown word that is no longer is more often a term of trade than several words.
_LONGEST_WORD = 9
_FOUND_BY = {"~": "end", "=": "form"}


class Frame(NamedTuple):
    # As in en_attributes.yaml, but filled in. A sentence has a capital and no stop.
    text: str
    # The only values that it is for, if any.
    values: frozenset[str]
    # How it was found: "name", "end" or "form".
    found_by: str
    # Its place in the text, and whether that is after the product's measures.
    rank: int
    is_last: bool


def is_sentence(text: str) -> bool:
    """As against what follows "It"."""
    return not (text[0].islower() or text[0] == "(")


def _data() -> Any:
    return read_data(__name__.rpartition(".")[0], "en_attributes.yaml")


@cache
def words(key: str) -> frozenset[str]:
    return frozenset(_data()["WORDS"][key].split(", "))


def _parsed(line: str, found_by: str, rank: int, is_last: bool) -> Iterator[Frame]:
    for frame in line.split(" | "):
        values, _, text = frame.rpartition(" = ")
        keys = frozenset(joined(value) for value in values.split("/") if value)
        yield Frame(text, keys, found_by, rank, is_last)


@cache
def _table() -> dict[str, list[Frame]]:
    """By a name with its words run together, after its "~" or "=" if it has one."""
    table: dict[str, list[Frame]] = {}
    lines = [
        (part, *each) for part in ("FIRST", "LAST") for e in _data()[part] for each in e.items()
    ]
    for rank, (part, line, names) in enumerate(lines):
        for name in names.split(", "):
            mark = name[0] if name[0] in _FOUND_BY else ""
            frames = _parsed(line, _FOUND_BY.get(mark, "name"), rank, part == "LAST")
            table.setdefault(mark + _key(name), []).extend(frames)
    return table


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


@lru_cache(maxsize=1024)
def spelled(label: str) -> str:
    """`usb ports`, `max temp` and `batteryrating` as a sentence writes them."""
    is_run = len(label) > _LONGEST_WORD or label.startswith(("is", "has"))
    found = dictionary.parted(label) if is_run and " " not in label else label.split()
    forms = _data()["SHORT FORMS"] | dictionary.spellings()
    return " ".join(forms.get(word.lower()) or _as_initials(word) for word in found)


def _as_initials(word: str) -> str:
    is_unknown = word.isalpha() and 1 < len(word) < 5 and not dictionary.is_common(word.lower())
    return word.upper() if is_unknown and word.islower() and not find_unit(word) else word


def counted(label: str) -> str:
    """What a column counts: "stops" for "number of stops", and "USB ports" for itself."""
    if match := _COUNTED.fullmatch(label):
        return _plural(match[1])
    last = _last(label)
    return (
        label if (singular(last) != last and dictionary.is_common(last)) or find_unit(label) else ""
    )


def frames_for(label: str, role: str = "", own_nouns: frozenset[str] = frozenset()) -> list[Frame]:
    """The likeliest first. `own_nouns` say what the products are, and so name no part of them."""
    parts = label.split()
    conditions = (n for n in range(1, len(parts) - 1) if parts[n].lower() in words("conditions"))
    end = next(conditions, len(parts))
    if _key(label) in _table() or _is_quality(parts[end - 1].lower()):
        end = len(parts)
    tail = "".join(f" {escaped(word)}" for word in parts[end:])
    frames = _frames(" ".join(parts[:end]), role, own_nouns)
    return [frame._replace(text=frame.text + tail) for frame in frames]


def optional_frame(label: str) -> Frame:
    return next(_form("optional", spelled(label)))


def _frames(written: str, role: str, own_nouns: frozenset[str]) -> Iterator[Frame]:
    label = spelled(written).removesuffix(" option")
    stem, _, last = label.rpartition(" ")
    products = own_nouns | words("goods")
    if last in words("sorts") and singular(stem) in products:
        yield from _form("sort", label, stem)
    bare = re.sub(r"^(?:is|has|have) (?=\S)", "", label)
    labels = [bare, stem] if stem and last in words("idle") else [bare]
    known: list[Frame] = []
    for name in labels:
        known += _filled(_table().get(_key(name), ()), name, name.rpartition(" ")[0])
    # A bag's "bag material" is its own.
    role = last if last == "material" and singular(_last(stem)) in products else role
    known += _filled(_table().get(_key(role), ()), label, "")
    is_clause = label.startswith("number of") or (stem and _opens_with_verb(label.split()))
    endings = [] if is_clause else list(chain(*map(_endings, labels)))
    for frames, name, start in endings:
        known += _filled(frames, name, start)
    yield from known
    yield from _by_form(label, bare, is_listed=bool(known or endings))


def _endings(label: str) -> Iterator[tuple[list[Frame], str, str]]:
    """For each ending that the table has, the longest first: its frames, the label and its stem."""
    parts = label.split()
    for start in range(len(parts)):
        ending = _key(" ".join(parts[start:]))
        # What suits a cuff suits cuffs, but no number is "a points of".
        of_one = [one for one in _table().get(f"~{singular(ending)}", ()) if one.text[-1] != "}"]
        if frames := _table().get(f"~{ending}", of_one):
            yield frames, label, " ".join(parts[:start])


def _by_form(label: str, bare: str, is_listed: bool) -> Iterator[Frame]:
    first, *others = parts = bare.lower().split()
    has_preposition = not words("prepositions").isdisjoint(parts)
    describes = dictionary.is_adjective(first) or first in words("prepositions")
    if label.startswith("how to "):
        yield from _filled(_table()["instructions"], label, "")
    elif label.startswith(("has ", "have ")):
        yield from _form("owned", bare)
    elif parts[-1] == "by" and others:
        yield from _form("agent", bare)
    elif _opens_with_verb(parts):
        yield from _form("verb", bare)
        if others and not has_preposition:
            yield from _form("transitive", " ".join(others), first)
        yield from _form("verbphrase", bare)
    elif parts[-1] in words("prepositions") and describes:
        yield from _form("participle", bare)
    elif label != bare or (has_preposition and describes) or _is_quality(parts[-1]):
        yield from _form("adjective", bare)
    elif parts[-1] not in words("prepositions"):
        if counted(label):
            yield from _counting(counted(label))
        if others and _is_quality(first) and not has_preposition:
            yield from _form("owned", label)
        yield from () if has_preposition or is_listed else _by_class(label)
        if not (has_preposition or is_listed) and dictionary.noun_class(parts[-1]) != "stuff":
            yield from _form("part", label)
        yield from _form("choice", label)
        yield from _form("nouns" if dictionary.is_plural(parts[-1]) else "noun", label)
    yield from _form("other", label)


def _by_class(label: str) -> Iterator[Frame]:
    """Frames that put the value before the noun, which reads better than "Its noun is"."""
    stem, _, last = label.rpartition(" ")
    is_sort = last in ("type", "kind") and bool(stem)
    if is_sort and singular(_last(stem)) in words("goods"):
        return
    label = stem if is_sort else label
    noun = _last(label)
    kind = dictionary.noun_class(noun)
    is_counted = dictionary.takes_article(noun) or not dictionary.is_uncounted(noun)
    if dictionary.is_plural(noun):
        yield from _form("things", label) if kind == "thing" else ()
    elif kind in ("thing", "aspect") and noun not in words("named"):
        yield from _form(kind if is_counted else "quality", label)
    # A "water type" is no water that the product uses.
    elif kind == "stuff" and not is_sort:
        yield from _form("stuff", label)


def _counting(label: str) -> Iterator[Frame]:
    most, _, rest = label.partition(" ")
    is_most = most == "maximum" and bool(rest)
    form = "people" if dictionary.noun_class(_last(label)) == "person" else "counted"
    return _form(f"most {form}", rest) if is_most else _form(form, label)


def _opens_with_verb(parts: list[str]) -> bool:
    """As "Can be folded" and "Converts to" do."""
    is_phrasal = singular(parts[0]) != parts[0] and parts[-1] in words("prepositions")
    return parts[0] in words("verbs") or parts[:2] == ["can", "be"] or is_phrasal


def _is_quality(word: str) -> bool:
    return dictionary.is_adjective(word) and not dictionary.is_noun(word)


def _form(form: str, label: str, stem: str = "") -> Iterator[Frame]:
    return _filled(_table()[f"={_key(form)}"], label, stem)


def _filled(frames: Iterable[Frame], label: str, stem: str) -> Iterator[Frame]:
    part = stem if dictionary.is_thing(_last(stem)) else ""
    fields = {"LABEL": label, "LABELS": _plural(label), "STEM": stem, "PART": part}
    fields |= {f"A {key}": _with_article(text) for key, text in fields.items()}
    for frame in frames:
        used = _FIELD.findall(frame.text)
        if not all(map(fields.__getitem__, used)):
            continue
        text = frame.text
        noun = re.search(r"\ba (?=(?:\{\w*\} )?(LABEL|STEM|PART)$)", text)
        if noun and dictionary.is_plural(_last(fields[noun[1]])):
            text = text[: noun.start()] + text[noun.end() :]
        text = re.sub(r"\ba (?=LABEL\b)", f"{indefinite_article(label)} ", text)
        text = _FIELD.sub(lambda field: escaped(fields[field[0]]), text)
        start = text[0].upper() if text.endswith(".") else text[0].lower()
        yield frame._replace(text=start + text[1:].removesuffix("."))


def _last(label: str) -> str:
    return label.rpartition(" ")[2].lower()


def _plural(label: str) -> str:
    last = label.rpartition(" ")[2]
    is_kept = singular(last) != last or not last.islower()
    return label if is_kept else label.removesuffix(last) + plural(last)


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
