"""The backward pass of flash attention, as people write it, with and without faults."""

import math

import pytest
import torch
import torch.nn.functional as F
from optruth import KernelFailure, check_kernel
from optruth._aten.tracing import export


def flash_backward(q, k, v, gradient, fault=None):
    dtype, scale, count = q.dtype, q.shape[-1] ** -0.5, q.shape[-2]
    q, k, v, gradient = (x.detach().float() for x in (q, k, v, gradient))

    def stored(x):
        return x.to(dtype).float()

    def scores_of(diagonal):
        is_seen = torch.ones(count, count, dtype=torch.bool).tril(diagonal)
        return (q @ k.mT * (scale / math.log(2))).masked_fill(~is_seen, -math.inf)

    top = scores_of(0).amax(-1, keepdim=True)
    powers = (scores_of(0) - top).exp2()
    total = powers.sum(-1, keepdim=True)
    out, log_sum = stored(stored(powers) @ v / total), top + total.log2()
    if fault == "a log-sum-exp in bf16":
        log_sum = log_sum.bfloat16().float()

    weights = (scores_of(1 if fault == "the next token" else 0) - log_sum).exp2()
    mean = (out * gradient).sum(-1, keepdim=True)
    if fault == "no mean":
        mean = 0 * mean
    if fault == "a mean without its last term":
        mean = (out * gradient)[..., :-1].sum(-1, keepdim=True)
    of_scores = stored(weights * (gradient @ v.mT - mean))
    of_queries = of_scores @ k * (scale * 1.1 if fault == "a scale off by a tenth" else scale)
    results = of_queries, of_scores.mT @ q * scale, stored(weights).mT @ gradient
    return [x.to(dtype) for x in results]


def fused(q, k, v):
    return F.scaled_dot_product_attention(q, k, v, is_causal=True)


def written_out(q, k, v):
    mask = torch.full((q.shape[-2],) * 2, -math.inf).triu(1)
    weights = (q.float() @ k.float().mT * q.shape[-1] ** -0.5 + mask).softmax(-1)
    return (weights @ v.float()).to(q.dtype)


def backward_of(forward):
    return lambda q, k, v, gradient: torch.autograd.grad(forward(q, k, v), (q, k, v), gradient)


def inputs_of(dtype, shape=(1, 2, 64, 32), seed=0):
    torch.manual_seed(seed)
    return [torch.randn(shape).to(dtype).requires_grad_(i < 3) for i in range(4)]


@pytest.mark.parametrize(
    "dtype, forward, shape",
    [
        (torch.float32, fused, (1, 2, 64, 32)),
        (torch.bfloat16, fused, (1, 2, 64, 32)),
        (torch.float16, written_out, (2, 50, 16)),
        (torch.float32, written_out, (50, 16)),
    ],
)
def test_the_usual_algorithm_passes(dtype, forward, shape):
    report = check_kernel(flash_backward, backward_of(forward), *inputs_of(dtype, shape))
    assert report.verdict == "pass", report


FAULTS = [
    "no mean",
    "a mean without its last term",
    "the next token",
    "a scale off by a tenth",
    "a log-sum-exp in bf16",
]


@pytest.mark.parametrize("number, fault", list(enumerate(FAULTS)))
def test_a_fault_fails(number, fault, tmp_path):
    inputs = inputs_of(torch.float32 if number % 2 == 0 else torch.bfloat16)
    with pytest.raises(KernelFailure):
        check_kernel(
            lambda *x: flash_backward(*x, fault), backward_of(fused), *inputs, save_to=tmp_path
        )


def weights_of(q, k, mask=0):
    return (q @ k.mT + mask).softmax(-1)


def with_weights_used_twice(q, k, v):
    weights = weights_of(q, k)
    return weights @ v + weights[..., :8]


def with_the_output_changed_in_place(q, k, v):
    return (weights_of(q, k) @ v).add_(q)


def with_a_row_masked_by_the_least_float(q, k, v):
    mask = torch.full((20, 20), torch.finfo(torch.float32).min).triu()
    return weights_of(q, k, mask) @ v


def with_a_changed_copy_of_the_weights(q, k, v):
    weights = weights_of(q, k).clone()
    weights[..., 0] *= 3
    return weights @ v


@pytest.mark.parametrize(
    "forward",
    [
        with_weights_used_twice,
        with_the_output_changed_in_place,
        with_a_row_masked_by_the_least_float,
        with_a_changed_copy_of_the_weights,
    ],
)
def test_the_rewritten_reference_has_the_value_of_autograd(forward):
    inputs = inputs_of(torch.float64, (2, 20, 8))
    rewritten = export(backward_of(forward), inputs, for_checking=True).module()
    expected = backward_of(forward)(*inputs)
    torch.testing.assert_close(
        rewritten(*(x.detach() for x in inputs)), expected, rtol=1e-9, atol=1e-9
    )


def test_a_row_that_is_wholly_masked_has_no_gradient():
    mask = torch.ones(20, 20, dtype=torch.bool).tril(-1)
    reference = backward_of(lambda *x: F.scaled_dot_product_attention(*x, attn_mask=mask))
    assert (
        check_kernel(reference, reference, *inputs_of(torch.float32, (1, 2, 20, 8))).verdict
        == "pass"
    )
