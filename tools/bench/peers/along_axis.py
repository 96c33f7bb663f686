"""Gathers and scatters along one axis, of any layout."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import data
import jax
import numpy as np
import optruth
import torch
from data import close_to_sum_of, values
from forms import (
    NUMPY,
    OPTRUTH,
    PYTORCH,
    Array,
    Workload,
    as_torch,
    copy_of,
    either,
    empty,
    node,
    onnx_runtime,
    returning,
    writing,
    xla,
)
from scatters import ONNX_REDUCTIONS, XLA_SCATTERS


@dataclass
class Indexing:
    """`count` places on `axis` of a table.

    The indices are `shared` by all other axes, as in index_select; `batched`, with a list for each
    place on the earlier axes; or one for `each` element, as in take_along_axis.
    """

    shape: tuple[int, ...]
    axis: int
    count: int
    form: str = "shared"
    skew: str = "uniform"
    dtype: Any = np.float32
    index_type: Any = np.int64


class _Geometry:
    def __init__(self, given: Indexing) -> None:
        axis, rank = given.axis, len(given.shape)
        self.windows_shape = (*given.shape[:axis], given.count, *given.shape[axis + 1 :])
        varying = {"shared": [axis], "batched": range(axis + 1), "each": range(rank)}[given.form]
        self.batching = tuple(a for a in varying if a != axis)
        self.windows = tuple(a for a in range(rank) if a not in varying)
        extents = tuple(self.windows_shape[a] for a in varying)
        self.indices = data.indices(extents, given.shape[axis], given.skew, given.index_type)
        self.long = copy_of(self.indices, np.int64)
        self.spread = np.expand_dims(self.long, self.windows)
        self.torch_spread = as_torch(self.spread).expand(self.windows_shape)
        grids = [
            np.expand_dims(np.arange(given.shape[a]), tuple(b for b in varying if b != a))
            for a in self.batching
        ]
        places: list[Any] = [slice(None)] * axis if given.form == "shared" else grids
        self.where = (*places[:axis], self.long, *places[axis:])


def take(name: str, given: Indexing, allocates: bool = False, is_view: bool = False) -> Workload:
    """A view is the first half of each row of a wider table."""
    shape, axis, geometry = given.shape, given.axis, _Geometry(given)
    whole = values(*shape[:-1], shape[-1] * (2 if is_view else 1), dtype=given.dtype)
    x, indices, long = whole[..., : shape[-1]], geometry.indices, geometry.long
    start = empty(geometry.windows_shape, given.dtype)
    windows, batching, axes, rank = geometry.windows, geometry.batching, (axis,), indices.ndim
    sizes = tuple(extent if a in windows else 1 for a, extent in enumerate(shape))
    table, at, spread, where = as_torch(x), as_torch(indices), geometry.torch_spread, geometry.where

    def with_optruth(out: Any) -> Any:
        if not batching:
            return optruth.gather(
                x,
                indices,
                offset_dims=windows,
                collapsed_slice_dims=axes,
                start_index_map=axes,
                index_vector_dim=rank,
                slice_sizes=sizes,
                out=out,
            )
        return optruth.gather(
            x,
            indices,
            offset_dims=windows,
            collapsed_slice_dims=axes,
            start_index_map=axes,
            index_vector_dim=rank,
            slice_sizes=sizes,
            operand_batching_dims=batching,
            start_indices_batching_dims=batching,
            out=out,
        )

    def with_xla(_: Any, operand: Any, starts: Any) -> list[Any]:
        numbers = jax.lax.GatherDimensionNumbers(windows, axes, axes, batching, batching)
        if len(shape) - 1 in batching:
            operand = operand[..., : shape[-1]]
        return [
            jax.lax.gather(operand, starts[..., None], numbers, sizes, mode="promise_in_bounds")
        ]

    forms = [
        returning(NUMPY, "indexing", lambda: x[where]),
        either(OPTRUTH, "gather", start, allocates, with_optruth),
        xla("gather", [start], [whole, indices], with_xla),
        either(
            PYTORCH, "gather", start, allocates, lambda y: torch.gather(table, axis, spread, out=y)
        ),
    ]
    if given.form == "shared":
        forms += [
            either(NUMPY, "take", start, allocates, lambda y: x.take(long, axis, y, "clip")),
            either(
                PYTORCH,
                "index_select",
                start,
                allocates,
                lambda y: torch.index_select(table, axis, at, out=y),
            ),
        ]
    if given.form != "batched" and not is_view:
        op = node("Gather" if given.form == "shared" else "GatherElements", "x indices", axis=axis)
        forms.append(onnx_runtime([op], [start], {"x": x, "indices": indices}))
    return Workload(name, 0, forms)


def _torch_scatters(
    given: Indexing, geometry: _Geometry, updates: Array, combiner: str
) -> dict[str, Callable[[Any], object]]:
    axis, new, spread = given.axis, as_torch(updates), geometry.torch_spread
    at, long = as_torch(geometry.indices), as_torch(geometry.long)
    by_element: dict[str, dict[str, Callable[[Any], object]]] = {
        "add": {"scatter_add_": lambda y: y.scatter_add_(axis, spread, new)},
        "maximum": {"scatter_reduce_": lambda y: y.scatter_reduce_(axis, spread, new, "amax")},
        "replace": {"scatter_": lambda y: y.scatter_(axis, spread, new)},
    }
    by_slice: dict[str, dict[str, Callable[[Any], object]]] = {
        "add": {"index_add_": lambda y: y.index_add_(axis, at, new)},
        "maximum": {"index_reduce_": lambda y: y.index_reduce_(axis, at, new, "amax")},
        "replace": {"index_copy_": lambda y: y.index_copy_(axis, long, new)},
    }
    return by_element[combiner] | (by_slice[combiner] if given.form == "shared" else {})


def put(name: str, given: Indexing, combiner: str = "add") -> Workload:
    """In place."""
    geometry = _Geometry(given)
    x = values(*given.shape, dtype=given.dtype)
    updates = values(*geometry.windows_shape, dtype=given.dtype, seed=1)
    indices, where, windows, batching = (
        geometry.indices,
        geometry.where,
        geometry.windows,
        geometry.batching,
    )
    axes, rank = (given.axis,), indices.ndim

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
            index_vector_dim=rank,
            input_batching_dims=batching,
            scatter_indices_batching_dims=batching,
            out=out,
        )

    def with_xla(outputs: list[Any], at: Any, new: Any) -> list[Any]:
        numbers = jax.lax.ScatterDimensionNumbers(windows, axes, axes, batching, batching)
        is_sorted = given.skew == "sorted" and not batching
        promises: dict[str, Any] = {"indices_are_sorted": is_sorted, "mode": "promise_in_bounds"}
        return [XLA_SCATTERS[combiner](outputs[0], at[..., None], new, numbers, **promises)]

    def holds_some_update(result: Array, canonical: Array) -> bool:
        """Loosely: what no update reaches is as it was, and the rest has changed."""
        return bool(np.mean((result == x) == (canonical == x)) > 0.97)

    forms = [
        writing(NUMPY, "assignment" if combiner == "replace" else "ufunc.at", [x], with_numpy),
        writing(OPTRUTH, "scatter", [x], with_optruth),
        xla("scatter", [x], [indices, updates], with_xla),
        *(
            writing(PYTORCH, how, [x], run)
            for how, run in _torch_scatters(given, geometry, updates, combiner).items()
        ),
    ]
    reduction = ONNX_REDUCTIONS[combiner]
    if not windows:
        op = node("ScatterElements", "x indices updates", axis=given.axis, reduction=reduction)
        forms.append(
            onnx_runtime([op], [x], {"indices": indices, "updates": updates}, in_place=True)
        )
    elif given.axis == 0:
        op = node("ScatterND", "x indices updates", reduction=reduction)
        inputs = {"indices": geometry.long[:, None], "updates": updates}
        forms.append(onnx_runtime([op], [x], inputs, in_place=True, on_one_thread=True))
    lists = indices.size // given.count
    most = 2 * int(np.bincount(geometry.long.ravel()).max()) // lists + 8
    accepts: dict[str, Callable[[Array, Array], bool]] = {
        "add": close_to_sum_of(most),
        "maximum": np.array_equal,
        "replace": holds_some_update,
    }
    return Workload(name, 0, forms, accepts[combiner])
