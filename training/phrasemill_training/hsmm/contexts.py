"""The grammatical setting of each slot in a sentence.

Two links may be joined where one ends in the context that the other starts from. A context holds
what the words after a slot depend on, so a path through links reads like an example.
"""

from typing import NamedTuple

from phrasemill_core.wording.grammar import DETERMINERS, RELATIVES
from phrasemill_core.wording.lexicon import Lexicon
from phrasemill_core.wording.tokens import Piece
from phrasemill_training.hsmm.claims import ClaimFilter
from phrasemill_training.hsmm.frames import ends_noun_phrase, governors, is_verb, opens_predicate


class Context(NamedTuple):
    type: int = -1
    # For a phrase, the value that it says and its last word.
    value: str = ""
    head: str = ""
    previous_word: str = ""
    governor: str = ""
    # The latest verb, which a bare "on {date}" after the slot would lean on.
    last_verb: str = ""
    # Whether the sentence has its main verb: "", "relative" or "main".
    verb: str = ""
    # A bare comma must be followed up: by "and", or by the comma that closes an aside.
    after_comma: bool = False
    after_but: bool = False
    in_brackets: bool = False
    # Inside an "is a ..." that has yet to say what the thing is.
    lacks_kind: bool = False
    labelled: bool = False
    negated: bool = False
    named: bool = False


OPENING, FOLLOWING = Context(), Context(named=True)


class Parse:
    """What is known of a sentence. Each list holds the state before the piece of that index."""

    def __init__(self, pieces: list[Piece], lexicon: Lexicon, claims: ClaimFilter) -> None:
        self.pieces, self.lexicon, self.claims = pieces, lexicon, claims
        self.grammar = lexicon.grammar
        self.keys = [piece.key for piece in pieces]
        self.supported, self.labels = claims.judge(pieces)
        self.negated = self.grammar.negation_scopes(pieces)
        self.verb, self._after_comma = self._clause_states()
        self.lacks_kind = self._kind_states()
        self._governors = governors(pieces, self.grammar)

    def context(self, index: int, source: Context) -> Context:
        """Of the slot at `index`, which is reached from `source`."""
        piece, subject = self.pieces[index], self.lexicon.subject
        opens = all(one.type >= 0 or one.key in DETERMINERS for one in self.pieces[:index])
        if piece.type == subject and opens and self.is_finite_verb(index + 1):
            # "{name}", "the {name}" and "this {year} {name}" all take the same predicates.
            return Context(subject, named=True)
        words = piece.text.lower().replace("-", " ").split()
        follows_slot = index > 0 and self.pieces[index - 1].type >= 0
        return Context(
            piece.type,
            piece.value,
            head=words[-1] if piece.value else "",
            previous_word="<slot>" if follows_slot else self.keys[index - 1] if index else ".",
            governor=self._governors[index],
            last_verb=self._last_verb(index),
            verb=self.verb[index],
            after_comma=self._after_comma[index],
            after_but="but" in self.keys[:index],
            in_brackets=self.is_bracketed(index),
            lacks_kind=self.lacks_kind[index + 1],
            labelled=any(index in slots for word, slots in self.labels.items() if word < index),
            negated=self.negated[index]
            or (bool(piece.value) and words[0] in self.grammar.negators),
            named=source.named or piece.type == subject or subject < 0,
        )

    def is_bracketed(self, index: int) -> bool:
        return self.keys[:index].count("(") != self.keys[:index].count(")")

    def is_verb(self, index: int) -> bool:
        return is_verb(self.pieces, index, self.grammar)

    def is_finite_verb(self, index: int) -> bool:
        return self.grammar.is_finite_verb(self.pieces, index)

    def ends_noun_phrase(self, index: int) -> bool:
        return ends_noun_phrase(self.pieces, index, self.grammar)

    def _clause_states(self) -> tuple[list[str], list[bool]]:
        verbs, commas, verb, after_comma = [], [], "", False
        for index, key in enumerate(self.keys):
            verbs.append(verb)
            commas.append(after_comma)
            before = self.keys[index - 1] if index else ""
            if verb != "main" and self.is_finite_verb(index):
                goes_on = verb == "relative" and before in ("and", "but")
                verb = "relative" if before in RELATIVES or goes_on else "main"
                after_comma = after_comma and verb == "relative"
            if key in (",", "and", "or", "but"):
                after_comma = key == ","
        return verbs, commas

    def _kind_states(self) -> list[bool]:
        states = [False]
        for index, piece in enumerate(self.pieces):
            opens = self.grammar.is_english and opens_predicate(self.pieces, index)
            closes = self.claims.names_kind(piece) or self.ends_noun_phrase(index)
            states.append(opens or (states[-1] and not closes))
        return states

    def _last_verb(self, index: int) -> str:
        for at in range(index - 1, -1, -1):
            if self.grammar.is_content(self.pieces[at]) and self.is_verb(at):
                is_future = at > 0 and self.keys[at - 1] == "be"
                return "be " * is_future + self.keys[at]
            if self.is_finite_verb(at):
                break
        return ""
