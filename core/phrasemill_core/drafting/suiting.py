"""Whether a frame suits one value, and how the two are then worded."""

import re
from functools import lru_cache
from typing import NamedTuple

from phrasemill_core import dictionary
from phrasemill_core.columns.units import find_unit, quantity_of
from phrasemill_core.drafting.frames import Frame, is_sentence, words
from phrasemill_core.english import singular
from phrasemill_core.exports.tidying import before_noun, head_word
from phrasemill_core.exports.vocabulary import joined

SLOT = re.compile(r"\{(\w*)(:\w+)?\}")
# These keep their capitals.
NAME_TRAITS = ("name", "place")

_NUMBER = re.compile(r"-?[\d.,]+(?:(?: to | ?[-–] ?)[\d.,]+)?")
_AMOUNT = re.compile(
    r"(?:(?:up to|approx\.?|about|around|over|under|max\.?) |[-+±~<>≤≥])?\.?\d"
    r"(?:[\d.,/x×+ –-]|to)*+(?P<unit>[^\d(,]{1,16}?)(?:[\d(,/].{0,40})?",
    re.I,
)
_SPAN = re.compile(r"\d+(?:\+| ?[-–] ?\d+| to \d+| \w+ ?\+| and (?:up|over))(?: \w+)?", re.I)
YEARS = re.compile(r"(?:18|19|20)\d\d(?: ?[-–] ?\d{2,4})?")
_DECADE = re.compile(r"(?:18|19|20)\d0s")
_GRADE = re.compile(r"[A-Z]{1,3}[+-]{0,3}")
_WORD = re.compile(r"[^\W\d_]+")
_DERIVED = ("ed", "less", "free", "able", "proof", "safe", "friendly", "resistant", "repellent")
_BEFORE_NOUNS = ("", "words", "plain", "amount", "figure", "stuff", "word")
_QUANTITIES = {"concentr": "percent"}
_MOST_WORDS, _MOST_BEFORE_NOUN = 12, 5


class Item(NamedTuple):
    """One value as its column says it."""

    text: str
    traits: frozenset[str]


class Wording(NamedTuple):
    # A frame's text, and what goes in its slot if it has one.
    text: str
    filler: str = ""


@lru_cache(maxsize=8192)
def traits_of(text: str) -> frozenset[str]:
    """The slots of en_attributes.yaml that a value suits."""
    found = _WORD.findall(text.lower())
    count, head = len(text.split()), head_word(text)
    is_sentence = count > _MOST_WORDS or (count > 5 and text.endswith((".", "!")))
    is_number = bool(_NUMBER.fullmatch(text)) and not YEARS.fullmatch(text)
    amount = None if is_number or _DECADE.match(text) else _AMOUNT.fullmatch(text)
    is_code = bool(re.fullmatch(r"\S*\d\S*", text) or _GRADE.fullmatch(text))
    # "18k Gold" has words, and "60 minutes" has none.
    is_worded = not (text[0].isdigit() or amount) or any(
        map(_is_content, found[text[0].isalpha() :])
    )
    has_words = len("".join(found)) > 1 and is_worded and not (is_code or is_sentence)
    is_quality = dictionary.is_adjective(head) and head == "".join(found[-1:])
    is_derived = is_quality and head.endswith(_DERIVED)
    is_order = count > 1 and "".join(found[:1]) in words("orders")
    # "Hand washable" is none, and "Keep refrigerated" is one.
    is_order = is_order and (not is_derived or found[0] == "keep")
    is_adjective = has_words and is_quality and count < 4 and not is_order
    is_measure = amount and not any(map(_is_content, found))
    is_noun = dictionary.is_noun(head) or not is_quality
    is_degree = head in words("degrees")
    tests = {
        "": not is_sentence,
        "name": found and not (is_sentence or amount),
        "place": found and not is_sentence and not re.search(r"\d", text),
        "words": has_words,
        "word": (has_words and count == 1 and not is_degree) or _GRADE.fullmatch(text),
        "phrase": found and count > 1 and not amount,
        "plain": has_words and not is_order and all(map(dictionary.is_common, found)),
        "adjective": is_adjective,
        # As "listed for wet locations" is, too.
        "character": has_words and dictionary.is_adjective(head) and count < 7 and not is_degree,
        "quality": is_adjective and is_derived and not is_degree,
        "things": found and not is_sentence and is_noun and not (is_measure or is_degree),
        "nouns": has_words and (dictionary.is_noun(head) or not dictionary.is_adjective(head)),
        "stuff": has_words and dictionary.noun_class(head) == "stuff" and count < 4,
        "features": found and not (is_sentence or is_measure or is_degree or ":" in text),
        "participle": is_adjective and count == 1 and head.endswith("ed"),
        "thing": not is_sentence and dictionary.takes_article(head) and head == "".join(found[-1:]),
        "measure": is_measure,
        "dated": YEARS.search(text) and count < 3,
        "order": is_order,
        "number": is_number,
        "count": is_number and "." not in text and text[0] != "-",
        "amount": amount,
        "figure": (is_code or re.search(r"\d", text)) and count < 7,
        "span": _SPAN.fullmatch(text),
        "year": re.fullmatch(r"(?:1[5-9]|20)\d\d", text),
    }
    traits = {trait for trait, holds in tests.items() if holds}
    if amount and (unit := find_unit(amount["unit"].strip(" .+"))):
        traits.add(_QUANTITIES.get(quantity_of(unit), quantity_of(unit)))
    return frozenset(traits)


def _is_content(word: str) -> bool:
    is_idle = word in words("prepositions") | words("conditions") or find_unit(word)
    return len(word) > 2 and dictionary.is_common(word) and not is_idle


def is_absent(value: str) -> bool:
    """Whether it says that there is none, or that nobody knows."""
    lower = value.lower()
    return (
        value == "NA"
        or lower in words("absent")
        or (lower.startswith("not ") and lower.count(" ") < 3)
    )


def noun_of(text: str) -> str:
    """What a frame's slot describes: "collar" in "has a {} collar"."""
    slot = SLOT.search(text)
    if not slot or slot[1] in ("count", "span", "percent") or slot[2]:
        return ""
    after = re.match(r"(?: [A-Za-z]+)*", text[slot.end() :])
    assert after
    phrase = []
    for word in after[0].lower().split():
        if word in words("prepositions") | words("conditions"):
            break
        phrase.append(word)
    is_described = text[: slot.start()].endswith(" a ") or slot[1] in _BEFORE_NOUNS
    return phrase[-1] if phrase and is_described else ""


def suit(frame: Frame, item: Item) -> Wording | None:
    if frame.values:
        is_meant = joined(item.text) in frame.values
        return Wording(frame.text.replace("VALUE", item.text.lower())) if is_meant else None
    slot = SLOT.search(frame.text)
    assert slot
    if slot[1] == "participle" and "option" not in item.traits:
        return None
    if slot[1] == "option":
        return Wording(frame.text, item.text) if "option" in item.traits else None
    before, after = frame.text[: slot.start()], frame.text[slot.end() :]
    # With the very noun of the frame, a value needs no change, and the frame drops its own.
    is_whole = item.text.lower().rpartition(" ")[2] == noun_of(frame.text)
    text = item.text if is_whole else _without_echo(before, item.text, after)
    if slot[1] not in (item.traits if text == item.text else traits_of(text)):
        return None
    noun, last = noun_of(frame.text), head_word(text)
    if not is_sentence(frame.text) and (own := _by_itself(text, frame.text)):
        return own
    if frame.text.startswith("Its ") and _opens_with_verb(text):
        # "Its sleeve fits laptops", and not "is fits".
        label = re.match(r"Its \(?(.+?) (?:is|are|include|\(options) ", frame.text)
        return Wording(f"Its {label[1]} {{}}", text) if label and " is " in frame.text else None
    if not noun:
        is_cut_off = after[1:2].isalpha() and not words("prepositions").isdisjoint(text.split())
        return None if is_cut_off and slot[1] == "name" else Wording(frame.text, text)
    if noun in text.lower().split("/"):
        return None
    if "number" in item.traits:
        return Wording(frame.text, text) if dictionary.is_plural(noun) else None
    if any(_is_akin(word, noun) for word in _WORD.findall(text.lower())):
        before = before.removesuffix("a ") if dictionary.is_plural(last) else before
        return Wording(before + slot[0] + after[after.lower().index(noun) + len(noun) :], text)
    return _before_noun(frame.text, text, noun)


def _opens_with_verb(text: str) -> bool:
    verb, _, rest = text.lower().partition(" ")
    return bool(rest) and (verb in words("verbs") or text.startswith("May contain"))


def _by_itself(text: str, frame: str) -> Wording | None:
    """For a value that needs no frame: "contains soy", "nut-free", or "sleeveless" for sleeves."""
    verb, _, rest = text.partition(" ")
    if _opens_with_verb(text):
        return Wording(f"{verb.lower()} {{}}", rest)
    last, spoken = head_word(text), _WORD.findall(SLOT.sub("", frame).lower())[1:]
    is_free = last == "free" and not noun_of(frame)
    says_all = last.endswith(_DERIVED) and (is_free or any(_is_akin(last, w) for w in spoken))
    return Wording("is {words}", text) if says_all and "adjective" in traits_of(text) else None


def _before_noun(frame: str, text: str, noun: str) -> Wording | None:
    described, _, detail = text.partition(" with ")
    parts = described.lower().split()
    is_clause = (
        ", " in described
        or parts[0] in words("never before")
        or not words("prepositions").isdisjoint(parts[1:-1])
    )
    if is_clause or len(parts) > _MOST_BEFORE_NOUN:
        return None
    last = parts[-1]
    if dictionary.is_plural(last) and not last.endswith(("ics", "sports")):
        described = described[: -len(last)] + singular(last)
    if detail:
        return Wording(frame.replace(f"}} {noun}", "}"), f"{described} {noun} with {detail}")
    return Wording(frame, before_noun(described))


def _without_echo(before: str, text: str, after: str) -> str:
    """ "Made in Peru" after "is made in", and "Slim Fit" before "fit"."""
    leading = before.lower().split()[1:]
    for start in range(len(leading)):
        echo = " ".join(leading[start:]) + " "
        if text.lower().startswith(echo) and echo not in ("a ", "the "):
            text = text[len(echo) :]
            break
    rest, _, last = text.rpartition(" ")
    # In "Its roast is" the noun comes first. A name such as "Orly Airport" stays whole.
    is_label = before.startswith("Its ") and last.islower()
    others = _WORD.findall((before if is_label else after).lower())
    is_echo = singular(last.lower()) in map(singular, others) and last.lower() not in words(
        "prepositions"
    )
    return rest if rest and is_echo and not find_unit(last) else text


def _is_akin(word: str, noun: str) -> bool:
    """As "neck" is to "neckline", "unlined" to "lining", and "outsole" to "sole"."""
    one = singular(noun)
    stem = re.sub(r"(?<=\w{3})(?:ing|ed|e|y|line)$", "", one)
    bare = singular(re.sub("^(?:un|non)", "", word))
    is_made_from = bare.startswith(stem) and bare[len(stem) :].lstrip(stem[-1] + "eiy") in (
        "", "d", "ng", "less", "able", "line",
    )  # fmt: skip
    return len(stem) > 2 and (is_made_from or (len(stem) > 3 and bare.endswith((one, stem))))
