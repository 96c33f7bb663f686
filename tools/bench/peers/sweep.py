"""Workloads drawn at random, from what models and data pipelines do."""

import math
import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

import along_axis
import graphs
import ml_dtypes
import moves
import numpy as np
import pointwise
import pools
import reductions
import strided
from along_axis import Indexing
from forms import Workload

T = TypeVar("T")
Maker = Callable[[], Workload]
TYPES = {
    "f32": np.float32,
    "bf16": ml_dtypes.bfloat16,
    "f16": np.float16,
    "f64": np.float64,
    "s32": np.int32,
    "s64": np.int64,
    "u8": np.uint8,
}
WIDTHS = [1, 2, 3, 4, 6, 7, 8, 12, 16, 24, 32, 50, 64, 100, 128, 192, 256, 512, 768, 1024, 4096]


class Draw:
    """One workload's choices. Its largest tensor has about `size` elements."""

    def __init__(self, seed: int, number: int, largest: float) -> None:
        self.random = random.Random(f"{seed}/{number}")
        self.size = self.spread(1e3, largest)

    def spread(self, low: float, high: float) -> int:
        """As likely in each decade."""
        return max(round(low * math.pow(high / low, self.random.random())), 1)

    def among(self, choices: Sequence[T], *weights: float) -> T:
        return self.random.choices(choices, weights or None)[0]

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def float_type(self) -> str:
        return self.among(["f32", "bf16", "f16", "f64"], 14, 3, 2, 1)

    def any_type(self) -> str:
        return self.among(["s32", "s64", "u8"]) if self.chance(0.15) else self.float_type()

    def width(self, least: int = 1, most: int = 4096) -> int:
        return self.among(
            [w for w in WIDTHS if least <= w <= max(min(most, self.size // 8), least)]
        )

    def skew(self) -> str:
        return self.among(["uniform", "sorted", "Zipf 1", "Zipf 1.3", "hot"], 8, 3, 2, 2, 1)

    def limit(self, most: float) -> None:
        """For an op on which some peer would take minutes."""
        if self.size > most:
            self.size = self.spread(most / 10, most)

    def images(self, least: int = 7) -> tuple[int, int, int]:
        """The batch, the channels and the side."""
        sides = [s for s in (7, 14, 28, 56, 112, 224) if s >= least]
        side = self.among([s for s in sides if 3 * s * s <= self.size] or sides[:1])
        channels = self.among(
            [c for c in (3, 16, 32, 64, 128, 256, 512) if c * side**2 <= self.size] or [3]
        )
        return max(self.size // (channels * side**2), 1), channels, side


def _indexing(draw: Draw, dtype: str) -> tuple[str, Indexing]:
    layout = draw.among(["rows", "columns", "batched rows", "elements"], 11, 2, 2, 4)
    width = draw.width(1 if layout == "rows" else 2, 64 if layout == "batched rows" else 4096)
    most = draw.size // width
    fewer = max(most // draw.spread(1, 100), 2)
    extent, count = (most, fewer) if draw.chance(0.35) else (fewer, most)
    if layout == "rows":
        given = Indexing((extent, width) if width > 1 else (extent,), 0, count)
    elif layout == "columns":
        given = draw.among(
            [Indexing((width, extent), 1, count), Indexing((most, width), 1, draw.spread(1, width))]
        )
    elif layout == "batched rows":
        batch = draw.spread(2, max(min(fewer // 2, 512), 2))
        given = Indexing(
            (batch, max(extent // batch, 1), width), 1, max(count // batch, 1), "batched"
        )
    else:
        given = draw.among(
            [
                Indexing((most, width), 1, draw.spread(width / 8, width), "each"),
                Indexing((extent, width), 0, count, "each"),
            ]
        )
    given.skew, given.dtype = draw.skew(), TYPES[dtype]
    given.index_type = draw.among([np.int32, np.int64])
    return (
        f"{layout}: {given.count:,} on axis {given.axis} of {dtype}{list(given.shape)}, {given.skew}",
        given,
    )


def _gather(draw: Draw) -> Maker:
    name, given = _indexing(draw, draw.any_type())
    allocates, is_view = draw.chance(0.3), len(given.shape) > 1 and draw.chance(0.12)
    name += ", a view" * is_view + ", a new array" * allocates
    return partial(along_axis.take, f"gather {name}", given, allocates, is_view)


def _scatter(draw: Draw) -> Maker:
    combiner = draw.among(["add", "maximum", "replace"], 7, 1.5, 1.5)
    name, given = _indexing(draw, "s32" if draw.chance(0.08) else draw.float_type())
    return partial(along_axis.put, f"scatter {combiner} {name}", given, combiner)


def _graph(draw: Draw) -> Maker:
    width = draw.width(8, 256)
    edges = draw.size // width
    targets = max(edges // draw.spread(3, 100), 1)
    sources = targets if draw.chance(0.5) else draw.spread(edges / 30, edges)
    skew, weighted = draw.among(["sorted", "uniform", "Zipf 1"], 5, 4, 1), draw.chance(0.3)
    name = f"gather_scatter {edges:,} edges of {width} from {sources:,} to {targets:,}, {skew}"
    graph = graphs.Graph(
        sources, targets, edges, width, skew, weighted, draw.among([np.int32, np.int64])
    )
    return partial(graphs.gather_and_sum, name + ", weighted" * weighted, graph)


def _transpose(draw: Draw) -> Maker:
    dtype, (batch, channels, side) = draw.any_type(), draw.images()
    width, heads = draw.width(2), draw.among([4, 8, 12])
    shape, order = draw.among(
        [
            ((draw.size // width, width), (1, 0)),
            ((math.isqrt(draw.size),) * 2, (1, 0)),
            ((batch, side, side, channels), (0, 3, 1, 2)),
            ((batch, channels, side, side), (0, 2, 3, 1)),
            ((2, max(draw.size // (128 * heads), 1), heads, 64), (0, 2, 1, 3)),
        ]
    )
    return partial(
        strided.transpose,
        f"transpose {dtype}{list(shape)} by {list(order)}",
        shape,
        order,
        TYPES[dtype],
    )


def _move(draw: Draw) -> Maker:
    dtype, width, axis = draw.any_type(), draw.width(2), draw.among([0, 1])
    shape, kind = (draw.size // width, width), TYPES[dtype]
    of = f"{dtype}{list(shape)}"
    cut = draw.among([slice(0, width // 2), slice(1, width), slice(0, width, 2)])
    pieces, (batch, channels, side) = draw.among([2, 2, 3, 8]), draw.images()
    piece, image = (max(shape[0] // pieces, 1), width), (batch, channels, side, side)
    cache, tokens = (draw.among([1, 4]), 8, max(draw.size // 2048, 2), 64), draw.among([1, 1, 2])
    makers: list[Maker] = [
        partial(
            moves.concatenate,
            f"concatenate {pieces} of {dtype}{list(piece)} on axis {axis}",
            [piece] * pieces,
            axis,
            kind,
        ),
        partial(
            strided.slice_of,
            f"slice {of} to columns {cut.start}:{cut.stop}:{cut.step or 1}",
            shape,
            (slice(None), cut),
            kind,
        ),
        partial(strided.pad, f"pad {dtype}{list(image)} by 1", image, (0, 0, 1, 1), kind),
        partial(
            strided.update_cache,
            f"update {tokens} tokens of {dtype}{list(cache)}",
            cache,
            tokens,
            kind,
        ),
        partial(strided.broadcast, f"broadcast axis {axis} to {of}", shape, axis, kind),
        partial(strided.reverse, f"reverse axis {axis} of {of}", shape, axis, kind),
    ]
    return draw.among(makers, 4, 2, 2, 2, 1, 1)


def _pointwise(draw: Draw) -> Maker:
    dtype, size, which = draw.float_type(), draw.size, draw.among(list(pointwise.FUNCTIONS))
    source, to = draw.among(
        [
            ("f32", "bf16"),
            ("bf16", "f32"),
            ("f32", "f16"),
            ("f16", "f32"),
            ("u8", "f32"),
            ("s64", "s32"),
            ("s32", "f32"),
            ("f32", "s32"),
            ("f64", "f32"),
        ]
    )
    allocates, counter = draw.chance(0.3), draw.among(["s32", "s64"])
    makers: list[Maker] = [
        partial(
            pointwise.function,
            f"{which} {dtype}[{size}]" + ", a new array" * allocates,
            which,
            size,
            TYPES[dtype],
            allocates,
        ),
        partial(pointwise.clamp, f"clamp {dtype}[{size}]", size, TYPES[dtype]),
        partial(pointwise.compare, f"compare {dtype}[{size}]", size, TYPES[dtype]),
        partial(moves.select, f"select f32[{size}]", size),
        partial(
            pointwise.convert, f"convert {source}[{size}] to {to}", size, TYPES[source], TYPES[to]
        ),
        partial(pointwise.iota, f"iota {counter}[{size}]", size, TYPES[counter]),
    ]
    return draw.among(makers, 6, 1.5, 1, 1, 5, 1)


def _reduce(draw: Draw) -> Maker:
    dtype, width, (batch, channels, side) = draw.float_type(), draw.width(3), draw.images()
    matrix, combiner = (draw.size // width, width), draw.among(["add", "maximum"], 2, 1)
    shape, axes = draw.among(
        [
            (matrix, (1,)),
            (matrix, (0,)),
            ((draw.size,), (0,)),
            ((batch, channels, side, side), (0, 2, 3)),
            ((batch, side, side, channels), (1, 2)),
        ],
        5,
        3,
        1,
        1,
        1,
    )
    # The canonical order of a few long sums is one chain each, which nobody would choose for speed.
    results = int(np.prod([n for axis, n in enumerate(shape) if axis not in axes]))
    order = "any" if combiner == "add" and results < 32 else "canonical"
    name = f"reduce {combiner} {dtype}{list(shape)} over {list(axes)}" + ", any order" * (
        order == "any"
    )
    return partial(reductions.reduce, name, shape, axes, combiner, TYPES[dtype], order)


def _pool(draw: Draw) -> Maker:
    draw.limit(3e7)
    (batch, channels, side), first_axis = draw.images(), draw.among([1, 2])
    shape = (batch, side, side, channels) if first_axis == 1 else (batch, channels, side, side)
    size, stride = draw.among([(2, 2), (3, 2), (3, 1), (5, 1), (min(side, 14),) * 2], 4, 4, 2, 1, 1)
    name = f"{list(shape)}, {size}x{size}/{stride}, {'NHWC' if first_axis == 1 else 'NCHW'}"
    if draw.chance(0.4):
        return partial(pools.gradient, f"pool gradient {name}", shape, first_axis, size, stride)
    combiner = draw.among(["maximum", "add"], 2, 1)
    return partial(
        pools.forward, f"pool {combiner} {name}", shape, first_axis, size, stride, combiner
    )


def _sort(draw: Draw) -> Maker:
    which = draw.among(["sort", "argsort", "top_k"])
    draw.limit(1e8 if which == "top_k" else 1e7)
    length = draw.size if draw.chance(0.25) else draw.spread(16, min(draw.size, 128_000))
    shape = (draw.size // length, length)
    dtype = draw.among(
        ["f32", "f64", "s32", "s64"] if which != "top_k" else ["f32", "bf16"],
        *([] if which == "top_k" else [6, 1, 1, 2]),
    )
    name = f"{which} {dtype}{list(shape)}"
    if which == "top_k":
        k = draw.among([k for k in (1, 2, 5, 8, 50, 100, 1000) if 4 * k <= length])
        return partial(reductions.top_k, f"{name}, k={k}", shape, k, TYPES[dtype])
    return partial(getattr(reductions, which), name, shape, TYPES[dtype])


FAMILIES: dict[str, tuple[Callable[[Draw], Maker], float]] = {
    "gather": (_gather, 19),
    "scatter": (_scatter, 22),
    "gather_scatter": (_graph, 9),
    "transpose": (_transpose, 5),
    "other moves": (_move, 10),
    "pointwise": (_pointwise, 13),
    "reduce": (_reduce, 8),
    "pools": (_pool, 7),
    "sort and top_k": (_sort, 7),
}


def drawn_workloads(seed: int, count: int, largest: float) -> list[tuple[str, Any]]:
    """Each one's family, and a partial whose first argument is its name."""
    drawn = []
    for number in range(count):
        draw = Draw(seed, number, largest)
        family = draw.among(list(FAMILIES), *(weight for _, weight in FAMILIES.values()))
        drawn.append((family, FAMILIES[family][0](draw)))
    return drawn
