"""Whether a frame suits one value. In doubt it does not, since a detail is always true."""

import re
from functools import cache, lru_cache

from babel import Locale

from phrasemill_core import dictionary
from phrasemill_core.columns.units import find_unit, quantity_of
from phrasemill_core.drafting.frames import Frame, words
from phrasemill_core.english import singular
from phrasemill_core.exports.tidying import head_word
from phrasemill_core.exports.vocabulary import joined, listed

SLOT = re.compile(r"\{(\w*)(:\w+)?\}")
# These keep their capitals.
NAME_TRAITS = ("name", "place")

_NUMBER = re.compile(r"-?[\d.,]+(?:(?: to | ?[-–] ?)[\d.,]+)?")
_MEASURE = re.compile(r"\.?\d(?:[\d.,/x× –-]|to)*+(?P<unit>[^\d(,]{1,16})", re.I)
_SPAN = re.compile(r"\d+(?:\+| ?[-–] ?\d+| to \d+| and (?:up|over))(?: years)?", re.I)
YEARS = re.compile(r"(?:18|19|20)\d\d(?: ?[-–] ?\d{2,4})?")
_GRADE = re.compile(r"[A-Z]{1,3}[+-]{0,3}")
_WORD = re.compile(r"[^\W\d_]+")
# A remark, as in "Oak (veneer)" or "Shell: nylon".
_REMARK = re.compile(r"[(:;+&]|\. ")
_DERIVED = ("less", "free", "able", "proof", "safe", "friendly", "resistant", "repellent")
_QUANTITIES = {"concentr": "percent"}
_MOST_WORDS, _MOST_BEFORE_NOUN = 12, 3


@cache
def _countries() -> frozenset[str]:
    territories = Locale("en").territories
    return frozenset([*territories, *territories.values(), *listed("with the")])


@lru_cache(maxsize=8192)
def traits_of(text: str) -> frozenset[str]:
    """The slots of en_attributes.yaml that a value suits."""
    found = _WORD.findall(text.lower())
    count, head = len(text.split()), head_word(text)
    is_sentence = count > _MOST_WORDS or (count > 5 and text.endswith((".", "!")))
    is_number = bool(_NUMBER.fullmatch(text)) and not YEARS.fullmatch(text)
    measure = None if is_number else _MEASURE.fullmatch(text)
    unit = find_unit(measure["unit"].strip(" .")) if measure else ""
    is_code = bool(re.fullmatch(r"\S*\d\S*", text) or _GRADE.fullmatch(text))
    is_code = is_code and text.lower() not in dictionary.spellings()
    is_name = bool(found) and not (is_sentence or unit or found[0] in words("verbs"))
    has_words = is_name and not (is_code or _REMARK.search(text)) and len("".join(found)) > 1
    is_simple = has_words and words("prepositions").isdisjoint(found)
    is_common = all(map(dictionary.is_common, found))
    is_quality = dictionary.is_quality(head)
    is_order = count > 1 and "".join(found[:1]) in words("orders") and not head.endswith(_DERIVED)
    is_adjective = is_simple and dictionary.is_adjective(head) and count < 4 and not is_order
    # A list that was not split would lack its "and".
    is_one = ", " not in text
    tests = {
        "": not is_sentence,
        "name": is_name,
        # "Farm Raised" is none.
        "place": is_simple and text[0].isupper() and not (is_common or re.search(r"[\d/]", text)),
        "words": has_words,
        "plain": is_simple and is_common and not re.search(r"[\d/]", text),
        "adjective": is_adjective,
        "quality": is_adjective and head.endswith(_DERIVED),
        "nouns": has_words and not is_quality and {"and", "or"}.isdisjoint(found) and is_one,
        "uses": has_words and is_one and (dictionary.is_plural(head) or head.endswith("ing")),
        # "Oak frame" is no material, and neither is "Woven".
        "stuff": is_simple
        and is_one
        and not (is_quality or head in ("blend", "mix"))
        and words("parts").isdisjoint(map(singular, found)),
        "setting": text.lower() in ("indoor", "outdoor"),
        "order": is_order,
        "number": is_number,
        "count": is_number and "." not in text and text[0] != "-",
        "measure": unit,
        "figure": (is_code or re.search(r"\d", text)) and count < 7,
        "span": _SPAN.fullmatch(text),
        "year": re.fullmatch(r"(?:1[5-9]|20)\d\d", text),
    }
    traits = {trait for trait, holds in tests.items() if holds}
    traits |= {"place"} if text in _countries() else set()
    traits |= {_QUANTITIES.get(quantity_of(unit), quantity_of(unit))} if unit else set()
    return frozenset(traits)


def may_name_a_part(item: str) -> bool:
    """In a list of materials, "rayon tassel", "brass clips" and "22 momme" are none."""
    head = head_word(item)
    is_thing = dictionary.takes_article(head) or dictionary.is_plural(head)
    return " " in item and head.islower() and (is_thing or not dictionary.is_common(head))


def is_absent(value: str) -> bool:
    """Whether it says that there is none, or that nobody knows."""
    return value == "NA" or value.lower() in words("absent")


def noun_of(text: str) -> str:
    """What a frame's slot describes: "collar" in "has a {} collar"."""
    described = re.search(r"(?: a \{\w*\}|\{(?:plain|name)\})((?: [A-Za-z]+)+)$", text)
    return described[1].split()[-1].lower() if described else ""


def suit(frame: Frame, text: str, traits: frozenset[str]) -> str:
    """The frame as it says this value, or "" if it cannot."""
    if frame.values:
        return frame.text.replace("VALUE", text.lower()) if joined(text) in frame.values else ""
    slot = SLOT.search(frame.text)
    assert slot
    if slot[1] not in traits:
        return ""
    if slot[1] == "option" or frame.section == "KNOWN":
        return frame.text
    noun, own = noun_of(frame.text), _WORD.findall(text.lower())
    if noun and "measure" not in traits and not _can_precede(text):
        return ""
    # "Slim Fit" brings the frame's noun with it.
    if own[1:] and own[-1] == noun and frame.text.endswith(f"}} {noun}"):
        return frame.text.removesuffix(f" {noun}")
    spoken = [word for word in _WORD.findall(SLOT.sub("", frame.text).lower()) if len(word) > 3]
    is_echo = any(word[:4] == other[:4] for word in spoken for other in own)
    return "" if is_echo or any(noun in word for word in own if noun) else frame.text


def _can_precede(text: str) -> bool:
    parts = text.lower().split()
    is_clause = ", " in text or " + " in text or parts[0] in words("never before")
    return len(parts) <= _MOST_BEFORE_NOUN and not (is_clause or dictionary.is_plural(parts[-1]))
