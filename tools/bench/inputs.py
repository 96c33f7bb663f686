"""Measures what ten times the input costs each reader, in processor time and peak memory."""

import argparse
import os
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple


# The texts come in pieces, because a child's peak memory starts from that of its parent.
def many_cases(count: int) -> Iterator[str]:
    yield "format: 1\ncases:\n"
    for i in range(count):
        yield f"- {{name: c{i}, op: negate, inputs: [{{dtype: f32, shape: [2], data: [1, 2]}}]}}\n"


def many_values(count: int) -> Iterator[str]:
    yield "format: 1\ncases:\n"
    yield f"- {{name: c, op: negate, inputs: [{{dtype: s32, shape: [{count}], data: ["
    yield from (f"{i}, " for i in range(count))
    yield "]}]}\n"


def long_hlo(count: int) -> Iterator[str]:
    yield "HloModule m\nENTRY main {\nv0 = f32[] constant(1)\n"
    yield from (f"v{i + 1} = f32[] negate(v{i})\n" for i in range(count))
    yield "}\n"


def long_stablehlo(count: int) -> Iterator[str]:
    yield "func.func @main() -> tensor<f32> {\n%0 = stablehlo.constant dense<1.0> : tensor<f32>\n"
    yield from (f"%{i + 1} = stablehlo.negate %{i} : tensor<f32>\n" for i in range(count))
    yield f"return %{count} : tensor<f32>\n}}\n"


class Input(NamedTuple):
    size: int
    what: str
    pieces: Callable[[int], Iterator[str]]
    command: str
    file: str


INPUTS = [
    Input(3_000, "cases in one file", many_cases, "check", "cases.yaml"),
    Input(100_000, "values in one case", many_values, "check", "values.yaml"),
    Input(50_000, "HLO instructions", long_hlo, "run", "long.hlo"),
    Input(50_000, "StableHLO instructions", long_stablehlo, "run", "long.mlir"),
]


def seconds_and_megabytes(command: list[str | Path]) -> tuple[float, float]:
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise SystemExit(f"{command} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("optruth", type=Path, help="the program, such as build/bin/optruth")
    optruth = parser.parse_args().optruth
    print("| ten times the input | seconds | times the time | MB | times the memory |")
    print("| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        for kind in INPUTS:
            path = Path(folder, kind.file)
            costs = []
            for count in (kind.size, 10 * kind.size):
                with path.open("w", encoding="utf-8") as file:
                    file.writelines(kind.pieces(count))
                runs = (seconds_and_megabytes([optruth, kind.command, path]) for _ in range(3))
                costs.append(min(runs))
            (seconds, memory), (more_seconds, more_memory) = costs
            print(
                f"| {kind.size:,} {kind.what} | {seconds:.2f} | {more_seconds / seconds:.1f} "
                f"| {memory:.0f} | {more_memory / memory:.1f} |"
            )


if __name__ == "__main__":
    main()
