"""English rules that no small corpus teaches reliably: a or an, singular or plural, and lists."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


NUMBER_WORDS = word_set("zero two three four five six seven eight nine ten eleven twelve")
# Nouns that a number before them always counts, unlike the "rating" of "5 rating".
COUNT_NOUNS = word_set(
    "adult bath bathroom bed bedroom child compartment day door drawer floor guest hour inch item "
    "minute month night page person piece player pocket port review room seat shelf slot star "
    "table week year"
)
# Their stop ends no sentence.
ABBREVIATIONS = word_set("approx ca e.g etc excl ft i.e in incl max min no oz sq vs")

_NOT_PLURAL = word_set(
    "always canvas downstairs indoors lens news onwards outdoors overseas perhaps series sometimes "
    "species upstairs upwards"
)
_FIRST_WORD = re.compile(r"\d[\d,]*|[^\W\d_]+")
_SILENT_H = re.compile(r"hour|hono|honest|heir|hors$")
_CONSONANT_SOUND = re.compile(
    r"eu|ewe|once|one$|onesie|oui|uk|ubi|uga|"
    r"uni(?!m|n|d[^i]|r|ss)|unan|u[rst][aeiou]|uvu|ufo"
)
_VOWEL_SOUND = re.compile(r"[aeiou]|x[^aeiouy]|y[tv]")
_LETTERS_WITH_VOWEL_SOUND = "aefhilmnorsx"
# Capitals that open like a syllable are read as a word (NASA, SMART); others are spelled (FBI).
_READ_AS_WORD = re.compile(
    r"(?:[fhlmnrs]|s[chklmnptw]|s[cpt]r|f[lr])[aeiouy].{2,}|ram$|rom$|sim$|new$|hot$|red$|low$|"
    r"u[^aeiou]+[aeiou].+|one$"
)

_IRREGULAR_PLURALS = {
    "bus": "buses",
    "child": "children",
    "foot": "feet",
    "half": "halves",
    "knife": "knives",
    "leaf": "leaves",
    "lens": "lenses",
    "life": "lives",
    "loaf": "loaves",
    "man": "men",
    "person": "people",
    "shelf": "shelves",
    "tooth": "teeth",
    "woman": "women",
}


@lru_cache(maxsize=4096)
def indefinite_article(following: str) -> str:
    """ "a" or "an", by the sound that opens `following`."""
    plain = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", following[:40]))
    match = _FIRST_WORD.search(plain)
    if match is None:
        return "a"
    word = match.group()
    return "an" if _opens_with_vowel(word) else "a"


def _opens_with_vowel(word: str) -> bool:
    if word[0].isdigit():
        digits = word.replace(",", "")
        # Eleven and eighteen: alone, before thousand or million, or as a year.
        leads_group = len(digits) % 3 == 2 or (len(word) == 4 and word.isdigit())
        return digits[0] == "8" or (digits[:2] in ("11", "18") and leads_group)
    lower = word.lower()
    if _SILENT_H.match(lower):
        return True
    capitals = word[:2].isupper() and not _READ_AS_WORD.match(lower)
    if len(word) == 1 or capitals or not re.search("[aeiouy]", lower):
        return lower[0] in _LETTERS_WITH_VOWEL_SOUND
    return bool(_VOWEL_SOUND.match(lower)) and not _CONSONANT_SOUND.match(lower)


def plural(noun: str) -> str:
    if noun in _IRREGULAR_PLURALS:
        return _IRREGULAR_PLURALS[noun]
    if re.search(r"[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if re.search(r"(s|x|z|ch|sh)$", noun) else "s")


def singular(noun: str) -> str:
    """The singular of a plural noun; any other word is returned as it is."""
    for one, many in _IRREGULAR_PLURALS.items():
        if noun == many:
            return one
    if re.search(r"..[^aeiou]ies$", noun) and not re.search(r"(mov|cook|calor|ser|spec)ies$", noun):
        return noun[:-3] + "y"
    if re.search(r"(ss|x|ch|sh)es$", noun):
        return noun[:-2]
    return noun[:-1] if re.search(r"..[^siu]s$", noun) and noun not in _NOT_PLURAL else noun


def without_leading_and(items: list[str]) -> list[str]:
    """The items of "pie, cake, and tea", whose last would else be joined as "and and tea"."""
    if len(items) < 2:
        return items
    return [*items[:-1], re.sub(r"^(?:and|&) (?=\S)", "", items[-1])]


def join_list(items: Sequence[str], joints: Sequence[str]) -> str:
    """`joints` stand before the last of two items, and of more. An item with a comma or an "and"
    of its own gets stronger marks around it: "pie, and fish and chips"."""
    if len(items) == 1:
        return items[0]
    joint, mark = joints[len(items) > 2], ","
    word = joint.lstrip(",")
    # What stands in brackets is set apart already.
    bare = [item.partition("(")[0] for item in items]
    if any(", " in item for item in bare) and word.strip():
        mark, joint = ";", ";" + word
    elif word.strip() and any(inner in item for item in bare[-2:] for inner in (word, " and ")):
        joint = "," + word
    return f"{mark} ".join(items[:-1]) + joint + items[-1]
