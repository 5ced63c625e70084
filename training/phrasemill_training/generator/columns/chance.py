"""Tells a text that says a value from one that holds the same word or number by chance."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from phrasemill_core.wording.alignment import Match, Values, find_matches
from phrasemill_core.wording.lexicon import Lexicon
from phrasemill_core.wording.tokens import SENTENCE_ENDS, Piece, match_keys, word_key
from phrasemill_training.generator.columns.echoes import echoes
from phrasemill_training.generator.columns.types import MAX_CLOSED_VALUES

# Of the way from chance to always, how far a frame must hold its row's value. Writers paraphrase a
# word or a labelled value now and then ("a high rating" for 5), and seldom a bare number.
AGREEMENT_OF_LABELLED, AGREEMENT_OF_WORDS, AGREEMENT_OF_NUMBERS = 0.4, 0.6, 0.8
# The copy says a column if this share of the rows say it, beyond those that chance explains.
MIN_SAID_SHARE = 0.1
# Fewer will do where they say it in the same words.
MIN_PROVEN_SHARE = 0.05
_SIGNIFICANCE = 0.01
_REACH_BACK, _REACH_ON = 3, 2

# A type, and the words before and after its value.
Setting = tuple[int, tuple[str, ...], tuple[str, ...]]


def _key(token: Piece) -> str:
    key = word_key(token.text)
    return "#" if key[0].isdigit() else "a" if key == "an" else key


def setting_of(tokens: Sequence[Piece], match: Match, lexicon: Lexicon) -> Setting:
    """Back to the nearest word that asserts something, and a little way on."""
    kind, first, last = match
    before: list[str] = []
    for token in reversed(tokens[max(0, first - _REACH_BACK) : first]):
        before.insert(0, _key(token))
        if before[0] in SENTENCE_ENDS or before[0] not in lexicon.grammar.neutral:
            break
    after: list[str] = []
    for token in tokens[last + 1 : last + 1 + _REACH_ON]:
        after.append(_key(token))
        if after[-1] in lexicon.grammar.boundaries:
            break
    return kind, tuple(before), tuple(after)


@dataclass
class _Tally:
    uses: int = 0
    hits: int = 0
    # The hits to expect with the rows shuffled.
    by_chance: float = 0.0


@dataclass(frozen=True)
class Settings:
    # Those whose filler is too seldom the row's value, each with its count in words.
    coincidences: Mapping[Setting, str] = field(default_factory=dict)
    # The types that some setting is sure to say.
    proven: frozenset[int] = frozenset()


def judge_settings(
    texts: Sequence[list[Piece]], rows: Sequence[Values], lexicon: Lexicon
) -> Settings:
    counts: dict[int, Counter[tuple[str, ...]]] = defaultdict(Counter)
    spelled: dict[int, set[str]] = defaultdict(set)
    for values in rows:
        for kind, items in values.items():
            if not lexicon.types[kind].is_yes_no:
                counts[kind].update(set(map(match_keys, items)))
                spelled[kind].update(items)
    present = Counter(kind for values in rows for kind in values)
    numbers = {
        kind
        for kind, seen in counts.items()
        if all(len(keys) == 1 and keys[0][0].isdigit() for keys in seen)
    }
    closed = {
        kind: sorted(items)
        for kind, items in spelled.items()
        if len(counts[kind]) <= 2 * MAX_CLOSED_VALUES and kind not in numbers
    }
    tallies: dict[Setting, _Tally] = defaultdict(_Tally)
    for tokens, values in zip(texts, rows, strict=True):
        for match in _fillers(tokens, values, numbers, closed):
            kind, first, last = match
            filler = match_keys(" ".join(token.text for token in tokens[first : last + 1]))
            tally = tallies[setting_of(tokens, match, lexicon)]
            tally.uses += 1
            tally.hits += filler in map(match_keys, values[kind])
            tally.by_chance += counts[kind][filler] / present[kind]
    coincidences = {
        setting: f"those words hold the row's {lexicon.types[setting[0]].name} only {tally.hits} "
        f"times in {tally.uses}, and chance would give {tally.by_chance:.0f}"
        for setting, tally in tallies.items()
        if tally.hits and not _agrees(setting, tally, setting[0] in numbers, lexicon)
    }
    coincidences |= _named_for_others(tallies, lexicon)
    proven = frozenset(
        setting[0]
        for setting, tally in tallies.items()
        if setting not in coincidences
        and tally.hits >= MIN_PROVEN_SHARE * present[setting[0]]
        and is_said(tally.hits, tally.by_chance, tally.uses)
    )
    return Settings(coincidences, proven)


def _named_for_others(tallies: Mapping[Setting, _Tally], lexicon: Lexicon) -> dict[Setting, str]:
    """A column that mostly equals `group` is not what "in group 6" says."""
    hit = [setting for setting, tally in tallies.items() if tally.hits]
    owners = {setting[1:]: setting for setting in hit if _is_labelled(setting, lexicon)}
    return {
        setting: f"those words name {lexicon.types[owner[0]].name}, which holds the same value"
        for setting in hit
        if (owner := owners.get(setting[1:]))
        and tallies[owner].hits >= tallies[setting].hits
        and not _is_labelled(setting, lexicon)
    }


def _is_labelled(setting: Setting, lexicon: Lexicon) -> bool:
    kind, before, after = setting
    words = set(before + after) - lexicon.grammar.neutral
    return any(echoes(word, lexicon.types[kind].name) for word in words)


def _fillers(
    tokens: Sequence[Piece], values: Values, numbers: set[int], closed: Values
) -> Iterator[Match]:
    """Whatever in the text could be some row's value of one of this row's types."""
    yield from find_matches(tokens, {kind: closed[kind] for kind in values if kind in closed})
    for index, token in enumerate(tokens) if numbers else ():
        if token.text[0].isdigit():
            yield from ((kind, index, index) for kind in values if kind in numbers)


def _agrees(setting: Setting, tally: _Tally, is_number: bool, lexicon: Lexicon) -> bool:
    least = AGREEMENT_OF_NUMBERS if is_number else AGREEMENT_OF_WORDS
    if _is_labelled(setting, lexicon):
        least = AGREEMENT_OF_LABELLED
    # One miss may be a writer's slip.
    gain, room = tally.hits - tally.by_chance, tally.uses - tally.by_chance
    return tally.uses - tally.hits < 2 or gain >= least * room


def is_said(hits: int, shuffled_hits: float, rows: int) -> bool:
    """Whether texts hold their own row's value clearly more often than another row's."""
    chance = min(0.99, (shuffled_hits + 0.1) / (rows + 1))
    if hits < 2 or hits - shuffled_hits < MIN_SAID_SHARE * rows:
        return False
    share = hits / rows
    # Chernoff's bound on the chance of so many hits.
    pairs = (share, chance), (1 - share, 1 - chance)
    divergence = sum(seen * math.log(seen / usual) for seen, usual in pairs if seen)
    return math.exp(-rows * divergence) < _SIGNIFICANCE or (hits == rows and chance < 0.5)
