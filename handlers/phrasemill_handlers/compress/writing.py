"""Writes the kept words as a sentence, and says beforehand what each jump can cost."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from phrasemill_core.compression.lexicon import DETERMINERS, PREPOSITIONS
from phrasemill_core.compression.words import DASHES, STOPS
from phrasemill_core.english import indefinite_article
from phrasemill_handlers.compress.layout import Gap, Layout, Mark

# The index of a kept word, or a word that a rewrite brings in.
Item = int | str
Costs = NDArray[np.float32]

_NO_GAP = Gap()
_NO_PAUSE_AFTER = (DETERMINERS | PREPOSITIONS | {"and", "or", "but"}) - {"this", "her"}


def word_costs(layout: Layout) -> Costs | None:
    """The white-space words that each jump adds, [N, N]; None where every kept word adds one."""
    count = len(layout.starts)
    between = {
        index: len(f"x{gap.verbatim}x".split()) - 2
        if gap.verbatim is not None
        else len(gap.symbols)
        for index, gap in layout.gaps.items()
        if 0 < index < count and (gap.symbols or gap.verbatim is not None)
    }
    sizes = [len(layout.text(index).split()) for index in range(count)]
    if not any(between.values()) and max(sizes) == 1:
        return None
    costs = np.tile(np.array([0, *sizes, 0], np.float32), (count + 2, 1))
    for index, size in between.items():
        costs[index, index + 1] += size
    return costs


def character_costs(layout: Layout) -> Costs:
    """The most characters that each jump adds, [N, N]. A final full stop is written if it fits."""
    count = len(layout.starts)
    sizes = np.array([0, *(len(layout.text(index)) + 1 for index in range(count)), 0], np.float32)
    pauses = np.zeros(count + 2, np.float32)
    for index, gap in layout.gaps.items():
        sizes[index + 1] += sum(len(mark.text) for mark in gap.opening)
        sizes[index] += sum(len(mark.text) for mark in gap.closing if not mark.is_pause)
        pauses[index] = bool(gap.pause or gap.symbols)
    passed = pauses.cumsum() - pauses  # pauses before each position
    articles = [0, *(layout.text(index) in ("a", "A") for index in range(count)), 0]
    costs: Costs = sizes + (passed > passed[:, None]) + np.array(articles, np.float32)[:, None]
    for index in range(1, count):
        gap = layout.gaps.get(index, _NO_GAP)
        between = len(gap.pause) + sum(len(symbol) + 1 for symbol in gap.symbols)
        between = between if gap.verbatim is None else len(gap.verbatim) - 1
        costs[index, index + 1] = sizes[index + 1] + between
    costs[0] = sizes - 1
    costs[:, -1] = "?" in layout.sentence
    return costs


def write(
    layout: Layout, items: list[Item], owns_comma: list[float], verbs: list[int], max_chars: int
) -> str:
    """`verbs` are the words that open a predicate."""
    kept = [item for item in items if isinstance(item, int)]
    shown = set(kept)
    following = dict(pairwise(kept))
    is_cased = not layout.sentence.islower()
    texts = [layout.text(item) if isinstance(item, int) else item for item in items]
    parts = []
    opens_sentence = True
    for place, (item, text) in enumerate(zip(items, texts, strict=True)):
        is_pinned = item in layout.pinned
        goes_on = place + 1 < len(items) and isinstance(item, int) and items[place + 1] == item + 1
        if not goes_on and place + 1 < len(items) and text.lower() in ("a", "an") and not is_pinned:
            text = _mend_article(text, texts[place + 1], is_first=item == 0, layout=layout)
        if opens_sentence and is_cased and item != 0 and not is_pinned:
            text = _capitalise(text)
        if isinstance(item, str):
            parts.append(text + " ")
            opens_sentence = False
            continue
        after = layout.gaps.get(item + 1, _NO_GAP)
        if item in layout.gaps:
            text = _visible(layout.gaps[item].opening, shown) + text
        opens_sentence = False
        if following.get(item) == item + 1:
            parts.append(text + (" " if after is _NO_GAP else _as_typed(after, shown)))
            continue
        pause = _junction(layout, item, following[item], owns_comma) if item in following else ""
        # Before a predicate, a comma can only close an aside.
        is_stray = pause == "," and following[item] in verbs and "," not in "".join(parts)
        pause = "" if is_stray or pause == "." == text[-1] else pause
        parts.append(text + _closers(after, shown) + pause + " ")
        opens_sentence = bool(pause) and pause in STOPS
    return _finish(layout, "".join(parts)[:-1], kept[-1], items[-1] == kept[-1], shown, max_chars)


def _visible(marks: list[Mark], shown: set[int]) -> str:
    return "".join([mark.text for mark in marks if mark.shown_with in shown])


def _closers(gap: Gap, shown: set[int]) -> str:
    return _visible([mark for mark in gap.closing if not mark.is_pause], shown)


def _as_typed(gap: Gap, shown: set[int]) -> str:
    if gap.verbatim is not None:
        return gap.verbatim
    return " ".join([_visible(gap.closing, shown), *gap.symbols, ""])


def _pause(gap: Gap) -> str:
    """One mark for a gap's punctuation. A dash becomes a comma, since it would cost a word."""
    pause = gap.pause
    if pause:
        return "?" if "?" in pause else "," if pause[-1] == "," else pause[0]
    return "," if any(symbol[0] in DASHES for symbol in gap.symbols) else ""


def _junction(layout: Layout, before: int, after: int, owns_comma: list[float]) -> str:
    """The mark that stands for all those between two kept words."""
    pauses = [_pause(layout.gaps.get(index, _NO_GAP)) for index in range(before + 1, after + 1)]
    marks = "".join(pauses)
    if not marks or (not pauses[0] and layout.text(before).lower() in _NO_PAUSE_AFTER):
        return ""
    for mark in marks:
        if mark in STOPS or mark == ";":
            return mark
    if pauses[-1] == ":" or pauses[0] == ":":
        return ":"
    # Two commas enclose an aside, and go with it.
    following = layout.text(after).lower()
    is_owned = pauses[-1] == "," and (owns_comma[after] > 0.5 or following in ("a", "an"))
    goes_on = following in PREPOSITIONS or following == "that"
    return "," if (is_owned or marks.count(",") % 2) and not goes_on else ""


def _finish(
    layout: Layout, text: str, last: int, ends_on_it: bool, shown: set[int], max_chars: int
) -> str:
    """Ends the text with the mark that ends its last word's sentence."""
    count = len(layout.starts)
    later = (_pause(layout.gaps.get(index, _NO_GAP)) for index in range(last + 1, count + 1))
    stop = next((mark for mark in later if mark and mark in STOPS), "")
    if stop == "?" and any(_turns(layout, word) for word in range(last + 1, count)):
        stop = "."
    if not stop and last < count - 1 and layout.text(count - 1).endswith("."):
        stop = "."
    if not stop or text[-1] in STOPS[stop == "?" :] or len(text) >= max_chars:
        return text
    after = layout.gaps.get(last + 1, _NO_GAP)
    # A stop that was typed inside a closing quote stays there.
    inside = 0
    if ends_on_it and after.closing and after.closing[0].is_pause:
        inside = len(_closers(after, shown))
    return text[: len(text) - inside] + stop + text[len(text) - inside :]


def _turns(layout: Layout, word: int) -> bool:
    """Whether a statement ends before this word, as in "it is free, so why wait?"."""
    return bool(_pause(layout.gaps.get(word, _NO_GAP))) and layout.text(word).lower() == "so"


def _mend_article(article: str, following: str, is_first: bool, layout: Layout) -> str:
    if article == "A" and not is_first and not layout.sentence.isupper():
        # "Plan A", or a headline's capital: only the latter follows a word's sound.
        words = layout.sentence.split()
        if sum(word.islower() for word in words) * 2 > len(words):
            return article
    mended = indefinite_article(following)
    if layout.sentence.isupper():
        return mended.upper()
    return mended.capitalize() if article[0] == "A" else mended


def _capitalise(word: str) -> str:
    """Leaves alone "eBay", a link, an address and a placeholder."""
    is_plain = word.islower() and word.replace("-", "").replace("'", "").replace("’", "").isalpha()
    first = word[0].upper()
    return first + word[1:] if is_plain and first.lower() == word[0] else word
