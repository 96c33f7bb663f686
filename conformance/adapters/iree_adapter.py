"""IREE, compiling for a generic CPU so that results do not depend on the processor."""

import multiprocessing
import os
import re
import signal
import sys
import tempfile
from functools import lru_cache
from multiprocessing.connection import Connection
from typing import Any

import numpy as np
from iree import runtime
from iree.compiler import ir, version
from iree.compiler.api import Output, Session
from iree.runtime.dtypes import map_dtype_to_hal_element_type
from mlir_entry import element_type, find_entry, flatten, signature_of
from optruth_backend import Array, Rejected, Request, Unsupported, serve
from respawning import serve_from_forks

FLAGS = [
    "--iree-input-type=stablehlo",
    "--iree-hal-target-device=local",
    "--iree-hal-local-target-device-backends=llvm-cpu",
    "--iree-llvmcpu-target-cpu=generic",
    "--iree-input-demote-f64-to-f32=false",
    "--iree-input-demote-i64-to-i32=false",
]
# The compiler's messages that a setting cures, and that setting. A program gets one only after it
# has failed without it, so that all others are compiled the way most users compile them.
REMEDIES = {
    # The embedded linker has only part of the C math library: no fmod or sin of f64, for example.
    "failed to link executable": "--iree-llvmcpu-link-embedded=false",
    # Programs run on the main thread, whose stack is usually 8 MiB.
    "exceeded stack allocation limit": f"--iree-llvmcpu-stack-allocation-limit={4 << 20}",
}
# Those that the runtime's Python binding can pass.
DTYPES = (
    "pred s8 s16 s32 s64 u8 u16 u32 u64 f16 bf16 f32 f64 c64 c128 "
    "f8e4m3fn f8e4m3fnuz f8e5m2 f8e5m2fnuz f8e8m0fnu"
).split()
# How the compiler says that it has no lowering for an op of the input. A complaint about an op
# that it made itself is an error.
NO_LOWERING = re.compile(r"NYI .*|failed to legalize operation '(stablehlo|chlo)\.\w+'")
# Where IREE's approximations miss by more than the cpu profile allows. docs/systems.md has the
# measured figures.
ULPS = {
    "rsqrt": {"f16": 1.5},
    "cbrt": {"f32": 17.5},
    "asinh": {"f16": 8},
    **{name: {"f32": 61} for name in ("asin", "acos", "atan", "atan2")},
}


def run(request: Request) -> list[Array]:
    binary, dtypes = compile_program(request.stablehlo)
    results = execute_in_child(binary, request.inputs)
    # The runtime's integers have no sign, so the program's signature supplies it.
    return [
        result.view(dtype) if dtype.kind == "u" else result
        for result, dtype in zip(results, dtypes, strict=True)
    ]


# The iterations of a model's loop come as one text.
@lru_cache(maxsize=32)
def compile_program(text: str) -> tuple[bytes, list[np.dtype[Any]]]:
    """The compiled module, and the element types of its results."""
    flags = FLAGS
    while True:
        try:
            return compile_with(flags, text)
        except RuntimeError as error:
            remedies = [
                flag
                for message, flag in REMEDIES.items()
                if message in str(error) and flag not in flags
            ]
            if not remedies:
                raise
            flags = flags + remedies


def compile_with(flags: list[str], text: str) -> tuple[bytes, list[np.dtype[Any]]]:
    errors: list[str] = []

    def note(diagnostic: Any) -> bool:
        if diagnostic.severity == ir.DiagnosticSeverity.ERROR:
            errors.append(diagnostic.message)
        return True

    session = Session()
    session.set_flags(*flags)
    with session.context as context:
        # These programs are too small to gain from threads, and the process is about to fork.
        context.enable_multithreading(False)
        try:
            module = ir.Module.parse(text)
        except ir.MLIRError as error:
            raise Rejected(error) from None
        entry = find_entry(module)
        entry.attributes["sym_name"] = ir.StringAttr.get("main")
        entry.attributes["sym_visibility"] = ir.StringAttr.get("public")
        dtypes = [element_type(result) for result in flatten(signature_of(entry).results)]
        with session.invocation() as invocation, context.attach_diagnostic_handler(note):
            invocation.import_module(module.operation)
            if not invocation.execute():
                message = errors[0] if errors else "the compiler failed without a message"
                missing = NO_LOWERING.match(message)
                raise Unsupported(missing[0]) if missing else RuntimeError(message)
            output = Output.open_membuffer()
            invocation.output_vm_bytecode(output)
            return bytes(output.map_memory()), dtypes


def execute_in_child(binary: bytes, inputs: list[Array]) -> list[Array]:
    """IREE's scatter can write outside its buffers, which must not spoil the cases that follow."""
    receiver, sender = multiprocessing.Pipe(duplex=False)
    fork = multiprocessing.get_context("fork")
    answer: list[Array] | Exception | None
    with tempfile.TemporaryDirectory() as scratch:
        child = fork.Process(target=send_results, args=(sender, binary, inputs, scratch))
        child.start()
        sender.close()
        try:
            answer = receiver.recv()
        except (EOFError, OSError):
            answer = None
        child.join()
    # The child's death is the back end's, so that the runner reports a crash.
    if child.exitcode and child.exitcode < 0:
        signal.raise_signal(-child.exitcode)
    if answer is None:
        sys.exit(child.exitcode)
    if isinstance(answer, Exception):
        raise answer
    return answer


def send_results(sender: Connection, binary: bytes, inputs: list[Array], scratch: str) -> None:
    # The runtime leaves a file in TMPDIR each time it loads a library from the system's linker.
    os.environ["TMPDIR"] = scratch
    try:
        sender.send(execute(binary, inputs))
    except Exception as error:
        sender.send(RuntimeError(str(error)))


def execute(binary: bytes, inputs: list[Array]) -> list[Array]:
    config = runtime.Config("local-sync")
    module = runtime.VmModule.copy_buffer(config.vm_instance, binary)
    entry = runtime.load_vm_module(module, config).main
    results = entry(*(to_device(array, config.device) for array in inputs))
    if not isinstance(results, tuple):
        results = () if results is None else (results,)
    return [np.array(result.to_host()) for result in results]


def to_device(array: Array, device: Any) -> Any:
    return device.allocator.allocate_buffer_copy(
        memory_type=runtime.MemoryType.DEVICE_LOCAL,
        allowed_usage=runtime.BufferUsage.DEFAULT,
        device=device,
        # Python's buffer protocol has no code for bf16 and the small floats.
        buffer=array.view(f"V{array.itemsize}"),
        element_type=map_dtype_to_hal_element_type(array.dtype),
    )


def main() -> None:
    serve(
        run,
        name="iree",
        files=True,
        caches_programs=True,
        profile="cpu",
        reads=["stablehlo"],
        semantics="stablehlo",
        version=f"{version.VERSION}, llvm-cpu",
        dtypes=DTYPES,
        validates=True,
        flushes_subnormals=["f16", "bf16", "f32", "f64", "c64", "c128"],
        rewrites_nan=["bf16"],
        ulps=ULPS,
    )


if __name__ == "__main__":
    serve_from_forks(main)
