"""take, take_along_axis, index_add and segment_sum, beside NumPy and JAX."""

import jax
import ml_dtypes
import numpy as np
import optruth
import pytest
from numpy.testing import assert_array_equal


def draws():
    random = np.random.default_rng(1)
    for _ in range(400):
        shape = random.choice([0, 1, 2, 3, 5], random.integers(1, 4), p=[0.04, *[0.24] * 4])
        dtype = random.choice([np.float32, np.int16, np.bool_, np.complex64])
        yield (
            random,
            random.integers(0, 9, shape).astype(dtype),
            int(random.integers(-len(shape), len(shape))),
        )


def outcome(function, *arguments, **keywords):
    try:
        result = function(*arguments, **keywords)
    except IndexError:
        return "refused"
    return result.shape, result.dtype, result.tolist()


@pytest.mark.parametrize("mode", ["raise", "wrap", "clip"])
def test_take(mode):
    for random, x, axis in draws():
        indices = random.integers(-3, 4, random.integers(1, 3, random.integers(0, 3)), np.int8)
        for along in (axis, None) if x.size else ():
            expected = outcome(np.take, x, indices, along, mode=mode)
            assert outcome(optruth.take, x, indices, along, mode=mode) == expected
    assert optruth.take(np.ones((0, 2)), [], 0, mode=mode).shape == (0, 2)
    assert outcome(optruth.take, np.ones(0), [0], mode=mode) == "refused"


def test_take_along_axis():
    for random, x, axis in draws():
        shape = [random.choice([n, n, 1, 2]) for n in x.shape]
        indices = random.integers(-2, 2, shape)
        expected = outcome(np.take_along_axis, x, indices, axis)
        assert outcome(optruth.take_along_axis, x, indices, axis) == expected


def test_index_add():
    def add_at(x, indices, updates, axis):
        np.add.at(result := x.copy(), (slice(None),) * (axis % x.ndim) + (indices,), updates)
        return result

    for random, x, axis in draws():
        indices = random.integers(-2, 2, random.integers(1, 4, random.integers(0, 3)))
        before, after = x.shape[: axis % x.ndim], x.shape[axis % x.ndim + 1 :]
        updates = random.integers(0, 9, before + indices.shape + after).astype(x.dtype)
        for terms in (updates, True) if x.size else ():
            expected = outcome(add_at, x, indices, terms, axis)
            assert outcome(optruth.index_add, x, indices, terms, axis) == expected
    x = np.zeros(300, np.float32)
    assert optruth.index_add(x, np.int8([-1, -1]), [1, 0.5], out=x) is x and x[299] == 1.5


def test_segment_sum():
    data, ids = np.arange(12, dtype=np.float32).reshape(6, 2), np.int32([3, 0, -1, 3, 5, 0])
    for count in (None, 4, 9):
        assert_array_equal(
            optruth.segment_sum(data, ids, count), jax.ops.segment_sum(data, ids, count)
        )
    assert optruth.segment_sum(data[:0], []).shape == (0, 2)
    assert optruth.segment_sum(np.ones(5000, ml_dtypes.bfloat16), [0] * 5000).tolist() == [4992]


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: optruth.take([1, 2], [0.5]), "must be integers"),
        (lambda: optruth.take([1, 2], [0], mode="warp"), "mode must be"),
        (lambda: optruth.take([1, 2], [0], axis=1), "axis 1 is out of range"),
        (lambda: optruth.take(np.ma.array([1, 2], mask=[0, 1]), [0]), "mask"),
        (lambda: optruth.take_along_axis([[1]], [0]), "rank"),
        (lambda: optruth.index_add(np.int8([1]), [0], 0.5), "f64"),
        (lambda: optruth.index_add(np.int8([1]), [0], np.ones(1)), "updates are float64"),
        (lambda: optruth.index_add([[1]], ([0], [0]), 1), "tuple"),
        (lambda: optruth.index_add([1.0], [0], [1, 2]), "do not fit"),
        (lambda: optruth.segment_sum([1, 2], [0]), "do not fit"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(optruth.Error, match=message):
        call()
