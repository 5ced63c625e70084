"""Fits a language's stock sentences to the roles that a table has."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date

from phrasemill_core.columns import UnreadableError
from phrasemill_core.columns.column import Day
from phrasemill_core.columns.dates import read_date
from phrasemill_core.drafting.patterns import Fitted, fit, in_number
from phrasemill_core.drafting.said import Said
from phrasemill_core.drafting.style import Style
from phrasemill_core.drafting.subjects import Subject, is_noun
from phrasemill_core.english import indefinite_article
from phrasemill_core.wording.sources import slot_source

_WITH_UNIT = re.compile(r"[\d.,/x× ]*\d ?[^\W\d]{1,2}(?<![A-KM-Z])(?<!in)|.*\d ?(?:fl oz|\")")
# Words, or figures with short marks. "2 oz Jar" and "digs to 7 ft" do not follow "in size".
_SIZE = re.compile(r"\D{1,24}|(?:[^a-zA-Z]|[a-zA-Z]{1,2}+(?![a-zA-Z])|inch(?:es)?|XXL){1,24}")


class Stock:
    def __init__(self, said: Iterable[Said], subject: Subject, style: Style, locale: str) -> None:
        self._subject = subject
        self._roles = {each.role: each for each in said if each.role}
        self._traits = {role: _traits(each, locale) for role, each in self._roles.items()}
        # A part with a brand of its own names the make that it is for.
        if self._roles.keys() >= {"brand", "make", "name"} and subject.kind == "goods":
            self._traits["make"].add("fitted")

    def fit(self, patterns: Iterable[str], avoids_it: bool = False) -> list[Fitted]:
        """Those that the table can fill."""
        found = (fit(in_number(pattern, avoids_it), self._slot) for pattern in patterns)
        return [fitted for fitted in found if fitted]

    def _slot(self, role: str, traits: list[str], form: str) -> Fitted | None:
        if role == "subject":
            noun = self._subject.noun
            words = f"{indefinite_article(noun)} {noun}" if traits else noun
            return Fitted(words) if noun else None
        each = self._roles.get(role)
        if each is None or not self._traits[role].issuperset(traits):
            return None
        if each.column.kind == "flag" or (each.column.kind == "number" and "number" not in traits):
            return None
        is_choice = each.profile.is_option and each.column.kind in ("text", "list")
        # Nobody takes "sizes S and M" for one size.
        if is_choice and role not in ("size", "name"):
            if form not in ("", "or"):
                return None
            form = "or"
        # Only some products fill these, so the sentences for the others are still needed.
        has_several = each.profile.has_several or each.column.kind == "list"
        is_partial = form == "lowest" or (form == "one" and has_several)
        roles = frozenset([f"{form} {role}" if is_partial else role])
        return Fitted(
            slot_source(each.column.name, form), frozenset([role] * (form != "lowest")), roles
        )


def _traits(each: Said, locale: str) -> set[str]:
    values = each.profile.values
    traits = {each.column.kind, "option" if each.profile.is_option else "fact"}
    if each.role == "type" or (each.role == "category" and is_noun(each.profile)):
        traits.add("noun")
    is_measured = each.column.kind == "measure" or all(map(_WITH_UNIT.fullmatch, values))
    items = (item.strip() for value in values for item in re.split("[,;|]", value))
    is_label = all(_SIZE.fullmatch(item) for item in items)
    traits |= {"amount"} if is_measured else {"label"} if is_label else set()
    days: list[Day] = []
    for value in values if each.column.kind == "date" else ():
        with suppress(UnreadableError):
            days.append(read_date(value, each.column.order, locale))
    if days:
        traits.add("day" if all(day.day for day in days) else "year")
        latest = max(days)
        if (latest.year, latest.month or 12, latest.day or 31) < date.today().timetuple()[:3]:
            traits.add("past")
    return traits
