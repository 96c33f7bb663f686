"""embedding and embedding_bag."""

from typing import Any

import torch
from torch import Tensor

from .. import _core
from . import _kernels
from ._arguments import BadIndex, are_equal, check_index_type, check_same_type, is_surely
from ._graphs import pass_messages
from ._library import BatchAxes, Gradients, batch_first, composite, primitive, reshaped, zeros
from ._take_put import add_at, count, take

_MODES = ("sum", "mean", "max")


class _LookUpRules:
    """`rows` has one axis. The settings change the gradient alone."""

    @staticmethod
    def run(weight: Tensor, rows: Tensor, *settings: Any) -> Tensor:
        return _kernels.take(weight, 0, rows.unsqueeze(1))

    @staticmethod
    def fake(weight: Tensor, rows: Tensor, *settings: Any) -> Tensor:
        return weight.new_empty(rows.size(0), weight.size(1))

    @staticmethod
    def batched(
        size: int, axes: BatchAxes, weight: Tensor, rows: Tensor, *settings: Any
    ) -> Tensor | None:
        if axes[0] is not None:
            return None
        rows = batch_first(rows, axes[1], size)
        return _look_up(weight, rows.flatten(), *settings).view(*rows.shape, weight.size(1))

    @staticmethod
    def keep(result: Tensor, weight: Tensor, rows: Tensor, *settings: Any) -> Any:
        return [rows], (weight.shape, *settings)

    @staticmethod
    def backward(
        grad: Tensor,
        needs: Any,
        rows: Tensor,
        extents: Any,
        padding: int | None,
        by_frequency: bool,
        sparse: bool,
    ) -> Gradients:
        if sparse:
            # It lists the rows, and adds nothing up.
            listed = torch.ops.aten.embedding_sparse_backward
            return (
                listed(grad, rows, extents[0], -1 if padding is None else padding, by_frequency),
            )
        index, terms = rows.unsqueeze(1), grad
        if by_frequency:
            wide = torch.promote_types(grad.dtype, torch.float32)
            terms = grad.to(wide) / take(count(index, 0, extents[0]), 0, index)
        sums = add_at(zeros(terms, extents), 0, index, terms).to(grad.dtype)
        if padding is not None:
            sums[padding] = 0
        return (sums,)

    @staticmethod
    def tangent(tangents: Any, rows: Tensor, *settings: Any) -> Tensor:
        return take(tangents[0], 0, rows.unsqueeze(1))


_look_up = primitive(
    "_look_up(Tensor weight, Tensor rows, int? padding, bool by_frequency, bool sparse)",
    _LookUpRules,
)


class _BagOfEachRules:
    @staticmethod
    def run(offsets: Tensor, entries: int, dtype: torch.dtype = torch.int32) -> Tensor:
        if offsets.numel() == 0:
            return offsets.new_zeros(entries, dtype=dtype)
        bags = offsets.new_empty(entries, dtype=dtype)
        check_index_type("embedding_bag", "input", bags)
        starts = offsets.long().contiguous()
        if not _core.number_bags(
            starts.data_ptr(), starts.numel(), bags.data_ptr(), entries, dtype == torch.int64
        ):
            raise BadIndex(
                f"embedding_bag(): offsets must start at 0, never fall, and stay within the "
                f"{entries} entries of input, but they are {offsets}"
            )
        return bags

    @staticmethod
    def fake(offsets: Tensor, entries: int, dtype: torch.dtype = torch.int32) -> Tensor:
        return offsets.new_empty(entries, dtype=dtype)


_bag_of_each = primitive(
    "_bag_of_each(Tensor offsets, SymInt entries, ScalarType dtype=int)", _BagOfEachRules
)


class _BagWinnersRules:
    """For each element of each bag, the row that PyTorch's own kernel takes as the largest."""

    @staticmethod
    def run(weight: Tensor, rows: Tensor, offsets: Tensor, ends: bool, padding: int | None) -> Any:
        _kernels.check_range(rows, weight.size(0))
        if rows.numel() == 0 or offsets.numel() == ends:
            return rows.new_zeros(offsets.size(0) - ends, weight.size(1), dtype=torch.int64)
        if ends:
            rows, offsets = rows[: offsets[-1]], offsets[:-1]
        found = torch.embedding_bag(weight, rows, offsets, False, 2, False, None, False, padding)
        return found[3].long().clamp_(min=0)

    @staticmethod
    def fake(weight: Tensor, rows: Tensor, offsets: Tensor, ends: bool, padding: int | None) -> Any:
        return rows.new_empty(offsets.size(0) - ends, weight.size(1), dtype=torch.int64)


_bag_winners = primitive(
    "_bag_winners(Tensor weight, Tensor rows, Tensor offsets, bool ends, int? padding)",
    _BagWinnersRules,
)


def _padding_row(padding_idx: int | None, weight: Tensor) -> int | None:
    if padding_idx is None:
        return None
    if not -weight.size(0) <= padding_idx < weight.size(0):
        raise BadIndex(f"padding_idx {padding_idx} is not within the {weight.size(0)} embeddings")
    return padding_idx if padding_idx >= 0 else padding_idx + weight.size(0)


@composite(
    "embedding(Tensor input, Tensor weight, int? padding_idx=None, bool scale_grad_by_freq=False, "
    "bool sparse=False)"
)
def _embedding(
    rows: Tensor,
    weight: Tensor,
    padding_idx: int | None = None,
    by_frequency: bool = False,
    sparse: bool = False,
) -> Tensor:
    check_index_type("embedding", "input", rows)
    if weight.dim() != 2:
        raise RuntimeError(f"embedding(): weight must be 2-D, but has shape {list(weight.shape)}")
    found = _look_up(
        weight, rows.flatten(), _padding_row(padding_idx, weight), by_frequency, sparse
    )
    return found if rows.dim() == 1 else reshaped(found, (*rows.shape, weight.size(1)))


def _check_bag_settings(mode: str, by_frequency: bool, sparse: bool, is_weighted: bool) -> None:
    if mode not in _MODES:
        raise ValueError(f"embedding_bag(): mode must be sum, mean or max, not {mode!r}")
    if mode == "max" and (by_frequency or sparse):
        raise ValueError("embedding_bag(): max mode takes neither scale_grad_by_freq nor sparse")
    if is_weighted and mode != "sum":
        raise NotImplementedError(f"embedding_bag(): per_sample_weights need mode sum, not {mode}")


def _checked_offsets(rows: Tensor, offsets: Tensor | None, has_end: bool) -> tuple[Tensor, bool]:
    check_index_type("embedding_bag", "input", rows)
    if rows.dim() == 2 and offsets is None:
        return torch.arange(rows.size(0), device=rows.device) * rows.size(1), False
    if rows.dim() != 1 or offsets is None or offsets.dim() != 1:
        raise ValueError(
            "embedding_bag(): give a 1-D input with 1-D offsets, or a 2-D input with none, not "
            f"{rows.dim()}-D with {'none' if offsets is None else f'{offsets.dim()}-D'}"
        )
    check_index_type("embedding_bag", "offsets", offsets)
    if has_end and offsets.numel() == 0:
        raise RuntimeError("embedding_bag(): include_last_offset needs at least 1 offset")
    return offsets, has_end


@composite(
    "embedding_bag(Tensor input, Tensor weight, Tensor? offsets=None, "
    "bool scale_grad_by_freq=False, str mode='mean', bool sparse=False, "
    "Tensor? per_sample_weights=None, bool include_last_offset=False, int? padding_idx=None)"
)
def _embedding_bag(
    rows: Tensor,
    weight: Tensor,
    offsets: Tensor | None = None,
    by_frequency: bool = False,
    mode: str = "mean",
    sparse: bool = False,
    scales: Tensor | None = None,
    has_end: bool = False,
    padding_idx: int | None = None,
) -> Tensor:
    _check_bag_settings(mode, by_frequency, sparse, scales is not None)
    if weight.dim() != 2:
        raise ValueError(f"embedding_bag(): weight must be 2-D, but has shape {list(weight.shape)}")
    if scales is not None:
        if not are_equal(scales.shape, rows.shape):
            shapes = f"{list(scales.shape)}, but input {list(rows.shape)}"
            raise ValueError(f"embedding_bag(): per_sample_weights has shape {shapes}")
        check_same_type("embedding_bag", weight=weight, per_sample_weights=scales)
        scales = scales.flatten()
    offsets, has_end = _checked_offsets(rows, offsets, has_end)
    rows, padding = rows.flatten(), _padding_row(padding_idx, weight)
    bag_count, width = offsets.size(0) - has_end, weight.size(1)

    # The kernel is quickest on two lists of one type.
    bags = _bag_of_each(offsets, rows.size(0), rows.dtype)
    if padding is not None:
        bags = torch.where(rows == padding, bag_count, bags)
    # One more bag takes the entries that belong to none.
    has_spare = has_end or padding is not None or bag_count == 0
    slots = bag_count + 1 if has_spare else bag_count
    sizes: Any = None if mode == "sum" else count(bags, 0, slots)[:bag_count, None]
    if mode == "max" and not is_surely(weight.size(0) == 0):
        winners = _bag_winners(weight.detach(), rows, offsets, has_end, padding)
        return torch.where(sizes > 0, take(weight, 0, winners), 0)
    if by_frequency:
        weight, sparse = _look_up(weight, rows, padding, True, sparse), False
        rows = torch.arange(rows.size(0), device=rows.device)
    if has_spare and scales is not None:
        # Or else a NaN would reach the gradients, as the product with that bag's zeros.
        scales = torch.where(bags == bag_count, 0, scales)
    start = zeros(weight, (slots, width))
    sums = pass_messages(start, weight, rows, bags, scales, "sum", bag_count if sparse else None)
    if has_spare:
        sums = sums[:bag_count].clone()
    if mode != "mean":
        return sums
    return (sums / sizes.clamp(min=1).to(torch.promote_types(sums.dtype, torch.float32))).to(
        sums.dtype
    )


def _renormalize(weight: Tensor, rows: Tensor, max_norm: float | None, norm_type: float) -> None:
    if max_norm is None:
        return
    torch.embedding_renorm_(weight.detach(), rows.contiguous(), max_norm, norm_type)


def embedding(
    input: Tensor,
    weight: Tensor,
    padding_idx: int | None = None,
    max_norm: float | None = None,
    norm_type: float = 2.0,
    scale_grad_by_freq: bool = False,
    sparse: bool = False,
) -> Tensor:
    """As `torch.nn.functional.embedding`."""
    if input.is_nested:
        jagged: Any = input
        settings = (padding_idx, max_norm, norm_type, scale_grad_by_freq, sparse)
        found = embedding(jagged.values(), weight, *settings)
        return torch.nested.nested_tensor_from_jagged(found, jagged.offsets(), jagged.lengths())
    _renormalize(weight, input, max_norm, norm_type)
    return _embedding(input, weight, padding_idx, scale_grad_by_freq, sparse)


def embedding_bag(
    input: Tensor,
    weight: Tensor,
    offsets: Tensor | None = None,
    max_norm: float | None = None,
    norm_type: float = 2,
    scale_grad_by_freq: bool = False,
    mode: str = "mean",
    sparse: bool = False,
    per_sample_weights: Tensor | None = None,
    include_last_offset: bool = False,
    padding_idx: int | None = None,
) -> Tensor:
    """As `torch.nn.functional.embedding_bag`."""
    if input.is_nested:
        jagged: Any = input
        input, offsets, include_last_offset = jagged.values(), jagged.offsets(), True
        if per_sample_weights is not None:
            per_sample_weights = per_sample_weights.values()
    _renormalize(weight, input, max_norm, norm_type)
    return _embedding_bag(
        input,
        weight,
        offsets,
        scale_grad_by_freq,
        mode,
        sparse,
        per_sample_weights,
        include_last_offset,
        padding_idx,
    )
