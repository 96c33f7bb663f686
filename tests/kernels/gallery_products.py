"""Matrix products, attention and convolution."""

import math

import torch
from gallery import HALVES, Problem, cut_to_tf32, right, sum_in_order, wrong
from torch.nn import functional as F

PRODUCT = Problem("products", torch.matmul, lambda normal, _: [normal(40, 520), normal(520, 36)])
LINEAR = Problem(
    "products", F.linear, lambda normal, _: [normal(40, 256), normal(36, 256), normal(36)]
)
ATTENTION = Problem(
    "attention",
    lambda q, k, v: F.scaled_dot_product_attention(q, k, v, is_causal=True),
    lambda normal, _: [normal(1, 2, 80, 32) for _ in range(3)],
)
CONVOLUTION = Problem(
    "convolution",
    lambda x, w: F.conv2d(x, w, padding=1),
    lambda normal, _: [normal(1, 16, 12, 12), normal(8, 16, 3, 3)],
)


@right(PRODUCT, in_f32=False)
def pytorchs_own_product(a, b):
    return a @ b


@right(PRODUCT)
def product_term_by_term(a, b):
    return sum_in_order(a[:, None] * b.T)[..., 0]


@right(PRODUCT, in_f32=False)
def split_k_with_rounded_parts(a, b):
    parts = zip(a.float().chunk(4, 1), b.float().chunk(4, 0), strict=True)
    return sum((x @ y).to(a.dtype).float() for x, y in parts)


@right(PRODUCT)
def strassens_product(a, b):
    (a11, a12), (a21, a22) = (half.chunk(2, 1) for half in a.chunk(2))
    (b11, b12), (b21, b22) = (half.chunk(2, 1) for half in b.chunk(2))
    m1, m2, m3 = (a11 + a22) @ (b11 + b22), (a21 + a22) @ b11, a11 @ (b12 - b22)
    m4, m5 = a22 @ (b21 - b11), (a11 + a12) @ b22
    m6, m7 = (a21 - a11) @ (b11 + b12), (a12 - a22) @ (b21 + b22)
    rows = [m1 + m4 - m5 + m7, m3 + m5], [m2 + m4, m1 - m2 + m3 + m6]
    return torch.cat([torch.cat(row, 1) for row in rows])


@right(LINEAR, in_f32=False)
def linear_that_rounds_before_the_bias(x, weight, bias):
    return x @ weight.T + bias


@wrong(PRODUCT, types=("f32",))
def product_in_tf32(a, b):
    return cut_to_tf32(a) @ cut_to_tf32(b)


@wrong(PRODUCT, types=("f32", "f16"))
def product_in_bf16(a, b):
    return a.bfloat16().float() @ b.bfloat16().float()


@wrong(PRODUCT, types=HALVES, in_f32=False)
def product_with_a_16_bit_accumulator(a, b):
    return sum_in_order(a[:, None] * b.T)[..., 0]


@wrong(PRODUCT)
def product_without_the_last_term(a, b):
    return a[:, :-1] @ b[:-1]


@wrong(PRODUCT)
def product_without_the_ragged_block(a, b):
    return a[:, :512] @ b[:512]


@wrong(PRODUCT)
def product_with_one_element_unwritten(a, b):
    result = a @ b
    result[-1, -1] = 0
    return result


@wrong(LINEAR)
def split_k_that_adds_the_bias_twice(x, weight, bias):
    return sum(map(F.linear, x.chunk(2, 1), weight.chunk(2, 1), [bias, bias]))


def _flash(q, k, v, rescales=True, diagonal=0, scale=None, masked=-math.inf):
    """The weights are rounded to the inputs' type, as they are for a tensor core."""
    count = q.shape[-2]
    top = torch.full((*q.shape[:-1], 1), -math.inf)
    total, out = torch.zeros_like(top), torch.zeros(q.shape)
    is_seen = torch.ones(count, count, dtype=torch.bool).tril(diagonal)
    for first in range(0, count, 32):
        block = slice(first, first + 32)
        scores = q.float() @ k[..., block, :].float().mT * (scale or q.shape[-1] ** -0.5)
        scores = scores.masked_fill(~is_seen[:, block], masked)
        higher = torch.maximum(top, scores.amax(-1, keepdim=True))
        weights, decay = (scores - higher).exp(), (top - higher).exp()
        total = total * decay + weights.sum(-1, keepdim=True)
        out = out * decay if rescales else out
        out, top = out + weights.to(q.dtype).float() @ v[..., block, :].float(), higher
    return out / total


@right(ATTENTION, in_f32=False)
def pytorchs_own_attention(q, k, v):
    return ATTENTION.reference(q, k, v)


@right(ATTENTION, in_f32=False)
def flash_attention(q, k, v):
    return _flash(q, k, v)


@right(ATTENTION, in_f32=False)
def flash_attention_with_scaled_queries(q, k, v):
    return _flash(q * q.shape[-1] ** -0.5, k, v, scale=1)


@wrong(ATTENTION, in_f32=False)
def flash_attention_without_rescaling(q, k, v):
    return _flash(q, k, v, rescales=False)


@wrong(ATTENTION, in_f32=False)
def attention_that_sees_the_next_token(q, k, v):
    return _flash(q, k, v, diagonal=1)


@wrong(ATTENTION, in_f32=False)
def attention_scaled_by_the_width(q, k, v):
    return _flash(q, k, v, scale=1 / q.shape[-1])


@wrong(ATTENTION, in_f32=False)
def attention_masked_with_minus_100(q, k, v):
    return _flash(q, k, v, masked=-100)


@right(CONVOLUTION, in_f32=False)
def pytorchs_own_convolution(x, w):
    return CONVOLUTION.reference(x, w)


@right(CONVOLUTION)
def convolution_by_unfolding(x, w):
    return (w.flatten(1) @ F.unfold(x, 3, padding=1)).unflatten(-1, x.shape[2:])


@right(CONVOLUTION)
def winograds_convolution(x, w):
    """F(4x4, 3x3), from the points 0, 1, -1, 2, -2 and infinity."""
    points = torch.tensor([0.0, 1, -1, 2, -2], dtype=torch.float64)

    def evaluation(count):
        return torch.cat([points[:, None] ** torch.arange(count), torch.eye(count)[-1:]])

    gaps = (points[:, None] - points + torch.eye(5)).prod(1)
    scales = torch.cat([gaps, torch.ones(1)])[:, None]
    of_out, of_taps = evaluation(4).float(), (evaluation(3) / scales).float()
    of_data = (evaluation(6).inverse().T * scales).float()
    tiles = F.pad(x, (1, 1, 1, 1)).unfold(2, 6, 4).unfold(3, 6, 4)
    sums = torch.einsum("bcxyij,ocij->boxyij", of_data @ tiles @ of_data.T, of_taps @ w @ of_taps.T)
    return (of_out.T @ sums @ of_out).transpose(3, 4).reshape(len(x), len(w), *x.shape[2:])


@right(CONVOLUTION)
def convolution_by_fft(x, w):
    size = [n + 2 for n in x.shape[2:]]
    spectra = torch.fft.rfft2(x, size)[:, None] * torch.fft.rfft2(w.flip(2, 3), size)
    return torch.fft.irfft2(spectra.sum(2), size)[..., 1:-1, 1:-1]


@wrong(CONVOLUTION)
def convolution_with_a_flipped_kernel(x, w):
    return F.conv2d(x, w.flip(3), padding=1)


@wrong(CONVOLUTION)
def convolution_that_repeats_the_edge(x, w):
    return F.conv2d(F.pad(x, (1, 1, 1, 1), "replicate"), w)


@wrong(CONVOLUTION)
def convolution_without_one_tap_of_one_channel(x, w):
    w = w.clone()
    w[:, 5, 1, 2] = 0
    return F.conv2d(x, w, padding=1)
