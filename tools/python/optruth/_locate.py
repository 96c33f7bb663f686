"""`optruth locate`, from Python."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ._error import Error
from ._model_files import is_binary_model, keep_text, write_inputs, write_model

PROGRAM = Path(__file__).parent / "bin" / "optruth"
StrPath = str | os.PathLike[str]


def environment() -> dict[str, str]:
    """The adapters run in the environment that this package is installed in."""
    return os.environ | {"OPTRUTH_PYTHON": os.environ.get("OPTRUTH_PYTHON") or sys.executable}


@dataclass(repr=False)
class Location:
    """`report` is the JSON report, and `first` its finding, or None."""

    first: dict[str, Any] | None
    report: dict[str, Any]
    text: str
    html: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.html[self.html.index("<svg") : self.html.index("</body>")]


def locate(
    model: Any,
    backend: str | None = None,
    *,
    inputs: Sequence[Any] | StrPath = (),
    profile: StrPath | None = None,
    values: StrPath | None = None,
    out: StrPath = "findings",
    function: str | None = None,
    timeout: float | None = None,
) -> Location:
    """Finds the first op of a model that a back end gets wrong, and writes its cases into `out`.

    The model is program text, a file or a dump folder, MLIR bytecode, what jax.export or
    jax.jit(f).lower gives, a PyTorch module, or an ExportedProgram. `inputs` are arrays in the order
    of the parameters, or a .npz file or a folder. Raises Error where the command exits with 2.
    """
    file = Path(inputs) if isinstance(inputs, str | os.PathLike) else None
    arrays = [] if isinstance(inputs, str | os.PathLike) else list(inputs)
    with tempfile.TemporaryDirectory(prefix="optruth-") as folder:
        written = path = Path(folder, "model.mlir")
        if isinstance(model, str) and "\n" in model.strip():
            path.write_text(model, encoding="utf-8")
            own = write_inputs(arrays, path.with_suffix(".npz"))
        elif isinstance(model, str | os.PathLike) and not is_binary_model(model):
            own, path = write_inputs(arrays, path.with_suffix(".npz")), Path(model)
        else:
            own = write_model(model, arrays, path)
        reports = Path(folder, "report.json"), Path(folder, "report.html")
        options = {
            "backend": backend,
            "inputs": file or own,
            "profile": profile,
            "values": values,
            "out": out,
            "function": function,
            "timeout": timeout,
            "json": reports[0],
            "html": reports[1],
        }
        flags = [f"--{name}={value}" for name, value in options.items() if value is not None]
        # A terminal shows the progress itself.
        done = subprocess.run(
            [PROGRAM, "locate", *flags, "--", keep_text(path, out) if path == written else path],
            env=environment(),
            stdout=subprocess.PIPE,
            stderr=None if sys.stderr.isatty() else subprocess.PIPE,
            text=True,
        )
        if done.returncode not in (0, 1):
            raise Error((done.stderr or "optruth locate could not search the model").strip())
        report = json.loads(reports[0].read_text("utf-8"))
        return Location(report["first"], report, done.stdout, reports[1].read_text("utf-8"))
