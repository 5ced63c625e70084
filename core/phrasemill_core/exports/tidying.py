"""Puts a product's values in the order and the spelling that a sentence needs."""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache

from babel import Locale

from phrasemill_core import dictionary
from phrasemill_core.dictionary import in_prose, is_plural, is_quality, takes_article
from phrasemill_core.english import indefinite_article, singular
from phrasemill_core.exports.vocabulary import joined, listed, meanings, names, spellings, words_of

_AMOUNT = re.compile(r"(\D*)(\d{1,9}(?:\.\d{1,9})?)(\D*)")
_SPACE_BEFORE_MARK = re.compile(r"(?<=\S) (?=[:;,] )")
_TIGHT_COLON = re.compile(r"(?<=[a-z]{3}):(?=[A-Z][a-z])")
_SPELLED_UNIT = re.compile(
    r"(?<=\d) (in|inch|year|month|week|day|hour|speed|piece)e?s?(?=$|(?<=s) (?!or |to |and ))", re.I
)
_ITEM = re.compile(r"(?:^|(?<=[,;|]))( ?(?:and )?)([^,;|]+)")
_AFTER_HEAD = re.compile(r" (?:with|for|in|of|by|from|-|–|\|) |[,(:]", re.I)
_DETERMINED = re.compile(r"\d+(?: |x)|(?:an?|the|one|two|three|no|all|its|your) ", re.I)
_WITHOUT = re.compile(
    r"n(?:o|one)?|(?:no|without) .+|un(?:framed|lined|scented|mounted)|false|0", re.I
)
_KEYWORDS = re.compile(r", | [-–—|] ")
DASH = re.compile(" [-–] ")
_LONGEST_NAME = 40
# Square follows a unit with its precision.
_PER = re.compile(r"^(?:/ ?|(?:sold |priced )?(?:per|by the|by|the|1) )|:\d$", re.I)
_AMOUNT_SOLD = re.compile(
    r"(?:set|pack|box|lot|pair) of \d+|\d+[ -]?(?:pack|pk|pcs?|pieces?|count|ct)\b", re.I
)
_ANSWER, _ANSWERS = re.compile(r"^[yn]\b(?!/)", re.I), {"y": "Yes", "n": "No"}
_BARS, _COMMA = re.compile("[|;]"), re.compile(r"(?<!\d),|,(?!\d)")
# Neither "With" nor "4 hand" can do without its noun, and "3 year" can.
_NEEDS_NOUN = re.compile(
    r"(?:^|[,&+]|\b(?:an?|and|not?|of|one|or|the|with|without)"
    r"|(?:^|\bwith )[\d.]+(?: (?!year|month|day)\w+)*)$",
    re.I,
)
_GRAMS = re.compile(r"[1-9]\d{3,8}(?:\.0*)?")

Values = tuple[str, ...]


def small_to_large(values: Values) -> Values:
    """The shop's own order stays unless all are named sizes, or numbers with the same words."""
    sizes = [meanings("sizes").get(joined(value)) for value in values]
    amounts = [match for value in values if (match := _AMOUNT.fullmatch(value))]
    if all(sizes):
        ranks = [float(list(names()["sizes"]).index(size)) for size in sizes]
    elif len(amounts) == len(values) and len({(each[1], each[3]) for each in amounts}) == 1:
        # A3 is larger than A4, and 00 is smaller than 0.
        if len(amounts[0][1]) == 1 or any(each[2].startswith("00") for each in amounts):
            return values
        ranks = [float(each[2]) for each in amounts]
    else:
        return values
    return tuple(value for _, value in sorted(zip(ranks, values, strict=True)))


def punctuated(title: str) -> str:
    """As English spaces its marks."""
    return _TIGHT_COLON.sub(": ", _SPACE_BEFORE_MARK.sub("", title))


def before_noun(value: str) -> str:
    """As in "a 13-inch screen"."""
    return _SPELLED_UNIT.sub(lambda unit: f"-{re.sub('^in$', 'inch', unit[1].lower())}", value)


def head_word(phrase: str) -> str:
    """In lower case: "hoodie" of "Hoodie with Pockets", and "socks" of "Socks (3 pairs)"."""
    head = re.sub(r"\b[A-Z]{1,3}-\d+", "", _AFTER_HEAD.split(phrase)[0])
    words = [word for word in re.split("[ -]", head) if word.isalpha()]
    return words[-1].lower() if words else ""


def pronoun_for(name: str) -> str:
    """ "It" cannot stand for "Trail Boots", but can once they are "this pair"."""
    head = head_word(name)
    if head in spellings("pairs of"):
        return "this product" if _AMOUNT_SOLD.search(name) else "this pair"
    # The dictionary has a protector as a person, and so not as a thing.
    return "this product" if is_plural(head) or head.endswith(("ers", "ors")) else ""


def _with_articles(cell: str) -> str:
    def determined(item: re.Match[str]) -> str:
        is_bare = takes_article(head_word(item[2])) and not _DETERMINED.match(item[2])
        return f"{item[1]}{indefinite_article(item[2])} {item[2]}" if is_bare else item[0]

    return _ITEM.sub(determined, cell)


def _as_nouns(cell: str) -> str:
    """Among features, "Rechargeable" is "a Rechargeable design"."""

    def named(item: re.Match[str]) -> str:
        head = head_word(item[2])
        is_bare = len(head) > 3 and is_quality(head) and item[2].lower().endswith(head)
        return f"{item[1]}{indefinite_article(item[2])} {item[2]} design" if is_bare else item[0]

    return _with_articles(_ITEM.sub(named, cell))


def headline(title: str) -> str:
    """A marketplace's title without the search words that follow the name. A quantity stays."""
    name = _KEYWORDS.split(title)[0]
    if len(title) <= _LONGEST_NAME or " " not in name:
        return title
    amount = _AMOUNT_SOLD.search(title, len(name))
    return f"{name} ({amount[0].lower()})" if amount else name


def is_without(value: str) -> bool:
    """Whether an option's value is to do without: "None", "Unframed", "No lid"."""
    return bool(_WITHOUT.fullmatch(value))


def _place(name: str) -> str:
    """As after "in": "the Netherlands"."""
    is_bare = name.partition(",")[0].endswith(listed("with the")) and name[:4].lower() != "the "
    return f"the {name}" if is_bare else name


def _per(units: Values) -> Values:
    """What follows a price: "per lb" for `lb`, `/lb` and `by the lb`."""
    bare = (_PER.sub("", unit) for unit in units)
    return tuple(f"per {in_prose(one)}" for one in bare if joined(one) not in spellings("single"))


def _with_commas(values: Values) -> Values:
    """Several values, or a list with any separator, as one that a reader would type."""
    if values[1:] and all(value.endswith(".") for value in values[:-1]):
        return (" ".join(values),)
    parts = ((_BARS if _BARS.search(value) else _COMMA).split(value) for value in values)
    items = [item.strip() for some in parts for item in some if item.strip()]
    # In "Beef suet, Cracked corn" a capital only opens an item.
    if any(item.rpartition(" ")[2].islower() and item[0].isupper() for item in items):
        items[1:] = (in_prose(item) if item[1:].islower() else item for item in items[1:])
    joint = "; " if any(", " in item for item in items) else ", "
    return (joint.join(items),) if items else ()


def without_label(name: str, values: Values) -> Values:
    """After "Warranty:", a "2-year limited warranty" is "2-year limited"."""
    # Under "Steering / brakes", the last word tells which is meant.
    label = {singular(word) for word in words_of(name) if word[1:] and "/" not in name}

    def shortened(value: str) -> str:
        rest, _, last = value.rpartition(" ")
        is_idle = singular(last.lower()) in label and not _NEEDS_NOUN.search(rest)
        return shortened(rest) if is_idle and ", " not in rest else value

    return tuple(map(shortened, values))


def _capitalised(slug: str) -> str:
    """Gives `eva` and `non gmo` back what Shopify took from them."""
    if not slug.islower():
        return slug
    text = re.sub("[a-z]{3,}", lambda word: dictionary.spellings().get(word[0], word[0]), slug)
    return text[0].upper() + text[1:]


def is_download(kind: str) -> bool:
    """By a row's kind. A "simple, downloadable" product is shipped, and has a file too."""
    words = set(words_of(kind))
    return words in ({"digital"}, {"downloadable"}) or words >= {"downloadable", "virtual"}


def _country(code: str) -> str:
    return str(Locale("en").territories.get(code, code)) if code.isalpha() else code


def _decoded(code: str) -> str:
    return code.replace("_", " ").lower() if "_" in code else code


def _in_kilograms(grams: Values) -> Values:
    if not all(map(_GRAMS.fullmatch, grams)):
        return grams
    # With three decimals, a number could be read in two ways.
    return tuple(f"{Decimal(each) / 1000:.4f} kg" for each in grams)


def _each(respell: Callable[[str], str]) -> Callable[[Values], Values]:
    return lambda values: tuple(map(respell, values))


# The one step that depends on the attribute's name. It runs first.
NO_LABEL = "no label"
# In the order in which they run. A bundle's settings name them, so a name never changes.
STEPS: dict[str, Callable[[Values], Values]] = {
    "codes": _each(_decoded),
    "slugs": _each(lambda slug: slug.replace("-", " ")),
    "downloads": lambda kinds: ("yes",) * all(map(is_download, kinds)),
    "countries": _each(_country),
    "places": _each(_place),
    # Only an earlier release's bundles name the next two.
    "articles": _each(_with_articles),
    "features": _each(_as_nouns),
    "no variant": _each(lambda title: DASH.split(title)[0]),
    "headline": _each(headline),
    "before_noun": _each(before_noun),
    "punctuated": _each(punctuated),
    "kilograms": _in_kilograms,
    "per": _per,
    "answers": _each(lambda cell: _ANSWER.sub(lambda one: _ANSWERS[one[0].lower()], cell)),
    "sizes": small_to_large,
    "commas": _with_commas,
    "capital": _each(_capitalised),
    "none last": lambda values: tuple(sorted(values, key=is_without)),
}


@lru_cache(maxsize=4096)
def tidied(steps: tuple[str, ...], values: Values, attribute: str = "") -> Values:
    values = without_label(attribute, values) if NO_LABEL in steps else values
    for name, step in STEPS.items():
        values = step(values) if name in steps else values
    return values
