"""A back end with two faults, which docs/tutorial.md finds and mends."""

import numpy as np
from optruth_backend import Array, Request, Unsupported, serve

COMBINERS = {"add": np.add, "subtract": np.subtract, "multiply": np.multiply}


def scatter_rows(table: Array, rows: Array, updates: Array, combine: np.ufunc) -> Array:
    for row, update in zip(rows.astype(np.int32), updates, strict=True):
        if row < len(table):
            table[row] = combine(table[row], update)
    return table


def run(request: Request) -> list[Array]:
    """Declines every scatter but one of whole rows."""
    attrs, (table, rows, updates, *more) = request.attrs, request.inputs
    if (
        more
        or attrs["combiner"] not in COMBINERS
        or attrs["inserted_window_dims"] != [0]
        or attrs["scatter_dims_to_operand_dims"] != [0]
        or attrs["input_batching_dims"]
    ):
        raise Unsupported("it is no scatter of rows")
    last = range(updates.ndim - table.ndim + 1, updates.ndim)
    updates = np.moveaxis(updates, attrs["update_window_dims"], last)
    if updates.shape[last.start :] != table.shape[1:]:
        raise Unsupported("its windows are not whole rows")
    updates = updates.reshape(rows.size, *table.shape[1:])
    return [scatter_rows(table, rows.ravel(), updates, COMBINERS[attrs["combiner"]])]


serve(run, name="mine", ops=["scatter"], dtypes=["f32", "s32"], index_dtypes=["s32", "s64"])
