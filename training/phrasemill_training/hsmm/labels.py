"""Learns which words name a type beside its values, as "weighs" and "per month" do."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from phrasemill_core.english import singular
from phrasemill_core.records import type_key
from phrasemill_core.wording.alignment import Values
from phrasemill_core.wording.grammar import ATTRIBUTE_NOUNS, NEVER_SAID, PLAIN_VERBS, RELATIONS
from phrasemill_core.wording.lexicon import Lexicon, type_words
from phrasemill_core.wording.tokens import Piece
from phrasemill_training.hsmm.columns import closed_values
from phrasemill_training.hsmm.frames import Attachment, Role, is_verb

# A label goes with this share of its type's mentions, which make up this share of its uses.
MIN_SHARE_OF_TYPE = 0.02
MIN_SHARE_OF_WORD = 0.2
# Where this share of an ambiguous type's mentions have a label, all must.
USUALLY_LABELLED = 0.6
ALWAYS_LABELLED = 0.85
# A verb that may say more than the value ("discounted at") must lead to this share of mentions.
USUAL_VERB = 0.3

# A row, and a word's place by a value in its text.
Place = tuple[int, Attachment]


@cache
def _stem(word: str) -> str:
    word = singular(word.strip("-"))
    for suffix in ("ing", "ed", "er", "e", "t"):
        if word.endswith(suffix) and len(word) - len(suffix) >= 3:
            return word.removesuffix(suffix)
    return word


class Labels:
    """Also fills in each type's `labels` and `needs_label`."""

    def __init__(
        self,
        texts: Sequence[list[Piece]],
        rows: Sequence[Values],
        found: list[list[Attachment]],
        lexicon: Lexicon,
    ) -> None:
        self._lexicon, self._grammar = lexicon, lexicon.grammar
        self._columns = {
            index: counts
            for index, kind in enumerate(lexicon.types)
            if (counts := closed_values(rows, index, kind))
        }
        self.value_words = {value for counts in self._columns.values() for value in counts}
        for kind in lexicon.types:
            self.value_words.update(word for phrase in kind.phrases for word in phrase.split())
            self.value_words.update(name.removeprefix("…, ") for name in kind.classes)
        self._names = [{_stem(word) for word in type_words(kind.name)} for kind in lexicon.types]
        self._labels = self._find_labels(texts, rows, found)
        for index, word in sorted(self._labels):
            lexicon.types[index].labels.append(word)
        self.never_bare = self._find_never_bare(texts, found)

    def holds(self, pieces: Sequence[Piece], link: Attachment) -> bool:
        kind, word = pieces[link.value].type, pieces[link.word].key
        if (kind, word) not in self._labels:
            return False
        return self._is_in_name(kind, word) or link.role in self._labels[kind, word]

    def _is_value_word(self, kind: int, word: str) -> bool:
        is_plural_of_one = singular(word) in self.value_words and not self._is_in_name(kind, word)
        return word in self.value_words or is_plural_of_one

    def _is_in_name(self, kind: int, word: str) -> bool:
        stem = _stem(word)
        run_together = len(stem) > 3 and stem in type_key(self._lexicon.types[kind].name)
        return run_together or stem in self._names[kind]

    def _find_labels(
        self, texts: Sequence[list[Piece]], rows: Sequence[Values], found: list[list[Attachment]]
    ) -> dict[tuple[int, str], set[Role]]:
        """For each type and word, the roles in which the word may label the type."""
        word_uses: Counter[str] = Counter()
        pairs: Counter[tuple[str, str]] = Counter()
        mentions: dict[int, list[int]] = defaultdict(list)
        uses: dict[tuple[int, str], list[Place]] = defaultdict(list)
        for row, (pieces, links) in enumerate(zip(texts, found, strict=True)):
            keys = [piece.key for piece in pieces]
            word_uses.update(keys)
            pairs.update(zip([".", *keys], keys, strict=False))
            for kind in {piece.type for piece in pieces}:
                mentions[kind].append(row)
            for link in links:
                kind, word = pieces[link.value].type, keys[link.word]
                if link.role is not Role.NEARBY or self._is_in_name(kind, word):
                    uses[kind, word].append((row, link))
        endings = Counter(ending for pieces in texts for ending in self._endings(pieces))
        is_english = self._grammar.is_english
        labels = {}
        for (kind, word), places in uses.items():
            share = len(places) / len(mentions[kind])
            is_attribute = is_english and word in ATTRIBUTE_NOUNS
            is_loose_suffix = word[0] == "-" and texts[places[0][0]][places[0][1].word].spaced
            if (
                self._is_value_word(kind, word)
                or word in NEVER_SAID
                or is_loose_suffix
                or any(map(str.isdigit, word))
            ):
                continue
            if self._is_in_name(kind, word):
                if len(places) >= max(2, 0.005 * len(mentions[kind])):
                    labels[kind, word] = set(Role)
                continue
            share_of_word = (
                len(places) / word_uses[word] * (2 if is_attribute or share > 0.1 else 1)
            )
            if (
                (kind == self._lexicon.subject and is_english)
                or len(places) < 3
                or share < MIN_SHARE_OF_TYPE
                or share_of_word < MIN_SHARE_OF_WORD
                or (self._grammar.is_evaluation(word) and share < 0.9)
                or self._depends_on_a_value([row for row, _ in places], mentions[kind], rows)
            ):
                continue
            if is_attribute:
                labels[kind, word] = {Role.LABEL, Role.MODIFIER, Role.KIND}
            elif is_english and (
                self._is_tacked_on(places, texts, endings)
                or (share < USUAL_VERB and self._is_rich_verb(word, places, texts))
            ):
                continue
            elif not _is_optional(places, texts, pairs):
                labels[kind, word] = {Role.LABEL, Role.MODIFIER} if share > 0.3 else {Role.LABEL}
            elif is_english:
                labels[kind, word] = {Role.LABEL}
        return labels

    def _anchor(self, pieces: Sequence[Piece], value: int, end: int) -> tuple[str, ...]:
        """The word before a value, its slot, and the content words from there up to `end`."""
        after = (piece.key for piece in pieces[value + 1 : end] if self._grammar.is_content(piece))
        return (pieces[value - 1].key, pieces[value].key, *after)

    def _endings(self, pieces: Sequence[Piece]) -> Iterator[tuple[str, ...]]:
        """How each value's frame ends, where a boundary ends it."""
        value = -1
        for index, piece in enumerate(pieces):
            if piece.key in self._grammar.boundaries and value >= 0:
                yield self._anchor(pieces, value, index)
            if piece.type >= 0 or piece.key in self._grammar.boundaries:
                value = index if piece.type >= 0 else -1

    def _is_tacked_on(
        self, places: list[Place], texts: Sequence[list[Piece]], endings: Counter[tuple[str, ...]]
    ) -> bool:
        """Whether frames often end before this word, as before "costs {price} this week"."""
        anchors: Counter[tuple[tuple[str, ...], ...]] = Counter(
            tuple(
                self._anchor(texts[row], link.value, end)
                for end in range(link.value + 1, link.word + 1)
            )
            for row, link in places
        )
        spare = sum(
            count
            for some, count in anchors.items()
            if any(endings[one] >= count / 2 for one in some)
        )
        return spare > 0.8 * len(places)

    def _is_rich_verb(self, word: str, places: list[Place], texts: Sequence[list[Piece]]) -> bool:
        verbs = sum(is_verb(texts[row], link.word, self._grammar) for row, link in places)
        return (
            verbs > len(places) / 2 and word not in RELATIONS and not word.startswith(PLAIN_VERBS)
        )

    def _depends_on_a_value(
        self, used_in: list[int], mentioned_in: list[int], rows: Sequence[Values]
    ) -> bool:
        """Whether a good part of the rows, picked by one column's values, never has the word."""
        mentioned_in = mentioned_in[:: max(1, len(mentioned_in) // 1000)]
        for index, kind in enumerate(self._lexicon.types):
            if not (kind.is_list or index in self._columns):
                continue
            used, mentioned = (
                Counter(
                    kind.closed_value(item) for row in some for item in rows[row].get(index, ())
                )
                for some in (used_in, mentioned_in)
            )
            if not used:
                continue
            if kind.is_list:
                item, count = used.most_common(1)[0]
                if count >= max(8, 0.85 * len(used_in)) and mentioned[item] < len(mentioned_in) / 2:
                    return True
                continue
            rate = used.total() / max(1, mentioned.total())
            shunned = sum(n for value, n in mentioned.items() if used[value] <= 0.1 * n * rate)
            if shunned >= 0.35 * mentioned.total() and shunned * rate >= 8:
                return True
        return False

    def _find_never_bare(
        self, texts: Sequence[list[Piece]], found: list[list[Attachment]]
    ) -> set[int]:
        """Types that writers all but always label, and those whose bare value would not show its
        type: "high", "4", or one that two share."""
        mentions: Counter[int] = Counter()
        labelled: Counter[int] = Counter()
        vague: Counter[int] = Counter()
        owners = Counter(value for counts in self._columns.values() for value in counts)
        for pieces, links in zip(texts, found, strict=True):
            with_label = {link.value for link in links if self.holds(pieces, link)}
            for index, piece in enumerate(pieces):
                if piece.type >= 0 and not piece.value and piece.type != self._lexicon.subject:
                    value = piece.text.lower()
                    mentions[piece.type] += 1
                    labelled[piece.type] += index in with_label
                    vague[piece.type] += (
                        owners[value] > 1
                        or value[0].isdigit()
                        or self._grammar.is_evaluation(value)
                    )
        for kind, count in mentions.items():
            is_vague = vague[kind] >= 0.2 * count and labelled[kind] >= USUALLY_LABELLED * count
            self._lexicon.types[kind].needs_label = is_vague
        return {
            kind
            for kind, count in mentions.items()
            if labelled[kind] >= ALWAYS_LABELLED * count or self._lexicon.types[kind].needs_label
        }


def _is_optional(
    places: list[Place],
    texts: Sequence[list[Piece]],
    pairs: Counter[tuple[str, str]],
) -> bool:
    """Whether the word's neighbours also meet without it, as they do around an adjective."""
    optional = 0
    for row, link in places:
        keys = [".", *(piece.key for piece in texts[row]), "."]
        before, word, after = keys[link.word : link.word + 3]
        optional += pairs[before, after] >= 0.25 * min(pairs[before, word], pairs[word, after])
    return optional > len(places) / 2
