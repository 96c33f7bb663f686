"""The rows of the table. Data is f32 and indices are uniform, unless a name says otherwise."""

from functools import partial
from math import isqrt
from typing import Any

import ml_dtypes
import moves
import numpy as np
import pools
import scatters
from data import uniform, zipf
from forms import Array, Workload, copy_of

MILLION = 1 << 20


def workloads(scale: float, width: int | None) -> list["partial[Workload]"]:
    """Each has its name as its first argument. `width` replaces that of rows and channels."""

    def n(size: int) -> int:
        return max(round(size * scale), 1)

    def row_scatter(verb: str, count: int, usual: int, extent: int, note: str = "") -> str:
        return f"{verb} {n(count):,} rows of {width or usual} into {n(extent):,}{note}"

    def wide_rows(verb: str, note: str, indices: Array, **options: Any) -> "partial[Workload]":
        name = row_scatter(verb, 131_072, 256, 50_000, note)
        return partial(scatters.rows, name, n(50_000), width or 256, indices, **options)

    def pool(shape: tuple[int, ...], first_axis: int, size: int) -> "partial[Workload]":
        layout = ["window in front", "NHWC", "NCHW"][first_axis]
        name = f"pool gradient {list(shape)}, {size}x{size}/2, {layout}"
        return partial(pools.gradient, name, shape, first_axis, size)

    few, table, wide = n(131_072), n(50_000), width or 256
    many, side = n(8 * MILLION), isqrt(n(16 * MILLION))
    channels, piece = width or 64, width or 16
    return [
        wide_rows("add", "", uniform(few, table)),
        wide_rows("add", ", Zipf", zipf(few, table)),
        wide_rows("add", ", bf16", uniform(few, table), dtype=ml_dtypes.bfloat16),
        wide_rows("replace", "", uniform(few, table), combiner="replace"),
        wide_rows("add", ", sorted", copy_of(np.sort(uniform(few, table)))),
        partial(
            scatters.rows,
            row_scatter("add", 2 * MILLION, 16, 200_000),
            n(200_000),
            width or 16,
            uniform(n(2 * MILLION), n(200_000)),
        ),
        partial(
            scatters.rows,
            row_scatter("maximum of", 500_000, 64, 200_000),
            n(200_000),
            width or 64,
            uniform(n(500_000), n(200_000)),
            "maximum",
        ),
        *(
            partial(
                scatters.along_last_axis,
                f"add {many:,} scalars into {bins:,}",
                (bins,),
                uniform(many, bins),
            )
            for bins in (256, side * side)
        ),
        *(
            partial(
                scatters.by_two_indices,
                f"add {many:,} scalars into {extent}x{extent}",
                extent,
                uniform(many, extent * extent),
            )
            for extent in (16, side)
        ),
        partial(
            scatters.along_last_axis,
            f"add {few:,} columns of {wide} into {table:,}",
            (wide, table),
            uniform(few, table),
        ),
        partial(moves.gather, f"gather {few:,} rows of {wide} from {table:,}", (table, wide), few),
        partial(
            moves.gather, f"gather {many:,} scalars from {side * side:,}", (side * side,), many
        ),
        pool((n(16), 112, 112, channels), 1, 3),
        pool((n(16), 112, 112, channels), 1, 2),
        pool((n(16), channels, 112, 112), 2, 3),
        pool((7, 7, n(256), width or 128), 0, 3),
        partial(moves.concatenate, f"concatenate two [{n(8192)}, 1024]", [(n(8192), 1024)] * 2, 1),
        partial(
            moves.concatenate,
            f"concatenate [{n(4 * MILLION)}, 3] with [{n(4 * MILLION)}, 1]",
            [(n(4 * MILLION), 3), (n(4 * MILLION), 1)],
            1,
        ),
        partial(
            moves.concatenate,
            f"concatenate 256 of [{n(4096)}, {piece}]",
            [(n(4096), piece)] * 256,
            1,
        ),
        partial(moves.where, f"where on {side}x{side}, 30% true", side, side),
        partial(moves.select, f"select on {side}x{side}", side, side),
        partial(
            moves.unstack,
            f"unstack [{n(16 * MILLION) // (width or 4)}, {width or 4}] on the last axis",
            n(16 * MILLION) // (width or 4),
            width or 4,
        ),
    ]
