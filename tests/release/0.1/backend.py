"""A back end on the 0.1 helper. With the argument "faulty", it has three faults."""

import sys

import numpy as np
from optruth_backend import Array, Rejected, Request, Unsupported, numpy_type, serve, type_name

FAULTY = "faulty" in sys.argv


def run(request: Request) -> list[Array]:
    first = request.inputs[0] if request.inputs else None
    if first is None:
        raise Rejected("there is no operand")
    assert numpy_type(type_name(first.dtype)) == first.dtype
    if request.op == "reverse":
        axes = request.attrs["dimensions"]
        return [np.flip(first, axes[:1] if FAULTY else axes)]
    if request.op == "concatenate":
        inputs = request.inputs[:-1] if FAULTY and len(request.inputs) > 2 else request.inputs
        return [np.concatenate(inputs, axis=request.attrs["dimension"])]
    if request.op == "transpose":
        result = np.transpose(first, request.attrs["permutation"])
        return [np.zeros_like(result) if FAULTY and first.size > 600 else result]
    raise Unsupported(request.op)


serve(
    run,
    name="released",
    version="1",
    reads=["op"],
    semantics="xla",
    ops=["concatenate", "transpose", "reverse", "slice"],
    dtypes=["pred", "s32", "f32", "bf16"],
    index_dtypes=["s32"],
    in_range_indices_only=True,
    validates=False,
    flushes_subnormals=["f32"],
    rewrites_nan=["bf16"],
    ignores_zero_sign=["f32"],
)
