"""Passes NumPy arrays to PyTorch's ops, and their results back."""

from collections.abc import Callable
from typing import Any

import torch
from optruth_backend import Array, Request, numpy_type, type_name
from torch import Tensor

TYPES = {
    "pred": torch.bool,
    **{f"s{bits}": getattr(torch, f"int{bits}") for bits in (8, 16, 32, 64)},
    **{f"u{bits}": getattr(torch, f"uint{bits}") for bits in (8, 16, 32, 64)},
    **{f"f{bits}": getattr(torch, f"float{bits}") for bits in (16, 32, 64)},
    **{f"c{bits}": getattr(torch, f"complex{bits}") for bits in (64, 128)},
    **{f"f8{k}": getattr(torch, f"float8_{k}") for k in ("e4m3fn", "e4m3fnuz", "e5m2", "e5m2fnuz")},
    "bf16": torch.bfloat16,
}
TYPE_NAMES = {dtype: name for name, dtype in TYPES.items()}
_device = torch.device("cpu")


def use_device(name: str) -> torch.device:
    """Ends the process, with the cause, if tensors cannot go there and back."""
    global _device
    try:
        _device = torch.device(name)
        torch.zeros(1).to(_device).cpu()
    except (RuntimeError, AssertionError, ImportError) as error:
        raise SystemExit(f"PyTorch cannot use the device {name!r}: {error}") from None
    return _device


def tensor(x: Array) -> Tensor:
    """By way of a type that both libraries have. On the CPU it shares the memory of x."""
    carrier = x if x.dtype.kind == "c" else x.view(f"i{x.itemsize}")
    return torch.from_numpy(carrier).view(TYPES[type_name(x.dtype)]).to(_device)


def array(x: Tensor) -> Array:
    x = x.cpu()
    carrier = x if x.is_complex() else x.view(TYPES[f"s{8 * x.itemsize}"])
    result: Array = carrier.numpy(force=True).view(numpy_type(TYPE_NAMES[x.dtype]))
    return result


def on_tensors(function: Callable[..., Any]) -> Callable[[Request], list[Array]]:
    """An op, from a function of its inputs as tensors and its attributes by name."""

    def op(request: Request) -> list[Array]:
        results = function(*map(tensor, request.inputs), **request.attrs)
        return [array(x) for x in ([results] if isinstance(results, Tensor) else results)]

    return op
