"""XLA with one fault. The arguments are the fault's name, and what it takes."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2] / "conformance/adapters"))

import xla_adapter
from jaxlib.mlir import ir
from jaxlib.mlir.dialects import stablehlo


def ops_in(parent):
    for region in parent.regions:
        for block in region:
            for op in list(block):
                yield op.operation
                yield from ops_in(op.operation)


def named(module, name):
    return [op for op in ops_in(module) if op.name.split(".")[1] == name]


def spoil(op, position=0):
    """Cuts an operand to a few bits, so that only its user is wrong."""
    with ir.InsertionPoint(op), op.location:
        bits = 3 if "bf16" in str(op.operands[position].type) else 7
        op.operands[position] = stablehlo.reduce_precision(op.operands[position], 8, bits)


def on_float_tensors(op):
    result = op.results[0].type
    return result.shape and isinstance(result.element_type, ir.FloatType)


def wrong_function(module, name):
    for op in named(module, name):
        spoil(op)


def coarse_product(module, shape):
    for op in named(module, "dot_general") + named(module, "convolution"):
        if "x".join(map(str, op.results[0].type.shape)) == shape:
            spoil(op, 1)


def overwriting_scatter(module):
    for op in named(module, "scatter"):
        block = op.regions[0].blocks[0]
        list(block)[-1].operands[0] = block.arguments[1]


def wrong_pick(module):
    for op in named(module, "select_and_scatter"):
        compare = list(op.regions[0].blocks[0])[0]
        compare.attributes["comparison_direction"] = stablehlo.ComparisonDirectionAttr.get("LE")


def in_loops(module, name):
    functions = {op.attributes["sym_name"].value: op for op in named(module, "func")}
    within, seen = named(module, "while"), set()
    for parent in within:
        for op in ops_in(parent):
            if op.name == "func.call" and op.attributes["callee"].value not in seen:
                seen.add(op.attributes["callee"].value)
                within.append(functions[op.attributes["callee"].value])
    for op in {op for parent in within for op in named(parent, name)}:
        spoil(op)


def when_fused(module, producer, user):
    """A value that is also a result has another use, and is not fused."""
    for op in filter(on_float_tensors, named(module, user)):
        for position, operand in enumerate(op.operands):
            is_made = getattr(operand.owner, "name", "") == f"stablehlo.{producer}"
            if is_made and len(list(operand.uses)) == 1:
                spoil(op, position)


def early_exit(module):
    """A loop that counts up to a bound stops one short."""
    for loop in named(module, "while"):
        for compare in (op for op in loop.regions[0].blocks[0] if op.name == "stablehlo.compare"):
            with ir.InsertionPoint(compare), compare.location:
                one = stablehlo.sign(compare.operands[1])
                compare.operands[1] = stablehlo.subtract(compare.operands[1], one)


def planted(text, flattened=xla_adapter.with_flat_main):
    with xla_adapter.context():
        module = ir.Module.parse(flattened(text))
        globals()[sys.argv[1]](module.operation, *sys.argv[2:])
        return module.operation.get_asm(print_generic_op_form=True)


xla_adapter.with_flat_main = planted
xla_adapter.main()
