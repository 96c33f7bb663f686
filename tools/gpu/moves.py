"""The workloads without indices: strided copies, pointwise ops and pool gradients."""

import math
import operator
from typing import Any

import jax
import jax.numpy as jnp
import torch
from bridge import Call
from contenders import eager
from workloads import CANONICAL, Goal, Workload, beside_peers, describe, values

Shape = tuple[int, ...]


def _dense(view: torch.Tensor) -> torch.Tensor:
    return view.clone(memory_format=torch.contiguous_format)


def concatenate(shapes: list[Shape], axis: int, dtype: torch.dtype) -> Workload:
    parts = [values(shape, dtype) for shape in shapes]
    return beside_peers(
        f"concatenate {len(parts)} into {describe(torch.cat(parts, axis))} on axis {axis}",
        Call("concatenate", parts, {"dimension": axis}),
        lambda *xs: torch.cat(xs, axis),
        lambda *xs: jax.lax.concatenate(xs, axis),
    )


def concatenate_beside_a_copy(shapes: list[Shape], axis: int) -> Workload:
    workload = concatenate(shapes, axis, torch.float32)
    workload.rivals["a copy"] = eager(torch.cat(list(workload.call.inputs), axis).clone)
    workload.goals.append(Goal(CANONICAL, ("a copy",), 0.85))
    return workload


def transpose(shape: Shape, order: Shape, dtype: torch.dtype) -> Workload:
    x = values(shape, dtype)
    return beside_peers(
        f"transpose {describe(x)} by {list(order)}",
        Call("transpose", [x], {"permutation": order}),
        lambda x: _dense(x.permute(order)),
        lambda x: x.transpose(order),
    )


def columns(shape: Shape, cut: slice, dtype: torch.dtype) -> Workload:
    x, (start, limit, step) = values(shape, dtype), cut.indices(shape[1])
    bounds = {"start_indices": (0, start), "limit_indices": (shape[0], limit), "strides": (1, step)}
    return beside_peers(
        f"slice {describe(x)} to columns {start}:{limit}:{step}",
        Call("slice", [x], bounds),
        lambda x: _dense(x[:, cut]),
        lambda x: jax.lax.slice(x, *bounds.values()),
    )


def pad(shape: Shape, edges: Shape, dtype: torch.dtype) -> Workload:
    x, none = values(shape, dtype), (0,) * len(shape)
    attributes = {"edge_padding_low": edges, "edge_padding_high": edges, "interior_padding": none}
    return beside_peers(
        f"pad {describe(x)} by {list(edges)}",
        Call("pad", [x, x.new_zeros(())], attributes),
        lambda x, _: torch.nn.functional.pad(x, [edge for edge in edges[::-1] for _ in range(2)]),
        lambda x, zero: jax.lax.pad(x, zero, [(edge, edge, 0) for edge in edges]),
    )


def reverse(shape: Shape, axis: int, dtype: torch.dtype) -> Workload:
    x = values(shape, dtype)
    return beside_peers(
        f"reverse axis {axis} of {describe(x)}",
        Call("reverse", [x], {"dimensions": (axis,)}),
        lambda x: x.flip(axis),
        lambda x: jnp.flip(x, axis),
    )


def broadcast(shape: Shape, axis: int, dtype: torch.dtype) -> Workload:
    x = values((shape[axis],), dtype)
    return beside_peers(
        f"broadcast {describe(x)} as axis {axis} of {list(shape)}",
        Call("broadcast_in_dim", [x], {"shape": shape, "broadcast_dimensions": (axis,)}),
        lambda x: _dense(x.unsqueeze(1 - axis).expand(shape)),
        lambda x: jax.lax.broadcast_in_dim(x, shape, (axis,)),
    )


def pointwise(op: str, size: int, dtype: torch.dtype) -> Workload:
    a, b = values((size,), dtype), values((size,), dtype)
    name = f"{op} {describe(a)}"
    if op == "select":
        return beside_peers(name, Call(op, [a < b, a, b]), torch.where, jnp.where)
    if op == "compare":
        call = Call(op, [a, b], {"comparison_direction": "LT"})
        return beside_peers(name, call, operator.lt, operator.lt)
    in_pytorch = {"add": torch.add, "multiply": torch.mul, "maximum": torch.maximum}[op]
    return beside_peers(name, Call(op, [a, b]), in_pytorch, getattr(jnp, op))


def pool_gradient(shape: Shape, first_axis: int, size: int, stride: int) -> Workload:
    """The windows lie on `first_axis` and the next: 1 for NHWC, and 2 for NCHW."""
    edge, to_nchw = (size - 1) // 2, (0, 3, 1, 2) if first_axis == 1 else (0, 1, 2, 3)
    from_nchw = tuple(map(to_nchw.index, range(4)))

    def on_axes(pooled: Any, plain: Any) -> tuple[Any, ...]:
        return tuple(pooled if axis - first_axis in (0, 1) else plain for axis in range(4))

    sizes, strides, padding = on_axes(size, 1), on_axes(stride, 1), on_axes((edge, edge), (0, 0))
    # No two elements of an image tie.
    x = torch.randperm(math.prod(shape[1:])).float().reshape(shape[1:]).repeat(shape[0], 1, 1, 1)
    side = (shape[first_axis] + 2 * edge - size) // stride + 1
    source = torch.randint(
        1, 4, [new or old for new, old in zip(on_axes(side, 0), shape, strict=True)]
    )
    window = ([size] * 2, [stride] * 2, [edge] * 2, [1] * 2, False)

    def in_pytorch(image: torch.Tensor, gradient: torch.Tensor, _: torch.Tensor) -> torch.Tensor:
        image, gradient = image.permute(to_nchw), gradient.permute(to_nchw)
        picks = torch.ops.aten.max_pool2d_with_indices(image, *window)[1]
        result = torch.ops.aten.max_pool2d_with_indices_backward(gradient, image, *window, picks)
        return result.permute(from_nchw)

    def pool(image: Any) -> Any:
        return jax.lax.reduce_window(image, -jnp.inf, jax.lax.max, sizes, strides, padding)

    attributes = {"window_dimensions": sizes, "window_strides": strides, "padding": padding}
    return beside_peers(
        f"max-pool gradient {size}x{size}/{stride} on axes {first_axis} and {first_axis + 1} of "
        + describe(x),
        Call("select_and_scatter", [x, source.float(), torch.zeros(())], attributes),
        in_pytorch,
        lambda image, gradient, _: jax.vjp(pool, image)[1](gradient)[0],
    )
