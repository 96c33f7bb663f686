"""Times optruth beside XLA, PyTorch, NumPy and others, and writes a table and a chart."""

import argparse
import os
import re
import warnings
from importlib.metadata import version
from pathlib import Path
from typing import Any


def parse_arguments() -> argparse.Namespace:
    cores = len(os.sched_getaffinity(0))
    parser = argparse.ArgumentParser(prog="tools/compare", description=__doc__)
    parser.add_argument(
        "suite",
        nargs="?",
        default="large",
        choices=["sweep", "large", "awkward", "graphs", "training"],
        help="random draws, a fixed list of workloads, or training steps; the default is large",
    )
    parser.add_argument("--out", type=Path, default=Path("build/peers"), help="a folder")
    parser.add_argument(
        "--threads", type=int, default=cores, choices=range(1, cores + 1), metavar="N"
    )
    parser.add_argument("--turns", type=int, help="timed runs of each form: 15, or 7 in a sweep")
    parser.add_argument("--filter", default="", help="only the workloads whose names match this")
    parser.add_argument("--scale", type=float, default=1, help="multiplies every size of `large`")
    parser.add_argument("--width", type=int, help="of every row, channel axis and piece of `large`")
    parser.add_argument("--seed", type=int, default=1, help="of the sweep")
    parser.add_argument("--draws", type=int, default=240, help="how many workloads the sweep has")
    parser.add_argument("--largest", type=float, default=1e8, help="the most elements in a draw")
    arguments = parser.parse_args()
    if arguments.turns is None:
        arguments.turns = 7 if arguments.suite == "sweep" else 15
    if min(arguments.turns, arguments.scale, arguments.draws) <= 0 or (arguments.width or 1) < 1:
        parser.error("--turns, --scale, --width and --draws must be above 0")
    if arguments.largest < 1e3:
        parser.error("--largest must be at least 1000")
    return arguments


def describe_machine(threads: int) -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    packages = ", ".join(
        f"{p} {version(p)}" for p in ("jaxlib", "torch", "numpy", "onnxruntime", "scipy", "numba")
    )
    return f"{threads} threads of {model[1] if model else 'this CPU'}; {packages}."


def list_workloads(arguments: argparse.Namespace) -> list[tuple[str, Any]]:
    """Each one's family, and a partial whose first argument is its name."""
    from awkward import awkward_workloads, graph_workloads
    from sweep import drawn_workloads
    from workloads import workloads

    if arguments.suite == "sweep":
        return drawn_workloads(arguments.seed, arguments.draws, arguments.largest)
    fixed = {
        "large": workloads(arguments.scale, arguments.width),
        "awkward": awkward_workloads(),
        "graphs": graph_workloads(),
    }
    return [(arguments.suite, make) for make in fixed[arguments.suite]]


def time_training(arguments: argparse.Namespace) -> None:
    """As a user would run it: with no other system loaded, and no setting changed."""
    import training

    lines = [describe_machine(arguments.threads), ""]
    print(*lines, sep="\n")
    for line in training.table(re.compile(arguments.filter).search, arguments.turns):
        lines.append(line)
        print(line, flush=True)
    arguments.out.mkdir(parents=True, exist_ok=True)
    (arguments.out / "training.md").write_text("\n".join(lines) + "\n", encoding="utf-8")


def main() -> None:
    arguments = parse_arguments()
    # XLA takes its thread count from this when it loads, so the imports come after.
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: arguments.threads])
    warnings.filterwarnings(
        "ignore", "index_reduce.. is in beta|Sparse CSR tensor support is in beta"
    )
    if arguments.suite == "training":
        return time_training(arguments)
    os.environ["JAX_PLATFORMS"] = "cpu"
    # Or else it would narrow 64-bit data and indices.
    os.environ["JAX_ENABLE_X64"] = "0" if arguments.suite == "large" else "1"
    import optruth
    import report
    import torch
    from measure import Row, measure, tiny_op_microseconds

    torch.set_num_threads(arguments.threads)
    optruth.set_threads(arguments.threads)
    chosen = [
        pair for pair in list_workloads(arguments) if re.search(arguments.filter, pair[1].args[0])
    ]
    if not chosen:
        raise SystemExit(f"no workload's name matches {arguments.filter!r}")
    arguments.out.mkdir(parents=True, exist_ok=True)

    lines: list[str] = []

    def say(*texts: str) -> None:
        lines.extend(texts)
        print(*texts, sep="\n", flush=True)

    systems = {"large": report.LARGE_COLUMNS, "graphs": report.GRAPH_COLUMNS}.get(arguments.suite)
    say(
        describe_machine(arguments.threads) + (" Times are in milliseconds." if systems else ""),
        "",
        report.header(systems),
    )
    families: dict[str, list[Row]] = {}
    for family, make in chosen:
        workload = make()
        if arguments.suite != "large":
            workload.bytes_to_move = 0
        families.setdefault(family, []).append(measure(workload, arguments.turns))
        say(report.table_line(families[family][-1], systems))
        del workload
    rows = [row for family in families.values() for row in family]
    say("", report.summary(rows), "")
    stem = "peers" if arguments.suite == "large" else arguments.suite
    if arguments.suite == "sweep":
        families = dict(sorted(families.items()))
        say(*report.spread(families), "")
        report.write_sweep_chart(families, arguments.out / f"{stem}.svg")
    else:
        report.write_chart(rows, arguments.out / f"{stem}.svg")
    if arguments.suite == "large":
        say(
            *(
                f"A tiny scatter, {how}: {time:.1f} µs."
                for how, time in tiny_op_microseconds().items()
            ),
            "",
        )
    lines += report.notes(rows)
    (arguments.out / f"{stem}.md").write_text("\n".join(lines) + "\n", encoding="utf-8")
    print(f"Wrote {stem}.md and {stem}.svg into {arguments.out}.")


if __name__ == "__main__":
    main()
