"""The whole sentences that a statement implies: itself, with some of its records left out."""

from collections.abc import Callable, Collection, Iterator
from itertools import combinations

from phrasemill_core.wording.grammar import GENERIC_NOUNS
from phrasemill_core.wording.tokens import Piece
from phrasemill_training.generator.sentences.mentions import kind_units, main_verb
from phrasemill_training.generator.sentences.naming import Naming, is_copula
from phrasemill_training.generator.sentences.statements import (
    Noun,
    Phrase,
    Role,
    Statement,
    Topic,
    Words,
    said_types,
    slot_types,
    word,
)

# Of more records than this, only the sets of a few and of nearly all are tried.
EVERY_SET_UP_TO = 6

Phrases = tuple[Phrase, ...]


def _subsets(types: list[int]) -> Iterator[frozenset[int]]:
    sizes = range(len(types), -1, -1)
    for size in sizes:
        if len(types) <= EVERY_SET_UP_TO or size <= 2 or size >= len(types) - 1:
            yield from map(frozenset, combinations(types, size))


class Cutter:
    def __init__(self, naming: Naming, finite_form: Callable[[str, int], Words]) -> None:
        self._naming, self._finite_form = naming, finite_form
        self._name_types = frozenset(slot_types(naming.name))

    def every(self, statement: Statement, types: Collection[int]) -> Iterator[Statement]:
        """Those that say any of these types, longest first."""
        if statement.topic is Topic.UNPARSED:
            yield from [statement] * (set(said_types(statement)) - self._name_types <= set(types))
            return
        for kept in _subsets(sorted(types)):
            yield from self.saying(statement, kept)

    def saying(self, statement: Statement, kept: frozenset[int]) -> Iterator[Statement]:
        cut = _Cut(kept, statement.topic is not Topic.OTHER, self._naming, self._finite_form)
        predicates = cut.phrases(statement.predicates)
        if statement.topic is Topic.OTHER:
            if predicates:
                yield Statement(Topic.OTHER, statement.subject, predicates)
            return
        fronts, asides = cut.phrases(statement.fronts), cut.phrases(statement.asides)
        own = cut.subject(statement.subject, self._name_types)
        if own and predicates and not _ends_idly(predicates):
            is_opening = (
                not self._name_types.isdisjoint(slot_types(own.words)) or not self._name_types
            )
            yield Statement(Topic.THING, own, predicates, fronts * is_opening, asides)
        # So that "This {year} {make} {model}" needs no other record to be said.
        is_full_name = own and own.words[2:] and own.words[-1].type in self._name_types
        if own and is_full_name and own.words[0].key == "this":
            named = Noun((word("the"), *own.words[1:]), is_kind=True)
            opening = Phrase(Role.PREDICATE, (word("is"),), (named,))
            yield Statement(Topic.THING, Noun(own.words[:1]), (opening,))
        is_introduced = predicates[:1] and any(noun.is_kind for noun in predicates[0].objects)
        if statement.topic is Topic.EXISTENCE and is_introduced and not self._name_types:
            yield Statement(Topic.EXISTENCE, statement.subject, predicates[:1])
        participles = tuple(one for one in fronts if one.role is Role.PARTICIPLE)
        every = self._as_predicate(own) + predicates + cut.promoted(asides + participles)
        plainer = cut.without_kind(predicates)
        # "There is a flight that ..." has its own form, and "It is a flight that ..." is idle.
        is_idle = statement.topic is Topic.EXISTENCE and not self._name_types
        for some in dict.fromkeys([plainer if is_idle else every, plainer]):
            # After the sentence that names the thing, "It is a lamp with ..." would say that twice.
            says_kind = self._name_types and any(map(_says_bare_kind, some))
            pronoun = () if says_kind else (self._naming.pronoun,)
            for subject in filter(None, (self._naming.name, pronoun)):
                if (
                    some
                    and not _ends_idly(some)
                    and all(self._naming.agrees(subject, each.lead[0]) for each in some)
                ):
                    yield Statement(Topic.THING, Noun(subject), some)
        brackets = tuple(one for one in asides if one.role is Role.BRACKETS)
        if (fronts or brackets) and predicates and self._naming.name and not own:
            yield Statement(Topic.THING, Noun(self._naming.name), predicates, fronts, brackets)

    def _as_predicate(self, subject: Noun | None) -> Phrases:
        """What "this {brand} kettle" says by the way."""
        words = (
            [one for one in subject.words[1:] if one.type not in self._name_types]
            if subject
            else []
        )
        if not (slot_types(tuple(words)) and self._naming.names_kind(words[-1])):
            return ()
        return (Phrase(Role.PREDICATE, (word("is"),), (Noun((word("a"), *words), is_kind=True),)),)


class _Cut:
    def __init__(
        self,
        kept: frozenset[int],
        is_of_thing: bool,
        naming: Naming,
        finite_form: Callable[[str, int], Words],
    ) -> None:
        self._kept, self._is_of_thing = kept, is_of_thing
        self._naming, self._finite_form = naming, finite_form

    def subject(self, noun: Noun, name_types: frozenset[int]) -> Noun | None:
        """A subject of the writer's own, such as "the {name} {type}" or "the flight"."""
        head = noun.words[-1]
        if not noun.is_kind or not (self._naming.names_kind(head) or head.type in name_types):
            return None
        if not (own := self._kind(noun, self._kept | name_types)):
            return None
        first, name = own.words[0], self._naming.name
        is_whole = first.key in ("the", "this", "these") or first.type in name_types
        if name_types.intersection(slot_types(own.words[:2])) and first.key != "this":
            is_whole = first.key == name[0].key
        # Once a thing has its name, the pronoun says as much as "the game".
        return own if is_whole and (slot_types(own.words) or not name_types) else None

    def _kind(self, noun: Noun, kept: frozenset[int]) -> Noun | None:
        if not kept.issuperset(slot_types(noun.words[-1:])):
            return None
        units = (words for words, _ in kind_units(noun.words) if kept.issuperset(slot_types(words)))
        return Noun(tuple(piece for words in units for piece in words), is_kind=True)

    def _noun(self, noun: Noun) -> Noun | None:
        if noun.is_kind:
            return self._kind(noun, self._kept)
        own = slot_types(noun.words)
        return Noun(noun.words, noun.trailer) if own and self._kept.issuperset(own) else None

    def phrases(self, some: Phrases) -> Phrases:
        found = [each for phrase in some for each in self._phrase(phrase)]
        # "But" needs what it was set against.
        is_intact = len(found) == len(some) and any(map(_is_denial, found))
        return tuple(
            each._replace(joint="") if each.joint == "but" and not is_intact else each
            for each in found
        )

    def _phrase(self, phrase: Phrase) -> Phrases:
        tails = self.phrases(phrase.tails)
        if phrase.role is Role.RELATIVE:
            tails = self.without_kind(tails)
            return (phrase._replace(tails=tails),) if tails else ()
        objects = tuple(filter(None, map(self._noun, phrase.objects)))
        is_predicate = phrase.role is Role.PREDICATE
        # "Is a ..." must go on to say what the thing is.
        is_misnamed = is_copula(phrase) and any(_misnames(noun) for noun in objects)
        is_idle = not tails and any(_is_idle(noun) for noun in objects)
        # "Can be a multiplayer game" does not imply "can be a game".
        is_idle = is_idle or (len(phrase.lead) > 1 and any(map(_is_bare_kind, objects)))
        is_placed = bool(tails) and tails[0].role is Role.PREPOSITION and not phrase.objects
        if (objects and not is_misnamed and not is_idle) or is_placed:
            return (phrase._replace(objects=objects, tails=tails),)
        is_of_kind = is_copula(phrase) and any(noun.words[0].key == "a" for noun in phrase.objects)
        if not is_of_kind:
            tails = tuple(tail for tail in tails if tail.role is not Role.PREPOSITION)
        return self.promoted(tails) if is_predicate and self._is_of_thing else ()

    def without_kind(self, predicates: Phrases) -> Phrases:
        """ "Is a bag with 2 pockets" as "has 2 pockets"."""
        return tuple(
            each
            for one in predicates
            for each in (self.promoted(one.tails) if _says_bare_kind(one) else (one,))
        )

    def promoted(self, tails: Phrases) -> Phrases:
        """Phrases on the thing's noun, as predicates of their own."""
        is_plural = self._naming.pronoun.key == "they"
        be, found = word("are" if is_plural else "is"), list[Phrase]()
        for index, tail in enumerate(tails):
            if tail.role is Role.RELATIVE:
                found += tail.tails
            elif tail.role is Role.WITH:
                found.append(
                    Phrase(Role.PREDICATE, (word("have" if is_plural else "has"),), tail.objects)
                )
            elif (
                tail.role is Role.PREPOSITION
                and index
                and found
                and tails[index - 1].role is tail.role
                and tail.lead[0].key != "by"
            ):
                found[-1] = found[-1]._replace(tails=(*found[-1].tails, tail))
            elif tail.role is Role.PREPOSITION:
                found.append(Phrase(Role.PREDICATE, (be,), (), (tail,)))
            elif tail.role is Role.PARTICIPLE and (lead := self._finite(tail, be)):
                found.append(Phrase(Role.PREDICATE, lead, tail.objects, tail.tails))
        return tuple(found)

    def _finite(self, participle: Phrase, be: Piece) -> Words:
        verb = main_verb(participle.lead)
        nouns = (*participle.objects, *(noun for tail in participle.tails for noun in tail.objects))
        usual = self._finite_form(
            verb, next((kind for one in nouns for kind in slot_types(one.words)), -1)
        )
        has_with = participle.lead[-1].key == "with"
        if usual and (usual[-1].key == "with") == has_with:
            return usual
        is_past = any(tail.lead[0].key == "by" for tail in participle.tails[:1]) and be.key == "is"
        return (word("was") if is_past else be, *participle.lead) if verb.endswith("-ed") else ()


def _is_denial(phrase: Phrase) -> bool:
    nouns = (*phrase.objects, *(noun for tail in phrase.tails for noun in tail.objects))
    return any(piece.value == "no" for noun in nouns for piece in noun.words)


def _misnames(noun: Noun) -> bool:
    keys = [piece.key for piece in noun.words]
    return keys[0] == "a" and not noun.is_kind and "of" not in keys


def _is_bare_kind(noun: Noun) -> bool:
    return noun.is_kind and not slot_types(noun.words)


def _says_bare_kind(phrase: Phrase) -> bool:
    return any(map(_is_bare_kind, phrase.objects))


def _ends_idly(predicates: Phrases) -> bool:
    """Such as "is by {brand} and is a lamp", or "is a red lamp and is a {brand} lamp"."""
    heads = [noun.words[-1] for one in predicates for noun in one.objects if noun.is_kind]
    return any(map(_says_bare_kind, predicates[1:])) or len(set(heads)) < len(heads)


def _is_idle(noun: Noun) -> bool:
    return _is_bare_kind(noun) and noun.words[-1].key in GENERIC_NOUNS
