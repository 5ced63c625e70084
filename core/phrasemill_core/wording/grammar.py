"""The word classes that tell a frame around a value from a claim of its own.

English has lists. Another language has only marks, plus what training learns from its examples.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import takewhile

from phrasemill_core.english import word_set
from phrasemill_core.wording.tokens import SENTENCE_ENDS, Piece

YES = word_set("yes y true t 1 ja oui sí si sim tak ✓")
NO = word_set("no n false f 0 nein non não nee nej nie ✗")

_LONGEST_SUBJECT = 12

PERSON = "this person"
ARTICLES = word_set("a an the")
DETERMINERS = ARTICLES | word_set("its their these this")
PRONOUNS = word_set("it its they their")
PREPOSITIONS = word_set("as at by for from in of on to with")
BE = word_set("is are was were be being")
HAVE = word_set(
    "has have having with features featuring includes including offers offering provides "
    "providing uses using contains boasts"
)
FINITE_VERBS = (BE - {"be", "being"}) | word_set(
    "has have does do can will come comes came features includes offers provides uses contains "
    "boasts belongs received earned won"
)
# As in "prices start at".
_PLURAL_VERBS = word_set("begin include measure range run start")
RELATIVES = word_set("that which who")
CONJUNCTIONS = word_set("and but or nor")
CONTRASTS = word_set("but however")
# These say something of a value, so a type has to earn them like any other label.
RELATIONS = word_set(
    "near close next within per into through via up out off across inside between since until "
    "will due"
)
# Nouns that fit anything on sale, and so claim nothing.
GENERIC_NOUNS = word_set("place venue establishment product item model one title option")
# Nouns that name a kind of attribute and no quality.
ATTRIBUTE_NOUNS = word_set(
    "area capacity category class color colour cost customer customers date level life line mode "
    "price priced range rated rating ratings release review reviews score series size style "
    "support system type version view weight"
)
# Words that bring in a speaker, a condition or a limit, which no record holds.
NEVER_SAID = word_set(
    "i we our us they their them he she his her your if though although while because only both "
    "either even all some any most more very so then too would should could might however "
    "please sorry"
)
_NEUTRAL = word_set(
    "it there you also been called named located situated found available known part comes "
    "belongs received had"
)
_EVALUATIONS = word_set(
    "affordable amazing ample authentic average awesome bad beautiful best better big bold bright "
    "brilliant budget charming cheap chic classic clean compact convenient cool cosy cozy crisp "
    "decent easy eco elegant excellent exceptional exciting expensive extra fair fantastic fast "
    "favorite favourite fine firm fresh friendly fun good great heavy high huge ideal just large "
    "latest light lightweight little lively long lovely low luxury medium mere moderate modern "
    "natural new nice old only organic outstanding perfect poor popular premium pretty pure "
    "quality quick quiet real rich robust rugged safe secure sharp short simple sleek slim small "
    "smart smooth soft solid special standard strong stunning sturdy super superb superior sweet "
    "tasty thin tiny top tough trendy unique upcoming very vibrant vintage warm well whopping wide "
    "acclaimed certified guaranteed loved praised recommended renowned trusted"
)
_EVALUATIVE_FORM = re.compile(
    r"hand(?:-|made|craft|pick|sti|wov|fin|pai).*|"
    r".{3,}(?:proof|less|ful|ous|able|ible|lish|resistant|-free|-winning|-friendly|ly)"
)


@dataclass(frozen=True)
class Grammar:
    is_english: bool
    # Words that assert nothing.
    neutral: frozenset[str]
    # Words and marks that part one value's frame from the next.
    boundaries: frozenset[str]
    negators: frozenset[str]

    def is_content(self, piece: Piece) -> bool:
        return piece.type < 0 and piece.key not in self.neutral and piece.key not in self.negators

    def joins_phrase(self, word: str) -> bool:
        """Whether this negator is part of the phrase after it, as "not" is and "isn't" is not."""
        return word in (("not", "no", "non") if self.is_english else self.negators)

    def is_evaluation(self, word: str) -> bool:
        return self.is_english and (word in _EVALUATIONS or bool(_EVALUATIVE_FORM.fullmatch(word)))

    def is_adverb(self, word: str) -> bool:
        return self.is_english and (
            word in ("just", "only", "well", "still", "now", "yet")
            or (word.endswith("ly") and len(word) > 4)
        )

    def is_finite_verb(self, pieces: Sequence[Piece], index: int) -> bool:
        piece = pieces[index]
        if not self.is_english or piece.type >= 0:
            return False
        before = pieces[index - 1].key if index else "."
        if piece.key in FINITE_VERBS:
            return before not in DETERMINERS and before != "to"
        if before == "they" and piece.key not in self.neutral and not self.is_adverb(piece.key):
            return True
        if piece.key in _PLURAL_VERBS and before.endswith("s") and before not in self.neutral:
            return True
        if not re.fullmatch(r"[a-z]{2,}[^sui']s", piece.key) or piece.key in self.neutral:
            return False
        if before in RELATIVES or before in ("it", PERSON, "also"):
            return True
        # "{name} weighs {weight}" and "and costs {price}", but not "{count} rooms and".
        after = pieces[index + 1] if index + 1 < len(pieces) else piece
        takes_object = after.type >= 0 or not after.text[0].isalpha() or after.key in self.neutral
        if after.key in self.boundaries - {"with"} or after.key in FINITE_VERBS | {"of", ":"}:
            return False
        opens_sentence = all(
            earlier.type >= 0 or earlier.key in DETERMINERS or self.is_content(earlier)
            for earlier in _sentence_before(pieces, index)
        )
        follows_subject = opens_sentence and before not in DETERMINERS | {"."}
        return takes_object and (follows_subject or before in ("and", "but", ","))

    def negation_scopes(self, pieces: Sequence[Piece]) -> list[bool]:
        """Whether each piece stands under a negation."""
        scopes, negated = [], False
        for index, piece in enumerate(pieces):
            if negated and self._ends_negation(pieces, index):
                negated = False
            scopes.append(negated or self._is_denied_subject(pieces, index))
            # A phrase that says a record may open with its own negator.
            first = piece.text.lower().partition(" ")[0] if piece.value else piece.key
            negated = negated or (first in self.negators and not (piece.value and first == "non"))
        return scopes

    def _is_denied_subject(self, pieces: Sequence[Piece], index: int) -> bool:
        """As in "Dogs are not allowed"."""
        if not self.is_english or index + 2 >= len(pieces) or pieces[index + 2].text != "not":
            return False
        is_copy = pieces[index].type >= 0 and not pieces[index].value
        return pieces[index + 1].key in BE and not is_copy

    def _ends_negation(self, pieces: Sequence[Piece], index: int) -> bool:
        key = pieces[index].key
        if not self.is_english:
            # The negation reaches the next record said, and no further.
            return key in self.boundaries or pieces[index - 1].type >= 0
        if key in SENTENCE_ENDS or key in CONTRASTS or key in (";", "though", "although", "yet"):
            return True
        if index > 2 and pieces[index - 3].key == "non":
            return True
        before = pieces[index - 1].key
        return before not in self.negators and self.is_finite_verb(pieces, index)


def _sentence_before(pieces: Sequence[Piece], index: int) -> Iterator[Piece]:
    """Nearest first, and no further than a subject reaches."""
    earlier = reversed(pieces[max(0, index - _LONGEST_SUBJECT) : index])
    return takewhile(lambda piece: piece.key not in SENTENCE_ENDS, earlier)


_MARKS = Grammar(False, word_set(", . : ( ) –"), word_set(", . ; ( )"), frozenset())
ENGLISH = Grammar(
    is_english=True,
    neutral=_MARKS.neutral
    | DETERMINERS - {"their", "these"}
    | PREPOSITIONS
    | BE
    | HAVE
    | RELATIVES
    | CONJUNCTIONS
    | GENERIC_NOUNS
    | _NEUTRAL
    | {"does", "do", "can", "come", PERSON},
    boundaries=_MARKS.boundaries | CONJUNCTIONS | CONTRASTS | RELATIVES | {"with"},
    negators=word_set(
        "not no non never neither nor without lacks lacking cannot can't isn't aren't wasn't "
        "doesn't don't hasn't"
    ),
)


@cache
def grammar_of(language: str, neutral: tuple[str, ...], negators: tuple[str, ...]) -> Grammar:
    if re.fullmatch(r"en([-_].*)?|eng|english", language.lower()):
        return replace(ENGLISH, neutral=ENGLISH.neutral | set(neutral)) if neutral else ENGLISH
    return replace(_MARKS, neutral=_MARKS.neutral | set(neutral), negators=frozenset(negators))
