"""PyTorch's eager ops as a back end. Its one argument is the device, if that is not the CPU."""

import re
import sys
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import torch
import torch_batch_norm
import torch_functions
import torch_linear_algebra
from grouping import Grouping, apart, other_axes
from indexing_forms import Indexed, gather
from optruth_backend import Array, Request, Unsupported, serve, type_name
from pooling_forms import Pooling, max_pooling, picking_pool
from reduction_forms import reduce
from scatter_forms import Scatters
from top_k_forms import has_deciding_tie, require_numeric_order
from torch import Tensor
from torch.nn import functional
from torch_tensors import TYPES, array, on_tensors, tensor, use_device

# How PyTorch says that an op lacks a type. It also refuses, by design, to divide an integer by 0.
REFUSAL = re.compile(
    r"not implemented for|(not support|unsupported).*(complex|bool)|^ZeroDivisionError", re.I
)


def divide(x: Tensor, y: Tensor) -> Tensor:
    if x.is_floating_point() or x.is_complex():
        return torch.div(x, y)
    return torch.div(x, y, rounding_mode="trunc")


def shift_right(x: Tensor, amount: Tensor, *, arithmetic: bool) -> Tensor:
    if x.dtype.is_signed != arithmetic:
        raise Unsupported("the type decides whether a right shift is arithmetic")
    return torch.bitwise_right_shift(x, amount)


COMPARISONS: dict[str, Callable[..., Tensor]] = {
    "EQ": torch.eq,
    "NE": torch.ne,
    "LT": torch.lt,
    "LE": torch.le,
    "GT": torch.gt,
    "GE": torch.ge,
}
# Ops without attributes, as functions of their inputs.
FUNCTIONS: dict[str, Callable[..., Tensor]] = {
    "add": torch.add,
    "subtract": torch.sub,
    "multiply": torch.mul,
    "divide": divide,
    "remainder": torch.fmod,
    "maximum": torch.maximum,
    "minimum": torch.minimum,
    "and": torch.bitwise_and,
    "or": torch.bitwise_or,
    "xor": torch.bitwise_xor,
    "not": torch.bitwise_not,
    "shift_left": torch.bitwise_left_shift,
    "shift_right_arithmetic": partial(shift_right, arithmetic=True),
    "shift_right_logical": partial(shift_right, arithmetic=False),
    "negate": torch.neg,
    "abs": torch.abs,
    "floor": torch.floor,
    "ceil": torch.ceil,
    "round_nearest_even": torch.round,
    "is_finite": torch.isfinite,
    "complex": torch.complex,
    "real": torch.real,
    "imag": torch.imag,
    "clamp": lambda low, x, high: torch.clamp(x, low, high),
    "select": torch.where,
    "nd4j.zeros_as": torch.zeros_like,
    "nd4j.reshape": lambda x, shape: x.reshape(shape.flatten().tolist()),
    "nd4j.maximum": torch.maximum,
    "nd4j.minimum": torch.minimum,
    "nd4j.equals": torch.eq,
    "nd4j.not_equals": torch.ne,
    "nd4j.less": torch.lt,
    "nd4j.less_equal": torch.le,
    "nd4j.greater": torch.gt,
    "nd4j.greater_equal": torch.ge,
}
FOLDS: dict[str, Callable[[Array], Array]] = {
    "add": lambda x: array(tensor(x).sum(-1, dtype=TYPES[type_name(x.dtype)])),
    "multiply": lambda x: array(tensor(x).prod(-1, dtype=TYPES[type_name(x.dtype)])),
    "maximum": lambda x: array(tensor(x).amax(-1)),
    "minimum": lambda x: array(tensor(x).amin(-1)),
}
REDUCTIONS = {"add": "sum", "multiply": "prod", "maximum": "amax", "minimum": "amin"}


def native_gather(source: Indexed) -> Array:
    x, indices = tensor(source.operand), tensor(source.indices)
    if source.form == "points":
        return array(x[indices.unbind(-1)])
    select = torch.index_select if source.form == "rows" else torch.gather
    return array(select(x, source.axis, indices))


def native_scatter(target: Indexed, slices: Array, combiner: str) -> Array:
    x, axis, updates = tensor(target.operand), target.axis, tensor(slices)
    indices = tensor(target.indices)
    match target.form, combiner:
        case "points", "replace" if target.has_duplicates():
            # index_put_ leaves duplicates undefined, where index_copy_ keeps one of them.
            return ROW_COPIES.leading(combiner, target.operand, target.indices, slices)
        case "points", _:
            x.index_put_(indices.unbind(-1), updates, accumulate=combiner == "add")
        case "elements", "replace":
            x.scatter_(axis, indices.long(), updates)
        case "elements", _:
            x.scatter_reduce_(axis, indices.long(), updates, REDUCTIONS[combiner])
        case "rows", "replace":
            x.index_copy_(axis, indices.long(), updates)
        case "rows", "add" | "subtract":
            x.index_add_(axis, indices, updates, alpha=1 if combiner == "add" else -1)
        case "rows", _ if x.is_floating_point():
            x.index_reduce_(axis, indices, updates, REDUCTIONS[combiner])
        case "rows", _:
            # index_reduce_ is documented for floats alone.
            along = indices.long().reshape([-1 if a == axis else 1 for a in range(x.ndim)])
            x.scatter_reduce_(axis, along.expand_as(updates), updates, REDUCTIONS[combiner])
    return array(x)


ROW_COPIES = Scatters(native_scatter, {"replace": ("rows",)})
SCATTERS = Scatters(
    native_scatter,
    {
        "replace": ("rows", "elements", "points"),
        "add": ("rows", "elements", "points"),
        "subtract": ("rows",),
        "multiply": ("rows", "elements"),
        "maximum": ("rows", "elements"),
        "minimum": ("rows", "elements"),
    },
)


def max_pool(x: Tensor, pooling: Pooling) -> tuple[Tensor, Tensor]:
    """Each window's maximum, and its flat index within the pooled axes."""
    axes = pooling.axes
    if any(max(axis.size, axis.stride, axis.dilation) >= 2**31 for axis in axes):
        raise Unsupported("max_pool takes 32-bit sizes, strides and dilations")
    # PyTorch pads both ends alike. ceil_mode adds a window, and spare ones are cut off.
    if any(axis.low > axis.size // 2 for axis in axes):
        raise Unsupported("max_pool pads by at most half a window")
    room = [axis.extent + 2 * axis.low - axis.span for axis in axes]
    needed = [(axis.windows - 1) * axis.stride for axis in axes]
    if any(n >= r + axis.stride for n, r, axis in zip(needed, room, axes, strict=True)):
        raise Unsupported("max_pool cannot pad the high end that much more than the low one")
    maxima, indices = getattr(functional, f"max_pool{len(axes)}d")(
        x,
        kernel_size=[axis.size for axis in axes],
        stride=[axis.stride for axis in axes],
        padding=[axis.low for axis in axes],
        dilation=[axis.dilation for axis in axes],
        ceil_mode=any(n > r for n, r in zip(needed, room, strict=True)),
        return_indices=True,
    )
    kept = (..., *(slice(axis.windows) for axis in axes))
    return maxima[kept], indices[kept]


def select_and_scatter(request: Request) -> list[Array]:
    operand, source, init = request.inputs
    pooling, combiner = picking_pool(request), request.attrs["combiner"]
    x, sources = tensor(pooling.operand.apply(operand)), pooling.windows.apply(source)
    if combiner == "add" and x.is_floating_point() and not any(init.tobytes()):
        maxima, _ = max_pool(x.requires_grad_(), pooling)
        (gradient,) = torch.autograd.grad(maxima, x, tensor(sources))
        return [pooling.operand.undo(array(gradient))]
    if "elements" not in SCATTERS.forms.get(combiner, ()):
        raise Unsupported(f"scatter_reduce has no combiner {combiner}")
    picks = array(max_pool(x, pooling)[1].flatten(2))
    target = Indexed("elements", np.full(x.flatten(2).shape, init), picks, axis=2)
    result = native_scatter(target, sources.reshape(picks.shape), combiner)
    return [pooling.operand.undo(result.reshape(x.shape))]


def reduce_window(request: Request) -> list[Array]:
    if request.attrs["combiner"] != "maximum":
        raise Unsupported("only a maximum is a pool")
    pooling, count = max_pooling(request), len(request.inputs) // 2
    results = []
    for x, init in zip(request.inputs[:count], request.inputs[count:], strict=True):
        maxima, _ = max_pool(tensor(pooling.operand.apply(x)), pooling)
        results.append(pooling.windows.undo(array(torch.maximum(tensor(init), maxima))))
    return results


def sort(*inputs: Tensor, comparator: str, dimension: int, is_stable: bool) -> list[Tensor]:
    if comparator.lower() not in ("lt", "gt") or np.isnan(array(inputs[0])).any():
        raise Unsupported("sort ascends or descends, and puts NaN above every number")
    descending = comparator.lower() == "gt"
    keys, order = torch.sort(inputs[0], dim=dimension, descending=descending, stable=is_stable)
    return [keys, *(x.gather(dimension, order) for x in inputs[1:])]


def top_k(x: Tensor, k: int, largest: bool, is_stable: bool) -> list[Tensor]:
    require_numeric_order(array(x))
    if is_stable and has_deciding_tie(array(x), k, largest):
        raise Unsupported("topk takes equal elements in any order")
    values, positions = torch.topk(x, k, largest=largest)
    return [values, positions.int()]


def pad(x: Tensor, value: Tensor, **attrs: list[int]) -> Tensor:
    if any(attrs["interior_padding"]):
        raise Unsupported("pad has no interior padding")
    pairs = list(zip(attrs["edge_padding_low"], attrs["edge_padding_high"], strict=True))
    if any(-min(low, 0) - min(high, 0) > n for (low, high), n in zip(pairs, x.shape, strict=True)):
        raise Unsupported("pad crops no more than the operand has")
    fill = value.item()
    if value.is_complex() or float(fill) != fill:
        raise Unsupported("the value of pad is a Python float, which cannot carry this one")
    return functional.pad(x, [amount for pair in reversed(pairs) for amount in pair], value=fill)


def block(x: Tensor, starts: Sequence[Tensor], sizes: Sequence[int]) -> Tensor:
    for axis, (start, size) in enumerate(zip(starts, sizes, strict=True)):
        x = x.narrow(axis, start, size)
    return x


def dynamic_update_slice(x: Tensor, update: Tensor, *starts: Tensor) -> Tensor:
    block(x, starts, update.shape).copy_(update)
    return x


def strided_slice(x: Tensor, **attrs: list[int]) -> Tensor:
    return x[tuple(map(slice, attrs["start_indices"], attrs["limit_indices"], attrs["strides"]))]


def broadcast_in_dim(x: Tensor, shape: list[int], broadcast_dimensions: list[int]) -> Tensor:
    leading = x.reshape([*x.shape, *[1] * (len(shape) - x.ndim)])
    return leading.movedim(list(range(x.ndim)), broadcast_dimensions).expand(shape).contiguous()


def compare(x: Tensor, y: Tensor, comparison_direction: str, compare_type: str) -> Tensor:
    if compare_type == "TOTALORDER":
        raise Unsupported("no native comparison has the total order")
    return COMPARISONS[comparison_direction](x, y)


def where(mask: Tensor, *branches: Tensor) -> Tensor:
    if not branches:
        return torch.nonzero(mask)
    x, y = branches
    if mask.shape != x.shape:
        mask = mask.reshape([len(x)] + [1] * (x.ndim - 1))
    return torch.where(mask != 0, x, y)


def biasadd(x: Tensor, bias: Tensor, channels_first: bool) -> Tensor:
    return x + (bias.reshape([len(bias)] + [1] * (x.ndim - 2)) if channels_first else bias)


def tear(x: Tensor, axes: list[int]) -> Sequence[Tensor]:
    slices = Grouping(x.shape, [other_axes(x.ndim, axes), *apart(sorted(axes))])
    return list(x.permute(slices.order).reshape(slices.grouped_shape).unbind())


TENSOR_OPS: dict[str, Callable[..., Any]] = FUNCTIONS | {
    "concatenate": lambda *xs, dimension: torch.cat(xs, dimension),
    "slice": strided_slice,
    "dynamic_slice": lambda x, *starts, slice_sizes: block(x, starts, slice_sizes),
    "dynamic_update_slice": dynamic_update_slice,
    "pad": pad,
    "reverse": lambda x, dimensions: x.flip(dimensions),
    "reshape": lambda x, shape: x.reshape(shape),
    "transpose": lambda x, permutation: x.permute(permutation).contiguous(),
    "broadcast_in_dim": broadcast_in_dim,
    "compare": compare,
    "sort": sort,
    "top_k": top_k,
    "nd4j.expand_dims": lambda x, axis: x.unsqueeze(axis),
    "nd4j.stack": lambda *xs, axis: torch.stack(xs, axis),
    "nd4j.unstack": lambda x, axis: x.unbind(axis),
    "nd4j.tear": tear,
    "nd4j.biasadd": biasadd,
    "nd4j.where": where,
    "nd4j.select": where,
}
OPS: dict[str, Callable[[Request], list[Array]]] = {
    **SCATTERS.ops(),
    **torch_batch_norm.OPS,
    **torch_functions.OPS,
    **torch_linear_algebra.OPS,
    "gather": partial(gather, native=native_gather),
    "select_and_scatter": select_and_scatter,
    "reduce": partial(reduce, folds=FOLDS),
    "reduce_window": reduce_window,
    **{name: on_tensors(function) for name, function in TENSOR_OPS.items()},
}


def run(request: Request) -> list[Array]:
    try:
        return OPS[request.op](request)
    except (RuntimeError, TypeError) as error:
        if REFUSAL.search(str(error)):
            raise Unsupported(str(error).partition("\n")[0]) from None
        raise


if __name__ == "__main__":
    warnings.filterwarnings("ignore", ".* is in beta")
    device = use_device(sys.argv[1] if sys.argv[1:] else "cpu")
    is_gpu = device.type == "cuda"
    serve(
        run,
        name="torch",
        files=True,
        profile="cuda" if is_gpu else "cpu",
        version=f"{torch.__version__}" + ("" if device.type == "cpu" else f", {device}"),
        ops=list(OPS),
        dtypes=list(TYPES),
        index_dtypes=["s32", "s64"],
        in_range_indices_only=True,
        # gather and scatter_ move these by way of f32.
        rewrites_nan=["f16", "bf16"],
        ignores_zero_sign=["f16", "bf16", "f32", "f64"],
        ulps={} if is_gpu else torch_functions.ULPS,
    )
