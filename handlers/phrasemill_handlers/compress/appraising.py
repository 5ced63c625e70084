"""Estimates the chance that a reader finds a path's text good.

It must be sound, which is true and grammatical, and it must then keep the point. Each chance is a
logistic regression on what the two networks say of the path. Shapes are as in `search.py`.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import yaml
from numpy.typing import NDArray

from phrasemill_handlers.compress.judging import Scores
from phrasemill_handlers.compress.search import Mask, Paths

WEIGHTS_FILE = Path(__file__).with_name("appraisal.yaml")
# No cut is taken to be surer than this.
_SUREST = np.log(0.995)

Floats = NDArray[np.float64]


def evidence(paths: Paths, ranks: Scores, stays: Scores, is_word: Mask) -> dict[str, Floats]:
    """Each entry is [P]. Counts are logarithms, so that a long message gives no wild figure."""
    # How much of each token is filler, detail, something that matters and the point, and so on.
    kinds = np.column_stack([ranks, stays, np.ones_like(stays)]) * is_word[:, None]
    whole = kinds.sum(0) + 1e-3
    kept = paths.kept.astype(np.float32) @ kinds
    _, detail, matters, point, _, _ = np.log1p(np.maximum(0, whole - kept)).T
    words = paths.kept[:, is_word]
    each_cut = np.minimum(paths.log_probabilities, _SUREST)
    return {
        "cuts_logit": _logit(np.minimum(paths.total(each_cut), _SUREST)),
        # Unlike their product, this takes a few doubtful cuts for worse than one unlikely cut.
        "cuts_doubt": np.log1p(paths.total(np.logaddexp(0, -_logit(each_cut) / 2))),
        "detail_lost": detail,
        "matter_lost": matters,
        "point_lost": point,
        "point_share": kept[:, 3] / whole[3],
        "point_and_matter_share": kept[:, 2:4].sum(1) / whole[2:4].sum(),
        "seq3_share": kept[:, 4] / whole[4],
        "word_share": kept[:, 5] / whole[5],
        "opening_lost": words.argmax(1) / whole[5],
        "ending_lost": words[:, ::-1].argmax(1) / whole[5],
    }


def _logit(log_probability: NDArray[np.floating]) -> Floats:
    logits: Floats = log_probability - np.log(-np.expm1(log_probability, dtype=np.float64))
    return logits


@dataclass(frozen=True)
class Appraisal:
    # For soundness and for the point: the weights of a constant and of each piece of evidence.
    weights: dict[str, list[float]]
    # The slope and the intercept of a confidence's logit, against that of the estimate.
    calibration: list[float]

    @classmethod
    def load(cls) -> "Appraisal":
        return cls(**yaml.safe_load(WEIGHTS_FILE.read_bytes()))

    def log_chances(self, evidence: dict[str, Floats]) -> Floats:
        weights = np.array([self.weights[name] for name in evidence])
        logits = np.column_stack(list(evidence.values())) @ weights + self.weights["constant"]
        chances: Floats = -np.logaddexp(0, -logits).sum(-1)
        return chances

    def confidences(self, log_chances: Floats) -> Floats:
        """On a scale of their own, since chosen texts are those whose estimates came out high."""
        slope, intercept = self.calibration
        logits = slope * _logit(log_chances) + intercept
        # Rounded, so that runtimes agree; only a text that lost nothing has 1.
        confidences: Floats = (0.5 + np.tanh(logits / 2) / 2).round(3).clip(max=0.999)
        return confidences
