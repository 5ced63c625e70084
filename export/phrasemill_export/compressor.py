"""The compressor's graphs: SEQ3's encoder and one step of its decoder, and the judge.

Shapes use B for sentences, N for positions, and C for candidates.
"""

from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import softplus

from phrasemill_core.bundled import judge_folder
from phrasemill_core.compression.pieces import FORM_COUNT
from phrasemill_core.compression.vocabulary import FEATURE_COUNT, ID_COLUMNS, Vocabulary
from phrasemill_export.graphs import GraphSpec
from phrasemill_training.judge.network import Judge
from phrasemill_training.seq3.network import Seq3, Source, take
from phrasemill_training.seq3.positions import NEVER
from phrasemill_training.tracing import counting


class _Encode(nn.Module):
    def __init__(self, model: Seq3) -> None:
        super().__init__()
        self.encoder, self.stays, self.remember = model.encoder, model.stays, model.decoder.remember

    def forward(self, ids: Tensor) -> tuple[Tensor, ...]:
        """Each word's chance to stay [B, N], and the memory and embeddings that a step reads."""
        states = self.encoder(ids)
        stays = self.stays(states)[..., 0].sigmoid()
        return stays, self.remember(states), self.encoder.words(ids[..., 0])


class _Judge(nn.Module):
    def __init__(self, judge: Judge) -> None:
        super().__init__()
        self.judge = judge

    def forward(self, pieces: Tensor, forms: Tensor, firsts: Tensor) -> tuple[Tensor, Tensor]:
        """The log probability of each jump, which is 0 for no jump, and that of each rank."""
        jumps, ranks = self.judge(pieces, forms, firsts)
        gaps = counting(jumps[:1, 0])  # [1, G]
        # Bounded, so that a cut is never quite certain and no runtime's exponential overflows.
        chances = -softplus(-jumps.clamp(-30, 12))
        return chances * (gaps[:, :, None] != gaps[:, None]), ranks.softmax(-1)


def _padding(memory: Tensor, lengths: Tensor) -> Tensor:
    """NEVER past each row's end, [C, 1, N]."""
    return ((counting(memory[:1, :, 0]) >= lengths[:, None]) * NEVER)[:, None]


class _Step(nn.Module):
    table: Tensor
    barred: Tensor

    def __init__(self, model: Seq3, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.decoder, self.speller = model.decoder, model.speller
        self.register_buffer("table", model.output_table().detach().clone())
        barred = torch.full((model.speller.size,), NEVER)
        barred[[vocabulary.ids[word] for word in vocabulary.plain]] = 0
        self.register_buffer("barred", barred)

    def forward(
        self, memory: Tensor, embeddings: Tensor, ids: Tensor, beam: Tensor, state: Tensor
    ) -> tuple[Tensor, ...]:
        """Each row of `beam` is a hypothesis: its sentence, that sentence's length, its parent's
        place in `state`, its last position, the word it just brought in or 0, the budget, and
        the step's number. Returns log p of each position [C, N], and of the best plain word [C].
        """
        rows, lengths, parents, previous, brought_in, budgets, steps = beam.unbind(1)
        source = Source(ids[rows][..., 0], embeddings[rows], memory[rows])
        previous = previous[:, None]
        copied = take(source.embeddings, previous)
        words = torch.where(brought_in[:, None, None] > 0, self.table[brought_in][:, None], copied)
        start = torch.stack(self.decoder.start(source.memory, budgets))  # [2, layers, C, D]
        carried = torch.where(steps[:, None] == 0, start, state[:, :, parents])
        hidden, following = self.decoder.advance(
            words,
            take(source.memory, previous),
            (budgets - steps)[:, None],
            (carried[0], carried[1]),
        )
        padding = _padding(source.memory, lengths)
        outputs = self.decoder.attend(hidden, source.memory, padding)
        logits = self.speller(outputs, source, previous, self.table)[:, 0]  # [C, N + V]
        size = self.speller.size
        logits = torch.cat([logits[:, :-size] + padding[:, 0], logits[:, -size:]], 1).log_softmax(1)
        word_scores, word_ids = (logits[:, -size:] + self.barred).max(1)
        return (
            logits[:, :-size].clamp(min=-50),
            word_scores.clamp(min=-50),
            word_ids,
            torch.stack(following),
        )


def compressor_graphs(model: Path) -> list[GraphSpec]:
    return [*_seq3_graphs(model), _judge_graph(judge_folder(model))]


def _seq3_graphs(model: Path) -> list[GraphSpec]:
    network = Seq3.load(model)
    settings = network.settings
    encode = _Encode(network).eval()
    generator = torch.Generator().manual_seed(0)
    encodings: list[tuple[Tensor, ...]] = []
    steps: list[tuple[Tensor, ...]] = []
    for count, length in ((2, 9), (1, 5), (3, 23)):
        highest = min(FEATURE_COUNT, network.encoder.words.num_embeddings)
        ids = torch.randint(highest, (count, length, ID_COLUMNS), generator=generator)
        encodings.append((ids,))
        with torch.no_grad():
            _, memory, embeddings = encode(ids)
        rows = torch.arange(count).repeat(2)
        odd, lengths = torch.arange(len(rows)) % 2, torch.full_like(rows, length)
        beam = torch.stack([rows, lengths, rows, odd, odd * 3, lengths, odd], 1)
        shape = (2, settings.decoder_layers, count, settings.decoder)
        steps.append((memory, embeddings, ids, beam, torch.rand(shape, generator=generator)))
    source = {name: {0: "batch", 1: "length"} for name in ("memory", "embeddings", "ids")}
    return [
        GraphSpec(
            "encode", encode, {"ids": source["ids"]}, ["stays", "memory", "embeddings"], encodings
        ),
        GraphSpec(
            "step",
            _Step(network, Vocabulary.load(model)),
            source | {"beam": {0: "candidates"}, "state": {2: "parents"}},
            ["position_scores", "word_scores", "word_ids", "next_state"],
            steps,
        ),
    ]


def _judge_graph(model: Path) -> GraphSpec:
    judge = Judge.load(model)
    generator = torch.Generator().manual_seed(0)
    samples: list[tuple[Tensor, ...]] = [
        (
            torch.randint(judge.settings.pieces, (count, length), generator=generator),
            torch.randint(FORM_COUNT, (count, length), generator=generator),
            torch.arange(0, length, 2).repeat(count, 1),
        )
        for count, length in ((2, 11), (1, 5), (3, 40))
    ]
    pieces = {0: "batch", 1: "pieces"}
    inputs = {"pieces": pieces, "forms": pieces, "firsts": {0: "batch", 1: "tokens"}}
    return GraphSpec("judge", _Judge(judge).eval(), inputs, ["jumps", "ranks"], samples)
