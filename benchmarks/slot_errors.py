"""Counts E2E slot errors with patterns, after the method of Dušek et al. (2019).

It imports nothing from the product, so that it cannot share a blind spot with it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping

Attributes = Mapping[str, str]

_YOUNG = r"(?:child|children|kids?|family|families)"
_WELCOME = rf"{_YOUNG}(?: is| are)?[ -](?:friendly|oriented|orientated|welcome|allowed)"
_STARS = r"(?: out of (?:5|five)(?: stars?)?|[ -]stars?)"
_LINK = r"(?: is| are| of| as| at| in the)?(?: a| an)?(?: very| fairly)?"


def _rated(grade: str) -> str:
    noun = r"(?:customer[ -])?(?:rat(?:ed|ings?)|reviews?)"
    return rf"(?:{grade})(?:ly)?[ -]{noun}|{noun}(?: by customers)?{_LINK} (?:{grade})(?:ly)?"


def _priced(level: str) -> str:
    noun = r"(?:price[ds]?|cost)(?: range)?"
    return rf"(?:{level})(?:ly)?[ -]{noun}|{noun}{_LINK} (?:{level})(?:ly)?"


# Tried in this order. What one pattern matches, no later one sees.
_PATTERNS = [
    ("customer rating", "1 out of 5", rf"(?:1|one){_STARS}"),
    ("customer rating", "3 out of 5", rf"(?:3|three){_STARS}"),
    ("customer rating", "5 out of 5", rf"(?:5|five){_STARS}"),
    ("priceRange", "less than £20", r"(?:less than|under|below) £?20"),
    ("priceRange", "£20-25", r"£?20 ?(?:-|to|and) ?£?25"),
    ("priceRange", "more than £30", r"(?:more than|over|above) £?30"),
    ("familyFriendly", "no", rf"(?:not|non|no|n't)(?: an?| very| considered)?[ -]{_WELCOME}"),
    ("familyFriendly", "no", rf"adults?(?: only)?|not (?:\w+ ){{0,2}}for {_YOUNG}|no {_YOUNG}"),
    ("familyFriendly", "yes", rf"{_WELCOME}|(?:for|welcomes) (?:the whole )?{_YOUNG}"),
    ("customer rating", "low", _rated("low|poor")),
    ("customer rating", "average", _rated("average|moderate")),
    ("customer rating", "high", _rated("high|excellent")),
    ("priceRange", "cheap", rf"{_priced('low|cheap')}|cheap(?:ly)?|inexpensive"),
    ("priceRange", "moderate", rf"{_priced('moderate|average|mid')}|moderate"),
    ("priceRange", "high", rf"{_priced('high|higher|above average')}|expensive|high[ -]end"),
    ("area", "city centre", r"(?:city|town) cent(?:re|er)|cent(?:re|er) of (?:the city|town)"),
    ("area", "riverside", r"riverside|river"),
    ("eatType", "coffee shop", r"coffee ?(?:shop|house)|caf[eé]"),
    ("eatType", "pub", r"pub"),
    ("eatType", "restaurant", r"restaurant"),
    ("food", "Fast food", r"fast[ -]food"),
    ("food", "English", r"english|british"),
    *(("food", name, name) for name in ("Chinese", "French", "Indian", "Italian", "Japanese")),
]
# The references use each pair for one another, so the published counts do too.
_ALIKE = [
    {"cheap", "less than £20"},
    {"moderate", "£20-25"},
    {"high", "more than £30"},
    {"low", "1 out of 5"},
    {"average", "3 out of 5"},
    {"high", "5 out of 5"},
]


def read_mr(mr: str) -> dict[str, str]:
    return dict(re.findall(r"\s*([^,\[]+)\[([^\]]*)\]", mr))


def slot_errors(attributes: Attributes, text: str) -> Counter[str]:
    """Counts "added", "missing", "wrong" and "repeated"."""
    names = [(slot, attributes[slot]) for slot in ("name", "near") if slot in attributes]
    found: dict[str, list[str]] = defaultdict(list)
    for slot, value, pattern in [*((*one, re.escape(one[1])) for one in names), *_PATTERNS]:
        text, count = re.subn(rf"(?<!\w)(?:{pattern})(?!\w)", "|", text, flags=re.I)
        found[slot] += [value] * count
    # Any eating place may be called a restaurant.
    if attributes.get("eatType") != "restaurant":
        found["eatType"] = [value for value in found["eatType"] if value != "restaurant"]
    errors: Counter[str] = Counter()
    for slot in found.keys() | attributes.keys():
        wanted, said = attributes.get(slot), found[slot]
        right = sum(value == wanted or {value, wanted} in _ALIKE for value in said)
        if wanted and not right:
            errors["wrong" if said else "missing"] += 1
        elif len(said) > right:
            errors["added"] += 1
        elif right > 1 and slot != "name":
            errors["repeated"] += 1
    return errors
