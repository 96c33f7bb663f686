"""PyTorch models as StableHLO, for the commands that read programs."""

import os
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ._error import Error
from ._kernels.arrays import Array, arrays_in, storable, to_numpy, with_arrays


@dataclass(repr=False)
class TorchProgram:
    """`inputs` has the example inputs and then the weights, by the names of their parameters."""

    text: str
    inputs: dict[str, Array]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the text there, and the inputs beside it with the suffix .npz."""
        if Path(path).suffix in (".npz", ".pt2"):
            raise Error(f"{path} would hold StableHLO text; call it {Path(path).stem}.mlir")
        Path(path).write_text(self.text, encoding="utf-8")
        arrays: dict[str, Any] = {name: storable(x) for name, x in self.inputs.items()}
        np.savez(Path(path).with_suffix(".npz"), **arrays)


def load_pt2(path: str | os.PathLike[str]) -> Any:
    import torch

    with open(path, "rb") as file:
        if not zipfile.is_zipfile(file):
            raise Error(f"{path} is not an archive that torch.export.save wrote")
        file.seek(0)
        try:
            return torch.export.load(file)
        except (RuntimeError, AssertionError) as error:
            raise Error(f"torch.export cannot load {path}: {error}") from None


def from_torch(model: Any, *inputs: Any, **keywords: Any) -> TorchProgram:
    """A module, a function, an ExportedProgram or a .pt2 file, for inputs of these shapes.

    The last two have example inputs of their own. Raises Error, which names any op without a
    lowering.
    """
    import torch

    from ._aten import graph, tracing

    if isinstance(model, str | os.PathLike):
        model = load_pt2(model)
    if isinstance(model, torch.export.ExportedProgram):
        is_as_exported = not inputs and not keywords
        if is_as_exported and model.example_inputs is None:
            raise Error("the program was saved without example inputs, so pass some")
        inputs, keywords = model.example_inputs if is_as_exported else (inputs, keywords)
        exported = model if is_as_exported and not model.range_constraints else None
        model = model.module()
    else:
        exported = None
    arguments = (inputs, keywords)
    tensors = arrays_in(arguments)

    def call(*arrays: Any) -> list[Any]:
        positional, named = with_arrays(arguments, arrays)
        return arrays_in(model(*positional, **named))

    module = model if isinstance(model, torch.nn.Module) else None
    written = graph.write(exported or tracing.export(call, tensors, module), for_checking=False)
    named = dict(zip(written.input_names, tensors, strict=True)) | written.weights
    return TorchProgram(written.text, {name: to_numpy(x) for name, x in named.items()})
