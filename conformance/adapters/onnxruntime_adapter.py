"""ONNX Runtime as a back end. Its one argument is the provider, if that is not the CPU's."""

import sys
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np
import onnx_batch_norm
import onnx_functions
import onnx_linear_algebra
from grouping import Grouping, apart, other_axes
from indexing_forms import Indexed, gather
from onnx_node import CPU, VERSION, node, on_arrays, onnx_type, outputs, use_provider
from optruth_backend import Array, Request, Unsupported, serve
from pooling_forms import Pooling, max_pooling, picking_pool
from reduction_forms import reduce
from scatter_forms import Scatters
from top_k_forms import require_numeric_order

INTEGERS = [f"{sign}{bits}" for sign in "su" for bits in (8, 16, 32, 64)]
FLOATS = ["f16", "bf16", "f32", "f64"]
REDUCTIONS = {
    "replace": "none",
    "add": "add",
    "multiply": "mul",
    "maximum": "max",
    "minimum": "min",
}
FOLDS = {
    "add": "ReduceSum",
    "multiply": "ReduceProd",
    "maximum": "ReduceMax",
    "minimum": "ReduceMin",
}
MAY_OVERFLOW: dict[str, np.ufunc] = {"ReduceSum": np.add, "ReduceProd": np.multiply}
# Ops that are one operator on the same inputs.
OPERATORS = {
    "add": "Add",
    "subtract": "Sub",
    "multiply": "Mul",
    "divide": "Div",
    "maximum": "Max",
    "minimum": "Min",
    "negate": "Neg",
    "abs": "Abs",
    "floor": "Floor",
    "ceil": "Ceil",
    "round_nearest_even": "Round",
    "select": "Where",
    "nd4j.shape_of": "Shape",
    "nd4j.maximum": "Max",
    "nd4j.minimum": "Min",
}
COMPARISONS: dict[str, Callable[[Array, Array], Array]] = {
    "EQ": partial(node, "Equal"),
    "NE": lambda x, y: node("Not", node("Equal", x, y)),
    "LT": partial(node, "Less"),
    "LE": partial(node, "LessOrEqual"),
    "GT": partial(node, "Greater"),
    "GE": partial(node, "GreaterOrEqual"),
}


def ints(values: Iterable[Any]) -> Array:
    return np.array(list(values), np.int64)


def native_gather(source: Indexed) -> Array:
    if source.form == "points":
        indices = source.indices[..., source.batch_rank :]
        return node("GatherND", source.operand, indices, batch_dims=source.batch_rank)
    operator = "Gather" if source.form == "rows" else "GatherElements"
    return node(operator, source.operand, source.indices, axis=source.axis)


def native_scatter(target: Indexed, updates: Array, combiner: str) -> Array:
    if combiner == "replace" and target.has_duplicates():
        raise Unsupported("ONNX forbids duplicate indices without a reduction")
    inputs, reduction = (target.operand, target.indices, updates), REDUCTIONS[combiner]
    if target.form == "points":
        return node("ScatterND", *inputs, reduction=reduction)
    if reduction in ("max", "min") and (np.isnan(target.operand).any() or np.isnan(updates).any()):
        raise Unsupported("ONNX's ScatterElements does not propagate NaN")
    return node("ScatterElements", *inputs, axis=target.axis, reduction=reduction)


SCATTERS = Scatters(native_scatter, dict.fromkeys(REDUCTIONS, ("elements", "points")))


def max_pool(count: int, x: Array, pooling: Pooling) -> list[Array]:
    """Each window's maximum and, with a `count` of 2, its flat index."""
    axes = pooling.axes
    if any(max(axis.low, axis.high) >= axis.size for axis in axes):
        raise Unsupported("MaxPool pads by less than a window")
    return outputs(
        count,
        "MaxPool",
        pooling.operand.apply(x),
        kernel_shape=[axis.size for axis in axes],
        strides=[axis.stride for axis in axes],
        dilations=[axis.dilation for axis in axes],
        pads=[axis.low for axis in axes] + [axis.high for axis in axes],
    )


def select_and_scatter(request: Request) -> list[Array]:
    x, source, init = request.inputs
    pooling, combiner = picking_pool(request), request.attrs["combiner"]
    if combiner not in REDUCTIONS:
        raise Unsupported(f"ScatterElements has no combiner {combiner}")
    _, picks = max_pool(2, x, pooling)
    target = Indexed("elements", np.full(x.size, init), picks.ravel())
    result = native_scatter(target, pooling.windows.apply(source).ravel(), combiner)
    return [pooling.operand.undo(result.reshape(pooling.operand.grouped_shape))]


def reduce_window(request: Request) -> list[Array]:
    if request.attrs["combiner"] != "maximum":
        raise Unsupported("only a maximum is a pool")
    pooling, count = max_pooling(request), len(request.inputs) // 2
    if any(np.isnan(x).any() for x in request.inputs[:count]):
        raise Unsupported("ONNX's MaxPool does not propagate NaN")
    return [
        pooling.windows.undo(node("Max", init, *max_pool(1, x, pooling)))
        for x, init in zip(request.inputs[:count], request.inputs[count:], strict=True)
    ]


def fold(operator: str, x: Array) -> Array:
    if x.dtype.kind in "iu" and operator in MAY_OVERFLOW:
        with np.errstate(all="ignore"):
            magnitudes = abs(MAY_OVERFLOW[operator].reduce(x, -1, dtype=float))
        if not np.all(magnitudes < np.iinfo(x.dtype).max):
            raise Unsupported("an integer reduction that overflows saturates by design")
    return node(operator, x, ints([x.ndim - 1]), keepdims=0)


def sort(*inputs: Array, comparator: str, dimension: int, is_stable: bool) -> list[Array]:
    """TopK of a whole line, which is always stable."""
    if comparator.lower() not in ("lt", "gt") or np.isnan(inputs[0]).any():
        raise Unsupported("TopK ascends or descends, and has no place for NaN")
    k, largest = ints([inputs[0].shape[dimension]]), int(comparator.lower() == "gt")
    keys, order = outputs(2, "TopK", inputs[0], k, axis=dimension, largest=largest)
    return [keys, *(node("GatherElements", x, order, axis=dimension) for x in inputs[1:])]


def top_k(x: Array, k: int, largest: bool, is_stable: bool) -> list[Array]:
    """TopK is always stable."""
    require_numeric_order(x)
    values, positions = outputs(2, "TopK", x, ints([k]), largest=int(largest))
    return [values, positions.astype(np.int32)]


def pad(x: Array, value: Array, **attrs: list[int]) -> Array:
    if any(attrs["interior_padding"]):
        raise Unsupported("Pad has no interior padding")
    lows, highs = attrs["edge_padding_low"], attrs["edge_padding_high"]
    if any(-min(lo, 0) - min(hi, 0) > n for lo, hi, n in zip(lows, highs, x.shape, strict=True)):
        raise Unsupported("Pad removes no more than the operand has")
    if x.ndim == 0:
        raise Unsupported("Pad takes no scalar")
    return node("Pad", x, ints(lows + highs), value)


def sliced(x: Array, ranges: Iterable[tuple[int, int, int]]) -> Array:
    """Takes a (start, end, step) on each axis."""
    if x.ndim == 0:
        raise Unsupported("Slice takes no scalar")
    starts, ends, steps = map(ints, zip(*ranges, strict=True))
    return node("Slice", x, starts, ends, ints(range(x.ndim)), steps)


def strided_slice(x: Array, **attrs: list[int]) -> Array:
    ranges = zip(attrs["start_indices"], attrs["limit_indices"], attrs["strides"], strict=True)
    return sliced(x, ranges)


def dynamic_slice(x: Array, *starts: Array, slice_sizes: list[int]) -> Array:
    return sliced(x, [(int(s), int(s) + n, 1) for s, n in zip(starts, slice_sizes, strict=True)])


def reverse(x: Array, dimensions: list[int]) -> Array:
    backward = (-1, np.iinfo(np.int64).min, -1)
    return sliced(x, [backward if a in dimensions else (0, n, 1) for a, n in enumerate(x.shape)])


def reshape(x: Array, shape: Iterable[Any]) -> Array:
    return node("Reshape", x, ints(shape), allowzero=1)


def transpose(x: Array, permutation: list[int]) -> Array:
    # An empty list cannot be an attribute, and the default is right for a scalar.
    return node("Transpose", x, perm=permutation or None)


def broadcast_in_dim(x: Array, shape: list[int], broadcast_dimensions: list[int]) -> Array:
    groups = [
        [n for n, to in enumerate(broadcast_dimensions) if to == a] for a in range(len(shape))
    ]
    return node("Expand", Grouping(x.shape, groups).apply(x), ints(shape))


def compare(x: Array, y: Array, comparison_direction: str, compare_type: str) -> Array:
    if compare_type == "TOTALORDER":
        raise Unsupported("no native comparison has the total order")
    return COMPARISONS[comparison_direction](x, y)


def logic(operator: str, *inputs: Array) -> Array:
    return node(operator if inputs[0].dtype == bool else f"Bitwise{operator}", *inputs)


def where(mask: Array, *branches: Array) -> Array:
    if not branches:
        if mask.ndim == 0:
            raise Unsupported("ONNX gives NonZero of a scalar a shape of its own")
        return node("NonZero", mask).T
    x, y = branches
    if mask.shape != x.shape:
        mask = mask.reshape([len(x)] + [1] * (x.ndim - 1))
    return node("Where", node("Cast", mask, to=onnx_type(np.array(True))), x, y)


def biasadd(x: Array, bias: Array, channels_first: bool) -> Array:
    trailing = [1] * (x.ndim - 2) if channels_first else []
    return node("Add", x, bias.reshape(len(bias), *trailing))


def expand_dims(x: Array, axis: int) -> Array:
    return node("Unsqueeze", x, ints([axis]))


def stack(*inputs: Array, axis: int) -> Array:
    return node("Concat", *(expand_dims(x, axis) for x in inputs), axis=axis)


def unstack(x: Array, axis: int) -> list[Array]:
    count = x.shape[axis]
    if count == 0:
        raise Unsupported("Split has at least one output")
    layers = outputs(count, "Split", x, axis=axis, num_outputs=count)
    return [layer.squeeze(axis) for layer in layers]


def tear(x: Array, axes: list[int]) -> list[Array]:
    slices = Grouping(x.shape, [other_axes(x.ndim, axes), *apart(sorted(axes))])
    return unstack(reshape(transpose(x, slices.order), slices.grouped_shape), 0)


ARRAY_OPS: dict[str, Callable[..., Array | list[Array]]] = {
    **{name: partial(node, operator) for name, operator in OPERATORS.items()},
    **{name: partial(logic, name.title()) for name in ("and", "or", "xor", "not")},
    "remainder": partial(node, "Mod", fmod=1),
    "clamp": lambda low, x, high: node("Min", node("Max", x, low), high),
    "concatenate": lambda *xs, dimension: node("Concat", *xs, axis=dimension),
    "slice": strided_slice,
    "dynamic_slice": dynamic_slice,
    "pad": pad,
    "reverse": reverse,
    "reshape": reshape,
    "transpose": transpose,
    "broadcast_in_dim": broadcast_in_dim,
    "compare": compare,
    "sort": sort,
    "top_k": top_k,
    "nd4j.reshape": lambda x, shape: reshape(x, shape.flat),
    "nd4j.expand_dims": expand_dims,
    "nd4j.stack": stack,
    "nd4j.unstack": unstack,
    "nd4j.tear": tear,
    "nd4j.biasadd": biasadd,
    "nd4j.equals": COMPARISONS["EQ"],
    "nd4j.not_equals": COMPARISONS["NE"],
    "nd4j.less": COMPARISONS["LT"],
    "nd4j.less_equal": COMPARISONS["LE"],
    "nd4j.greater": COMPARISONS["GT"],
    "nd4j.greater_equal": COMPARISONS["GE"],
    "nd4j.where": where,
    "nd4j.select": where,
}
OPS: dict[str, Callable[[Request], list[Array]]] = {
    **SCATTERS.ops(),
    **onnx_batch_norm.OPS,
    **onnx_functions.OPS,
    **onnx_linear_algebra.OPS,
    "dynamic_update_slice": SCATTERS.dynamic_update_slice,
    "gather": partial(gather, native=native_gather),
    "select_and_scatter": select_and_scatter,
    "reduce": partial(reduce, folds={name: partial(fold, op) for name, op in FOLDS.items()}),
    "reduce_window": reduce_window,
    **{name: on_arrays(function) for name, function in ARRAY_OPS.items()},
}


def run(request: Request) -> list[Array]:
    if request.op != "fft" and any(x.dtype.kind == "c" for x in request.inputs):
        raise Unsupported("only DFT takes complex numbers, as pairs of floats")
    return OPS[request.op](request)


if __name__ == "__main__":
    provider = use_provider(sys.argv[1] if sys.argv[1:] else CPU)
    is_gpu = provider.upper().startswith(("CUDA", "TENSORRT", "NVTENSORRT"))
    serve(
        run,
        name="onnxruntime",
        files=True,
        profile="cuda" if is_gpu else "cpu",
        version=VERSION if provider == CPU else f"{VERSION}, {provider}",
        ops=list(OPS),
        dtypes=["pred", *INTEGERS, *FLOATS, "c64", "c128"],
        index_dtypes=["s32", "s64"],
        in_range_indices_only=True,
        # An operator without an f16 kernel, such as Where or Pad, runs in f32.
        rewrites_nan=["f16"],
        ignores_zero_sign=FLOATS,
        ulps=onnx_functions.ULPS,
    )
