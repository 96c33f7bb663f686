"""gather_scatter. The gradient of its sum is the same op with the edges turned round."""

from typing import Any

import torch
from torch import Tensor

from . import _kernels
from ._arguments import are_equal, check_index_type, check_same_type, written_to
from ._library import BatchAxes, Gradients, batch_first, composite, primitive, zeros
from ._take_put import along, slopes_of_put, take_rows

_REDUCTIONS = {
    **dict.fromkeys(["add", "sum"], "sum"),
    **dict.fromkeys(["multiply", "prod"], "prod"),
    **dict.fromkeys(["maximum", "max", "amax"], "amax"),
    **dict.fromkeys(["minimum", "min", "amin"], "amin"),
}
# The rows of so many elements are multiplied at a time, while they are in the cache.
_BLOCK_ELEMENTS = 1 << 17


def sum_over_edges(
    start: Tensor, source: Tensor, froms: Tensor, tos: Tensor, weights: Tensor | None
) -> Tensor:
    return pass_messages(start, source, froms, tos, weights, "sum", None)


def _messages(source: Tensor, froms: Tensor, weights: Tensor | None) -> Tensor:
    rows = take_rows(source, froms)
    return rows if weights is None else rows * along(weights, 0, rows.dim())


def _conjugate(weights: Tensor | None) -> Tensor | None:
    return None if weights is None else weights.conj()


class _EdgeDotsRules:
    """For each edge, the sum of the products of a row of `left` and a row of `right`."""

    @staticmethod
    def run(left: Tensor, right: Tensor, left_rows: Tensor, right_rows: Tensor) -> Tensor:
        dots = left.new_empty(left_rows.shape)
        wide = torch.promote_types(left.dtype, torch.float32)
        rank, zero = left.dim(), left.new_zeros((), dtype=wide)
        axes = tuple(range(1, rank))
        step = max(_BLOCK_ELEMENTS // max(left.shape[1:].numel(), 1), 1)
        left, right = left.contiguous(), right.contiguous()
        for first in range(0, dots.numel(), step):
            block = slice(first, first + step)
            ones = _kernels.take(left, 0, along(left_rows[block], 0, rank)).to(wide)
            others = _kernels.take(right, 0, along(right_rows[block], 0, rank)).to(wide)
            products = _kernels.run("multiply", ones, others)
            dots[block] = _kernels.run("reduce", products, zero, dimensions=axes, order="any")
        return dots

    @staticmethod
    def fake(left: Tensor, right: Tensor, left_rows: Tensor, right_rows: Tensor) -> Tensor:
        return left.new_empty(left_rows.shape)

    @staticmethod
    def keep(result: Tensor, *arguments: Tensor) -> Any:
        return arguments, ()

    @staticmethod
    def backward(
        grad: Tensor, needs: Any, left: Tensor, right: Tensor, left_rows: Tensor, right_rows: Tensor
    ) -> Gradients:
        sides = (left, right, right_rows, left_rows), (right, left, left_rows, right_rows)
        return tuple(
            sum_over_edges(zeros(grad, own.shape), other.conj(), froms, tos, grad) if need else None
            for need, (own, other, froms, tos) in zip(needs, sides, strict=False)
        )

    @staticmethod
    def tangent(tangents: Any, left: Tensor, right: Tensor, *rows: Tensor) -> Any:
        pairs = (tangents[0], right), (left, tangents[1])
        return sum(edge_dots(a, b, *rows) for a, b in pairs if a is not None and b is not None)


edge_dots = primitive(
    "_edge_dots(Tensor left, Tensor right, Tensor left_rows, Tensor right_rows)", _EdgeDotsRules
)


class _PassMessagesRules:
    """The lists of edges have one axis.

    With `sparse_below` the source's gradient is sparse, and lists the edges into rows below that.
    """

    @staticmethod
    def run(
        operand: Tensor,
        source: Tensor,
        froms: Tensor,
        tos: Tensor,
        weights: Tensor | None,
        reduce: str,
        sparse_below: int | None,
    ) -> Tensor:
        _kernels.check_range(froms, source.size(0))
        _kernels.check_range(tos, operand.size(0))
        inputs = [operand, source, froms, tos] + ([] if weights is None else [weights])
        return _kernels.run("gather_scatter", *inputs, **_kernels.arithmetic(reduce, source.dtype))

    @staticmethod
    def fake(operand: Tensor, *others: Any) -> Tensor:
        return operand.new_empty(operand.shape)

    @staticmethod
    def batched(
        size: int, axes: BatchAxes, operand: Tensor, source: Tensor, *others: Any
    ) -> Tensor | None:
        if any(axis is not None for axis in axes[2:]):
            return None
        # On one graph, the batch is a part of each row.
        operand = batch_first(operand, axes[0], size).transpose(0, 1)
        source = batch_first(source, axes[1], size).transpose(0, 1)
        return pass_messages(operand, source, *others).transpose(0, 1)

    @staticmethod
    def keep(
        result: Tensor,
        operand: Tensor,
        source: Tensor,
        froms: Tensor,
        tos: Tensor,
        weights: Tensor | None,
        reduce: str,
        sparse_below: int | None,
    ) -> Any:
        ends = [None, None] if reduce == "sum" else [operand, result]
        rows = None if reduce == "sum" and weights is None else source
        return [rows, froms, tos, weights, *ends], (
            reduce,
            sparse_below,
            operand.shape,
            source.shape,
        )

    @staticmethod
    def backward(
        grad: Tensor,
        needs: Any,
        source: Any,
        froms: Tensor,
        tos: Tensor,
        weights: Tensor | None,
        operand: Any,
        result: Any,
        reduce: str,
        sparse_below: int | None,
        extents: Any,
        source_extents: Any,
    ) -> Gradients:
        of_operand: Tensor | None = grad
        rows: Any = grad
        if reduce != "sum":
            # Each edge then has a row of the gradient to itself.
            slopes = _slopes(operand, _messages(source, froms, weights), tos, result, reduce)
            of_operand, rows = slopes.backward(grad, needs[0], True)
            tos = torch.arange(tos.numel(), device=tos.device)
        of_source = of_weights = None
        if needs[1] and sparse_below is not None:
            listed, values = froms.long(), _messages(rows, tos, _conjugate(weights))
            if sparse_below < extents[0]:
                listed, values = listed[tos < sparse_below], values[tos < sparse_below]
            of_source = torch.sparse_coo_tensor(
                listed.unsqueeze(0), values, source_extents, check_invariants=False
            )
        elif needs[1]:
            start = zeros(grad, source_extents)
            of_source = sum_over_edges(start, rows, tos, froms, _conjugate(weights))
        if needs[4]:
            of_weights = edge_dots(rows, source.conj(), tos, froms)
        return of_operand, of_source, None, None, of_weights

    @staticmethod
    def tangent(
        tangents: Any,
        source: Any,
        froms: Tensor,
        tos: Tensor,
        weights: Tensor | None,
        operand: Any,
        result: Any,
        reduce: str,
        sparse_below: int | None,
        extents: Any,
        source_extents: Any,
    ) -> Any:
        total, of_source, of_weights = tangents[0], tangents[1], tangents[4]
        changes = [] if of_source is None else [(of_source, weights)]
        changes += [] if of_weights is None else [(source, of_weights)]
        if reduce != "sum":
            slopes = _slopes(operand, _messages(source, froms, weights), tos, result, reduce)
            terms: Any = sum(_messages(rows, froms, scales) for rows, scales in changes)
            return slopes.tangent(total, terms if changes else None, extents)
        for rows, scales in changes:
            start = zeros(rows, extents) if total is None else total
            total = sum_over_edges(start, rows, froms, tos, scales)
        return total if changes else total.clone()


pass_messages = primitive(
    "_pass_messages(Tensor operand, Tensor source, Tensor froms, Tensor tos, Tensor? weights, "
    "str reduce, SymInt? sparse_below)",
    _PassMessagesRules,
)


def _slopes(operand: Tensor, messages: Tensor, tos: Tensor, result: Tensor, reduce: str) -> Any:
    index = along(tos, 0, operand.dim())
    return slopes_of_put(
        index, operand, messages, result, 0, reduce, True, operand.shape, operand.dtype
    )


@composite(
    "gather_scatter(Tensor operand, Tensor source, Tensor from_indices, Tensor to_indices, "
    "Tensor? weights=None, *, str combiner='add')"
)
def _gather_scatter(
    operand: Tensor,
    source: Tensor,
    froms: Tensor,
    tos: Tensor,
    weights: Tensor | None = None,
    *,
    combiner: str = "add",
) -> Tensor:
    op = "gather_scatter"
    if combiner not in _REDUCTIONS:
        raise RuntimeError(f"{op}(): combiner must be add, multiply, max or min, not {combiner!r}")
    check_index_type(op, "from_indices", froms)
    check_index_type(op, "to_indices", tos)
    check_same_type(op, operand=operand, source=source)
    if min(operand.dim(), source.dim()) == 0 or operand.shape[1:] != source.shape[1:]:
        shapes = f"{list(operand.shape)} and {list(source.shape)}"
        raise RuntimeError(f"{op}(): operand and source must have rows of one shape, not {shapes}")
    lists = [froms, tos] if weights is None else [froms, tos, weights]
    if not all(are_equal(edges.shape, froms.shape) for edges in lists):
        shapes = ", ".join(str(list(edges.shape)) for edges in lists)
        raise RuntimeError(f"{op}(): the indices and any weights must have one shape, not {shapes}")
    if weights is not None:
        check_same_type(op, operand=operand, weights=weights)
        weights = weights.flatten()
    reduce = _REDUCTIONS[combiner]
    return pass_messages(operand, source, froms.flatten(), tos.flatten(), weights, reduce, None)


def gather_scatter(
    operand: Tensor,
    source: Tensor,
    from_indices: Tensor,
    to_indices: Tensor,
    weights: Tensor | None = None,
    *,
    combiner: str = "add",
    out: Tensor | None = None,
) -> Tensor:
    """Adds `weights[k] * source[from_indices[k]]` to row `to_indices[k]` of a copy of the operand.

    It is `operand.index_add(0, to_indices, source[from_indices])` in one step, which never stores
    the gathered rows. `combiner` may also be "multiply", "max" or "min".
    """
    result = _gather_scatter(operand, source, from_indices, to_indices, weights, combiner=combiner)
    return written_to(out, result)
