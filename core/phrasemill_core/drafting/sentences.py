"""Writes the sentences: stock ones for roles, joined clauses for known attributes, then details."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from phrasemill_core.columns import Formats
from phrasemill_core.drafting.choosing import Leeway, word_clause
from phrasemill_core.drafting.details import detail
from phrasemill_core.drafting.joining import Fact, joined_sentences
from phrasemill_core.drafting.patterns import Fitted
from phrasemill_core.drafting.said import Said, Selection
from phrasemill_core.drafting.stock import Stock
from phrasemill_core.drafting.style import Style
from phrasemill_core.drafting.subjects import Subject, own_nouns
from phrasemill_core.wording.sources import slot_source

# The attribute that stands for the first "It" after a plural name.
PRONOUN = "plural pronoun"
_PRONOUN = re.compile(r"(?:^|(?<=\|))Its?(?= )|(?<=, )it(?= )")
# These have a stock sentence or none.
_ONLY_STOCK = ("name", "sale price", "former price", "price unit", "availability")


class Sentence(NamedTuple):
    say: str
    # A flag, and the value for which it is said.
    when: tuple[str, str] | None = None


class Writer:
    """Suits each column to its sentence, and takes what none can say out of the selection."""

    def __init__(
        self, selection: Selection, subject: Subject, style: Style, formats: Formats
    ) -> None:
        self._selection, self._subject = selection, subject
        self._style, self._formats = style, formats
        self._stock = Stock(selection.said, subject, style, formats.locale)
        name = selection.of("name")
        # Where no opening is sure to name it, whichever sentence comes first does.
        is_open = subject.kind in ("home", "work", "thing") and style.is_english
        self._name = slot_source(name.column.name) if name and is_open else ""

    def write(self) -> list[Sentence]:
        style, stock = self._style, self._stock
        opening = self._openings()
        if opening and "name" not in opening[0].roles and not self._name:
            # A car's title only repeats its make and model.
            opening = [fitted for fitted in opening if "name" not in fitted.roles]
        parts = [stock.fit(style[part]) for part in ("sentences", "measures")]
        ends = stock.fit([*style["options"], *style["closings"]])
        needed, unsaid = self._needed([*opening, *parts[0], *parts[1], *ends])
        covered = {role for fitted in needed for role in fitted.roles}
        others = [
            each
            for each in self._selection.said
            if (each.role not in covered or each.role in unsaid)
            and not (each.role == "name" and self._name)
        ]
        opening, before, measures = ([f for f in part if f in needed] for part in (opening, *parts))
        first, last, others = (
            self._joined(others, covered, bool(measures)) if style.is_english else ([], [], others)
        )
        body = [*before, *first, *measures, *last]
        # No "It" follows another subject, which it would seem to stand for.
        asides = [fitted for fitted in body if style.is_english and not _keeps_subject(fitted)]
        sentences = [*opening, *(fitted for fitted in body if fitted not in asides)]
        sentences += (fitted for fitted in ends if fitted in needed)
        sentences += [*asides, *self._details(others, covered)]
        texts = dict.fromkeys(self._naming(self._bridged(sentences)))
        return [Sentence(style.spelled(text, self._formats.locale)) for text in texts]

    def _openings(self) -> list[Fitted]:
        patterns = self._style["openings"][self._subject.kind]
        return self._stock.fit(patterns, avoids_it=self._subject.has_plurals)

    def openings(self) -> list[Sentence]:
        fitted = self._openings()
        alone = [Sentence(f"This is {self._name}.")] if self._name else []
        return [Sentence(each.text) for each in fitted if "name" in each.required] + alone

    def _joined(
        self, others: Sequence[Said], covered: set[str], has_measures: bool
    ) -> tuple[list[Fitted], list[Fitted], list[Said]]:
        """The sentences before the product's measures, those after, and what no frame suits."""
        parts: tuple[list[Fact], list[Fact]] = [], []
        # For products that lack what a stock sentence needs beside it.
        spare: list[Fitted] = []
        facts: list[Fact] = []
        unworded = []
        for each in others:
            near = [one.clause.frame for one in facts if one.each.places & each.places]
            # A stock sentence has a slot for the plain value.
            is_free = each.role not in covered
            leeway = Leeway(own_nouns(each, self._selection), near, may_close=is_free)
            clause = word_clause(each.profile, each.column, each.frame_role, leeway)
            if clause is None or each.role in _ONLY_STOCK:
                unworded.append(each)
                continue
            each.column, each.steps = clause.column, clause.steps * is_free
            facts.append(Fact(each, clause))
            if is_free:
                parts[has_measures and clause.frame.section == "LAST"].append(facts[-1])
            else:
                spare += joined_sentences(facts[-1:], self._formats)
        first, last = (joined_sentences(part, self._formats) for part in parts)
        return first, spare + last, unworded

    def _details(self, others: Sequence[Said], covered: set[str]) -> list[Fitted]:
        sentences = []
        for each in sorted(
            others, key=lambda one: (one.column.kind != "money", not one.profile.is_option)
        ):
            # Only English has a place for it beside the price.
            is_unit = each.role == "price unit" and not self._style.is_english
            if is_unit or each.role not in (*_ONLY_STOCK, "audience"):
                sentences.append(detail(each, self._style))
            elif each.role not in covered:
                self._selection.skip(each, "in no sentence")
        # A value with no label would seem to go on from the detail before it.
        return sorted(sentences, key=lambda fitted: not fitted.text.startswith("{"))

    def _mixes(self) -> set[frozenset[str]]:
        """The sets of attributes that the sampled products have."""
        mixes: dict[int, set[str]] = {}
        for each in self._selection.said:
            for place in each.places:
                mixes.setdefault(place, set()).add(each.key)
        return set(map(frozenset, mixes.values()))

    def _needed(self, sentences: list[Fitted]) -> tuple[set[Fitted], set[str]]:
        """Those that some product comes to or that say a role alone, and what they leave unsaid."""
        used, left = set[Fitted](), set[str]()
        for mix in self._mixes():
            said = _said(sentences, mix)
            used.update(said)
            left |= mix.difference(*(fitted.roles for fitted in said))
        for role in (each.role for each in self._selection.said):
            alone = (f for f in sentences if role in f.roles and f.required <= {role, "name"})
            used.update(islice(alone, 1))
        return used, left

    def _bridged(self, sentences: list[Fitted]) -> list[str]:
        """Gives the pronoun's slot to each "It". Like any record, it is said once."""

        def either(it: re.Match[str]) -> str:
            return "(" + slot_source(PRONOUN) + "'s" * (it[0] == "Its") + f"|{it[0]})"

        has_plurals = self._subject.has_plurals
        return [_PRONOUN.sub(either, one.text, 1) if has_plurals else one.text for one in sentences]

    def _naming(self, texts: list[str]) -> list[str]:
        """Generate turns the name back into "It" in every sentence after the first."""
        name = self._name
        if not name:
            return texts
        named = [name + text[2:] if text.startswith("It ") else text for text in texts]
        place = next((n for n, text in enumerate(named) if not text.startswith(name)), len(named))
        return [*named[:place], f"This is {name}.", *named[place:]]


def _keeps_subject(fitted: Fitted) -> bool:
    return bool(_PRONOUN.search(fitted.text))


def _said(sentences: Iterable[Fitted], mix: frozenset[str]) -> list[Fitted]:
    """Those that Generate says of a product with these attributes."""
    unsaid, said = set(mix), []
    for fitted in sentences:
        if fitted.required <= unsaid:
            unsaid -= fitted.roles
            said.append(fitted)
    return said
