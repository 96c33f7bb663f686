"""Fixed lists of workloads: shapes on which a simple kernel is slow, and graphs of each width."""

from functools import partial

import along_axis
import graphs
import ml_dtypes
import numpy as np
import pointwise
import pools
import reductions
import strided
from along_axis import Indexing
from forms import Workload
from graphs import Graph

MILLION = 1_000_000


def awkward_workloads() -> list["partial[Workload]"]:
    take, put = along_axis.take, along_axis.put
    narrow, square = (65_536, 16), (1024, 1024)
    return [
        partial(
            take,
            "gather 512 rows of the view `table[:, :64]`",
            Indexing((200_000, 64), 0, 512),
            is_view=True,
        ),
        partial(take, "gather 3 columns of [200000, 8]", Indexing((200_000, 8), 1, 3)),
        partial(
            take,
            "gather 20,000 rows of 64 to a new array",
            Indexing((50_000, 64), 0, 20_000),
            allocates=True,
        ),
        partial(take, "gather 200,000 rows of 3", Indexing((50_000, 3), 0, 200_000)),
        *(
            partial(
                make,
                f"{verb} along axis {axis} of {list(shape)}",
                Indexing(shape, axis, shape[axis], "each"),
            )
            for verb, make in (("gather", take), ("scatter_add", put))
            for shape, axis in ((narrow, 1), (square, 0), (square, 1))
        ),
        partial(
            put, "add 200,000 f16 rows of 3", Indexing((20_000, 3), 0, 200_000, dtype=np.float16)
        ),
        partial(put, "maximum of 1,000,000 scalars", Indexing((10_000,), 0, MILLION), "maximum"),
        partial(put, "maximum of 200,000 rows of 4", Indexing((20_000, 4), 0, 200_000), "maximum"),
        *(
            partial(
                put,
                f"add 200,000 rows of {width}, {skew}",
                Indexing((20_000, width), 0, 200_000, skew=skew),
            )
            for width, skew in (
                (4, "Zipf 1.3"),
                (4, "sorted"),
                (2, "uniform"),
                (7, "uniform"),
                (64, "hot"),
                (64, "Zipf 1.3"),
            )
        ),
        partial(
            put,
            "add 150,000 rows of 192 into 40,000, Zipf 1.3",
            Indexing((40_000, 192), 0, 150_000, skew="Zipf 1.3"),
        ),
        partial(
            put, "add 64 batches of 2,000 rows of 4", Indexing((64, 500, 4), 1, 2000, "batched")
        ),
        *(
            partial(
                graphs.gather_and_sum,
                f"gather and sum 400,000 rows of {width}",
                Graph(50_000, 10_000, 400_000, width, "sorted"),
            )
            for width in (16, 64)
        ),
        partial(strided.update_cache, "dynamic_update_slice of one token", (1, 8, 2048, 64), 1),
        partial(
            strided.transpose,
            "transpose u8 NHWC to NCHW, 3 channels",
            (16, 224, 224, 3),
            (0, 3, 1, 2),
            np.uint8,
        ),
        partial(strided.transpose, "transpose 1024x1024", square, (1, 0)),
        partial(pools.gradient, "pool gradient, global 14x14, NCHW", (8, 512, 14, 14), 2, 14, 14),
        partial(pools.gradient, "pool gradient, 13x13/1, NCHW", (2, 128, 32, 32), 2, 13, 1),
        partial(pools.gradient, "pool gradient, 13x13/1, NHWC", (2, 32, 32, 128), 1, 13, 1),
        partial(pools.forward, "max-pool 3x3/2, NHWC", (4, 56, 56, 64), 1, 3, 2),
        partial(pools.forward, "max-pool 3x3/2, NCHW", (4, 64, 56, 56), 2, 3, 2),
        partial(pointwise.clamp, "clamp 1,000,000", MILLION),
        partial(pointwise.function, "negate 1,000,000", "negate", MILLION),
        partial(
            pointwise.convert, "convert 1,000,000 to bf16", MILLION, np.float32, ml_dtypes.bfloat16
        ),
        partial(pointwise.iota, "iota 1,000,000", MILLION),
        partial(reductions.sort, "sort 1,000,000", (MILLION,)),
        partial(reductions.reduce, "sum each column of 1024x1024", square, (0,), "add"),
        partial(reductions.reduce, "sum each row of 1024x1024", square, (1,), "add"),
        partial(reductions.reduce, "sum one row of 1,000,000", (MILLION,), (0,), "add"),
        partial(
            reductions.reduce,
            "sum one row of 1,000,000, any order",
            (MILLION,),
            (0,),
            "add",
            order="any",
        ),
    ]


def graph_workloads() -> list["partial[Workload]"]:
    """400,000 edges between 50,000 nodes."""
    return [
        partial(
            graphs.gather_and_sum,
            f"{'sorted' if skew == 'sorted' else 'unsorted'}, width {width}",
            Graph(50_000, 50_000, 400_000, width, skew),
        )
        for skew in ("sorted", "uniform")
        for width in (16, 32, 64, 128, 256)
    ]
