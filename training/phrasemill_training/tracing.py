"""Tensors made from a graph's inputs. A trace of `arange` or `zeros` is tied to one device."""

from torch import Tensor, nn


def counting(like: Tensor) -> Tensor:
    """0, 1, 2, ... along the last axis."""
    return (like.detach() * 0 + 1).cumsum(-1).long() - 1


def run_from_zeros(lstm: nn.LSTM, inputs: Tensor) -> Tensor:
    """An LSTM's outputs from its usual first state."""
    first = inputs[:, :1, :1].transpose(0, 1) if lstm.batch_first else inputs[:1, :, :1]
    zeros = (first.detach() * 0).repeat(
        lstm.num_layers * (1 + lstm.bidirectional), 1, lstm.hidden_size
    )
    outputs: Tensor = lstm(inputs, (zeros, zeros))[0]
    return outputs
