"""The `optruth` command."""

import os
import signal
import sys
from pathlib import Path


def main() -> None:
    # The adapters run in the environment that this package is installed in.
    os.environ["OPTRUTH_PYTHON"] = os.environ.get("OPTRUTH_PYTHON") or sys.executable
    # Python ignores these, and the program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(Path(__file__).parent / "bin" / "optruth", ["optruth", *sys.argv[1:]])


if __name__ == "__main__":
    main()
