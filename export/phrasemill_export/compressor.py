"""The compressor's three graphs: encode a sentence, score drafts, and take one rewriting step.

Shapes use B for sentences, N for positions, C for candidates and T for steps.
"""

from pathlib import Path

import torch
from torch import Tensor, nn

from phrasemill_core.compression.vocabulary import FEATURE_COUNT, ID_COLUMNS, Vocabulary
from phrasemill_export.graphs import GraphSpec
from phrasemill_training.seq3.network import Seq3, Source, take
from phrasemill_training.seq3.pair_scores import NEVER, counting, position_offsets
from phrasemill_training.seq3.syntax import broken_needs


class _Encode(nn.Module):
    def __init__(self, model: Seq3) -> None:
        super().__init__()
        self.encoder, self.links, self.syntax = model.encoder, model.links, model.syntax
        self.remember = model.decoder.remember

    def forward(self, ids: Tensor, lengths: Tensor, floors: Tensor) -> tuple[Tensor, ...]:
        """`floors` [B, 2, N] raise how required, and how wanted, the parser finds each word."""
        states = self.encoder(ids, lengths)
        offsets = position_offsets(states)
        parse = self.syntax(states, offsets)
        positions = offsets[:, 0]  # [1, N]
        before_end = positions < lengths[:, None] - 1  # [B, N]
        is_word = before_end & (positions > 0)
        heads = parse.heads.masked_fill(~before_end[:, None], NEVER).softmax(-1)
        heads = (heads * is_word[..., None])[:, None]  # [B, 1, dependent, head]
        flags = parse.flags.sigmoid().transpose(1, 2)  # [B, FLAGS, N]
        # A word needs its head, and a head needs those dependents that are required, or wanted.
        needed = torch.maximum(flags[:, :2], floors)[:, :, None]
        broken = broken_needs(heads + heads.transpose(2, 3) * needed, offsets)  # [B, 2, N, N]
        # For each word, that it goes on with a name, owns its comma, is a root, and stays.
        stays = self.links.stays(states).sigmoid().transpose(1, 2)
        flags = torch.cat([flags[:, 2:], heads[..., 0], stays], 1)
        embeddings = self.encoder.words(ids[..., 0])
        return self.links(states, offsets), broken, flags, self.remember(states), embeddings


def _padding(memory: Tensor, lengths: Tensor) -> Tensor:
    """NEVER past each row's end, [C, 1, N]."""
    return ((counting(memory[:1, :, 0]) >= lengths[:, None]) * NEVER)[:, None]


class _Score(nn.Module):
    def __init__(self, model: Seq3) -> None:
        super().__init__()
        self.decoder, self.pointer = model.decoder, model.pointer

    def forward(
        self, memory: Tensor, embeddings: Tensor, rows: Tensor, paths: Tensor, budgets: Tensor
    ) -> tuple[Tensor]:
        """log p of `paths` [C, T + 1] through sentences `rows`. A path repeats END as padding."""
        memory = memory[rows]
        previous, following = paths[:, :-1], paths[:, 1:]
        padding = _padding(memory, paths[:, -1] + 1)
        left = budgets[:, None] - counting(previous)
        words, places = take(embeddings[rows], previous), take(memory, previous)
        hidden, _ = self.decoder.advance(words, places, left, self.decoder.start(memory, budgets))
        logits = self.pointer(self.decoder.attend(hidden, memory, padding), memory, previous)
        steps = (logits + padding).log_softmax(-1).gather(2, following[..., None])[..., 0]
        return ((steps * (following > previous)).sum(1),)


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
    network = Seq3.load(model)
    settings = network.settings
    encode = _Encode(network).eval()
    generator = torch.Generator().manual_seed(0)
    encodings, scorings, steps = [], [], []
    for sizes in ([9, 6], [5], [23, 17, 4]):
        count, longest = len(sizes), sizes[0]
        highest = min(FEATURE_COUNT, network.encoder.words.num_embeddings)
        ids = torch.randint(highest, (count, longest, ID_COLUMNS), generator=generator)
        lengths, rows = torch.tensor(sizes), torch.arange(count).repeat(2)
        encodings.append((ids, lengths, torch.rand(count, 2, longest, generator=generator)))
        with torch.no_grad():
            memory, embeddings = encode(*encodings[-1])[-2:]
        paths = torch.minimum(torch.arange(0, longest + 2, 2), lengths[rows, None] - 1)
        scorings.append((memory, embeddings, rows, paths, lengths[rows] // 2))
        odd = torch.arange(len(rows)) % 2
        beam = torch.stack([rows, lengths[rows], rows, odd, odd * 3, lengths[rows], odd], 1)
        shape = (2, settings.decoder_layers, count, settings.decoder)
        steps.append((memory, embeddings, ids, beam, torch.rand(shape, generator=generator)))
    sentences, candidates = {0: "batch", 1: "length"}, {0: "candidates"}
    encoded = {"memory": sentences, "embeddings": sentences}
    return [
        GraphSpec(
            "encode",
            encode,
            {"ids": sentences, "lengths": {0: "batch"}, "floors": {0: "batch", 2: "length"}},
            ["links", "broken", "flags", "memory", "embeddings"],
            list(encodings),
        ),
        GraphSpec(
            "score",
            _Score(network),
            encoded
            | {"rows": candidates, "paths": candidates | {1: "steps"}, "budgets": candidates},
            ["scores"],
            list(scorings),
        ),
        GraphSpec(
            "step",
            _Step(network, Vocabulary.load(model)),
            encoded | {"ids": sentences, "beam": candidates, "state": {2: "parents"}},
            ["position_scores", "word_scores", "word_ids", "next_state"],
            list(steps),
        ),
    ]
