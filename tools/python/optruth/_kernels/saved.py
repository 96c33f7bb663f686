"""The inputs of a failure as an .npz file, which holds no code."""

import json
import os
import tempfile
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from .._error import Error
from .._foreign import numpy_type
from .arrays import (
    Array,
    Placement,
    arrays_in,
    describe,
    is_array,
    storable,
    type_name,
    with_arrays,
)

_FORMAT = 1
StrPath = str | os.PathLike[str]


@dataclass
class Saved:
    data: str  # The name of its kind.
    inputs: list[Array]
    seed: int
    term: float


def _outline(tree: Any) -> Any:
    """The arguments without the elements of their arrays, as JSON."""
    if is_array(tree):
        placement = Placement.of(tree)
        device = str(placement.device) if placement.library == "torch" else None
        return {"array": vars(placement) | {"device": device}}
    if isinstance(tree, Mapping) and all(isinstance(key, str) for key in tree):
        return {"dict": {key: _outline(value) for key, value in tree.items()}}
    if type(tree) in (list, tuple):
        return {type(tree).__name__: [_outline(item) for item in tree]}
    return {"value": tree} if isinstance(tree, int | float | str | None) else {"other": repr(tree)}


def _rebuilt(outline: Any, inputs: list[Array], path: StrPath) -> Any:
    ((kind, content),) = outline.items()
    if kind == "array":
        if content["library"] in ("torch", "jax"):
            import_module(content["library"])
        return Placement(**content).put(inputs.pop(0))
    if kind == "dict":
        return {key: _rebuilt(value, inputs, path) for key, value in content.items()}
    if kind in ("list", "tuple"):
        items = [_rebuilt(item, inputs, path) for item in content]
        return items if kind == "list" else tuple(items)
    if kind == "other":
        raise Error(f"{path} could not hold the argument {content}, so pass the inputs again")
    return content


def holds_all(arguments: Sequence[Any]) -> bool:
    return '{"other": ' not in json.dumps(_outline(arguments))


def save(saved: Saved, arguments: Sequence[Any], folder: StrPath | None) -> Path:
    about = {
        "format": _FORMAT,
        "data": saved.data,
        "seed": saved.seed,
        "term": saved.term,
        "types": [type_name(x) for x in saved.inputs],
        "arguments": _outline(arguments),
    }
    arrays: dict[str, Any] = {f"input{i}": storable(x) for i, x in enumerate(saved.inputs)}
    if folder is not None:
        os.makedirs(folder, exist_ok=True)
    with tempfile.NamedTemporaryFile(
        prefix="optruth-", suffix=".npz", dir=folder, delete=False
    ) as file:
        np.savez(file, about=json.dumps(about), **arrays)
    return Path(file.name)


def load(path: StrPath, arguments: Sequence[Any]) -> tuple[Saved, Sequence[Any]]:
    """Any arguments that are given keep their devices and strides, and get the saved elements."""
    try:
        with np.load(path) as file:
            about = json.loads(str(file["about"]))
            if about["format"] != _FORMAT:
                raise Error(f"{path} has format {about['format']}, which a later optruth wrote")
            inputs = [file[f"input{i}"].view(numpy_type(t)) for i, t in enumerate(about["types"])]
        saved = Saved(about["data"], inputs, about["seed"], about["term"])
        if not arguments:
            return saved, _rebuilt(about["arguments"], list(inputs), path)
    except Error:
        raise
    except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile) as error:
        raise Error(f"{path} is not a file that check_kernel saved: {error}") from None
    given = arrays_in(arguments)
    if [tuple(x.shape) for x in given] != [x.shape for x in inputs]:
        raise Error(f"{path} holds other inputs: {', '.join(map(describe, inputs))}")
    placed = [Placement.of(like).put(x) for like, x in zip(given, inputs, strict=True)]
    return saved, with_arrays(arguments, placed)
