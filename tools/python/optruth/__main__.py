"""The `optruth` command."""

import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from ._error import Error
from ._from_torch import from_torch

_PROGRAM = Path(__file__).parent / "bin" / "optruth"


def _run_on_torch_model(arguments: list[str], place: int) -> int:
    """The program reads no .pt2 file, so it gets StableHLO, and the inputs that the file holds."""
    with tempfile.TemporaryDirectory(prefix="optruth-") as folder:
        text = Path(folder, Path(arguments[place]).with_suffix(".mlir").name)
        try:
            from_torch(arguments[place]).save(text)
        except (Error, OSError, ModuleNotFoundError) as error:
            print(f"optruth: {error}", file=sys.stderr)
            return 2
        if any(word.startswith("--input") for word in arguments):
            print(
                "optruth: a .pt2 file has its own inputs; for others, use optruth.from_torch",
                file=sys.stderr,
            )
            return 2
        arguments[place] = str(text)
        if arguments[0] == "run":
            arguments += ["--inputs", str(text.with_suffix(".npz"))]
        return subprocess.call(["optruth", *arguments], executable=_PROGRAM)


def main() -> None:
    # The adapters run in the environment that this package is installed in.
    os.environ["OPTRUTH_PYTHON"] = os.environ.get("OPTRUTH_PYTHON") or sys.executable
    arguments = sys.argv[1:]
    models = [place for place, word in enumerate(arguments) if word.endswith(".pt2")]
    if models and arguments[0] in ("run", "extract") and os.path.isfile(arguments[models[0]]):
        sys.exit(_run_on_torch_model(arguments, models[0]))
    # Python ignores these, and the program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(_PROGRAM, ["optruth", *arguments])


if __name__ == "__main__":
    main()
