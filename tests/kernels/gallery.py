"""Right and wrong kernels, as people write them.

Each takes tensors of any float type, and works in f32 unless its fault is that it does not.
"""

from dataclasses import dataclass

import torch

TYPES = {"f32": torch.float32, "bf16": torch.bfloat16, "f16": torch.float16}
HALVES = ("bf16", "f16")


@dataclass
class Problem:
    family: str
    reference: object
    # Given normal(*shape) and indices(extent, *shape), it makes the inputs.
    make: object

    def inputs(self, dtype, seed):
        generator = torch.Generator().manual_seed(seed)
        return self.make(
            lambda *shape: torch.randn(shape, generator=generator).to(TYPES[dtype]),
            lambda extent, *shape: torch.randint(extent, shape, generator=generator),
        )


@dataclass
class Entry:
    problem: Problem
    kernel: object
    is_right: bool
    types: tuple


GALLERY = {}


def _entry(is_right, problem, types=tuple(TYPES), in_f32=True):
    def register(function):
        def kernel(*inputs):
            wide = [x.float() if in_f32 and x.is_floating_point() else x for x in inputs]
            return function(*wide).to(inputs[0].dtype)

        kernel.__name__ = function.__name__
        GALLERY[function.__name__] = Entry(problem, kernel, is_right, types)
        return function

    return register


def right(problem, **options):
    return _entry(True, problem, **options)


def wrong(problem, **options):
    return _entry(False, problem, **options)


def sum_in_order(terms):
    """Over the last axis, with every partial sum rounded to the terms' type."""
    total = torch.zeros_like(terms[..., 0])
    for term in terms.unbind(-1):
        total = total + term
    return total[..., None]


def cut_to_tf32(x):
    return (x.contiguous().view(torch.int32) & -(1 << 13)).view(torch.float32)
