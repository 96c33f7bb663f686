"""The commonest gathers and scatters of NumPy arrays, with no dimension numbers to work out."""

import operator
import sys
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._along_axis import along_axis
from ._error import Error, OutOfRange

Array = NDArray[Any]
# The package gets its ops after it imports this.
_ops: Any = sys.modules["optruth"]


def _array(value: ArrayLike) -> Array:
    # The ops refuse a masked array, whose mask asarray would drop.
    return value if isinstance(value, np.ma.MaskedArray) else np.asarray(value)


def _axis(axis: int, rank: int) -> int:
    if not -rank <= operator.index(axis) < rank:
        raise OutOfRange(f"axis {axis} is out of range for an array of rank {rank}")
    return axis % rank


def _integers(indices: ArrayLike) -> Array:
    array = _array(indices)
    if array.dtype.kind in "iu":
        return array
    if array.size == 0:
        return array.astype(np.int64)
    raise Error(f"indices must be integers, not {array.dtype}", "invalid")


def _in_range(indices: Array, extent: int) -> Array:
    """By NumPy's rule: a negative index counts from the end, and one out of range is refused."""
    if indices.size == 0:
        return indices
    low, high = int(indices.min()), int(indices.max())
    if low < -extent or high >= extent:
        stray = low if low < -extent else high
        raise OutOfRange(f"index {stray} is out of range for an axis of extent {extent}")
    return np.where(indices < 0, indices + np.int64(extent), indices) if low < 0 else indices


def _broadcast(array: Array, extents: tuple[int, ...], name: str) -> Array:
    if array.shape == extents:
        return array
    try:
        return np.broadcast_to(array, extents, subok=True)
    except ValueError:
        raise Error(f"{name} of shape {array.shape} do not fit {extents}", "invalid") from None


def _slice_axes(rank: int, axis: int, index_rank: int) -> list[int]:
    """Where the other axes come, once those of the indices have taken the place of `axis`."""
    return [*range(axis), *range(axis + index_rank, rank - 1 + index_rank)]


def _add_slices(x: Array, indices: Array, updates: Array, axis: int, out: Array | None) -> Array:
    is_narrow_float = x.itemsize < 4 and "float" in x.dtype.name
    sums: Array = _ops.scatter(
        x,
        indices,
        updates,
        combiner="or" if x.dtype == bool else "add",
        update_window_dims=_slice_axes(x.ndim, axis, indices.ndim),
        inserted_window_dims=[axis],
        scatter_dims_to_operand_dims=[axis],
        index_vector_dim=indices.ndim,
        accumulate_in="f32" if is_narrow_float else None,
        out=out,
    )
    return sums


def take(
    a: ArrayLike,
    indices: ArrayLike,
    axis: int | None = None,
    out: Array | None = None,
    mode: Literal["raise", "wrap", "clip"] = "raise",
) -> Array:
    """As `numpy.take`."""
    table, picks = _array(a), _integers(indices)
    if axis is None:
        table, axis = table.reshape(-1), 0
    axis = _axis(axis, table.ndim)
    extent = table.shape[axis]
    if mode not in ("raise", "wrap", "clip"):
        raise Error(f"mode must be raise, wrap or clip, not {mode!r}")
    if mode == "raise" or extent == 0:
        picks = _in_range(picks, extent)
    elif mode == "wrap":
        picks = picks % (np.uint64(extent) if picks.dtype.kind == "u" else np.int64(extent))
    if extent == 0:
        # No index is left, but a gather needs a slice that it could take.
        table = np.empty((*table.shape[:axis], 1, *table.shape[axis + 1 :]), table.dtype)
    taken: Array = _ops.gather(
        table,
        picks,
        offset_dims=_slice_axes(table.ndim, axis, picks.ndim),
        collapsed_slice_dims=[axis],
        start_index_map=[axis],
        index_vector_dim=picks.ndim,
        slice_sizes=[1 if d == axis else n for d, n in enumerate(table.shape)],
        out=out,
    )
    return taken


def take_along_axis(arr: ArrayLike, indices: ArrayLike, axis: int | None = -1) -> Array:
    """As `numpy.take_along_axis`."""
    table, picks = _array(arr), _integers(indices)
    if axis is None:
        table, axis = table.reshape(-1), 0
    if picks.ndim != table.ndim:
        raise Error(f"the indices have rank {picks.ndim}, but the array {table.ndim}", "invalid")
    axis = _axis(axis, table.ndim)
    pairs = list(enumerate(zip(table.shape, picks.shape, strict=True)))
    if any(d != axis and 1 not in (own, its) and own != its for d, (own, its) in pairs):
        raise OutOfRange(f"indices of shape {picks.shape} do not fit an array of {table.shape}")
    extents = tuple(its if d != axis and own == 1 else own for d, (own, its) in pairs)
    result = (*extents[:axis], picks.shape[axis], *extents[axis + 1 :])
    if 0 in result:
        return np.empty(result, table.dtype)
    form = along_axis(axis, picks.shape)
    taken: Array = _ops.gather(
        _broadcast(table, extents, "the elements"),
        _in_range(picks, extents[axis]).squeeze(form.shared),
        **form.gather(extents),
    )
    return taken


def index_add(
    x: ArrayLike, indices: ArrayLike, updates: ArrayLike, axis: int = 0, out: Array | None = None
) -> Array:
    """Adds slice k of the updates to slice `indices[k]` of x, along the axis, for each k in order.

    It is `numpy.add.at` with integer indices, on a copy of x, or on x itself with `out=x`. 16-bit floats add in f32.
    """
    if isinstance(indices, tuple):
        raise Error("indices is a tuple, which to NumPy means several axes; give a list for one")
    table = _array(x)
    axis = _axis(axis, table.ndim)
    picks = _in_range(_integers(indices), table.shape[axis])
    if not hasattr(updates, "dtype"):
        # An op gives a number or a list the type of the array beside it, or says why it cannot.
        nothing = np.empty((0, *np.shape(updates)), table.dtype)
        updates = _ops.concatenate(nothing, [updates], dimension=0)[0]
    if (given := _array(updates).dtype) != table.dtype:
        raise Error(f"x is {table.dtype}, but the updates are {given}; convert them", "invalid")
    extents = (*table.shape[:axis], *picks.shape, *table.shape[axis + 1 :])
    return _add_slices(table, picks, _broadcast(_array(updates), extents, "updates"), axis, out)


def segment_sum(data: ArrayLike, segment_ids: ArrayLike, num_segments: int | None = None) -> Array:
    """Row i of the result is the sum of the rows of `data` whose id is i.

    The ids need not be sorted. As in JAX, a row whose id is negative, or is `num_segments` or more,
    is left out. 16-bit floats add in f32.
    """
    rows, ids = _array(data), _integers(segment_ids)
    if rows.shape[: ids.ndim] != ids.shape:
        raise Error(f"ids of shape {ids.shape} do not fit data of {rows.shape}", "invalid")
    if num_segments is None:
        num_segments = max(int(ids.max()) + 1, 0) if ids.size else 0
    if num_segments < 0:
        raise Error(f"num_segments is {num_segments}, but must be 0 or more", "invalid")
    zeros = np.broadcast_to(np.zeros((), rows.dtype), (num_segments, *rows.shape[ids.ndim :]))
    return _add_slices(zeros, ids, rows, 0, None)
