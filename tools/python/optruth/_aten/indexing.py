"""Gathers and scatters. Only `index` and `index_put` take negative indices."""

import math
from collections.abc import Sequence

import numpy as np

from .folds import Places, identity_of, running, slices_at
from .pointwise import floor_divide
from .registry import Call, lowers
from .values import Operand, Value, is_float

_COMBINERS = {"sum": "add", "mean": "add", "prod": "multiply", "amax": "maximum", "amin": "minimum"}


def _points(call: Call, x: Value, indices: Sequence[Value | None]) -> Places:
    given = {axis: each for axis, each in enumerate(indices) if each is not None}
    if any(each.dtype in ("pred", "u8") for each in given.values()):
        call.refuse("by a mask, which makes a shape depend on the data,")
    shape = np.broadcast_shapes(*(each.shape for each in given.values()))
    axes = list(given)
    wrapped = [call.checked(given[axis], x.shape[axis], wraps=True) for axis in axes]
    are_adjacent = axes[-1] - axes[0] + 1 == len(axes)
    return Places(axes, [each.broadcast(shape) for each in wrapped], axes[0] if are_adjacent else 0)


def _slices(call: Call, x: Value, dim: int, index: Value) -> Places:
    return slices_at(x.axis(dim), call.checked(index.at_least_1d(), x.shape[dim]))


def _elements(call: Call, x: Value, dim: int, index: Value) -> Places:
    axis, index = x.axis(dim), call.checked(index.at_least_1d(), x.shape[dim])
    if index.resized(axis, 0) == x.resized(axis, 0):
        return Places([axis], [index], is_batched=True)
    each = [index if a == axis else call.block.iota(index.shape, a) for a in range(x.rank)]
    return Places(list(range(x.rank)), each)


def _corner(source: Value, index: Value) -> Value:
    return source.at_least_1d().slice([range(extent) for extent in index.shape or (1,)])


def _reduced(
    call: Call, places: Places, x: Value, source: Operand, how: str, include_self: bool = True
) -> Value:
    combiner = _COMBINERS.get(how, how)
    x = x.to(call.scattering_type(x.dtype)) if combiner in ("add", "multiply") else x
    if not include_self:
        x = places.write(x, identity_of(combiner, x.dtype), "replace")
    total = places.write(x, source, combiner)
    if how != "mean":
        return total
    counts = places.write(call.block.full(include_self, "s64", x.shape), 1, "add")
    counts = counts.apply("maximum", 1)
    if is_float(x.dtype):
        return total.widened() / counts.to(total.widened().dtype)
    return floor_divide(call, total, counts)


def _spread_over(call: Call, x: Value, mask: Value, first: int, values: Value) -> Value:
    """The values of x[mask], at the places in x that they stand for."""
    rank = x.rank - mask.rank + 1
    values = values.reshape(((1,) * rank + values.shape)[-rank:])
    count = values.shape[first]
    if count <= 1:
        return (
            values.reshape((*values.shape[:first], *(1,) * mask.rank, *values.shape[first + 1 :]))
            if count
            else x
        )
    ranks = running(mask.reshape([mask.size]).to("s64"), "add", 0)
    call.require(
        lambda: ranks.narrow(0, range(mask.size)[-1:]).equals(count),
        "the mask does not pick as many as there are values",
    )
    return slices_at(first, ranks.reshape(mask.shape) - 1).read(values)


@lowers("index.Tensor", "_unsafe_index")
def index(call: Call, x: Value, indices: Sequence[Value | None]) -> Value:
    return _points(call, x, indices).read(x)


@lowers("index_put", "_unsafe_index_put")
def index_put(
    call: Call, x: Value, indices: Sequence[Value | None], values: Value, accumulates: bool
) -> Value:
    (first, mask), *others = [pair for pair in enumerate(indices) if pair[1] is not None]
    if mask is not None and mask.dtype == "pred" and not others:
        spread = _spread_over(call, x, mask, first, values.to(x.dtype))
        chosen = mask.broadcast(x.shape, range(first, first + mask.rank))
        return chosen.where(
            (x.widened() + spread.widened()).to(x.dtype) if accumulates else spread, x
        )
    places = _points(call, x, indices)
    values = values.reshape(values.shape[max(values.rank - len(places.shape_in(x)), 0) :])
    return _reduced(call, places, x, values, "add" if accumulates else "replace")


@lowers("index_select")
def index_select(call: Call, x: Value, dim: int, index: Value) -> Value:
    x = x.at_least_1d()
    return _slices(call, x, dim, index).read(x)


@lowers("index_reduce")
def index_reduce(
    call: Call, x: Value, dim: int, index: Value, source: Value, how: str, include_self: bool
) -> Value:
    x = x.at_least_1d()
    return _reduced(call, _slices(call, x, dim, index), x, source, how, include_self)


@lowers("index_add")
def index_add(call: Call, x: Value, dim: int, index: Value, source: Value, alpha: float) -> Value:
    terms = source if alpha == 1 else source.widened() * alpha
    return index_reduce(call, x, dim, index, terms, "add", True)


@lowers("index_copy")
def index_copy(call: Call, x: Value, dim: int, index: Value, source: Value) -> Value:
    return index_reduce(call, x, dim, index, source, "replace", True)


@lowers("gather")
def gather(call: Call, x: Value, dim: int, index: Value, *_: object) -> Value:
    x = x.at_least_1d()
    return _elements(call, x, dim, index).read(x)


@lowers("scatter_reduce.two")
def scatter_reduce(
    call: Call, x: Value, dim: int, index: Value, source: Operand, how: str, include_self: bool
) -> Value:
    if index.size == 0:
        return x
    x = x.at_least_1d()
    updates = _corner(source, index) if isinstance(source, Value) else source
    return _reduced(call, _elements(call, x, dim, index), x, updates, how, include_self)


@lowers("scatter")
def scatter(
    call: Call, x: Value, dim: int, index: Value, source: Operand, how: str = "replace"
) -> Value:
    return scatter_reduce(call, x, dim, index, source, how, True)


@lowers("scatter_add")
def scatter_add(call: Call, x: Value, dim: int, index: Value, source: Value) -> Value:
    return scatter(call, x, dim, index, source, "add")


@lowers("masked_scatter")
def masked_scatter(call: Call, x: Value, mask: Value, source: Value) -> Value:
    chosen = mask.broadcast(call.shape).reshape([math.prod(call.shape)])
    counts = running(chosen.to("s64"), "add", 0)
    call.require(lambda: counts <= source.size, "the source has too few elements")
    if source.size == 0:
        return x
    taken = slices_at(0, counts - 1).read(source.reshape([source.size]))
    return mask.where(taken.reshape(call.shape), x)
