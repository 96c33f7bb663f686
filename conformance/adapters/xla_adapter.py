"""XLA, on JAX's default back end. JAX_PLATFORMS and JAX's other settings select a PJRT plugin."""

import re
from functools import cache, lru_cache
from typing import Any

import jax
import numpy as np
from jax.extend.backend import get_compile_options
from jax.interpreters.mlir import make_ir_context
from jaxlib.lapack import prepare_lapack_call
from jaxlib.mlir import ir
from jaxlib.mlir.dialects import mhlo
from jaxlib.mlir.passmanager import PassManager
from jaxlib.version import __version__ as jaxlib_version
from mlir_entry import find_entry, is_tuple, signature_of
from optruth_backend import Array, Rejected, Request, Unsupported, serve
from respawning import serve_from_forks

mhlo.register_mhlo_passes()
# JAX loads LAPACK when it first lowers a call to it. Without that, such a call crashes.
prepare_lapack_call("potrf_ffi", np.float32)
PROFILES = {"gpu": "cuda", "cuda": "cuda", "tpu": "tpu"}
# All but the 6-bit floats, which jaxlib can neither pass nor return.
DTYPES = (
    "pred s2 s4 s8 s16 s32 s64 u2 u4 u8 u16 u32 u64 f16 bf16 f32 f64 c64 c128 f4e2m1fn "
    "f8e3m4 f8e4m3 f8e4m3fn f8e4m3fnuz f8e4m3b11fnuz f8e5m2 f8e5m2fnuz f8e8m0fnu"
).split()
# How the compiler says, besides UNIMPLEMENTED, that it lacks an op of the input for its type.
NO_LOWERING = re.compile(
    r"failed to legalize operation 'chlo\.\w+'"
    r"|Expected element type in shape to be floating for cbrt operation; got C\d+"
    r"|Unbounded dynamism is disabled|Algorithm not supported.*"
    r"|'stablehlo\.unary_einsum' op can't be translated to XLA HLO"
)


# These start threads, so they wait until the process has forked.
@cache
def device() -> Any:
    return jax.devices()[0]


@cache
def context() -> Any:
    return make_ir_context()


# The iterations of a model's loop come as one text.
@lru_cache(maxsize=32)
def compiled(text: str) -> Any:
    options = get_compile_options(num_replicas=1, num_partitions=1)
    return device().client.compile_and_load(with_flat_main(text), [device()], options)


def run(request: Request) -> list[Array]:
    try:
        with jax.enable_x64(True):
            executable = compiled(request.stablehlo)
            arguments = [jax.device_put(array, device()) for array in request.inputs]
            return [np.asarray(result) for result in executable.execute(arguments)]
    except jax.errors.JaxRuntimeError as error:
        if str(error).startswith("UNIMPLEMENTED"):
            raise Unsupported(error) from None
        if missing := NO_LOWERING.search(str(error)):
            raise Unsupported(missing[0]) from None
        raise


def with_flat_main(text: str) -> str:
    """The program with the entry that PJRT wants: @main, with no tuple in its signature."""
    with context():
        try:
            module = ir.Module.parse(text)
        except ir.MLIRError as error:
            raise Rejected(error) from None
        entry = find_entry(module)
        entry.attributes["sym_name"] = ir.StringAttr.get("main")
        signature = signature_of(entry)
        if any(is_tuple(t) for t in (*signature.inputs, *signature.results)):
            passes = "builtin.module(expand-hlo-tuples{entry-function=main})"
            PassManager.parse(passes).run(module.operation)
        # The pretty form of a dynamic_slice without starts cannot be read back.
        return str(module.operation.get_asm(print_generic_op_form=True))


def main() -> None:
    serve(
        run,
        name="xla",
        files=True,
        caches_programs=True,
        reads=["stablehlo"],
        semantics="xla",
        version=f"jaxlib {jaxlib_version}, {device().platform}",
        dtypes=DTYPES,
        profile=PROFILES.get(device().platform, "cpu"),
        validates=True,
        product_accumulates_in={"bf16": "f32", "f16": "f32"} if device().platform == "cpu" else {},
        flushes_subnormals=["bf16", "f32", "f64", "c64", "c128"],
        rewrites_nan=["bf16", "f8e3m4", "f8e4m3", "f8e5m2"],
    )


if __name__ == "__main__":
    serve_from_forks(main)
