"""Takes an English sentence apart into statements. What it cannot follow, it leaves out."""

from collections.abc import Iterator
from itertools import pairwise

from phrasemill_core.dictionary import is_noun
from phrasemill_core.wording.grammar import (
    ATTRIBUTE_NOUNS,
    BE,
    DETERMINERS,
    FINITE_VERBS,
    RELATIVES,
)
from phrasemill_core.wording.lexicon import Lexicon
from phrasemill_core.wording.tokens import Piece
from phrasemill_training.generator.columns.echoes import echoes, stem
from phrasemill_training.generator.sentences.statements import (
    STOP,
    Noun,
    Phrase,
    Role,
    Statement,
    Topic,
    Words,
    slot_types,
    word,
)
from phrasemill_training.generator.sentences.word_classes import (
    ALL_PREPOSITIONS,
    AUXILIARIES,
    BEFORE_TO,
    CONDITIONS,
    FILLERS,
    IRREGULAR_PARTICIPLES,
    IRREGULAR_PASTS,
    JOINTS,
    MODALS,
    PARTICLES,
    PERSONAL_PRONOUNS,
    PLAIN_VERBS,
    SPEAKERS,
    Usage,
)

_ENDS_NOUN = JOINTS | {".", "(", ")", ":", "–", "with"}
_PRONOUNS = PERSONAL_PRONOUNS | SPEAKERS | {"you", "there"}
_LEAD_ON = DETERMINERS | PARTICLES | {"with"}
_NEVER_AFTER_VERB = AUXILIARIES | (_ENDS_NOUN - {"with"}) | {"of"}
_NEVER_BEFORE_VERB = (DETERMINERS - {"this"}) | {"to", "of"}
_NEVER_OPENS_NOUN = _ENDS_NOUN | RELATIVES | _PRONOUNS
_NEVER_INSIDE_NOUN = RELATIVES | AUXILIARIES | _PRONOUNS | {"a", "the"}
_NOUNS_LIKE_PARTICIPLES = ATTRIBUTE_NOUNS - {"rated", "priced"}
_LOOK_AHEAD = 4


class _Tokens:
    """What the word at a place can be."""

    def __init__(self, words: Words, lexicon: Lexicon, usage: Usage) -> None:
        self.words = (*words, *[STOP] * _LOOK_AHEAD)
        self.keys = [piece.key for piece in self.words]
        self._lexicon, self._grammar, self._usage = lexicon, lexicon.grammar, usage

    def is_word(self, at: int) -> bool:
        return self.keys[at][0].isalpha() and self.words[at].spaced

    def is_slot(self, at: int) -> bool:
        """Or the sign before one."""
        is_sign = self.keys[at] not in _ENDS_NOUN and not self.words[at + 1].spaced
        return self.words[at].type >= 0 or (is_sign and self.words[at + 1].type >= 0)

    def is_adverb(self, at: int) -> bool:
        return self.keys[at] == "not" or self._grammar.is_adverb(self.keys[at])

    def is_qualifier(self, at: int) -> bool:
        """Whether it could be the first word of "highly rated" or "low priced"."""
        return self.is_adverb(at) or self._grammar.is_evaluation(self.keys[at])

    def preposition(self, at: int) -> int:
        """Its length in words, or 0."""
        if self.keys[at] in BEFORE_TO and self.keys[at + 1] == "to":
            return 2
        return self.keys[at] in ALL_PREPOSITIONS and self.words[at].spaced

    def joint(self, at: int) -> int:
        """Its length in words, or 0."""
        size = int(self.keys[at] == ",")
        if self.keys[at + size : at + size + 3] == ["as", "well", "as"]:
            return size + 3
        return size + (self.keys[at + size] in JOINTS - {","})

    def leads_on(self, at: int) -> bool:
        """Whether what follows could complete a verb."""
        following = self.keys[at + 1]
        is_open = following in _LEAD_ON or self.preposition(at + 1) > 0
        return is_open or self.is_slot(at + 1) or self.is_adverb(at + 1)

    def is_finite(self, at: int) -> bool:
        """Where a verb is due: after a subject, a relative pronoun or a joint."""
        key, before = self.keys[at], self.keys[at - 1]
        if not self.is_word(at) or before in _NEVER_BEFORE_VERB:
            return False
        if key in AUXILIARIES or key in IRREGULAR_PASTS:
            return True
        if self.keys[at + 1] in _NEVER_AFTER_VERB:
            return False
        if key in FINITE_VERBS or before in _PRONOUNS - {"there"}:
            return not self.is_adverb(at)
        if key.endswith("s") and not key.endswith(("ss", "us")):
            is_likely = self.leads_on(at) or stem(key) in self._usage.verbs
            return is_likely and key not in self._usage.nouns
        # As in "prices start at".
        is_plural = before.endswith("s") or self.words[at - 1].type == self._lexicon.subject >= 0
        is_base = not (key in self._grammar.neutral or key in PARTICLES or self.preposition(at))
        is_only = AUXILIARIES.isdisjoint(self.keys[at:]) and not self.is_participle(at)
        return is_plural and is_base and is_only and self.leads_on(at) and not self.is_adverb(at)

    def is_known_verb(self, at: int) -> bool:
        key = self.keys[at]
        return key in FINITE_VERBS | IRREGULAR_PASTS or stem(key) in PLAIN_VERBS | self._usage.verbs

    def is_participle(self, at: int) -> bool:
        key, before = self.keys[at], self.words[at - 1]
        if not self.is_word(at) or before.key in DETERMINERS or key in _NOUNS_LIKE_PARTICIPLES:
            return False
        if key.endswith("ing") and len(key) > 5:
            # What is "a {setting} mooring on the canal" is no {setting}.
            is_head = before.type >= 0 and is_noun(key) and self.preposition(at + 1) > 0
            return not is_head and (self.leads_on(at) or stem(key) in self._usage.verbs)
        if not (key.endswith("ed") or key in IRREGULAR_PARTICIPLES):
            return False
        # Not that of "a {rating} rated {kind}".
        is_label = before.type >= 0 and echoes(key, self._lexicon.types[before.type].name)
        return not is_label and (self.leads_on(at) or self.keys[at + 1] == "of")

    def joins_modifiers(self, at: int) -> bool:
        """Whether this joint is that of "a red, round bag"."""
        before, after = self.words[at - 1], at + self.joint(at)
        is_modifier = before.type >= 0 or before.key.endswith("ed")
        is_new = (
            self.keys[after] in DETERMINERS or self.words[after].type == self._lexicon.subject >= 0
        )
        is_modifier = is_modifier or self._grammar.is_evaluation(before.key)
        return is_modifier and not is_new and self.opens_noun(after)

    def opens_noun(self, at: int) -> bool:
        key = self.keys[at]
        is_other = key in _NEVER_OPENS_NOUN or key == "not" or self.preposition(at)
        return not (is_other or self.is_finite(at) or self.is_participle(at))


def _cut(nouns: tuple[Noun, ...]) -> tuple[Noun, ...]:
    return tuple(noun._replace(is_cut=True) for noun in nouns)


class _Parser:
    def __init__(self, words: Words, lexicon: Lexicon, usage: Usage) -> None:
        self._tokens = _Tokens(words, lexicon, usage)
        self._words, self._keys, self._at = self._tokens.words, self._tokens.keys, 0
        self._subject_type, self._grammar = lexicon.subject, lexicon.grammar

    def statements(self) -> Iterator[Statement]:
        while statement := self._statement():
            yield statement
            if not (size := self._tokens.joint(self._at)):
                return
            self._at += size

    def _take(self, count: int) -> Words:
        self._at += count
        return self._words[self._at - count : self._at]

    def _skip(self, key: str) -> bool:
        is_there = self._keys[self._at] == key
        self._at += is_there
        return is_there

    def _statement(self) -> Statement | None:
        tokens, start = self._tokens, self._at
        fronts = () if tokens.opens_noun(start) else self._tails(is_nested=False, is_front=True)
        self._skip(",")
        if self._keys[self._at] in _PRONOUNS or self._keys[self._at + 1] in AUXILIARIES:
            subject = Noun(self._take(1))
        else:
            subject = self._noun(is_subject=True)
        asides = () if tokens.is_finite(self._at) else self._tails(is_nested=False, is_front=True)
        if len(subject.words) > 1 and all(piece.type >= 0 for piece in subject.words):
            # As in a listing's "{colour} {product}, has ...".
            is_named = self._subject_type in slot_types(subject.words)
            subject = subject if is_named else Noun((word("this"), *subject.words))
        if subject.words and subject.words[0].key != "." and self._skip_to_verb():
            return Statement(Topic.OTHER, subject, self._predicates(), fronts, asides)
        self._at = start
        return None

    def _skip_to_verb(self) -> bool:
        self._skip(",")
        if self._tokens.is_adverb(self._at) and self._keys[self._at] != "not":
            self._at += 1
        return self._tokens.is_finite(self._at)

    def _predicates(self) -> tuple[Phrase, ...]:
        tokens = self._tokens
        found = [self._verb_phrase(Role.PREDICATE, self._verb_group())]
        while size := tokens.joint(self._at):
            start, joints = self._at, self._keys[self._at : self._at + size]
            self._at += size
            self._at += self._keys[self._at] == "it"
            if tokens.is_finite(self._at) and "or" not in joints:
                lead = self._verb_group()
            elif self._keys[self._at - 1] != "it" and (lead := self._elided_verb(found[-1])):
                lead += self._verb_group() if tokens.is_participle(self._at) else ()
            else:
                self._at = start
                break
            is_elided = self._words[self._at - 1] not in lead
            predicate = self._verb_phrase(Role.PREDICATE, lead)
            if is_elided:
                # The verb is a guess: in "on PC and Mac", it is not "is".
                predicate = predicate._replace(objects=_cut(predicate.objects))
            if self._keys[start + size] == "not" and found[-1].lead[1:]:
                # Nor is it "was" in "was released for PC but not for Mac".
                tails = (tail._replace(objects=_cut(tail.objects)) for tail in predicate.tails)
                predicate = predicate._replace(tails=tuple(tails))
            found.append(predicate._replace(joint="but" * ("but" in joints)))
        return tuple(found)

    def _elided_verb(self, last: Phrase) -> Words:
        """The verb of "is cheap and near the river", which the second half leaves out."""
        verb, tokens = last.lead[0], self._tokens
        if self._keys[self._at] in _NEVER_OPENS_NOUN or self._opens_statement():
            return ()
        if verb.key in BE:
            return (verb, *self._take(int(self._keys[self._at] == "not")))
        return last.lead if tokens.opens_noun(self._at) and last.objects else ()

    def _opens_statement(self) -> bool:
        start = self._at
        if not self._tokens.opens_noun(start):
            return self._keys[start] in _PRONOUNS
        self._noun(is_subject=True)
        end, self._at = self._at, start
        return end > start and self._tokens.is_finite(end)

    def _verb_group(self) -> Words:
        tokens, start = self._tokens, self._at
        verb = self._take(1)[0].key
        while True:
            key, is_auxiliary = self._keys[self._at], verb in AUXILIARIES | {"be", "been"}
            if tokens.is_adverb(self._at) and tokens.is_word(self._at):
                self._at += 1
            elif is_auxiliary and (
                key in ("be", "been")
                or tokens.is_participle(self._at)
                or (verb in MODALS and tokens.is_word(self._at))
            ):
                verb = self._take(1)[0].key
            elif not is_auxiliary and key in PARTICLES | {"it"}:
                self._at += 1
            else:
                self._skip("with")
                return self._words[start : self._at]

    def _verb_phrase(self, role: Role, lead: Words) -> Phrase:
        is_be = lead[0].key in BE and all(each.key in BE | {"not"} for each in lead)
        key = self._keys[self._at]
        if key == "of":
            first = Phrase(Role.PREPOSITION, self._take(1), self._objects(of_flags=True))
            return Phrase(role, lead, (), (first, *self._tails(role is Role.PARTICIPLE)))
        if key in _ENDS_NOUN or self._tokens.preposition(self._at):
            objects: tuple[Noun, ...] = ()
        elif is_be:
            noun = self._noun(runs_on=key != "a")
            objects = (noun._replace(is_cut=self._joins_flags()),)
        else:
            objects = self._objects(runs_on=key != "a" or lead[-1].key != "found")
        objects = tuple(noun for noun in objects if noun.words)
        return Phrase(role, lead, objects, self._tails(role is Role.PARTICIPLE))

    def _joins_flags(self) -> bool:
        """Whether the next joint is that of "Linux or Mac"."""
        size = self._tokens.joint(self._at)
        return bool(size and self._words[self._at - 1].value and self._words[self._at + size].value)

    def _objects(self, of_flags: bool = False, runs_on: bool = True) -> tuple[Noun, ...]:
        """With `of_flags`, only phrases for flags make a list: "on Linux or Mac"."""
        tokens, found, is_closed = self._tokens, [self._noun(runs_on=runs_on)], True
        while (size := tokens.joint(self._at)) and "but" not in self._keys[self._at :][:size]:
            start, is_flag = self._at, self._joins_flags()
            self._at += size
            if (
                (of_flags and not is_flag)
                or not tokens.opens_noun(self._at)
                or self._opens_statement()
            ):
                self._at = start
                break
            is_closed = self._keys[self._at - 1] != ","
            found.append(self._noun())
        if not is_closed and tokens.preposition(self._at):
            # "Has {rooms} rooms, {miles} miles from {town}" is no list of what it has.
            found[-1] = found[-1]._replace(is_cut=True)
        nouns = [noun for noun in found if noun.words]
        if len(nouns) > 1 and nouns[-2].words[-1].value:
            # In "no Linux or Mac release" and "releases for Linux and Mac", one leans on the other.
            is_led = len(nouns[-1].words) == 1 < len(nouns[0].words) and nouns[-1].words[0].value
            if is_led or nouns[-1].words[-1].type < 0:
                return _cut(tuple(nouns))
        return tuple(nouns)

    def _tails(self, is_nested: bool, is_front: bool = False) -> tuple[Phrase, ...]:
        """Only prepositions hang on a participle; the rest belong to what it hangs on."""
        tokens, found = self._tokens, list[Phrase]()
        while True:
            start = self._at
            has_comma = self._skip(",")
            joint = "and" * (bool(found) and self._skip("and"))
            key = self._keys[self._at]
            if joint and not (found[-1].role is Role.PARTICIPLE and tokens.is_participle(self._at)):
                tail = None
            elif size := tokens.preposition(self._at) * (self._keys[self._at + 1] != "well"):
                tail = Phrase(Role.PREPOSITION, self._take(size), self._objects(True))
            elif is_nested:
                tail = None
            elif key == "with":
                tail = Phrase(Role.WITH, self._take(1), self._objects())
            elif tokens.is_participle(self._at):
                tail = self._verb_phrase(Role.PARTICIPLE, self._verb_group())._replace(joint=joint)
            elif key in RELATIVES and tokens.is_finite(self._at + 1) and not is_front:
                self._at += 1
                tail = Phrase(
                    Role.RELATIVE,
                    (word("who" if key == "who" else "that"),),
                    (),
                    self._predicates(),
                )
            elif key == "(" and ")" in self._keys[self._at :] and not has_comma:
                lead, size = self._take(1), self._keys.index(")", self._at) - self._at
                tail = Phrase(Role.BRACKETS, lead, (Noun(self._take(size)),) if size else ())
                self._at += 1
            else:
                tail = None
            if tail is None:
                self._at = start
                return tuple(found)
            found.append(tail)

    def _noun(self, is_subject: bool = False, runs_on: bool = False) -> Noun:
        """With `runs_on`, words with no slot take in what follows: "room for {guests}"."""
        words = self._noun_words(is_subject)
        trailer: Words = ()
        while size := self._tokens.preposition(self._at) or self._keys[self._at] in ("of", "a"):
            start = self._at
            more = self._take(size) + self._noun_words(is_subject)
            if not slot_types(more):
                trailer += more
            elif not trailer and (more[0].key == "of" or (runs_on and self._is_label(words))):
                words += more
            else:
                self._at = start
                break
        return Noun(words, trailer)

    def _is_label(self, words: Words) -> bool:
        """Small words alone would pass every test, and yet "sold as found at" makes a claim."""
        return not slot_types(words) and (not words or any(map(self._grammar.is_content, words)))

    def _noun_words(self, is_subject: bool) -> Words:
        tokens, start = self._tokens, self._at
        while True:
            at, key = self._at, self._keys[self._at]
            if self._keys[start] == "a" and at > start + 1 and key in (",", "and"):
                if not tokens.joins_modifiers(at):
                    break
                self._at += tokens.joint(at)
            elif (
                key in _ENDS_NOUN
                or key == "of"
                or tokens.preposition(at)
                or (at > start and self._ends_noun(start, is_subject))
            ):
                break
            else:
                self._at += 1
        return self._words[start : self._at]

    def _ends_noun(self, start: int, is_subject: bool) -> bool:
        tokens, at, key = self._tokens, self._at, self._keys[self._at]
        if key in _NEVER_INSIDE_NOUN:
            return True
        if is_subject and tokens.is_finite(at):
            return True
        # Without its comma, a fronted phrase ends at the name.
        if self._words[at].type == self._subject_type >= 0 and not is_subject:
            return self._keys[start] != "a" and self._keys[at - 1] != "the"
        return tokens.is_participle(at) and not tokens.is_qualifier(at - 1)


def parse(words: Words, lexicon: Lexicon, usage: Usage) -> list[Statement]:
    """`words` end with a stop. Every statement's topic is yet to be told."""
    keys = [piece.key for piece in words]
    if not CONDITIONS.isdisjoint(keys):
        return []
    # An opening "Yes," or "Okay then,".
    comma = keys.index(",") if "," in keys[:3] else -1
    is_aside = not slot_types(words[: comma + 1]) and keys[0] not in ALL_PREPOSITIONS | DETERMINERS
    kept = tuple(_without_fillers(words[(comma + 1) * is_aside :]))
    kept = kept[kept[0].key == "," :]
    found = list(_Parser(kept, lexicon, usage).statements())
    if found or not (opening := _left_out(_Tokens(kept, lexicon, usage))):
        return found
    return list(_Parser(opening + kept, lexicon, usage).statements())


def _without_fillers(words: Words) -> Iterator[Piece]:
    """ "Only {count} left" is "{count} left", and "our {years}-year warranty" is one."""
    for piece, following in pairwise((*words, STOP)):
        is_before_value = following.type >= 0 and not following.value
        if piece.key == "our" and is_before_value:
            yield word("a")
        elif piece.key not in FILLERS and not (piece.key in ("only", "just") and is_before_value):
            yield piece


def _left_out(tokens: _Tokens) -> Words:
    """The subject that "A lamp by {brand}.", "Made of {material}." and "Weighs {weight}." lack."""
    if tokens.keys[0] == "a" or tokens.is_participle(0):
        return word("it"), word("is")
    # "Rooms from {price}" has no verb, though its first word could be one.
    return (word("it"),) if tokens.is_finite(0) and tokens.is_known_verb(0) else ()
