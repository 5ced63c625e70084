"""Learns the phrases that say a value without copying it, such as "kid friendly" for yes."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from phrasemill_core.english import singular
from phrasemill_core.records import type_key
from phrasemill_core.wording.alignment import MAX_PHRASE_WORDS, Values
from phrasemill_core.wording.grammar import ATTRIBUTE_NOUNS, NEVER_SAID, Grammar
from phrasemill_core.wording.lexicon import Lexicon
from phrasemill_core.wording.tokens import Piece
from phrasemill_training.hsmm.columns import closed_values

MIN_PRECISION = 0.8
# A type whose values are copied at least this often is always copied.
COPIED_SHARE = 0.3
_OPPOSITE = {"yes": "no", "no": "yes"}

# A row's index, and whether the phrase stands under a negation there.
Use = tuple[int, bool]


@dataclass(frozen=True)
class Cue:
    type: int
    # What the phrase says when it is not negated.
    value: str
    precision: float
    # The rows that bear it out, and how many of them negate it.
    rows: frozenset[int]
    negated: int
    is_in_type_name: bool


def learn_other_language(
    texts: Sequence[list[Piece]], rows: Sequence[Values], lexicon: Lexicon
) -> None:
    """Stands in for word lists: short words in many settings are neutral, and a word that comes
    with a no, right before a word that also comes with a yes, is a negator."""
    followers: dict[str, Counter[str]] = defaultdict(Counter)
    without_no: Counter[str] = Counter()
    for pieces, values in zip(texts, rows, strict=True):
        for piece, following in pairwise(pieces):
            if piece.type < 0 and piece.text.isalpha():
                followers[piece.key][following.key] += 1
        flags = [lexicon.types[kind] for kind in values]
        if not any(
            kind.is_yes_no and kind.closed_value(items[0]) == "no"
            for kind, items in zip(flags, values.values(), strict=True)
        ):
            without_no.update({piece.key for piece in pieces})
    common = {word: after for word, after in followers.items() if after.total() >= 0.03 * len(rows)}
    if without_no["."] < len(rows):
        lexicon.negators = sorted(
            word
            for word, after in common.items()
            if without_no[word] <= 0.02 * after.total()
            and sum(n for key, n in after.items() if key[0].isalpha() and without_no[key])
            > 0.5 * after.total()
        )
    lexicon.neutral_words = sorted(
        word
        for word, after in common.items()
        if word not in lexicon.negators
        and (len(word) <= 3 or (len(word) <= 5 and len(after) >= 3))
        and not (len(word) > 3 and any(word in type_key(kind.name) for kind in lexicon.types))
    )


def learn_phrases(texts: Sequence[list[Piece]], rows: Sequence[Values], lexicon: Lexicon) -> None:
    """Fills in `phrases` and `classes` of each closed type that the texts do not copy."""
    copies = Counter(piece.type for pieces in texts for piece in pieces)
    columns: dict[int, dict[int, str]] = {}
    for index, kind in enumerate(lexicon.types):
        counts = closed_values(rows, index, kind)
        if counts and copies[index] < COPIED_SHARE * counts.total():
            columns[index] = {
                row: kind.closed_value(values[index][0])
                for row, values in enumerate(rows)
                if index in values
            }
    if not columns:
        return
    grammar = lexicon.grammar
    scopes = [grammar.negation_scopes(pieces) for pieces in texts]
    judge = _Judge(columns, len(rows), lexicon)
    word_uses: dict[str, list[Use]] = defaultdict(list)
    for row, pieces in enumerate(texts):
        for piece, negated in zip(pieces, scopes[row], strict=True):
            if grammar.is_content(piece) and piece.text[0].isalpha():
                word_uses[piece.key].append((row, negated))
    cue_words = {
        word: cue.type
        for word, uses in word_uses.items()
        if not (grammar.is_english and word in ATTRIBUTE_NOUNS | NEVER_SAID)
        and (cue := judge.best_cue(word, uses))
    }
    # A phrase is a whole run of one type's cue words.
    phrase_uses: dict[str, list[Use]] = defaultdict(list)
    for row, pieces in enumerate(texts):
        for owner, group in groupby(enumerate(pieces), lambda pair: cue_words.get(pair[1].key)):
            run = list(group)
            if owner is not None and len(run) <= MAX_PHRASE_WORDS:
                phrase = " ".join(piece.key for _, piece in run)
                phrase_uses[phrase].append((row, scopes[row][run[0][0]]))
    cues = {
        phrase: cue for phrase, uses in phrase_uses.items() if (cue := judge.best_cue(phrase, uses))
    }
    for index, column in columns.items():
        kind = lexicon.types[index]
        own = {phrase: cue for phrase, cue in cues.items() if cue.type == index}
        kept = _trusted(own, column, grammar)
        kind.phrases = {phrase: cue.value for phrase, cue in kept.items()}
        said = {column[row] for cue in kept.values() for row in cue.rows}
        if said:
            kind.classes = ["no", "yes"] if kind.is_yes_no else sorted(said)


class _Judge:
    def __init__(
        self, columns: dict[int, dict[int, str]], row_count: int, lexicon: Lexicon
    ) -> None:
        self._columns = columns
        self._lexicon = lexicon
        self._shares = {
            index: {value: n / row_count for value, n in Counter(column.values()).items()}
            for index, column in columns.items()
        }
        self._min_uses = max(3, row_count // 1000)

    def best_cue(self, phrase: str, uses: list[Use]) -> Cue | None:
        """The one type and value that the phrase predicts best, if it predicts any."""
        if len(uses) < self._min_uses:
            return None
        cues = [cue for index in self._columns if (cue := self._cue(index, phrase, uses))]
        return max(cues, key=lambda cue: (cue.is_in_type_name, cue.precision), default=None)

    def _cue(self, index: int, phrase: str, uses: list[Use]) -> Cue | None:
        kind, column = self._lexicon.types[index], self._columns[index]
        votes: dict[str, list[Use]] = defaultdict(list)
        for row, negated in uses:
            if row in column and (kind.is_yes_no or not negated):
                votes[_OPPOSITE.get(column[row], "") if negated else column[row]].append(
                    (row, negated)
                )
        value = max(votes, key=lambda value: len(votes[value]), default="")
        if not value:
            return None
        agreeing = votes[value]
        precision = len(agreeing) / len(uses)
        shares = self._shares[index]
        chance = sum(shares[column[row]] for row, _ in agreeing) / len(agreeing)
        words = phrase.replace("-", " ").split()
        is_named = all(len(word) > 2 and singular(word) in type_key(kind.name) for word in words)
        # What chance could explain teaches nothing, unless the type's name vouches for it.
        surprise = (precision - chance) * len(uses) ** 0.5
        if precision < MIN_PRECISION or (surprise < 1.6 and not is_named):
            return None
        negations = sum(negated for _, negated in agreeing)
        return Cue(
            index, value, precision, frozenset(row for row, _ in agreeing), negations, is_named
        )


def _stems(phrase: str) -> set[str]:
    return set(map(singular, phrase.split()))


def _trusted(cues: dict[str, Cue], column: dict[int, str], grammar: Grammar) -> dict[str, Cue]:
    """Keeps the phrases that mean the value, and not those that merely go with it.

    Such a phrase echoes the type's name, is seen both plain and negated, or is a common way to
    say the value in texts that say it no other way.
    """
    value_rows = Counter(column.values())
    kept: dict[str, Cue] = {}
    covered: set[int] = set()

    def strength(phrase: str) -> tuple[bool, bool, int]:
        cue = cues[phrase]
        return cue.is_in_type_name, 0 < cue.negated < len(cue.rows), len(cue.rows)

    for phrase in sorted(cues, key=strength, reverse=True):
        cue = cues[phrase]
        share = len(cue.rows) / max(value_rows[cue.value], cue.negated)
        both_ways = 0.1 < cue.negated / len(cue.rows) < 0.9
        is_own_mention = len(cue.rows - covered) >= 0.75 * len(cue.rows)
        if is_own_mention and share >= (0.02 if cue.is_in_type_name or both_ways else 0.1):
            kept[phrase] = cue
            covered |= cue.rows
    for phrase in list(kept):
        # "through Steam" is "Steam" with a label; "family" is a stump of "family friendly".
        words, rows = set(phrase.split()), len(kept[phrase].rows)
        if any(
            len(cue.rows) > 3 * rows
            and (set(other.split()) < words or _stems(phrase) < _stems(other))
            for other, cue in cues.items()
        ):
            del kept[phrase]
    if grammar.is_english:
        # "kids friendly" is a slip where "kid friendly" is known, and "fully furnished" a claim.
        for phrase in list(kept):
            first, *rest = phrase.replace("-", " ").split()
            if (rest and grammar.is_evaluation(first) and " ".join(rest) in kept) or (
                rest and singular(first) != first and " ".join([singular(first), *rest]) in kept
            ):
                del kept[phrase]
    return kept
