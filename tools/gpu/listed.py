"""The fixed workloads of the GPU benchmark."""

from functools import partial

import torch
from indexing import Indexing, add_beside_deterministic_pytorch, gather
from moves import concatenate_beside_a_copy, pool_gradient
from workloads import Maker


def listed_workloads(shrink: int) -> list[Maker]:
    """Leading extents are divided by `shrink`."""

    def scaled(extent: int) -> int:
        return max(extent // shrink, 1)

    def pieces(rows: int, widths: list[int], axis: int) -> Maker:
        return partial(concatenate_beside_a_copy, [(scaled(rows), width) for width in widths], axis)

    rows = partial(Indexing, (scaled(50_000), 256), 0, scaled(131_072))
    images = (scaled(16), 112, 112, 64)
    return [
        *(
            partial(add_beside_deterministic_pytorch, rows(skew=skew, dtype=dtype))
            for dtype in (torch.float32, torch.bfloat16)
            for skew in ("uniform", "Zipf", "100 targets")
        ),
        partial(add_beside_deterministic_pytorch, Indexing((256, 1), 0, scaled(2**23))),
        partial(gather, rows()),
        partial(pool_gradient, images, 1, 3, 2),
        partial(pool_gradient, images, 1, 2, 2),
        pieces(8192, [1024, 1024], axis=0),
        pieces(32768, [1024, 1024], axis=1),
        pieces(2**24, [3, 1], axis=1),
        pieces(16384, [16] * 256, axis=1),
    ]
