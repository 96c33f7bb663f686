"""Rewrites the backward pass of attention as fused kernels compute it.

They keep no weights. They make them again from a saved log-sum-exp, and take the mean of a row's
gradient from the saved output. The exact result is the same, but the rounding errors are larger.
"""

from typing import Any

import torch

aten = torch.ops.aten
_PRODUCTS = (aten.bmm.default, aten.mm.default)
_SOFTMAXES = (aten._softmax.default, aten._safe_softmax.default)
# From here on an f32 has no fraction, as in a row that is wholly masked with -1e9.
_HUGE = 2.0**24
_COPIES = (
    aten._to_copy.default,
    aten._unsafe_view.default,
    aten.alias.default,
    aten.clone.default,
    aten.detach.default,
    aten.expand.default,
    aten.view.default,
)


def _example(node: Any) -> Any:
    return node.meta["val"]


def _copies_back_from(node: Any) -> list[Any]:
    """The node, and the earlier ones that hold the same rows in the same order."""
    chain = [node]
    while node.target in _COPIES:
        copy, original = _example(node), _example(node := node.args[0])
        is_same = (copy.numel(), copy.shape[-1:]) == (original.numel(), original.shape[-1:])
        if not is_same or not original.is_floating_point():
            break
        chain.append(node)
    return chain


def _transposes_matrices(node: Any) -> bool:
    """As the backward pass of bmm or mm writes it."""
    is_batched = node.target is aten.transpose.int and node.args[1:] == (1, 2)
    return is_batched or node.target is aten.t.default


def _stored_type(node: Any) -> Any:
    types = [_example(node).dtype]
    while node.target in _COPIES:
        types.append(_example(node := node.args[0]).dtype)
    return min((each for each in types if each.is_floating_point), key=lambda each: each.itemsize)


def _weights_made_again(weights: Any, scores: Any) -> Any:
    scores = scores.to(torch.promote_types(weights.dtype, torch.float32))
    log_sum = scores.logsumexp(-1, keepdim=True)
    again = (scores - log_sum).exp().to(weights.dtype)
    return torch.where(log_sum.abs() < _HUGE, again, weights)


def _gradient_of_scores(
    gradient: Any, weights: Any, values: Any, output_gradient: Any, stored: Any, dtype: Any
) -> Any:
    wide = torch.promote_types(weights.dtype, torch.float32)
    output = weights.to(wide).reshape(*output_gradient.shape[:-1], -1) @ values.to(wide)
    mean = (output.to(stored).to(wide) * output_gradient.to(wide)).sum(-1)
    deviations = gradient.to(wide) - mean.reshape(*gradient.shape[:-1], 1)
    return (weights.to(wide) * deviations).to(stored).to(dtype)


def _rewrite(backward: Any) -> None:
    """If the softmax is along rows, and its gradient comes from one product with the values."""
    gradient, weights, axis, _ = backward.args
    softmax, gradients = _copies_back_from(weights)[-1], _copies_back_from(gradient)
    if (
        softmax.target not in _SOFTMAXES
        or axis not in (-1, _example(weights).ndim - 1)
        or _example(weights).numel() == 0
        or gradients[-1].target not in _PRODUCTS
        or not _transposes_matrices(gradients[-1].args[1])
        # Another user might change it in place.
        or any(len(node.users) > 1 for node in gradients)
    ):
        return
    with backward.graph.inserting_after(softmax):
        again = backward.graph.call_function(_weights_made_again, (softmax, softmax.args[0]))
    again.meta["val"] = _example(softmax)
    softmax.replace_all_uses_with(again, lambda user: user is not again)
    output_gradient, values = gradients[-1].args[0], gradients[-1].args[1].args[0]
    types = _stored_type(values), _example(backward).dtype
    backward.target = _gradient_of_scores
    backward.args = (gradient, backward.args[1], values, output_gradient, *types)


def use_saved_statistics(module: Any) -> None:
    """On a traced graph of a forward and a backward pass."""
    for node in module.graph.nodes:
        if node.target is aten._softmax_backward_data.default:
            _rewrite(node)
    module.recompile()
