"""What a workload of the GPU benchmark is. Its data is such that all contenders must agree."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import torch
from bridge import TYPE_NAMES, Call
from contenders import Contender, compiled, eager

PEERS = ("PyTorch", "XLA")
CANONICAL, ANY_ORDER = "canonical", "any order"


@dataclass
class Goal:
    """`ours` should be `speed` times as fast as the fastest of `rivals`."""

    ours: str
    rivals: tuple[str, ...]
    speed: float


@dataclass
class Workload:
    name: str
    call: Call
    rivals: dict[str, Contender]
    goals: list[Goal] = field(default_factory=lambda: [Goal(CANONICAL, PEERS, 1)])


Maker = Callable[[], Workload]


def beside_peers(
    name: str, call: Call, pytorch: Callable[..., torch.Tensor], xla: Callable[..., Any]
) -> Workload:
    """Both functions take the call's inputs."""
    inputs = [call.inputs[0].clone(), *call.inputs[1:]] if call.in_place else call.inputs
    rivals = {
        "PyTorch": eager(lambda: pytorch(*inputs)),
        "XLA": compiled(xla, call.inputs, call.in_place),
    }
    return Workload(name, call, rivals)


def values(shape: Sequence[int], dtype: torch.dtype) -> torch.Tensor:
    return (250 * torch.rand(tuple(shape))).to(dtype)


def describe(x: torch.Tensor) -> str:
    return f"{TYPE_NAMES[x.dtype]}[{','.join(map(str, x.shape))}]"
