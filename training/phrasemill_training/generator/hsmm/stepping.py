"""The network one token at a time, as the search needs it.

Shapes: N requests, R records, P hypotheses of the step before, B of this one, C candidate tokens,
K states, E emitters, L longest segment, V tokens, D width.
"""

import torch
from torch import Tensor, nn

from phrasemill_training.generator.hsmm.network import LOGIT_LIMIT, Hsmm, log_sigmoid

# Makes a stop certain where the network has no say in it.
_CERTAIN = 1e4


def _side_by_side(history: Tensor, segment: Tensor) -> Tensor:
    """Two LSTMs' gates [..., 4D] as those of one twice as wide, [..., 8D].

    The third gate is doubled, so that one sigmoid serves all four: tanh(x) = 2 sigmoid(2x) - 1.
    """
    gates = torch.cat([each.unflatten(-1, (4, -1)) for each in (history, segment)], -1)
    return (gates * gates.new_tensor([1, 1, 2, 1])[:, None]).flatten(-2)


class Start(nn.Module):
    def __init__(self, model: Hsmm) -> None:
        super().__init__()
        self.model = model
        weights = model.history_rnn.state_dict()["weight_ih_l0"].T
        self.gates = nn.Parameter(_side_by_side(weights, torch.zeros_like(weights)))

    def forward(self, records: Tensor) -> tuple[Tensor, ...]:
        """records: [N, R, 2]. The transitions [N, K + 1, K], and what each step takes: the
        records' vectors [N, R, D] and mask [N, R, 1], their summary, and the transitions as
        probabilities [N x (K + 1), K]."""
        model = self.model
        vectors, mask = model.encode_records(records)
        summary = model.summarise(vectors, mask)
        given = summary @ self.gates if model.settings.autoregressive else summary
        transitions = model.transitions(records)
        return transitions, vectors, mask.transpose(1, 2), given, transitions.exp().flatten(0, 1)


class Step(nn.Module):
    """Reads one token of each hypothesis, and scores the tokens that may come next.

    A *place* is (offset in the segment x E + emitter) x 2 + whether the segment stops there. One
    more place, and one more token, stand for the start of a text.
    """

    def __init__(self, model: Hsmm) -> None:
        super().__init__()
        self.model, self.width = model, model.settings.width
        with torch.no_grad():
            tables = self._tables()
        self.tables = nn.ParameterDict({name: nn.Parameter(each) for name, each in tables.items()})

    def _tables(self) -> dict[str, Tensor]:
        model, longest = self.model, self.model.settings.longest_segment
        rnns = model.history_rnn.state_dict(), model.segment_rnn.state_dict()
        embeddings = torch.cat([model.token_embedding.weight, torch.zeros(1, self.width)])
        inputs = [
            embeddings @ rnn["weight_ih_l0"].T + rnn["bias_ih_l0"] + rnn["bias_hh_l0"]
            for rnn in rnns
        ]
        history, segment = (rnn["weight_hh_l0"].T for rnn in rnns)
        zeros = torch.zeros_like(history)

        offsets, emitters, stops = (
            each.flatten()
            for each in torch.meshgrid(
                *map(torch.arange, (longest, len(model.is_free), 2)), indexing="ij"
            )
        )
        has_say = model.is_free[emitters] & (offsets < longest - 1)
        signs = (2 * stops - 1).float()
        stop_weights = model.stop_logits.weight[emitters] * (signs * has_say)[:, None]
        stop_biases = torch.where(has_say, model.stop_logits.bias[emitters], _CERTAIN) * signs
        stopped = torch.cat([stops, torch.ones(1)])[:, None]  # [places, 1]
        kept = torch.cat([torch.ones_like(stopped), 1 - stopped], 1)
        return {
            "inputs": _side_by_side(*inputs),  # [V + 1, 8D]
            "recurrent": torch.cat([_side_by_side(history, zeros), _side_by_side(zeros, segment)]),
            "stop_weights": torch.cat([stop_weights, torch.zeros(1, self.width)]),  # [places, D]
            "stop_biases": torch.cat([stop_biases, torch.tensor([_CERTAIN])]),  # [places]
            # The segment RNN restarts after a stop.
            "kept": kept.repeat_interleave(self.width, 1).repeat(1, 2),  # [places, 4D]
            "restart": stopped * model.segment_start,  # [places, D]
            "stopped": stopped,
            "own": (model.state_logits + model.emitter_mask).flatten(0, 1),  # [L x E, V]
        }

    def forward(
        self,
        hypotheses: Tensor,
        candidates: Tensor,
        memory: Tensor,
        vectors: Tensor,
        mask: Tensor,
        given: Tensor,
        chances: Tensor,
    ) -> tuple[Tensor, Tensor]:
        """hypotheses: [B, 5], each one's row of `memory` [P, 4D], request, token, place, and row
        of `chances`.
        candidates: [C, 3], each one's hypothesis, token, and offset x E + emitter.

        Returns log p(the stop or its absence, then the candidate), [C], with what the pulls make of
        a move between them; and the memory [B, 4D].
        """
        model, tables, width = self.model, self.tables, self.width
        parents, requests, tokens, places, states = (hypotheses[:, at] for at in range(5))
        hidden, cell = memory[parents].split(2 * width, 1)
        gates = torch.addmm(tables["inputs"][tokens], hidden, tables["recurrent"])
        if model.settings.autoregressive:
            gates = gates + given[requests]
        enter, forget, fresh, leave = gates.sigmoid().split(2 * width, 1)
        cell = forget * cell + enter * (fresh + fresh - 1)
        hidden = leave * cell.tanh()
        memory = torch.cat([hidden, cell], 1) * tables["kept"][places]

        history, segment = hidden.split(width, 1)
        history = history if model.settings.autoregressive else given[requests]
        stop = ((history + segment) * tables["stop_weights"][places]).sum(1)
        stop = log_sigmoid(stop + tables["stop_biases"][places])

        query = history + memory[:, width : 2 * width] + tables["restart"][places]  # [B, D]
        own_vectors = vectors[requests]  # [B, R, D]
        weights = (own_vectors @ query[:, :, None] + mask[requests]).flatten(1).softmax(1)
        context = (weights[:, None] @ own_vectors).flatten(1)
        mixed = model.mix(torch.cat([query, context], 1)).tanh()
        shared = model.word_logits(mixed).clamp(-LOGIT_LIMIT, LOGIT_LIMIT)  # [B, V]
        pulls = model.pulls(mixed).clamp(-LOGIT_LIMIT, LOGIT_LIMIT)  # [B, E]
        odds = (
            pulls.exp().repeat(1, model.settings.ties) if model.settings.ties > 1 else pulls.exp()
        )
        total = (odds * chances[states]).sum(1, keepdim=True).log()
        moves = (pulls - total) * tables["stopped"][places] + stop[:, None]  # [B, E]
        rows, own = candidates[:, 0], candidates[:, 2]
        words = (shared[rows] + tables["own"][own]).log_softmax(1)  # [C, V]
        move = moves[rows].gather(1, (own % len(model.is_free))[:, None])
        return (words.gather(1, candidates[:, 1:2]) + move).flatten(), memory
