"""Times the CUDA fast paths beside PyTorch and XLA, and prints a JSON row for each comparison."""

import argparse
import ctypes
import json
from pathlib import Path

import jax
import torch
from bridge import Plan, load_bridge
from contenders import eager, is_on_gpu, to_torch
from listed import listed_workloads
from sweep import drawn_workloads
from timing import median_seconds
from workloads import ANY_ORDER, Workload

# On the CPU, the tensors are so many times smaller.
HOST_SHRINK = 256
# The time of a shorter run is lost in the noise of the two launches.
SHORTEST_SECONDS = 2e-6


def report(subject: str, result: str, status: str, **figures: float) -> None:
    print(json.dumps([subject, result, status, figures]), flush=True)


def measure(bridge: ctypes.CDLL, workload: Workload, graphs: bool) -> None:
    # This run also loads each kernel, which cannot be done within a capture.
    single_runs = {"PyTorch": workload.rivals["PyTorch"](1, False)}
    expected = single_runs["PyTorch"]().clone()
    contenders = dict(workload.rivals)
    for name in dict.fromkeys(goal.ours for goal in workload.goals):
        contenders[name] = eager(Plan(bridge, workload.call, expected, name == ANY_ORDER))
    differing = []
    for name in [name for name in contenders if name != "PyTorch"]:
        single_runs[name] = contenders[name](1, False)
        if not torch.equal(to_torch(single_runs[name]()), expected):
            differing.append(name)
    if differing:
        return report(workload.name, f"differs from PyTorch: {', '.join(differing)}", "FAILED")
    # The host's times say nothing, but they try the code that takes them.
    seconds = median_seconds(contenders, single_runs, 15 if is_on_gpu() else 1, graphs)
    if not is_on_gpu():
        return report(workload.name, f"{len(contenders)} contenders agree", "passed")
    if min(seconds.values()) < SHORTEST_SECONDS:
        return report(workload.name, f"{len(contenders)} contenders agree", "too short to time")
    for goal in workload.goals:
        rival = min(goal.rivals, key=seconds.__getitem__)
        speed = seconds[rival] / seconds[goal.ours]
        result = f"{goal.ours}: {1e6 * seconds[goal.ours]:.1f} us, {speed:.2f}x {rival}"
        status = f"{'meets' if speed >= goal.speed else 'short of'} {goal.speed}x"
        report(workload.name, result, status, speed=speed, goal=goal.speed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bridge", type=Path, help="the library that holds the plans")
    parser.add_argument("--host", action="store_true", help="small tensors, on the CPU")
    parser.add_argument("--no-graphs", action="store_true")
    parser.add_argument("--seed", type=int, default=1, help="of the sweep")
    parser.add_argument("--draws", type=int, help="so many random workloads, not the listed ones")
    parser.add_argument("--first", type=int, default=0, help="the workload to start from")
    options = parser.parse_args()
    torch.set_default_device("cpu" if options.host else "cuda")
    jax.config.update("jax_platforms", "cpu" if options.host else "cuda")
    # Or else XLA would read narrower indices than the others.
    jax.config.update("jax_enable_x64", True)
    if not options.host:
        torch.cuda.set_stream(torch.cuda.Stream())
    if options.first == 0:
        device = "the CPU" if options.host else torch.cuda.get_device_name()
        report("benchmark", f"{device}, torch {torch.__version__}, jax {jax.__version__}", "")
    bridge, shrink = load_bridge(options.bridge), HOST_SHRINK if options.host else 1
    workloads = (
        drawn_workloads(options.seed, options.draws, shrink)
        if options.draws
        else listed_workloads(shrink)
    )
    for number, make in list(enumerate(workloads))[options.first :]:
        # A fault may have broken this process, so the caller starts another from the next number.
        print(f"workload {number} of {len(workloads)}", flush=True)
        torch.manual_seed(number)
        measure(bridge, make(), graphs=not options.host and not options.no_graphs)
        torch.cuda.empty_cache()


if __name__ == "__main__":
    main()
