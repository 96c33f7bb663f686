"""StableHLO's reductions, gather and scatter, in the forms that the lowerings share."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from .._foreign import numpy_type
from .values import Shape, Value, concatenate, integers, is_float, pairs

Combine = Callable[..., Sequence[Value]]


def identity_of(combiner: str, dtype: str) -> float:
    if combiner in ("add", "or"):
        return 0
    if combiner in ("multiply", "and"):
        return 1
    if is_float(dtype):
        return -math.inf if combiner == "maximum" else math.inf
    if dtype == "pred":
        return combiner == "minimum"
    limits = np.iinfo(numpy_type(dtype))
    return limits.min if combiner == "maximum" else limits.max


@dataclass
class Fold:
    """Several operands that are combined together, with the init of each."""

    operands: list[Value]
    inits: list[float]
    combine: Combine

    def emit(self, op: str, shape: Shape, /, **attributes: object) -> list[Value]:
        block, dtypes = self.operands[0].block, [x.dtype for x in self.operands]
        inits = [block.full(init, dtype) for init, dtype in zip(self.inits, dtypes, strict=True)]
        region = block.region(dtypes * 2, self.combine)
        results = [(dtype, shape) for dtype in dtypes]
        return block.emit_many(op, self.operands + inits, results, region, **attributes)

    def over_axes(self, axes: Sequence[int]) -> list[Value]:
        shape = tuple(n for axis, n in enumerate(self.operands[0].shape) if axis not in axes)
        return self.emit("reduce", shape, dimensions=integers(sorted(axes)))

    def along(self, axis: int) -> list[Value]:
        """Each element with all those before it."""
        first, *others = self.operands[0].shape[axis:]
        return self.over_windows(
            [Window(first, first, low=first - 1), *(Window(1, n) for n in others)]
        )

    def over_windows(self, windows: Sequence["Window"]) -> list[Value]:
        """Of the last axes."""
        extents = self.operands[0].shape
        windows = [Window(1, n) for n in extents[: len(extents) - len(windows)]] + list(windows)
        return self.emit(
            "reduce_window",
            tuple(each.count for each in windows),
            window_dimensions=integers(each.size for each in windows),
            window_strides=integers(each.stride for each in windows),
            window_dilations=integers(each.dilation for each in windows),
            padding=pairs([each.padding(n) for each, n in zip(windows, extents, strict=True)]),
        )


@dataclass
class Window:
    """On one axis."""

    size: int
    count: int
    stride: int = 1
    low: int = 0
    dilation: int = 1

    def padding(self, extent: int) -> tuple[int, int]:
        """What gives exactly `count` windows. The high end may be cropped."""
        reach = (self.count - 1) * self.stride + (self.size - 1) * self.dilation + 1
        high = reach - extent - self.low
        return self.low, 0 if -self.stride < high < 0 else high


def plain(x: Value, combiner: str) -> Fold:
    return Fold([x], [identity_of(combiner, x.dtype)], lambda a, b: [a.apply(combiner, b)])


def reduce(x: Value, combiner: str, axes: Sequence[int]) -> Value:
    return plain(x, combiner).over_axes(axes)[0] if axes else x


def running(x: Value, combiner: str, axis: int) -> Value:
    return plain(x, combiner).along(axis)[0] if x.size else x


def with_position(x: Value, positions: Value, combiner: str, last_nan: bool = False) -> Fold:
    """The maximum or the minimum, and where it first stands. A NaN beats every number."""

    def combine(a: Value, i: Value, b: Value, j: Value) -> list[Value]:
        keeps = (a > b if combiner == "maximum" else a < b) | (a.equals(b) & (i < j))
        if is_float(x.dtype):
            keeps |= a.is_nan() & (b.equals(b) | (i > j if last_nan else i < j))
        return [keeps.where(a, b), keeps.where(i, j)]

    inits = [identity_of(combiner, x.dtype), identity_of("minimum", positions.dtype)]
    return Fold([x, positions], inits, combine)


def _numbers(kind: str, **fields: object) -> str:
    listed = ", ".join(f"{key} = {value}" for key, value in fields.items() if value != [])
    return f"#stablehlo.{kind}<{listed}>"


@dataclass
class Places:
    """Slices of an operand, which are picked by one index on each of `axes`.

    The picked elements have the shape of an index, which stands after `first` of the operand's
    other axes. With `is_batched`, an index has every axis of the operand, and picks within its line.
    """

    axes: list[int]
    indices: list[Value]
    first: int = 0
    is_batched: bool = False

    def shape_in(self, x: Value) -> Shape:
        rest = [x.shape[axis] for axis in self._other_axes(x) if not self.is_batched]
        return (*rest[: self.first], *self.indices[0].shape, *rest[self.first :])

    def read(self, x: Value) -> Value:
        whole = [] if self.is_batched else self._other_axes(x)
        numbers = _numbers(
            "gather",
            offset_dims=self._window_axes(x),
            collapsed_slice_dims=sorted(self.axes),
            operand_batching_dims=self._batch_axes(x),
            start_indices_batching_dims=self._batch_axes(x),
            start_index_map=self.axes,
            index_vector_dim=self.indices[0].rank,
        )
        return x.block.emit(
            "gather",
            [x, self._vectors()],
            (x.dtype, self.shape_in(x)),
            dimension_numbers=numbers,
            slice_sizes=integers(n if axis in whole else 1 for axis, n in enumerate(x.shape)),
        )

    def write(self, x: Value, updates: Value | float, combiner: str) -> Value:
        """An index out of range is skipped."""
        shape = self.shape_in(x)
        if 0 in shape or x.size == 0:
            return x
        if not isinstance(updates, Value):
            updates = x.block.full(updates, x.dtype, shape)
        numbers = _numbers(
            "scatter",
            update_window_dims=self._window_axes(x),
            inserted_window_dims=sorted(self.axes),
            input_batching_dims=self._batch_axes(x),
            scatter_indices_batching_dims=self._batch_axes(x),
            scatter_dims_to_operand_dims=self.axes,
            index_vector_dim=self.indices[0].rank,
        )
        operands = [x, self._vectors(), updates.to(x.dtype).broadcast(shape)]
        region = x.block.region(
            [x.dtype] * 2, lambda a, b: [b if combiner == "replace" else a.apply(combiner, b)]
        )
        return x.block.emit_many(
            "scatter", operands, [(x.dtype, x.shape)], region, scatter_dimension_numbers=numbers
        )[0]

    def _other_axes(self, x: Value) -> list[int]:
        return [axis for axis in range(x.rank) if axis not in self.axes]

    def _batch_axes(self, x: Value) -> list[int]:
        return self._other_axes(x) if self.is_batched else []

    def _window_axes(self, x: Value) -> list[int]:
        picked = range(self.first, self.first + self.indices[0].rank)
        return [axis for axis in range(len(self.shape_in(x))) if axis not in picked]

    def _vectors(self) -> Value:
        if len(self.indices) == 1:
            return self.indices[0]
        columns = [each.to("s64").reshape((*each.shape, 1)) for each in self.indices]
        return concatenate(columns, self.indices[0].rank)


def slices_at(axis: int, indices: Value) -> Places:
    return Places([axis], [indices], first=axis)
