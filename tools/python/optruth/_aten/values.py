"""Writes StableHLO text, one op at a time, with NumPy's broadcasting."""

from __future__ import annotations

import json
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .._foreign import numpy_type

Shape = tuple[int, ...]
Type = tuple[str, Shape]


def type_text(dtype: str, shape: Shape) -> str:
    element = {"p": "i1", "s": "i" + dtype[1:], "u": "ui" + dtype[1:]}.get(dtype[0], dtype)
    if dtype.startswith(("f8", "f4")):
        element = "f" + dtype[1:].upper()
    return f"tensor<{''.join(f'{extent}x' for extent in shape)}{element}>"


def integers(values: Iterable[int]) -> str:
    listed = ", ".join(map(str, values))
    return f"array<i64: {listed}>" if listed else "array<i64>"


def pairs(values: Sequence[tuple[int, int]]) -> str:
    return f"dense<{[list(pair) for pair in values]}> : tensor<{len(values)}x2xi64>"


def is_float(dtype: str) -> bool:
    return dtype[0] in "fb"


def working_type(dtype: str) -> str:
    """PyTorch computes in this type, and rounds once."""
    return "f32" if is_float(dtype) and dtype != "f64" else dtype


def _scalar_text(number: float, dtype: str) -> str:
    if dtype == "pred":
        return "true" if number else "false"
    with np.errstate(over="ignore"):
        value = np.asarray(number).astype(numpy_type(dtype))
    if not is_float(dtype):
        return str(value)
    if math.isfinite(value):
        return np.format_float_scientific(float(value), trim="0")
    return "0x" + value.tobytes()[::-1].hex().upper()


class Block:
    """The ops of a function or a region."""

    def __init__(self, prefix: str = "") -> None:
        self.lines: list[str] = []
        self.location = ""
        self._prefix = prefix

    def locate(self, op_name: str, file: str, line: int) -> None:
        """Says where the ops that follow come from."""
        quoted = [json.dumps(text, ensure_ascii=False) for text in (op_name, file)]
        self.location = f" loc({quoted[0]}({quoted[1]}:{line}:0))" if file else f" loc({quoted[0]})"

    def emit_many(
        self,
        op: str,
        operands: Sequence[Value],
        results: Sequence[Type],
        region: str = "",
        **attributes: object,
    ) -> list[Value]:
        name = f"%{self._prefix}{len(self.lines)}"
        listed = ", ".join(f"{key} = {value}" for key, value in attributes.items())
        self.lines.append(
            f"{name}{f':{len(results)}' if len(results) > 1 else ''} = "
            f'"{op if "." in op else "stablehlo." + op}"({", ".join(x.name for x in operands)})'
            f"{region}{f' {{{listed}}}' if listed else ''} : "
            f"({', '.join(x.type for x in operands)}) -> "
            f"({', '.join(type_text(*result) for result in results)}){self.location}"
        )
        return [
            Value(self, f"{name}#{i}" if len(results) > 1 else name, dtype, tuple(shape))
            for i, (dtype, shape) in enumerate(results)
        ]

    def emit(
        self, op: str, operands: Sequence[Value], result: Type, /, **attributes: object
    ) -> Value:
        return self.emit_many(op, operands, [result], "", **attributes)[0]

    def full(self, number: float, dtype: str, shape: Shape = ()) -> Value:
        literal = f"dense<{_scalar_text(number, dtype)}> : {type_text(dtype, shape)}"
        return self.emit("constant", [], (dtype, shape), value=literal)

    def constant(self, values: ArrayLike, dtype: str) -> Value:
        if dtype == "pred":
            return self.constant(values, "s8").to("pred")
        array = np.asarray(values).astype(numpy_type(dtype))
        if array.size <= 1:
            return self.full(array.item() if array.size else 0, dtype, array.shape)
        literal = f'dense<"0x{array.tobytes().hex().upper()}"> : {type_text(dtype, array.shape)}'
        return self.emit("constant", [], (dtype, array.shape), value=literal)

    def iota(self, shape: Shape, axis: int, dtype: str = "s64") -> Value:
        return self.emit("iota", [], (dtype, shape), iota_dimension=f"{axis} : i64")

    def region(self, dtypes: Sequence[str], body: Callable[..., Sequence[Value]]) -> str:
        """A computation on scalars of those types."""
        inner = Block(f"r{len(self.lines)}_")
        arguments = [Value(inner, f"%{inner._prefix}x{i}", t, ()) for i, t in enumerate(dtypes)]
        results = body(*arguments)
        lines = [
            f" ({{\n  ^bb0({', '.join(f'{x.name}: {x.type}' for x in arguments)}):",
            *inner.lines,
            f'"stablehlo.return"({", ".join(x.name for x in results)}) : '
            f"({', '.join(x.type for x in results)}) -> ()\n  }})",
        ]
        return "\n    ".join(lines)


@dataclass(frozen=True, eq=False)
class Value:
    block: Block
    name: str
    dtype: str
    shape: Shape

    @property
    def type(self) -> str:
        return type_text(self.dtype, self.shape)

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    def axis(self, dim: int) -> int:
        return dim % max(self.rank, 1)

    def resized(self, axis: int, extent: int) -> Shape:
        return (*self.shape[:axis], extent, *self.shape[axis + 1 :])

    def to(self, dtype: str) -> Value:
        if dtype == self.dtype:
            return self
        return self.block.emit("convert", [self], (dtype, self.shape))

    def widened(self) -> Value:
        return self.to(working_type(self.dtype))

    def reshape(self, shape: Sequence[int]) -> Value:
        if tuple(shape) == self.shape:
            return self
        return self.block.emit("reshape", [self], (self.dtype, tuple(shape)))

    def at_least_1d(self) -> Value:
        return self.reshape(self.shape or (1,))

    def broadcast(self, shape: Sequence[int], axes: Sequence[int] | None = None) -> Value:
        """Its own axes become `axes`, or else the last ones."""
        last = list(range(len(shape) - self.rank, len(shape)))
        axes = last if axes is None else list(axes)
        if tuple(shape) == self.shape and axes == last:
            return self
        result = (self.dtype, tuple(shape))
        return self.block.emit(
            "broadcast_in_dim", [self], result, broadcast_dimensions=integers(axes)
        )

    def transpose(self, order: Sequence[int]) -> Value:
        if list(order) == list(range(self.rank)):
            return self
        result = (self.dtype, tuple(self.shape[axis] for axis in order))
        return self.block.emit("transpose", [self], result, permutation=integers(order))

    def reverse(self, axes: Iterable[int]) -> Value:
        result = (self.dtype, self.shape)
        return self.block.emit("reverse", [self], result, dimensions=integers(axes))

    def slice(self, ranges: Sequence[range]) -> Value:
        """Of the first axes."""
        whole = [range(extent) for extent in self.shape]
        ranges = [each or range(0) for each in (*ranges, *whole[len(ranges) :])]
        if ranges == whole:
            return self
        return self.block.emit(
            "slice",
            [self],
            (self.dtype, tuple(map(len, ranges))),
            start_indices=integers(each.start for each in ranges),
            limit_indices=integers(each.stop for each in ranges),
            strides=integers(each.step for each in ranges),
        )

    def narrow(self, axis: int, kept: range) -> Value:
        return self.slice([*map(range, self.shape[:axis]), kept])

    def pad(self, amounts: Sequence[tuple[int, int, int]], fill: float = 0) -> Value:
        """Of the last axes: the low end, the high end, and between the elements."""
        amounts = [(0, 0, 0)] * (self.rank - len(amounts)) + list(amounts)
        shape = tuple(
            low + high + extent + max(extent - 1, 0) * between
            for extent, (low, high, between) in zip(self.shape, amounts, strict=True)
        )
        return self.block.emit(
            "pad",
            [self, self.block.full(fill, self.dtype)],
            (self.dtype, shape),
            edge_padding_low=integers(each[0] for each in amounts),
            edge_padding_high=integers(each[1] for each in amounts),
            interior_padding=integers(each[2] for each in amounts),
        )

    def apply(self, op: str, *others: Operand) -> Value:
        operands = aligned(self, *others)
        return self.block.emit(op, operands, (self.dtype, operands[0].shape))

    def compare(self, direction: str, other: Operand) -> Value:
        operands = aligned(self, other)
        return self.block.emit(
            "compare",
            operands,
            ("pred", operands[0].shape),
            comparison_direction=f"#stablehlo<comparison_direction {direction}>",
        )

    def where(self, if_true: Operand, if_false: Operand) -> Value:
        branches = aligned(if_true, if_false)
        shape = np.broadcast_shapes(self.shape, branches[0].shape)
        operands = [x.broadcast(shape) for x in (self, *branches)]
        return self.block.emit("select", operands, (branches[0].dtype, shape))

    def equals(self, other: Operand) -> Value:
        return self.compare("EQ", other)

    def differs(self, other: Operand) -> Value:
        return self.compare("NE", other)

    def is_nan(self) -> Value:
        return self.differs(self)

    def __lt__(self, other: Operand) -> Value:
        return self.compare("LT", other)

    def __le__(self, other: Operand) -> Value:
        return self.compare("LE", other)

    def __gt__(self, other: Operand) -> Value:
        return self.compare("GT", other)

    def __ge__(self, other: Operand) -> Value:
        return self.compare("GE", other)

    def __add__(self, other: Operand) -> Value:
        return self.apply("add", other)

    def __sub__(self, other: Operand) -> Value:
        return self.apply("subtract", other)

    def __mul__(self, other: Operand) -> Value:
        return self.apply("multiply", other)

    def __truediv__(self, other: Operand) -> Value:
        return self.apply("divide", other)

    def __and__(self, other: Operand) -> Value:
        return self.apply("and", other)

    def __or__(self, other: Operand) -> Value:
        return self.apply("or", other)

    def __invert__(self) -> Value:
        return self.apply("not")


Operand = Value | float


def aligned(*operands: Operand) -> list[Value]:
    """In one shape. A number takes the type of the first value."""
    values = [x for x in operands if isinstance(x, Value)]
    shape = np.broadcast_shapes(*(x.shape for x in values))
    return [
        x.broadcast(shape)
        if isinstance(x, Value)
        else values[0].block.full(x, values[0].dtype, shape)
        for x in operands
    ]


def concatenate(parts: Sequence[Value], axis: int) -> Value:
    if len(parts) == 1:
        return parts[0]
    shape = parts[0].resized(axis, sum(part.shape[axis] for part in parts))
    result = (parts[0].dtype, shape)
    return parts[0].block.emit("concatenate", parts, result, dimension=f"{axis} : i64")
