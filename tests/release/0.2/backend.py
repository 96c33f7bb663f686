"""A back end on the 0.2 helper. With the argument "faulty", it has two faults."""

import sys

import numpy as np
from optruth_backend import Array, Request, Unsupported, serve

FAULTY = "faulty" in sys.argv


def gather_scatter(request: Request) -> Array:
    operand, source, froms, tos, *weights = request.inputs
    if request.attrs["combiner"] != "add" or weights or operand.dtype.kind not in "if":
        raise Unsupported("only plain sums")
    sums = operand.astype(
        np.float64 if request.attrs.get("accumulate_in") == "f64" else operand.dtype
    )
    if FAULTY:
        sums[tos] += source[froms]
    else:
        np.add.at(sums, tos, source[froms])
    return sums.astype(operand.dtype)


def run(request: Request) -> list[Array]:
    if request.op == "reverse":
        axes = request.attrs["dimensions"]
        return [np.flip(request.inputs[0], axes[:1] if FAULTY else axes)]
    if request.op == "concatenate":
        return [np.concatenate(request.inputs, axis=request.attrs["dimension"])]
    if request.op == "transpose":
        return [np.transpose(request.inputs[0], request.attrs["permutation"])]
    return [gather_scatter(request)]


serve(
    run,
    name="released",
    version="2",
    reads=["op"],
    ops=["concatenate", "transpose", "reverse", "gather_scatter"],
    attributes=["accumulate_in"],
    dtypes=["pred", "s32", "f32", "bf16"],
    index_dtypes=["s32", "s64"],
    in_range_indices_only=True,
    dynamic_shapes=False,
    files=True,
    caches_programs=False,
    profile="cpu",
    accumulates_in={"bf16": "f32"},
)
