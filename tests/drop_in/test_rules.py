"""What optruth.torch promises beyond PyTorch's samples. Expected values are worked out by hand."""

import copy
import inspect
import itertools
import math
import os
import pickle
import subprocess
import sys

import optruth.torch as ot
import pytest
import torch
import torch.nn.functional as F
from samples import unfused
from torch import tensor
from torch.testing import assert_close

NAN = math.nan
# Each reads or writes place i[0] of the three rows of x, which have two columns.
BY_INDEX = {
    "index_select": lambda x, i: ot.index_select(x, 0, i),
    "index_add": lambda x, i: ot.index_add(x, 0, i, x[:1]),
    "gather": lambda x, i: ot.gather(x, 0, i[:, None].repeat(1, 2)),
    "scatter_add": lambda x, i: ot.scatter_add(x, 0, i[:, None].expand(1, 2), x),
    "scatter_reduce": lambda x, i: ot.scatter_reduce(x, 0, i[:, None], x, "amax"),
    "embedding": lambda x, i: ot.embedding(i, x),
    "sum bag": lambda x, i: ot.embedding_bag(i[None], x, mode="sum"),
    "max bag": lambda x, i: ot.embedding_bag(i[None], x, mode="max"),
    "from": lambda x, i: ot.gather_scatter(x, x, i, i * 0),
    "to": lambda x, i: ot.gather_scatter(x, x, i * 0, i),
}


def gradient(function, x, weights=None):
    x = x.clone().requires_grad_()
    result = function(x)
    return torch.autograd.grad(result, x, torch.ones_like(result) if weights is None else weights)[
        0
    ]


@pytest.mark.parametrize("name", BY_INDEX)
@pytest.mark.parametrize("dtype", [torch.int32, torch.int64])
def test_a_bad_index_raises(name, dtype):
    x = torch.ones(3, 2)
    BY_INDEX[name](x, tensor([2], dtype=dtype))
    for index in (3, -1, torch.iinfo(dtype).min, torch.iinfo(dtype).max):
        for kind in (IndexError, RuntimeError):
            with pytest.raises(kind, match=f"index {index} is out of bounds .* size 3"):
                BY_INDEX[name](x, tensor([index], dtype=dtype))


def test_a_bad_index_raises_in_compiled_code_and_within_a_batch():
    x = torch.ones(2, 3, 2)
    compiled = torch.compile(BY_INDEX["to"], fullgraph=True, backend="aot_eager")
    with pytest.raises(IndexError):
        compiled(x[0], tensor([3]))
    for function in BY_INDEX.values():
        with pytest.raises(IndexError):
            torch.vmap(function)(x, tensor([[3], [0]]))


@pytest.mark.parametrize("offsets", [[1, 2], [0, 2, 1], [0, 4]])
def test_bad_offsets_raise(offsets):
    with pytest.raises(RuntimeError, match="offsets must start at 0"):
        ot.embedding_bag(tensor([0, 1, 0]), torch.ones(2, 2), tensor(offsets))


@pytest.mark.parametrize("dtype, total", [(torch.bfloat16, 4992), (torch.float16, 5000)])
def test_narrow_floats_add_in_f32(dtype, total):
    ones, zero = torch.ones(5000, 2, dtype=dtype), torch.zeros(1, 2, dtype=dtype)
    hub = torch.zeros(5000, dtype=torch.int64)
    each = hub[:, None].repeat(1, 2)
    sums = [
        ot.index_add(zero, 0, hub, ones),
        ot.scatter_add(zero, 0, each, ones),
        ot.gather_scatter(zero, ones, hub, hub),
        ot.embedding_bag(hub[None], ones, mode="sum"),
        gradient(lambda x: ot.index_select(x, 0, hub), zero),
        gradient(lambda x: ot.gather(x, 0, each), zero),
        gradient(lambda x: ot.embedding(hub, x), zero),
        gradient(lambda x: ot.embedding_bag(hub[:, None], x, mode="max"), zero),
    ]
    assert [s.tolist() for s in sums] == [[[total, total]]] * len(sums)
    # The sum, 500,000, is past the largest f16.
    means = ot.scatter_reduce(zero, 0, each, 100 * ones, "mean", include_self=False)
    assert means.tolist() == [[100, 100]]
    image = torch.zeros(1, 101, 101, dtype=dtype)
    image[0, 50, 50] = 1
    assert gradient(lambda x: ot.max_pool2d(x, 51, 1), image).max() == tensor(51.0**2).to(dtype)


@pytest.mark.parametrize("reduce", ["amax", "amin"])
@pytest.mark.parametrize("value", [5.0, math.inf, -math.inf])
def test_an_input_that_is_left_out_is_no_tie(reduce, value):
    x = torch.full((2,), value, requires_grad=True)
    src = torch.full((2,), value, requires_grad=True)
    ot.scatter_reduce(x, 0, tensor([0, 0]), src, reduce, include_self=False).sum().backward()
    assert (x.grad.tolist(), src.grad.tolist()) == ([0, 1], [0.5, 0.5])


def test_pytorch_still_counts_it_as_one():
    def lone_winner(ops):
        def largest(src):
            return ops.scatter_reduce(
                torch.ones(1), 0, tensor([0]), src, "amax", include_self=False
            )

        return gradient(largest, torch.ones(1)).item()

    assert (lone_winner(torch), lone_winner(ot)) == (0.5, 1)


def test_a_compiled_graph_carries_tangents():
    def tangent(x):
        return torch.func.jvp(
            lambda w: w + ot.index_select(w, 0, tensor([2, 0, 1])), (x,), (10 * x,)
        )[1]

    compiled = torch.compile(tangent, fullgraph=True, backend="aot_eager")
    assert compiled(tensor([1.0, 2, 3])).tolist() == [40, 30, 50]


@torch._dynamo.config.patch(capture_dynamic_output_shape_ops=True)
def test_sizes_that_depend_on_the_data_compile():
    def masked(x, i):
        kept, same = i[i > 0], i[i > 0]
        bag = ot.embedding_bag(kept, x[:, None], tensor([0]), mode="max")[0]
        picked = ot.gather(x, 0, kept)
        sums = ot.index_add(x, 0, same, picked) + ot.scatter_add(x, 0, kept, picked)
        return sums + ot.gather_scatter(x, x, kept, same) + bag

    x, compiled = tensor([1.0, 2, 4]), torch.compile(masked, fullgraph=True, backend="aot_eager")
    assert compiled(x, tensor([0, 2, 2])).tolist() == [7, 10, 40]
    assert compiled(x, tensor([0, 0, 0])).tolist() == [3, 6, 12]


def test_tensors_on_two_devices_are_refused():
    with pytest.raises(RuntimeError, match="one device"):
        ot.index_add(torch.ones(1), 0, tensor([0]), torch.ones(1, device="meta"))


def test_what_takes_no_part_leaves_no_nan_in_a_gradient():
    table, scales = (
        tensor([[2], [math.inf]], requires_grad=True),
        tensor([[3, NAN]], requires_grad=True),
    )
    ot.embedding_bag(
        tensor([[0, 1]]), table, mode="sum", per_sample_weights=scales, padding_idx=1
    ).backward()
    assert (table.grad.tolist(), scales.grad.tolist()) == ([[3], [0]], [[2, 0]])
    product = lambda src: ot.scatter_reduce(torch.ones(1), 0, tensor([0, 0, 0]), src, "prod")  # noqa: E731
    assert gradient(product, tensor([0, 1e20, 1e20])).tolist() == [math.inf, 0, 0]


def test_no_result_is_a_view():
    x, i = torch.ones(3, 2), tensor([[1, 2]])
    images = torch.ones(1, 2, 2, 2)
    results = [
        ot.embedding(i, x),
        ot.embedding_bag(i, x, mode="sum", padding_idx=0),
        ot.max_pool2d(images, 2),
        ot.max_pool2d(images.contiguous(memory_format=torch.channels_last), 2),
        ot.gather(x[0], 0, tensor(0)),
    ]
    assert not any(result._is_view() for result in results)


def test_a_product_with_zeros_has_its_true_derivatives():
    def product(src):
        return ot.scatter_reduce(torch.ones(1), 0, tensor([0, 0, 0]), src, "prod")[0]

    assert torch.func.grad(product)(tensor([0.0, 3, 5])).tolist() == [15, 0, 0]
    assert torch.func.hessian(product)(tensor([0.0, 0, 5])).tolist() == [
        [0, 5, 0],
        [5, 0, 0],
        [0, 0, 0],
    ]


def test_a_bag_scales_each_row_by_its_own_frequency():
    rows = tensor([[0, 0, 0, 1, 2, 2]])
    scaled = gradient(
        lambda x: ot.embedding_bag(rows, x, mode="sum", scale_grad_by_freq=True), torch.ones(3, 1)
    )
    assert_close(scaled, torch.ones(3, 1))


def test_a_jagged_input_is_bags():
    rows = torch.nested.nested_tensor([tensor([0, 1]), tensor([2])], layout=torch.jagged)
    assert ot.embedding_bag(rows, tensor([[1.0], [2], [7]]), mode="sum").tolist() == [[3], [7]]
    found = ot.embedding(rows, tensor([[1.0], [2], [7]]))
    assert [each.tolist() for each in found.unbind()] == [[[1], [2]], [[7]]]


@pytest.mark.parametrize("layout", [torch.contiguous_format, torch.channels_last])
def test_pools_of_ties_nans_and_infinities_are_pytorchs(layout):
    torch.manual_seed(1)
    for values, size, stride, dilation, ceil_mode in itertools.product(
        [[0, 1], [0, 1, 2, 3, NAN], [-math.inf, -math.inf, 1]],
        [2, 3],
        [1, 2],
        [1, 2],
        [False, True],
    ):
        x = tensor(values).float()[torch.randint(len(values), (2, 17, 6, 70))]
        x = x.contiguous(memory_format=layout)
        settings = (size, stride, 1, dilation, ceil_mode)
        expected, found = F.max_pool2d(x, *settings), ot.max_pool2d(x, *settings)
        assert_close(found, expected, equal_nan=True, check_stride=True)
        weights = torch.randint(1, 9, expected.shape).float()
        ours, theirs = (
            gradient(lambda x, pool=pool, settings=settings: pool(x, *settings), x, weights)
            for pool in (ot.max_pool2d, F.max_pool2d)
        )
        assert torch.equal(ours, theirs), settings


def test_a_dilated_window_that_holds_only_padding_has_no_gradient():
    x = torch.ones(1, 2, 2)
    assert ot.max_pool2d(x, 2, 1, 1, 3).tolist() == [[[-math.inf]]]
    assert not gradient(lambda x: ot.max_pool2d(x, 2, 1, 1, 3), x).any()


def test_results_can_be_changed_in_place_and_written_to_out():
    x, i = torch.ones(3, 2, requires_grad=True), tensor([1])
    for name in set(BY_INDEX) - {"scatter_reduce"}:
        BY_INDEX[name](x, i).relu_().sum().backward()
    ot.max_pool2d(x[None], 2).relu_().sum().backward()
    with pytest.raises(RuntimeError, match="automatic differentiation"):
        ot.index_select(x, 0, i, out=torch.empty(0))
    with torch.no_grad():
        assert ot.index_add(x, 0, i, x[:1], alpha=2, out=x) is x
    assert x.tolist() == [[1, 1], [3, 3], [1, 1]]
    with torch.inference_mode():
        assert ot.index_select(x, 0, i, out=torch.empty(0)).tolist() == [[3, 3]]


def test_lazy_conjugates_are_resolved():
    x = tensor([1 + 2j])
    assert ot.index_select(x.conj(), 0, tensor([0])).tolist() == [1 - 2j]
    assert ot.index_select(x.conj().imag, 0, tensor([0])).tolist() == [-2]


def network(ops, message_passing):
    def loss(table, weights, rows, edges):
        x = ops.embedding_bag(rows, table, mode="mean") + ops.embedding(rows[:, 0], table)
        x = message_passing(torch.zeros_like(x), x, edges[0], edges[1], weights)
        return ops.max_pool2d(x[None], 3, 2).square().sum()

    return loss


def inputs_of(nodes, edges, dtype):
    torch.manual_seed(1)
    floats = [torch.randn(extents).to(dtype).requires_grad_() for extents in ((nodes, 32), edges)]
    return floats, [torch.randint(nodes, (nodes, 5)), torch.randint(nodes, (2, edges))]


def test_inductor_gives_pytorchs_values_and_gradients():
    compiled = torch.compile(network(ot, ot.gather_scatter), fullgraph=True)
    for nodes in (20, 31):
        floats, indices = inputs_of(nodes, 3 * nodes, torch.float64)
        found, expected = compiled(*floats, *indices), network(F, unfused)(*floats, *indices)
        assert_close(found, expected)
        assert_close(torch.autograd.grad(found, floats), torch.autograd.grad(expected, floats))


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_gradients_have_the_same_bits_on_any_number_of_threads(dtype):
    floats, indices = inputs_of(20_000, 100_000, dtype)
    before, found = torch.get_num_threads(), []
    for threads in (1, 2, 5):
        torch.set_num_threads(threads)
        found.append(torch.autograd.grad(network(ot, ot.gather_scatter)(*floats, *indices), floats))
    torch.set_num_threads(before)
    assert all(torch.equal(a, b) for other in found for a, b in zip(found[0], other, strict=True))


COUNT_THREADS = """
import os, numpy as np, torch, optruth, optruth.torch as ot
x, i = torch.from_numpy(np.ones((1 << 16, 64), "f")), torch.from_numpy(np.arange(1 << 16))
count = lambda: len(os.listdir("/proc/self/task"))
for threads in (1, 3):
    torch.set_num_threads(threads)
    before = count()
    ot.index_select(x, 0, i), optruth.negate(x)
    print(count() - before)
before = count()
x.sin()
print(count() - before)
"""


def test_the_threads_are_pytorchs_and_as_many_as_it_was_told():
    environment = os.environ | {"MKL_DYNAMIC": "false"}
    printed = subprocess.check_output([sys.executable, "-c", COUNT_THREADS], env=environment)
    # The last count shows that PyTorch then needs none of its own.
    assert printed.split() == [b"0", b"2", b"0"]


@pytest.mark.parametrize("name", ["embedding", "embedding_bag"])
def test_the_signature_is_pytorchs(name):
    ours, theirs = (inspect.signature(getattr(ops, name)).parameters.values() for ops in (ot, F))
    assert [(p.name, p.default) for p in ours] == [(p.name, p.default) for p in theirs]


def test_the_functions_pickle_and_copy():
    for function in (getattr(ot, name) for name in ot.__all__):
        assert pickle.loads(pickle.dumps(function)) is copy.deepcopy(function) is function
