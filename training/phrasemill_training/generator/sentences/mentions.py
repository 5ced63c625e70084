"""Each place where a statement says a record, with the words that it depends on."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from phrasemill_core.wording.grammar import BE, ENGLISH
from phrasemill_core.wording.lexicon import SHAPES, Lexicon
from phrasemill_core.wording.tokens import Piece
from phrasemill_training.generator.columns.echoes import stem
from phrasemill_training.generator.sentences.statements import (
    Noun,
    Phrase,
    Role,
    Statement,
    Topic,
    Words,
    slot_types,
    written_out,
)
from phrasemill_training.generator.sentences.word_classes import (
    ALL_PREPOSITIONS,
    AUXILIARIES,
    IRREGULAR_PARTICIPLES,
    PARTICLES,
)

# What stands for the verb of a mention that has none of its own.
IS, HAS, ON_NOUN, IN_FRONT, IN_KIND, AS_KIND, NO_VERB = [
    "be",
    "have",
    "noun",
    "front",
    "in-kind",
    "kind",
    "-",
]
# After these a name is another thing, of which a following phrase may be true.
_TO_ANOTHER = frozenset({"by", "from", "near", "to"})
_NO_VERBS = AUXILIARIES | PARTICLES | {"be", "been", "having", "it", "not", "with"}


class Mention(NamedTuple):
    # Its noun phrase, which holds the slot.
    noun: Noun
    # The stem of the verb that it completes, or one of the stand-ins above.
    verb: str
    preposition: Words = ()
    # The verb as written, if the slot completes it and does not merely follow it.
    lead: Words = ()
    # The subject, where that is not the thing described.
    subject: Words = ()
    # What stands between it and the thing, and may be what it is said of.
    host: str = ""
    is_in_doubt: bool = False
    # Whether its lead is a sentence's own verb, and no participle.
    is_finite: bool = False
    # Whether a preposition comes next.
    goes_on: bool = False

    @property
    def words(self) -> Words:
        return *self.subject, *self.lead, *self.preposition, *self.noun.words, *self.noun.trailer

    @property
    def slots(self) -> list[Piece]:
        return [piece for piece in self.noun.words if piece.type >= 0]


def main_verb(lead: Words) -> str:
    """The stem of the verb that is no auxiliary, with "-ed" if it is a past participle."""
    keys = [piece.key for piece in lead]
    own = [key for key in keys if key not in _NO_VERBS and not ENGLISH.is_adverb(key)]
    if not own:
        return HAS if BE.isdisjoint(keys) else IS
    return stem(own[-1]) + "-ed" * (own[-1].endswith("ed") or own[-1] in IRREGULAR_PARTICIPLES)


def kind_units(words: Words) -> Iterator[tuple[Words, bool]]:
    """The stretches of "a {rating} rated {food} pub", and whether each is the head.

    A slot takes along the words after it, and a sign before it.
    """
    start = 0
    for index in range(1, len(words)):
        is_signed = words[index].type >= 0 and not words[index].spaced and words[index - 1].type < 0
        if index == len(words) - 1 or words[index].type >= 0:
            end = index - is_signed
            if end > start:
                yield words[start:end], False
                start = end
    yield words[start:], True


class _Walk:
    def __init__(self, statement: Statement, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        subject = statement.subject
        self._subject = subject.words + subject.trailer if statement.topic is Topic.OTHER else ()

    def kind(self, noun: Noun) -> Iterator[Mention]:
        for words, is_head in kind_units(noun.words):
            if set(slot_types(words)) - {self._lexicon.subject}:
                yield Mention(Noun(words, is_cut=noun.is_cut), AS_KIND if is_head else IN_KIND)

    def phrase(
        self, phrase: Phrase, host: str = "", is_in_doubt: bool = False
    ) -> Iterator[Mention]:
        """A phrase that has a verb."""
        verb, subject = main_verb(phrase.lead), self._subject
        is_finite = phrase.role is Role.PREDICATE
        for noun in phrase.objects:
            if noun.is_kind:
                yield from (each._replace(is_in_doubt=is_in_doubt) for each in self.kind(noun))
            elif slot_types(noun.words):
                yield Mention(noun, verb, (), phrase.lead, subject, host, is_in_doubt, is_finite)
        last = phrase.objects[-1] if phrase.objects else None
        # What is said of "a loft" is said of the thing, whether or not the noun may stay.
        is_thing = last is not None and (last.is_kind or (verb == IS and last.words[0].key == "a"))
        before = None if is_thing else last
        lead = () if is_thing else phrase.lead
        # In "a game expected to be released", the words that are cut gave the rest its sense.
        is_loose = is_thing and last is not None and bool(last.trailer)
        # So did the end of "a site {distance} miles", to "from {town}".
        lost_its_end = is_thing and last is not None and last.is_cut
        for each in self.tails(
            phrase.tails, ON_NOUN if is_thing else verb, lead, before, is_in_doubt
        ):
            is_own = bool(lead) and each.lead is lead
            leans = is_loose if each.lead else lost_its_end and bool(each.preposition)
            noun = each.noun._replace(is_cut=each.noun.is_cut or leans)
            yield each._replace(noun=noun, is_finite=is_finite if is_own else each.is_finite)

    def tails(
        self,
        tails: tuple[Phrase, ...],
        verb: str,
        lead: Words,
        last: Noun | None,
        is_in_doubt: bool,
    ) -> Iterator[Mention]:
        """`last` is the noun just before them, unless that is the thing itself."""
        after = ""
        for tail in tails:
            is_name = last is not None and self._is_name(last)
            is_another = is_name and after in _TO_ANOTHER
            host = self._label(last) if last and (is_another or not after) else ""
            if tail.role is Role.PREPOSITION:
                # "By" names who did what the verb says, however far from it.
                own = lead if last is None or tail.lead[0].key == "by" else ()
                for noun in filter(_has_slot, tail.objects):
                    noun = noun._replace(is_cut=noun.is_cut or bool(own and last))
                    yield Mention(noun, verb, tail.lead, own, self._subject, host, is_in_doubt)
            elif tail.role in (Role.WITH, Role.BRACKETS):
                opening = tail.lead if tail.role is Role.BRACKETS else ()
                for noun in filter(_has_slot, tail.objects):
                    # A flight "with {airline}" does not have one. Only a label shows that it would.
                    is_bare = len(noun.words) == 1 and not noun.words[0].value
                    own = tail.lead if is_bare else opening
                    # Whoever helps "people with {condition}" or is "great with {kids}" has none.
                    is_of_other = last is not None and not _has_slot(last)
                    is_unsure = is_in_doubt or is_another or (is_of_other and len(noun.words) == 1)
                    yield Mention(noun, HAS, own, (), self._subject, "", is_unsure)
            else:
                is_other = last is not None and (is_name or not after or not _has_slot(last))
                inner = tail.tails if tail.role is Role.RELATIVE else (tail,)
                for phrase in inner:
                    yield from self.phrase(phrase, "", is_in_doubt or (is_other and not tail.joint))
            if tail.role is not Role.BRACKETS:
                last, after = _last_noun(tail) or (last, after)

    def _is_name(self, noun: Noun) -> bool:
        """Whether it ends in a value that names something: one of many, and capitalised."""
        slot = noun.words[-1]
        if slot.type < 0 or slot.value or slot.type == self._lexicon.subject:
            return False
        kind = self._lexicon.types[slot.type]
        return len(kind.classes) == len(SHAPES) and kind.examples[0][:1].isupper()

    def _label(self, noun: Noun) -> str:
        return " ".join(map(str, slot_types(noun.words))) or noun.words[-1].key


def _has_slot(noun: Noun) -> bool:
    return bool(slot_types(noun.words))


def _last_noun(phrase: Phrase) -> tuple[Noun, str] | None:
    """With the preposition that leads to it, if any."""
    for tail in reversed(phrase.tails):
        if found := _last_noun(tail):
            return found
    if not phrase.objects:
        return None
    return phrase.objects[-1], phrase.lead[-1].key * (phrase.role is Role.PREPOSITION)


def mentions(statement: Statement, lexicon: Lexicon) -> list[Mention]:
    """Of every record but the name."""
    subject = statement.subject
    if statement.topic is Topic.UNPARSED:
        return [Mention(subject, NO_VERB)]
    walk = _Walk(statement, lexicon)
    found = [
        *walk.tails(statement.fronts, IN_FRONT, (), None, False),
        *(walk.kind(subject) if subject.is_kind else ()),
        *walk.tails(statement.asides, ON_NOUN, (), None, False),
        *(each for predicate in statement.predicates for each in walk.phrase(predicate)),
    ]
    leading = {slot.type for slot in _before_prepositions(written_out(statement, False))}
    return [
        each._replace(goes_on=each.slots[-1].type in leading)
        for each in found
        if slot_types(each.noun.words) != [lexicon.subject]
    ]


def _before_prepositions(words: Words) -> Iterator[Piece]:
    """The slots that a preposition follows, at once or after a unit: "{distance} miles from"."""
    for at, slot in enumerate(words):
        following = list(
            takewhile(lambda one: one.type < 0 and one.key != ",", words[at + 1 : at + 3])
        )
        if slot.type >= 0 and any(one.key in ALL_PREPOSITIONS for one in following):
            yield slot
