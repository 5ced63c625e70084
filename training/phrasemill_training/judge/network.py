"""The judge's network: a BERT encoder, a head for every jump, and a head for each token's rank.

Shapes use B for the batch, P for word pieces, N for tokens and G = N + 1 for the gaps around them.
Jump (a, z) deletes tokens a to z - 1.
"""

from pathlib import Path
from typing import NamedTuple

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn.functional import gelu, scaled_dot_product_attention

from phrasemill_core.compression.judge_settings import JUDGE_WEIGHTS, RANKS, JudgeSettings
from phrasemill_core.compression.pieces import FORM_COUNT, LONGEST_READING
from phrasemill_training.seq3.network import take
from phrasemill_training.seq3.positions import NEVER
from phrasemill_training.tracing import counting

GAP_SIZE = 128
DROPOUT = 0.1


class Batch(NamedTuple):
    pieces: Tensor  # [B, P]
    forms: Tensor  # [B, P]
    firsts: Tensor  # [B, N + 2]. A shorter row repeats its last, which is its closing piece.


class Layer(nn.Module):
    def __init__(self, settings: JudgeSettings, heads: int, inner: int) -> None:
        super().__init__()
        width, self.heads, self.head_size = settings.width, heads, settings.head_size
        self.query_key_value = nn.Linear(width, 3 * heads * self.head_size)
        self.attended = nn.Linear(heads * self.head_size, width)
        self.attention_norm = nn.LayerNorm(width, settings.epsilon)
        self.widen = nn.Linear(width, inner)
        self.narrow = nn.Linear(inner, width)
        self.output_norm = nn.LayerNorm(width, settings.epsilon)
        self.dropout = nn.Dropout(DROPOUT)

    def forward(self, states: Tensor, padding: Tensor) -> Tensor:
        """states [B, P, W], and `padding` [B, 1, 1, P], which is NEVER past a row's end."""
        batch = states.shape[0]
        sides = self.query_key_value(states).view(batch, -1, 3 * self.heads, self.head_size)
        query, key, value = sides.transpose(1, 2).split(self.heads, 1)  # [B, heads, P, size]
        mixed = scaled_dot_product_attention(
            query, key, value, padding.to(query.dtype), scale=self.head_size**-0.5
        )
        mixed = mixed.transpose(1, 2).reshape(batch, -1, self.heads * self.head_size)
        states = self.attention_norm(states + self.dropout(self.attended(mixed)))
        change = self.narrow(gelu(self.widen(states)))
        outputs: Tensor = self.output_norm(states + self.dropout(change))
        return outputs


class Heads(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.sides = nn.Linear(2 * width, 4 * GAP_SIZE)
        self.jump = nn.Linear(GAP_SIZE, 1)
        self.rank = nn.Linear(width, RANKS)
        # Few stretches may go.
        nn.init.constant_(self.jump.bias, -4.0)

    def forward(self, states: Tensor) -> tuple[Tensor, Tensor]:
        """states [B, N + 2, W] -> logits of the jumps [B, G, G] and of the ranks [B, N, RANKS]."""
        gaps = torch.cat([states[:, :-1], states[:, 1:]], -1)  # [B, G, 2W]
        opening, closing, query, key = self.sides(gaps).split(GAP_SIZE, -1)
        summed = self.jump(gelu(opening[:, :, None] + closing[:, None]))[..., 0]
        jumps = summed + query @ key.transpose(1, 2) * GAP_SIZE**-0.5
        return jumps, self.rank(states[:, 1:-1])


class Judge(nn.Module):
    pieces: Tensor
    piece_scales: Tensor

    def __init__(self, settings: JudgeSettings) -> None:
        super().__init__()
        self.settings = settings
        # Frozen, so that a word that training never saw stays beside its like. They are most of
        # the weights, so each is a byte, times its row's scale.
        table = torch.zeros(settings.pieces, settings.width, dtype=torch.int8)
        self.register_buffer("pieces", table)
        self.register_buffer("piece_scales", torch.zeros(settings.pieces, 1))
        self.positions = nn.Embedding(LONGEST_READING, settings.width)
        self.forms = nn.Embedding(FORM_COUNT, settings.width)
        nn.init.zeros_(self.forms.weight)
        self.norm = nn.LayerNorm(settings.width, settings.epsilon)
        self.layers = nn.ModuleList(Layer(settings, *sizes) for sizes in settings.layers)
        self.heads = Heads(settings.width)

    @classmethod
    def load(cls, folder: Path) -> "Judge":
        model = cls(JudgeSettings.load(folder))
        model.load_state_dict(load_file(folder / JUDGE_WEIGHTS))
        return model.eval()

    def forward(self, pieces: Tensor, forms: Tensor, firsts: Tensor) -> tuple[Tensor, Tensor]:
        places = counting(pieces[:1])  # [1, P]
        vectors = self.pieces[pieces].float() * self.piece_scales[pieces]  # [B, P, W]
        states = self.norm(vectors + self.forms(forms) + self.positions(places))
        padding = ((places > firsts[:, -1:]) * NEVER)[:, None, None]
        for layer in self.layers:
            states = layer(states, padding)
        logits: tuple[Tensor, Tensor] = self.heads(take(states, firsts))
        return logits
