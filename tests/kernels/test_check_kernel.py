import itertools
import pickle

import jax
import jax.numpy as jnp
import ml_dtypes
import numpy as np
import optruth
import pytest
import torch
from optruth import KernelFailure, check_kernel
from torch.nn import functional as F
from whole_gallery import GALLERY

pytestmark = pytest.mark.filterwarnings("error::optruth.UndecidedWarning")
RANDOM = np.random.default_rng(0)

ROW_SUMS = """
func.func @main(%x: tensor<8x300xf32>) -> tensor<8xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %sums = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [1]
      : (tensor<8x300xf32>, tensor<f32>) -> tensor<8xf32>
  return %sums : tensor<8xf32>
}
"""


def softmax(x):
    return torch.softmax(x, -1)


def failure_of(*arguments, **keywords):
    with pytest.raises(AssertionError) as raised:
        check_kernel(*arguments, **keywords)
    return raised.value.report.failure


def seen_by(reference, *inputs, **keywords):
    """The inputs of each call of a right kernel."""
    seen = []
    check_kernel(lambda *x: seen.append(x) or reference(*x), reference, *inputs, **keywords)
    return seen


def test_a_jax_reference_with_a_tree_of_inputs():
    def layer(weights, x, scale):
        return {"y": jax.nn.gelu(x @ weights["w"] + weights["b"]) * scale, "top": x.argmax(-1)}

    def without_the_bias(weights, x, scale):
        return layer(weights | {"b": 0}, x, scale)

    w, b, x = (jnp.float32(RANDOM.normal(size=shape)) for shape in ((30, 20), 20, (9, 30)))
    assert check_kernel(jax.jit(layer), layer, {"w": w, "b": b}, x, 0.5).verdict == "pass"
    assert failure_of(without_the_bias, layer, {"w": w, "b": b}, x, 0.5).result == 1


def test_a_jax_scan_and_a_numpy_kernel():
    def recurrence(x):
        return jax.lax.scan(lambda h, row: (jnp.tanh(h / 2 + row),) * 2, x[0] * 0, x)[1]

    def in_numpy(x, decay=0.5):
        states = itertools.accumulate(x, lambda h, row: np.tanh(h * decay + row), initial=0)
        return np.stack(list(states)[1:])

    x = np.float32(RANDOM.normal(size=(20, 8)))
    check_kernel(in_numpy, recurrence, x)
    failure_of(lambda x: in_numpy(x, 0.499), recurrence, x)


def test_program_text_as_a_string_and_as_a_file(tmp_path):
    x = np.float32(RANDOM.normal(size=(8, 300)))
    (tmp_path / "sums (1).mlir").write_text(ROW_SUMS, "utf-8-sig")
    for reference in (ROW_SUMS, tmp_path / "sums (1).mlir", str(tmp_path / "sums (1).mlir")):
        check_kernel(lambda x: x.sum(1), reference, x)
    assert "first term" in failure_of(lambda x: x[:, 1:].sum(1), ROW_SUMS, x).causes[0]


def test_a_module_keeps_its_weights():
    layers = [torch.nn.Conv2d(2, 4, 3), torch.nn.BatchNorm2d(4), torch.nn.ReLU()]
    model = torch.nn.Sequential(*layers, torch.nn.AdaptiveAvgPool2d(2)).eval()
    report = check_kernel(model, model, torch.randn(2, 2, 8, 8))
    assert "The reference's own weights are kept as they are." in report.notes
    failure_of(lambda x: model[3](model[:2](x)), model, torch.randn(2, 2, 8, 8))


def test_a_backward_kernel():
    def reference(x, gradient):
        return torch.autograd.grad(F.silu(x), x, gradient)[0]

    def kernel(x, gradient, has_second_term=True):
        s = x.detach().sigmoid()
        return gradient * (s + has_second_term * x.detach() * s * (1 - s))

    inputs = torch.randn(500, requires_grad=True), torch.randn(500)
    check_kernel(kernel, reference, *inputs)
    failure_of(lambda *x: kernel(*x, False), reference, *inputs)


def test_ties_may_go_either_way_only_where_the_reference_leaves_them_open():
    def from_the_right(x):
        values, places = x.flip(-1).sort(dim=-1, descending=True, stable=True)
        return values[:, :3], (x.shape[-1] - 1 - places)[:, :3]

    x = torch.randn(6, 40)
    check_kernel(from_the_right, lambda x: x.topk(3), x)
    failure = failure_of(lambda x: from_the_right(x)[1][:, 0], lambda x: x.argmax(-1), x)
    assert failure.data == "ties"


def test_indices_must_belong_to_their_values():
    def kernel(x):
        values, places = x.topk(3)
        return values, places.flip(-1)

    assert failure_of(kernel, lambda x: x.topk(3), torch.randn(6, 40)).result == 1


def test_a_router_may_pick_otherwise_among_nearly_equal_scores():
    def router(x, w):
        weights, experts = (x @ w).softmax(-1).topk(2)
        return weights / weights.sum(-1, keepdim=True), experts

    def on_logits(x, w, first=0):
        logits, experts = (each[:, first : first + 2] for each in (x.float() @ w.float()).topk(3))
        return logits.softmax(-1).to(x.dtype), experts

    inputs = torch.randn(200, 32).bfloat16(), torch.randn(32, 8).bfloat16() / 6
    check_kernel(on_logits, router, *inputs)
    failure_of(lambda x, w: (on_logits(x, w)[0], on_logits(x, w, 1)[1]), router, *inputs)


def test_a_rounding_may_carry_an_element_over_a_jump():
    def masked(x, w, gradient):
        return torch.where(x @ w > 0.1, gradient * 2, 0)

    def in_f32(x, w, gradient, factor=2):
        return torch.where(x.float() @ w.float() > 0.1, gradient * factor, 0)

    inputs = [torch.randn(shape).bfloat16() for shape in ((99, 64), (64, 99), (99, 99))]
    check_kernel(in_f32, masked, *inputs)
    failure_of(lambda *x: in_f32(*x, 2.1), masked, *inputs)


def test_colliding_writes_may_land_in_any_order():
    def reference(x, index, rows):
        return x.index_put([index], rows) * 3

    def backwards(x, index, rows):
        return reference(x, index.flip(0), rows.flip(0))

    inputs = torch.randn(50, 4), torch.randint(50, (30,)), torch.randn(30, 4)
    check_kernel(backwards, reference, *inputs)
    failure_of(lambda x, index, rows: backwards(x, index, rows.flip(1)), reference, *inputs)


def test_whole_numbers_with_an_offset_do_not_fail_a_sound_method():
    from gallery_rows import LAYER_NORM, welford_layer_norm

    x = torch.randint(-8, 8, (8, 256)).float() + 4096
    check_kernel(welford_layer_norm, LAYER_NORM.reference, x, torch.ones(256), torch.zeros(256))


def test_constant_data_does_not_fail_a_sum_in_order():
    from gallery import sum_in_order

    a, b = torch.full((2, 8192), 0.1), torch.full((8192, 2), 0.7)
    check_kernel(lambda a, b: sum_in_order(a[:, None] * b.T)[..., 0], torch.matmul, a, b)


def test_one_term_lost_from_the_middle_of_a_long_sum():
    def kernel(x):
        return torch.cat([x[:, :77_777], x[:, 77_778:]], 1).sum(1)

    assert failure_of(kernel, lambda x: x.sum(1), torch.rand(2, 500_000)).result == 0


def test_a_huge_mask_does_not_excuse_the_other_elements():
    def scores(x, mask):
        return x * 0.3 + mask

    inputs = torch.randn(16, 16), torch.full((16, 16), -1e9).triu(-3)
    assert (
        "Input 1 is kept as given: it looks like a mask."
        in check_kernel(scores, scores, *inputs).notes
    )
    failure_of(lambda x, mask: x * 0.301 + mask, scores, *inputs)


def test_the_profile_and_its_keys_say_what_is_allowed():
    from gallery_products import product_in_tf32

    inputs = torch.randn(20, 300), torch.randn(300, 20)
    failure_of(product_in_tf32, torch.matmul, *inputs)
    check_kernel(product_in_tf32, torch.matmul, *inputs, profile="cuda")
    check_kernel(product_in_tf32, torch.matmul, *inputs, product_operands={"f32": "tf32"})
    failure_of(
        GALLERY["product_without_the_last_term"].kernel, torch.matmul, *inputs, profile="cuda"
    )


def test_a_promise_of_a_wide_accumulator_binds_a_scatter():
    from gallery_indexing import INDEX_ADD
    from gallery_indexing import index_add_backwards_in_its_own_type as kernel

    inputs = torch.zeros(2, 30), torch.randint(2, (600,)), torch.randn(600, 30)
    inputs = [x.bfloat16() if x.is_floating_point() else x for x in inputs]
    check_kernel(kernel, INDEX_ADD.reference, *inputs)
    failure_of(kernel, INDEX_ADD.reference, *inputs, accumulates_in={"bf16": "f32"})


def test_f64_is_judged_too():
    x = torch.randn(8, 200, dtype=torch.float64)
    check_kernel(lambda x: (x - x.logsumexp(-1, keepdim=True)).exp(), softmax, x)
    failure_of(lambda x: softmax(x.float()).double(), softmax, x)


def test_data_stays_in_the_domain():
    def reference(x, p, free):
        return x.sqrt() + torch.logit(p) + free

    seen = seen_by(reference, torch.rand(50) + 2, torch.rand(50) * 0.8 + 0.1, torch.rand(50))
    x, p, free = (torch.cat(each) for each in zip(*seen, strict=True))
    assert x.min() >= 0 and x.max() > 40
    assert 0.1 <= p.min() and p.max() <= 0.9
    assert free.min() < -40


def test_indices_are_negative_only_where_the_reference_wraps_them():
    inputs = torch.randn(30, 3), torch.tensor([4, 9, 2, 7, 11, 3])
    for reference, lowest in ((lambda x, i: x[i], -30), (lambda x, i: x.index_select(0, i), 0)):
        seen = [index for _, index in seen_by(reference, *inputs)]
        assert lowest <= torch.cat(seen).min() and torch.cat(seen).max() == 29
        assert (torch.cat(seen).min() < 0) == (lowest < 0)
        assert any(len(index.unique()) < len(index) for index in seen)


def test_sorted_indices_stay_sorted_and_offsets_stay_as_they_are():
    def reference(table, indices, offsets, segments):
        bags = F.embedding_bag(indices, table, offsets)
        return torch.zeros(9, 4).index_add(0, segments, bags)

    offsets, segments = torch.tensor([0, 3, 3, 7, 10]), torch.tensor([1, 1, 2, 5, 6])
    seen = seen_by(reference, torch.randn(20, 4), torch.randint(20, (12,)), offsets, segments)
    assert all(torch.equal(x[2], offsets) and (x[3].diff() >= 0).all() for x in seen)
    assert any(not torch.equal(x[3], segments) for x in seen)


def test_the_evident_structure_of_an_input_is_kept():
    def reference(x, mask, labels, triangle, order):
        return (x * mask * labels @ triangle).index_copy(0, order, x)

    labels = torch.randn(6, 6).sign()
    inputs = (
        torch.randn(6, 6),
        torch.ones(6, 6),
        labels,
        torch.randn(6, 6).triu(),
        torch.randperm(6)[:6],
    )
    seen = seen_by(reference, *inputs)
    for _, mask, labels, triangle, order in seen:
        assert set(mask.unique().tolist()) <= {0, 1} and (labels.abs() == 1).all()
        assert torch.equal(triangle, triangle.triu()) and len(order.unique()) == 6
    assert not seen[-1][1].all() and not torch.equal(seen[-1][3], inputs[3])


@pytest.mark.parametrize(
    "kernel, reference, inputs",
    [
        (lambda p, g: p.clone(), lambda p, g: p - 1e-3 * g, lambda: torch.randn(2, 99).bfloat16()),
        (lambda x: x / x.norm(dim=1, keepdim=True), F.normalize, lambda: [torch.randn(4, 9)]),
        (lambda x: (x + 0.5).floor(), torch.round, lambda: [torch.randn(99)]),
        (lambda x, keep: x.clone(), torch.mul, lambda: [torch.randn(99), torch.ones(99).bool()]),
    ],
    ids=["a small step", "a row of zeros", "halves", "a mask that is all true"],
)
def test_what_the_given_data_hides(kernel, reference, inputs):
    assert failure_of(kernel, reference, *inputs()).data != "the given inputs"


@pytest.mark.parametrize("function", [lambda x: x % 0.3, lambda x: x.abs() ** 1.7])
def test_pytorch_may_round_a_scalar_to_16_bits(function):
    check_kernel(function, function, torch.randn(999).bfloat16())


def test_a_kernel_as_inaccurate_as_pytorchs_own_does_not_fail(monkeypatch):
    # Then PyTorch's kernel is an algorithm that the plain evaluations know nothing of.
    monkeypatch.setattr("optruth._aten.tracing.use_saved_statistics", lambda graph: None)

    def backward(q, k, v, gradient):
        return torch.autograd.grad(F.scaled_dot_product_attention(q, k, v), (q, k, v), gradient)

    inputs = [torch.randn(1, 2, 64, 32).bfloat16().requires_grad_(i < 3) for i in range(4)]
    with pytest.warns(optruth.UndecidedWarning, match="so is PyTorch's own"):
        check_kernel(backward, backward, *inputs)
    failure_of(lambda *x: [1.2 * y for y in backward(*x)], backward, *inputs)


def test_a_promise_of_unique_indices_is_kept():
    def reference(x, index):
        return x.at[index].add(1.5, unique_indices=True)

    for _, index in seen_by(reference, jnp.zeros(40), jnp.array([3, 9, 1, 30])):
        assert len(set((index % 40).tolist())) == 4


def test_pinning_by_position_and_by_identity():
    x, y = torch.randn(9), torch.randn(9)
    for pin in (1, [-1], y, [y]):
        seen = seen_by(torch.mul, x, y, pin=pin)
        assert all(torch.equal(each[1], y) for each in seen)
        assert not torch.equal(seen[-1][0], x)


def test_the_kernel_gets_the_strides_that_were_given():
    x = torch.randn(6, 8, 10).permute(2, 0, 1)[::2]
    assert {each.stride() for (each,) in seen_by(softmax, x)} == {x.stride()}
    reversed_rows = np.float32(RANDOM.normal(size=(8, 300)))[::-1]
    check_kernel(lambda x: x.sum(1) * (x.strides[0] < 0), ROW_SUMS, reversed_rows)


def test_an_input_may_change_only_as_in_the_reference():
    x, y = torch.randn(9), torch.randn(9)
    before = x.clone()
    assert "changes input 0" in failure_of(torch.Tensor.add_, torch.add, x, y).summary
    assert torch.equal(x, before)
    check_kernel(torch.Tensor.add_, lambda x, y: x.add_(y), x, y)
    assert "input 0 after the call" in failure_of(torch.add, lambda x, y: x.add_(y), x, y).summary


def test_a_result_that_changes_from_call_to_call():
    def shuffled(x):
        return x[:, torch.randperm(x.shape[1])].sum(1)

    x = torch.randn(9, 200)
    with pytest.warns(optruth.NondeterminismWarning):
        assert not check_kernel(shuffled, lambda x: x.sum(1), x).is_deterministic
    assert "call to call" in failure_of(shuffled, lambda x: x.sum(1), x, deterministic=True).summary
    calls = itertools.count()
    failure = failure_of(lambda x: x.sum(1) + (next(calls) == 2), lambda x: x.sum(1), x)
    assert "call to call" in failure.causes[-1]


def test_wrong_shapes_types_and_exceptions_fail():
    x = torch.randn(2, 3)
    assert "f32[3, 2], and the reference f32[2, 3]." in failure_of(torch.t, softmax, x).summary
    assert "f16[2, 3]" in failure_of(torch.Tensor.half, softmax, x).summary
    assert "no array" in failure_of(lambda x: None, softmax, x).summary
    with pytest.raises(KernelFailure, match="it raises ZeroDivisionError") as raised:
        check_kernel(lambda x: 1 // 0, softmax, x)
    assert isinstance(raised.value.__cause__, ZeroDivisionError)


def test_nan_and_infinity_in_the_given_data_must_come_through():
    x = torch.randn(4, 9)
    x[1, 2] = -torch.inf
    check_kernel(lambda x: x - x.logsumexp(-1, keepdim=True), lambda x: x.log_softmax(-1), x)
    failure_of(lambda x: x.log_softmax(-1).nan_to_num(), lambda x: x.log_softmax(-1), x)


def test_a_check_that_could_not_fail_is_undecided():
    def noise(x):
        return torch.sin(x * 1e6)

    with pytest.warns(optruth.UndecidedWarning, match="no data could tell"):
        report = check_kernel(torch.zeros_like, noise, torch.randn(99).bfloat16(), pin=0)
    assert report.verdict == "undecided"


def test_the_line_of_a_failure_replays_it(tmp_path):
    def reference(x, settings):
        return torch.softmax(x, settings["axis"])

    def unstable(x, settings):
        assert x.stride() == (1, 4) and x.dtype == torch.bfloat16
        return (x.float().exp() / x.float().exp().sum(-1, keepdim=True)).to(x.dtype)

    x = torch.randn(99, 4).bfloat16().T
    failure = failure_of(unstable, reference, x, {"axis": -1}, save_to=tmp_path / "it's here")
    assert failure.file.parent == tmp_path / "it's here"
    assert failure.inputs[0].dtype == ml_dtypes.bfloat16
    with pytest.raises(KernelFailure) as raised:
        eval(failure.replay, {"optruth": optruth, "unstable": unstable, "reference": reference})
    assert raised.value.report.failure.summary == failure.summary
    assert check_kernel(reference, reference, replay=failure.file).verdict == "pass"
    failure_of(unstable, reference, x, {"axis": -1}, replay=failure.file)
    with pytest.raises(optruth.Error, match=r"holds other inputs: bf16\[4, 99\]"):
        check_kernel(unstable, reference, x.T, {"axis": -1}, replay=failure.file)


def test_the_line_spells_the_functions_as_the_call_did():
    with pytest.raises(KernelFailure) as raised:
        check_kernel(torch.neg, lambda x: x.abs(), torch.randn(9), profile="cuda")
    line = raised.value.report.failure.replay
    assert line.startswith("optruth.check_kernel(torch.neg, lambda x: x.abs(), replay=")
    assert line.endswith(", profile='cuda')")


def test_the_same_seed_gives_the_same_data():
    x = torch.randn(5)
    last = [seen_by(softmax, x, seed=seed)[-1][0] for seed in (1, 1, 2)]
    assert torch.equal(last[0], last[1]) and not torch.equal(last[0], last[2])


def test_the_report_is_a_value_and_its_html_holds_text_as_text():
    def kernel(x):
        raise ValueError("<script>")

    with pytest.raises(KernelFailure) as raised:
        check_kernel(kernel, softmax, torch.randn(3))
    report = pickle.loads(pickle.dumps(raised.value)).report
    assert (report.verdict, report.trials[-1].verdict) == ("fail", "fail")
    assert "&lt;script&gt;" in report._repr_html_() and "<script>" not in report._repr_html_()


@pytest.mark.parametrize(
    "arguments, keywords, words",
    [
        ((3, softmax, torch.ones(2)), {}, "the kernel must be callable"),
        ((softmax, 3, torch.ones(2)), {}, "the reference must be"),
        ((softmax, softmax), {}, "no array among the inputs"),
        ((softmax, softmax, torch.ones(2)), {"pin": 1}, "pin has 1"),
        ((softmax, softmax, torch.ones(2)), {"seed": -1}, "the seed must be"),
        ((softmax, softmax, torch.ones(2)), {"profile": "gpu"}, "gpu"),
        ((softmax, softmax, torch.ones(2)), {"rtol": 0.1}, "rtol"),
        ((softmax, softmax), {"replay": __file__}, "is not a file that check_kernel saved"),
        ((softmax, lambda x: x[x > 0], torch.ones(2)), {}, "depends? on the data"),
        ((softmax, lambda x: x if x.sum() > 0 else -x, torch.ones(2)), {}, "use torch.where"),
        ((softmax, lambda x: x.topk(2, sorted=False), torch.ones(3)), {}, "may give any order"),
        ((softmax, torch.median, torch.ones(2)), {}, "no lowering for aten.median"),
        ((softmax, lambda x: np.cumsum(np.asarray(x)), np.ones(2)), {}, "no function of JAX or"),
        ((softmax, ROW_SUMS, np.ones(2, np.float32)), {}, r"f32\[8, ?300\]"),
        ((torch.take, torch.take, torch.ones(2), torch.tensor([2])), {}, "not from -2 to 1"),
    ],
)
def test_bad_arguments_are_named(arguments, keywords, words):
    with pytest.raises(optruth.Error, match=words):
        check_kernel(*arguments, **keywords)
