"""PyTorch's rules for the arguments that several ops share."""

from collections.abc import Sequence

import torch
from torch import Tensor


class BadIndex(IndexError, RuntimeError):
    """PyTorch raises the one from some of its ops, and the other from the rest."""


def axis_of(dim: int, tensor: Tensor) -> int:
    rank: int = max(tensor.dim(), 1)
    if not -rank <= dim < rank:
        raise BadIndex(f"Dimension out of range: {dim} is not in [{-rank}, {rank - 1}]")
    return dim % rank


def with_an_axis(tensor: Tensor) -> Tensor:
    """PyTorch indexes a scalar as a vector of one element."""
    return tensor if tensor.dim() else tensor.unsqueeze(0)


def is_surely(condition: bool) -> bool:
    """Under torch.compile a size may depend on the data. It is then False, and never a guess."""
    if isinstance(condition, bool):
        return condition
    from torch.fx.experimental.symbolic_shapes import guard_or_false  # It takes a second to load.

    return guard_or_false(condition)


def are_equal(extents: Sequence[int], others: Sequence[int]) -> bool:
    """Sizes that depend on the data are checked when the compiled code runs."""
    if len(extents) != len(others):
        return False
    for extent, other in zip(extents, others, strict=True):
        if is_surely(extent != other):
            return False
        if not is_surely(extent == other):
            torch._check(extent == other)
    return True


def check_index_type(op: str, name: str, index: Tensor) -> None:
    if index.dtype not in (torch.int64, torch.int32):
        raise BadIndex(f"{op}(): {name} must be int64 or int32, not {index.dtype}")


def check_same_type(op: str, **tensors: Tensor) -> None:
    (first, one), (second, other) = tensors.items()
    if one.dtype != other.dtype:
        raise RuntimeError(f"{op}(): {first} is {one.dtype}, but {second} is {other.dtype}")


def written_to(out: Tensor | None, result: Tensor) -> Tensor:
    if out is None:
        return result
    if torch.is_grad_enabled() and (result.requires_grad or out.requires_grad):
        raise RuntimeError("out= has no automatic differentiation, but an argument requires grad")
    if out.dtype != result.dtype:
        raise RuntimeError(f"out is {out.dtype}, but the result is {result.dtype}")
    if out.shape != result.shape:
        out.resize_(result.shape)
    return out.copy_(result)
