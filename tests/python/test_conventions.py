"""What a Python programmer takes for granted."""

import copy
import inspect
import pickle

import numpy as np
import optruth
import pytest
import torch
from torch.autograd import forward_ad

MODULES = [optruth, optruth.nd4j, optruth.reference, optruth.reference.nd4j]
both = pytest.mark.parametrize("ops", [optruth, optruth.reference])


@pytest.mark.parametrize("module", MODULES)
def test_every_function_is_listed_has_a_signature_and_pickles(module):
    assert {name for name in vars(module) if name[0] != "_"} - {"torch"} == set(module.__all__)
    functions = [getattr(module, name) for name in module.__all__]
    for function in filter(inspect.isroutine, functions):
        assert inspect.signature(function).parameters
        assert pickle.loads(pickle.dumps(function)) is copy.deepcopy(function) is function


@pytest.mark.parametrize(
    "function, start",
    [
        (optruth.gather, "(operand, indices, *, offset_dims=[], "),
        (optruth.scatter, "(operand, indices, updates, *more, combiner='replace', "),
        (optruth.gather_scatter, "(operand, source, from_indices, to_indices, weights=None, *, "),
        (optruth.concatenate, "(*operands, dimension, out=None, "),
        (optruth.nd4j.where, "(mask, x=None, y=None, *, "),
    ],
)
def test_a_signature_names_the_inputs_and_the_attributes(function, start):
    assert str(inspect.signature(function)).startswith(start)


@both
def test_inputs_may_be_given_by_name(ops):
    x = np.float32([[1], [2]])
    for _ in range(2):
        for weight in (3, 4):
            sums = ops.gather_scatter(x, x, to_indices=[0], from_indices=[1], weights=[weight])
            assert sums.tolist() == [[1 + 2 * weight], [2]]
        assert ops.gather_scatter(x, x, [1], [0], None).tolist() == [[3], [2]]
    with pytest.raises(optruth.Error, match="the input source is given twice"):
        ops.gather_scatter(x, x, source=x)
    with pytest.raises(optruth.Error, match="the input from_indices is missing"):
        ops.gather_scatter(x, x, to_indices=[0])


@both
def test_a_negative_axis_counts_from_the_end(ops):
    x = np.arange(24, dtype=np.float32).reshape(2, 3, 4)
    i = np.int32([[3, 0], [1, 1]])
    equal = np.testing.assert_array_equal
    equal(ops.concatenate(x, x, dimension=-1), np.concatenate([x, x], -1))
    equal(ops.transpose(x, permutation=[-1, 0, -2]), x.transpose(2, 0, 1))
    equal(ops.reduce(x, 0, combiner="sum", dimensions=[-3, -1]), x.sum((0, 2)))
    equal(ops.iota(dtype="s32", shape=[1, 3], iota_dimension=-1), [[0, 1, 2]])
    equal(ops.broadcast_in_dim(x[0, 0], shape=[1, 4], broadcast_dimensions=[-1]), x[0, :1])
    equal(ops.nd4j.expand_dims(x, axis=-1), x[..., None])
    contracting = {"lhs_contracting_dimensions": [-1], "rhs_contracting_dimensions": [-1]}
    equal(ops.dot_general(x, x[0, 0], **contracting), x @ x[0, 0])
    taken = ops.gather(
        x,
        i[..., None],
        offset_dims=[-4, -3],
        collapsed_slice_dims=[-1],
        start_index_map=[-1],
        index_vector_dim=-1,
        slice_sizes=[2, 3, 1],
    )
    equal(taken, x[:, :, i])
    with pytest.raises(optruth.Error, match="-4"):
        ops.concatenate(x, x, dimension=-4)


@both
@pytest.mark.parametrize("combiner, result", [("sum", 8), ("max", 5), ("min", 1)])
def test_combiners_have_their_short_names(ops, combiner, result):
    x = np.int32([5, 1])
    assert ops.reduce(x, 2, combiner=combiner, dimensions=[0]) == result
    inputs = [x, np.int32(2)]
    assert optruth.verify("reduce", inputs, np.int32(result), combiner=combiner, dimensions=[-1])


def test_a_parameter_is_read_where_no_gradient_is_wanted():
    weight = torch.nn.Parameter(torch.ones(2))
    for mode in (torch.no_grad, torch.inference_mode):
        with mode():
            assert optruth.negate(weight).tolist() == [-1, -1]
    with torch.no_grad():
        optruth.negate(torch.ones(2), out=weight)
    assert weight.tolist() == [-1, -1]


def test_a_tangent_is_never_dropped():
    x = torch.ones(2)
    with forward_ad.dual_level():
        assert optruth.negate(x).tolist() == [-1, -1]
        dual = forward_ad.make_dual(x.clone(), x)
        for arguments in ({"operand": dual}, {"operand": x, "out": dual}):
            with torch.no_grad(), pytest.raises(optruth.Error, match="tangent"):
                optruth.negate(**arguments)
    with pytest.raises(optruth.Error, match="tangent"):
        torch.func.jvp(optruth.negate, (x,), (x,))


def test_a_call_runs_between_the_graphs_of_torch_compile():
    compiled = torch.compile(lambda x: optruth.negate(x + 1) * 2, backend="eager")
    with pytest.warns(UserWarning, match="Dynamo does not know how to trace"):
        assert compiled(torch.ones(2)).tolist() == [-4, -4]
