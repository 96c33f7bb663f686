"""Puts the gallery to check_kernel and to allclose, and prints the table of docs/kernels.md."""

import argparse
import collections
import re
import tempfile
import warnings

import optruth
import torch
from whole_gallery import GALLERY

TOLERANCES = {
    "`assert_close`": {},
    "1e-4": {"rtol": 1e-4, "atol": 1e-4},
    "1e-2": {"rtol": 1e-2, "atol": 1e-2},
}


def verdicts(entry, dtype, seed, folder):
    """Whether each judge passes the kernel. An undecided report counts against optruth."""
    inputs = entry.problem.inputs(dtype, seed)
    try:
        report = optruth.check_kernel(
            entry.kernel, entry.problem.reference, *inputs, seed=seed, save_to=folder
        )
    except optruth.KernelFailure as failure:
        report = failure.report
    passes = {"optruth": report.verdict == "pass" if entry.is_right else report.verdict != "fail"}
    expected = entry.problem.reference(*inputs)
    for name, tolerance in TOLERANCES.items():
        try:
            torch.testing.assert_close(
                entry.kernel(*map(torch.clone, inputs)), expected, **tolerance
            )
            passes[name] = True
        except AssertionError:
            passes[name] = False
    return passes, report


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", nargs="?", default="")
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=0)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    torch.set_num_threads(1)
    counts = collections.defaultdict(collections.Counter)
    chosen = {name: each for name, each in GALLERY.items() if re.search(arguments.pattern, name)}
    with tempfile.TemporaryDirectory() as folder:
        for name, entry in chosen.items():
            for dtype in entry.types:
                excesses = []
                for seed in range(arguments.first_seed, arguments.first_seed + arguments.seeds):
                    passes, report = verdicts(entry, dtype, seed, folder)
                    excesses.append(max((x.excess or 0, x.data) for x in report.trials))
                    for row in (entry.problem.family, "**all**"):
                        counts[row]["runs", entry.is_right] += 1
                        counts[row].update(
                            (j, entry.is_right) for j, p in passes.items() if p != entry.is_right
                        )
                    if passes["optruth"] != entry.is_right:
                        print(f"A mistake, on seed {seed} in {dtype}: {report}")
                excess, data = max(excesses) if entry.is_right else min(excesses)
                print(
                    f"{name}, {dtype}: at {'most' if entry.is_right else 'least'} {excess:.2g} on {data}",
                    flush=True,
                )
    columns = ["runs", "optruth", *TOLERANCES]
    print(f"\n| kernels | {' | '.join(columns)} |\n{'| --- ' * (len(columns) + 1)}|")
    for row in sorted(counts, key=lambda row: row == "**all**"):
        cells = (
            f"{counts[row][column, True]} / {counts[row][column, False]}" for column in columns
        )
        print(f"| {row} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
