"""Reads a network of format version 1, which also had a parser and a scorer of jumps."""

from torch import nn

from phrasemill_training.checkpoint import Moments, Weights

_STAYS = "links.stays."
# How many parameters stood before the head that is now `stays`, and after it.
_BEFORE, _AFTER = 6, 10


def current_weights(weights: Weights) -> Weights:
    return {
        name.replace(_STAYS, "stays."): value
        for name, value in weights.items()
        if name.startswith(_STAYS) or not name.startswith(("links.", "syntax."))
    }


def current_moments(moments: Moments, weights: Weights, model: nn.Module) -> Moments:
    """An optimiser knows each parameter by its place. `weights` are those saved with `moments`."""
    if _STAYS + "weight" not in weights:
        return moments
    names = [name for name, _ in model.named_parameters()]
    stays = names.index("stays.weight")
    places = (
        place + _BEFORE * (place >= stays) + _AFTER * (place >= stays + 2)
        for place in range(len(names))
    )
    return {new: moments[old] for new, old in enumerate(places) if old in moments}


def spelled_as_then(preset: str) -> str:
    """A preset's repr is part of a run's fingerprint, and its settings had one more field."""
    return preset.replace("), epochs=", ", has_syntax=False), epochs=")
