"""Starts a network from an earlier model's weights, though its words and types may differ."""

from collections.abc import Hashable, Sequence
from pathlib import Path

import torch

from phrasemill_core.wording.lexicon import Lexicon
from phrasemill_core.wording.vocabulary import Vocabulary
from phrasemill_training.generator.hsmm.network import Hsmm

# What each axis of a parameter ranges over. Other axes and parameters are the same in both models.
_AXES = {
    "type_embedding.weight": ["types"],
    "class_embedding.weight": ["classes"],
    "token_embedding.weight": ["tokens"],
    "word_logits.weight": ["tokens"],
    "word_logits.bias": ["tokens"],
    "state_logits": ["", "emitters", "tokens"],
    "stop_logits.weight": ["emitters"],
    "stop_logits.bias": ["emitters"],
    "pulls.weight": ["emitters"],
    "pulls.bias": ["emitters"],
    "leaving": ["sources"],
    "entering": ["", "states"],
    "record_leaving.weight": ["sources by rank"],
    "record_leaving.bias": ["sources by rank"],
    "record_entering.weight": ["rank by states"],
    "record_entering.bias": ["rank by states"],
}


def _axis_labels(
    model: Hsmm, lexicon: Lexicon, vocabulary: Vocabulary
) -> dict[str, Sequence[Hashable]]:
    settings = model.settings
    types = [kind.name for kind in lexicon.types]
    emitters = [*range(settings.free_states), *types, None]
    states = [(tie, emitter) for tie in range(settings.ties) for emitter in emitters]
    sources = [*states, None]
    return {
        "types": [None, *types],
        "classes": [None, *((kind.name, name) for kind in lexicon.types for name in kind.classes)],
        "tokens": vocabulary.entries,
        "emitters": emitters,
        "states": states,
        "sources": sources,
        "sources by rank": [(source, rank) for source in sources for rank in range(settings.rank)],
        "rank by states": [(rank, state) for rank in range(settings.rank) for state in states],
    }


def warm_start(model: Hsmm, lexicon: Lexicon, vocabulary: Vocabulary, folder: Path) -> None:
    earlier, earlier_lexicon = Hsmm.load(folder), Lexicon.load(folder)
    old = _axis_labels(earlier, earlier_lexicon, Vocabulary.load(folder, earlier_lexicon))
    new = _axis_labels(model, lexicon, vocabulary)
    earlier_weights = earlier.state_dict()
    for name, weights in model.state_dict().items():
        axes = _AXES.get(name, [])
        shared = []
        for axis, size in zip([*axes, "", "", ""], weights.shape, strict=False):
            places = {label: place for place, label in enumerate(old.get(axis, range(size)))}
            labels = enumerate(new.get(axis, range(size)))
            shared.append(
                torch.tensor([(at, places[label]) for at, label in labels if label in places])
            )
        to_new, from_old = (
            torch.meshgrid([pairs[:, side] for pairs in shared], indexing="ij") for side in (0, 1)
        )
        weights[to_new] = earlier_weights[name][from_old]
