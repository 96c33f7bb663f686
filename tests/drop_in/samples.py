"""Calls of each function of optruth.torch: PyTorch's own samples, and some of gather_scatter."""

import functools
import random
from typing import NamedTuple

import optruth.torch
import torch
from torch.testing._internal.common_methods_invocations import op_db

REDUCTIONS = {"add": "sum", "multiply": "prod", "max": "amax", "min": "amin"}
FUNCTIONAL = ["embedding", "embedding_bag", "max_pool2d"]
NAMES = [
    *("index_add", "index_select", "gather", "scatter_add", "gather_scatter", *FUNCTIONAL),
    *(f"scatter_reduce.{reduce}" for reduce in ("sum", "prod", "mean", "amax", "amin")),
]


def op_info(name):
    full_name = f"nn.functional.{name}" if name in FUNCTIONAL else name
    return next(op for op in op_db if op.full_name == full_name)


def unfused(operand, source, from_indices, to_indices, weights=None, *, combiner="add"):
    column = [-1] + [1] * (source.dim() - 1)
    rows = source.index_select(0, from_indices.flatten())
    if weights is not None:
        rows = rows * weights.reshape(column)
    index = to_indices.reshape(column).long().expand(rows.shape)
    return operand.scatter_reduce(0, index, rows, REDUCTIONS[combiner])


def ours(name):
    return getattr(optruth.torch, name.partition(".")[0])


def theirs(name):
    if name == "gather_scatter":
        return unfused
    return getattr(torch.nn.functional if name in FUNCTIONAL else torch, name.partition(".")[0])


class Call(NamedTuple):
    args: tuple
    kwargs: dict

    def floats(self):
        values = [*self.args, *self.kwargs.values()]
        return [value for value in values if is_float(value)]

    def of_floats(self, function):
        """The call as a function of its float tensors, which gives the first result."""

        def call(*floats):
            rest = iter(floats)
            args = [next(rest) if is_float(value) else value for value in self.args]
            kwargs = {k: next(rest) if is_float(v) else v for k, v in self.kwargs.items()}
            result = function(*args, **kwargs)
            return result[0] if isinstance(result, tuple) else result

        return call

    def run(self, function):
        """On copies, since max_norm changes the weights."""
        copy = lambda value: value.clone() if is_float(value) else value  # noqa: E731
        return function(*map(copy, self.args), **{k: copy(v) for k, v in self.kwargs.items()})


def is_float(value):
    return isinstance(value, torch.Tensor) and (value.is_floating_point() or value.is_complex())


def graph_calls(dtype):
    data = functools.partial(torch.testing.make_tensor, dtype=dtype, device="cpu", low=-3, high=3)
    for combiner in ["add", "multiply"] if dtype.is_complex else REDUCTIONS:
        for row, edges, is_weighted in [
            ((3,), (9,), False),
            ((2, 2), (2, 4), True),
            ((), (7,), True),
            ((2,), (0,), True),
            ((0,), (3,), True),
        ]:
            lists = [torch.randint(5, edges), torch.randint(4, edges, dtype=torch.int32)]
            weights = [data(edges)] if is_weighted else []
            yield Call((data(4, *row), data(5, *row), *lists, *weights), {"combiner": combiner})


def types_of(name):
    types = op_info("scatter_add" if name == "gather_scatter" else name).supported_dtypes("cpu")
    return sorted(types - {torch.complex32}, key=str)


def calls(name, dtype, most=None):
    torch.manual_seed(1)
    if name == "gather_scatter":
        found = list(graph_calls(dtype))
    else:
        found = []
        for sample in op_info(name).sample_inputs("cpu", dtype):
            args = (sample.input, *sample.args)
            # These samples put the weights first.
            is_swapped = name.startswith("embedding")
            found.append(Call((args[1], args[0], *args[2:]) if is_swapped else args, sample.kwargs))
    if most and len(found) > most:
        return random.Random(1).sample(found, most)
    return found
