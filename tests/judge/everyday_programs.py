"""Everyday JAX functions of two f32 matrices, x and y, and of i, a row number for each row."""

import jax
import jax.numpy as jnp
from jax import lax

ROWS, COLUMNS = 24, 40


def pool(x, init, combine):
    return lax.reduce_window(x, init, combine, (3, 3), (2, 2), "SAME")


def centred(x, axis=None):
    return x - x.mean(axis, keepdims=True)


def segments(x, i):
    return jax.ops.segment_sum(x, i, ROWS)


def scanned(step, x):
    return lax.scan(lambda c, v: (step(c, v),) * 2, x[0], x)[1]


def cubic(x):
    return ((0.3 * x - 1.7) * x + 0.9) * x + 2.1


def huber(d):
    return jnp.where(abs(d) < 1, 0.5 * d * d, abs(d) - 0.5)


def newton_root(x):
    return lax.fori_loop(0, 3, lambda _, r: 0.5 * (r + x / r), x)


PROGRAMS = {
    "axpy": lambda x, y, i: 2.7 * x + y,
    "product_plus": lambda x, y, i: x * y + x,
    "difference_of_squares": lambda x, y, i: x * x - y * y,
    "lerp": lambda x, y, i: x + 0.3 * (y - x),
    "blend": lambda x, y, i: 0.9 * x + 0.1 * y,
    "thirds": lambda x, y, i: x / 3,
    "two_constants": lambda x, y, i: (x + 0.1) + 1000.3,
    "cancelling_constants": lambda x, y, i: (x + 10.3) - 10.1,
    "two_factors": lambda x, y, i: (x * 0.1) * 7.3,
    "two_divisions": lambda x, y, i: x / y / (y + 9),
    "divided_by_quotient": lambda x, y, i: x / (y / (x + 9)),
    "quotient_of_quotients": lambda x, y, i: (x / y) / ((x + 9) / (y + 9)),
    "common_factor": lambda x, y, i: x * 0.25 + y * 0.25,
    "cubic": lambda x, y, i: cubic(x),
    "fifth_power": lambda x, y, i: x**5,
    "inverse_square": lambda x, y, i: (x + 9) ** -2,
    "softsign": lambda x, y, i: jax.nn.soft_sign(x),
    "hard_swish": lambda x, y, i: jax.nn.hard_swish(x),
    "hard_sigmoid": lambda x, y, i: jax.nn.hard_sigmoid(x),
    "leaky_relu": lambda x, y, i: jax.nn.leaky_relu(x * y),
    "relu_squared": lambda x, y, i: jax.nn.relu(x + y) ** 2,
    "clipped": lambda x, y, i: jnp.clip(x * 1.3 + y, -1, 1),
    "shrunk": lambda x, y, i: jnp.sign(x) * jnp.maximum(abs(x) - 0.3, 0),
    "quantized": lambda x, y, i: jnp.round(x * 12.7) / 12.7,
    "fraction": lambda x, y, i: x * 3.3 - jnp.floor(x * 3.3),
    "wrapped": lambda x, y, i: jnp.fmod(x * 5.1, 1.7),
    "buckets": lambda x, y, i: (x * 9.9 + y).astype("i4"),
    "newton_root": lambda x, y, i: newton_root(abs(x) + 1),
    "total": lambda x, y, i: x.sum(),
    "row_sums": lambda x, y, i: x.sum(1),
    "column_sums": lambda x, y, i: x.sum(0),
    "sum_of_sums": lambda x, y, i: x.sum(0).sum(),
    "two_totals": lambda x, y, i: x.sum() + y.sum(),
    "mean": lambda x, y, i: x.mean(),
    "row_means": lambda x, y, i: x.mean(1),
    "variance": lambda x, y, i: x.var(),
    "row_variances": lambda x, y, i: x.var(1, ddof=1),
    "one_pass_variance": lambda x, y, i: (x * x).mean(0) - x.mean(0) ** 2,
    "covariance": lambda x, y, i: (centred(x, 0) * centred(y, 0)).mean(0),
    "third_moment": lambda x, y, i: (centred(x, 1) ** 3).mean(1),
    "centred": lambda x, y, i: centred(x),
    "over_variance": lambda x, y, i: centred(x, 1) / (x.var(1, keepdims=True) + 1e-5),
    "min_max_scaled": lambda x, y, i: (x - x.min()) / (x.max() - x.min()),
    "shares": lambda x, y, i: abs(x) / abs(x).sum(1, keepdims=True),
    "inner_products": lambda x, y, i: (x * y).sum(1),
    "gram_matrix": lambda x, y, i: (x[:, None] * y[None]).sum(2),
    "distances": lambda x, y, i: ((x[:, None] - y[None]) ** 2).sum(2),
    "weighted_mean": lambda x, y, i: jnp.average(x, 1, abs(y)),
    "masked_mean": lambda x, y, i: x.mean(where=y > 0),
    "nan_mean": lambda x, y, i: jnp.nanmean(jnp.where(y > 1, jnp.nan, x), 1),
    "squared_error": lambda x, y, i: ((x - y) ** 2).mean(),
    "absolute_error": lambda x, y, i: abs(x - y).mean(),
    "huber_loss": lambda x, y, i: huber(x - y).mean(),
    "hinge_loss": lambda x, y, i: jnp.maximum(0, 1 - x * y).sum(0),
    "trace": lambda x, y, i: jnp.trace(x * y),
    "lower_triangle": lambda x, y, i: jnp.tril(x).sum(1),
    "trapezoid": lambda x, y, i: jnp.trapezoid(x, dx=0.1),
    "products": lambda x, y, i: (1 + x / 10).prod(1),
    "running_sum": lambda x, y, i: x.cumsum(1),
    "long_running_sum": lambda x, y, i: x.ravel().cumsum(),
    "running_mean": lambda x, y, i: x.cumsum(0) / jnp.arange(1, ROWS + 1)[:, None],
    "running_product": lambda x, y, i: (1 + x / 10).cumprod(0),
    "running_maximum": lambda x, y, i: lax.cummax(x * y + x, 1),
    "parallel_scan": lambda x, y, i: lax.associative_scan(jnp.add, x),
    "moving_average": lambda x, y, i: scanned(lambda c, v: 0.9 * c + 0.1 * v, x),
    "discounted_returns": lambda x, y, i: scanned(lambda c, v: v + 0.99 * c, x[::-1]),
    "leaky_integrator": lambda x, y, i: scanned(lambda c, v: jnp.maximum(c * 0.5 + v, 0), x),
    "differences": lambda x, y, i: jnp.diff(x * 1.1, 2),
    "gradient": lambda x, y, i: jnp.gradient(x, 0.3, axis=1),
    "laplacian": lambda x, y, i: jnp.roll(x, 1, 0) + jnp.roll(x, -1, 0) - 2 * x,
    "average_pool": lambda x, y, i: pool(x, 0.0, lax.add) / 9,
    "max_pool": lambda x, y, i: pool(x * y + y, -jnp.inf, lax.max),
    "max_pool_gradient": lambda x, y, i: jax.grad(
        lambda v: (pool(v, -jnp.inf, lax.max) ** 2).sum()
    )(x),
    "variance_gradient": lambda x, y, i: jax.grad(jnp.var)(x),
    "huber_gradient": lambda x, y, i: jax.grad(lambda v: huber(v - y).mean())(x),
    "embedding_gradient": lambda x, y, i: jax.grad(lambda v: (v[i] * y).sum())(x),
    "momentum_step": lambda x, y, i: x - 0.01 * (0.9 * y + x * 1e-4),
    "segment_sum": lambda x, y, i: segments(x, i),
    "segment_mean": lambda x, y, i: segments(x, i) / jnp.maximum(segments(x * 0 + 1, i), 1),
    "segment_shares": lambda x, y, i: abs(x) / segments(abs(x), i)[i],
    "segment_max": lambda x, y, i: jax.ops.segment_max(x * y, i, ROWS)[i],
    "scatter_multiply": lambda x, y, i: x.at[i].multiply(y),
    "embedding_bag": lambda x, y, i: (x[i] * y[:, :1]).sum(0),
    "one_hot_sum": lambda x, y, i: (jax.nn.one_hot(i, COLUMNS) * x).sum(0),
    "weighted_bincount": lambda x, y, i: jnp.bincount(i, x[:, 0], length=ROWS),
    "histogram": lambda x, y, i: jnp.bincount((abs(x) * 3.3).astype("i4").ravel(), length=16),
    "argmax": lambda x, y, i: x.argmax(),
    "row_argmin": lambda x, y, i: (x * y + x).argmin(1),
    "argmax_of_sums": lambda x, y, i: x.sum(1).argmax(),
    "nearest_neighbours": lambda x, y, i: ((x[:, None] - y[None]) ** 2).sum(2).argmin(1),
    "payload_of_maximum": lambda x, y, i: jnp.take_along_axis(y, (x * y).argmax(1)[:, None], 1),
    "sorted": lambda x, y, i: jnp.sort(x * 0.7 + y),
    "ranks": lambda x, y, i: jnp.argsort(x.mean(1)),
    "median": lambda x, y, i: jnp.median(x * y, 1),
    "trimmed_mean": lambda x, y, i: jnp.sort(x, 1)[:, 4:-4].mean(1),
    "sampled": lambda x, y, i: jnp.searchsorted(abs(x[0]).cumsum(), abs(y[0]) * 9),
    "interpolated": lambda x, y, i: jnp.interp(x[0], jnp.sort(x[1]), y[0]),
    "above_the_mean": lambda x, y, i: (x > x.mean()).sum(1),
    "branch": lambda x, y, i: lax.cond((x * y).sum() > 0, lambda: x / 7, lambda: y * 1.1 + x),
    "halved_until_small": lambda x, y, i: lax.while_loop(
        lambda v: abs(v).sum() > 9, lambda v: v * 0.45, x
    ),
}
