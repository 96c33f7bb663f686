"""Pools, and the pads that repeat elements, with their backward ops."""

import math
from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .folds import Places, Window, plain, slices_at, with_position
from .registry import Call, lowers
from .values import Shape, Value

Table = NDArray[Any]


def per_axis(values: Sequence[int], rank: int) -> list[int]:
    return list(values) * rank if len(values) == 1 else list(values)


def _windows(
    counts: Shape, sizes: list[int], strides: list[int], lows: list[int], dilations: list[int]
) -> list[Window]:
    sizes, strides, lows, dilations = (
        per_axis(each, len(counts)) for each in (sizes, strides or sizes, lows, dilations)
    )
    return [Window(*each) for each in zip(sizes, counts, strides, lows, dilations, strict=True)]


def _positions(x: Value, rank: int) -> Value:
    """Of each element, within its plane."""
    plane = x.shape[-rank:]
    return x.block.iota((math.prod(plane),), 0).reshape(plane).broadcast(x.shape)


def _max_pool(rank: int, call: Call, x: Value, *settings: Any) -> Sequence[Value | None]:
    windows = _windows(call.shape[-rank:], *settings[:4])
    if not call.is_used(1):
        return [plain(x, "maximum").over_windows(windows)[0], None]
    return with_position(x, _positions(x, rank), "maximum", last_nan=True).over_windows(windows)


def _max_pool_backward(rank: int, call: Call, gradient: Value, x: Value, *rest: Any) -> Value:
    planes = math.prod(x.shape[:-rank])
    zeros = call.block.full(0, call.scattering_type(call.dtype), (planes, x.size // planes))
    flat = (planes, gradient.size // planes)
    picks = call.checked(rest[-1].reshape(flat), zeros.shape[1])
    return Places([1], [picks], is_batched=True).write(zeros, gradient.reshape(flat), "add")


def _divided(
    sums: Value, extents: Shape, windows: list[Window], counts_padding: bool, divisor: int | None
) -> Value:
    lengths = []
    for extent, each in zip(extents, windows, strict=True):
        starts = each.stride * np.arange(each.count) - each.low
        low, high = (-each.low, extent + each.low) if counts_padding else (0, extent)
        lengths.append(np.minimum(starts + each.size, high) - np.maximum(starts, low))
    return sums / (divisor or sums.block.constant(reduce(np.multiply.outer, lengths), sums.dtype))


def _average_pool(rank: int, call: Call, x: Value, *settings: Any) -> Value:
    sizes, strides, lows, _, counts_padding, divisor = settings
    windows = _windows(call.shape[-rank:], sizes, strides, lows, [1])
    (sums,) = plain(x.widened(), "add").over_windows(windows)
    return _divided(sums, x.shape[-rank:], windows, counts_padding, divisor)


def _average_pool_backward(
    rank: int, call: Call, gradient: Value, x: Value, *settings: Any
) -> Value:
    sizes, strides, lows, _, counts_padding, divisor = settings
    windows = _windows(gradient.shape[-rank:], sizes, strides, lows, [1])
    shares = _divided(gradient.widened(), x.shape[-rank:], windows, counts_padding, divisor)
    spaced = shares.pad([(0, 0, each.stride - 1) for each in windows])
    mirrored = [
        Window(each.size, extent, low=each.size - 1 - each.low)
        for each, extent in zip(windows, x.shape[-rank:], strict=True)
    ]
    return plain(spaced, "add").over_windows(mirrored)[0]


def _adaptive_windows(extent: int, count: int) -> tuple[Table, Table]:
    """A row of places for each window, where a short one repeats its last; and their lengths."""
    starts = np.arange(count) * extent // count
    ends = -(-np.arange(1, count + 1) * extent // count)
    places = np.minimum(starts[:, None] + np.arange(max(ends - starts)), ends[:, None] - 1)
    return places, ends - starts


def _memberships(extent: int, count: int) -> tuple[Table, Table, Table]:
    """Each pair of a window and a place within it; and the windows' lengths."""
    places, lengths = _adaptive_windows(extent, count)
    is_own = np.arange(places.shape[1]) < lengths[:, None]
    return is_own.nonzero()[0], places[is_own], lengths


def _take(x: Value, axis: int, places: Table) -> Value:
    return slices_at(axis, x.block.constant(places, "s64")).read(x)


def _add_at(x: Value, axis: int, places: Table, extent: int) -> Value:
    zeros = x.block.full(0, x.dtype, x.resized(axis, extent))
    return slices_at(axis, x.block.constant(places, "s64")).write(zeros, x, "add")


def _over_lengths(x: Value, axis: int, lengths: Table) -> Value:
    return x / x.block.constant(lengths, x.dtype).broadcast(x.shape, [axis])


def _adaptive_average_pool(rank: int, call: Call, x: Value, *_: object) -> Value:
    x = x.widened()
    for axis in range(x.rank - rank, x.rank):
        windows, places, lengths = _memberships(x.shape[axis], call.shape[axis])
        sums = _add_at(_take(x, axis, places), axis, windows, call.shape[axis])
        x = _over_lengths(sums, axis, lengths)
    return x


def _adaptive_average_pool_backward(rank: int, call: Call, gradient: Value, x: Value) -> Value:
    gradient = gradient.widened()
    for axis in range(x.rank - rank, x.rank):
        windows, places, lengths = _memberships(x.shape[axis], gradient.shape[axis])
        shares = _take(_over_lengths(gradient, axis, lengths), axis, windows)
        gradient = _add_at(shares, axis, places, x.shape[axis])
    return gradient


def _adaptive_max_pool(rank: int, call: Call, x: Value, *_: object) -> list[Value]:
    first, both = x.rank - rank, [x, _positions(x, rank)]
    for axis in reversed(range(first, x.rank)):
        places, _lengths = _adaptive_windows(x.shape[axis], call.shape[axis])
        both = [_take(each, axis, places) for each in both]
    within = range(first + 1, first + 2 * rank, 2)
    return with_position(both[0], both[1], "maximum", last_nan=True).over_axes(within)


def _pad_sources(kind: str, shape: Shape, amounts: list[int]) -> dict[int, Table]:
    """For each padded axis, the place that each element of the result comes from."""
    sources = {}
    for number, (low, high) in enumerate(zip(amounts[::2], amounts[1::2], strict=True)):
        axis = len(shape) - 1 - number
        last, places = shape[axis] - 1, np.arange(-low, shape[axis] + high)
        sources[axis] = (
            last - abs(last - abs(places)) if kind == "reflection" else places.clip(0, last)
        )
    return sources


def _pad(kind: str, call: Call, x: Value, amounts: list[int]) -> Value:
    for axis, places in _pad_sources(kind, x.shape, amounts).items():
        x = _take(x, axis, places)
    return x


def _pad_backward(kind: str, call: Call, gradient: Value, x: Value, amounts: list[int]) -> Value:
    gradient = gradient.to(call.scattering_type(call.dtype))
    for axis, places in _pad_sources(kind, x.shape, amounts).items():
        gradient = _add_at(gradient, axis, places, x.shape[axis])
    return gradient


_POOLS: dict[str, Callable[..., Any]] = {
    "max_pool{}d_with_indices": _max_pool,
    "max_pool{}d_with_indices_backward": _max_pool_backward,
    "avg_pool{}d": _average_pool,
    "avg_pool{}d_backward": _average_pool_backward,
    "_adaptive_avg_pool{}d": _adaptive_average_pool,
    "_adaptive_avg_pool{}d_backward": _adaptive_average_pool_backward,
    "adaptive_max_pool{}d": _adaptive_max_pool,
    "adaptive_max_pool{}d_backward": _max_pool_backward,
}
for _rank in (2, 3):
    for _name, _lowering in _POOLS.items():
        lowers(_name.format(_rank))(partial(_lowering, _rank))
for _kind in ("reflection", "replication"):
    lowers(*(f"{_kind}_pad{rank}d" for rank in (1, 2, 3)))(partial(_pad, _kind))
    lowers(*(f"{_kind}_pad{rank}d_backward" for rank in (1, 2, 3)))(partial(_pad_backward, _kind))
