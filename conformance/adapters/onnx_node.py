"""Runs one ONNX operator on one of ONNX Runtime's providers, as a function on NumPy arrays."""

import ctypes
import re
from collections.abc import Callable
from typing import Any

import numpy as np
import onnxruntime
from onnx import helper
from optruth_backend import Array, Request, Unsupported

VERSION = str(onnxruntime.__version__)
_OPSET = helper.make_opsetid("", 21)
_IR_VERSION = 10
# How ONNX says that an operator has no such type, and ONNX Runtime that it has no such kernel.
# It also refuses, by design, to divide an integer by 0.
_REFUSAL = re.compile(
    r"NOT_IMPLEMENTED|Type Error: Type .* is invalid|type is not supported|Integer \w+ by zero"
    r"|fallback to CPU EP has been explicitly disabled"
)

_OPTIONS = onnxruntime.SessionOptions()
# The same count on every machine, so that the kernels split their work alike and races show.
_OPTIONS.intra_op_num_threads = 4
_OPTIONS.add_session_config_entry("session.intra_op.allow_spinning", "0")
_OPTIONS.log_severity_level = 4
CPU = "CPUExecutionProvider"
_providers: list[tuple[str, dict[str, str]]] = [(CPU, {})]


def use_provider(target: str) -> str:
    """Takes NAME or NAME,KEY=VALUE,... and returns the name."""
    name, *options = target.split(",")
    available = onnxruntime.get_available_providers()
    if name not in available:
        raise SystemExit(f"ONNX Runtime has no provider {name!r}; it has {', '.join(available)}")
    if not all("=" in option for option in options):
        raise SystemExit(f"each option of a provider is KEY=VALUE, unlike those in {target!r}")
    _providers[:] = [(name, dict(option.split("=", 1) for option in options))]
    if name != CPU:
        # Or else the CPU would answer for what the provider lacks, and earn it a pass.
        _OPTIONS.add_session_config_entry("session.disable_cpu_ep_fallback", "1")
    return name


def node(operator: str, *inputs: Array, **attributes: Any) -> Array:
    """The one output of an operator."""
    return outputs(1, operator, *inputs, **attributes)[0]


def outputs(count: int, operator: str, *inputs: Array, **attributes: Any) -> list[Array]:
    """The first `count` outputs of an operator."""
    dense = {f"x{n}": np.asarray(x, order="C") for n, x in enumerate(inputs)}
    names = [f"y{n}" for n in range(count)]
    graph = helper.make_graph(
        [helper.make_node(operator, list(dense), names, **attributes)],
        operator,
        [helper.make_tensor_value_info(name, onnx_type(x), x.shape) for name, x in dense.items()],
        [helper.make_empty_tensor_value_info(name) for name in names],
    )
    model = helper.make_model(graph, opset_imports=[_OPSET], ir_version=_IR_VERSION)
    try:
        session = onnxruntime.InferenceSession(
            model.SerializeToString(), _OPTIONS, _providers, enable_fallback=False
        )
        if session.get_providers()[0] != _providers[0][0]:
            raise RuntimeError(f"{_providers[0][0]} did not load")
        values = session.run_with_ort_values(names, {n: _value(x) for n, x in dense.items()})
    except Exception as error:
        if _REFUSAL.search(str(error)):
            raise Unsupported(str(error).partition("\n")[0]) from None
        raise
    return [_array(value) for value in values]


def on_arrays(function: Callable[..., Array | list[Array]]) -> Callable[[Request], list[Array]]:
    """An op, from a function of its inputs and its attributes by name."""

    def op(request: Request) -> list[Array]:
        results = function(*request.inputs, **request.attrs)
        return results if isinstance(results, list) else [results]

    return op


def onnx_type(x: Array) -> int:
    return int(helper.np_dtype_to_tensor_dtype(x.dtype))


# Tensors cross as raw bytes, since ONNX Runtime converts only NumPy's own types.
def _value(x: Array) -> Any:
    bits = x.view(f"u{x.itemsize}")
    return onnxruntime.OrtValue.ortvalue_from_numpy_with_onnx_type(bits, onnx_type(x))


def _array(value: Any) -> Array:
    x: Array = np.empty(value.shape(), helper.tensor_dtype_to_np_dtype(value.element_type()))
    if x.size:
        ctypes.memmove(x.ctypes.data, value.data_ptr(), x.nbytes)
    return x
