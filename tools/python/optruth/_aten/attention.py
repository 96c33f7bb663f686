"""Rewrites the backward pass of attention as fused kernels compute it.

They keep no weights. They make them again from a saved log-sum-exp, and take the mean of a row's
gradient from the saved output. The exact result is the same, but the rounding errors are larger.
"""

import math
from typing import Any

import torch

aten = torch.ops.aten
_PRODUCTS = (aten.bmm.default, aten.mm.default)
_SOFTMAXES = (aten._softmax.default, aten._safe_softmax.default)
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
        if (copy.numel(), copy.shape[-1:]) != (original.numel(), original.shape[-1:]):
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


def _weights(scores: Any, dtype: Any, empties_masked_rows: bool) -> Any:
    scores = scores.to(torch.promote_types(dtype, torch.float32))
    log_sum = scores.logsumexp(-1, keepdim=True)
    if empties_masked_rows:
        log_sum = torch.where(log_sum == -math.inf, 0, log_sum)
    return (scores - log_sum).exp().to(dtype)


def _gradient_of_scores(
    gradient: Any, weights: Any, output: Any, output_gradient: Any, stored: Any, dtype: Any
) -> Any:
    wide = torch.promote_types(weights.dtype, torch.float32)
    mean = (output.to(stored).to(wide) * output_gradient.to(wide)).sum(-1)
    deviations = gradient.to(wide) - mean.reshape(*gradient.shape[:-1], 1)
    return (weights.to(wide) * deviations).to(stored).to(dtype)


def _replace(node: Any, function: Any, *arguments: Any) -> None:
    node.target, node.args, node.kwargs = function, arguments, {}


def _rewrite(backward: Any) -> None:
    """Unless the softmax is along rows, and its gradient comes from one product with the values."""
    gradient, weights, axis, _ = backward.args
    softmax, product = _copies_back_from(weights)[-1], _copies_back_from(gradient)[-1]
    if softmax.target not in _SOFTMAXES or product.target not in _PRODUCTS:
        return
    output_gradient, transposed = product.args
    if axis not in (-1, _example(weights).ndim - 1) or not _transposes_matrices(transposed):
        return
    values = transposed.args[0]
    for output in values.users:
        if (
            output.target in _PRODUCTS
            and output.args[1] is values
            and _copies_back_from(output.args[0])[-1] is softmax
            and output < backward
        ):
            dtype, is_safe = _example(softmax).dtype, softmax.target is aten._safe_softmax.default
            saved = (output, output_gradient, _stored_type(values), _example(backward).dtype)
            _replace(softmax, _weights, softmax.args[0], dtype, is_safe)
            _replace(backward, _gradient_of_scores, gradient, weights, *saved)
            return


def use_saved_statistics(module: Any) -> None:
    """On a traced graph of a forward and a backward pass."""
    for node in module.graph.nodes:
        if node.target is aten._softmax_backward_data.default:
            _rewrite(node)
    module.recompile()
