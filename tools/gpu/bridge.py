"""optruth's CUDA plans on PyTorch's memory, through the functions of bridge.cc."""

import ctypes
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import torch
from contenders import is_on_gpu, wait_for_torch

TYPE_NAMES = {
    torch.float32: "f32",
    torch.bfloat16: "bf16",
    torch.float16: "f16",
    torch.float64: "f64",
    torch.int32: "s32",
    torch.int64: "s64",
    torch.uint8: "u8",
    torch.bool: "pred",
}


@dataclass
class Call:
    """An op as the suite spells it. In place, the result takes the place of the first input."""

    op: str
    inputs: Sequence[torch.Tensor]
    attributes: dict[str, Any] = field(default_factory=dict)
    in_place: bool = False


class Array(ctypes.Structure):
    _fields_ = (
        ("dtype", ctypes.c_char_p),
        ("dims", ctypes.POINTER(ctypes.c_int64)),
        ("rank", ctypes.c_size_t),
        ("data", ctypes.c_void_p),
    )


class Setting(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("word", ctypes.c_char_p),
        ("numbers", ctypes.POINTER(ctypes.c_int64)),
        ("count", ctypes.c_size_t),
        ("depth", ctypes.c_int),
    )


def _array(kind: Any, items: Sequence[Any]) -> Any:
    return (kind * len(items))(*items)


def _described(x: torch.Tensor) -> Array:
    dims = _array(ctypes.c_int64, x.shape)
    return Array(TYPE_NAMES[x.dtype].encode(), dims, x.ndim, x.data_ptr())


def _setting(name: str, value: Any) -> Setting:
    if isinstance(value, str):
        return Setting(name.encode(), value.encode())
    numbers = np.array(value, np.int64)
    flat = _array(ctypes.c_int64, numbers.ravel().tolist())
    return Setting(name.encode(), None, flat, numbers.size, numbers.ndim)


def _raise_if(message: bytes | None) -> None:
    if message is not None:
        raise RuntimeError(message.decode())


def load_bridge(path: Path) -> ctypes.CDLL:
    bridge = ctypes.CDLL(str(path))
    bridge.make_plan.restype = bridge.run_plan.restype = ctypes.c_char_p
    return bridge


class Plan:
    """Calling it queues a run, whose result has the shape and the type of `like`."""

    def __init__(
        self, bridge: ctypes.CDLL, call: Call, like: torch.Tensor, any_order: bool
    ) -> None:
        self.bridge, self.like, self.plan = bridge, like, ctypes.c_void_p()
        self.target = call.inputs[0].clone() if call.in_place else None
        self.inputs = [self.target, *call.inputs[1:]] if call.in_place else call.inputs
        self.operands = _array(Array, [_described(x) for x in self.inputs])
        settings = _array(Setting, [_setting(*pair) for pair in call.attributes.items()])
        workspace_bytes = ctypes.c_size_t()
        _raise_if(
            bridge.make_plan(
                ctypes.byref(self.plan),
                ctypes.byref(workspace_bytes),
                call.op.encode(),
                settings,
                ctypes.c_size_t(len(settings)),
                ctypes.c_bool(any_order),
                self.operands,
                ctypes.c_size_t(len(self.operands)),
            )
        )
        self.workspace = torch.empty(workspace_bytes.value, dtype=torch.uint8)
        wait_for_torch()

    def __call__(self) -> torch.Tensor:
        output = self.like.new_empty(self.like.shape) if self.target is None else self.target
        _raise_if(
            self.bridge.run_plan(
                self.plan,
                self.operands,
                ctypes.byref(_described(output)),
                ctypes.c_void_p(self.workspace.data_ptr()),
                ctypes.c_void_p(torch.cuda.current_stream().cuda_stream if is_on_gpu() else None),
            )
        )
        return output

    def __del__(self) -> None:
        self.bridge.free_plan(self.plan)
