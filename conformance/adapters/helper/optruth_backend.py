"""Serves optruth's back-end protocol, so that a back end is one function on NumPy arrays.

This file needs NumPy alone, and ml_dtypes for the types that NumPy lacks, such as bf16.
"""

import base64
import json
import os
import sys
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TextIO

import numpy as np
from numpy.typing import ArrayLike, NDArray

__all__ = ["Array", "Rejected", "Request", "Unsupported", "numpy_type", "serve", "type_name"]

Array = NDArray[Any]

_SMALLEST_FILE = 1 << 20

_NUMPY_TYPES = {
    "pred": "bool",
    **{f"s{bits}": f"int{bits}" for bits in (8, 16, 32, 64)},
    **{f"u{bits}": f"uint{bits}" for bits in (8, 16, 32, 64)},
    **{f"f{bits}": f"float{bits}" for bits in (16, 32, 64)},
    **{f"c{bits}": f"complex{bits}" for bits in (64, 128)},
}
_ML_TYPES = {
    "bf16": "bfloat16",
    **{f"s{bits}": f"int{bits}" for bits in (2, 4)},
    **{f"u{bits}": f"uint{bits}" for bits in (2, 4)},
    "f4e2m1fn": "float4_e2m1fn",
    **{f"f6{layout}": f"float6_{layout}" for layout in ("e2m3fn", "e3m2fn")},
    **{f"f8e4m3{kind}": f"float8_e4m3{kind}" for kind in ("", "fn", "fnuz", "b11fnuz")},
    **{f"f8{layout}": f"float8_{layout}" for layout in ("e3m4", "e5m2", "e5m2fnuz", "e8m0fnu")},
}
_NAMES = {numpy_name: name for name, numpy_name in (_NUMPY_TYPES | _ML_TYPES).items()}


class Unsupported(Exception):
    """The back end does not implement this case."""


class Rejected(Exception):
    """The back end holds the case invalid, or an index out of range."""


@dataclass(frozen=True, kw_only=True)
class Request:
    """One case, in those of the declared forms that it has. The inputs are writable copies."""

    inputs: list[Array]
    op: str
    attrs: dict[str, Any]
    hlo: str
    stablehlo: str


def numpy_type(name: str) -> np.dtype[Any]:
    """The NumPy type for one of optruth's, such as "s32"."""
    if name in _NUMPY_TYPES:
        return np.dtype(_NUMPY_TYPES[name])
    try:
        import ml_dtypes
    except ImportError:
        raise Unsupported(f"{name} needs: pip install ml_dtypes") from None
    scalar_type: type[np.generic] = getattr(ml_dtypes, _ML_TYPES[name])
    return np.dtype(scalar_type)


def type_name(dtype: np.dtype[Any]) -> str:
    """optruth's name for a NumPy type."""
    return _NAMES[dtype.name]


def serve(
    run: Callable[[Request], Sequence[ArrayLike]],
    *,
    name: str,
    reads: Sequence[Literal["op", "hlo", "stablehlo"]] = ("op",),
    semantics: Literal["xla", "stablehlo"] = "xla",
    **declarations: str | bool | Sequence[str] | Mapping[str, object],
) -> None:
    """Answers each request with run(request), a list of results, until the input ends.

    `declarations` are the optional keys of the protocol's first line, such as `ops` and `dtypes`.
    From here on, whatever is printed, by Python or by native code, goes to the log.
    """
    replies = _take_standard_output()
    greeting = {"protocol": 1, "name": name, "reads": reads, "semantics": semantics}
    # A print that left its line open must not swallow the greeting.
    print("\n" + json.dumps(greeting | declarations), file=replies, flush=True)
    for line in sys.stdin.buffer:
        message = json.loads(line)
        print(json.dumps({"id": message["id"]} | _answer(run, message)), file=replies, flush=True)


def _take_standard_output() -> TextIO:
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    sys.stdout.flush()
    sys.stdout = sys.stderr
    return replies


def _answer(
    run: Callable[[Request], Sequence[ArrayLike]], message: dict[str, Any]
) -> dict[str, Any]:
    folder = message.get("folder", "")
    try:
        request = Request(
            inputs=[_decode(tensor, folder) for tensor in message["inputs"]],
            op=message.get("op", ""),
            attrs=message.get("attrs", {}),
            hlo=message.get("hlo", ""),
            stablehlo=message.get("stablehlo", ""),
        )
        results = run(request)
        if not isinstance(results, list | tuple):
            raise TypeError(f"return a list of results, not {type(results).__name__}")
        return {"outputs": [_encode(y, folder, f"output{i}") for i, y in enumerate(results)]}
    except Unsupported as reason:
        return {"unsupported": str(reason)}
    except Rejected as reason:
        return {"rejected": str(reason)}
    except Exception as error:
        traceback.print_exc()
        return {"error": f"{type(error).__name__}: {error}"}


def _decode(tensor: dict[str, Any], folder: str) -> Array:
    dtype = numpy_type(tensor["dtype"])
    if "file" in tensor:
        return (
            np.fromfile(os.path.join(folder, tensor["file"]), "u1")
            .view(dtype)
            .reshape(tensor["shape"])
        )
    return np.frombuffer(bytearray(base64.b64decode(tensor["data"])), dtype).reshape(
        tensor["shape"]
    )


def _encode(result: ArrayLike, folder: str, name: str) -> dict[str, Any]:
    array = np.asarray(result)
    tensor = {"dtype": type_name(array.dtype), "shape": array.shape}
    if not folder or array.nbytes < _SMALLEST_FILE:
        return tensor | {"data": base64.b64encode(array.tobytes()).decode()}
    np.ascontiguousarray(array).view("u1").tofile(os.path.join(folder, name))
    return tensor | {"file": name}
