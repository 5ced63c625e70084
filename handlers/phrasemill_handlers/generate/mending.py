"""Suits the words around a slot to its value. A value itself is never changed.

An editor's words get a/an, number and a possessive right, and give way only to a stop, article,
currency or unit that the value brings itself.
"""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable

from phrasemill_core.columns.units import ALSO_NOUNS, find_unit, is_currency, quantity_of
from phrasemill_core.english import indefinite_article, singular
from phrasemill_core.wording.grammar import ARTICLES, ENGLISH, HAVE
from phrasemill_handlers.generate.counts import Edit, count_edits, label_edits

# From a value, and whether it holds several items, to the edits that it calls for.
Mend = Callable[[str, bool], Iterable[Edit]]

_ARTICLE = re.compile(
    r"(?:(?<![^\s>(])(?P<word>an?|the|The)|(?:^|[.!?:>])\s*(?P<opening>An?))"
    r" (?P<marks>(?:<[^<>]*>|[\"“‘(])*)$"
)
_SIGN = re.compile(r"(?:[^\w\s]|\b[A-Z]{3})\s?$")
_STOP = re.compile(r"[.!?](?![.\w])")
_POSSESSIVE = re.compile(r"['’]s\b(?! (?:an?|the) )")
_UNIT = re.compile(r"[\s-]?(°\s?[CF]\b|[^\W\d_][\w/]*|[^\w\s.,;:!?()<-])( [^\W\d_]+)?")
_OWN_UNIT = re.compile(r"\d[\s-]?([^\d\s.,][^\d]{0,20})$")
# After these, "in" is the unit and no preposition.
_AFTER_INCHES = re.compile(r"$|[.,;:)<]| (?:by|deep|high|long|tall|thick|wide|x|×)\b")
_BESIDE_A_NUMBER = re.compile(r"(?:(?<=\d)|(?<=\d\s)|(?=\D{1,3}\s?\d))([^\W\d_]+|[^\w\s])")
_MONEY_WORD = re.compile(r"(?:dollar|euro|pound|franc|rupee|yen)s?", re.I)


def _is_currency(word: str) -> bool:
    is_sign = len(word) == 1 and unicodedata.category(word) == "Sc"
    return is_sign or is_currency(word) or bool(_MONEY_WORD.fullmatch(word))


def _has_currency(value: str) -> bool:
    return any(map(_is_currency, _BESIDE_A_NUMBER.findall(value[:80])))


class Frame:
    """The words on either side of one slot, examined once."""

    def __init__(
        self, before: str, after: str, column: str, is_english: bool, nouns: Collection[str] = ()
    ) -> None:
        """`column` is empty for the name, which counts nothing. `nouns` are known plurals."""
        self.before, self.after = before, after = before[-200:], after[:200]
        self.mends: list[Mend] = []
        if (sign := _SIGN.search(before)) and _is_currency(sign[0].strip()):
            self._sign = sign[0]
            self.mends.append(self._one_sign)
        if _STOP.match(after):
            self.mends.append(self._one_stop)
        elif (unit := _UNIT.match(after)) and _may_be_unit(unit):
            self._unit = unit
            self.mends.append(self._one_unit)
        if not is_english:
            return
        if article := _ARTICLE.search(before):
            self._article = article
            self.mends.append(self._right_article)
        if _POSSESSIVE.match(after):
            self.mends.append(self._one_possessive)
        if column:
            agreements = count_edits(before, after, column, nouns), label_edits(before, column)
            self.mends += filter(None, agreements)

    def mend(self, texts: list[str], index: int, value: str, is_several: bool) -> None:
        """Edits the texts on either side of `texts[index]`, which is the slot."""
        for mend in self.mends:
            for edit in mend(value, is_several):
                _apply(edit, texts, index)

    def _right_article(self, value: str, _: bool) -> Iterable[Edit]:
        group = "word" if self._article["word"] else "opening"
        word, offset = self._article[group], self._article.start(group) - len(self.before)
        opening, space, _rest = value.partition(" ")
        is_denied = opening == "no" and not HAVE.isdisjoint(self.before[:offset].split()[-1:])
        if space and (opening.lower() in ARTICLES or is_denied):
            return _dropped(offset, word + " ")
        if word.lower() == "the":
            return ()
        suited = word[0] + indefinite_article(value[:40])[1:]
        return () if suited == word else (Edit(offset, word, suited),)

    def _one_sign(self, value: str, _: bool) -> Iterable[Edit]:
        # Letters may be a word, as in "AMD {model}", and a sign suits nothing but a number.
        may_stay = self._sign[0].isalpha() or value.lstrip("-−")[:1].isdigit()
        stays = may_stay and not _has_currency(value)
        return () if stays else _dropped(-len(self._sign), self._sign)

    def _one_stop(self, value: str, _: bool) -> Iterable[Edit]:
        last, stop = value.rstrip("\"'”’")[-1:], self.after[0]
        is_doubled = last == stop or (stop == "." and last in ("!", "?", "…"))
        return (Edit(0, stop, ""),) if is_doubled else ()

    def _one_possessive(self, value: str, _: bool) -> Iterable[Edit]:
        if value.lower().endswith(("'s", "’s", "s'", "s’")):
            return (Edit(0, self.after[:2], ""),)
        is_plural = value[-1] == "s" and singular(value[-20:]) != value[-20:]
        return (Edit(1, "s", ""),) if is_plural else ()

    def _one_unit(self, value: str, _: bool) -> Iterable[Edit]:
        word, second = self._unit[1], self._unit[2] or ""
        written = self.after[: self._unit.end(1)]
        if _is_currency(word) and _has_currency(value):
            return (Edit(0, written, ""),)
        if not (match := _OWN_UNIT.search(value[-24:])):
            return ()
        own = match[1]
        if own == "°" and word[0] == "°":
            return (Edit(0, written[: written.index("°") + 1], ""),)
        quantity = quantity_of(find_unit(own))
        if quantity and second and quantity == quantity_of(find_unit(word + second)):
            return Edit(len(written), second, ""), Edit(0, written, "")
        is_alike = quantity and word not in ALSO_NOUNS and quantity == quantity_of(find_unit(word))
        if is_alike or singular(own.lower()) == singular(word.lower()):
            return (Edit(0, written, ""),)
        return ()


def _dropped(offset: int, words: str) -> Iterable[Edit]:
    """A word before a slot and its space, which may stand in two parts of a template."""
    word = words.rstrip()
    yield Edit(offset, word, "")
    if word != words:
        yield Edit(offset + len(word), words[len(word) :], "")


def _may_be_unit(match: re.Match[str]) -> bool:
    if match[1] == "in":
        return bool(_AFTER_INCHES.match(match.string, match.end(1)))
    is_in_word = len(match[1]) == 1 and match.string[match.end(1) :].startswith(("-", "'", "’"))
    return not is_in_word and match[1] not in ENGLISH.neutral


def _apply(edit: Edit, texts: list[str], index: int) -> None:
    offset, old, new = edit
    if offset < 0:
        while offset < 0 < index:
            index -= 1
            offset += len(texts[index])
    else:
        index += 1
        while index < len(texts) - 1 and offset >= len(texts[index]):
            offset -= len(texts[index])
            index += 1
    # A neighbouring slot, or an earlier mend, may have taken these words already.
    if offset >= 0 and texts[index].startswith(old, offset):
        texts[index] = texts[index][:offset] + new + texts[index][offset + len(old) :]
