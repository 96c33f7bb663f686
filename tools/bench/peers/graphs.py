"""A gather that feeds a sum, as in a graph network or a bag of embeddings.

Every form starts its result from zero, and no peer reads an array of zeros for that. So optruth's
operand is a broadcast zero, and its time with a stored one is shown apart. The specialists for sorted
targets are given their offsets or their matrix ready-made.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import data
import jax
import numba
import numpy as np
import optruth
import scipy.sparse
import torch
from data import close_to_sum_of, values
from forms import (
    BAG,
    CSR,
    NUMBA,
    OPTRUTH,
    PYTORCH,
    STORED_ZEROS,
    Array,
    Form,
    Workload,
    as_torch,
    empty,
    returning,
    writing,
    xla,
)


@dataclass
class Graph:
    sources: int
    targets: int
    edges: int
    width: int
    skew: str = "uniform"  # Of the targets.
    weighted: bool = False
    index_type: Any = np.int64


def _plain_loop(out: Array, x: Array, sources: Array, targets: Array) -> None:
    out[:] = 0
    for k in range(len(sources)):
        row, update = out[targets[k]], x[sources[k]]
        for j in range(x.shape[1]):
            row[j] += update[j]


def _weighted_loop(out: Array, x: Array, sources: Array, targets: Array, weights: Array) -> None:
    out[:] = 0
    for k in range(len(sources)):
        row, update, weight = out[targets[k]], x[sources[k]], weights[k]
        for j in range(x.shape[1]):
            row[j] += weight * update[j]


LOOPS = {False: numba.njit(_plain_loop), True: numba.njit(_weighted_loop)}


def _specialists(
    graph: Graph, x: Array, sources: Array, targets: Array, weights: Array
) -> list[Callable[[], Form]]:
    offsets = np.searchsorted(targets, np.arange(graph.targets + 1)).astype(sources.dtype)
    shape = (graph.targets, graph.sources)
    table, at, starts, scales = (as_torch(array) for array in (x, sources, offsets, weights))
    matrix = scipy.sparse.csr_array((weights, sources, offsets), shape)
    sparse = torch.sparse_csr_tensor(starts, at, scales, shape, check_invariants=False)
    each = scales if graph.weighted else None
    return [
        returning(
            BAG,
            "embedding_bag",
            lambda: torch.embedding_bag(table, at, starts, False, 0, False, each, True)[0],
        ),
        returning(CSR, "PyTorch's CSR product", lambda: sparse @ table),
        returning(CSR, "SciPy's CSR product", lambda: matrix @ x),
    ]


def gather_and_sum(name: str, graph: Graph) -> Workload:
    x, zeros = values(graph.sources, graph.width), empty((graph.targets, graph.width))
    sources = data.indices((graph.edges,), graph.sources, "uniform", graph.index_type, seed=1)
    targets = data.indices((graph.edges,), graph.targets, graph.skew, graph.index_type)
    weights = values(graph.edges) if graph.weighted else np.ones(graph.edges, np.float32)
    zero = np.broadcast_to(np.float32(0), zeros.shape)
    inputs = [x, sources, targets, *([weights] if graph.weighted else [])]
    table, at, to, scales = (as_torch(array) for array in (x, sources, targets, weights))
    rows, loop = as_torch(empty((graph.edges, graph.width))), LOOPS[graph.weighted]
    loop(zeros.copy(), x, *(array[:0] for array in inputs[1:]))

    def with_torch(out: Any) -> None:
        torch.index_select(table, 0, at, out=rows)
        out.zero_().index_add_(0, to, rows.mul_(scales[:, None]) if graph.weighted else rows)

    def with_xla(_: Any, source: Any, starts: Any, ends: Any, *scale: Any) -> list[Any]:
        read = source.at[starts].get(mode="promise_in_bounds")
        return [
            jax.ops.segment_sum(
                read * scale[0][:, None] if scale else read,
                ends,
                graph.targets,
                indices_are_sorted=graph.skew == "sorted",
                mode="promise_in_bounds",
            )
        ]

    # Unpacking a list into a call with a keyword would take longer than a small op.
    def with_optruth(start: Array) -> Callable[[Array], object]:
        if graph.weighted:
            return lambda y: optruth.gather_scatter(start, x, sources, targets, weights, out=y)
        return lambda y: optruth.gather_scatter(start, x, sources, targets, out=y)

    def with_numba() -> Callable[[Array], object]:
        if graph.weighted:
            return lambda y: loop(y, x, sources, targets, weights)
        return lambda y: loop(y, x, sources, targets)

    # The plain loop has the canonical order, and NumPy's ufunc.at is far slower.
    forms = [
        writing(NUMBA, "loop", [zeros], with_numba()),
        writing(OPTRUTH, "gather_scatter", [zeros], with_optruth(zero)),
        writing(STORED_ZEROS, "gather_scatter", [zeros], with_optruth(zeros)),
        writing(PYTORCH, "index_select + index_add_", [zeros], with_torch),
        xla("segment_sum", [zeros], inputs, with_xla),
    ]
    if graph.skew == "sorted":
        forms += _specialists(graph, x, sources, targets, weights)
    return Workload(name, 0, forms, close_to_sum_of(int(np.bincount(targets).max())))
