"""The functions, their arguments and their errors. Expected values are NumPy's, or worked out."""

import pickle
import warnings

import ml_dtypes
import numpy as np
import optruth
import pytest

both = pytest.mark.parametrize("ops", [optruth, optruth.reference], ids=["fast", "reference"])
ADD_SCALARS = {
    "combiner": "add",
    "inserted_window_dims": [0],
    "scatter_dims_to_operand_dims": [0],
    "index_vector_dim": 1,
}


@pytest.mark.parametrize("threads", [1, 2, 7, 0])
def test_a_large_scatter_has_numpys_sequential_bits(threads):
    generator = np.random.default_rng(1)
    x = generator.standard_normal((3000, 80), np.float32)
    indices = generator.integers(3000, size=40_000)
    updates = generator.standard_normal((40_000, 80), np.float32)
    optruth.set_threads(threads)
    result = optruth.scatter(x, indices, updates, update_window_dims=[1], **ADD_SCALARS)
    np.add.at(x, indices, updates)
    assert result.tobytes() == x.tobytes()


@pytest.mark.parametrize("is_sorted", [False, True])
@pytest.mark.parametrize("threads", [1, 7, 0])
def test_a_large_gather_scatter_has_numpys_sequential_bits(threads, is_sorted):
    generator = np.random.default_rng(1)
    x, source = generator.standard_normal((2, 3000, 50), np.float32)
    starts, ends = generator.integers(3000, size=(2, 40_000))
    ends = np.sort(ends) if is_sorted else ends
    weights = generator.standard_normal(40_000, np.float32)
    optruth.set_threads(threads)
    result = optruth.gather_scatter(x, source, starts, ends, weights)
    np.add.at(x, ends, weights[:, None] * source[starts])
    assert result.tobytes() == x.tobytes()


@both
@pytest.mark.parametrize("accumulator, total", [(None, 256), ("f32", 4992), (np.float64, 4992)])
def test_a_bf16_sum_stalls_without_an_accumulator(ops, accumulator, total):
    ones, zero = np.ones(5000, ml_dtypes.bfloat16), np.zeros(1, ml_dtypes.bfloat16)
    hub = np.zeros(5000, int)
    assert ops.scatter(zero, hub, ones, accumulate_in=accumulator, **ADD_SCALARS) == total
    assert ops.gather_scatter(zero, ones, hub, hub, accumulate_in=accumulator) == total
    assert ops.reduce(ones, 0, dimensions=[0], accumulate_in=accumulator) == total


@both
def test_numbers_and_lists_take_the_type_of_the_data(ops):
    x = np.arange(4).astype(ml_dtypes.bfloat16)
    padded = ops.pad(x, -1, edge_padding_low=[1])
    assert padded.dtype == x.dtype and padded.tolist() == [-1, 0, 1, 2, 3]
    assert ops.dynamic_slice(x, 9, slice_sizes=[2]).tolist() == [2, 3]
    assert ops.scatter(x, [0, 0, -1], [1, 0.5, 9], **ADD_SCALARS).tolist() == [1.5, 1, 2, 3]
    assert ops.scatter(x, [], [], **ADD_SCALARS).tolist() == [0, 1, 2, 3]
    assert ops.select([True, False, True, False], x, [9] * 4).tolist() == [0, 9, 2, 9]


def test_a_number_is_rounded_once():
    # Each lies just past a tie, and would land on it as an f32.
    for dtype, number, nearest in (
        (ml_dtypes.bfloat16, 1 + 2**-8 + 2**-30, 1 + 2**-7),
        (ml_dtypes.bfloat16, 2**60 + 2**52 + 1, 2**60 + 2**53),
        (ml_dtypes.float8_e4m3fn, 1 + 2**-4 + 2**-30, 1 + 2**-3),
    ):
        assert optruth.pad(np.zeros(0, dtype), number, edge_padding_low=[1]).tolist() == [nearest]


@both
def test_an_overlapping_out_is_refused_with_or_without_a_fast_path(ops):
    x, y = np.array([2.0, 1.0]), np.zeros(2)
    for call in (
        lambda: ops.add(x, x, out=x),
        lambda: ops.negate(x, out=x),
        lambda: ops.sort(x, x, out=[y, y]),
    ):
        with pytest.raises(optruth.Error, match="overlap"):
            call()
    assert (x.tolist(), y.tolist()) == ([2, 1], [0, 0])


def test_a_number_is_never_cut_to_fit():
    assert optruth.add(np.zeros(2, np.uint64), [2**63 + 1, 1]).tolist() == [2**63 + 1, 1]
    x = np.zeros(2, np.int8)
    with pytest.raises(optruth.Error, match="200 does not fit s8"):
        optruth.pad(x, 200)
    with pytest.raises(optruth.Error, match="f64"):
        optruth.pad(x, 1.5)


@both
def test_several_results_come_as_a_tuple(ops):
    counts, sums = np.zeros(2, np.int32), np.zeros(2)
    results = ops.scatter(counts, sums, [1, 1], [1, 1], [0.5, 2], out=(counts, sums), **ADD_SCALARS)
    assert results[0] is counts and results[1] is sums
    assert (counts.tolist(), sums.tolist()) == ([0, 2], [0, 2.5])
    (only,) = ops.nd4j.unstack(np.ones((3, 1)), axis=-1)
    assert only.shape == (3,)
    assert ops.nd4j.unstack(np.ones((0, 2)), axis=0) == ()


@both
def test_shapes_that_depend_on_values(ops):
    mask = np.random.default_rng(2).random((5, 6, 7)) < 0.3
    assert ops.nd4j.where(mask).tolist() == np.argwhere(mask).tolist()
    assert ops.nd4j.reshape(mask, [-1, 10]).shape == (21, 10)
    assert ops.nd4j.scatter_nd([[2], [2]], np.array([1.0, 2.0]), (4,)).tolist() == [0, 0, 3, 0]


@both
def test_padding_is_a_word_or_pairs(ops):
    x, source = np.array([1.0, 3.0, 2.0]), np.array([10.0, 20.0])
    window = {"window_dimensions": (2,), "window_strides": np.array([2])}
    for padding in ("same", [(0, 1)], np.array([[0, 1]])):
        result = ops.select_and_scatter(
            x, source, 0, select="ge", combiner="add", padding=padding, **window
        )
        assert result.tolist() == [0, 10, 20]


@both
def test_the_two_readings_of_a_window_over_the_edge(ops):
    inputs = np.zeros(3), [[2]], [[1, 2]]
    attributes = ADD_SCALARS | {"inserted_window_dims": [], "update_window_dims": [1]}
    assert ops.scatter(*inputs, **attributes).tolist() == [0, 0, 0]
    assert ops.scatter(*inputs, semantics="stablehlo", order="any", **attributes)[2] == 1


@both
def test_ops_that_do_not_index_and_those_with_reserved_names(ops):
    x = np.array([3, 1, 2], np.int32)
    assert ops.sort(x, dimension=0).tolist() == [1, 2, 3]
    assert ops.reduce(x, 0, combiner="add", dimensions=[0]) == 6
    assert ops.and_(x, ops.not_(x)).tolist() == [0, 0, 0]
    assert ops.convert(x, dtype=np.float16).dtype == np.float16
    assert ops.iota(dtype="u8", shape=[3], iota_dimension=np.int64(0)).tolist() == [0, 1, 2]


@both
@pytest.mark.parametrize(
    "attributes, message",
    [
        ({}, "dimension is missing"),
        ({"dimensoin": 0}, "did you mean 'dimension'"),
        ({"dimension": 0.5}, "dimension must be an integer, not 0.5"),
        ({"dimension": True}, "must be an integer"),
        ({"dimension": 2**70}, "dimension cannot be"),
        ({"dimension": [0, None]}, "dimension cannot be"),
        ({"dimension": 0, "semantics": "xlaa"}, "did you mean 'xla'"),
    ],
)
def test_bad_attributes_are_named(ops, attributes, message):
    with pytest.raises(optruth.Error, match=message) as caught:
        ops.concatenate(np.ones(2), **attributes)
    assert caught.value.kind == "malformed"


@both
def test_an_error_has_its_kind_and_rule_and_nothing_is_written(ops):
    x = np.zeros(3)
    with pytest.raises(optruth.Error) as caught:
        ops.nd4j.scatter_add(x, [0, 3], [1, 1], check_indices=True, out=x)
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.kind == "out_of_range" and error.rule and error.rule in str(error)
    assert not x.any()


def test_a_kept_plan_serves_only_the_same_call():
    x, axes = np.arange(4).reshape(2, 2), [0]
    assert optruth.reverse(x, dimensions=axes).tolist() == [[2, 3], [0, 1]]
    axes[0] = 1
    assert optruth.reverse(x, dimensions=axes).tolist() == [[1, 0], [3, 2]]
    assert optruth.reverse(x.astype(float), dimensions=axes).dtype == float
    assert optruth.concatenate(x, x, dimension=1).shape == (2, 4)
    with pytest.raises(optruth.Error):
        optruth.concatenate(x, x, dimension=True)
    assert [len(optruth.nd4j.where(x > bound)) for bound in (0, 2)] == [3, 1]
    assert all(optruth.reverse(range(n), dimensions=[0])[0] == n - 1 for n in range(1, 600))


def test_a_negative_thread_count_is_refused():
    with pytest.raises(optruth.Error, match="threads is -1"):
        optruth.set_threads(-1)


class TestVerify:
    inputs = [np.zeros(1, np.float32), [0, 0, 0], np.array([1e8, 1, -1e8], np.float32)]

    def verify(self, total, **options):
        outputs = [np.array([total], np.float32)]
        return optruth.verify("scatter", self.inputs, outputs, **ADD_SCALARS, **options)

    def test_any_order_of_a_sum_passes(self):
        assert self.verify(0) == "exact"
        assert self.verify(1) == "legal"

    def test_strict_takes_only_the_canonical_order(self):
        with pytest.raises(AssertionError):
            self.verify(1, strict=True)

    def test_a_lost_update_fails_with_the_element(self):
        with pytest.raises(AssertionError, match=r"(?s)scatter: .*\[0\]"):
            self.verify(1e8)

    def test_a_wrong_type_or_count_fails(self):
        x = np.ones(2, np.float32)
        for outputs in (x.astype(np.float64), [x, x], []):
            with pytest.raises(AssertionError):
                optruth.verify("reverse", [x], outputs, dimensions=[0])

    def test_a_freedom_holds_only_where_declared(self):
        tiny, zero = np.array([1e-40], np.float32), np.zeros(1, np.float32)
        assert optruth.verify("add", [tiny, tiny], zero, flushes_subnormals=["f32"]) == "legal"
        with pytest.raises(AssertionError):
            optruth.verify("add", [tiny, tiny], zero)

    def test_a_profile_is_a_name_or_a_file_and_takes_single_keys(self, tmp_path):
        def divide(**profile):
            inputs = [np.float32([5]), np.float32([3])]
            return optruth.verify("divide", inputs, inputs[0] * (1 / inputs[1]), **profile)

        (tmp_path / "p.yaml").write_text("format: 1\ndivides_by_reciprocal: true\n")
        for profile in ("cpu", tmp_path / "p.yaml"):
            assert divide(profile=profile) == "bounded"
        assert divide(ulps={"divide": {np.float32: 2}}) == "bounded"
        for profile in (
            {},
            {"profile": "ieee"},
            {"profile": "cpu", "divides_by_reciprocal": False},
        ):
            with pytest.raises(AssertionError):
                divide(**profile)
        with pytest.raises(optruth.Error, match="cuda"):
            divide(profile="cdua")

    def test_an_inaccurate_sum_fails_unless_a_proof_is_asked_for(self):
        x = np.random.default_rng(0).standard_normal(20_000, np.float32)

        def total(terms, **options):
            answer = np.asarray(terms.sum())
            return optruth.verify(
                "reduce", [x, 0], answer, combiner="add", dimensions=[0], **options
            )

        assert total(x) == "bounded"
        with pytest.raises(AssertionError, match="less accurate"):
            total(np.append(x, np.float32(1)))
        with pytest.warns(optruth.UndecidedWarning):
            assert total(np.append(x, np.float32(1)), proof_only=True) == "undecided"

    def test_an_invalid_op_is_an_error_and_no_verdict(self):
        with pytest.raises(optruth.Error) as caught:
            optruth.verify("concatenate", [np.ones(2)], np.ones(2), dimension=1)
        assert caught.value.kind == "invalid" and caught.value.rule.startswith("concatenate.")


def test_a_large_op_without_a_fast_path_warns_once():
    large = np.ones(100_000, np.float32)
    with warnings.catch_warnings(record=True, action="always") as caught:
        optruth.cbrt(large[1:]), optruth.reference.cbrt(large), optruth.add(large, large)
        assert caught == []
        optruth.cbrt(large), optruth.cbrt(large)
    assert [(w.category, w.filename) for w in caught] == [(optruth.InterpreterWarning, __file__)]
    assert "optruth.reference.cbrt" in str(caught[0].message)


@pytest.mark.parametrize(("start", "first"), [(2, 2), (-(2**63), 0), (2**63 - 1, 3), (2**32, 3)])
def test_a_python_int_is_a_start_of_64_bits(start, first):
    assert optruth.dynamic_slice(np.arange(5), start, slice_sizes=[2]).tolist() == [
        first,
        first + 1,
    ]
