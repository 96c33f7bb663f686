"""The arrays that DLPack does not carry, such as NumPy's bf16, as NumPy arrays of their bits."""

import sys
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._error import Error

# As in arrays.cc.
NUMPY, TORCH, JAX, OTHER, MASKED = range(5)

_SPELLINGS = {"bool": "pred", "bfloat": "bf", "float": "f", "uint": "u", "int": "s", "complex": "c"}


def _own_name(numpy_name: str) -> str:
    for spelling, own in _SPELLINGS.items():
        if numpy_name.startswith(spelling):
            return own + numpy_name.removeprefix(spelling).replace("_", "")
    return numpy_name


_BUILT_IN = {_own_name(np.dtype(code).name): np.dtype(code) for code in "?bhilBHILefdFD"}


@cache
def numpy_type(name: str) -> np.dtype[Any]:
    if name in _BUILT_IN:
        return _BUILT_IN[name]
    # It takes seconds to load, and most callers never need it.
    import ml_dtypes

    (spelling,) = (other for other in ml_dtypes.__all__ if _own_name(other) == name)
    scalar_type: type[np.generic] = getattr(ml_dtypes, spelling)
    return np.dtype(scalar_type)


@cache
def library_of(array_type: type) -> int:
    if issubclass(array_type, np.ma.MaskedArray):
        return MASKED
    packages = {base.__module__.partition(".")[0] for base in array_type.__mro__}
    if "torch" in packages:
        return TORCH
    if packages & {"jax", "jaxlib"}:
        return JAX
    return NUMPY if "numpy" in packages or not hasattr(array_type, "__dlpack__") else OTHER


def name_of_type(dtype: Any) -> str:
    if type(dtype).__module__ == "torch":
        return _own_name(str(dtype).removeprefix("torch."))
    try:
        return _own_name(np.dtype(dtype).name)
    except TypeError:
        raise Error(f"{dtype!r} is not an element type") from None


def _bits(array: NDArray[Any]) -> tuple[NDArray[Any], str]:
    name = _own_name(array.dtype.name)
    if array.dtype.type.__module__ == "ml_dtypes":
        return array.view(f"u{array.itemsize}"), name
    if name not in _BUILT_IN or not array.dtype.isnative:
        raise Error(f"there is no element type for NumPy's {array.dtype}")
    return array, name


def _of_literal(literal: Any, wanted: str) -> NDArray[Any]:
    """Rounds floats to the wanted type. What it cannot hold stays as it is, for the op to refuse."""
    if isinstance(literal, list | tuple) and any(getattr(item, "ndim", 0) for item in literal):
        raise Error("it is a list of arrays; pass each as an argument of its own")
    natural = np.asarray(literal)
    # NumPy makes floats of integers on both sides of 2^63.
    if wanted == "u64" and natural.dtype.kind == "f":
        exact = np.asarray(literal, object)
        if all(isinstance(item, int) and item >= 0 for item in exact.flat):
            natural = exact.astype(np.uint64)
    holds = {"p": "b", "s": "biu", "u": "biu", "f": "biuf", "c": "biufc"}
    if not wanted or (natural.size and natural.dtype.kind not in holds[wanted[0]]):
        return natural
    converted = natural.astype(numpy_type(wanted))
    if wanted[0] in "su" and converted.tolist() != natural.tolist():
        raise Error(f"{literal!r:.60} does not fit {wanted}")
    return converted


def _library(array: object) -> int:
    array_type: type = type(array)
    return library_of(array_type)


def bits_to_read(value: Any, wanted: str) -> tuple[Any, str]:
    if _library(value) == TORCH:
        plain, torch = value.resolve_conj().resolve_neg(), sys.modules["torch"]
        if plain is value:
            raise Error(f"there is no element type for {value.dtype}")
        return torch.utils.dlpack.to_dlpack(plain), name_of_type(value.dtype)
    array = _of_literal(value, wanted)
    if array.dtype == object or array.itemsize == 0:
        raise Error(f"{value!r:.60} is not an array of numbers")
    if not array.dtype.isnative or any(stride % array.itemsize for stride in array.strides):
        array = array.astype(array.dtype.newbyteorder("="), order="C")
    return _bits(array)


def bits_to_write(value: Any) -> tuple[NDArray[Any], str]:
    if not isinstance(value, np.ndarray):
        raise Error(f"this {type(value).__name__} cannot be written")
    if not value.flags.c_contiguous:
        raise Error("it is strided, but must be dense and row-major")
    return _bits(value)


def array_like(like: Any, bits: NDArray[Any], name: str) -> Any:
    array = bits.view(numpy_type(name))
    library = _library(like)
    if library == TORCH:
        torch = sys.modules["torch"]
        if not hasattr(torch, array.dtype.name) or name[0] in "su":
            raise Error(f"PyTorch has no tensors of {name}", "unsupported")
        return torch.from_numpy(bits).view(getattr(torch, array.dtype.name))
    if library == JAX:
        jax = sys.modules["jax"]
        return jax.device_put(array, jax.devices("cpu")[0])
    if library == OTHER and hasattr(like, "__array_namespace__"):
        return like.__array_namespace__().from_dlpack(array)
    return array
