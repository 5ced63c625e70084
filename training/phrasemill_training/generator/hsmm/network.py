"""The neural HSMM of Wiseman, Shieber and Rush (2018), section 4, with factored emissions.

Shapes: B texts, T tokens, R records, K states, E emitters, L longest segment, V tokens, D width.
"""

from dataclasses import dataclass, fields
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from phrasemill_core.model_folder import SETTINGS, WEIGHTS, read_json
from phrasemill_training.tracing import counting, run_from_zeros

# Stands for log 0, so that no gradient is NaN.
IMPOSSIBLE = -1e4
# Keeps the factored normalisers, which are sums of plain exponentials, within float32.
LOGIT_LIMIT = 20.0


def log_sigmoid(logits: Tensor) -> Tensor:
    # ONNX's log of a sigmoid loses small probabilities.
    return -functional.softplus(-logits)


@dataclass(frozen=True)
class NetworkSettings:
    # The type that each token says: -1 for a word, and one past the last type for the end.
    token_owners: list[int]
    class_count: int
    free_states: int = 32
    # This many states share each emitter, and keep their own transitions.
    ties: int = 1
    autoregressive: bool = True
    width: int = 64
    rank: int = 8
    longest_segment: int = 4
    dropout: float = 0.1


class Hsmm(nn.Module):
    """Free states emit words. Each record type has states of its own that emit only its slot."""

    emitter_mask: Tensor
    state_emitter: Tensor
    is_free: Tensor

    def __init__(self, settings: NetworkSettings) -> None:
        super().__init__()
        self.settings = settings
        width, longest = settings.width, settings.longest_segment
        owners = torch.tensor(settings.token_owners)
        emitter_owners = torch.cat(
            [torch.full([settings.free_states], -1), torch.arange(int(owners.max()) + 1)]
        )
        emitters, tokens = len(emitter_owners), len(owners)
        self.states, self.end_state = emitters * settings.ties, emitters - 1
        mask = torch.where(emitter_owners[:, None] == owners, 0.0, IMPOSSIBLE)  # [E, V]
        self.register_buffer("emitter_mask", mask, persistent=False)
        self.register_buffer(
            "state_emitter", torch.arange(self.states) % emitters, persistent=False
        )
        self.register_buffer("is_free", emitter_owners < 0, persistent=False)

        self.type_embedding = nn.Embedding(int(owners.max()) + 1, width, padding_idx=0)
        self.class_embedding = nn.Embedding(settings.class_count, width, padding_idx=0)
        self.record_layer = nn.Linear(2 * width, width)
        self.type_bias = nn.Parameter(torch.zeros(width))

        self.leaving = nn.Parameter(torch.randn(self.states + 1, width) * 0.1)
        self.entering = nn.Parameter(torch.randn(width, self.states) * 0.1)
        self.transition_layer = nn.Linear(width, width)
        self.record_leaving = nn.Linear(width, (self.states + 1) * settings.rank)
        self.record_entering = nn.Linear(width, self.states * settings.rank)

        self.token_embedding = nn.Embedding(tokens, width)
        self.segment_start = nn.Parameter(torch.zeros(width))
        self.segment_rnn = nn.LSTM(width, width, batch_first=True)
        self.history_rnn = nn.LSTM(width, width, batch_first=True)
        self.history_start = nn.Linear(width, width)
        self.mix = nn.Linear(2 * width, width)
        self.word_logits = nn.Linear(width, tokens)
        self.state_logits = nn.Parameter(torch.randn(longest, emitters, tokens) * 0.5)
        self.stop_logits = nn.Linear(width, emitters)
        # What the values and the text so far add to the logit of a move into each emitter.
        self.pulls = nn.Linear(width, emitters)
        for weights in self.pulls.parameters():
            nn.init.zeros_(weights)
        self.dropout = nn.Dropout(settings.dropout)

    def encode_records(self, records: Tensor) -> tuple[Tensor, Tensor]:
        """records: [B, R, 2], type and value class. Returns their vectors [B, R, D], and
        attention's mask [B, 1, R]."""
        both = [self.type_embedding(records[..., 0]), self.class_embedding(records[..., 1])]
        mask = torch.where(records[..., 0] > 0, 0.0, IMPOSSIBLE)
        return torch.tanh(self.record_layer(torch.cat(both, -1))), mask[:, None]

    def transitions(self, records: Tensor) -> Tensor:
        """log p(next state | state, types) before any pull, [B, K + 1, K]: AB + C(x_u) D(x_u)."""
        types = functional.relu(self.type_bias + 0.3 * self.type_embedding(records[..., 0]).sum(1))
        hidden = torch.tanh(self.transition_layer(types))  # [B, D]
        leaving = self.record_leaving(hidden).reshape(-1, self.states + 1, self.settings.rank)
        entering = self.record_entering(hidden).reshape(-1, self.settings.rank, self.states)
        return torch.log_softmax(self.leaving @ self.entering + leaving @ entering, -1)

    def read_segments(self, tokens: Tensor) -> Tensor:
        """tokens: [S, L]. The segment RNN's state before and after each, [S, L + 1, D]."""
        hidden = run_from_zeros(self.segment_rnn, self.dropout(self.token_embedding(tokens)))
        return torch.cat([self.segment_start.expand_as(hidden[:, :1]), hidden], 1)

    def summarise(self, vectors: Tensor, mask: Tensor) -> Tensor:
        """What the history starts from, [B, D]: a layer over x_a, the records' max-pool."""
        return torch.tanh(self.history_start((vectors + mask.transpose(1, 2)).amax(1)))

    def read_history(self, tokens: Tensor, summary: Tensor) -> Tensor:
        """tokens: [B, T]; summary: [B, D]. What is known before and after each, [B, T + 1, D].

        The plain variant knows only the records.
        """
        start = summary[:, None]
        inputs = torch.cat([start, self.dropout(self.token_embedding(tokens)) + start], 1)
        if not self.settings.autoregressive:
            return start.expand_as(inputs)
        return run_from_zeros(self.history_rnn, inputs)

    def attend(self, query: Tensor, vectors: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """query: [B, N, D]. The part of the words' logits that no state changes, [B, N, V], and
        each emitter's pull, [B, N, E]."""
        context = (query @ vectors.transpose(1, 2) + mask).softmax(-1) @ vectors
        mixed = torch.tanh(self.mix(torch.cat([query, context], -1)))
        words, pulls = self.word_logits(self.dropout(mixed)), self.pulls(mixed)
        return words.clamp(-LOGIT_LIMIT, LOGIT_LIMIT), pulls.clamp(-LOGIT_LIMIT, LOGIT_LIMIT)

    def emissions(self, records: Tensor, tokens: Tensor) -> Tensor:
        """log p(the l + 1 tokens from t, then stop | state, records), [B, T, L, K].

        A slot token has probability 0 under every other state, which is the span constraint. A
        segment also carries its own pull and the normaliser of the move that follows it, so one
        matrix of transitions serves the whole text.
        """
        longest = self.settings.longest_segment
        vectors, mask = self.encode_records(records)
        history = self.read_history(tokens, self.summarise(vectors, mask))
        batch, length = tokens.shape
        offsets = counting(self.state_logits[:, 0, 0])
        places = counting(tokens[0])[:, None] + offsets  # [T, L]
        places = torch.minimum(places, places[-1, 0])
        windows = tokens[:, places]  # [B, T, L]
        segment = self.read_segments(windows.flatten(0, 1)).reshape(batch, length, longest + 1, -1)
        before = segment[:, :, :-1] + history[:, places]  # [B, T, L, D]
        after = segment[:, :, 1:] + history[:, places + 1]

        shared, pulls = (
            each.reshape(batch, length, longest, -1)
            for each in self.attend(before.flatten(1, 2), vectors, mask)
        )
        own = self.state_logits + self.emitter_mask  # [L, E, V]
        # Every emitter's normaliser in one product, with no E x V tensor for each position.
        totals = torch.einsum("btlv,lev->btle", shared.exp(), own.exp())
        chosen = shared.gather(-1, windows[..., None]) + own.transpose(1, 2)[offsets, windows]
        words = chosen - totals.log()  # [B, T, L, E]

        stop = self.stop_logits(after)
        must_stop = ~self.is_free | (offsets[:, None] == longest - 1)  # [L, E]
        stops = log_sigmoid(stop).masked_fill(must_stop, 0.0)
        goes_on = log_sigmoid(-stop).masked_fill(~self.is_free, IMPOSSIBLE)
        earlier = functional.pad(goes_on[:, :, :-1], (0, 0, 1, 0))
        segments = ((words + earlier).cumsum(2) + stops + pulls[:, :, :1])[..., self.state_emitter]

        odds = pulls[:, :, 0].exp()[..., self.state_emitter]  # [B, T, K]
        moves = (odds @ self.transitions(records).exp().transpose(1, 2)).log()  # [B, T, K + 1]
        first = moves[:, :1, -1:] * (places[:, :1] == 0)  # [B, T, 1]
        following = moves[:, torch.minimum(places + 1, places[-1, 0]), :-1]  # [B, T, L, K]
        return segments - following * (self.state_emitter != self.end_state) - first[..., None]

    def joint(self, records: Tensor, tokens: Tensor, states: Tensor, offsets: Tensor) -> Tensor:
        """log p(text, segmentation | records), [B]: one term of the sum over `emissions`.

        tokens, states, offsets: [B, T], each token (0 pads), its state, its place in its segment.
        """
        longest, is_token = self.settings.longest_segment, tokens > 0
        vectors, mask = self.encode_records(records)
        history = self.read_history(tokens, self.summarise(vectors, mask))
        opens = is_token & (offsets == 0)
        windows = functional.pad(tokens, (0, longest - 1)).unfold(1, longest, 1)[opens]  # [S, L]
        segments = self.read_segments(windows)  # [S, L + 1, D]
        own = opens.flatten().cumsum(0).reshape(tokens.shape) - 1  # Each token's segment.
        emitters = self.state_emitter[states]

        shared, pulls = self.attend(segments[own, offsets] + history[:, :-1], vectors, mask)
        by_state = (self.state_logits + self.emitter_mask).flatten(0, 1)
        logits = shared + functional.embedding(offsets * len(self.is_free) + emitters, by_state)
        words = logits.log_softmax(-1).gather(-1, tokens[..., None])[..., 0]

        stop = self.stop_logits(segments[own, offsets + 1] + history[:, 1:])
        stop = stop.gather(-1, emitters[..., None])[..., 0]
        is_last = functional.pad(offsets[:, 1:], (0, 1)) == 0
        has_say = self.is_free[emitters] & (offsets < longest - 1)
        stops = log_sigmoid(torch.where(is_last, stop, -stop)) * has_say

        previous = functional.pad(states[:, :-1], (1, 0), value=self.states)
        moves = self.transitions(records).gather(1, previous[..., None].expand(-1, -1, self.states))
        moves = (moves + pulls[..., self.state_emitter]).log_softmax(-1)  # [B, T, K]
        moves = moves.gather(-1, states[..., None])[..., 0]
        return ((words + stops + moves * opens) * is_token).sum(-1)

    @classmethod
    def load(cls, folder: Path) -> "Hsmm":
        saved = read_json(folder / SETTINGS)
        own = {each.name: saved[each.name] for each in fields(NetworkSettings)}
        model = cls(NetworkSettings(**own))
        # Before format 3, nothing pulled.
        no_pulls = model.pulls.state_dict(prefix="pulls.")
        model.load_state_dict(no_pulls | load_file(folder / WEIGHTS))
        return model.eval()
