"""Ops that make tensors, and ops that only move elements."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .folds import Places, slices_at
from .registry import Call, lowers
from .values import Operand, Value, concatenate, is_float


@lowers("view.default", "_unsafe_view", "squeeze", "unsqueeze", "clone", "alias", "detach")
@lowers("_to_copy", "lift_fresh_copy", "prims.convert_element_type", "prims.view_of")
@lowers("prims.squeeze", "prims.split_dim", "prims.collapse_view", "prims.clone")
def same_elements(call: Call, x: Value, *_: object) -> Value:
    return x


@lowers("view.dtype")
def reinterpret(call: Call, x: Value, *_: object) -> Value:
    if x.shape != call.shape or "pred" in (x.dtype, call.dtype):
        call.refuse("between types of different sizes")
    return call.block.emit("bitcast_convert", [x], call.results[0])


@lowers("empty", "empty_strided", "empty_permuted")
def empty(call: Call, *_: object) -> Value:
    return call.block.full(0, call.dtype, call.shape)


@lowers("full", "full_like", "fill.Scalar")
def full(call: Call, _like: object, number: float, *_: object) -> Value:
    return call.block.full(number, call.dtype, call.shape)


@lowers("scalar_tensor", "prims.scalar_tensor")
def scalar(call: Call, number: float, *_: object) -> Value:
    return call.block.full(number, call.dtype)


@lowers("arange.start_step")
def arange(call: Call, start: float, _end: float, step: float, *_: object) -> Value:
    if is_float(call.dtype):
        return call.block.constant(start + step * np.arange(call.shape[0]), call.dtype)
    counts = call.block.iota(call.shape, 0)
    return counts if (start, step) == (0, 1) else counts * int(step) + int(start)


@lowers("prims.iota")
def iota(call: Call, _length: int, start: int, step: int, *_: object) -> Value:
    return arange(call, start, 0, step)


@lowers("expand")
def expand(call: Call, x: Value, *_: object) -> Value:
    return x.broadcast(call.shape)


@lowers("copy")
def copy(call: Call, _target: Value, source: Operand, *_: object) -> Value:
    if not isinstance(source, Value):
        return call.block.full(source, call.dtype, call.shape)
    return source.reshape(source.shape[max(source.rank - len(call.shape), 0) :]).broadcast(
        call.shape
    )


@lowers("prims.broadcast_in_dim")
def broadcast_in_dim(call: Call, x: Value, shape: list[int], axes: list[int]) -> Value:
    return x.broadcast(shape, axes)


@lowers("permute", "prims.transpose")
def permute(call: Call, x: Value, dims: list[int]) -> Value:
    return x.transpose([x.axis(dim) for dim in dims])


@lowers("flip", "prims.rev")
def flip(call: Call, x: Value, dims: list[int]) -> Value:
    return x.reverse(x.axis(dim) for dim in dims) if x.rank else x


@lowers("repeat")
def repeat(call: Call, x: Value, counts: list[int]) -> Value:
    x = x.reshape((1,) * (len(counts) - x.rank) + x.shape)
    shape = [extent for pair in zip(counts, x.shape, strict=True) for extent in pair]
    return x.broadcast(shape, range(1, 2 * x.rank, 2))


@lowers("slice.Tensor")
def slice_of(call: Call, x: Value, dim: int, *bounds: int | None) -> Value:
    return x.narrow(x.axis(dim), range(x.shape[dim])[slice(*bounds)])


@lowers("select.int")
def select(call: Call, x: Value, dim: int, index: int) -> Value:
    return slice_of(call, x, dim, index, index + 1 or None)


@lowers("split_with_sizes")
def split(call: Call, x: Value, sizes: list[int], dim: int) -> list[Value]:
    ends = np.cumsum(sizes).tolist()
    return [x.narrow(x.axis(dim), range(end - n, end)) for n, end in zip(sizes, ends, strict=True)]


@lowers("cat")
def cat(call: Call, parts: Sequence[Value], dim: int) -> Value:
    return concatenate([x.to(call.dtype) for x in parts if x.size], dim % len(call.shape))


@lowers("slice_scatter")
def slice_scatter(call: Call, x: Value, source: Value, dim: int, *bounds: int | None) -> Value:
    places = call.block.constant(range(x.shape[dim])[slice(*bounds)], "s64")
    return slices_at(x.axis(dim), places).write(x, source, "replace")


@lowers("select_scatter")
def select_scatter(call: Call, x: Value, source: Value, dim: int, index: int) -> Value:
    place = call.block.full(index % x.shape[dim], "s64")
    return slices_at(x.axis(dim), place).write(x, source, "replace")


@lowers("constant_pad_nd")
def constant_pad(call: Call, x: Value, amounts: list[int], fill: float) -> Value:
    ends = zip(amounts[-2::-2], amounts[::-2], strict=True)
    return x.pad([(low, high, 0) for low, high in ends], fill)


def _diagonal(x: Value, offset: int, dim1: int, dim2: int) -> Places:
    firsts = (max(-offset, 0), max(offset, 0))
    length = max(min(x.shape[dim1] - firsts[0], x.shape[dim2] - firsts[1]), 0)
    indices = [x.block.iota((length,), 0) + first for first in firsts]
    return Places([x.axis(dim1), x.axis(dim2)], indices, first=x.rank - 2)


@lowers("diagonal")
def diagonal(call: Call, x: Value, offset: int, dim1: int, dim2: int) -> Value:
    return _diagonal(x, offset, dim1, dim2).read(x)


@lowers("diagonal_scatter")
def diagonal_scatter(call: Call, x: Value, source: Value, *where: int) -> Value:
    return _diagonal(x, *where).write(x, source, "replace")


@lowers("unfold")
def unfold(call: Call, x: Value, dim: int, size: int, step: int) -> Value:
    if x.rank == 0:
        return x
    axis = x.axis(dim)
    places = step * np.arange(call.shape[axis])[:, None] + np.arange(size)
    windows = slices_at(axis, call.block.constant(places, "s64")).read(x)
    return windows.transpose([*range(axis + 1), *range(axis + 2, x.rank + 1), axis + 1])


def _in_memory(
    call: Call, x: Value, shape: list[int], strides: list[int], first: int | None
) -> tuple[list[int], Places]:
    """The order in which the operand's axes lie, and the places of a view among its elements."""
    stored = call.node.args[0].meta["val"]
    order = sorted(range(x.rank), key=lambda axis: -stored.stride(axis))
    offsets = np.tensordot(np.array(strides, np.int64), np.indices(shape), 1)
    offsets += 0 if first is None else first - stored.storage_offset()
    if not stored.permute(order).is_contiguous() or np.any((offsets < 0) | (offsets >= x.size)):
        call.refuse("that reaches outside of its operand's elements")
    return order, slices_at(0, call.block.constant(offsets, "s64"))


@lowers("as_strided")
def as_strided(call: Call, x: Value, *view: Any) -> Value:
    order, places = _in_memory(call, x, *view)
    return places.read(x.transpose(order).reshape([x.size]))


@lowers("as_strided_scatter")
def as_strided_scatter(call: Call, x: Value, source: Value, *view: Any) -> Value:
    order, places = _in_memory(call, x, *view)
    stored = x.transpose(order)
    written = places.write(stored.reshape([x.size]), source, "replace")
    return written.reshape(stored.shape).transpose(np.argsort(order).tolist())


@lowers("_assert_async")
def assert_async(call: Call, holds: Value, message: str = "its assertion fails") -> list[Value]:
    call.require(lambda: holds.to("pred"), message)
    return []


@lowers("_assert_tensor_metadata")
def assert_metadata(call: Call, *_: object) -> list[Value]:
    """Export has checked it."""
    return []
