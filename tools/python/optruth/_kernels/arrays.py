"""The arrays of any library and device, and the lists and dicts that hold them."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _foreign

Array = NDArray[Any]


def is_array(value: object) -> bool:
    return isinstance(value, np.generic) or all(hasattr(value, a) for a in ("__dlpack__", "shape"))


def is_float(array: Array) -> bool:
    return type_name(array)[0] in "fb"


def is_integer(array: Array) -> bool:
    return type_name(array)[0] in "su"


def type_name(array: Array) -> str:
    return _foreign.name_of_type(array.dtype)


def describe(array: Array) -> str:
    return f"{type_name(array)}{list(array.shape)}"


def limits_of(dtype: np.dtype[Any]) -> Any:
    # An array of one of its types has loaded ml_dtypes, which takes seconds.
    return sys.modules.get("ml_dtypes", np).finfo(dtype)


def precision_of(dtype: np.dtype[Any]) -> int:
    return int(limits_of(dtype).nmant) + 1


def storable(array: Array) -> Array:
    """An .npy file has no names for the types of ml_dtypes."""
    is_known = array.dtype.type.__module__ == "numpy"
    return array if is_known else array.view(f"V{array.itemsize}")


def have_same_bits(a: Array, b: Array) -> bool:
    return a.shape == b.shape and a.dtype == b.dtype and a.tobytes() == b.tobytes()


def map_arrays(change: Callable[[Any], Any], tree: Any) -> Any:
    """The same lists, tuples and dicts, with each array changed."""
    if is_array(tree):
        return change(tree)
    if isinstance(tree, Mapping):
        return {key: map_arrays(change, value) for key, value in tree.items()}
    if isinstance(tree, list | tuple):
        items = [map_arrays(change, item) for item in tree]
        if hasattr(tree, "_make"):
            return tree._make(items)
        return items if isinstance(tree, list) else tuple(items)
    return tree


def arrays_in(tree: Any) -> list[Any]:
    found: list[Any] = []
    map_arrays(found.append, tree)
    return found


def results_in(tree: Any) -> list[Any]:
    """The order of a dict's keys is no part of a result."""
    if isinstance(tree, Mapping):
        tree = [tree[key] for key in sorted(tree, key=str)]
    if isinstance(tree, list | tuple):
        return [array for item in tree for array in results_in(item)]
    return [tree] if is_array(tree) else []


def with_arrays(tree: Any, arrays: Sequence[Any]) -> Any:
    rest = iter(arrays)
    return map_arrays(lambda _: next(rest), tree)


def library_of(array: object) -> str:
    names = {_foreign.TORCH: "torch", _foreign.JAX: "jax", _foreign.NUMPY: "numpy"}
    array_type: type = type(array)
    return names.get(_foreign.library_of(array_type), array_type.__module__.partition(".")[0])


def to_numpy(array: Any) -> Array:
    """A dense copy in the CPU's memory."""
    library = library_of(array)
    if library == "torch":
        dense = array.detach().resolve_conj().resolve_neg().cpu().contiguous()
        raw = dense.reshape(-1).as_strided([dense.numel()], [1]).view(sys.modules["torch"].uint8)
        dtype = _foreign.numpy_type(_foreign.name_of_type(array.dtype))
        return np.array(raw.numpy().view(dtype).reshape(dense.shape))
    if library in ("jax", "numpy"):
        return np.array(array, order="C")
    return np.array(np.from_dlpack(array, device="cpu"), order="C")


@dataclass
class Placement:
    """How a kernel gets an array."""

    library: str
    device: Any
    strides: list[int]  # In elements.
    requires_grad: bool = False

    @staticmethod
    def of(array: Any) -> "Placement":
        library = library_of(array)
        if library == "torch":
            return Placement(library, array.device, list(array.stride()), array.requires_grad)
        if library == "numpy":
            return Placement(library, "cpu", [step // array.itemsize for step in array.strides])
        return Placement(library, array.device, [])

    def overlaps(self, shape: Sequence[int]) -> bool:
        """Whether its elements share memory, as those of a broadcast do."""
        reach = 1
        for step, extent in sorted(zip(map(abs, self.strides), shape, strict=False)):
            if extent > 1 and step < reach:
                return 0 not in shape
            reach += step * (extent - 1)
        return False

    def put(self, values: Array) -> Any:
        """A new array with these values."""
        if self.library == "jax":
            return sys.modules["jax"].device_put(values.copy(), self.device)
        if self.library not in ("torch", "numpy"):
            return sys.modules[self.library].asarray(values, device=self.device, copy=True)
        spans = [step * max(n - 1, 0) for step, n in zip(self.strides, values.shape, strict=True)]
        storage = np.zeros(sum(map(abs, spans)) + 1, values.dtype)
        first = -sum(span for span in spans if span < 0) * values.itemsize
        steps = [step * values.itemsize for step in self.strides]
        view: Array = np.ndarray(values.shape, values.dtype, storage, first, steps)
        view[...] = values
        if self.library == "numpy":
            return view
        torch = sys.modules["torch"]
        flat = torch.from_numpy(storage.view(np.uint8)).view(getattr(torch, values.dtype.name))
        tensor = flat.to(self.device, copy=True).as_strided(values.shape, self.strides)
        return tensor.detach().requires_grad_(self.requires_grad)
