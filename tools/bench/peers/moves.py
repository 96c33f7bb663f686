"""Ops that only move elements."""

from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optruth
import torch
from data import mask, uniform, values
from forms import (
    NUMPY,
    OPTRUTH,
    PYTORCH,
    Array,
    Form,
    Workload,
    as_torch,
    empty,
    node,
    onnx_runtime,
    returning,
    writing,
    xla,
)


def gather(name: str, shape: tuple[int, ...], count: int) -> Workload:
    x, indices, start = values(*shape), uniform(count, shape[0]), empty((count, *shape[1:]))
    windows, sizes = tuple(range(1, x.ndim)), (1, *shape[1:])
    long = indices.astype(np.int64)
    table, short_at, long_at = as_torch(x), as_torch(indices), as_torch(long)
    spread = long_at.view(-1, *[1] * len(windows)).expand(start.shape)

    def with_optruth(out: Array) -> None:
        optruth.gather(
            x,
            indices,
            offset_dims=windows,
            collapsed_slice_dims=[0],
            start_index_map=[0],
            index_vector_dim=1,
            slice_sizes=sizes,
            out=out,
        )

    def with_xla(_: Any, operand: Any, at: Any) -> list[Any]:
        numbers = jax.lax.GatherDimensionNumbers(windows, (0,), (0,))
        return [jax.lax.gather(operand, at[:, None], numbers, sizes, mode="promise_in_bounds")]

    named = x.nbytes // shape[0] * int(np.count_nonzero(np.bincount(indices)))
    return Workload(
        name,
        indices.nbytes + named + start.nbytes,
        [
            writing(NUMPY, "take", [start], lambda y: np.take(x, long, 0, out=y, mode="clip")),
            writing(OPTRUTH, "gather", [start], with_optruth),
            xla("gather", [start], [x, indices], with_xla),
            writing(
                PYTORCH,
                "index_select",
                [start],
                lambda y: torch.index_select(table, 0, short_at, out=y),
            ),
            writing(PYTORCH, "gather", [start], lambda y: torch.gather(table, 0, spread, out=y)),
            onnx_runtime([node("Gather", "x indices")], [start], {"x": x, "indices": indices}),
        ],
    )


def concatenate(
    name: str, shapes: list[tuple[int, int]], axis: int, dtype: Any = np.float32
) -> Workload:
    xs = [values(*shape, dtype=dtype, seed=i) for i, shape in enumerate(shapes)]
    tensors = [as_torch(x) for x in xs]
    start = empty(np.concatenate(xs, axis).shape, dtype)
    named = {f"x{i}": x for i, x in enumerate(xs)}
    return Workload(
        name,
        2 * start.nbytes,
        [
            writing(NUMPY, "concatenate", [start], lambda y: np.concatenate(xs, axis, out=y)),
            writing(
                OPTRUTH,
                "concatenate",
                [start],
                lambda y: optruth.concatenate(*xs, dimension=axis, out=y),
            ),
            xla("concatenate", [start], xs, lambda _, *parts: [jax.lax.concatenate(parts, axis)]),
            writing(PYTORCH, "cat", [start], lambda y: torch.cat(tensors, axis, out=y)),
            onnx_runtime([node("Concat", " ".join(named), axis=axis)], [start], named),
        ],
    )


def where(name: str, *shape: int) -> Workload:
    flags = mask(*shape)
    tensor, count = as_torch(flags), int(np.count_nonzero(flags))
    start = empty((count, len(shape)), np.int64)
    return Workload(
        name,
        flags.nbytes + start.nbytes,
        [
            returning(NUMPY, "argwhere", lambda: np.argwhere(flags)),
            writing(OPTRUTH, "nd4j.where", [start], lambda y: optruth.nd4j.where(flags, out=y)),
            # It is told the count, and writes s32.
            xla("argwhere", [start], [flags], lambda _, m: [jnp.argwhere(m, size=count)]),
            writing(PYTORCH, "nonzero", [start], lambda y: torch.nonzero(tensor, out=y)),
            onnx_runtime(
                [node("NonZero", "mask")], [start.T], {"mask": flags}, layout=np.transpose
            ),
        ],
    )


def select(name: str, *shape: int) -> Workload:
    inputs = {"mask": mask(*shape), "a": values(*shape), "b": values(*shape, seed=1)}
    flags, a, b = inputs.values()
    tensors, start = [as_torch(array) for array in inputs.values()], empty(shape)
    return Workload(
        name,
        flags.nbytes + 3 * start.nbytes,
        [
            returning(NUMPY, "where", lambda: np.where(flags, a, b)),
            writing(OPTRUTH, "select", [start], lambda y: optruth.select(flags, a, b, out=y)),
            xla("select", [start], [flags, a, b], lambda _, *given: [jax.lax.select(*given)]),
            writing(PYTORCH, "where", [start], lambda y: torch.where(*tensors, out=y)),
            onnx_runtime([node("Where", "mask a b")], [start], inputs),
        ],
    )


def unstack(name: str, rows: int, results: int) -> Workload:
    """A peer may also give the results as the rows of one array."""
    x = values(rows, results)
    tensor, together = as_torch(x), [empty((results, rows))]
    apart = list(together[0])

    def as_rows(form: Form) -> Form:
        return Form(form.system, form.name, form.run, lambda: list(form.results()[0]))

    transposes = [
        writing(NUMPY, "transpose", together, lambda y: np.copyto(y, x.T)),
        xla("transpose", together, [x], lambda _, operand: [operand.T]),
        writing(PYTORCH, "transpose", together, lambda y: y.copy_(tensor.T)),
        onnx_runtime([node("Transpose", "x")], together, {"x": x}),
    ]
    return Workload(
        name,
        2 * x.nbytes,
        [
            *(partial(lambda make: as_rows(make()), make) for make in transposes),
            writing(OPTRUTH, "unstack", apart, lambda *ys: optruth.nd4j.unstack(x, axis=1, out=ys)),
            xla("unstack", apart, [x], lambda _, operand: jnp.unstack(operand, axis=1)),
            writing(PYTORCH, "unbind", apart, lambda *ys: torch.unbind_copy(tensor, 1, out=ys)),
        ],
    )
