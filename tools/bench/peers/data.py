"""Seeded inputs."""

from typing import Any

import numpy as np
from forms import Array, copy_of


def values(*shape: int, dtype: Any = np.float32, seed: int = 0) -> Array:
    generator = np.random.default_rng([seed, *shape])
    return copy_of(generator.random(shape, np.float32) * 2 - 1, dtype)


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
