"""Writes the sentences: stock ones for the roles, and a plain one for every other attribute."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from itertools import islice
from typing import NamedTuple

from phrasemill_core.columns import Column, UnreadableError
from phrasemill_core.columns.column import AMOUNTS, Day
from phrasemill_core.columns.dates import read_date
from phrasemill_core.drafting.kinds import counted
from phrasemill_core.drafting.patterns import Fitted, escaped, fit, in_number, slot
from phrasemill_core.drafting.selection import Said, Selection
from phrasemill_core.drafting.style import Style
from phrasemill_core.drafting.subjects import Subject, is_noun
from phrasemill_core.english import indefinite_article, singular
from phrasemill_core.exports.vocabulary import words_of

# A sentence whose subject is the product.
_SAYS_IT = re.compile(r"It |[^.]*, it ")
# These have a stock sentence or none.
_NEVER_PLAIN = ("name", "sale price", "former price", "availability", "audience")


class Sentence(NamedTuple):
    say: str
    # A flag, and the value for which it is said.
    when: tuple[str, str] | None = None


class Writer:
    def __init__(self, selection: Selection, subject: Subject, style: Style, locale: str) -> None:
        self._selection, self._subject, self._style = selection, subject, style
        self._roles = {each.role: each for each in selection.said if each.role}
        self._traits = {role: _traits(each, locale) for role, each in self._roles.items()}
        self._spellings = {} if locale in ("en", "en_US") else style["outside the US"]
        name = self._roles.get("name")
        # Where no opening is sure to name it, whichever sentence comes first does.
        is_open = subject.kind in ("home", "work", "thing") and style.is_english
        self._name = slot(name.column.name) if name and is_open else ""

    def write(self) -> list[Sentence]:
        """Attributes that no sentence can say are taken out of the selection."""
        openings = self._style["openings"][self._subject.kind]
        first = next(filter(None, map(self._fit, openings)), None)
        if first and "name" not in first.roles and not self._name:
            self._roles.pop("name", None)  # A car's title only repeats its make and model.
        place = self._style["sentences"].index("OTHERS")
        opening = self._fit_all(openings)
        before = self._fit_all(self._style["sentences"][:place])
        after = self._fit_all(self._style["sentences"][place + 1 :])
        needed = self._needed(opening + before + after + self._fit_all(self._style["closings"]))
        covered = {role for fitted in needed for role in fitted.roles}
        others: list[Sentence] = []
        for each in list(self._selection.said):
            if each.role in covered or (each.role == "name" and self._name):
                continue
            plain = [] if each.role in _NEVER_PLAIN else list(self._plain(each))
            others += plain
            if not plain:
                is_flag = each.column.kind == "flag"
                self._selection.skip(each, "perhaps a setting" if is_flag else "in no sentence")
        others.sort(key=_distance)
        stock = [[Sentence(f.text) for f in part if f in needed] for part in (before, after)]
        body = [*stock[0], *self._paired(others), *stock[1]]
        if not self._subject.has_plurals:
            body.sort(key=_distance)
        closing = self._fit_all(self._style["closings"], avoids_it=any(map(_distance, body)))
        needed = self._needed(opening + before + after + closing)
        ends = [[Sentence(f.text) for f in part if f in needed] for part in (opening, closing)]
        sentences = [*ends[0], *body, *ends[1]]
        if self._name:
            sentences = self._naming(sentences)
        return list(dict.fromkeys(sentences))

    def openings(self) -> list[Sentence]:
        if "name" not in self._roles:
            return []
        fitted = self._fit_all(self._style["openings"][self._subject.kind])
        alone = [Sentence(f"This is {self._name}.")] if self._name else []
        return [Sentence(each.text) for each in fitted if "name" in each.required] + alone

    def alone(self, each: Said) -> list[Sentence]:
        roles, self._roles = self._roles, {each.role: each} if each.role else {}
        stock = self._needed(self._fit_all(self._style["sentences"] + self._style["closings"]))
        self._roles = roles
        found = [Sentence(fitted.text) for fitted in stock if fitted.roles]
        is_covered = any(each.role in fitted.roles for fitted in stock)
        return found if is_covered else found + list(self._plain(each))

    def _paired(self, sentences: list[Sentence]) -> list[Sentence]:
        """Lets each second plain sentence run on from the one before, if they open alike."""
        paired, place = list(sentences), 0
        while place + 1 < len(paired):
            first, second = paired[place : place + 2]
            for opening, joint in self._style["joints"].items():
                if all(s.say.startswith(opening) and not s.when for s in (first, second)):
                    rest = second.say.removeprefix(opening)[:-1]
                    paired[place] = Sentence(f"{first.say[:-1]}[{joint}{rest}].")
                    place += 1
                    break
            place += 1
        return paired

    def _naming(self, sentences: list[Sentence]) -> list[Sentence]:
        """Generate turns the name back into "It" in every sentence after the first."""
        name = self._name
        named = [s._replace(say=re.sub(r"^It\b", lambda _: name, s.say)) for s in sentences]
        place = next((n for n, s in enumerate(named) if not s.say.startswith(name)), len(named))
        return [*named[:place], Sentence(f"This is {name}."), *named[place:]]

    def _fit_all(self, patterns: list[str], avoids_it: bool = False) -> list[Fitted]:
        return [fitted for pattern in patterns if (fitted := self._fit(pattern, avoids_it))]

    def _fit(self, pattern: str, avoids_it: bool = False) -> Fitted | None:
        for word, spelling in self._spellings.items():
            pattern = pattern.replace(word, spelling)
        return fit(in_number(pattern, avoids_it or self._subject.has_plurals), self._slot)

    def _slot(self, role: str, traits: list[str], form: str) -> Fitted | None:
        if role == "subject":
            noun = self._subject.noun
            return (
                Fitted(f"{indefinite_article(noun)} {noun}" if traits else noun) if noun else None
            )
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
        return Fitted(slot(each.column.name, form), frozenset([role] * (form != "lowest")), roles)

    def _needed(self, sentences: list[Fitted]) -> list[Fitted]:
        """Those that some sampled product comes to, and one for each role by itself."""
        places = set().union(*(each.profile.products for each in self._roles.values()))
        mixes = {
            frozenset(role for role, each in self._roles.items() if place in each.profile.products)
            for place in places
        }
        used = set()
        for mix in mixes:
            unsaid = set(mix)
            for fitted in sentences:
                if fitted.required <= unsaid:
                    unsaid -= fitted.roles
                    used.add(fitted)
        for role in self._roles:
            alone = (f for f in sentences if role in f.roles and f.required <= {role, "name"})
            used.update(islice(alone, 1))
        return [fitted for fitted in sentences if fitted in used]

    def _plain(self, each: Said) -> Iterator[Sentence]:
        label = each.profile.header.label
        if not self._style.is_english and label.lower() in each.column.name.lower():
            start = each.column.name.lower().index(label.lower())
            label = each.column.name[start : start + len(label)]
        if each.column.kind == "flag":
            yield from self._flag(each, label)
            return
        forms = self._style["others"]
        form, label = self._form(each, label)
        words = {"A LABEL": f"{indefinite_article(label)} {label}", "LABEL": label}
        yield self._sentence(forms.get(form, forms["labelled"]), each, words)

    def _form(self, each: Said, label: str) -> tuple[str, str]:
        column, profile = each.column, each.profile
        last = label.rpartition(" ")[2]
        is_plural = singular(last) != last
        if column.kind == "choice":
            return "optional", self._with_article(label)
        if profile.is_option and column.kind not in AMOUNTS:
            return "option", label.removesuffix(" option")
        if last in self._style.words("prepositions"):
            return "passive", label
        if len(label) < 3 or label.count(" ") > 3 or each.column.name.endswith("?"):
            return "labelled", label
        if column.kind == "number" and counted(label) and all(map(str.isdigit, profile.values)):
            return "count", counted(label)
        if column.kind in AMOUNTS:
            return ("labelled" if is_plural else "amount"), label
        echoes = not set(words_of(label)).isdisjoint(words_of(" ".join(profile.values)[:2000]))
        is_brief = all(re.fullmatch(r"[A-Za-z][a-z-]+( [a-z-]+)?", v) for v in profile.values)
        if last in self._style.words("parts") and is_brief and not echoes:
            each.column = replace(column, case="lower")
            return ("parts" if is_plural else "part"), label
        if echoes or (column.kind == "list" and not is_plural):
            return "labelled", label
        return ("plural" if is_plural else "text"), label

    def _flag(self, each: Said, label: str) -> Iterator[Sentence]:
        features = "|".join(self._style.words("features") + self._style.words("uncounted"))
        for forms in self._style["flags"]:
            if match := re.fullmatch(forms["name"].replace("FEATURES", features), label, re.I):
                gist = self._with_article(match["it"])
                for answer in filter(forms.__contains__, ("yes", "no")):
                    say = self._sentence(forms[answer], each, {"IT": gist}).say
                    yield Sentence(say, (each.column.name, answer))
                return
        if not self._selection.is_platform or each.profile.header.is_custom:
            yield self._sentence(self._style["others"]["labelled"], each, {"LABEL": label})
            each.column = Column(each.column.name)

    def _with_article(self, thing: str) -> str:
        is_counted = thing.rpartition(" ")[2] in self._style.words("features")
        has_article = thing.startswith(("a ", "an "))
        return f"{indefinite_article(thing)} {thing}" if is_counted and not has_article else thing

    def _sentence(self, pattern: str, each: Said, words: dict[str, str]) -> Sentence:
        pattern = in_number(pattern, self._subject.has_plurals)
        filled = re.sub("|".join(words), lambda word: escaped(words[word[0]]), pattern)

        def value(role: str, traits: list[str], form: str) -> Fitted:
            return Fitted(slot(each.column.name, form), roles=frozenset([role]))

        fitted = fit(filled, value)
        assert fitted
        return Sentence(fitted.text[0].upper() + fitted.text[1:])


def _distance(sentence: Sentence) -> int:
    """Sorted by this, no "It" follows another subject, which it would seem to stand for."""
    return 0 if _SAYS_IT.match(sentence.say) else 1 if sentence.say.startswith("Its ") else 2


def _traits(each: Said, locale: str) -> set[str]:
    traits = {each.column.kind, "option" if each.profile.is_option else "fact"}
    if each.role == "type" or (each.role == "category" and is_noun(each.profile)):
        traits.add("noun")
    # "A 2-year warranty" would be followed by the word again.
    if any(each.role in value.lower() for value in each.profile.values):
        traits.discard("text")
    if all(re.search(r"\d", value) for value in each.profile.values):
        traits.add("figure")
    days: list[Day] = []
    for value in each.profile.values if each.column.kind == "date" else ():
        with suppress(UnreadableError):
            days.append(read_date(value, each.column.order, locale))
    if days:
        traits.add("day" if all(day.day for day in days) else "year")
        latest = max(days)
        if (latest.year, latest.month or 12, latest.day or 31) < date.today().timetuple()[:3]:
            traits.add("past")
    return traits
