"""Cuts a sentence into links, from slot to slot, and keeps those that are true and whole.

Two links may be joined where one ends in the context that the other starts from. A context holds
what the words after a slot depend on, so a path through links reads like an example.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from phrasemill_core.wording.grammar import (
    DETERMINERS,
    PREPOSITIONS,
    PRONOUNS,
    RELATIONS,
    RELATIVES,
)
from phrasemill_core.wording.lexicon import Lexicon
from phrasemill_core.wording.tokens import Piece
from phrasemill_training.hsmm.claims import ClaimFilter
from phrasemill_training.hsmm.derivation import DERIVED_WEIGHT
from phrasemill_training.hsmm.frames import ends_noun_phrase, governors, is_verb, opens_predicate
from phrasemill_training.hsmm.sentences import Sentence

MAX_LINK_WORDS = 9
_STOP = Piece(".", False)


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


class Link(NamedTuple):
    source: Context
    # The words after the source's slot, then the target's slot or a full stop.
    pieces: tuple[Piece, ...]
    target: Context


@dataclass(frozen=True, slots=True)
class Use:
    link: Link
    weight: float
    # The sentence's pieces before the link's.
    before: list[Piece]


def blank(piece: Piece) -> Piece:
    """Without what belongs to one example: the place, and a copied value."""
    is_copy = piece.type >= 0 and not piece.value
    return Piece("" if is_copy else piece.text, piece.spaced, 0, piece.type, piece.value)


class LinkCutter:
    def __init__(self, sentence: Sentence, lexicon: Lexicon, claims: ClaimFilter) -> None:
        self._sentence, self._lexicon, self._claims = sentence, lexicon, claims
        self._grammar = lexicon.grammar
        self._pieces = sentence.pieces
        self._supported, self._labels = claims.judge(self._pieces)
        self._negated = self._grammar.negation_scopes(self._pieces)
        self._verb, self._after_comma = self._clause_states()
        self._lacks_kind = self._kind_states()
        # Whether every link of the sentence was kept; known once `uses` has run.
        self.is_whole = True

    def uses(self) -> Iterator[Use]:
        pieces = self._pieces
        governed = governors(pieces, self._grammar)
        source, start = OPENING if self._sentence.opens_text else FOLLOWING, 0
        for index, piece in enumerate(pieces):
            if piece.type < 0 and index < len(pieces) - 1:
                continue
            target = FOLLOWING if piece.type < 0 else self._context(index, source, governed[index])
            if self._is_sound(source, start, index, target):
                words = tuple(map(blank, pieces[start : index + 1]))
                yield Use(Link(source, words, target), 1.0, pieces[:start])
            else:
                self.is_whole = False
            cut = self._early_stop(source, start, index)
            if cut is not None and self._is_sound(source, start, cut, FOLLOWING):
                words = (*map(blank, pieces[start:cut]), _STOP)
                yield Use(Link(source, words, FOLLOWING), DERIVED_WEIGHT, pieces[:start])
            source, start = target, index + 1

    def _clause_states(self) -> tuple[list[str], list[bool]]:
        """The `verb` and `after_comma` that hold before each piece."""
        verbs, commas, verb, after_comma = [], [], "", False
        for index, piece in enumerate(self._pieces):
            verbs.append(verb)
            commas.append(after_comma)
            before = self._pieces[index - 1].key if index else ""
            if self._grammar.is_finite_verb(self._pieces, index) and verb != "main":
                in_relative = before in RELATIVES or (
                    verb == "relative" and before in ("and", "but")
                )
                verb = "relative" if in_relative else "main"
                after_comma = after_comma and in_relative
            if piece.key in (",", "and", "or", "but"):
                after_comma = piece.key == ","
        return verbs, commas

    def _last_verb(self, index: int) -> str:
        for at in range(index - 1, -1, -1):
            if self._grammar.is_content(self._pieces[at]) and is_verb(
                self._pieces, at, self._grammar
            ):
                is_future = at > 0 and self._pieces[at - 1].key == "be"
                return "be " * is_future + self._pieces[at].key
            if self._grammar.is_finite_verb(self._pieces, at):
                break
        return ""

    def _is_bracketed(self, index: int) -> bool:
        keys = [piece.key for piece in self._pieces[:index]]
        return keys.count("(") != keys.count(")")

    def _kind_states(self) -> list[bool]:
        """The `lacks_kind` that holds before each piece, and after the last."""
        states = [False]
        for index, piece in enumerate(self._pieces):
            opens = index > 0 and opens_predicate(self._pieces, index)
            goes_on = not (
                self._claims.names_kind(piece)
                or ends_noun_phrase(self._pieces, index, self._grammar)
            )
            states.append(self._grammar.is_english and (opens or (states[-1] and goes_on)))
        return states

    def _context(self, index: int, source: Context, governor: str) -> Context:
        piece = self._pieces[index]
        before = self._pieces[index - 1] if index else _STOP
        words = piece.text.lower().replace("-", " ").split()
        opens_negation = bool(piece.value) and words[0] in self._grammar.negators
        if piece.type == self._lexicon.subject and self._grammar.is_english:
            # "{name}", "the {name}" and "this {year} {name}" all take the same predicates.
            if all(one.type >= 0 or one.key in DETERMINERS for one in self._pieces[:index]):
                return Context(piece.type, named=True)
        return Context(
            piece.type,
            piece.value,
            words[-1] if piece.value else "",
            "<slot>" if before.type >= 0 else before.key,
            governor,
            self._last_verb(index),
            self._verb[index],
            self._after_comma[index],
            any(one.key == "but" for one in self._pieces[:index]),
            self._is_bracketed(index),
            self._lacks_kind[index + 1],
            any(index in values for word, values in self._labels.items() if word < index),
            self._negated[index] or opens_negation,
            source.named or piece.type == self._lexicon.subject or self._lexicon.subject < 0,
        )

    def _is_sound(self, source: Context, start: int, end: int, target: Context) -> bool:
        """Judges the words from `start` up to `end`, where the target's slot or a stop stands."""
        keys = [piece.key for piece in self._pieces[start:end]]
        if len(keys) > MAX_LINK_WORDS or not all(self._supported[start:end]):
            return False
        if any(first == second for first, second in zip(keys, keys[1:], strict=False)):
            return False
        # "{name}, it has" has two subjects.
        if (
            source.named
            and source.type >= 0
            and not self._verb[start]
            and not PRONOUNS.isdisjoint(keys)
        ):
            return False
        if self._borrows_verb(start, end, target):
            return False
        if any(self._runs_on(start, index) for index in range(start, end)):
            return False
        # "is a {memory} memory" would call the thing a memory.
        for index in range(start, end + (target == FOLLOWING)):
            closes = index == end or ends_noun_phrase(self._pieces, index, self._grammar)
            if self._lacks_kind[index] and closes:
                return False
        if source.type >= 0 and self._lexicon.types[source.type].is_list and target != FOLLOWING:
            # What follows a list by a bare comma or "and" would read as more of its items.
            if keys and set(keys) <= {",", *self._lexicon.list_joints[0].split()}:
                return False
        labelled = [self._labels.get(index, []) for index in range(start, end)]
        if source.type in self._claims.needs_label and not source.labelled:
            if not any(start - 1 in values for values in labelled):
                return False
        if "()" in "".join(keys) or ("–" in keys and not target.in_brackets):
            return False
        if not self._keeps_polarity(source, keys, end, target):
            return False
        if target != FOLLOWING:
            return self._opens_well(source, keys, end)
        if (
            source.type < 0
            or not source.named
            or self._pieces[end].key == "?"
            or self._is_bracketed(end)
        ):
            return False
        # A label of the next value would dangle, and so would an article or a preposition.
        dangles = any(values and start - 1 not in values for values in labelled)
        last = keys[-1] if keys else ""
        if dangles or last in self._grammar.boundaries - {")"} | DETERMINERS | PREPOSITIONS | {
            ":",
            "(",
        }:
            return False
        return not self._grammar.is_english or self._verb[end] == "main"

    def _borrows_verb(self, start: int, end: int, target: Context) -> bool:
        """Whether "by {value}" hangs on another record's verb: "released in {year} by {maker}"."""
        if target.type < 0 or target.previous_word != "by" or end - start != 1 or not start:
            return False
        verbs = [at for at in range(start) if is_verb(self._pieces, at, self._grammar)]
        return (
            bool(verbs)
            and verbs[-1] in self._labels
            and not self._claims.labels(target.type, self._pieces[verbs[-1]].key)
        )

    def _runs_on(self, start: int, index: int) -> bool:
        """Whether a second verb stands here with nothing to join it to the first."""
        if self._verb[index] != "main" or not self._grammar.is_finite_verb(self._pieces, index):
            return False
        before = [piece.key for piece in self._pieces[start:index] if piece.key != "also"]
        is_joined = not (RELATIVES | {"and", "but", "or", "does", "can", "will"}).isdisjoint(before)
        follows_clause = not any(self._verb[at] != "main" for at in range(start, index))
        return follows_clause and not is_joined and before[-1:] != [","]

    def _keeps_polarity(self, source: Context, keys: list[str], end: int, target: Context) -> bool:
        """A negation reaches only phrases that need it, and "or" and "but" go only with one."""
        negates = not self._grammar.negators.isdisjoint(keys)
        in_scope = target != FOLLOWING and self._negated[end]
        if (in_scope and not target.value) or (negates and not in_scope):
            return False
        if not self._grammar.is_english:
            return True
        if in_scope and not negates:
            opens_own = self._pieces[end].text.lower().split()[0] in self._grammar.negators
            if not opens_own and "or" not in keys and keys != [","]:
                return False
        if "or" in keys and not (source.negated and in_scope):
            return False
        if "and" in keys and target.negated and "also" in keys:
            return False
        return "but" not in keys or source.negated != target.negated

    def _opens_well(self, source: Context, keys: list[str], end: int) -> bool:
        if source.type >= 0:
            return True
        slot = self._pieces[end]
        if not keys:
            # A copy keeps its case, so only a capitalised one can open a sentence.
            return (
                slot.type == self._lexicon.subject or bool(slot.value) or not slot.text[0].islower()
            )
        if keys[0] in self._grammar.boundaries - {"with"}:
            return False
        if not self._grammar.is_english:
            return True
        if self._grammar.is_finite_verb(self._pieces, 0):
            return False
        if source == OPENING:
            return keys[0] not in PRONOUNS | {"a", "its", "their"} or self._lexicon.subject < 0
        # These would bring in a second thing, unless the noun is a label: "a night costs".
        return keys[:3] != ["there", "is", "a"] and (
            keys[0] != "a" or end in self._labels.get(1, ())
        )

    def _early_stop(self, source: Context, start: int, end: int) -> int | None:
        """Where the sentence could have stopped, before the next clause or phrase."""
        if source.type < 0 or source.after_comma or not self._grammar.is_english:
            return None
        for index in range(start, end):
            key = self._pieces[index].key
            joins = key in (",", "and", "but", "or")
            if (
                joins
                or key in RELATIVES | (PREPOSITIONS | RELATIONS) - {"of", "as", "to"}
                or is_verb(self._pieces, index, self._grammar)
            ):
                # In "a {colour}, {size} bag" the noun is yet to come.
                is_attribute = source.previous_word in DETERMINERS | {"<slot>", ",", "and"}
                wants_noun = joins and index == start and is_attribute
                return (
                    None
                    if wants_noun or self._grammar.is_finite_verb(self._pieces, index)
                    else index
                )
        return None
