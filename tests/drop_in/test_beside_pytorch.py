"""Values, derivatives and transforms, on PyTorch's own samples of each op."""

import pytest
import torch
from samples import NAMES, Call, calls, is_float, op_info, ours, theirs, types_of
from torch.testing import assert_close

each_op = pytest.mark.parametrize("name", NAMES)
pytestmark = pytest.mark.filterwarnings("error:There is a performance drop")


def tracked(call):
    return [value.detach().clone().requires_grad_() for value in call.floats()]


def gradients(call, function):
    inputs = tracked(call)
    result = call.of_floats(function)(*inputs)
    weights = torch.arange(1.0, result.numel() + 1).reshape(result.shape).sin().to(result.dtype)
    return result, torch.autograd.grad(result, inputs, weights, materialize_grads=True)


def smooth_calls(name, dtype, most):
    """Those whose gradient is meant to be their derivative."""
    changes = ("max_norm", "scale_grad_by_freq", "sparse")
    chosen = [
        call
        for call in calls(name, dtype, 60)
        if not any(call.kwargs.get(key) for key in changes)
        and not (name == "embedding" and call.kwargs.get("padding_idx") is not None)
    ]
    return chosen[:: max(len(chosen) // most, 1)]


@each_op
def test_values(name):
    for dtype in types_of(name):
        for call in calls(name, dtype, 60):
            if dtype not in (torch.float16, torch.bfloat16):
                assert_close(call.run(ours(name)), call.run(theirs(name)), msg=str(call))
                continue
            # Some of PyTorch's own round at each step, so its f32 result is the measure.
            wide = call.of_floats(theirs(name))(*(value.float() for value in call.floats()))
            found = call.of_floats(ours(name))(*(value.clone() for value in call.floats()))
            slack = 0.1 if call.kwargs.get("max_norm") else 0
            assert_close(found, wide.to(dtype), rtol=torch.finfo(dtype).eps, atol=slack + 1e-4)


@each_op
def test_gradients(name):
    for call in calls(name, torch.float64, 200):
        is_scaled = call.kwargs.get("scale_grad_by_freq")
        if is_scaled and call.kwargs.get("sparse"):
            continue  # Both refuse it.
        (_, found), (_, expected) = gradients(call, ours(name)), gradients(call, theirs(name))
        assert [each.layout for each in found] == [each.layout for each in expected]
        for own, its in zip(found, expected, strict=True):
            assert not own.is_sparse or own.coalesce().indices().equal(its.coalesce().indices())
        assert_close([g.to_dense() for g in found], [g.to_dense() for g in expected], msg=str(call))


@each_op
def test_gradcheck(name):
    for dtype in {torch.float64, torch.complex128} & set(types_of(name)):
        for call in smooth_calls(name, dtype, 20):
            function, inputs = call.of_floats(ours(name)), tracked(call)
            options = {"fast_mode": True, "check_batched_grad": False}
            assert torch.autograd.gradcheck(function, inputs, check_forward_ad=True, **options)
            assert torch.autograd.gradgradcheck(
                function, inputs, check_fwd_over_rev=True, **options
            )


@each_op
def test_opcheck(name):
    op = getattr(torch.ops.optruth, name.partition(".")[0]).default
    for call in smooth_calls(name, torch.float32, 3):
        args = [v.detach().requires_grad_() if is_float(v) else v for v in call.args]
        kwargs = {k: v for k, v in call.kwargs.items() if v is not None and k != "return_indices"}
        kwargs.pop("norm_type", None)
        assert set(torch.library.opcheck(op, args, kwargs).values()) == {"SUCCESS"}


@each_op
@pytest.mark.parametrize("dynamic", [False, True])
def test_compiled(name, dynamic):
    for call in smooth_calls(name, torch.float64, 2):
        torch.compiler.reset()
        compiled = torch.compile(ours(name), fullgraph=True, dynamic=dynamic, backend="aot_eager")
        assert_close(gradients(call, compiled), gradients(call, theirs(name)))


@each_op
def test_vmap_over_each_tensor(name):
    for call in smooth_calls(name, torch.float64, 8):
        places = [i for i, value in enumerate(call.args) if isinstance(value, torch.Tensor)]

        def function(*args, call=call):
            return Call(args, call.kwargs).of_floats(ours(name))(*Call(args, call.kwargs).floats())

        for mapped in [*([i] for i in places), places]:
            other = [
                v if i not in mapped else -v if is_float(v) else v // 2
                for i, v in enumerate(call.args)
            ]
            stacked = [
                torch.stack([a, b], -1) if i in mapped else a
                for i, (a, b) in enumerate(zip(call.args, other, strict=True))
            ]
            axes = tuple(-1 if i in mapped else None for i in range(len(stacked)))
            expected = torch.stack([function(*call.args), function(*other)])
            assert_close(torch.vmap(function, axes)(*stacked), expected)


@each_op
def test_nested_transforms(name):
    for call in smooth_calls(name, torch.float64, 4):
        floats = call.floats()
        if not 0 < floats[0].numel() < 200:
            continue

        def loss(first, call=call, rest=floats[1:]):
            return call.of_floats(ours(name))(first, *rest).sin().sum()

        expected = torch.autograd.functional.hessian(loss, floats[0])
        assert_close(torch.func.hessian(loss)(floats[0]), expected)
        assert_close(torch.func.jacrev(torch.func.grad(loss))(floats[0]), expected)


@pytest.mark.parametrize("name", [n for n in NAMES if n != "gather_scatter"])
def test_what_pytorch_refuses_is_refused(name):
    info = op_info(name)
    for error in info.error_inputs("cpu") if info.error_inputs_func else ():
        sample = error.sample_input
        args = (sample.input, *sample.args)
        if name.startswith("embedding"):
            args = (args[1], args[0], *args[2:])
        if "out" in sample.kwargs and error.error_regex.startswith("unsupported operation"):
            continue  # An `out` that overlaps an input is safe here, since results are copied in.
        with pytest.raises(error.error_type):
            ours(name)(*args, **sample.kwargs)
