"""Ops that copy along strides."""

from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optruth
import torch
from data import values
from forms import (
    NUMPY,
    OPTRUTH,
    PYTORCH,
    Array,
    Form,
    Workload,
    as_torch,
    empty,
    node,
    onnx_runtime,
    returning,
    writing,
    xla,
)

Shape = tuple[int, ...]


def _copy_of_view(
    x: Array, view: Callable[[Any], Any], ours: Callable[[Array], object]
) -> list[Callable[[], Form]]:
    """view() takes an array of any library."""
    start, tensor = empty(view(x).shape, x.dtype), as_torch(x)
    return [
        writing(NUMPY, "copyto", [start], lambda y: np.copyto(y, view(x))),
        writing(OPTRUTH, "optruth", [start], ours),
        xla("XLA", [start], [x], lambda _, operand: [view(operand)]),
        writing(PYTORCH, "copy_", [start], lambda y: y.copy_(view(tensor))),
    ]


def transpose(name: str, shape: Shape, order: Shape, dtype: Any = np.float32) -> Workload:
    x = values(*shape, dtype=dtype)
    forms = _copy_of_view(
        x,
        lambda a: a.permute(order) if type(a) is torch.Tensor else a.transpose(order),
        lambda y: optruth.transpose(x, permutation=order, out=y),
    )
    start = empty(x.transpose(order).shape, dtype)
    return Workload(
        name, 0, [*forms, onnx_runtime([node("Transpose", "x", perm=order)], [start], {"x": x})]
    )


def slice_of(name: str, shape: Shape, cuts: tuple[slice, ...], dtype: Any) -> Workload:
    x = values(*shape, dtype=dtype)
    starts, limits, steps = zip(
        *(cut.indices(n) for cut, n in zip(cuts, shape, strict=True)), strict=True
    )
    return Workload(
        name,
        0,
        _copy_of_view(
            x,
            lambda a: a[cuts],
            lambda y: optruth.slice(
                x, start_indices=starts, limit_indices=limits, strides=steps, out=y
            ),
        ),
    )


def broadcast(name: str, shape: Shape, axis: int, dtype: Any) -> Workload:
    x, start, axes = values(shape[axis], dtype=dtype), empty(shape, dtype), (axis,)
    column = x.reshape([n if a == axis else 1 for a, n in enumerate(shape)])
    tensor = as_torch(column)
    return Workload(
        name,
        0,
        [
            writing(NUMPY, "copyto", [start], lambda y: np.copyto(y, column)),
            writing(
                OPTRUTH,
                "broadcast_in_dim",
                [start],
                lambda y: optruth.broadcast_in_dim(
                    x, shape=shape, broadcast_dimensions=axes, out=y
                ),
            ),
            xla(
                "broadcast_in_dim",
                [start],
                [x],
                lambda _, a: [jax.lax.broadcast_in_dim(a, shape, axes)],
            ),
            writing(PYTORCH, "copy_", [start], lambda y: y.copy_(tensor)),
        ],
    )


def reverse(name: str, shape: Shape, axis: int, dtype: Any) -> Workload:
    x, start, axes = values(*shape, dtype=dtype), empty(shape, dtype), (axis,)
    tensor, backwards = as_torch(x), (*[slice(None)] * axis, slice(None, None, -1))
    return Workload(
        name,
        0,
        [
            writing(NUMPY, "copyto", [start], lambda y: np.copyto(y, x[backwards])),
            writing(
                OPTRUTH, "reverse", [start], lambda y: optruth.reverse(x, dimensions=axes, out=y)
            ),
            xla("reverse", [start], [x], lambda _, a: [jax.lax.rev(a, axes)]),
            returning(PYTORCH, "flip", lambda: tensor.flip(axes)),
        ],
    )


def pad(name: str, shape: Shape, amounts: Shape, dtype: Any) -> Workload:
    """By the same amount at both ends."""
    x, zero = values(*shape, dtype=dtype), empty((), dtype)
    start = empty([n + 2 * a for n, a in zip(shape, amounts, strict=True)], dtype)
    inside = tuple(slice(a, a + n) for n, a in zip(shape, amounts, strict=True))
    tensor, flat = as_torch(x), [a for a in reversed(amounts) for _ in range(2)]
    none = (0,) * len(shape)

    def with_numpy(out: Array) -> None:
        out.fill(0)
        out[inside] = x

    return Workload(
        name,
        0,
        [
            writing(NUMPY, "assignment", [start], with_numpy),
            writing(
                OPTRUTH,
                "pad",
                [start],
                lambda y: optruth.pad(
                    x,
                    zero,
                    edge_padding_low=amounts,
                    edge_padding_high=amounts,
                    interior_padding=none,
                    out=y,
                ),
            ),
            xla("pad", [start], [x], lambda _, a: [jnp.pad(a, [(n, n) for n in amounts])]),
            returning(PYTORCH, "pad", lambda: torch.constant_pad_nd(tensor, flat)),
            onnx_runtime([node("Pad", "x pads")], [start], {"x": x, "pads": np.array(amounts * 2)}),
        ],
    )


def update_cache(name: str, shape: Shape, tokens: int, dtype: Any = np.float32) -> Workload:
    """Writes some tokens into [batch, heads, length, width], in place, at a start given as ints."""
    x, new = values(*shape, dtype=dtype), values(*shape[:2], tokens, shape[3], dtype=dtype, seed=1)
    at, tensor = (shape[2] - tokens) // 2, as_torch(new)

    def with_numpy(out: Array) -> None:
        out[:, :, at : at + tokens] = new

    return Workload(
        name,
        0,
        [
            writing(NUMPY, "assignment", [x], with_numpy),
            writing(
                OPTRUTH,
                "dynamic_update_slice",
                [x],
                lambda y: optruth.dynamic_update_slice(y, new, 0, 0, at, 0, out=y),
            ),
            xla(
                "dynamic_update_slice",
                [x],
                [new, np.array(at)],
                lambda ys, a, i: [jax.lax.dynamic_update_slice_in_dim(ys[0], a, i, 2)],
            ),
            writing(PYTORCH, "copy_", [x], lambda y: y.narrow(2, at, tokens).copy_(tensor)),
        ],
    )
