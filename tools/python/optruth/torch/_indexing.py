"""index_select, index_add, gather, scatter_add and scatter_reduce."""

from typing import Any

import torch
from torch import Tensor

from . import _kernels
from ._arguments import (
    BadIndex,
    are_equal,
    axis_of,
    check_index_type,
    check_same_type,
    is_surely,
    with_an_axis,
    written_to,
)
from ._library import Gradients, composite, primitive, reshaped
from ._take_put import add_at, along, put, take


def _check_list(op: str, index: Tensor) -> None:
    check_index_type(op, "index", index)
    if index.dim() > 1:
        raise BadIndex(f"{op}(): index must be a vector, but has shape {list(index.shape)}")


def _cropped(op: str, name: str, tensor: Tensor, index: Tensor, free_axis: int | None) -> Tensor:
    """The part of the tensor that the index covers."""
    if tensor.dim() != index.dim():
        raise BadIndex(f"{op}(): index has {index.dim()} dimensions, but {name} {tensor.dim()}")
    for axis, (extent, covered) in enumerate(zip(tensor.shape, index.shape, strict=True)):
        if axis == free_axis or is_surely(extent == covered):
            continue
        if is_surely(covered > extent):
            raise BadIndex(f"{op}(): index has size {covered} at dim {axis}, but {name} {extent}")
        tensor = tensor.narrow(axis, 0, covered)
    return tensor


@composite("index_select(Tensor self, int dim, Tensor index)")
def _index_select(table: Tensor, dim: int, index: Tensor) -> Tensor:
    axis = axis_of(dim, table)
    _check_list("index_select", index)
    if table.dim():
        return take(table, axis, along(index, axis, table.dim()))
    if index.numel() != 1:
        raise BadIndex(f"index_select(): a scalar takes 1 index, not {index.numel()}")
    return reshaped(take(table.unsqueeze(0), 0, index.reshape(1)), ())


@composite("index_add(Tensor self, int dim, Tensor index, Tensor source, *, Scalar alpha=1)")
def _index_add(table: Tensor, dim: int, index: Tensor, source: Tensor, *, alpha: Any = 1) -> Tensor:
    axis = axis_of(dim, table)
    _check_list("index_add", index)
    check_same_type("index_add", input=table, source=source)
    rows, terms = with_an_axis(table), with_an_axis(source)
    wanted = _kernels.replaced(rows.shape, axis, index.numel())
    if table.dim() != source.dim() or not are_equal(terms.shape, wanted):
        raise BadIndex(
            f"index_add(): source has shape {list(source.shape)}, which does not fit input of "
            f"{list(table.shape)} and {index.numel()} indices at dim {dim}"
        )
    if alpha != 1:
        if table.dtype in _kernels.NARROW_FLOATS:
            rows, terms = rows.float(), terms.float()
        terms = terms * terms.new_full((), alpha)
    sums = add_at(rows, axis, along(index, axis, rows.dim()), terms).to(table.dtype)
    return sums if table.dim() else reshaped(sums, ())


def _gather_densely(table: Tensor, dim: int, index: Tensor) -> Tensor:
    axis = axis_of(dim, table)
    if is_surely(index.numel() == 0):
        # PyTorch then checks nothing else. The result still has a gradient, of zeros.
        return table.reshape(-1)[:0].reshape(index.shape).clone()
    check_index_type("gather", "index", index)
    picks = with_an_axis(index)
    taken = take(_cropped("gather", "input", with_an_axis(table), picks, axis), axis, picks)
    return taken if index.dim() else reshaped(taken, ())


class _GatherWithSparseGradRules:
    @staticmethod
    def run(table: Tensor, dim: int, index: Tensor) -> Tensor:
        return _gather_densely(table, dim, index).detach()

    @staticmethod
    def fake(table: Tensor, dim: int, index: Tensor) -> Tensor:
        return table.new_empty(index.shape)

    @staticmethod
    def keep(result: Tensor, table: Tensor, dim: int, index: Tensor) -> Any:
        return [table, index], (dim,)

    @staticmethod
    def backward(grad: Tensor, needs: Any, table: Tensor, index: Tensor, dim: int) -> Gradients:
        # It lists the coordinates, and adds nothing up.
        return (torch.ops.aten.gather_backward(grad, table, dim, index, True),)

    @staticmethod
    def tangent(tangents: Any, table: Tensor, index: Tensor, dim: int) -> Tensor:
        return _gather_densely(tangents[0], dim, index)


_gather_with_sparse_grad = primitive(
    "_gather_with_sparse_grad(Tensor table, int dim, Tensor index)", _GatherWithSparseGradRules
)


@composite("gather(Tensor self, int dim, Tensor index, *, bool sparse_grad=False)")
def _gather(table: Tensor, dim: int, index: Tensor, *, sparse_grad: bool = False) -> Tensor:
    return (_gather_with_sparse_grad if sparse_grad else _gather_densely)(table, dim, index)


def _joined(first: Tensor, second: Tensor, axis: int) -> Tensor:
    # Under bf16 autocast, cat refuses f16.
    with torch.autocast("cpu", enabled=False):
        return torch.cat([first, second], axis)


def _scatter(op: str, table: Tensor, dim: int, index: Tensor, src: Tensor, *how: Any) -> Tensor:
    axis = axis_of(dim, table)
    check_same_type(op, input=table, src=src)
    whole, picks, terms = with_an_axis(table), with_an_axis(index), with_an_axis(src)
    if is_surely(index.numel() == 0):
        # PyTorch then checks no shapes. `src` still has a gradient, of zeros.
        nothing = terms.reshape(-1)[:0]
        return reshaped(_joined(whole.reshape(-1), nothing, 0), table.shape)
    check_index_type(op, "index", index)
    covered = _cropped(op, "input", whole, picks, axis)
    result = put(covered, axis, picks, _cropped(op, "src", terms, picks, None), *how)
    # What the index does not cover is joined back on, an axis at a time.
    for other in range(whole.dim()):
        if result.size(other) != whole.size(other):
            rest = [slice(extent) for extent in result.shape]
            rest[other] = slice(result.size(other), None)
            result = _joined(result, whole[tuple(rest)], other)
    return result if table.dim() else reshaped(result, ())


@composite("scatter_add(Tensor self, int dim, Tensor index, Tensor src)")
def _scatter_add(table: Tensor, dim: int, index: Tensor, src: Tensor) -> Tensor:
    return _scatter("scatter_add", table, dim, index, src, "sum", True)


@composite(
    "scatter_reduce(Tensor self, int dim, Tensor index, Tensor src, str reduce, *, "
    "bool include_self=True)"
)
def _scatter_reduce(
    table: Tensor, dim: int, index: Tensor, src: Tensor, reduce: str, *, include_self: bool = True
) -> Tensor:
    reduce = {"max": "amax", "min": "amin"}.get(reduce, reduce)
    if reduce not in _kernels.COMBINERS:
        choices = ", ".join(_kernels.COMBINERS)
        raise RuntimeError(f"scatter_reduce(): reduce must be one of {choices}, not {reduce!r}")
    is_ordered = reduce in ("amax", "amin")
    if (is_ordered and table.is_complex()) or (reduce == "mean" and table.dtype == torch.bool):
        raise NotImplementedError(f"scatter_reduce(): {table.dtype} has no {reduce}")
    return _scatter("scatter_reduce", table, dim, index, src, reduce, include_self)


def index_select(input: Tensor, dim: int, index: Tensor, *, out: Tensor | None = None) -> Tensor:
    """As `torch.index_select`."""
    return written_to(out, _index_select(input, dim, index))


def index_add(
    input: Tensor,
    dim: int,
    index: Tensor,
    source: Tensor,
    *,
    alpha: complex = 1,
    out: Tensor | None = None,
) -> Tensor:
    """As `torch.index_add`."""
    return written_to(out, _index_add(input, dim, index, source, alpha=alpha))


def gather(
    input: Tensor, dim: int, index: Tensor, *, sparse_grad: bool = False, out: Tensor | None = None
) -> Tensor:
    """As `torch.gather`."""
    return written_to(out, _gather(input, dim, index, sparse_grad=sparse_grad))


def scatter_add(
    input: Tensor, dim: int, index: Tensor, src: Tensor, *, out: Tensor | None = None
) -> Tensor:
    """As `torch.scatter_add`."""
    return written_to(out, _scatter_add(input, dim, index, src))


def scatter_reduce(
    input: Tensor,
    dim: int,
    index: Tensor,
    src: Tensor,
    reduce: str,
    *,
    include_self: bool = True,
    out: Tensor | None = None,
) -> Tensor:
    """As `torch.scatter_reduce`, but an input that is left out takes no share of a tie's gradient."""
    return written_to(
        out, _scatter_reduce(input, dim, index, src, reduce, include_self=include_self)
    )
