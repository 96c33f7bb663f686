"""Softmax, the norms, activations and losses."""

import math

import torch
from gallery import HALVES, Problem, right, sum_in_order, wrong
from torch.nn import functional as F

SOFTMAX = Problem("softmax", lambda x: torch.softmax(x, -1), lambda normal, _: [normal(16, 1000)])
LOG_SOFTMAX = Problem("softmax", lambda x: torch.log_softmax(x, -1), SOFTMAX.make)
LAYER_NORM = Problem(
    "norms",
    lambda x, scale, shift: F.layer_norm(x, x.shape[-1:], scale, shift),
    lambda normal, _: [normal(24, 384), normal(384), normal(384)],
)
RMS_NORM = Problem(
    "norms",
    lambda x, scale: F.rms_norm(x, x.shape[-1:], scale, 1e-6),
    lambda normal, _: [normal(24, 384), normal(384)],
)
GELU = Problem("activations", F.gelu, lambda normal, _: [normal(4000)])
SOFTPLUS = Problem("activations", F.softplus, GELU.make)


def _with_ignored(labels):
    labels[::5] = -100
    return labels


CROSS_ENTROPY = Problem(
    "losses",
    F.cross_entropy,
    lambda normal, indices: [normal(40, 300), _with_ignored(indices(300, 40))],
)
MSE = Problem("losses", F.mse_loss, lambda normal, _: [normal(30, 500), normal(30, 500)])
BCE = Problem(
    "losses",
    F.binary_cross_entropy_with_logits,
    lambda normal, _: [normal(20, 100), (normal(20, 100) > 0).to(normal(1).dtype)],
)

for _problem, _name in (
    (SOFTMAX, "softmax"),
    (LAYER_NORM, "layer_norm"),
    (CROSS_ENTROPY, "cross_entropy"),
):

    def _own(*inputs, problem=_problem):
        return problem.reference(*inputs)

    _own.__name__ = f"pytorchs_own_{_name}"
    right(_problem, in_f32=False)(_own)


def _online(x, rescales=True, start=-math.inf):
    top, total = torch.full_like(x[:, :1], start), torch.zeros_like(x[:, :1])
    for block in x.split(128, -1):
        higher = torch.maximum(top, block.amax(-1, keepdim=True))
        total = total * (top - higher).exp() if rescales else total
        total, top = total + (block - higher).exp().sum(-1, keepdim=True), higher
    return (x - top).exp() / total


@right(SOFTMAX)
def online_softmax(x):
    return _online(x)


@right(SOFTMAX)
def softmax_by_exp2_and_a_reciprocal(x):
    scaled = x * math.log2(math.e)
    powers = torch.exp2(scaled - scaled.amax(-1, keepdim=True))
    return powers * (1 / sum_in_order(powers))


@right(SOFTMAX, in_f32=False)
def softmax_op_by_op(x):
    powers = (x - x.amax(-1, keepdim=True)).exp()
    return powers / powers.sum(-1, keepdim=True)


@right(LOG_SOFTMAX)
def log_softmax_by_logsumexp(x):
    return x - x.logsumexp(-1, keepdim=True)


@wrong(SOFTMAX)
def softmax_of_zeros(x):
    return torch.zeros_like(x)


@wrong(SOFTMAX)
def softmax_without_the_maximum(x):
    return x.exp() / x.exp().sum(-1, keepdim=True)


@wrong(SOFTMAX)
def online_softmax_without_rescaling(x):
    return _online(x, rescales=False)


@wrong(SOFTMAX)
def softmax_whose_maximum_starts_at_zero(x):
    return _online(x, start=0)


@wrong(SOFTMAX)
def softmax_whose_sum_lacks_the_last(x):
    powers = (x - x.amax(-1, keepdim=True)).exp()
    return powers / powers[:, :-1].sum(-1, keepdim=True)


@wrong(SOFTMAX)
def softmax_padded_with_zeros(x):
    return F.pad(x, (0, 24)).softmax(-1)[:, :-24]


@wrong(SOFTMAX, types=HALVES, in_f32=False)
def softmax_with_a_16_bit_sum(x):
    powers = (x - x.amax(-1, keepdim=True)).exp()
    return powers / sum_in_order(powers)


@wrong(LOG_SOFTMAX)
def log_of_softmax(x):
    return x.softmax(-1).log()


def _normalized(x, mean, variance, scale, shift):
    return (x - mean) * (variance + 1e-5).rsqrt() * scale + shift


@right(LAYER_NORM)
def welford_layer_norm(x, scale, shift):
    mean, squares = torch.zeros_like(x[:, :1]), torch.zeros_like(x[:, :1])
    for count, column in enumerate(x.split(1, -1), 1):
        step = column - mean
        mean = mean + step / count
        squares = squares + step * (column - mean)
    return _normalized(x, mean, squares / x.shape[-1], scale, shift)


@right(LAYER_NORM)
def layer_norm_as_one_multiply_add(x, scale, shift):
    variance, mean = torch.var_mean(x, -1, correction=0, keepdim=True)
    factor = scale / (variance + 1e-5).sqrt()
    return x * factor + (shift - mean * factor)


@right(RMS_NORM, in_f32=False)
def rms_norm_that_rounds_before_scaling(x, scale):
    wide = x.float()
    return (wide * (wide.pow(2).mean(-1, keepdim=True) + 1e-6).rsqrt()).to(x.dtype) * scale


@wrong(LAYER_NORM, types=("f32",))
def layer_norm_by_the_mean_of_squares(x, scale, shift):
    mean = x.mean(-1, keepdim=True)
    return _normalized(x, mean, (x * x).mean(-1, keepdim=True) - mean * mean, scale, shift)


# In 16 bits, n / (n - 1) is about one rounding.
@wrong(LAYER_NORM, types=("f32",))
def layer_norm_with_the_unbiased_variance(x, scale, shift):
    return _normalized(x, x.mean(-1, keepdim=True), x.var(-1, keepdim=True), scale, shift)


@wrong(LAYER_NORM)
def layer_norm_with_epsilon_outside_the_root(x, scale, shift):
    deviation = x.std(-1, correction=0, keepdim=True)
    return (x - x.mean(-1, keepdim=True)) / (deviation + 1e-5) * scale + shift


@wrong(RMS_NORM)
def rms_norm_with_another_epsilon(x, scale):
    return F.rms_norm(x, x.shape[-1:], scale, 1e-5)


@wrong(RMS_NORM)
def rms_norm_that_subtracts_the_mean(x, scale):
    return F.layer_norm(x, x.shape[-1:], scale, eps=1e-6)


@right(GELU)
def gelu_by_erfc(x):
    return 0.5 * x * torch.erfc(-x * math.sqrt(0.5))


@right(SOFTPLUS)
def softplus_by_the_absolute_value(x):
    return x.relu() + (-x.abs()).exp().log1p()


@wrong(GELU, types=("f32",))
def gelu_by_tanh(x):
    return F.gelu(x, approximate="tanh")


@wrong(SOFTPLUS)
def softplus_that_overflows(x):
    return x.exp().log1p()


def _losses(logits, labels):
    picked = logits.gather(1, labels.clamp(min=0)[:, None])[:, 0]
    return (logits.logsumexp(-1) - picked) * (labels != -100)


@right(CROSS_ENTROPY)
def fused_cross_entropy(logits, labels):
    return _losses(logits, labels).sum() / (labels != -100).sum()


@right(MSE)
def mse_row_by_row(x, y):
    return sum_in_order(((x - y) ** 2).mean(-1) / len(x))[0]


@right(BCE)
def bce_by_the_absolute_value(x, y):
    return (x.relu() - x * y + (-x.abs()).exp().log1p()).mean()


@wrong(CROSS_ENTROPY)
def cross_entropy_that_counts_ignored_labels(logits, labels):
    return _losses(logits, labels).mean()


@wrong(CROSS_ENTROPY)
def cross_entropy_that_ignores_class_zero(logits, labels):
    return (_losses(logits, labels) * (labels > 0)).sum() / (labels != -100).sum()


@wrong(MSE, types=("f32",))
def mse_by_expanding_the_square(x, y):
    return (x * x).mean() - 2 * (x * y).mean() + (y * y).mean()


@wrong(BCE)
def bce_by_the_sigmoid(x, y):
    return -(y * x.sigmoid().log() + (1 - y) * (1 - x.sigmoid()).log()).mean()
