"""The fast paths on plain CPU tensors, below autograd. Each checks its indices first."""

import math
from array import array
from functools import lru_cache
from typing import Any

import torch
from torch import Tensor

from .. import _core
from .._along_axis import along_axis
from ._arguments import BadIndex

NARROW_FLOATS = (torch.float16, torch.bfloat16)
COMBINERS = {"sum": "add", "mean": "add", "prod": "multiply", "amax": "maximum", "amin": "minimum"}
_ON_BOOLS = {"add": "or", "maximum": "or", "multiply": "and", "minimum": "and"}
_UNSIGNED = {torch.int64: (torch.uint64, "Q"), torch.int32: (torch.uint32, "I")}


@lru_cache(maxsize=1024)
def _plan(op: str, attributes: Any, layouts: Any) -> tuple[_core.TorchPlan, list[int]]:
    if layouts[0][0] == torch.complex32:
        raise NotImplementedError("optruth has no kernels for torch.complex32")
    plan = _core.TorchPlan(op, dict(attributes), layouts)
    return plan, plan.result_shape()


def run(op: str, *inputs: Tensor, **attributes: Any) -> Tensor:
    """The result is contiguous, and has the first input's type."""
    layouts = tuple([(tensor.dtype, tensor.shape, tensor.stride()) for tensor in inputs])
    plan, extents = _plan(op, tuple(attributes.items()), layouts)
    result = inputs[0].new_empty(extents)
    plan.run([tensor.data_ptr() for tensor in inputs], result.data_ptr())
    return result


def arithmetic(reduce: str, dtype: torch.dtype) -> dict[str, Any]:
    combiner = COMBINERS[reduce]
    if dtype == torch.bool:
        return {"combiner": _ON_BOOLS[combiner]}
    if dtype in NARROW_FLOATS and combiner in ("add", "multiply"):
        return {"combiner": combiner, "accumulate_in": "f32"}
    return {"combiner": combiner}


def identity(reduce: str, dtype: torch.dtype) -> bool | int | float:
    if reduce not in ("amax", "amin"):
        return reduce == "prod"
    if dtype == torch.bool:
        return reduce == "amin"
    if dtype.is_floating_point:
        return -math.inf if reduce == "amax" else math.inf
    return int(torch.iinfo(dtype).min if reduce == "amax" else torch.iinfo(dtype).max)


def check_range(index: Tensor, extent: int) -> None:
    # Read without its sign, a negative index is larger than any other.
    dtype, code = _UNSIGNED[index.dtype]
    attributes = (("combiner", "maximum"), ("dimensions", tuple(range(index.dim()))))
    plan = _plan("reduce", attributes, ((dtype, index.shape, index.stride()), (dtype, (), ())))[0]
    # Tensors for the start and the result would take longer than a short index does.
    numbers = array(code, (0, 0))
    zero = numbers.buffer_info()[0]
    plan.run([index.data_ptr(), zero], zero + numbers.itemsize)
    if numbers[1] >= min(extent, 1 << (8 * numbers.itemsize - 1)) and index.numel():
        stray = int(index.min()) if index.min() < 0 else numbers[1]
        raise BadIndex(f"index {stray} is out of bounds for a dimension of size {extent}")


def _without_repeats(index: Tensor, axis: int) -> Tensor:
    """An index that was expanded picks whole slices, which is far quicker than each element."""
    for other, step in enumerate(index.stride()):
        if step == 0 and other != axis and index.size(other) > 1:
            index = index.narrow(other, 0, 1)
    return index


def replaced(extents: torch.Size, axis: int, extent: int) -> list[int]:
    return [*extents[:axis], extent, *extents[axis + 1 :]]


def take(table: Tensor, axis: int, index: Tensor) -> Tensor:
    index = _without_repeats(index, axis)
    check_range(index, table.size(axis))
    if index.numel() == 0 or table.numel() == 0:
        return table.new_empty(replaced(table.shape, axis, index.size(axis)))
    form = along_axis(axis, index.shape)
    return run("gather", table, index.squeeze(form.shared), **form.gather(table.shape))


def _scatter(table: Tensor, axis: int, index: Tensor, terms: Tensor, reduce: str) -> Tensor:
    form = along_axis(axis, index.shape)
    attributes = form.scatter() | arithmetic(reduce, table.dtype)
    return run("scatter", table, index.squeeze(form.shared), terms, **attributes)


def _count(index: Tensor, axis: int, extent: int) -> Tensor:
    none = index.new_zeros((), dtype=torch.int64).expand(replaced(index.shape, axis, extent))
    return _scatter(none, axis, index, none.new_ones(()).expand(index.shape), "sum")


def count(index: Tensor, axis: int, extent: int) -> Tensor:
    """How often each place along the axis is named."""
    distinct = _without_repeats(index, axis)
    check_range(distinct, extent)
    return _count(distinct, axis, extent).expand(replaced(index.shape, axis, extent)).contiguous()


def put(
    table: Tensor, axis: int, index: Tensor, terms: Tensor, reduce: str, include_self: bool
) -> Tensor:
    if reduce == "mean" and table.dtype in NARROW_FLOATS:
        return put(table.float(), axis, index, terms.float(), reduce, include_self).to(table.dtype)
    index = _without_repeats(index, axis)
    check_range(index, table.size(axis))
    if include_self and reduce != "mean":
        return _scatter(table, axis, index, terms, reduce)
    counts = _count(index, axis, table.size(axis))
    if not include_self:
        table = table.masked_fill(counts > 0, identity(reduce, table.dtype))
    result = _scatter(table, axis, index, terms, reduce)
    if reduce != "mean":
        return result
    counts = counts.add_(int(include_self)).clamp_(min=1)
    if result.is_floating_point() or result.is_complex():
        return result.div_(counts.to(result.dtype))
    return result.div(counts, rounding_mode="floor").to(result.dtype)
