"""The mathematical functions, on ONNX's operators."""

from functools import partial

import numpy as np
from function_forms import at_own_accuracy
from onnx_node import node, on_arrays
from optruth_backend import Array, Unsupported

SAME_NAMES = "sqrt log tan tanh sinh cosh asin acos atan asinh acosh atanh erf".split()
OPERATORS = {
    **{name: name.title() for name in SAME_NAMES},
    "exponential": "Exp",
    "logistic": "Sigmoid",
    "sine": "Sin",
    "cosine": "Cos",
}
# Where ONNX Runtime's approximations miss by more than the cpu profile allows.
# docs/systems.md has the measured figures.
ULPS = {"log": {"f32": 3.5}, "tanh": {"f64": 11.5}, "asin": {"f32": 5.5}, "acos": {"f32": 6.5}}


def power(x: Array, y: Array) -> Array:
    if x.dtype.kind in "iu":
        with np.errstate(all="ignore"):
            magnitudes = abs(x.astype(float)) ** y
        if not np.all(magnitudes < np.iinfo(x.dtype).max):
            raise Unsupported("ONNX does not define an integer power that overflows")
    return node("Pow", x, y)


OPS = {
    **{name: on_arrays(at_own_accuracy(partial(node, op))) for name, op in OPERATORS.items()},
    "power": on_arrays(power),
}
