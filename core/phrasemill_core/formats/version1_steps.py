"""A bundle from before version 3 has no graphs for the search, and serving has no torch to make
them. This computes what they would from its weights. `phrasemill export` makes it needless.

Shapes are those of `hsmm/stepping.py`.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from phrasemill_core.model_folder import SETTINGS, WEIGHTS, read_json

Array = NDArray[Any]
_IMPOSSIBLE, _LOGIT_LIMIT = np.float32(-1e4), 20.0


def _log_softmax(logits: Array) -> Array:
    shifted: Array = logits - logits.max(-1, keepdims=True)
    shifted -= np.log(np.exp(shifted).sum(-1, keepdims=True))
    return shifted


class StepsFromWeights:
    def __init__(self, folder: Path, lattice: Callable[..., list[Any]]) -> None:
        self._weights, self._lattice = load_file(folder / WEIGHTS), lattice
        settings = read_json(folder / SETTINGS)
        self._is_autoregressive, self._free = settings["autoregressive"], settings["free_states"]
        self._longest, self._emitters, tokens = self._weights["state_logits"].shape
        owners = np.maximum(-1, np.arange(self._emitters) - self._free)
        mask = _IMPOSSIBLE * (owners[:, None] != np.array(settings["token_owners"]))
        self._own = (self._weights["state_logits"] + mask).reshape(-1, tokens)
        self._embeddings = np.pad(self._weights["token_embedding.weight"], ((0, 1), (0, 0)))

    def _times(self, inputs: Array, name: str) -> Array:
        # Unlike a matrix product, this sums a row in the same order whatever its neighbours.
        product: Array = np.einsum("...i,oi->...o", inputs, self._weights[name])
        return product

    def _layer(self, name: str, inputs: Array) -> Array:
        outputs: Array = self._times(inputs, f"{name}.weight") + self._weights[f"{name}.bias"]
        return outputs

    def _cell(self, name: str, inputs: Array, hidden: Array, cell: Array) -> tuple[Array, Array]:
        gates = self._weights[f"{name}.bias_ih_l0"] + self._weights[f"{name}.bias_hh_l0"]
        gates = gates + self._times(inputs, f"{name}.weight_ih_l0")
        gates += self._times(hidden, f"{name}.weight_hh_l0")
        enter, forget, _, leave = np.split(0.5 + 0.5 * np.tanh(0.5 * gates), 4, 1)
        cell = forget * cell + enter * np.tanh(np.split(gates, 4, 1)[2])
        return leave * np.tanh(cell), cell

    def start(self, records: Array) -> list[Any]:
        tables = (self._weights[f"{name}_embedding.weight"] for name in ("type", "class"))
        both = [table[records[..., column]] for column, table in enumerate(tables)]
        vectors = np.tanh(self._layer("record_layer", np.concatenate(both, -1)))
        mask = _IMPOSSIBLE * (records[..., :1] == 0)
        summary = np.tanh(self._layer("history_start", (vectors + mask).max(1)))
        _, transitions = self._lattice(records, np.zeros((len(records), 1), np.int64))
        return [transitions, vectors, mask, summary]

    def step(self, hypotheses: Array, candidates: Array, memory: Array, *given: Array) -> list[Any]:
        parents, requests, tokens, places, _ = hypotheses.T
        vectors, mask, summary = (each[requests] for each in given)
        history, segment, history_cell, segment_cell = np.split(memory[parents], 4, 1)
        read = self._embeddings[tokens]
        history, history_cell = self._cell("history_rnn", read + summary, history, history_cell)
        segment, segment_cell = self._cell("segment_rnn", read, segment, segment_cell)
        known = history if self._is_autoregressive else summary

        offsets, emitters = np.divmod(places // 2, self._emitters)
        stops = (places % 2 == 1) | (offsets == self._longest)
        logits = self._layer("stop_logits", known + segment)[np.arange(len(places)), emitters]
        has_say = (emitters < self._free) & (offsets < self._longest - 1)
        stop = -np.logaddexp(0, np.where(stops, -logits, logits)) * has_say

        goes_on = ~stops[:, None]
        query = known + np.where(goes_on, segment, self._weights["segment_start"])
        attention = np.exp(_log_softmax(np.einsum("brd,bd->br", vectors, query) + mask[..., 0]))
        context = np.einsum("br,brd->bd", attention, vectors)
        mixed = np.tanh(self._layer("mix", np.concatenate([query, context], 1)))
        shared = self._layer("word_logits", mixed).clip(-_LOGIT_LIMIT, _LOGIT_LIMIT)
        rows, following, own = candidates.T
        words = _log_softmax(shared[rows] + self._own[own])[np.arange(len(rows)), following]
        kept = history, segment * goes_on, history_cell, segment_cell * goes_on
        return [words + stop[rows], np.concatenate(kept, 1)]
