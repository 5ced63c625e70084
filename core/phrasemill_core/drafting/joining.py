"""Joins clauses into sentences of two or three facts, for products that have them together."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from phrasemill_core.columns import Formats
from phrasemill_core.drafting.clauses import Clause
from phrasemill_core.drafting.patterns import Fitted
from phrasemill_core.drafting.said import Said
from phrasemill_core.wording.sources import slot_source

# A clause follows another only if this share of its products have the other too.
_TOGETHER = 0.6
_MOST_FACTS = 3
# "Made from PVC, it is child safe" would give a cause.
_AFTER_MATERIAL = ("has", "weighs", "measures")


class Fact(NamedTuple):
    each: Said
    clause: Clause

    @property
    def verb(self) -> str:
        return self.clause.verb

    @property
    def verbs(self) -> set[str]:
        """Each of a choice's phrases or options may have its own."""
        phrases = self.each.column.words.values() or self.clause.text.lstrip("(").split("|")
        return {self.verb} if self.verb else {phrase.partition(" ")[0] for phrase in phrases}

    @property
    def rest(self) -> str:
        return self.clause.text.removeprefix(f"{self.verb} ")

    @property
    def is_long(self) -> bool:
        """It may hold an "and" of its own, so a comma must set it apart."""
        profile, column = self.each.profile, self.each.column
        is_list = profile.has_several or profile.is_choice or column.kind == "list"
        texts = [self.clause.text, *(column.words.values() or profile.values)]
        return is_list or any(" and " in text or ", " in text for text in texts)

    @property
    def is_listable(self) -> bool:
        """Whether another can follow it with no verb. None can follow "is made from oak"."""
        is_bare = self.verb == "is" and self.rest == slot_source(self.each.column.name)
        phrases = self.each.column.words.values()
        is_brief = all(len(each.split()) < 3 and each[:4] != "not " for each in phrases)
        return not self.is_long and (self.verb == "has" or (is_bare and is_brief))

    @property
    def is_place(self) -> bool:
        return "places" in self.clause.steps and "made" not in self.clause.text.split()


class _Group(NamedTuple):
    facts: list[Fact]
    # Whether the first stands before the subject: "Made from oak, it has an oiled finish."
    is_fronted: bool


def joined_sentences(facts: Sequence[Fact], formats: Formats) -> list[Fitted]:
    """Each joined sentence is followed by those for a product that lacks its first fact."""
    sentences: list[Fitted] = []
    # The products of which a sentence so far has opened with "It has".
    had: list[set[int]] = []
    for group, is_fronted in _groups(facts):
        verb, places = group[0].verb, group[0].each.places
        if verb == "has":
            verb = "also has" if had and places <= had[-1] else verb
            had.append(places if verb == "has" else set())
        if is_fronted:
            sentences += (_fronted(group, formats), _sentence(group[:1], formats))
        else:
            sentences.append(_sentence(group, formats, verb))
        sentences += (_sentence(group[n:], formats) for n in range(1, len(group)))
    return sentences


def _groups(facts: Sequence[Fact]) -> Iterator[_Group]:
    left = sorted(facts, key=lambda fact: (not fact.clause.is_predicate, fact.clause.frame.rank))
    is_fronted = False
    while left:
        first = _head(left)
        left = _without(left, [first])
        # Of four, two pairs are better than three and one.
        room = 2 if len(left) == _MOST_FACTS else _MOST_FACTS
        near = [other for other in left if _are_together(first, other)]
        main = [other for other in near if other.clause.is_predicate and not other.is_place][:1]
        main = [other for other in main if other.verb in _AFTER_MATERIAL]
        # Not every time, or the sentences would be as alike as they were.
        is_fronted = not is_fronted and bool(main and first.clause.text.startswith("is made ("))
        group = main if is_fronted else [first]
        while len(group) + is_fronted < room and (other := _partner(group, _without(near, group))):
            group.append(other)
        left = _without(left, group)
        yield _Group([first] * is_fronted + group, is_fronted)


def _head(left: list[Fact]) -> Fact:
    """The next fact, unless it would stand alone and can follow a commoner one."""
    first, *others = left
    alike = [one for one in others if one.clause.is_predicate == first.clause.is_predicate]
    if any(_are_together(first, other) for other in alike):
        return first
    return next((other for other in alike if _are_together(other, first)), first)


def _without(facts: list[Fact], taken: list[Fact]) -> list[Fact]:
    return [fact for fact in facts if not any(fact is one for one in taken)]


def _partner(group: list[Fact], near: list[Fact]) -> Fact | None:
    first, last = group[0], group[-1]
    if not first.clause.is_predicate:
        return None
    if first.is_place and (wider := [other for other in near if other.is_place]):
        return wider[0] if first is last else None
    if group[1:] and (last.is_place or any(fact.is_long for fact in group)):
        return None
    has_places = sum(other.is_place for other in near) > 1
    near = [
        other
        for other in near
        if other.clause.is_predicate
        and not ((other.is_place and has_places) or (other.is_long and group[1:]))
    ]
    # "A shelf life of 3 weeks and 16 pieces" would mislead.
    alike = [
        o for o in near if _share_verb(last, o) and (" of " in o.rest or " of " not in last.rest)
    ]
    verbs = set().union(*(fact.verbs for fact in group))
    # Only the next few, so that topics stay in order. One that can start a list is kept for it.
    fresh = [
        other
        for other in near[:3]
        if verbs.isdisjoint(other.verbs)
        and not (group[1:] and sum(_share_verb(other, one) for one in near) > 1)
    ]
    again = [other for other in near[:1] if first is last and verbs == {"is"}]
    again = [other for other in again if _start(other) != _start(first)]
    return next(iter(alike + fresh + again), None)


def _share_verb(one: Fact, other: Fact) -> bool:
    is_list = (one.is_listable and other.is_listable) or one.verb == "is available"
    return is_list and one.verb == other.verb


def _start(fact: Fact) -> list[str]:
    return fact.clause.frame.text.split()[:2]


def _are_together(one: Fact, other: Fact) -> bool:
    shared = len(one.each.places & other.each.places)
    return shared > 0 and shared >= _TOGETHER * len(other.each.places)


def _sentence(group: Sequence[Fact], formats: Formats, verb: str = "") -> Fitted:
    first, *others = group
    text = f"{verb} {first.rest}" if verb else first.clause.text
    text = f"It {text}" if first.clause.is_predicate else text
    if others[1:]:
        endings = [_ending(first, part, formats) for part in (others, others[:1], others[1:])]
        text += f"({'|'.join(endings)}|)"
    elif others:
        text += f"[{_ending(first, others, formats)}]"
    keys = [fact.each.key for fact in group]
    return Fitted(f"{text}.", frozenset(keys[:1]), frozenset(keys))


def _fronted(group: Sequence[Fact], formats: Formats) -> Fitted:
    first, second, *third = group
    text = second.clause.text
    if third:
        text += f"[{_ending(second, third, formats)}]"
        text = f"({text}|{third[0].clause.text})" if third[0].verb in _AFTER_MATERIAL else text
    keys = [fact.each.key for fact in group]
    opening = first.rest[0].upper() + first.rest[1:]
    return Fitted(f"{opening}, it {text}.", frozenset(keys[:2]), frozenset(keys))


def _ending(first: Fact, others: Sequence[Fact], formats: Formats) -> str:
    """What follows the first clause."""
    second = others[0]
    if first.is_place and second.is_place:
        return f" in {slot_source(second.each.column.name)}"
    before = [first, *others]
    shares = [_share_verb(*pair) for pair in zip(before, others, strict=False)]
    texts = [
        o.rest if is_shared else o.clause.text for o, is_shared in zip(others, shares, strict=True)
    ]
    if others[1:] and shares[0] == shares[1]:
        return f", {texts[0]}{formats.join(['', '', '']).removeprefix(', ')}{texts[1]}"
    is_long = bool(others[1:]) or first.is_long or second.is_long
    joints = (" and " if is_shared or not is_long else ", and " for is_shared in shares)
    return "".join(joint + text for joint, text in zip(joints, texts, strict=True))
