"""One way for one system to run a workload: compiled, with its outputs made beforehand."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import jax
import ml_dtypes
import numpy as np
import onnx
import onnxruntime
import torch
from numpy.typing import NDArray

Array = NDArray[Any]

OPTRUTH, XLA, PYTORCH, NUMPY, ONNX_RUNTIME = "optruth", "XLA", "PyTorch", "NumPy", "ONNX Runtime"
FRAMEWORKS = [XLA, PYTORCH, NUMPY, ONNX_RUNTIME]
# These compete only where a gather feeds a scatter.
BAG, CSR, NUMBA = "embedding_bag", "a CSR product", "Numba"
PEERS = [*FRAMEWORKS, BAG, CSR, NUMBA]
MOVE, STORED_ZEROS = "moving the bytes", "optruth, from stored zeros"


@dataclass
class Form:
    system: str
    name: str
    run: Callable[[], object]
    # What the latest run gave, in optruth's layout. Changing the layout is not timed.
    results: Callable[[], Sequence[Array]]


@dataclass
class Workload:
    name: str
    bytes_to_move: int
    # Each makes a form with outputs of its own. The first is NumPy's, in canonical order.
    forms: list[Callable[[], Form]]
    # Whether a peer's result is acceptable, given the canonical one.
    accepts: Callable[[Array, Array], bool] = np.array_equal
    # False where NumPy sums in another order, so that optruth is held to `accepts` like a peer.
    has_canonical_bits: bool = True


def empty(shape: Sequence[int], dtype: Any = np.float32) -> Array:
    """Aligned to a cache line, as the frameworks' own arrays are."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    memory = np.zeros(size + 64, np.uint8)
    start = -memory.ctypes.data % 64
    array: Array = memory[start : start + size].view(dtype).reshape(shape)
    return array


def copy_of(array: Array, dtype: Any = None) -> Array:
    copy = empty(array.shape, dtype or array.dtype)
    copy[...] = array
    return copy


def as_torch(array: Array) -> torch.Tensor:
    if array.dtype == ml_dtypes.bfloat16:
        return torch.from_numpy(array.view(np.uint16)).view(torch.bfloat16)
    return torch.from_numpy(array)


def as_numpy(result: Any) -> Array:
    if isinstance(result, torch.Tensor) and result.dtype == torch.bfloat16:
        result = result.view(torch.uint16).numpy().view(ml_dtypes.bfloat16)
    return np.asarray(result)


def writing(
    system: str, name: str, starts: Sequence[Array], run: Callable[..., object]
) -> Callable[[], Form]:
    """run(*outputs) writes onto copies of `starts`."""

    def make() -> Form:
        outputs = [copy_of(start) for start in starts]
        given = [as_torch(output) if system == PYTORCH else output for output in outputs]
        return Form(system, name, partial(run, *given), lambda: outputs)

    return make


def returning(system: str, name: str, run: Callable[[], Any]) -> Callable[[], Form]:
    """For a call that makes its own result, or a tuple of them."""

    def results() -> list[Array]:
        given = run()
        return [as_numpy(each) for each in (given if isinstance(given, tuple) else [given])]

    return lambda: Form(system, name, run, results)


def either(
    system: str, name: str, start: Array, allocates: bool, run: Callable[[Any], Any]
) -> Callable[[], Form]:
    """run(out) writes there, or else `out` is None and it returns a new array."""
    if allocates:
        return returning(system, name, partial(run, None))
    return writing(system, name, [start], run)


def xla(
    name: str, starts: Sequence[Array], inputs: Sequence[Array], run: Callable[..., Sequence[Any]]
) -> Callable[[], Form]:
    """run(outputs, *inputs) gives the new outputs, and the old ones are donated."""

    def make() -> Form:
        outputs = [jax.numpy.array(start) for start in starts]
        arguments = [jax.device_put(array) for array in inputs]
        jitted = jax.jit(lambda *given: list(run(*given)), donate_argnums=0, keep_unused=True)
        compiled = jitted.lower(outputs, *arguments).compile()

        def step() -> None:
            outputs[:] = compiled(outputs, *arguments)
            outputs[-1].block_until_ready()

        return Form(XLA, name, step, lambda: [np.array(output) for output in outputs])

    return make


def node(op: str, inputs: str, outputs: str = "y0", **attributes: Any) -> onnx.NodeProto:
    return onnx.helper.make_node(op, inputs.split(), outputs.split(), **attributes)


def onnx_runtime(
    nodes: Sequence[onnx.NodeProto],
    starts: Sequence[Array],
    inputs: dict[str, Array],
    in_place: bool = False,
    on_one_thread: bool = False,
    layout: Callable[[Array], Array] = np.asarray,
) -> Callable[[], Form]:
    """The outputs are y0, y1 and so on. In place, the input x is the memory of y0."""

    def element_type(array: Array) -> int:
        return int(onnx.helper.np_dtype_to_tensor_dtype(array.dtype))

    def declare(arrays: dict[str, Array]) -> list[onnx.ValueInfoProto]:
        return [
            onnx.helper.make_tensor_value_info(name, element_type(array), array.shape)
            for name, array in arrays.items()
        ]

    def make() -> Form:
        outputs = {f"y{i}": copy_of(start) for i, start in enumerate(starts)}
        given = inputs | ({"x": outputs["y0"]} if in_place else {})
        graph = onnx.helper.make_graph(nodes, "workload", declare(given), declare(outputs))
        opset = onnx.helper.make_opsetid("", 18)
        model = onnx.helper.make_model(graph, opset_imports=[opset], ir_version=9)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1 if on_one_thread else torch.get_num_threads()
        options.log_severity_level = 4
        # Its threads would otherwise go on spinning through the next system's turn.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        session = onnxruntime.InferenceSession(model.SerializeToString(), options)
        binding = session.io_binding()
        for bind, arrays in ((binding.bind_input, given), (binding.bind_output, outputs)):
            for name, array in arrays.items():
                bind(name, "cpu", 0, element_type(array), array.shape, array.ctypes.data)
        return Form(
            ONNX_RUNTIME,
            " + ".join(dict.fromkeys(node.op_type for node in nodes))
            + (" on one thread" if on_one_thread else ""),
            lambda: session.run_with_iobinding(binding),
            lambda: [layout(output) for output in outputs.values()],
        )

    return make
