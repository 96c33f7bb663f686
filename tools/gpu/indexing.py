"""Gathers and scatters along one axis of a table."""

import math
from dataclasses import dataclass
from functools import partial
from typing import Any

import jax
import torch
from bridge import Call
from contenders import deterministic
from workloads import ANY_ORDER, CANONICAL, PEERS, Goal, Workload, beside_peers, describe, values

# A sum of so many random signs stays far below 256, up to which bf16 counts exactly.
MOST_SIGNS = 1000
XLA_SCATTERS = {
    "add": jax.lax.scatter_add,
    "maximum": jax.lax.scatter_max,
    "replace": jax.lax.scatter,
}


@dataclass
class Indexing:
    """`count` places on `axis`: one list for all other axes, or an index for each element."""

    shape: tuple[int, ...]
    axis: int
    count: int
    for_each_element: bool = False
    skew: str = "uniform"
    dtype: torch.dtype = torch.float32
    index_type: torch.dtype = torch.int64

    @property
    def windows_shape(self) -> tuple[int, ...]:
        return (*self.shape[: self.axis], self.count, *self.shape[self.axis + 1 :])

    @property
    def other_axes(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Those of the windows, and the batching ones."""
        others = tuple(axis for axis in range(len(self.shape)) if axis != self.axis)
        return ((), others) if self.for_each_element else (others, ())

    def indices(self) -> torch.Tensor:
        extent = self.shape[self.axis]
        shape = self.windows_shape if self.for_each_element else (self.count,)
        if self.skew == "Zipf":
            shares = (1 / torch.arange(1, extent + 1, dtype=torch.float64)).cumsum(0)
            ranks = torch.searchsorted(shares, shares[-1] * torch.rand(shape, dtype=torch.float64))
        else:
            ranks = torch.randint(min(extent, 100) if self.skew == "100 targets" else extent, shape)
        places = torch.randperm(extent)[ranks.clamp(0, extent - 1)]
        if self.skew == "sorted":
            places = places.sort(self.axis if self.for_each_element else 0).values
        return places.to(torch.int64 if self.for_each_element else self.index_type).contiguous()

    def name(self, verb: str, table: torch.Tensor) -> str:
        what = "elements" if self.for_each_element else "slices"
        return f"{verb} {self.count} {what} on axis {self.axis} of {describe(table)}, {self.skew}"


def gather(given: Indexing) -> Workload:
    table, at, axes = values(given.shape, given.dtype), given.indices(), (given.axis,)
    windows, batching = given.other_axes
    sizes = tuple(extent if axis in windows else 1 for axis, extent in enumerate(given.shape))
    attributes = {
        "offset_dims": windows,
        "collapsed_slice_dims": axes,
        "start_index_map": axes,
        "index_vector_dim": at.ndim,
        "slice_sizes": sizes,
        "operand_batching_dims": batching,
        "start_indices_batching_dims": batching,
    }
    numbers = jax.lax.GatherDimensionNumbers(windows, axes, axes, batching, batching)
    select = torch.gather if given.for_each_element else torch.index_select
    return beside_peers(
        given.name("gather", table),
        Call("gather", [table, at], attributes),
        lambda x, i: select(x, given.axis, i),
        lambda x, i: jax.lax.gather(x, i[..., None], numbers, sizes, mode="promise_in_bounds"),
    )


def _updates(given: Indexing, combiner: str, at: torch.Tensor) -> torch.Tensor:
    """They give one result in any order."""
    if combiner == "maximum":
        return values(given.windows_shape, given.dtype)
    if combiner == "replace":
        table = values(given.shape, given.dtype)
        return (table.gather if given.for_each_element else table.index_select)(given.axis, at)
    signs = 2 * torch.randint(2, given.windows_shape, dtype=torch.int8) - 1
    if given.dtype.itemsize == 2:
        lines = math.prod(at.shape) // given.count
        longest_chain = int(at.flatten().bincount().max()) / lines
        signs *= torch.rand(signs.shape) < MOST_SIGNS / longest_chain
    return signs.to(given.dtype)


def _in_pytorch(
    given: Indexing, combiner: str, x: torch.Tensor, at: torch.Tensor, updates: torch.Tensor
) -> torch.Tensor:
    arguments = (given.axis, at, updates)
    if combiner == "maximum":
        return (x.scatter_reduce if given.for_each_element else x.index_reduce)(*arguments, "amax")
    if combiner == "replace":
        return (x.scatter_ if given.for_each_element else x.index_copy_)(*arguments)
    return (x.scatter_add_ if given.for_each_element else x.index_add_)(*arguments)


def scatter(given: Indexing, combiner: str) -> Workload:
    table, at, axes = torch.zeros(given.shape, dtype=given.dtype), given.indices(), (given.axis,)
    if combiner == "replace":
        at = at.long()  # index_copy_ takes no other.
    windows, batching = given.other_axes
    attributes = {
        "combiner": combiner,
        "update_window_dims": windows,
        "inserted_window_dims": axes,
        "scatter_dims_to_operand_dims": axes,
        "index_vector_dim": at.ndim,
        "input_batching_dims": batching,
        "scatter_indices_batching_dims": batching,
    }
    numbers = jax.lax.ScatterDimensionNumbers(windows, axes, axes, batching, batching)

    def in_xla(x: Any, i: Any, updates: Any) -> Any:
        return XLA_SCATTERS[combiner](x, i[..., None], updates, numbers, mode="drop")

    # In place, no update would beat the maxima that the first run left.
    in_place = combiner != "maximum"
    call = Call("scatter", [table, at, _updates(given, combiner, at)], attributes, in_place)
    workload = beside_peers(
        given.name(f"scatter {combiner}", table),
        call,
        partial(_in_pytorch, given, combiner),
        in_xla,
    )
    # There the peers race, and keep no order.
    if combiner == "replace" or (combiner == "add" and given.dtype.is_floating_point):
        workload.goals = [Goal(CANONICAL, PEERS, 0.5), Goal(ANY_ORDER, PEERS, 1)]
    return workload


def add_beside_deterministic_pytorch(given: Indexing) -> Workload:
    workload = scatter(given, "add")
    table, at, updates = workload.call.inputs
    rival = "deterministic PyTorch"
    workload.rivals[rival] = deterministic(
        partial(_in_pytorch, given, "add", table.clone(), at, updates)
    )
    workload.goals.insert(0, Goal(CANONICAL, (rival,), 1.5))
    return workload
