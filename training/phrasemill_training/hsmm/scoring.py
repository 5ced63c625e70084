"""What a link is worth to the search: alone, beside each class of value, and after like words."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from phrasemill_core.wording.grammar import ARTICLES, BE, PREPOSITIONS
from phrasemill_core.wording.lexicon import SHAPES, Lexicon
from phrasemill_training.hsmm.contexts import FOLLOWING, Context
from phrasemill_training.hsmm.links import Link
from phrasemill_training.hsmm.tally import Tally


class Features(NamedTuple):
    log_frequency: float
    hsmm_log_probability: float
    typicality: float
    words: float


# Chosen on the validation sets of three catalogues.
WEIGHTS = Features(log_frequency=1.0, hsmm_log_probability=0.1, typicality=1.0, words=0.3)
FRAME_FIT_WEIGHT = 0.8
CLASS_TYPICALITY_WEIGHT = 0.5


def link_scores(
    links: Sequence[Link], log_probabilities: Sequence[float], tally: Tally, lexicon: Lexicon
) -> NDArray[np.float32]:
    totals: dict[Context, float] = defaultdict(float)
    for link, count in tally.links.items():
        totals[link.source] += count
    features = []
    for link, log_probability in zip(links, log_probabilities, strict=True):
        count = tally.links.get(link, 1.0)
        # A wording seen once may be a slip, and a context seen once says little.
        discounted = count * count / (count + 1)
        features.append(
            Features(
                math.log(discounted / (totals[link.source] + 4)),
                log_probability,
                tally.typicality.of(link, *_phrase_classes(link, lexicon)),
                sum(max(1, len(piece.text.split())) for piece in link.pieces),
            )
        )
    return np.array(features, np.float32) @ np.array(WEIGHTS, np.float32)


def link_fits(link: Link, tally: Tally, lexicon: Lexicon) -> NDArray[np.float32]:
    """[2, classes]: what each value class adds in the link's source, and in its target."""
    width = max(len(kind.classes) for kind in lexicon.types)
    fits = np.stack(
        [tally.fit(link.source, link.pieces[0], width), tally.fit(link.target, None, width)]
    )
    fits *= FRAME_FIT_WEIGHT
    classes = _phrase_classes(link, lexicon)
    usual = tally.typicality.of(link, *classes)
    for side, context in enumerate((link.source, link.target)):
        if context.type >= 0 and not context.value:
            for index in range(len(SHAPES), len(lexicon.types[context.type].classes)):
                given = (index, classes[1]) if side == 0 else (classes[0], index)
                fits[side, index] += CLASS_TYPICALITY_WEIGHT * (
                    tally.typicality.of(link, *given) - usual
                )
    return fits


def _phrase_classes(link: Link, lexicon: Lexicon) -> list[int]:
    return [
        lexicon.types[end.type].classes.index(end.value) if end.value else -1
        for end in (link.source, link.target)
    ]


def word_bits(links: Sequence[Link], tally: Tally) -> list[int]:
    """Bits for the commonest words, and sentence openings, that a reader notices twice."""
    unnoticed = ARTICLES | BE | PREPOSITIONS | {"has", "it", ",", "."}
    words = [{piece.key for piece in link.pieces if piece.type < 0} for link in links]
    counts: Counter[str] = Counter()
    for link, noticed in zip(links, words, strict=True):
        if link.source == FOLLOWING:
            noticed.add(" ".join(piece.key for piece in link.pieces[:2]))
        counts.update(
            dict.fromkeys(sorted(noticed - unnoticed), math.ceil(tally.links.get(link, 0)))
        )
    # The first four are the phrasebook's SENTENCE_BITS.
    ranked = dict.fromkeys(
        ["and", "with", "that", "which", *(word for word, _ in counts.most_common(63))]
    )
    bits = {word: 1 << place for place, word in zip(range(63), ranked, strict=False)}
    return [sum(bits.get(word, 0) for word in noticed) for noticed in words]
