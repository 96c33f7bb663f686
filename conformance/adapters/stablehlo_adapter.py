"""StableHLO's reference interpreter, as jaxlib ships it.

Its Python binding cannot carry tuples, complex numbers, or the floats and narrow integers that
NumPy lacks. So the entry gets its inputs as constants, and returns its results, without loss, in
types that the binding can carry.
"""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
from jax.interpreters.mlir import make_ir_context
from jaxlib.mlir import ir
from jaxlib.mlir.dialects import func, stablehlo
from jaxlib.mlir.passmanager import PassManager
from jaxlib.version import __version__ as jaxlib_version
from mlir_entry import element_type, find_entry, flatten, is_tuple, members, name_of, signature_of
from optruth_backend import Array, Rejected, Request, Unsupported, serve

stablehlo.register_stablehlo_passes()
CONTEXT = make_ir_context()
ORIGINAL = "optruth.original"
NO_DECOMPOSITION = re.compile(r"failed to legalize operation 'chlo\.\w+'")
# The interpreter aborts on these, with a message that says that it lacks them.
MISSING_OPS = {
    f"stablehlo.{name}"
    for name in (
        "batch_norm_grad batch_norm_inference batch_norm_training broadcast cholesky custom_call "
        "dot einsum rng_bit_generator torch_index_select unary_einsum"
    ).split()
}


def run(request: Request) -> list[Array]:
    with CONTEXT, ir.Location.unknown():
        try:
            module = ir.Module.parse(request.stablehlo)
        except ir.MLIRError as error:
            raise Rejected(error) from None
        legalize(module)
        entry = find_entry(module)
        results = flatten(signature_of(entry).results)
        add_main(module, entry, iter(request.inputs))
        parts = (np.array(part) for part in stablehlo.eval_module(module, []))
        return [join(result, parts) for result in results]


def legalize(module: Any) -> None:
    """Lets StableHLO's own pass decompose the chlo ops, and declines what the interpreter lacks."""
    if any(name.startswith("chlo.") for name in op_names(module.operation)):
        passes = PassManager.parse("builtin.module(func.func(chlo-legalize-to-stablehlo))")
        try:
            passes.run(module.operation)
        except ir.MLIRError as error:
            if missing := NO_DECOMPOSITION.search(str(error)):
                raise Unsupported(missing[0]) from None
            raise
    for name in op_names(module.operation):
        if name in MISSING_OPS or not name.startswith(("stablehlo.", "func.")):
            raise Unsupported(f"the interpreter has no {name}")


def op_names(parent: Any) -> Iterator[str]:
    """The names of the ops within this one, at any depth."""
    for region in parent.regions:
        for block in region.blocks:
            for op in block.operations:
                yield op.operation.name
                yield from op_names(op)


def add_main(module: Any, entry: Any, inputs: Iterator[Array]) -> None:
    # A copy of the entry and not a call to it, because the interpreter's calls take no tuples.
    ir.SymbolTable.replace_all_symbol_uses(name_of(entry), ORIGINAL, module.operation)
    entry.attributes["sym_name"] = ir.StringAttr.get(ORIGINAL)
    main = entry.clone(ip=ir.InsertionPoint(module.body))
    body = main.regions[0].blocks[0]
    with ir.InsertionPoint.at_block_begin(body):
        while len(body.arguments):
            parameter = body.arguments[0]
            parameter.replace_all_uses_with(argument(parameter.type, inputs))
            body.erase_argument(0)
    end = body.operations[len(body.operations) - 1]
    with ir.InsertionPoint(end):
        parts = [part for result in end.operands for part in split(result)]
        func.ReturnOp(parts)
    end.erase()
    main_type = ir.FunctionType.get([], [part.type for part in parts])
    main.attributes["function_type"] = ir.TypeAttr.get(main_type)
    main.attributes["sym_name"] = ir.StringAttr.get("main")


def argument(parameter: Any, inputs: Iterator[Array]) -> Any:
    if is_tuple(parameter):
        return stablehlo.tuple([argument(member, inputs) for member in members(parameter)])
    if not parameter.has_static_shape:
        raise Unsupported("the inputs become constants, which have no dynamic extents")
    array = next(inputs)
    if isinstance(parameter.element_type, ir.ComplexType):
        part = ir.RankedTensorType.get(parameter.shape, parameter.element_type.element_type)
        return stablehlo.complex(constant(part, array.real), constant(part, array.imag))
    return constant(parameter, array)


def constant(tensor_type: Any, array: Array) -> Any:
    return stablehlo.constant(ir.DenseElementsAttr.get(array.tobytes(), type=tensor_type))


def split(value: Any) -> list[Any]:
    """A result as tensors that the binding can carry."""
    if is_tuple(value.type):
        indices = range(value.type.num_types)
        return [part for i in indices for part in split(stablehlo.get_tuple_element(value, i))]
    element = value.type.element_type
    if isinstance(element, ir.ComplexType):
        return [stablehlo.real(value), stablehlo.imag(value)]
    is_float = isinstance(element, ir.FloatType)
    if 1 < element.width < 8:
        wider = ir.F32Type.get() if is_float else ir.IntegerType.get_signless(8)
        return [stablehlo.convert(ir.RankedTensorType.get(value.type.shape, wider), value)]
    if is_float and element.width <= 16:
        bits = ir.IntegerType.get_unsigned(element.width)
        return [stablehlo.bitcast_convert(ir.RankedTensorType.get(value.type.shape, bits), value)]
    return [value]


def join(tensor_type: Any, parts: Iterator[Array]) -> Array:
    """Undoes split for one tensor."""
    dtype = element_type(tensor_type)
    if dtype.kind == "c":
        return np.stack([next(parts), next(parts)], axis=-1).view(dtype)[..., 0]
    if tensor_type.element_type.width < 8:
        return next(parts).astype(dtype)
    return next(parts).view(dtype)


if __name__ == "__main__":
    serve(
        run,
        name="stablehlo",
        files=True,
        # Its functions are approximations, as on a CPU. Every other op rounds as IEEE 754 says.
        profile="cpu",
        excess_precision=False,
        regroups_instructions=False,
        divides_by_reciprocal=False,
        reads=["stablehlo"],
        semantics="stablehlo",
        version=f"StableHLO {stablehlo.get_current_version()} in jaxlib {jaxlib_version}",
        validates=True,
    )
