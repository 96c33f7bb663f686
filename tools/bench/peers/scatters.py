"""Scatters, all in place."""

from collections.abc import Callable
from typing import Any

import jax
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
    copy_of,
    node,
    onnx_runtime,
    writing,
    xla,
)

XLA_SCATTERS = {
    "add": jax.lax.scatter_add,
    "maximum": jax.lax.scatter_max,
    "replace": jax.lax.scatter,
}
ONNX_REDUCTIONS = {"add": "add", "maximum": "max", "replace": "none"}


def _general_forms(
    x: Array, indices: Array, updates: Array, combiner: str, axes: tuple[int, ...]
) -> list[Callable[[], Form]]:
    """Each row of `indices` addresses `axes`, and a window is the whole of any other axis."""
    windows = tuple(axis for axis in range(x.ndim) if axis not in axes)
    is_sorted = len(axes) == 1 and bool(np.all(np.diff(indices[:, 0]) >= 0))
    components = iter(copy_of(component, np.int64) for component in indices.T)
    where = tuple(next(components) if axis in axes else slice(None) for axis in range(x.ndim))

    def with_numpy(out: Array) -> None:
        if combiner == "replace":
            out[where] = updates
        else:
            getattr(np, combiner).at(out, where, updates)

    def with_optruth(out: Array) -> None:
        optruth.scatter(
            out,
            indices,
            updates,
            combiner=combiner,
            update_window_dims=windows,
            inserted_window_dims=axes,
            scatter_dims_to_operand_dims=axes,
            index_vector_dim=1,
            indices_are_sorted=is_sorted,
            out=out,
        )

    def with_xla(outputs: list[Any], at: Any, new: Any) -> list[Any]:
        numbers = jax.lax.ScatterDimensionNumbers(windows, axes, axes)
        promises: dict[str, Any] = {"indices_are_sorted": is_sorted, "mode": "promise_in_bounds"}
        return [XLA_SCATTERS[combiner](outputs[0], at, new, numbers, **promises)]

    return [
        writing(NUMPY, "assignment" if combiner == "replace" else "ufunc.at", [x], with_numpy),
        writing(OPTRUTH, "scatter", [x], with_optruth),
        xla("scatter", [x], [indices, updates], with_xla),
    ]


def _torch_forms(
    x: Array, indices: Array, updates: Array, combiner: str, axis: int
) -> list[Callable[[], Form]]:
    new = as_torch(updates)
    short, long = as_torch(indices), as_torch(copy_of(indices, np.int64))
    spread = long if x.ndim == 1 else long.unsqueeze(1 - axis).expand(updates.shape)
    runs: dict[str, Callable[[Any], object]]
    if combiner == "add":
        runs = {
            "index_add_": lambda out: out.index_add_(axis, short, new),
            "scatter_add_": lambda out: out.scatter_add_(axis, spread, new),
        }
    elif combiner == "maximum":
        runs = {
            "index_reduce_": lambda out: out.index_reduce_(axis, short, new, "amax"),
            "scatter_reduce_": lambda out: out.scatter_reduce_(axis, spread, new, "amax"),
        }
    else:
        runs = {
            "index_copy_": lambda out: out.index_copy_(axis, long, new),
            "index_put_": lambda out: out.index_put_((long,), new),
        }
    return [writing(PYTORCH, name, [x], run) for name, run in runs.items()]


def _scatter_nd(
    x: Array, indices: Array, updates: Array, combiner: str
) -> list[Callable[[], Form]]:
    """Its threads race on duplicates, so it may be right on one thread alone."""
    op = node("ScatterND", "x indices updates", reduction=ONNX_REDUCTIONS[combiner])
    inputs = {"indices": copy_of(indices, np.int64), "updates": updates}
    return [
        onnx_runtime([op], [x], inputs, in_place=True, on_one_thread=one) for one in (False, True)
    ]


def _nearly_equal(result: Array, canonical: Array) -> bool:
    """Loose enough for a sum in another order or precision, and not for a lost update."""
    error = np.abs(result.astype(np.float32) - canonical.astype(np.float32)).max()
    return bool(error < (0.1 if result.itemsize == 4 else 0.3))


def _touched_bytes(x: Array, indices: Array, extent: int, combiner: str) -> int:
    """The slices that some index names are written, and but for `replace` read too."""
    named = int(np.count_nonzero(np.bincount(indices, minlength=extent)))
    return x.nbytes // extent * named * (1 if combiner == "replace" else 2)


def rows(
    name: str, extent: int, width: int, indices: Array, combiner: str = "add", dtype: Any = "f4"
) -> Workload:
    x, updates = values(extent, width, dtype=dtype), values(len(indices), width, dtype=dtype)

    def holds_some_update(result: Array, canonical: Array) -> bool:
        found = result == canonical
        np.logical_or.at(found, indices, result[indices] == updates)
        return bool(found.all())

    accepts: dict[str, Callable[[Array, Array], bool]] = {
        "add": _nearly_equal,
        "maximum": np.array_equal,
        "replace": holds_some_update,
    }
    touched = _touched_bytes(x, indices, extent, combiner)
    return Workload(
        name,
        indices.nbytes + touched + (touched if combiner == "replace" else updates.nbytes),
        [
            *_general_forms(x, indices[:, None], updates, combiner, (0,)),
            *_torch_forms(x, indices, updates, combiner, 0),
            *_scatter_nd(x, indices[:, None], updates, combiner),
        ],
        accepts[combiner],
    )


def along_last_axis(name: str, shape: tuple[int, ...], indices: Array) -> Workload:
    """Scalars, or columns."""
    x, updates = values(*shape), values(*shape[:-1], len(indices), seed=1)
    axis = x.ndim - 1
    spread = copy_of(np.broadcast_to(indices, updates.shape))
    elements = node("ScatterElements", "x indices updates", axis=axis, reduction="add")
    return Workload(
        name,
        indices.nbytes + updates.nbytes + _touched_bytes(x, indices, shape[-1], "add"),
        [
            *_general_forms(x, indices[:, None], updates, "add", (axis,)),
            *_torch_forms(x, indices, updates, "add", axis),
            onnx_runtime([elements], [x], {"indices": spread, "updates": updates}, in_place=True),
        ],
        _nearly_equal,
    )


def by_two_indices(name: str, side: int, flat: Array) -> Workload:
    x, updates = values(side, side), values(len(flat))
    indices = copy_of(np.stack(np.divmod(flat, side), axis=1))
    row, column = (as_torch(copy_of(component)) for component in indices.T)
    new, scratch = as_torch(updates), as_torch(copy_of(flat))

    def flattened(out: Any) -> None:
        out.view(-1).index_add_(0, torch.add(column, row, alpha=side, out=scratch), new)

    return Workload(
        name,
        indices.nbytes + updates.nbytes + _touched_bytes(x, flat, x.size, "add"),
        [
            *_general_forms(x, indices, updates, "add", (0, 1)),
            writing(
                PYTORCH, "index_put_", [x], lambda out: out.index_put_((row, column), new, True)
            ),
            writing(PYTORCH, "add + index_add_", [x], flattened),
            *_scatter_nd(x, indices, updates, "add"),
        ],
        _nearly_equal,
    )
