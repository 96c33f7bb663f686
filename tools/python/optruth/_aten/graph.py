"""Writes an exported program as StableHLO."""

import math
import operator
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch.export.graph_signature import InputKind, OutputKind

from .._error import Error
from .._foreign import name_of_type
from .._kernels.arrays import to_numpy
from .registry import Call, Conditions
from .tracing import decomposed, expansion, has_fixed_shape, lowering_of
from .values import Block, Type, Value

_ADVICE = {
    "dropout": "; is the module in training mode?",
    "_local_scalar_dense": "; use a tensor in place of .item()",
}
_EXPANSION = "optruth_expansion"
_LIBRARIES = tuple(str(Path(file).parent) for file in (torch.__file__, Path(__file__).parent))


@dataclass
class Written:
    """Its results are the program's own, then the inputs that it changes, then the conditions."""

    text: str
    input_names: list[str]
    weights: dict[str, Any]  # They are the parameters after the inputs.
    changed_inputs: list[int]
    conditions: list[str]


def _type_of(example: Any, node: Any) -> Type:
    if example is None:
        return "pred", (0,)
    if not has_fixed_shape(example):
        raise Error(f"the result of {node.target} has no fixed shape", "unsupported")
    if example.is_complex() or example.layout != torch.strided:
        raise Error(f"{node.target} is complex or sparse, and has no lowering", "unsupported")
    return name_of_type(example.dtype), tuple(example.shape)


def _arguments(node: Any, values: dict[Any, Any]) -> list[Any]:
    """All that the op's schema has, in order."""
    given = [
        node.args[place] if place < len(node.args) else node.kwargs.get(a.name, a.default_value)
        for place, a in enumerate(node.target._schema.arguments)
    ]
    return list(torch.fx.node.map_arg(given, values.__getitem__))


def _source_of(node: Any) -> tuple[str, int]:
    """The innermost line of the user's own code."""
    frames = re.findall(r'File "(.*)", line (\d+)', node.meta.get("stack_trace") or "")
    own = [(file, int(line)) for file, line in frames if not file.startswith((*_LIBRARIES, "<"))]
    return own[-1] if own else ("", 0)


def _lowered(node: Any, values: dict[Any, Any], block: Block, conditions: Conditions | None) -> Any:
    example = node.meta.get("val")
    is_list = example is None or isinstance(example, list | tuple)
    types = [_type_of(each, node) for each in (example or () if is_list else [example])]
    if types and all(0 in shape for _, shape in types):
        made = [block.full(0, *each) for each in types]
    else:
        lowering = lowering_of(node.target)
        if lowering is None:
            made = _expanded(node.meta[_EXPANSION], node, values, block, conditions)
        else:
            made = lowering(Call(block, node, types, conditions), *_arguments(node, values))
        made = made if is_list else [made]
    results = []
    for value, (dtype, shape) in zip(made, types, strict=True):
        if value is not None and 0 in shape:
            value = block.full(0, dtype, shape)
        elif value is not None and value.size != math.prod(shape):
            value = value.broadcast(shape)
        results.append(value and value.to(dtype).reshape(shape))
    return results if is_list else results[0]


def _expanded(
    module: Any, outer: Any, values: dict[Any, Any], block: Block, conditions: Conditions | None
) -> Any:
    operands = (values[each] for each in outer.all_input_nodes)
    inner: dict[Any, Any] = {}
    *nodes, output = module.graph.nodes
    for node in nodes:
        if node.op == "placeholder":
            inner[node] = next(operands)
        elif node.op == "get_attr":
            constant = to_numpy(getattr(module, node.target))
            inner[node] = block.constant(constant, name_of_type(constant.dtype))
        else:
            inner[node] = _result_of(node, inner, block, conditions)
    return torch.fx.node.map_arg(output.args[0], inner.__getitem__)


def _result_of(node: Any, values: dict[Any, Any], *context: Any) -> Any:
    if node.target is operator.getitem:
        return values[node.args[0]][node.args[1]]
    return _lowered(node, values, *context)


def _without_lowering(graph: Any) -> list[Any]:
    calls = [n for n in graph.nodes if n.op == "call_function" and n.target is not operator.getitem]
    return [node for node in calls if lowering_of(node.target) is None]


def _expand_the_rest(graph: Any) -> None:
    missing = set()
    for node in _without_lowering(graph):
        module = node.meta[_EXPANSION] = expansion(node)
        if module is not None:
            module.graph.eliminate_dead_code()
        if module is None or _without_lowering(module.graph):
            missing.add(str(node.target))
    # The ops on symbolic sizes only follow from another that is missing.
    named = sorted(name for name in missing if not re.search("built-in|sym_|_assert", name))
    if missing:
        listed = ", ".join(named) or "a shape that depends on the data"
        advice = "".join(words for part, words in _ADVICE.items() if part in listed)
        raise Error(f"there is no lowering for {listed}{advice}", "unsupported")


def write(program: Any, for_checking: bool) -> Written:
    program = decomposed(program)
    program.graph.eliminate_dead_code()
    nodes, signature = list(program.graph.nodes), program.graph_signature
    calls = [node for node in nodes if node.op == "call_function"]
    _expand_the_rest(program.graph)

    block, conditions = Block(), Conditions()
    values: dict[Any, Any] = {}
    inputs: dict[str, Value] = {}
    weights: dict[str, tuple[Value, Any]] = {}
    stored = {**program.state_dict, **program.constants}
    placeholders = [node for node in nodes if node.op == "placeholder"]
    for node, spec in zip(placeholders, signature.input_specs, strict=True):
        values[node] = example = node.meta.get("val")
        if not isinstance(example, torch.Tensor):
            continue
        values[node] = Value(block, f"%{node.name}", *_type_of(example, node))
        if spec.kind == InputKind.USER_INPUT:
            inputs[node.name] = values[node]
        elif node.users:
            weights[node.name] = values[node], stored[spec.target]
    for node in calls:
        block.locate(f"{node.target}/{node.name}", *_source_of(node))
        values[node] = _result_of(node, values, block, conditions if for_checking else None)

    outputs = list(zip(nodes[-1].args[0], signature.output_specs, strict=True))
    results = [
        values[node]
        for node, spec in outputs
        if spec.kind == OutputKind.USER_OUTPUT and isinstance(node, torch.fx.Node)
    ]
    changed = {
        list(inputs).index(spec.target): values[node]
        for node, spec in outputs
        if spec.kind == OutputKind.USER_INPUT_MUTATION
    }
    results += [*changed.values(), *conditions.values]
    parameters = [*inputs.values(), *(value for value, _ in weights.values())]
    types = ", ".join(x.type for x in results)
    lines = [
        f"func.func @main({', '.join(f'{x.name}: {x.type}' for x in parameters)}) -> ({types}) {{",
        *block.lines,
        f'"func.return"({", ".join(x.name for x in results)}) : ({types}) -> ()',
    ]
    return Written(
        "\n  ".join(lines) + "\n}\n",
        list(inputs),
        {name: tensor for name, (_, tensor) in weights.items()},
        list(changed),
        conditions.messages,
    )
