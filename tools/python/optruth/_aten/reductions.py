"""Reductions, running folds and sorting."""

import math
from collections.abc import Sequence
from functools import partial

from .._error import Error
from .folds import reduce, running, with_position
from .registry import Call, lowers
from .values import Value, is_float

Dims = int | Sequence[int] | None


def _axes(x: Value, dims: Dims) -> list[int]:
    """No dims means all."""
    listed = [dims] if isinstance(dims, int) else dims or range(x.rank)
    return [x.axis(dim) for dim in listed] if x.rank else []


def _count(x: Value, axes: list[int]) -> int:
    return math.prod(x.shape[axis] for axis in axes)


def _arithmetic(combiner: str, call: Call, x: Value, dims: Dims = None, *_: object) -> Value:
    return reduce(x.to(call.dtype).widened(), combiner, _axes(x, dims))


def _of_all(combiner: str, call: Call, x: Value, *_: object) -> Value:
    return _arithmetic(combiner, call, x)


def _extremum(combiner: str, call: Call, x: Value, dims: Dims = None, *_: object) -> Value:
    return reduce(x, combiner, _axes(x, dims))


def _with_index(combiner: str, call: Call, x: Value, dim: int, *_: object) -> list[Value | None]:
    x = x.at_least_1d()
    axis = x.axis(dim)
    if not call.is_used(1):
        return [reduce(x, combiner, [axis]), None]
    return [*with_position(x, call.block.iota(x.shape, axis), combiner).over_axes([axis])]


def _index(combiner: str, call: Call, x: Value, dim: int | None, *_: object) -> Value:
    x = x.reshape([x.size]) if dim is None else x.at_least_1d()
    axis = x.axis(dim or 0)
    return with_position(x, call.block.iota(x.shape, axis), combiner).over_axes([axis])[1]


def _running(combiner: str, call: Call, x: Value, dim: int, *_: object) -> Value:
    return running(x.to(call.dtype).widened().at_least_1d(), combiner, x.axis(dim))


def _running_extremum(combiner: str, call: Call, x: Value, dim: int) -> list[Value]:
    """Of equal elements it takes the last."""
    x = x.at_least_1d()
    from_the_end = call.block.iota(x.shape, x.axis(dim)).apply("negate")
    values, positions = with_position(x, from_the_end, combiner).along(x.axis(dim))
    return [values, positions.apply("negate")]


lowers("sum.dim_IntList", "prims.sum")(partial(_arithmetic, "add"))
lowers("prod.dim_int", "prims.prod")(partial(_arithmetic, "multiply"))
lowers("prod.default")(partial(_of_all, "multiply"))
lowers("cumsum")(partial(_running, "add"))
lowers("cumprod")(partial(_running, "multiply"))
for _name, _combiner in (("max", "maximum"), ("min", "minimum")):
    lowers(f"a{_name}", f"prims.a{_name}", f"{_name}.default")(partial(_extremum, _combiner))
    lowers(f"{_name}.dim")(partial(_with_index, _combiner))
    lowers(f"cum{_name}.default")(partial(_running_extremum, _combiner))
    lowers(f"arg{_name}")(partial(_index, _combiner))


@lowers("any")
def any_of(call: Call, x: Value, dims: Dims = None, *_: object) -> Value:
    return reduce(x.to("pred"), "or", [] if dims == [] else _axes(x, dims))


@lowers("mean.dim")
def mean(call: Call, x: Value, dims: Dims, *_: object) -> Value:
    return _arithmetic("add", call, x, dims) / _count(x, _axes(x, dims))


@lowers("mean.default")
def mean_of_all(call: Call, x: Value, *_: object) -> Value:
    return mean(call, x, None)


@lowers("var_mean.correction")
def variance_and_mean(
    call: Call, x: Value, dims: Dims, correction: float | None, *_: object
) -> list[Value]:
    axes, centre = _axes(x, dims), mean(call, x, dims)
    kept = [axis for axis in range(x.rank) if axis not in axes]
    deviations = x.widened() - centre.broadcast(x.shape, kept)
    degrees = max(_count(x, axes) - (1 if correction is None else correction), 0)
    return [reduce(deviations * deviations, "add", axes) / degrees, centre]


@lowers("var.correction", "prims.var")
def variance(call: Call, x: Value, dims: Dims, correction: float | None, *_: object) -> Value:
    return variance_and_mean(call, x, dims, correction)[0]


@lowers("sort.stable")
def sort_stably(
    call: Call, x: Value, is_stable: bool | None, dim: int, descends: bool
) -> list[Value]:
    """NaN is the greatest."""

    def precedes(a: Value, b: Value, *_: Value) -> list[Value]:
        low, high = (b, a) if descends else (a, b)
        is_less = low < high
        return [is_less | (high.is_nan() & low.equals(low)) if is_float(x.dtype) else is_less]

    keys = x.at_least_1d()
    operands = [keys, call.block.iota(keys.shape, x.axis(dim))]
    return call.block.emit_many(
        "sort",
        operands,
        [(each.dtype, each.shape) for each in operands],
        call.block.region([x.dtype, x.dtype, "s64", "s64"], precedes),
        dimension=f"{x.axis(dim)} : i64",
        is_stable="true" if is_stable else "false",
    )


@lowers("sort.default")
def sort(call: Call, x: Value, dim: int, descends: bool) -> list[Value]:
    return sort_stably(call, x, False, dim, descends)


@lowers("topk")
def top_k(call: Call, x: Value, k: int, dim: int, largest: bool, is_sorted: bool) -> list[Value]:
    is_returned = any(each.op == "output" for user in call.node.users for each in user.users)
    if is_returned and not is_sorted and k > 1 and call.conditions is not None:
        raise Error("topk(sorted=False) may give any order, so sort its result in both functions")
    return [each.narrow(x.axis(dim), range(k)) for each in sort(call, x, dim, largest)]


@lowers("kthvalue")
def kth_value(call: Call, x: Value, k: int, dim: int, *_: object) -> list[Value]:
    return [each.narrow(x.axis(dim), range(k - 1, k)) for each in sort(call, x, dim, False)]
