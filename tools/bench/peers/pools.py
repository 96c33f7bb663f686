"""Pools, and the gradient of a max-pool from its input and the gradient of its output."""

from itertools import product
from typing import Any

import jax
import numpy as np
import optruth
import torch
from data import close_to_sum_of, values
from forms import (
    NUMPY,
    OPTRUTH,
    PYTORCH,
    Array,
    Workload,
    as_torch,
    empty,
    node,
    onnx_runtime,
    returning,
    writing,
    xla,
)
from jax._src.lax.windowed_reductions import _select_and_scatter_add


def _with_numpy(x: Array, source: Array, size: int, stride: int, out: Array) -> None:
    """On NCHW views."""
    best = np.full_like(source, -np.inf)
    picks = np.zeros_like(source, np.int16)
    taps = []
    for row, column in product(range(size), repeat=2):
        under = np.s_[..., row::stride, column::stride]
        height, width = map(min, x[under].shape[2:], source.shape[2:])
        taps.append((under, np.s_[..., :height, :width]))
    for tap, (under, inside) in enumerate(taps):
        np.copyto(picks[inside], tap, where=x[under][inside] > best[inside])
        np.maximum(best[inside], x[under][inside], out=best[inside])
    out.fill(0)
    # An earlier window reaches an element by a later tap.
    for tap, (under, inside) in reversed(list(enumerate(taps))):
        out[under][inside] += source[inside] * (picks[inside] == tap)


def gradient(
    name: str, shape: tuple[int, ...], first_axis: int, size: int, stride: int = 2
) -> Workload:
    """Square windows on `first_axis` and the next. The last may hang over the edge."""
    pooled = (first_axis, first_axis + 1)
    window = [size if axis in pooled else 1 for axis in range(4)]
    strides = [stride if axis in pooled else 1 for axis in range(4)]
    padding = [(0, (k - extent) % s) for extent, k, s in zip(shape, window, strides, strict=True)]
    counts = [(shape[i] + padding[i][1] - window[i]) // strides[i] + 1 for i in range(4)]
    x, source, start, zero = values(*shape), values(*counts), empty(shape), empty(())

    def stored(array: Any) -> Any:
        """As NCHW if the window is at the back, or else as NHWC."""
        return array.reshape(1, *array.shape[:2], -1) if first_axis == 0 else array

    def nchw(array: Any) -> Any:
        return array if first_axis == 2 else stored(array).swapaxes(2, 3).swapaxes(1, 2)

    def with_optruth(out: Array) -> None:
        attributes: dict[str, Any] = {"window_dimensions": window, "window_strides": strides}
        optruth.select_and_scatter(
            x, source, zero, select="ge", combiner="add", padding=padding, out=out, **attributes
        )

    def with_xla(_: Any, operand: Any, gradients: Any) -> list[Any]:
        return [_select_and_scatter_add(gradients, operand, jax.lax.ge_p, window, strides, padding)]

    torch_x, torch_source = nchw(as_torch(x)), nchw(as_torch(source))
    maxima, picks = (nchw(as_torch(empty(counts, dtype))) for dtype in (np.float32, np.int64))
    geometry = ([size, size], [stride, stride], [0, 0], [1, 1], True)

    def with_torch(out: Any) -> None:
        torch.ops.aten.max_pool2d_with_indices.out(torch_x, *geometry, out=maxima, indices=picks)
        torch.ops.aten.max_pool2d_with_indices_backward.grad_input(
            torch_source, torch_x, *geometry, picks, grad_input=nchw(out)
        )

    there, back = ([0, 1, 2, 3],) * 2 if first_axis == 2 else ([0, 3, 1, 2], [0, 2, 3, 1])
    attributes = {"kernel_shape": [size, size], "strides": [stride, stride], "ceil_mode": 1}
    nodes = [
        node("Transpose", "x", "planes", perm=there),
        node("Transpose", "source", "source_planes", perm=there),
        node("MaxPool", "planes", "maxima picks", **attributes),
        node("Reshape", "picks flat", "flat_picks"),
        node("Reshape", "source_planes flat", "flat_source"),
        node("ScatterElements", "zeros flat_picks flat_source", "sums", reduction="add"),
        node("Reshape", "sums extents", "sum_planes"),
        node("Transpose", "sum_planes", perm=back),
    ]
    inputs = {"x": stored(x), "source": stored(source), "zeros": start.ravel()}
    inputs |= {"flat": np.array([-1]), "extents": np.array(nchw(x).shape)}
    return Workload(
        name,
        2 * x.nbytes + source.nbytes,
        [
            writing(
                NUMPY,
                "slices",
                [start],
                lambda y: _with_numpy(nchw(x), nchw(source), size, stride, nchw(y)),
            ),
            writing(OPTRUTH, "select_and_scatter", [start], with_optruth),
            xla("select_and_scatter", [start], [x, source], with_xla),
            writing(PYTORCH, "max_pool2d_with_indices + backward", [start], with_torch),
            onnx_runtime(nodes, [stored(start)], inputs, layout=lambda y: y.reshape(shape)),
        ],
        close_to_sum_of(size * size),
    )


def forward(
    name: str,
    shape: tuple[int, ...],
    first_axis: int,
    size: int,
    stride: int,
    combiner: str = "maximum",
) -> Workload:
    """NHWC or NCHW. An odd window is padded by half its size, unless it covers the image."""
    pooled, is_sum = (first_axis, first_axis + 1), combiner == "add"
    edge = size // 2 if size % 2 == 1 and size < shape[first_axis] else 0
    window, strides = (
        tuple(n if axis in pooled else 1 for axis in range(4)) for n in (size, stride)
    )
    padding = tuple((edge, edge) if axis in pooled else (0, 0) for axis in range(4))
    counts = [
        (n + sum(p) - k) // s + 1
        for n, p, k, s in zip(shape, padding, window, strides, strict=True)
    ]
    x, start, init = values(*shape), empty(counts), 0.0 if is_sum else -np.inf
    there, back = ((0, 1, 2, 3),) * 2 if first_axis == 2 else ((0, 3, 1, 2), (0, 2, 3, 1))
    tensor = as_torch(x).permute(there)

    def with_numpy(out: Array) -> None:
        padded = np.pad(x, padding, constant_values=init).transpose(there)
        planes = out.transpose(there)
        planes.fill(init)
        height, width = planes.shape[2:]
        for row, column in product(range(size), repeat=2):
            under = padded[..., row::stride, column::stride][..., :height, :width]
            getattr(np, combiner)(planes, under, out=planes)

    def with_torch() -> Any:
        if is_sum:
            return torch.nn.functional.avg_pool2d(
                tensor, size, stride, edge, divisor_override=1
            ).permute(back)
        return torch.max_pool2d(tensor, [size], [stride], [edge]).permute(back)

    def with_xla(_: Any, operand: Any) -> list[Any]:
        return [
            jax.lax.reduce_window(
                operand, init, jax.lax.add if is_sum else jax.lax.max, window, strides, padding
            )
        ]

    forms = [
        writing(NUMPY, "slices", [start], with_numpy),
        writing(
            OPTRUTH,
            "reduce_window",
            [start],
            lambda y: optruth.reduce_window(
                x,
                init,
                combiner=combiner,
                window_dimensions=window,
                window_strides=strides,
                padding=padding,
                out=y,
            ),
        ),
        xla("reduce_window", [start], [x], with_xla),
        returning(PYTORCH, "pool2d", with_torch),
    ]
    if not is_sum:
        op = node(
            "MaxPool",
            "planes",
            "pooled",
            kernel_shape=[size] * 2,
            strides=[stride] * 2,
            pads=[edge] * 4,
        )
        nodes = [
            node("Transpose", "x", "planes", perm=there),
            op,
            node("Transpose", "pooled", perm=back),
        ]
        forms.append(onnx_runtime(nodes, [start], {"x": x}))
    return Workload(name, 0, forms, close_to_sum_of(size * size if is_sum else 0))
