"""The dimension numbers of a gather or a scatter along one axis.

The index has the operand's rank. On each other axis it either has the operand's extent, or has an
extent of 1, and then its entries serve whole slices. The op takes it without those shared axes.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple


class AlongAxis(NamedTuple):
    axis: int
    shared: tuple[int, ...]
    batching: tuple[int, ...]
    index_batching: tuple[int, ...]

    def gather(self, extents: Sequence[int]) -> dict[str, Any]:
        return {
            "offset_dims": self.shared,
            "collapsed_slice_dims": (self.axis,),
            "start_index_map": (self.axis,),
            "index_vector_dim": len(self.batching) + 1,
            "slice_sizes": tuple(n if d in self.shared else 1 for d, n in enumerate(extents)),
            "operand_batching_dims": self.batching,
            "start_indices_batching_dims": self.index_batching,
        }

    def scatter(self) -> dict[str, Any]:
        return {
            "update_window_dims": self.shared,
            "inserted_window_dims": (self.axis,),
            "scatter_dims_to_operand_dims": (self.axis,),
            "index_vector_dim": len(self.batching) + 1,
            "input_batching_dims": self.batching,
            "scatter_indices_batching_dims": self.index_batching,
        }


@lru_cache(maxsize=256)
def along_axis(axis: int, index_extents: tuple[int, ...]) -> AlongAxis:
    kept = [d for d, n in enumerate(index_extents) if d == axis or n != 1]
    shared = tuple(d for d in range(len(index_extents)) if d not in kept)
    batching = tuple(d for d in kept if d != axis)
    return AlongAxis(axis, shared, batching, tuple(map(kept.index, batching)))
