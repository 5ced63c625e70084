"""Data-parallel training under `torchrun`: each process takes a share of every batch."""

import os

import torch
import torch.distributed as dist
from torch import Tensor, nn

from phrasemill_core.cores import usable_cores
from phrasemill_core.errors import FailedPreconditionError, InvalidArgumentError


def join(device: str) -> torch.device:
    """Joins the process group if `torchrun` started us, and returns this process's device."""
    if device not in ("cpu", "cuda"):
        raise InvalidArgumentError(f"device must be cpu or cuda, not {device!r}", field="device")
    if device == "cuda" and not torch.cuda.is_available():
        raise FailedPreconditionError("device is cuda, but torch finds no CUDA device", "NO_CUDA")
    limit_threads(usable_cores())
    if world_size() > 1 and not dist.is_initialized():
        dist.init_process_group("nccl" if device == "cuda" else "gloo")
    if device == "cpu":
        return torch.device("cpu")
    torch.cuda.set_device(int(os.environ.get("LOCAL_RANK", "0")))
    return torch.device("cuda", torch.cuda.current_device())


def limit_threads(wanted: int) -> None:
    """Keeps within this process's share of the CPU quota, which torch does not look at."""
    if "OMP_NUM_THREADS" not in os.environ:
        share = usable_cores() // int(os.environ.get("LOCAL_WORLD_SIZE", "1"))
        torch.set_num_threads(max(1, min(wanted, share)))


def world_size() -> int:
    return int(os.environ.get("WORLD_SIZE", "1"))


def rank() -> int:
    return int(os.environ.get("RANK", "0"))


def sum_gradients(model: nn.Module) -> None:
    """Leaves every process with the whole batch's gradient; an unused parameter keeps none."""
    if world_size() == 1:
        return
    parameters = [parameter for parameter in model.parameters() if parameter.requires_grad]
    pieces: list[Tensor] = [
        (torch.zeros_like(parameter) if parameter.grad is None else parameter.grad).flatten()
        for parameter in parameters
    ]
    used = pieces[0].new_tensor([parameter.grad is not None for parameter in parameters])
    total = torch.cat([*pieces, used])
    dist.all_reduce(total)
    *sums, users = total.split([*map(len, pieces), len(used)])
    for parameter, gradient, count in zip(parameters, sums, users.tolist(), strict=True):
        parameter.grad = gradient.view_as(parameter) if count else None


def agree(score: float) -> float:
    """The first process's score, so that all of them take the same decisions."""
    scores = [score]
    if world_size() > 1:
        dist.broadcast_object_list(scores)
    return scores[0]
