"""Seeded inputs."""

from collections.abc import Callable
from typing import Any

import numpy as np
from forms import Array, copy_of


def values(*shape: int, dtype: Any = np.float32, seed: int = 0) -> Array:
    generator = np.random.default_rng([seed, *shape])
    if np.issubdtype(dtype, np.integer):
        return copy_of(
            generator.integers(min(np.iinfo(dtype).max, 1 << 20), size=shape, dtype=dtype)
        )
    wide = np.float64 if np.dtype(dtype) == np.float64 else np.float32
    return copy_of(generator.random(shape, wide) * 2 - 1, dtype)


def uniform(count: int, extent: int, seed: int = 0) -> Array:
    return copy_of(np.random.default_rng(seed).integers(extent, size=count), np.int32)


def zipf(count: int, extent: int) -> Array:
    """The index of rank r has weight 1/r, and the ranks lie at random."""
    generator = np.random.default_rng(0)
    weights = generator.permutation(1 / np.arange(1, extent + 1))
    return copy_of(generator.choice(extent, count, p=weights / weights.sum()), np.int32)


def mask(*shape: int) -> Array:
    """30% true."""
    return copy_of(np.random.default_rng(0).random(shape, np.float32) < 0.3)


def indices(shape: tuple[int, ...], extent: int, skew: str, dtype: Any, seed: int = 0) -> Array:
    """`skew` is uniform, sorted, hot (half go to 8 places), or Zipf and its exponent.

    The popular places of Zipf 1.3 come first, as in a vocabulary, and those of Zipf 1 lie at random.
    """
    generator = np.random.default_rng([seed, extent, *shape])
    if skew.startswith("Zipf"):
        exponent = float(skew.split()[1])
        shares = np.cumsum(np.arange(1, extent + 1) ** -exponent)
        drawn = np.searchsorted(shares, generator.random(shape) * shares[-1])
        return copy_of(generator.permutation(extent)[drawn] if exponent == 1 else drawn, dtype)
    drawn = generator.integers(extent, size=shape)
    if skew == "hot":
        drawn = np.where(
            generator.random(shape) < 0.5, drawn.ravel()[:8].take(drawn % 8, mode="wrap"), drawn
        )
    return copy_of(np.sort(drawn) if skew == "sorted" else drawn, dtype)


def close_to_sum_of(terms: int) -> Callable[[Array, Array], bool]:
    """Accepts a sum of so many of values() in any order, with or without a wider accumulator."""

    def accepts(result: Array, canonical: Array) -> bool:
        if np.issubdtype(canonical.dtype, np.integer):
            return np.array_equal(result, canonical)
        unit = 2.0**-7 if canonical.itemsize == 2 else 2.0**-20
        error = np.abs(result.astype(np.float32) - canonical.astype(np.float32))
        return bool(error.max() <= unit * (terms + 4))

    return accepts
