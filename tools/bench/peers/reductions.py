"""Reductions and sorts."""

from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optruth
import torch
from data import close_to_sum_of, values
from forms import (
    NUMPY,
    OPTRUTH,
    PYTORCH,
    Array,
    Form,
    Workload,
    as_torch,
    copy_of,
    empty,
    node,
    onnx_runtime,
    returning,
    writing,
    xla,
)

Shape = tuple[int, ...]


def reduce(
    name: str,
    shape: Shape,
    axes: Shape,
    combiner: str,
    dtype: Any = np.float32,
    order: Any = "canonical",
) -> Workload:
    """A sum of 16-bit floats accumulates in f32, as it does in the peers."""
    x, is_sum = values(*shape, dtype=dtype), combiner == "add"
    start = empty([n for axis, n in enumerate(shape) if axis not in axes], dtype)
    init, tensor = np.array(0 if is_sum else -1, dtype), as_torch(x)
    wide = np.float32 if is_sum and x.itemsize == 2 else None
    ufunc = getattr(np, combiner)

    def with_torch(out: Any) -> object:
        return (
            torch.sum(tensor, axes, dtype=out.dtype, out=out)
            if is_sum
            else torch.amax(tensor, axes, out=out)
        )

    op = node("ReduceSum" if is_sum else "ReduceMax", "x axes", keepdims=0)
    forms = [
        returning(NUMPY, "reduce", lambda: ufunc.reduce(x, axes, wide).astype(dtype))
        if wide
        else writing(NUMPY, "reduce", [start], lambda y: ufunc.reduce(x, axes, dtype, y)),
        writing(
            OPTRUTH,
            "reduce",
            [start],
            lambda y: optruth.reduce(
                x, init, combiner=combiner, dimensions=axes, accumulate_in=wide, order=order, out=y
            ),
        ),
        xla(
            "reduce",
            [start],
            [x],
            lambda _, a: [a.sum(axes).astype(dtype) if is_sum else a.max(axes)],
        ),
        writing(PYTORCH, "sum" if is_sum else "amax", [start], with_torch),
        onnx_runtime([op], [start], {"x": x, "axes": np.array(axes)}),
    ]
    if not is_sum:
        return Workload(name, 0, forms)
    terms = x.size // start.size
    # A wide sum is rounded once, at about the root of its length.
    return Workload(
        name,
        0,
        forms,
        close_to_sum_of(int(8 * terms**0.5) if wide else terms),
        has_canonical_bits=False,
    )


def sort(name: str, shape: Shape, dtype: Any = np.float32) -> Workload:
    x = values(*shape, dtype=dtype)
    tensor = as_torch(x)
    return Workload(
        name,
        0,
        [
            returning(NUMPY, "sort", lambda: np.sort(x)),
            returning(OPTRUTH, "sort", lambda: optruth.sort(x)),
            xla("sort", [x], [x], lambda _, a: [jax.lax.sort(a, is_stable=False)]),
            returning(PYTORCH, "sort", lambda: torch.sort(tensor)[0]),
        ],
        has_canonical_bits=False,
    )


def argsort(name: str, shape: Shape, dtype: Any) -> Workload:
    """A peer need not keep ties in order, so positions are checked by the elements there."""
    x, axis = values(*shape, dtype=dtype), len(shape) - 1
    tensor, start = as_torch(x), empty(shape, np.int32)
    return Workload(
        name,
        0,
        [
            returning(NUMPY, "argsort", lambda: np.argsort(x)),
            returning(
                OPTRUTH,
                "iota + sort",
                lambda: optruth.sort(
                    x, optruth.iota(dtype="s32", shape=shape, iota_dimension=axis)
                )[1],
            ),
            xla(
                "argsort", [start], [x], lambda _, a: [jnp.argsort(a, stable=False, dtype=np.int32)]
            ),
            returning(PYTORCH, "argsort", lambda: torch.argsort(tensor)),
        ],
        lambda at, other: np.array_equal(
            np.take_along_axis(x, at, -1), np.take_along_axis(x, other, -1)
        ),
        has_canonical_bits=False,
    )


def top_k(name: str, shape: Shape, k: int, dtype: Any) -> Workload:
    """Every system finds the positions too, and only the values are checked."""
    x = values(*shape, dtype=dtype)
    tensor, starts = as_torch(x), [empty((*shape[:-1], k), each) for each in (dtype, np.int32)]

    def with_numpy() -> Array:
        best = np.take_along_axis(x, np.argpartition(x, -k)[..., -k:], -1)
        return np.take_along_axis(best, np.argsort(best)[..., ::-1], -1)

    def values_of(make: Any) -> Any:
        def form() -> Form:
            both = make()
            return Form(both.system, both.name, both.run, lambda: both.results()[:1])

        return form

    op, wide = node("TopK", "x k", "y0 y1"), [starts[0], copy_of(starts[1], np.int64)]
    return Workload(
        name,
        0,
        [
            returning(NUMPY, "argpartition", with_numpy),
            returning(OPTRUTH, "top_k", lambda: optruth.top_k(x, k=k)[0]),
            values_of(xla("top_k", starts, [x], lambda _, a: jax.lax.top_k(a, k))),
            returning(PYTORCH, "topk", lambda: torch.topk(tensor, k)[0]),
            values_of(onnx_runtime([op], wide, {"x": x, "k": np.array([k])})),
        ],
        has_canonical_bits=False,
    )
