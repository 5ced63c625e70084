"""Tells the words that the records support from claims that no column holds.

A word is supported if it asserts nothing, if it is the one noun that all rows share, or if it
labels a value beside it. Every other word is a claim, and no output ever contains it.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from phrasemill_core.english import singular
from phrasemill_core.records import type_key
from phrasemill_core.wording.alignment import Values
from phrasemill_core.wording.grammar import (
    ATTRIBUTE_NOUNS,
    DETERMINERS,
    GENERIC_NOUNS,
    HAVE,
    NEVER_SAID,
)
from phrasemill_core.wording.lexicon import Lexicon, type_words
from phrasemill_core.wording.tokens import Piece
from phrasemill_training.hsmm.columns import closed_values
from phrasemill_training.hsmm.frames import (
    Attachment,
    Role,
    attachments,
    ends_noun_phrase,
    is_verb,
    opens_predicate,
)

# A label goes with this share of its type's mentions, which make up this share of its uses.
MIN_SHARE_OF_TYPE = 0.02
MIN_SHARE_OF_WORD = 0.2
# Where this share of an ambiguous type's mentions have a label, all must.
USUALLY_LABELLED = 0.6


@dataclass(frozen=True, slots=True)
class Reading:
    """A text with its qualifying claims cut out, and what is known of each piece that is left."""

    pieces: list[Piece]
    supported: list[bool]
    claims: list[str]


@cache
def _stem(word: str) -> str:
    word = singular(word.strip("-"))
    for suffix in ("ing", "ed", "er", "e", "t"):
        if word.endswith(suffix) and len(word) - len(suffix) >= 3:
            return word.removesuffix(suffix)
    return word


class ClaimFilter:
    def __init__(
        self, texts: Sequence[list[Piece]], rows: Sequence[Values], lexicon: Lexicon
    ) -> None:
        self._lexicon = lexicon
        self._grammar = lexicon.grammar
        self._columns = {
            index: counts
            for index, kind in enumerate(lexicon.types)
            if (counts := closed_values(rows, index, kind))
        }
        self._value_words = {value for counts in self._columns.values() for value in counts}
        for kind in lexicon.types:
            self._value_words.update(word for phrase in kind.phrases for word in phrase.split())
            self._value_words.update(name.removeprefix("…, ") for name in kind.classes)
        self._names = [{_stem(word) for word in type_words(kind.name)} for kind in lexicon.types]
        found = [list(attachments(pieces, self._grammar)) for pieces in texts]
        nouns: Counter[str] = Counter()
        for pieces, links in zip(texts, found, strict=True):
            nouns.update({pieces[link.word].key for link in links if link.role is Role.KIND})
        self._kind_words = {noun for noun, count in nouns.items() if count >= 0.05 * nouns.total()}
        self.kind_noun = self._shared_noun(nouns, len(texts))
        self.kind_types = self._find_kind_types(texts)
        self._labels = self._find_labels(texts, rows, found)
        # Words that are true elsewhere, and so not worth reporting as claims.
        self._harmless = (
            {word for _, word in self._labels} | self._value_words | NEVER_SAID | self._kind_words
        )
        for kind, word in sorted(self._labels):
            lexicon.types[kind].labels.append(word)
        for kind in self._find_ambiguous_types(texts, found):
            lexicon.types[kind].needs_label = True

    def read(self, pieces: list[Piece], pronoun: str) -> Reading:
        supported, _ = self.judge(pieces)
        claims = [
            piece.key
            for piece, fine in zip(pieces, supported, strict=True)
            if not fine and piece.key not in self._harmless
        ]
        cut = self._qualifiers(pieces, supported) | self._adverbs(pieces, supported)
        pronouns = self._stand_ins(pieces, supported) if pronoun == "it" else {}
        if cut or pronouns:
            cut.update(*(range(start + 1, verb) for start, verb in pronouns.items()))
            pieces = [
                piece._replace(text="it") if index in pronouns else piece
                for index, piece in enumerate(pieces)
                if index not in cut
            ]
            supported, _ = self.judge(pieces)
        return Reading(pieces, supported, claims)

    def judge(self, pieces: list[Piece]) -> tuple[list[bool], dict[int, list[int]]]:
        """Whether each piece is supported, and for each label, the values that it labels."""
        labels = defaultdict(list)
        for link in attachments(pieces, self._grammar):
            if self._is_label(pieces, link):
                labels[link.word].append(link.value)
        supported = [
            not self._grammar.is_content(piece) or index in labels or piece.key == self.kind_noun
            for index, piece in enumerate(pieces)
        ]
        return supported, labels

    def names_kind(self, piece: Piece) -> bool:
        """Whether "is a ..." may end with this."""
        return (
            piece.type in self.kind_types
            or piece.key in GENERIC_NOUNS
            or piece.key in (self.kind_noun, "part")
        )

    def _is_label(self, pieces: Sequence[Piece], link: Attachment) -> bool:
        kind, word = pieces[link.value].type, pieces[link.word].key
        if (kind, word) not in self._labels:
            return False
        return self._is_in_name(kind, word) or link.role in self._labels[kind, word]

    def _is_in_name(self, kind: int, word: str) -> bool:
        stem = _stem(word)
        run_together = len(stem) > 3 and stem in type_key(self._lexicon.types[kind].name)
        return run_together or stem in self._names[kind]

    def _qualifiers(self, pieces: Sequence[Piece], supported: list[bool]) -> set[int]:
        """Claims that stand as adjectives, so that the sentence is whole without them."""
        cut: set[int] = set()
        for head in range(len(pieces) - 1, 0, -1):
            is_noun = pieces[head].type >= 0 or self._grammar.is_content(pieces[head])
            if not (is_noun and supported[head]) or supported[head - 1] or not pieces[head].spaced:
                continue
            first = head - 1
            while first > 1 and (
                not supported[first - 1]
                or (pieces[first - 1].key in (",", "and") and not supported[first - 2])
            ):
                first -= 1
            words = [piece for piece in pieces[first:head] if piece.key not in (",", "and")]
            opens_phrase = first > 0 and pieces[first - 1].key in DETERMINERS | HAVE
            follows_value = (
                first > 1 and pieces[first - 1].type >= 0 and pieces[first - 2].key == "a"
            )
            if all(word.text[0].isalpha() and word.spaced for word in words) and (
                opens_phrase
                or follows_value
                or all(self._grammar.is_evaluation(word.key) for word in words)
            ):
                cut.update(range(first, head))
        return cut

    def _adverbs(self, pieces: Sequence[Piece], supported: list[bool]) -> set[int]:
        """Claims such as "fully" and "well" beside a verb, which the sentence can also spare."""
        return {
            index
            for index, piece in enumerate(pieces[:-1])
            if index
            and not supported[index]
            and self._grammar.is_adverb(piece.key)
            and any(is_verb(pieces, beside, self._grammar) for beside in (index - 1, index + 1))
        }

    def _stand_ins(self, pieces: Sequence[Piece], supported: list[bool]) -> dict[int, int]:
        """Where "the car" opens a later sentence and "it" would do: its start, and its verb."""
        found = {}
        for start in range(1, len(pieces) - 2):
            if pieces[start - 1].key != "." or pieces[start].key not in ("the", "this"):
                continue
            verb = start + 1
            while (
                not supported[verb]
                and verb < len(pieces) - 1
                and not self._grammar.is_finite_verb(pieces, verb)
            ):
                verb += 1
            if (
                verb > start + 1
                and self._grammar.is_finite_verb(pieces, verb)
                and pieces[verb].key not in ("are", "were", "have", "do")
            ):
                # What a part has, the whole has too.
                is_whole = pieces[start].key == "this" or pieces[verb - 1].key in self._kind_words
                if is_whole or pieces[verb].key in HAVE:
                    found[start] = verb
        return found

    def _shared_noun(self, nouns: Counter[str], text_count: int) -> str:
        """The noun that says what every row is. Where rows differ in it, it is a claim."""
        for noun, count in nouns.most_common(1):
            is_shared = count >= 0.7 * nouns.total() and count >= 0.1 * text_count
            if is_shared and noun not in self._value_words:
                return noun
        return ""

    def _find_kind_types(self, texts: Sequence[list[Piece]]) -> set[int]:
        """Types whose values say what the thing is, and so often end an "is a ..."."""
        mentions: Counter[int] = Counter()
        as_head: Counter[int] = Counter()
        for pieces in texts:
            in_predicate = False
            for index, piece in enumerate(pieces):
                mentions[piece.type] += 1
                if in_predicate and ends_noun_phrase(pieces, index, self._grammar):
                    head = pieces[index - 1 - (pieces[index - 1].key in (",", "and"))]
                    as_head[head.type] += 1
                    in_predicate = False
                in_predicate = in_predicate or opens_predicate(pieces, index)
        return {
            kind for kind, count in as_head.items() if kind >= 0 and count >= 0.25 * mentions[kind]
        }

    def _find_labels(
        self, texts: Sequence[list[Piece]], rows: Sequence[Values], found: list[list[Attachment]]
    ) -> dict[tuple[int, str], set[Role]]:
        """For each type and word, the roles in which the word may label the type."""
        word_uses: Counter[str] = Counter()
        pairs: Counter[tuple[str, str]] = Counter()
        mentions: dict[int, list[int]] = defaultdict(list)
        uses: dict[tuple[int, str], list[tuple[int, Attachment]]] = defaultdict(list)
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
        labels = {}
        for (kind, word), places in uses.items():
            share = len(places) / len(mentions[kind])
            if (
                {word, singular(word)} & self._value_words
                or word in NEVER_SAID
                or any(map(str.isdigit, word))
            ):
                continue
            if word[0] == "-" and texts[places[0][0]][places[0][1].word].spaced:
                continue
            if self._is_in_name(kind, word):
                if len(places) >= max(2, 0.005 * len(mentions[kind])):
                    labels[kind, word] = set(Role)
                continue
            is_attribute = self._grammar.is_english and word in ATTRIBUTE_NOUNS
            if (
                (kind == self._lexicon.subject and self._grammar.is_english)
                or len(places) < 3
                or share < MIN_SHARE_OF_TYPE
                or len(places)
                < MIN_SHARE_OF_WORD * word_uses[word] * (0.5 if is_attribute or share > 0.1 else 1)
                or (self._grammar.is_evaluation(word) and share < 0.9)
                or self._depends_on_a_value([row for row, _ in places], mentions[kind], rows)
            ):
                continue
            if is_attribute:
                labels[kind, word] = {Role.LABEL, Role.MODIFIER, Role.KIND}
            elif not _is_optional(places, texts, pairs):
                labels[kind, word] = {Role.LABEL, Role.MODIFIER} if share > 0.3 else {Role.LABEL}
            elif self._grammar.is_english:
                labels[kind, word] = {Role.LABEL}
        return labels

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

    def _find_ambiguous_types(
        self, texts: Sequence[list[Piece]], found: list[list[Attachment]]
    ) -> set[int]:
        """Types whose bare value would not show its type: "high", "4", or one that two share."""
        mentions: Counter[int] = Counter()
        labelled: Counter[int] = Counter()
        vague: Counter[int] = Counter()
        owners = Counter(value for counts in self._columns.values() for value in counts)
        for pieces, links in zip(texts, found, strict=True):
            with_label = {link.value for link in links if self._is_label(pieces, link)}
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
        return {
            kind
            for kind, count in mentions.items()
            if vague[kind] >= 0.2 * count and labelled[kind] >= USUALLY_LABELLED * count
        }


def _is_optional(
    places: list[tuple[int, Attachment]],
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
