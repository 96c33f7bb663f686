"""A user's script, written against the Python package of 0.1."""

import warnings

import numpy as np
import optruth
import pytest

ROWS = {
    "combiner": "add",
    "update_window_dims": [1],
    "inserted_window_dims": [0],
    "scatter_dims_to_operand_dims": [0],
    "index_vector_dim": 1,
}
x = np.zeros((3, 2), np.float32)
inputs = [x, np.array([2, 2, -1]), np.float32([[1, 2], [10, 20], [5, 5]])]
summed = [[0, 0], [0, 0], [11, 22]]

optruth.set_threads(threads=1)
assert optruth.reference.scatter(*inputs, **ROWS).tolist() == summed
assert optruth.verify("scatter", inputs, np.float32(summed), strict=True, **ROWS) == "exact"
with pytest.raises(AssertionError):
    optruth.verify("scatter", inputs, x, semantics="stablehlo", rewrites_nan=["f32"], **ROWS)
assert optruth.scatter(*inputs, out=x, semantics="xla", order="any", **ROWS) is x
assert x.tolist() == summed

assert optruth.nd4j.where(x > 20).tolist() == [[2, 1]]
assert optruth.nd4j.reshape(x, [-1]).shape == (6,)
assert optruth.nd4j.scatter_nd([[1]], np.int32([7]), [3]).tolist() == [0, 7, 0]
assert [row.tolist() for row in optruth.reference.nd4j.unstack(x[2:], axis=0)] == [[11, 22]]
assert optruth.pad(x[2], 9, edge_padding_low=[1]).tolist() == [9, 11, 22]
assert optruth.reduce(x, 0, combiner="maximum", dimensions=[0, 1]) == 22
assert optruth.convert(x[2], dtype=np.int8).dtype == np.int8
assert optruth.not_(np.array([True])).tolist() == [False]
assert isinstance(optruth.tuple(x), tuple)

swapped = [np.float32([0]), np.array([0, 0]), np.float32([1, 2])]
one = {"inserted_window_dims": [0], "scatter_dims_to_operand_dims": [0], "index_vector_dim": 1}
assert optruth.verify("scatter", swapped, np.float32([1]), **one) == "legal"
with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    verdict = optruth.verify("scatter", swapped, np.float32([9]), unique_indices=True, **one)
assert verdict == "undecided" and caught[0].category is optruth.UndecidedWarning
tiny = np.float32([1e-40])
freedoms = {"flushes_subnormals": [np.float32], "ignores_zero_sign": ["f32"]}
assert optruth.verify("add", [tiny, tiny], np.float32([0]), **freedoms) == "legal"

with pytest.raises(ValueError) as raised:
    optruth.nd4j.scatter_add(x, [3], np.float32([[1, 1]]), check_indices=True)
assert isinstance(raised.value, optruth.Error)
assert (raised.value.kind, raised.value.rule) == ("out_of_range", "nd4j.scatter.check-indices")
assert isinstance(optruth.__version__, str)
