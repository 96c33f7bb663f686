"""From a PyTorch function to a graph of the ops that have lowerings."""

import logging
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

import torch
from torch._decomp import decomposition_table
from torch.fx.experimental.proxy_tensor import make_fx
from torch.fx.experimental.symbolic_shapes import GuardOnDataDependentSymNode
from torch.nn.attention import SDPBackend, sdpa_kernel

from .._error import Error
from .attention import use_saved_statistics
from .registry import LOWERINGS


def lowering_of(op: Any) -> Callable[..., Any] | None:
    if not isinstance(op, torch._ops.OpOverload) or op._schema.is_mutable:
        return None
    return LOWERINGS.get(str(op)) or LOWERINGS.get(str(op.overloadpacket))


@contextmanager
def _quietly() -> Iterator[None]:
    """Attention is taken as it is defined. pytest would show the empty lines of the log."""
    log = logging.getLogger("torch.__trace")
    was_disabled, log.disabled = log.disabled, True
    try:
        with sdpa_kernel(SDPBackend.MATH), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            yield
    finally:
        log.disabled = was_disabled


class _Function(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any], module: Any) -> None:
        super().__init__()
        self.model = module  # So that its parameters keep their names.
        self._function = function

    def forward(self, *inputs: Any) -> Any:
        return self._function(*inputs)


class _GradientWatch(torch.overrides.TorchFunctionMode):  # type: ignore[misc]
    """Export does not see the ops of a backward pass, so this stops it at the first."""

    class Seen(BaseException):
        pass

    def __torch_function__(self, function: Any, _: Any, args: Any = (), kwargs: Any = None) -> Any:
        if function in (torch.autograd.grad, torch.autograd.backward, torch.Tensor.backward):
            raise self.Seen
        return function(*args, **(kwargs or {}))


def export(
    function: Callable[..., Any],
    inputs: Sequence[Any],
    module: Any = None,
    for_checking: bool = False,
) -> Any:
    """The function takes the tensors, and gives a list of tensors."""

    def copies() -> tuple[Any, ...]:
        # Export would take two inputs that are one tensor for one input.
        return tuple(x.detach().clone().requires_grad_(x.requires_grad) for x in inputs)

    def watched(*tensors: Any) -> Any:
        with _GradientWatch():
            return function(*tensors)

    with _quietly():
        try:
            return torch.export.export(_Function(watched, module), copies(), strict=False)
        except GuardOnDataDependentSymNode:
            message = "a Python `if` or a shape depends on the data; use torch.where"
            raise Error(f"torch.export cannot trace it, since {message}", "unsupported") from None
        except _GradientWatch.Seen:
            graph = make_fx(function, tracing_mode="real")(*copies())
            if for_checking:
                use_saved_statistics(graph)
            return torch.export.export(graph, tuple(x.detach() for x in copies()), strict=False)


@cache
def _core_rules() -> dict[Any, Any]:
    table = torch.export.default_decompositions().materialize()
    # Its decomposition gives the weights as the second result, where the op gives a log-sum-exp.
    del table[torch.ops.aten._scaled_dot_product_flash_attention_for_cpu.default]
    return {
        op: rule for op, rule in table.items() if lowering_of(op) is None or op._can_decompose()
    }


@cache
def _all_rules() -> dict[Any, Any]:
    further = {op: rule for op, rule in decomposition_table.items() if "flash" not in str(op)}
    return {op: rule for op, rule in further.items() if lowering_of(op) is None}


def decomposed(program: Any) -> Any:
    """To core ATen, without mutations."""
    with _quietly():
        return program.run_decompositions(dict(_core_rules()))


def expansion(node: Any) -> Any:
    """The graph of PyTorch's decomposition, as a function of the node's inputs. None if it has none."""
    rule, inputs = _all_rules().get(node.target), node.all_input_nodes
    examples = [each.meta.get("val") for each in inputs]
    if rule is None or not all(map(has_fixed_shape, examples)):
        return None

    def function(*tensors: Any) -> Any:
        given = dict(zip(inputs, tensors, strict=True))
        args, kwargs = torch.fx.node.map_arg((node.args, node.kwargs), given.__getitem__)
        results = rule(*args, **kwargs)
        return list(results) if isinstance(results, tuple) else results

    def once_more(graph: Any) -> Any:
        """A rule may write onto a tensor of its own."""
        mutates = any(
            getattr(n.target, "_schema", None) and n.target._schema.is_mutable
            for n in graph.graph.nodes
        )
        return trace(torch.func.functionalize(graph)) if mutates else graph

    def trace(traced: Any) -> Any:
        return make_fx(traced, _all_rules(), tracing_mode="fake")(*examples)

    with _quietly(), torch.no_grad():
        try:
            return once_more(trace(function))
        except (RuntimeError, AssertionError, NotImplementedError, TypeError):
            return None


def has_fixed_shape(example: Any) -> bool:
    return isinstance(example, torch.Tensor) and all(type(n) is int for n in example.shape)
