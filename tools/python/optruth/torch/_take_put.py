"""The two primitives that the indexing ops are made of. Each is the other's derivative.

Their index has the table's rank. On each other axis it has the table's extent, or 1 to serve all.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from . import _kernels
from ._kernels import NARROW_FLOATS, replaced
from ._library import BatchAxes, Gradients, batch_first, primitive, zeros


def add_at(table: Tensor, axis: int, index: Tensor, terms: Tensor) -> Tensor:
    return put(table, axis, index, terms, "sum", True)


class _TakeRules:
    run = staticmethod(_kernels.take)

    @staticmethod
    def fake(table: Tensor, axis: int, index: Tensor) -> Tensor:
        return table.new_empty(replaced(table.shape, axis, index.size(axis)))

    @staticmethod
    def batched(size: int, axes: BatchAxes, table: Tensor, axis: int, index: Tensor) -> Tensor:
        return take(batch_first(table, axes[0], size), axis + 1, batch_first(index, axes[2], 1))

    @staticmethod
    def keep(result: Tensor, table: Tensor, axis: int, index: Tensor) -> Any:
        return [index], (axis, table.shape)

    @staticmethod
    def backward(grad: Tensor, needs: Any, index: Tensor, axis: int, extents: Any) -> Gradients:
        return (add_at(zeros(grad, extents), axis, index, grad),)

    @staticmethod
    def tangent(tangents: Any, index: Tensor, axis: int, extents: Any) -> Tensor:
        return take(tangents[0], axis, index)


take = primitive("_take(Tensor table, int axis, Tensor index)", _TakeRules)


class _CountRules:
    run = staticmethod(_kernels.count)

    @staticmethod
    def fake(index: Tensor, axis: int, extent: int) -> Tensor:
        return index.new_empty(replaced(index.shape, axis, extent), dtype=torch.int64)

    @staticmethod
    def batched(size: int, axes: BatchAxes, index: Tensor, axis: int, extent: int) -> Tensor:
        return count(batch_first(index, axes[0], size), axis + 1, extent)


count = primitive("_count(Tensor index, int axis, SymInt extent)", _CountRules)


def _times(slope: Tensor | None, value: Tensor, is_adjoint: bool = False) -> Tensor:
    return value if slope is None else value * (slope.conj() if is_adjoint else slope)


class Slopes(NamedTuple):
    """The derivative of a put: result' = shared * (own * table' + the sum of each * terms').

    None stands for ones. Where `left_out` is set, the table takes no part at all.
    """

    axis: int
    index: Tensor
    left_out: Tensor | None
    shared: Tensor | None = None
    own: Tensor | None = None
    each: Tensor | None = None

    def _of_table(self, value: Tensor, is_adjoint: bool) -> Tensor:
        value = _times(self.own, value, is_adjoint)
        return value if self.left_out is None else torch.where(self.left_out, 0, value)

    def backward(self, grad: Tensor, needs_table: bool, needs_terms: bool) -> Gradients:
        shared = _times(self.shared, grad, True)
        of_table = self._of_table(shared, True).to(grad.dtype) if needs_table else None
        if not needs_terms:
            return of_table, None
        return of_table, _times(self.each, take(shared, self.axis, self.index), True).to(grad.dtype)

    def tangent(self, table: Tensor | None, terms: Tensor | None, extents: Any) -> Tensor:
        given = terms if table is None else table
        assert given is not None
        total = zeros(given, extents) if table is None else self._of_table(table, False)
        if terms is not None:
            terms = _times(self.each, terms)
            wider = torch.promote_types(total.dtype, terms.dtype)
            total = add_at(total.to(wider), self.axis, self.index, terms.to(wider))
        # A tangent that is passed on as it is would change with the table's.
        return _times(self.shared, total).to(given.dtype, copy=total is table)


def _product_slopes(slopes: Slopes, table: Tensor, terms: Tensor) -> Slopes:
    """The product of the other factors, with no division by zero, and itself differentiable."""
    axis, index = slopes.axis, slopes.index
    if table.dtype in NARROW_FLOATS:
        table, terms = table.float(), terms.float()
    if slopes.left_out is not None:
        table = torch.where(slopes.left_out, 1, table)

    def parts(factors: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        is_zero = factors == 0
        return torch.where(is_zero, 1, factors), is_zero.int(), torch.where(is_zero, factors, 0)

    def of_others(totals: Sequence[Tensor], own: Sequence[Tensor]) -> Tensor:
        zero_count, lone_zero = totals[1] - own[1], totals[2] - own[2]
        rest = totals[0] / own[0]
        # The rest may have overflowed, and a product with a zero is zero all the same.
        with_zero = torch.where((zero_count == 1) & rest.isfinite(), rest, 0) * lone_zero
        return torch.where(zero_count == 0, rest, with_zero)

    table_parts, term_parts = parts(table), parts(terms)
    totals = [
        put(start, axis, index, more, reduce, True)
        for start, more, reduce in zip(table_parts, term_parts, ("prod", "sum", "sum"), strict=True)
    ]
    return slopes._replace(
        own=of_others(totals, table_parts),
        each=of_others([take(total, axis, index) for total in totals], term_parts),
    )


def slopes_of_put(
    index: Tensor,
    table: Any,
    terms: Any,
    result: Any,
    axis: int,
    reduce: str,
    include_self: bool,
    extents: Any,
    dtype: torch.dtype,
) -> Slopes:
    """A sum and a mean need none of the table, the terms and the result."""
    if reduce == "sum" and include_self:
        return Slopes(axis, index, None)
    needs_counts = reduce == "mean" or not include_self
    counts: Any = count(index, axis, extents[axis]) if needs_counts else None
    slopes = Slopes(axis, index, None if include_self else counts > 0)
    real = torch.promote_types(dtype.to_real(), torch.float32)
    if reduce == "sum":
        return slopes
    if reduce == "mean":
        return slopes._replace(shared=1 / (counts + include_self).clamp(min=1).to(real))
    if reduce == "prod":
        return _product_slopes(slopes, table, terms)
    # Ties share the gradient evenly. A table that was left out is not among them.
    own = table == result if slopes.left_out is None else ~slopes.left_out.expand(extents)
    each = terms == take(result.detach(), axis, index)
    ties = add_at(own.to(torch.int32), axis, index, each.to(torch.int32))
    return slopes._replace(shared=1 / ties.to(real), own=own, each=each)


class _PutRules:
    run = staticmethod(_kernels.put)

    @staticmethod
    def fake(table: Tensor, *others: Any) -> Tensor:
        return table.new_empty(table.shape)

    @staticmethod
    def batched(
        size: int,
        axes: BatchAxes,
        table: Tensor,
        axis: int,
        index: Tensor,
        terms: Tensor,
        *how: Any,
    ) -> Tensor:
        table, terms = batch_first(table, axes[0], size), batch_first(terms, axes[3], size)
        return put(table, axis + 1, batch_first(index, axes[2], 1), terms, *how)

    @staticmethod
    def keep(
        result: Tensor, table: Tensor, axis: int, index: Tensor, terms: Tensor, *how: Any
    ) -> Any:
        values = [None] * 3 if how[0] in ("sum", "mean") else [table, terms, result]
        return [index, *values], (axis, *how, table.shape, table.dtype)

    @staticmethod
    def backward(grad: Tensor, needs: Any, *kept: Any) -> Gradients:
        of_table, of_terms = slopes_of_put(*kept).backward(grad, needs[0], needs[3])
        return of_table, None, None, of_terms

    @staticmethod
    def tangent(tangents: Any, *kept: Any) -> Tensor:
        return slopes_of_put(*kept).tangent(tangents[0], tangents[3], extents=kept[-2])


put = primitive(
    "_put(Tensor table, int axis, Tensor index, Tensor terms, str reduce, bool include_self)",
    _PutRules,
)


def along(index: Tensor, axis: int, rank: int) -> Tensor:
    """A list of indices, as an index that picks whole slices along the axis."""
    return index.reshape([index.numel() if other == axis else 1 for other in range(rank)])


def take_rows(table: Tensor, index: Tensor) -> Tensor:
    return take(table, 0, along(index, 0, table.dim()))
