"""A back end for long_sum.yaml alone. Its argument picks a right answer, or one of two wrong ones."""

import sys

import numpy as np
from optruth_backend import Array, Request, serve


def run(request: Request) -> list[Array]:
    (x,) = request.inputs
    terms = {"numpy": x, "zero": x[:0], "lossy": x[1:]}[sys.argv[1]]
    return [terms.sum() * np.float32(0.1)]


serve(run, name=sys.argv[1], reads=["hlo"])
