"""Learns the phrases that say a value without copying it, such as "kid friendly" for yes.

A phrase must predict the value, and echo the column or the value: "side slits" may go with every
row for women, and still does not say so. A number is never said by a phrase.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from phrasemill_core.english import singular
from phrasemill_core.records import type_key
from phrasemill_core.wording.alignment import MAX_PHRASE_WORDS, Values
from phrasemill_core.wording.grammar import ATTRIBUTE_NOUNS, NEVER_SAID, Grammar
from phrasemill_core.wording.lexicon import Lexicon, RecordType
from phrasemill_core.wording.tokens import Piece
from phrasemill_training.generator.columns.echoes import echoes
from phrasemill_training.generator.columns.types import closed_values

MIN_PRECISION = 0.8
# A phrase says at least this share of its value's rows.
MIN_SHARE = 0.02
# A type whose values are copied at least this often is always copied.
COPIED_SHARE = 0.3
_OPPOSITE = {"yes": "no", "no": "yes"}

# A row's index, and whether the phrase stands under a negation there.
Use = tuple[int, bool]


class _Cue(NamedTuple):
    # What the words say when they are not negated, and the rows that bear it out.
    value: str
    rows: int


def with_own_grammar(
    texts: Sequence[list[Piece]], rows: Sequence[Values], lexicon: Lexicon
) -> Lexicon:
    """Stands in for word lists: short words in many settings are neutral, and a word that comes
    with a no, right before a word that also comes with a yes, is a negator."""
    followers: dict[str, Counter[str]] = defaultdict(Counter)
    without_no: Counter[str] = Counter()
    for pieces, values in zip(texts, rows, strict=True):
        for piece, following in pairwise(pieces):
            if piece.type < 0 and piece.text.isalpha():
                followers[piece.key][following.key] += 1
        flags = ((lexicon.types[kind], items[0]) for kind, items in values.items())
        if not any(kind.is_yes_no and kind.closed_value(item) == "no" for kind, item in flags):
            without_no.update({piece.key for piece in pieces})
    common = {word: after for word, after in followers.items() if after.total() >= 0.03 * len(rows)}
    negators = sorted(
        word
        for word, after in common.items()
        if without_no["."] < len(rows)
        and without_no[word] <= 0.02 * after.total()
        and sum(n for key, n in after.items() if key[0].isalpha() and without_no[key])
        > 0.5 * after.total()
    )
    neutral = sorted(
        word
        for word, after in common.items()
        if word not in negators
        and (len(word) <= 3 or (len(word) <= 5 and len(after) >= 3))
        and not (len(word) > 3 and any(word in type_key(kind.name) for kind in lexicon.types))
    )
    return replace(lexicon, negators=negators, neutral_words=neutral)


def with_phrases(texts: Sequence[list[Piece]], rows: Sequence[Values], lexicon: Lexicon) -> Lexicon:
    """With `phrases` and `classes` for each closed type that the texts do not copy."""
    grammar, types = lexicon.grammar, list(lexicon.types)
    copies = Counter(piece.type for pieces in texts for piece in pieces)
    scopes = [grammar.negation_scopes(pieces) for pieces in texts]
    word_uses: dict[str, list[Use]] = defaultdict(list)
    for row, pieces in enumerate(texts):
        for piece, negated in zip(pieces, scopes[row], strict=True):
            if grammar.is_content(piece) and piece.text[0].isalpha():
                word_uses[piece.key].append((row, negated))
    for index, kind in enumerate(types):
        counts = closed_values(rows, index, kind)
        has_number = any(char.isdigit() for value in counts for char in value)
        is_open = not kind.is_yes_no and (has_number or kind.format or index == lexicon.subject)
        if counts and not is_open and copies[index] < COPIED_SHARE * counts.total():
            column = {
                row: kind.closed_value(values[index][0])
                for row, values in enumerate(rows)
                if index in values
            }
            if phrases := _Finder(kind, column, grammar).phrases(texts, scopes, word_uses):
                said = ["no", "yes"] if kind.is_yes_no else sorted(set(phrases.values()))
                # A choice with a value that no phrase says is copied, or that value would be lost.
                if kind.is_yes_no or len(said) == len(counts):
                    types[index] = replace(kind, phrases=phrases, classes=said)
    return replace(lexicon, types=types)


class _Finder:
    def __init__(self, kind: RecordType, column: Mapping[int, str], grammar: Grammar) -> None:
        self._kind, self._column, self._grammar = kind, column, grammar
        self._value_rows = Counter(column.values())

    def phrases(
        self,
        texts: Sequence[list[Piece]],
        scopes: Sequence[list[bool]],
        word_uses: Mapping[str, list[Use]],
    ) -> dict[str, str]:
        """Whole runs of words that each predict a value, commonest first."""
        telling = {word for word, uses in word_uses.items() if self._may_tell(word, uses)}
        uses: dict[str, list[Use]] = defaultdict(list)
        for row, pieces in enumerate(texts):
            for tells, group in groupby(enumerate(pieces), lambda pair: pair[1].key in telling):
                run = list(group)
                if tells and len(run) <= MAX_PHRASE_WORDS:
                    phrase = " ".join(piece.key for _, piece in run)
                    uses[phrase].append((row, scopes[row][run[0][0]]))
        cues = {
            phrase: cue
            for phrase in sorted(uses, key=lambda phrase: -len(uses[phrase]))
            if (cue := self._cue(uses[phrase]))
            and cue.rows >= MIN_SHARE * self._value_rows[cue.value]
            and any(self._echoes(word, cue.value) for word in phrase.split())
        }
        return {phrase: cue.value for phrase, cue in cues.items() if not _is_slip(phrase, cues)}

    def _echoes(self, word: str, value: str) -> bool:
        is_value = not self._kind.is_yes_no and echoes(word, value)
        return is_value or echoes(word, self._kind.name)

    def _may_tell(self, word: str, uses: list[Use]) -> bool:
        grammar = self._grammar
        if grammar.is_english and singular(word) in ATTRIBUTE_NOUNS | NEVER_SAID:
            return False
        if not (cue := self._cue(uses)):
            return False
        if self._echoes(word, cue.value):
            return True
        # Another word, such as the "kid" of "kid friendly", must be seen to say yes and no.
        denied = sum(negated for _, negated in uses)
        return 0.1 < denied / len(uses) < 0.9 and not grammar.is_evaluation(word)

    def _cue(self, uses: list[Use]) -> _Cue | None:
        votes = Counter(
            _OPPOSITE.get(self._column[row], "") if negated else self._column[row]
            for row, negated in uses
            if row in self._column
        )
        for value, count in votes.most_common(1):
            if value and count >= max(2, MIN_PRECISION * len(uses)):
                return _Cue(value, count)
        return None


def _is_slip(phrase: str, cues: Mapping[str, _Cue]) -> bool:
    """Such as "family" or "kids friendly", beside a far commoner "kid friendly"."""
    words = phrase.replace("-", " ").split()
    stems = set(map(singular, words))
    for other, cue in cues.items():
        others = other.replace("-", " ").split()
        other_stems = set(map(singular, others))
        is_unlike = stems < other_stems or (other_stems < stems and cue.value == cues[phrase].value)
        is_plural = len(words) > 1 and words[0] != others[0] == singular(words[0])
        if is_plural or (is_unlike and cue.rows > 3 * cues[phrase].rows):
            return True
    return False
