"""The SEQ3 network: one encoder, a compressor with two heads, a reconstructor and a prior.

Shapes use B for the batch, N for input positions (START, the words, END), T for decoder steps and
V for the output vocabulary.
"""

from pathlib import Path
from typing import NamedTuple

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, pad

from phrasemill_core.compression.vocabulary import FEATURE_COUNT, FIRST_UNKNOWN, FIRST_WORD
from phrasemill_core.model_folder import WEIGHTS
from phrasemill_training.seq3.format1 import current_weights
from phrasemill_training.seq3.positions import NEVER, DistanceBias
from phrasemill_training.seq3.settings import Settings
from phrasemill_training.tracing import counting, run_from_zeros

FEATURE_SIZE = 32
COUNTDOWN_SIZE = 16
LONGEST_COUNTDOWN = 40

State = tuple[Tensor, Tensor]


class Encoder(nn.Module):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.words = nn.Embedding(FIRST_WORD + settings.input_words, settings.embedding)
        self.features = nn.Embedding(FEATURE_COUNT, FEATURE_SIZE, padding_idx=0)
        nn.init.normal_(self.words.weight, std=0.3)
        nn.init.normal_(self.features.weight[1:], std=0.2)
        self.dropout = nn.Dropout(settings.dropout)
        self.lstm = nn.LSTM(
            settings.embedding + FEATURE_SIZE,
            settings.encoder,
            settings.encoder_layers,
            bidirectional=True,
        )
        self.norm = nn.LayerNorm(2 * settings.encoder)

    def forward(self, ids: Tensor) -> Tensor:
        """ids [B, N, 4] -> states [B, N, 2H]. No row is padded."""
        inputs = torch.cat([self.words(ids[..., 0]), self.features(ids[..., 1:]).sum(2)], -1)
        return self._read(self.dropout(inputs))

    def read_embeddings(self, words: Tensor) -> Tensor:
        """Reads a sampled compression, [B, T, E], which has no features."""
        return self._read(pad(words, (0, FEATURE_SIZE)))

    def _read(self, inputs: Tensor) -> Tensor:
        states = run_from_zeros(self.lstm, inputs.transpose(0, 1))  # [N, B, 2H]
        normalised: Tensor = self.norm(states.transpose(0, 1))
        return normalised


class Decoder(nn.Module):
    """An attentional LSTM that is told how many words it has left."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        size, attention = settings.decoder, settings.attention
        self.remember = nn.Linear(2 * settings.encoder, attention)
        self.countdown = nn.Embedding(LONGEST_COUNTDOWN + 1, COUNTDOWN_SIZE)
        self.opening = nn.Linear(attention + COUNTDOWN_SIZE, size)
        inputs = settings.embedding + attention + COUNTDOWN_SIZE
        self.lstm = nn.LSTM(inputs, size, settings.decoder_layers)
        self.query = nn.Linear(size, attention)
        self.combine = nn.Linear(size + attention, size)
        self.norm = nn.LayerNorm(size)

    def start(self, memory: Tensor, length: Tensor) -> State:
        """The first state, [layers, B, D], from memory [B, N, A] and the target length [B]."""
        told = self.countdown(length.clamp(0, LONGEST_COUNTDOWN))
        hidden = self.opening(torch.cat([memory[:, 0], told], -1)).tanh()
        hidden = hidden[None].repeat(self.lstm.num_layers, 1, 1)
        return hidden, hidden * 0

    def advance(
        self, words: Tensor, places: Tensor, left: Tensor, state: State
    ) -> tuple[Tensor, State]:
        """Reads words [B, T, E], the memory where each was [B, T, A] and the countdown [B, T]."""
        inputs = torch.cat([words, places, self.countdown(left.clamp(0, LONGEST_COUNTDOWN))], -1)
        hidden, state = self.lstm(inputs.transpose(0, 1), state)
        return hidden.transpose(0, 1), state

    def attend(self, hidden: Tensor, memory: Tensor, padding: Tensor | None = None) -> Tensor:
        """hidden [B, T, D] -> outputs [B, T, D]. `padding` [B, 1, N] is NEVER past a row's end."""
        scores = self.query(hidden) @ memory.transpose(1, 2) * self.query.out_features**-0.5
        weights = (scores if padding is None else scores + padding).softmax(-1)  # [B, T, N]
        outputs: Tensor = self.norm(self.combine(torch.cat([hidden, weights @ memory], -1)))
        return outputs.tanh()


class Source(NamedTuple):
    """What the compressor's decoder sees of an input."""

    word_ids: Tensor  # [B, N]
    embeddings: Tensor  # [B, N, E]
    memory: Tensor  # [B, N, A]


class Pointer(nn.Module):
    """Scores the next input position to keep. It only moves forward."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.query = nn.Linear(settings.decoder, settings.attention)
        self.distance = DistanceBias(settings.decoder)

    def forward(self, outputs: Tensor, memory: Tensor, previous: Tensor) -> Tensor:
        """outputs [B, T, D] and the last position kept, [B, T] -> logits [B, T, N]."""
        offsets = counting(memory[:1, :, 0])[:, None] - previous[..., None]
        content = self.query(outputs) @ memory.transpose(1, 2) * self.query.out_features**-0.5
        logits: Tensor = content + self.distance(outputs, offsets)
        return logits.masked_fill(offsets <= 0, NEVER)


class Speller(nn.Module):
    """The paper's softmax, tied to the embeddings, over the vocabulary and the input's words.

    A word of the input is one outcome, at its position, whether or not the vocabulary has it. That
    is how unknown words are copied, and how the search knows what a rewrite has kept.
    """

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.size = FIRST_WORD + settings.output_words
        self.project = nn.Linear(settings.decoder, settings.embedding)
        self.bias = nn.Parameter(-torch.arange(self.size).add(10.0).log())
        self.copy = Pointer(settings)

    def forward(self, outputs: Tensor, source: Source, previous: Tensor, table: Tensor) -> Tensor:
        """`table` is the first V embeddings. Returns logits [B, T, N + V], positions first."""
        wanted = self.project(outputs)  # [B, T, E]
        copied = wanted @ source.embeddings.transpose(1, 2)
        copied = copied + self.copy(outputs, source.memory, previous)
        bias = self.bias.masked_fill(counting(self.bias) < FIRST_WORD, NEVER)
        in_input = source.word_ids * (source.word_ids < self.size)
        bias = bias.expand(in_input.shape[0], -1).scatter(1, in_input, NEVER)  # [B, V]
        return torch.cat([copied, wanted @ table.T + bias[:, None]], -1)


class LanguageModel(nn.Module):
    """The prior. It has its own embeddings, so that it stays fixed while the rest learns."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.size = FIRST_WORD + settings.output_words
        self.words = nn.Embedding(self.size, settings.embedding)
        nn.init.normal_(self.words.weight, std=0.3)
        self.lstm = nn.LSTM(settings.embedding, settings.language_model, batch_first=True)
        self.project = nn.Linear(settings.language_model, settings.embedding)
        self.bias = nn.Parameter(-torch.arange(self.size).add(1.0).log())

    def classes(self, word_ids: Tensor) -> Tensor:
        """Every word outside the output vocabulary falls in one class."""
        is_unknown = (word_ids >= FIRST_UNKNOWN) & (word_ids < FIRST_WORD)
        return word_ids.masked_fill(is_unknown | (word_ids >= self.size), FIRST_UNKNOWN)

    def forward(self, word_ids: Tensor) -> Tensor:
        """word_ids [B, T] -> logits of each next class, [B, T, V]."""
        hidden = self.lstm(self.words(self.classes(word_ids)))[0]
        return nn.functional.linear(self.project(hidden), self.words.weight, self.bias)


class Seq3(nn.Module):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.encoder = Encoder(settings)
        self.decoder = Decoder(settings)
        self.pointer = Pointer(settings)
        self.speller = Speller(settings)
        # The logit of each word's chance to stay in a compression.
        self.stays = nn.Linear(2 * settings.encoder, 1)
        self.reconstructor = Decoder(settings)
        self.reconstructed_word = nn.Linear(settings.decoder, settings.embedding)
        self.prior = LanguageModel(settings)

    @classmethod
    def load(cls, folder: Path) -> "Seq3":
        model = cls(Settings.load(folder))
        model.load_state_dict(current_weights(load_file(folder / WEIGHTS)))
        return model.eval()

    def source(self, ids: Tensor, states: Tensor) -> Source:
        word_ids = ids[..., 0]
        return Source(word_ids, self.encoder.words(word_ids), self.decoder.remember(states))

    def staying_loss(self, states: Tensor, kept: Tensor) -> Tensor:
        """Each sentence's summed cross-entropy, [B], given the positions that stay, [B, T]."""
        logits = self.stays(states)[..., 0].float()  # [B, N]
        labels = torch.zeros_like(logits).scatter(1, kept, 1)
        return binary_cross_entropy_with_logits(logits, labels, reduction="none")[:, 1:-1].sum(1)

    def output_table(self) -> Tensor:
        return self.encoder.words.weight[: self.speller.size]


def take(values: Tensor, positions: Tensor) -> Tensor:
    """values [B, N, X] at positions [B, T] -> [B, T, X]."""
    return values.gather(1, positions[..., None].expand(-1, -1, values.shape[-1]))
