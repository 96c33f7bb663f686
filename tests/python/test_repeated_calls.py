"""A call that is like an earlier one takes a short cut, so each test repeats its calls."""

import ml_dtypes
import numpy as np
import optruth
import pytest

# The second call is known by its pattern, and the third by its line.
THRICE = range(3)


def test_new_arrays_are_read_and_new_results_made():
    results = [optruth.negate(np.full(3, n)) for n in range(3)]
    assert [result.tolist() for result in results] == [[0] * 3, [-1] * 3, [-2] * 3]


def test_start_indices_may_change():
    cache = np.zeros(4)
    for start in (0, 1, 2**40, -5, 2):
        token = np.array([start + 0.5])
        assert optruth.dynamic_update_slice(cache, token, start, out=cache) is cache
    assert cache.tolist() == [-4.5, 1.5, 2.5, 2**40 + 0.5]
    with pytest.raises(optruth.Error):
        optruth.dynamic_update_slice(cache, np.ones(1), 2**70, out=cache)


def test_numbers_may_change():
    x = np.zeros(0, np.float32)
    for number in (1, 2, 1.5, 0.0, -0.0, True, 1, -0.0):
        padded = optruth.pad(x, number, edge_padding_low=[1])
        assert padded.tobytes() == np.float32(number).tobytes()


def test_strides_and_types_may_change():
    table = np.arange(16, dtype=np.int32).reshape(4, 4)
    views = [table[:2, :2], table[::2, ::2], table[::-2, :2], table[:2, :2].T, table[:2, :2].copy()]
    views += [views[0].view(np.float32), views[-1].astype(">i4"), views[-1].astype(np.int64)]
    for _ in THRICE:
        for view in views:
            assert optruth.negate(view).tolist() == (-view).tolist()


def test_an_array_may_be_reshaped_between_calls():
    x = np.arange(6)
    for shape in ((2, 3), (2, 3), (3, 2)):
        x.shape = shape
        assert optruth.reverse(x, dimensions=[0]).tolist() == x[::-1].tolist()


def test_a_misaligned_array_is_not_taken_for_an_aligned_one():
    data = b"\0" * 8 + np.arange(4.0).tobytes()
    for skipped in (0, 0, 1, 1):
        x = np.frombuffer(data[skipped:], offset=8 - skipped)
        assert optruth.negate(x).tolist() == [0, -1, -2, -3]


def test_an_unfit_out_is_still_refused():
    x, out = np.ones(3), np.zeros(3)
    for _ in THRICE:
        optruth.negate(x, out=out)
    with pytest.raises(optruth.Error, match="overlaps"):
        optruth.negate(x, out=x)
    out.flags.writeable = False
    with pytest.raises(optruth.Error, match="read-only"):
        optruth.negate(x + 1, out=out)
    assert (x.tolist(), out.tolist()) == ([1] * 3, [-1] * 3)


def test_a_strided_input_that_out_overlaps_is_still_copied():
    x = np.arange(4.0)
    for _ in THRICE:
        optruth.negate(x[::-1], out=np.zeros(4))
    assert optruth.negate(x[::-1], out=x).tolist() == [-3, -2, -1, 0]


def test_a_bad_index_is_still_refused():
    x, updates = np.zeros(2), np.ones(1)
    for _ in THRICE:
        optruth.nd4j.scatter_add(x, np.array([1]), updates, check_indices=True, out=x)
    with pytest.raises(optruth.Error) as caught:
        optruth.nd4j.scatter_add(x, np.array([2]), updates, check_indices=True, out=x)
    assert caught.value.kind == "out_of_range" and x.tolist() == [0, 3]


def test_several_results_and_small_types():
    for _ in THRICE:
        values, places = optruth.top_k(np.array([1, 3, 2], ml_dtypes.bfloat16), k=2)
        assert values.dtype == ml_dtypes.bfloat16
        assert (values.tolist(), places.tolist()) == ([3, 2], [1, 2])
        assert optruth.nd4j.unstack(np.ones((0, 2)), axis=0) == ()
        (only,) = optruth.nd4j.unstack(np.ones((1, 2)), axis=0)
        assert only.tolist() == [1, 1]


def test_a_line_may_pass_other_attributes():
    x = np.arange(9).reshape(3, 3)
    for axes in [(0,)] * 3 + [(1,)] * 3 + [(0,), (0, 1)]:
        assert optruth.reverse(x, dimensions=axes).tolist() == np.flip(x, axes).tolist()


def test_a_list_may_be_changed_between_calls():
    x = np.arange(9).reshape(3, 3)
    axes, outs = [0], (np.empty_like(x),)
    for axis in (0, 0, 0, 1):
        axes[0] = axis
        assert optruth.reverse(x, dimensions=axes).tolist() == np.flip(x, axis).tolist()
    for _ in THRICE:
        optruth.negate(x, out=outs)
    outs[0].shape = (9,)
    with pytest.raises(optruth.Error):
        optruth.negate(x, out=outs)


def test_a_line_may_pass_arrays_of_another_layout():
    table = np.arange(16, dtype=np.int32).reshape(4, 4)
    first = table[:2, :2]
    for other in (table[:2, :3], table[:2, ::2], first.view(np.uint32), table[:2, 0], [[1], [2]]):
        for given in (first, first, first, other):
            assert optruth.reverse(given, dimensions=(0,)).tolist() == np.flip(given, 0).tolist()


def test_a_line_may_pass_an_out_that_has_become_read_only():
    x, out = np.ones(3), np.zeros(3)

    def negate():
        optruth.negate(x, out=out)

    for _ in THRICE:
        negate()
    out.flags.writeable = False
    with pytest.raises(optruth.Error, match="read-only"):
        negate()
