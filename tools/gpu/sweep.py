"""Workloads drawn at random, from what models do with the ops that have CUDA kernels."""

import math
import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

import indexing
import moves
import torch
from indexing import Indexing
from workloads import Maker

T = TypeVar("T")
# Below this many elements a run takes a few microseconds, which the method cannot tell apart.
FEWEST_ELEMENTS, MOST_ELEMENTS = 4e6, 1e8
WIDTHS = [1, 2, 3, 4, 7, 8, 16, 32, 50, 64, 100, 128, 256, 768, 1024, 4096]


class Draw:
    """One workload's choices. Its largest tensor has about `size` elements."""

    def __init__(self, seed: int, number: int, shrink: int) -> None:
        self.random = random.Random(f"{seed}/{number}")
        self.size = self.spread(FEWEST_ELEMENTS, MOST_ELEMENTS) // shrink

    def spread(self, low: float, high: float) -> int:
        return max(round(math.exp(self.random.uniform(math.log(low), math.log(high)))), 1)

    def among(self, choices: Sequence[T], *weights: float) -> T:
        return self.random.choices(choices, weights or None)[0]

    def number_type(self) -> torch.dtype:
        return self.among([torch.float32, torch.bfloat16, torch.float16, torch.int32], 9, 6, 2, 1)

    def any_type(self) -> torch.dtype:
        return self.among([self.number_type(), torch.uint8, torch.int64], 18, 1, 1)

    def matrix(self, least_width: int = 2) -> tuple[int, int]:
        width = self.among([width for width in WIDTHS if width >= least_width])
        return self.size // width, width

    def images(self, first_axis: int) -> tuple[int, ...]:
        """NHWC if `first_axis` is 1, and NCHW if it is 2."""
        channels, side = self.among([(3, 224), (64, 112), (64, 56), (128, 28), (256, 14), (512, 7)])
        batch = max(self.size // (channels * side**2), 1)
        return (batch, side, side, channels) if first_axis == 1 else (batch, channels, side, side)


def _indexing(draw: Draw, dtype: torch.dtype) -> Indexing:
    layout = draw.among(["rows", "columns", "elements"], 6, 1, 3)
    most, width = draw.matrix(1 if layout == "rows" else 2)
    fewer = max(most // draw.spread(1, 100), 2)
    extent, count = draw.among([(most, fewer), (fewer, most)], 1, 2)
    if layout == "rows":
        given = Indexing((extent, width), 0, count)
    elif layout == "columns":
        given = Indexing((width, extent), 1, count)
    elif draw.among([0, 1]) == 0:
        given = Indexing((extent, width), 0, count, for_each_element=True)
    else:
        given = Indexing((most, width), 1, draw.spread(width / 4, width), for_each_element=True)
    given.skew = draw.among(["uniform", "sorted", "Zipf"], 4, 1, 2)
    given.dtype, given.index_type = dtype, draw.among([torch.int32, torch.int64])
    return given


def _gather(draw: Draw) -> Maker:
    return partial(indexing.gather, _indexing(draw, draw.any_type()))


def _scatter(draw: Draw) -> Maker:
    combiner = draw.among(["add", "maximum", "replace"], 4, 1, 1)
    return partial(indexing.scatter, _indexing(draw, draw.number_type()), combiner)


def _transpose(draw: Draw) -> Maker:
    heads = draw.among([8, 12, 32])
    choices = [
        (draw.matrix(), (1, 0)),
        (draw.matrix()[::-1], (1, 0)),
        (draw.images(1), (0, 3, 1, 2)),
        (draw.images(2), (0, 2, 3, 1)),
        ((2, draw.size // (128 * heads), heads, 64), (0, 2, 1, 3)),
    ]
    return partial(moves.transpose, *draw.among(choices), draw.any_type())


def _move(draw: Draw) -> Maker:
    dtype, (rows, width), axis = draw.any_type(), draw.matrix(), draw.among([0, 1])
    cut = draw.among([slice(width // 2), slice(1, width), slice(0, width, 2)])
    pieces, first_axis = draw.among([2, 2, 3, 8]), draw.among([1, 2])
    edges = (0, 1, 1, 0) if first_axis == 1 else (0, 0, 1, 1)
    makers: list[Maker] = [
        partial(moves.concatenate, [(max(rows // pieces, 1), width)] * pieces, axis, dtype),
        partial(moves.columns, (rows, width), cut, dtype),
        partial(moves.pad, draw.images(first_axis), edges, dtype),
        partial(moves.reverse, (rows, width), axis, dtype),
        partial(moves.broadcast, (rows, width), axis, dtype),
    ]
    return draw.among(makers, 3, 2, 2, 1, 1)


def _pointwise(draw: Draw) -> Maker:
    op = draw.among(["add", "multiply", "maximum", "compare", "select"])
    return partial(moves.pointwise, op, draw.size, draw.number_type())


def _pool_gradient(draw: Draw) -> Maker:
    first_axis, window = draw.among([1, 2]), draw.among([(2, 2), (3, 2), (3, 1)], 2, 2, 1)
    return partial(moves.pool_gradient, draw.images(first_axis), first_axis, *window)


FAMILIES: dict[Callable[[Draw], Maker], float] = {
    _gather: 5,
    _scatter: 6,
    _transpose: 2,
    _move: 4,
    _pointwise: 1.5,
    _pool_gradient: 1.5,
}


def drawn_workloads(seed: int, count: int, shrink: int) -> list[Maker]:
    draws = [Draw(seed, number, shrink) for number in range(count)]
    return [draw.among(list(FAMILIES), *FAMILIES.values())(draw) for draw in draws]
