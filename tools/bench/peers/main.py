"""Times optruth beside XLA, PyTorch, NumPy and ONNX Runtime, and writes a table and a chart."""

import argparse
import os
import re
import warnings
from importlib.metadata import version
from pathlib import Path


def parse_arguments() -> argparse.Namespace:
    cores = len(os.sched_getaffinity(0))
    parser = argparse.ArgumentParser(prog="tools/compare", description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("build/peers"), help="a folder")
    parser.add_argument(
        "--threads", type=int, default=cores, choices=range(1, cores + 1), metavar="N"
    )
    parser.add_argument("--turns", type=int, default=15, help="timed runs of each form")
    parser.add_argument("--filter", default="", help="only the workloads whose names match this")
    parser.add_argument("--scale", type=float, default=1, help="multiplies every size")
    parser.add_argument("--width", type=int, help="of every row, channel axis and piece")
    arguments = parser.parse_args()
    if min(arguments.turns, arguments.scale) <= 0 or (arguments.width or 1) < 1:
        parser.error("--turns, --scale and --width must be above 0")
    return arguments


def describe_machine(threads: int) -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    packages = ", ".join(f"{p} {version(p)}" for p in ("jaxlib", "torch", "numpy", "onnxruntime"))
    return f"Milliseconds on {threads} threads of {model[1] if model else 'this CPU'}; {packages}."


def main() -> None:
    arguments = parse_arguments()
    # XLA takes its thread count from this when it loads, so the imports come after.
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: arguments.threads])
    os.environ["JAX_PLATFORMS"] = "cpu"
    import optruth
    import report
    import torch
    from measure import measure, tiny_op_microseconds
    from workloads import workloads

    warnings.filterwarnings("ignore", "index_reduce.. is in beta")
    torch.set_num_threads(arguments.threads)
    optruth.set_threads(arguments.threads)
    everything = workloads(arguments.scale, arguments.width)
    chosen = [make for make in everything if re.search(arguments.filter, make.args[0])]
    if not chosen:
        raise SystemExit(f"no workload's name matches {arguments.filter!r}")
    arguments.out.mkdir(parents=True, exist_ok=True)

    lines: list[str] = []

    def say(*texts: str) -> None:
        lines.extend(texts)
        print(*texts, sep="\n", flush=True)

    say(describe_machine(arguments.threads), "", report.HEADER)
    rows = []
    for make in chosen:
        rows.append(measure(make(), arguments.turns))
        say(report.table_line(rows[-1]))
    say("", report.summary(rows), "", *report.notes(rows), "")
    say(*(f"A tiny scatter, {how}: {time:.1f} µs." for how, time in tiny_op_microseconds().items()))
    (arguments.out / "peers.md").write_text("\n".join(lines) + "\n", encoding="utf-8")
    report.write_chart(rows, arguments.out / "peers.svg")
    print(f"Wrote peers.md and peers.svg into {arguments.out}.")


if __name__ == "__main__":
    main()
