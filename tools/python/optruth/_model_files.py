"""Models in the forms that only their frameworks read, as files that the program reads."""

import os
from pathlib import Path
from typing import Any

import numpy as np

from ._error import Error
from ._from_torch import from_torch
from ._kernels.arrays import results_in, storable, to_numpy

_BYTECODE = b"ML\xefR"


def is_binary_model(path: str | os.PathLike[str]) -> bool:
    if not os.path.isfile(path):
        return False
    return Path(path).suffix == ".pt2" or _BYTECODE in Path(path).read_bytes()


def _text_of_bytes(data: bytes) -> str:
    import jax
    from jax.interpreters.mlir import make_ir_context
    from jaxlib.mlir import ir
    from jaxlib.mlir.dialects import stablehlo

    try:
        if not data.startswith(_BYTECODE):
            return str(jax.export.deserialize(bytearray(data)).mlir_module())
        with make_ir_context() as context:
            module = ir.Module.parse(data)
            if "vhlo." in str(module):
                module = stablehlo.deserialize_portable_artifact(context, data)
            return str(module.operation.get_asm(enable_debug_info=True))
    except Exception as error:
        raise Error(f"JAX cannot read it as MLIR bytecode or as a jax.export: {error}") from None


def write_model(model: Any, inputs: list[Any], path: Path) -> Path | None:
    """Writes it there as StableHLO. Returns the file of its inputs, if it has or is given any."""
    if isinstance(model, str | os.PathLike) and Path(model).suffix != ".pt2":
        model = Path(model).read_bytes()
    if isinstance(model, bytes | bytearray):
        text = _text_of_bytes(bytes(model))
    elif hasattr(model, "mlir_module"):
        text = model.mlir_module()
    elif hasattr(model, "as_text"):
        text = model.as_text(debug_info=True)
    elif callable(model) or isinstance(model, str | os.PathLike):
        from_torch(model, *inputs).save(path)
        return path.with_suffix(".npz")
    else:
        raise Error(f"a {type(model).__name__} is no model that optruth reads")
    path.write_text(text, encoding="utf-8")
    return write_inputs(inputs, path.with_suffix(".npz"))


def write_inputs(inputs: list[Any], path: Path) -> Path | None:
    if not inputs:
        return None
    np.savez(path, *(storable(to_numpy(array)) for array in results_in(inputs)))
    return path


def keep_text(written: Path, folder: str | os.PathLike[str]) -> Path:
    """A finding's line numbers refer to this text, so it goes beside the cases."""
    os.makedirs(folder, exist_ok=True)
    # `optruth check` on the folder passes over this suffix.
    text, path, copy = written.read_bytes(), Path(folder, f"{written.stem}.stablehlo"), 1
    while path.exists() and path.read_bytes() != text:
        copy += 1
        path = Path(folder, f"{written.stem}-{copy}.stablehlo")
    path.write_bytes(text)
    return path
