"""How the examples call the thing that they describe: at first by name, and then by a pronoun."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from phrasemill_core.wording.grammar import PERSON, Grammar
from phrasemill_core.wording.tokens import Piece

EITHER_NUMBER = frozenset({"came", "can", "earned", "received", "will", "won"})


@dataclass(frozen=True)
class Naming:
    # "{name}" or "the {name}"; without a subject, the pronoun.
    first: list[Piece]
    first_is_plural: bool
    pronoun: Piece

    def first_takes(self, verb: Piece) -> bool:
        return _agrees(verb, self.first_is_plural)

    def pronoun_takes(self, verb: Piece) -> bool:
        return _agrees(verb, self.pronoun.key == "they")


def _agrees(verb: Piece, is_plural: bool) -> bool:
    return verb.key in EITHER_NUMBER or verb.key.endswith("s") != is_plural


def usual_pronoun(texts: Sequence[list[Piece]]) -> str:
    """No record tells "he" from "she", so both become "this person"."""
    counts = Counter({"it": 0})
    for pieces in texts:
        for before, piece in pairwise(pieces):
            if piece.key == "born" or (before.key == "." and piece.key in ("he", "she")):
                counts[PERSON] += 1
            elif before.key == "." and piece.key in ("it", "they"):
                counts[piece.key] += 1
    return counts.most_common(1)[0][0]


def usual_naming(
    texts: Sequence[list[Piece]], subject: int, pronoun: str, grammar: Grammar
) -> Naming:
    later = Piece(pronoun, True)
    if subject < 0:
        return Naming([later], pronoun == "they", later)
    articles: Counter[bool] = Counter()
    plurals: Counter[bool] = Counter()
    for pieces in texts:
        has_article = pieces[0].key in ("the", "this", "these")
        slots = list(takewhile(lambda piece: piece.type >= 0, pieces[has_article:]))
        if any(slot.type == subject for slot in slots):
            articles[has_article] += 1
            after = has_article + len(slots)
            if after < len(pieces) and grammar.is_finite_verb(pieces, after):
                plurals[not _agrees(pieces[after], False)] += 1
    article = [Piece("the", True)] if articles[True] > articles[False] else []
    return Naming(
        [*article, Piece("Name", True, 0, subject)], plurals[True] > plurals[False], later
    )
