"""Finds where a text says its records: by copying a value, or by a learned phrase."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from phrasemill_core.deadline import check_deadline
from phrasemill_core.wording.dates import spellings
from phrasemill_core.wording.lexicon import Lexicon
from phrasemill_core.wording.tokens import (
    SENTENCE_ENDS,
    Piece,
    first_key,
    join_words,
    match_key,
    match_keys,
    tokenise,
    word_key,
)

# Each type's index, with its value or its list's items.
Values = Mapping[int, list[str]]
# A type, and the tokens from first to last, both included.
Match = tuple[int, int, int]

MAX_PHRASE_WORDS = 4
NEIGHBOUR_WINDOW = 3


def find_matches(tokens: Sequence[Piece], values: Values) -> list[Match]:
    """Every place where a value or an item stands in the text."""
    places = [index for index, token in enumerate(tokens) if token.text != "-"]
    found = tuple(match_key(tokens[index].text) for index in places)
    starts = defaultdict(list)
    for position, key in enumerate(found):
        starts[key].append(position)
    matches = []
    for kind, items in values.items():
        # A list may have far more items than the text has words.
        spelled = {
            keys: item
            for item in dict.fromkeys(items)
            for one in spellings(item)
            if first_key(one) in starts and (keys := match_keys(one))
        }
        for wanted, item in spelled.items():
            check_deadline()
            # By its rarest word, or many values that begin alike would each walk the text.
            offset = min(range(len(wanted)), key=lambda at: len(starts.get(wanted[at], ())))
            for position in (each - offset for each in starts.get(wanted[offset], ())):
                if position >= 0 and found[position : position + len(wanted)] == wanted:
                    first, last = places[position], places[position + len(wanted) - 1]
                    if _stands_alone(tokens, first, last, item):
                        matches.append((kind, first, last))
    return matches


def _stands_alone(tokens: Sequence[Piece], first: int, last: int, item: str) -> bool:
    # "A" and "IN" are values; "a" and "in" are not.
    if len(item) <= 2 and item.isalpha() and tokens[first].text != item:
        return False
    before = tokens[first - 1].text[-1] if first and not tokens[first].spaced else " "
    after = tokens[last + 1] if last + 1 < len(tokens) else None
    runs_on = after is not None and not after.spaced and after.text[0].isdigit()
    return not (before.isalnum() or (before in "'’" and len(item) <= 2) or runs_on)


def neighbours(tokens: Sequence[Piece], first: int, last: int) -> Iterator[tuple[str, float]]:
    """The words around a match, marked by side, each with a weight that falls with distance."""
    for distance in range(1, NEIGHBOUR_WINDOW + 1):
        if first - distance >= 0:
            yield word_key(tokens[first - distance].text) + " _", 1 / distance
        if last + distance < len(tokens):
            yield "_ " + word_key(tokens[last + distance].text), 1 / distance


def align_copies(
    text: str,
    values: Values,
    lexicon: Lexicon,
    is_meant: Callable[[Sequence[Piece], Match], bool] = lambda *_: True,
) -> list[Piece]:
    """The text as words and copied values. A value that stands twice is marked where it fits best,
    except the subject, which is marked everywhere."""
    tokens = tokenise(text)
    copied = {kind: items for kind, items in values.items() if not _is_phrased(lexicon, kind)}
    meant = [match for match in find_matches(tokens, copied) if is_meant(tokens, match)]
    matches = _join_lists(meant, tokens, copied, lexicon)

    def merit(match: Match) -> tuple[int, bool, float]:
        kind, first, last = match
        weights = lexicon.types[kind].neighbours
        fit = sum(weights.get(word, 0) * share for word, share in neighbours(tokens, first, last))
        return last - first, kind == lexicon.subject, fit

    chosen: dict[int, Match] = {}
    taken: set[int] = set()
    said: set[int] = set()
    for kind, first, last in sorted(matches, key=merit, reverse=True):
        if taken.isdisjoint(range(first, last + 1)) and kind not in said - {lexicon.subject}:
            chosen[first] = kind, first, last
            taken.update(range(first, last + 1))
            said.add(kind)
    pieces = []
    for index, token in enumerate(tokens):
        if index in chosen:
            kind, _, last = chosen[index]
            pieces.append(token._replace(text=text[token.start : tokens[last].end], type=kind))
            # "Brew Co." lends its full stop to the sentence.
            following = tokens[last + 1].text if last + 1 < len(tokens) else "A"
            if tokens[last].text in SENTENCE_ENDS and following[0].isupper():
                pieces.append(Piece(".", False, tokens[last].end))
        elif index not in taken:
            pieces.append(token)
    return join_words(pieces)


def _is_phrased(lexicon: Lexicon, kind: int) -> bool:
    return lexicon.types[kind].is_yes_no or bool(lexicon.types[kind].phrases)


def _join_lists(
    matches: list[Match], tokens: Sequence[Piece], values: Values, lexicon: Lexicon
) -> list[Match]:
    """Makes one match of a run of a list's items."""
    joints = {",", "/", "-", "&", lexicon.list_joints[0].strip()}
    joined: list[Match] = []
    for kind, first, last in sorted(matches):
        if joined and joined[-1][0] == kind and len(values[kind]) > 1:
            _, run_first, run_last = joined[-1]
            if all(word_key(token.text) in joints for token in tokens[run_last + 1 : first]):
                joined[-1] = kind, run_first, max(last, run_last)
                continue
        joined.append((kind, first, last))
    return joined


def align_phrases(pieces: list[Piece], values: Values, lexicon: Lexicon) -> list[Piece]:
    """Marks each learned phrase that, negation counted, says what its record says."""
    grammar = lexicon.grammar
    wanted = {
        kind: lexicon.types[kind].closed_value(items[0])
        for kind, items in values.items()
        if lexicon.types[kind].phrases
    }
    if not wanted:
        return pieces
    scopes, aligned, index = grammar.negation_scopes(pieces), list[Piece](), 0
    while index < len(pieces):
        for kind, size in _phrases_at(pieces, index, wanted, lexicon):
            run = pieces[index : index + size]
            phrase = " ".join(piece.key for piece in run)
            if lexicon.types[kind].says(phrase, scopes[index]) == wanted[kind]:
                if aligned and grammar.joins_phrase(aligned[-1].key):
                    run.insert(0, aligned.pop())
                text = " ".join(piece.text for piece in run)
                aligned.append(run[0]._replace(text=text, type=kind, value=wanted.pop(kind)))
                index += size
                break
        else:
            aligned.append(pieces[index])
            index += 1
    return aligned


def _phrases_at(
    pieces: Sequence[Piece], index: int, kinds: Iterable[int], lexicon: Lexicon
) -> list[tuple[int, int]]:
    """The types that have a phrase starting here, with its length, longest first."""
    keys = [piece.key for piece in pieces[index : index + MAX_PHRASE_WORDS]]
    return [
        (kind, size)
        for size in range(len(keys), 0, -1)
        for phrase in (" ".join(keys[:size]),)
        for kind in kinds
        if phrase in lexicon.types[kind].phrases
    ]


def says_its_value(piece: Piece, negated: bool, lexicon: Lexicon) -> bool:
    """Whether a marked phrase still says its value where it now stands."""
    phrase = word_key(piece.text)
    first, _, rest = phrase.partition(" ")
    if first in lexicon.grammar.negators and rest:
        phrase, negated = rest, True
    return lexicon.types[piece.type].says(phrase, negated) == piece.value
