"""Registers ops with torch.library.

`register_autograd` drops forward-mode tangents and fails under torch.func, so a primitive gets an
autograd kernel of its own, which works at one level of those transforms as PyTorch's kernels do.
"""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor
from torch._functorch.utils import enable_single_level_autograd_function
from torch.autograd import forward_ad

LIBRARY = torch.library.Library("optruth", "DEF")

Op = Callable[..., Tensor]
BatchAxes = Sequence[int | None]
Gradients = tuple[Tensor | None, ...]


def _define(schema: str) -> tuple[str, Any]:
    name = schema.partition("(")[0]
    LIBRARY.define(f"{schema} -> Tensor", tags=[torch.Tag.pt2_compliant_tag])
    return name, getattr(torch.ops.optruth, name).default


def composite(schema: str) -> Callable[[Op], Op]:
    """An op that is made of others, and so has their derivatives, shapes and batching rules."""

    def register(function: Op) -> Op:
        name, op = _define(schema)
        LIBRARY.impl(name, function, "CompositeImplicitAutograd")
        LIBRARY.impl(name, function, "FuncTorchBatchedDecomposition")
        registered: Op = op
        return registered

    return register


def primitive(schema: str, rules: Any) -> Op:
    """An op that has a kernel, from a class of static functions of its arguments.

    `run` is the kernel, and `fake` gives an empty result. If it has derivatives, then `keep(result,
    *arguments)` gives a list of tensors and a tuple of settings, which `backward(grad, needs, ...)`
    and `tangent(tangents, ...)` get back. Without `batched(size, axes, *arguments)`, which gives a
    result with the batch first, vmap runs it once for each member of the batch.
    """

    name, op = _define(schema)
    LIBRARY.impl(name, rules.run, "CPU")
    torch.library.register_fake(op, _on_one_device(rules.fake), lib=LIBRARY)
    torch.library.register_vmap(op, _batching_rule(op, rules), lib=LIBRARY)
    if hasattr(rules, "backward"):
        LIBRARY.impl(name, _autograd_kernel(name, op, rules), "Autograd", with_keyset=True)
    else:
        LIBRARY.impl(name, torch.library.fallthrough_kernel, "Autograd")
    registered: Op = op
    return registered


def _on_one_device(fake: Op) -> Op:
    """One meta tensor among the CPU's leads here too, and would get a result full of junk."""

    def checked(*arguments: Any) -> Tensor:
        devices = {str(value.device) for value in arguments if isinstance(value, Tensor)}
        if len(devices) > 1:
            raise RuntimeError(f"all tensors must be on one device, not on {sorted(devices)}")
        return fake(*arguments)

    return checked


def _batching_rule(op: Any, rules: Any) -> Callable[..., tuple[Tensor, int]]:
    def rule(info: Any, axes: BatchAxes, *arguments: Any) -> tuple[Tensor, int]:
        if hasattr(rules, "batched"):
            result = rules.batched(info.batch_size, axes, *arguments)
            if result is not None:
                return result, 0
        pairs = list(zip(arguments, axes, strict=True))
        members = [
            op(
                *(
                    value.select(axis, i) if isinstance(axis, int) else value
                    for value, axis in pairs
                )
            )
            for i in range(info.batch_size)
        ]
        return torch.stack(members), 0

    return rule


def batch_first(tensor: Tensor, axis: int | None, size: int) -> Tensor:
    return tensor.expand(size, *tensor.shape) if axis is None else tensor.movedim(axis, 0)


def _has_tangent(value: object) -> bool:
    # Not by forward_ad's own count of levels, which a compiled graph does not keep.
    return isinstance(value, Tensor) and torch._unpack_dual(value, 0)[1] is not None


def _autograd_kernel(name: str, op: Any, rules: Any) -> Callable[..., Tensor]:
    def below_autograd(keys: Any, arguments: Sequence[Any]) -> Tensor:
        with torch._C._AutoDispatchBelowAutograd():
            result: Tensor = op.redispatch(keys & torch._C._after_autograd_keyset, *arguments)
        return result

    def forward(context: Any, call: tuple[Any, bool, bool], *arguments: Any) -> Tensor:
        keys, has_gradients, has_tangents = call
        # A Function turns both modes off, but the transforms around this level still need them.
        with torch.set_grad_enabled(has_gradients), forward_ad._set_fwd_grad_enabled(has_tangents):
            result = below_autograd(keys, arguments)
        tensors, context.settings = rules.keep(result, *arguments)
        context.save_for_backward(*tensors)
        context.save_for_forward(*tensors)
        context.set_materialize_grads(False)
        return result

    def backward(context: Any, grad: Tensor | None) -> Gradients:
        needs = context.needs_input_grad[1:]
        given: Gradients = ()
        if grad is not None:
            given = rules.backward(grad, needs, *context.saved_tensors, *context.settings)
        return None, *given, *[None] * (len(needs) - len(given))

    def jvp(context: Any, _: None, *tangents: Tensor | None) -> Any:
        return rules.tangent(tangents, *context.saved_tensors, *context.settings)

    methods = {method.__name__: staticmethod(method) for method in (forward, backward, jvp)}
    base = torch.autograd.function._SingleLevelFunction
    function: Any = type("Optruth" + name.title().replace("_", ""), (base,), methods)

    def kernel(keys: Any, *arguments: Any) -> Tensor:
        has_gradients = torch.is_grad_enabled()
        is_tracked = has_gradients and torch._C._any_requires_grad(*arguments)
        if not is_tracked and not any(map(_has_tangent, arguments)):
            return below_autograd(keys, arguments)
        call = (keys, has_gradients, torch._C._is_fwd_grad_enabled())
        with enable_single_level_autograd_function():
            result: Tensor = function.apply(call, *arguments)
        return result

    return kernel


def zeros(like: Tensor, extents: Sequence[int]) -> Tensor:
    """One zero with strides of 0, which the kernels read in place of a tensor of them."""
    return torch.zeros((), dtype=like.dtype, device=like.device).expand(*extents)


def reshaped(result: Tensor, extents: Sequence[int]) -> Tensor:
    """Autograd would not let the caller change a view in place as freely as PyTorch's results."""
    own: Tensor = torch.ops.aten._unsafe_view(result, extents)
    return own
