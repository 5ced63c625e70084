"""The syntax head: a dependency parser on the encoder, and what a jump costs under its parse."""

from typing import NamedTuple

from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from phrasemill_training.seq3.pair_scores import NEVER, PairScorer

HEAD_SIZE = 80
# Its head is ungrammatical without it; its head reads better with it; it goes on with a name; the
# comma before it belongs to the phrase that it opens.
FLAGS = ("required", "wanted", "joins_name", "owns_comma")
# Predicted only because it speeds up learning the rest.
WORD_CLASSES = (
    *("NN", "NNS", "NNP", "VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "MD", "JJ", "RB", "IN", "TO"),
    *("DT", "CD", "CC", "PRP", "PRP$", "RP", "WDT", "WP", "WRB", "other"),
)


class Parse(NamedTuple):
    heads: Tensor  # [B, N, N] logits of each word's head; START heads a root
    flags: Tensor  # [B, N, FLAGS] logits
    classes: Tensor  # [B, N, WORD_CLASSES] logits


class SyntaxHead(nn.Module):
    def __init__(self, states: int) -> None:
        super().__init__()
        self.heads = PairScorer(states, HEAD_SIZE)
        self.labels = nn.Sequential(
            nn.Linear(states, 64), nn.ReLU(), nn.Linear(64, len(FLAGS) + len(WORD_CLASSES))
        )

    def forward(self, states: Tensor, offsets: Tensor) -> Parse:
        flags, classes = self.labels(states).split([len(FLAGS), len(WORD_CLASSES)], -1)
        return Parse(self.heads(states, offsets).masked_fill(offsets == 0, NEVER), flags, classes)


def parse_loss(parse: Parse, heads: Tensor, flags: Tensor, classes: Tensor) -> Tensor:
    """[B]. Targets cover the words only; heads and classes are indexes or distributions."""
    words = slice(1, -1)
    if heads.dim() == 3:
        heads, classes = heads.transpose(1, 2), classes.transpose(1, 2)
    head_loss = cross_entropy(parse.heads[:, words, :-1].transpose(1, 2), heads, reduction="none")
    class_loss = cross_entropy(parse.classes[:, words].transpose(1, 2), classes, reduction="none")
    flag_loss = binary_cross_entropy_with_logits(parse.flags[:, words], flags, reduction="none")
    return (head_loss + 0.5 * class_loss + flag_loss.sum(-1)).sum(1)


def broken_needs(needs: Tensor, offsets: Tensor) -> Tensor:
    """needs[..., a, b] is how much word a needs word b. Returns [..., i, j] for i < j: how much
    the words outside the gap between i and j need the words inside it.

    Pruning a projective tree leaves gaps of whole subtrees, so a compression is a pruned tree
    exactly when each of its gaps scores zero. Prefix sums give all gaps in O(N^2).
    """
    # The sum over rows (i, j) and columns (i, j) is a difference of four corner sums.
    across = needs.cumsum(-1)
    through = across.cumsum(-2)  # [a, b]: rows <= a, columns <= b
    left = (across - needs).cumsum(-2)  # rows <= a, columns < b
    above = through - across  # rows < a, columns <= b
    before = left - across + needs  # rows < a, columns < b
    on_diagonal = (offsets == 0).to(needs.dtype)
    inside = (
        (before * on_diagonal).sum(-2, keepdim=True)
        - left
        - above.transpose(-1, -2)
        + (through * on_diagonal).sum(-1, keepdim=True)
    )
    anywhere = left[..., -1:, :] - through[..., -1:, :].transpose(-1, -2)
    return anywhere - inside
