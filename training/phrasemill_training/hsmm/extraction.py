"""Turns the counted links into a phrasebook: segments them by Viterbi, scores and prunes them,
and gathers the examples' state sequences as stored templates (section 5 of the paper)."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
import torch

from phrasemill_core.wording.lexicon import Lexicon
from phrasemill_core.wording.phrasebook import Part, Phrasebook
from phrasemill_core.wording.tokens import Piece
from phrasemill_core.wording.viterbi import viterbi
from phrasemill_core.wording.vocabulary import Vocabulary
from phrasemill_training.hsmm.contexts import FOLLOWING, OPENING, Context
from phrasemill_training.hsmm.corpus import Corpus
from phrasemill_training.hsmm.fallbacks import fallback_links
from phrasemill_training.hsmm.links import Link
from phrasemill_training.hsmm.network import Hsmm
from phrasemill_training.hsmm.scoring import link_fits, link_scores, word_bits
from phrasemill_training.hsmm.tally import Tally, Witness

# From one context, this many links to each record are searched.
LINKS_PER_TARGET = 4
OPENINGS_PER_TARGET = 8
# Beside a much commoner link, a rare one is often a slip.
RIVAL_SHARE = 0.04
MAX_SEARCHED_LINKS = 12_000
MAX_TEMPLATES = 1_000
# In a large corpus a rare link may be a slip. A stored template has none that was used less
# often than this, and the search none that was used less than a sixth as often.
COMMON_LINK = 12
FALLBACK_SCORE = -16.0
# The network reads at most this many tokens before a link.
HISTORY = 24


class Segmented(NamedTuple):
    parts: list[tuple[Part, tuple[int, ...]]]
    log_probability: float


def build_phrasebook(
    tally: Tally, model: Hsmm, lexicon: Lexicon, vocabulary: Vocabulary
) -> Phrasebook:
    least = min(COMMON_LINK, tally.paths.total() / 2_000)
    searched = _searched_links({link: n for link, n in tally.links.items() if n >= least / 6})
    common = (
        path
        for path, _ in tally.paths.most_common()
        if all(tally.links[link] >= least for link in path)
    )
    paths = list(islice(common, 3 * MAX_TEMPLATES))
    fallbacks = list(fallback_links(lexicon, tally))
    links = list(dict.fromkeys([*searched, *(link for path in paths for link in path), *fallbacks]))
    segmented = _segment(links, tally, model, lexicon, vocabulary)

    contexts = list(
        dict.fromkeys(
            [OPENING, FOLLOWING, *(end for link in links for end in (link.source, link.target))]
        )
    )
    context_ids = {context: index for index, context in enumerate(contexts)}
    parts = list(dict.fromkeys(part for one in segmented for part in one.parts))
    part_ids = {part: index for index, part in enumerate(parts)}
    link_ids = {link: index for index, link in enumerate(links)}
    templates = _templates(
        [[link_ids[link] for link in path] for path in paths],
        [tally.paths[path] for path in paths],
        segmented,
    )
    scores = link_scores(links, [one.log_probability for one in segmented], tally, lexicon)
    for link in fallbacks:
        scores[link_ids[link]] = FALLBACK_SCORE if link.source.type < 0 else 0
    in_search = {*searched, *fallbacks}
    return Phrasebook(
        parts=[part for part, _ in parts],
        part_tokens=[list(tokens) for _, tokens in parts],
        links=[[part_ids[part] for part in one.parts] for one in segmented],
        templates=[path for path, _ in templates],
        template_counts=[count for _, count in templates],
        context_type=np.array([context.type for context in contexts]),
        link_source=np.array([context_ids[link.source] for link in links]),
        link_target=np.array([context_ids[link.target] for link in links]),
        link_score=scores,
        link_fit=np.stack([link_fits(link, tally, lexicon) for link in links]),
        link_words=np.array(word_bits(links, tally)),
        link_searched=np.array([link in in_search for link in links]),
    )


def _searched_links(counts: dict[Link, float]) -> list[Link]:
    """The commonest links of each context, less those that lie on no whole sentence."""
    rivals: Counter[tuple[Context, int, str]] = Counter()
    commonest: dict[tuple[Context, int, str], float] = {}
    kept = []
    for link in sorted(counts, key=counts.__getitem__, reverse=True):
        group = link.source, link.target.type, link.target.value
        if counts[link] < RIVAL_SHARE * commonest.setdefault(group, counts[link]) - 1:
            continue
        rivals[group] += 1
        if rivals[group] <= (OPENINGS_PER_TARGET if link.source.type < 0 else LINKS_PER_TARGET):
            kept.append(link)
    kept = _on_whole_sentences(kept)
    return _on_whole_sentences(kept[:MAX_SEARCHED_LINKS])


def _on_whole_sentences(links: list[Link]) -> list[Link]:
    reached, finishing = {OPENING, FOLLOWING}, {FOLLOWING}
    while True:
        size = len(reached) + len(finishing)
        reached.update([link.target for link in links if link.source in reached])
        finishing.update([link.source for link in links if link.target in finishing])
        if size == len(reached) + len(finishing):
            return [link for link in links if link.source in reached and link.target in finishing]


def _segment(
    links: Sequence[Link], tally: Tally, model: Hsmm, lexicon: Lexicon, vocabulary: Vocabulary
) -> list[Segmented]:
    """Each link's Viterbi segmentation in a text that uses it."""
    witnesses = [tally.witnesses.get(link, Witness([], {})) for link in links]
    corpus = Corpus(
        (
            vocabulary.encode([*witness.before[-HISTORY:], *link.pieces]),
            vocabulary.encode_records(witness.classes.items() or [(0, 0)]),
        )
        for link, witness in zip(links, witnesses, strict=True)
    )
    found = {}
    device = next(model.parameters()).device
    for batch in np.array_split(np.argsort(corpus.lengths), math.ceil(len(links) / 64)):
        records, tokens, lengths = corpus.batch(batch, device)
        with torch.no_grad():
            emissions = model.emissions(records, tokens).cpu().numpy()
            transitions = model.transitions(records).cpu().numpy()
        for row, index in enumerate(batch):
            pieces, end = links[index].pieces, int(lengths[row])
            # The token before a link is a slot or a full stop, so a segment ends there.
            lead = int(end > len(pieces))
            start = end - len(pieces) - lead
            lattice, moves = emissions[row, start:end].copy(), transitions[row].copy()
            if lead:
                lattice[0, 1:], moves[-1] = -np.inf, 0
            segments, score = viterbi(lattice, moves)
            parts = []
            for first, size, state in segments[lead:]:
                run = pieces[first - lead : first - lead + size]
                parts.append((_part(run, state, lexicon), tuple(vocabulary.encode(run))))
            found[index] = Segmented(parts, score - (lattice[0, 0, segments[0][2]] if lead else 0))
    return [found[index] for index in range(len(links))]


def _part(pieces: Sequence[Piece], state: int, lexicon: Lexicon) -> Part:
    text = "".join(" " * piece.spaced + piece.text for piece in pieces)
    slot = pieces[0]
    return Part(text, state, lexicon.types[slot.type].name if slot.type >= 0 else "", slot.value)


def _templates(
    paths: Sequence[list[int]], counts: Sequence[int], segmented: Sequence[Segmented]
) -> list[tuple[list[int], int]]:
    """One template for each state sequence, in its commonest wording."""
    wordings: dict[tuple[tuple[int, str], ...], list[int]] = {}
    totals: Counter[tuple[tuple[int, str], ...]] = Counter()
    for path, count in zip(paths, counts, strict=True):
        states = tuple(
            (part.state, part.value) for link in path for part, _ in segmented[link].parts
        )
        wordings.setdefault(states, path)
        totals[states] += count
    return [(wordings[states], count) for states, count in totals.most_common(MAX_TEMPLATES)]
