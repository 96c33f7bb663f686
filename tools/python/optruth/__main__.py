"""The `optruth` command."""

import argparse
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from ._error import Error
from ._locate import PROGRAM, environment
from ._model_files import is_binary_model, keep_text, write_model


def _run_on_written_model(arguments: list[str], place: int) -> int:
    """The program reads only text, so it gets that, with any inputs that the file holds."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--inputs", "--input")
    parser.add_argument("--out", "--output", default="findings")
    flags = parser.parse_known_args(arguments)[0]
    with tempfile.TemporaryDirectory(prefix="optruth-") as folder:
        text = Path(folder, Path(arguments[place]).stem + ".mlir")
        own = write_model(arguments[place], [], text)
        if own and flags.inputs:
            raise Error("it has its own inputs and weights; for others, use optruth.from_torch")
        if arguments[0] == "locate":
            text = keep_text(text, flags.out)
            print(f"Line numbers are those of {text}.", file=sys.stderr)
        inputs = ["--inputs", str(own)] if own and arguments[0] != "extract" else []
        words = ["optruth", *arguments[:place], str(text), *arguments[place + 1 :], *inputs]
        return subprocess.call(words, executable=PROGRAM, env=environment())


def main() -> None:
    arguments = sys.argv[1:]
    reads_models = arguments[:1] in (["run"], ["extract"], ["locate"])
    for place, word in enumerate(arguments if reads_models else ()):
        if not word.endswith((".npy", ".npz")) and is_binary_model(word):
            try:
                sys.exit(_run_on_written_model(arguments, place))
            except (Error, OSError, ModuleNotFoundError) as error:
                print(f"{word}: {error}", file=sys.stderr)
                sys.exit(2)
    # Python ignores these, and the program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execve(PROGRAM, ["optruth", *arguments], environment())


if __name__ == "__main__":
    main()
