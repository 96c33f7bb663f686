"""Times the CUDA fast paths beside PyTorch and XLA, and prints a JSON row for each comparison."""

import argparse
import json
import statistics
import time
from pathlib import Path

import jax
import numpy as np
import torch
from contenders import Contender, Launch, is_on_gpu, load_bridge, to_numpy
from workloads import Workload, Workloads

# The difference between launches of so many runs leaves out what a launch itself costs.
FEW_RUNS, MANY_RUNS = 2, 12


def report(subject: str, result: str, status: str) -> None:
    print(json.dumps([subject, result, status]), flush=True)


def seconds_of(launch: Launch) -> float:
    if not is_on_gpu():
        began = time.perf_counter()
        launch()
        return time.perf_counter() - began
    start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    start.record()
    launch()
    end.record()
    end.synchronize()
    return float(start.elapsed_time(end)) / 1e3


def median_seconds(contenders: dict[str, Contender], turns: int, graphs: bool) -> dict[str, float]:
    """The contenders take turns, so that their ratios hold up when the clocks drift."""
    launches = {
        name: (prepare(FEW_RUNS, graphs), prepare(MANY_RUNS, graphs))
        for name, prepare in contenders.items()
    }
    samples: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(turns):
        for name, (few, many) in launches.items():
            few()
            samples[name].append((seconds_of(many) - seconds_of(few)) / (MANY_RUNS - FEW_RUNS))
    return {name: statistics.median(taken) for name, taken in samples.items()}


def measure(workload: Workload, graphs: bool) -> None:
    timed = is_on_gpu()
    # This run also loads each kernel, which cannot be done within a capture.
    results = {name: to_numpy(run(1, False)()).copy() for name, run in workload.contenders.items()}
    differing = [name for name in results if not np.array_equal(results[name], results["PyTorch"])]
    if differing:
        report(workload.name, f"differs from PyTorch: {', '.join(differing)}", "FAILED")
        return
    # The host's times say nothing, but they try the code that takes them.
    seconds = median_seconds(workload.contenders, 15 if timed else 1, graphs)
    for goal in workload.goals:
        rival = min(goal.rivals, key=seconds.__getitem__)
        speed = seconds[rival] / seconds[goal.ours]
        result = f"{goal.ours}: {1e6 * seconds[goal.ours]:.0f} us, {speed:.2f}x {rival}"
        status = f"{'meets' if speed >= goal.speed else 'short of'} {goal.speed}x"
        if timed:
            report(workload.name, result, status)
    if not timed:
        report(workload.name, f"{len(results)} contenders agree", "passed")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bridge", type=Path, help="the library that holds the plans")
    parser.add_argument("--host", action="store_true", help="small tensors, on the CPU")
    parser.add_argument("--no-graphs", action="store_true")
    parser.add_argument("--first", type=int, default=0, help="the workload to start from")
    options = parser.parse_args()
    torch.set_default_device("cpu" if options.host else "cuda")
    jax.config.update("jax_platforms", "cpu" if options.host else "cuda")
    torch.manual_seed(1)
    if not options.host:
        torch.cuda.set_stream(torch.cuda.Stream())
    if options.first == 0:
        device = "the CPU" if options.host else torch.cuda.get_device_name()
        report("benchmark", f"{device}, torch {torch.__version__}, jax {jax.__version__}", "")
    workloads = list(Workloads(load_bridge(options.bridge), shrink=256 if options.host else 1))
    for number, make in list(enumerate(workloads))[options.first :]:
        # A fault may have broken this process, so the caller starts another from the next number.
        print(f"workload {number} of {len(workloads)}", flush=True)
        measure(make(), graphs=not options.host and not options.no_graphs)


if __name__ == "__main__":
    main()
