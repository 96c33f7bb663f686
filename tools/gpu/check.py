"""Checks and times the CUDA fast paths, from the folder that `pack` makes."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from results import Results
from stages import HERE, STAGE_SECONDS, STAGES, Stage


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "stages",
        nargs="*",
        metavar="STAGE",
        help=f"each takes at most {STAGE_SECONDS} s; by default all of: {', '.join(STAGES)}",
    )
    parser.add_argument("--backend", choices=["cuda", "cuda-host"], default="cuda")
    parser.add_argument("--out", type=Path, default=Path("gpu-results"), help="a folder")
    parser.add_argument("--fuzz-seconds", type=int, default=60)
    parser.add_argument("--filter", default="*", help="a glob for the cases of the suite")
    parser.add_argument("--seed", type=int, default=1, help="of the sweep")
    parser.add_argument("--draws", type=int, default=120, help="how many workloads the sweep has")
    parser.add_argument("--no-graphs", action="store_true", help="capture no CUDA graph")
    options = parser.parse_args()
    for name in set(options.stages) - set(STAGES):
        parser.error(f"there is no stage {name!r}; there are {', '.join(STAGES)}")
    if not 0 < options.fuzz_seconds <= STAGE_SECONDS - 60:
        parser.error(f"--fuzz-seconds must be from 1 to {STAGE_SECONDS - 60}")
    if options.draws < 1:
        parser.error("--draws must be above 0")
    return options


def main() -> int:
    options = parse_arguments()
    os.environ["LD_LIBRARY_PATH"] = os.pathsep.join(
        filter(None, [str(HERE / "lib"), os.environ.get("LD_LIBRARY_PATH")])
    )
    os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
    os.environ["OPTRUTH_PYTHON"] = sys.executable
    if options.no_graphs:
        os.environ["OPTRUTH_CUDA_GRAPHS"] = "0"
    with tempfile.TemporaryDirectory() as scratch:
        results = Results(options.out, Path(scratch))
        for name in options.stages or STAGES:
            print(f"The stage {name} starts.", flush=True)
            stage = Stage(
                backend=options.backend,
                results=results,
                graphs=not options.no_graphs,
                fuzz_seconds=options.fuzz_seconds,
                only=options.filter,
                seed=options.seed,
                draws=options.draws,
            )
            STAGES[name](stage)
            results.pack_findings()
    return 1 if results.has_failed else 0


if __name__ == "__main__":
    sys.exit(main())
