"""The time of one run of each contender."""

import statistics
import time
from collections.abc import Callable

import torch
from contenders import Contender, Launch, is_on_gpu

# The difference between launches of so many runs leaves out what a launch itself costs.
FEW_RUNS, MANY_RUNS = 2, 12
# Beside a run of this length that cost is lost in the noise, so the run is timed alone.
LONG_RUN_SECONDS = 5e-3
# A contender that has had this much time takes no more turns.
ENOUGH_SECONDS = 0.1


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


def _timer(prepare: Contender, once: Launch, graphs: bool) -> Callable[[], float]:
    if min(seconds_of(once), seconds_of(once)) > LONG_RUN_SECONDS:
        return lambda: seconds_of(once)
    few, many = prepare(FEW_RUNS, graphs), prepare(MANY_RUNS, graphs)
    many()

    def difference() -> float:
        few()
        return (seconds_of(many) - seconds_of(few)) / (MANY_RUNS - FEW_RUNS)

    return difference


def median_seconds(
    contenders: dict[str, Contender], single_runs: dict[str, Launch], turns: int, graphs: bool
) -> dict[str, float]:
    """The contenders take turns, so that their ratios hold up when the clocks drift."""
    timers = {name: _timer(contenders[name], single_runs[name], graphs) for name in contenders}
    samples: dict[str, list[float]] = {name: [] for name in timers}
    spent = dict.fromkeys(timers, 0.0)
    for _ in range(turns):
        for name in [name for name in timers if spent[name] < ENOUGH_SECONDS]:
            began = time.perf_counter()
            samples[name].append(timers[name]())
            spent[name] += time.perf_counter() - began
    return {name: statistics.median(taken) for name, taken in samples.items()}
