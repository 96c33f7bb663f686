"""Ops that work element by element."""

from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import onnx
import optruth
import torch
from data import values
from forms import (
    NUMPY,
    OPTRUTH,
    PYTORCH,
    Workload,
    as_torch,
    either,
    empty,
    node,
    onnx_runtime,
    returning,
    writing,
    xla,
)

# Each function's count of operands, and its names in NumPy and JAX, in PyTorch, and in ONNX.
FUNCTIONS = {
    "add": (2, "add", "add", "Add"),
    "multiply": (2, "multiply", "mul", "Mul"),
    "divide": (2, "divide", "div", "Div"),
    "maximum": (2, "maximum", "maximum", "Max"),
    "negate": (1, "negative", "neg", "Neg"),
    "abs": (1, "abs", "abs", "Abs"),
    "floor": (1, "floor", "floor", "Floor"),
}


def function(
    name: str, which: str, size: int, dtype: Any = np.float32, allocates: bool = False
) -> Workload:
    count, in_numpy, in_torch, in_onnx = FUNCTIONS[which]
    xs, start = [values(size, dtype=dtype, seed=i) for i in range(count)], empty([size], dtype)
    if which == "divide":
        xs[1] += dtype(2)

    def calling(call: Callable[..., Any], a: Any, b: Any = None) -> Callable[[Any], Any]:
        return (lambda y: call(a, out=y)) if b is None else (lambda y: call(a, b, out=y))

    named = dict(zip("ab", xs, strict=False))
    return Workload(
        name,
        0,
        [
            either(NUMPY, in_numpy, start, allocates, calling(getattr(np, in_numpy), *xs)),
            either(OPTRUTH, which, start, allocates, calling(getattr(optruth, which), *xs)),
            xla(in_numpy, [start], xs, lambda _, *given: [getattr(jnp, in_numpy)(*given)]),
            either(
                PYTORCH,
                in_torch,
                start,
                allocates,
                calling(getattr(torch, in_torch), *map(as_torch, xs)),
            ),
            onnx_runtime([node(in_onnx, " ".join(named))], [start], named),
        ],
    )


def clamp(name: str, size: int, dtype: Any = np.float32) -> Workload:
    x, start = values(size, dtype=dtype), empty([size], dtype)
    tensor, low, high = as_torch(x), np.array(-0.5, dtype), np.array(0.5, dtype)
    return Workload(
        name,
        0,
        [
            writing(NUMPY, "clip", [start], lambda y: x.clip(low, high, y)),
            writing(OPTRUTH, "clamp", [start], lambda y: optruth.clamp(-0.5, x, 0.5, out=y)),
            xla("clamp", [start], [low, x, high], lambda _, *given: [jax.lax.clamp(*given)]),
            writing(PYTORCH, "clamp", [start], lambda y: torch.clamp(tensor, -0.5, 0.5, out=y)),
            onnx_runtime([node("Clip", "x low high")], [start], {"x": x, "low": low, "high": high}),
        ],
    )


def compare(name: str, size: int, dtype: Any) -> Workload:
    a, b, start = values(size, dtype=dtype), values(size, dtype=dtype, seed=1), empty([size], bool)
    left, right = as_torch(a), as_torch(b)
    return Workload(
        name,
        0,
        [
            writing(NUMPY, "less", [start], lambda y: np.less(a, b, out=y)),
            writing(
                OPTRUTH,
                "compare",
                [start],
                lambda y: optruth.compare(a, b, comparison_direction="lt", out=y),
            ),
            xla("lt", [start], [a, b], lambda _, p, q: [p < q]),
            writing(PYTORCH, "lt", [start], lambda y: torch.lt(left, right, out=y)),
            onnx_runtime([node("Less", "a b")], [start], {"a": a, "b": b}),
        ],
    )


def convert(name: str, size: int, dtype: Any, to: Any) -> Workload:
    x, start = values(size, dtype=dtype), empty([size], to)
    if np.issubdtype(to, np.integer) and not np.issubdtype(dtype, np.integer):
        x *= 100
    tensor, code = as_torch(x), onnx.helper.np_dtype_to_tensor_dtype(start.dtype)
    return Workload(
        name,
        0,
        [
            writing(NUMPY, "copyto", [start], lambda y: np.copyto(y, x, "unsafe")),
            writing(OPTRUTH, "convert", [start], lambda y: optruth.convert(x, dtype=to, out=y)),
            xla("convert", [start], [x], lambda _, a: [a.astype(to)]),
            writing(PYTORCH, "copy_", [start], lambda y: y.copy_(tensor)),
            onnx_runtime([node("Cast", "x", to=code)], [start], {"x": x}),
        ],
    )


def iota(name: str, size: int, dtype: Any = np.int32) -> Workload:
    start, shape = empty([size], dtype), (size,)
    return Workload(
        name,
        0,
        [
            returning(NUMPY, "arange", lambda: np.arange(size, dtype=dtype)),
            writing(
                OPTRUTH,
                "iota",
                [start],
                lambda y: optruth.iota(dtype=dtype, shape=shape, iota_dimension=0, out=y),
            ),
            xla("iota", [start], [], lambda _: [jax.lax.iota(dtype, size)]),
            writing(PYTORCH, "arange", [start], lambda y: torch.arange(size, out=y)),
        ],
    )
