"""The stages of the GPU check. Each stops within its time, and says what it left undone."""

import json
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path
from statistics import geometric_mean

from results import Command, Outcome, Results, run

HERE = Path(__file__).resolve().parent
OPTRUTH = HERE / "bin" / "optruth"
STAGE_SECONDS = 450
# Two kernels that both run at the speed of the memory differ by about so much.
NEARLY = 0.95
JOBS = min(len(os.sched_getaffinity(0)), 4)
SANITIZER = ["compute-sanitizer", "--target-processes", "all", "--error-exitcode", "1", "--tool"]
# These aim at each kernel. Left out are the largest, and those that make a CUDA call fail.
SANITIZED_TESTS = ["Threshold.*", "AnyOrder.*", "CudaPlan.*"]
UNSANITIZED_TESTS = ["*.Batches", "*.ReachesPast*", "*.RunsAfterAnError*"]
GRAPH_TESTS = ["*.AGraph*", "*CannotBeCaptured"]


def _matches(name: str, patterns: list[str]) -> bool:
    return any(fnmatch(name, pattern) for pattern in patterns)


@dataclass
class Stage:
    backend: str
    results: Results
    graphs: bool
    fuzz_seconds: int
    only: str  # A glob for the cases.
    seed: int  # Of the sweep.
    draws: int
    deadline: float = field(default_factory=lambda: time.monotonic() + STAGE_SECONDS)

    @property
    def is_host(self) -> bool:
        return self.backend == "cuda-host"

    def _run(self, command: Command, **variables: str) -> Outcome:
        return run(command, self.deadline - time.monotonic(), variables)

    def _check(self, name: str, backend: str, jobs: int = JOBS) -> list[str | Path]:
        report = self.results.findings / f"{name}.json"
        flags = ["--backend", backend, "--filter", self.only, "--jobs", str(jobs)]
        return [OPTRUTH, "check", *flags, "--json", report]

    def suite(self) -> None:
        command = [*self._check("suite", self.backend), "--fail-on", "unsupported"]
        self.results.add("suite", self._run(command))

    def _time(self, name: str, *choice: str) -> list[dict[str, float]]:
        """Returns the speed and the goal of each comparison."""
        bridge = HERE / "lib" / f"libbridge_{self.backend.replace('-', '_')}.so"
        flags = [*choice] + ["--host"] * self.is_host + ["--no-graphs"] * (not self.graphs)
        comparisons = []
        first, count = 0, 1
        while first < count:
            outcome = self._run(
                [sys.executable, HERE / "bench.py", bridge, *flags, f"--first={first}"]
            )
            for *cells, figures in [json.loads(row) for row in outcome.lines if row[:2] == '["']:
                self.results.add_row(*cells)
                comparisons += [figures] if figures else []
            if outcome.status == 0:
                self.results.log(name, outcome)
                break
            begun = re.findall(r"^workload (\d+) of (\d+)$", "\n".join(outcome.lines), re.M)
            if not begun:
                self.results.add(f"{name}, from workload {first}", outcome)
                break
            self.results.add(f"{name}, workload {begun[-1][0]}", outcome)
            first, count = int(begun[-1][0]) + 1, int(begun[-1][1])
        return comparisons

    def benchmark(self) -> None:
        self._time("benchmark")

    def sweep(self) -> None:
        comparisons = self._time("sweep", f"--seed={self.seed}", f"--draws={self.draws}")
        for goal in sorted({figures["goal"] for figures in comparisons}):
            speeds = [figures["speed"] for figures in comparisons if figures["goal"] == goal]
            near = sum(speed >= NEARLY * goal for speed in speeds)
            self.results.add_row(
                f"sweep of seed {self.seed}, the {len(speeds)} rows whose goal is {goal}x",
                f"geometric mean {geometric_mean(speeds):.2f}x, lowest {min(speeds):.2f}x",
                f"{near} reach {NEARLY:.0%} of it",
            )

    def recovery(self) -> None:
        cases = [
            {
                "name": f"case-{number}",
                "op": "reverse",
                "attrs": {"dimensions": [0]},
                "inputs": [{"dtype": "s32", "shape": [length], "data": list(range(length))}],
            }
            for number, length in enumerate((2, 3, 2))
        ]
        file = self.results.scratch / "planted.yaml"
        file.write_text(json.dumps({"format": 1, "cases": cases}))
        command: Command = [OPTRUTH, "check", file, "--backend", self.backend]
        outcome = self._run(command, OPTRUTH_CUDA_PLANT_FAULT="s32[3]")
        costs_one = "2 pass" in outcome.summary and "1 error" in outcome.summary
        self.results.add("a planted illegal address", outcome, "passed" if costs_one else "FAILED")

    def fuzz(self) -> None:
        flags = ["--seconds", str(self.fuzz_seconds), "--jobs", str(JOBS)]
        command: Command = [OPTRUTH, "fuzz", "--backend", self.backend, *flags]
        self.results.add("fuzz", self._run([*command, "--out", self.results.findings / "fuzz"]))

    def _each_test(
        self, name: str, wrapper: list[str], wanted: list[str], unwanted: list[str]
    ) -> None:
        """A process for each, so that one illegal address costs one test."""
        scratch = self.results.scratch
        subprocess.run(["tar", "-xzf", HERE / "tests.tar.gz", "-C", scratch], check=True)
        program = scratch / f"optruth_{self.backend.replace('-', '_')}_tests"
        listing = self._run([program, "--gtest_list_tests"])
        tests, group = [], ""
        for line in listing.lines if listing.status == 0 else ():
            if line.startswith(" "):
                tests.append(group + line.split()[0])
            elif line:
                group = line.split()[0]
        unwanted = unwanted if self.graphs else unwanted + GRAPH_TESTS
        tests = [t for t in tests if _matches(t, wanted) and not _matches(t, unwanted)]
        if not tests:
            return self.results.add(f"{name}: none was found", listing, "NOT RUN")

        def verdict_of(test: str) -> str:
            # After a device error, shrinking would only meet the same error.
            outcome = self._run(
                [*wrapper, program, f"--gtest_filter={test}"], RC_PARAMS="noshrink=1"
            )
            if outcome.verdict in ("FAILED", "OUT OF TIME"):
                self.results.add(f"{name}: {test}", outcome)
            else:
                self.results.log(f"{name}: {test}: {outcome.verdict}", outcome)
            return outcome.verdict

        with ThreadPoolExecutor(JOBS) as pool:
            verdicts = list(pool.map(verdict_of, tests))
        counts = ", ".join(f"{verdicts.count(v)} {v.lower()}" for v in sorted(set(verdicts)))
        self.results.add_row(name, counts, "passed" if set(verdicts) == {"passed"} else "FAILED")

    def tests(self) -> None:
        self._each_test("tests", [], ["*"], [])

    def _sanitizer(self, tool: str) -> list[str]:
        if not self.is_host:
            return [*SANITIZER, tool]
        self.results.add_row(tool, "it needs a GPU, so these commands run without it", "skipped")
        return []

    def memcheck(self) -> None:
        wrapper = self._sanitizer("memcheck")
        self._each_test("memcheck of the tests", wrapper, SANITIZED_TESTS, UNSANITIZED_TESTS)

    def memcheck_suite(self) -> None:
        command = [*self._sanitizer("memcheck"), *self._check("memcheck", self.backend)]
        self.results.add("memcheck of the suite", self._run(command))

    def racecheck(self) -> None:
        wrapper = self._sanitizer("racecheck")
        self._each_test("racecheck of the tests", wrapper, SANITIZED_TESTS, UNSANITIZED_TESTS)

    def _peer(self, name: str, backend: str, **variables: str) -> None:
        """A peer's wrong results are findings about it, and do not fail this check."""
        profile = self.results.out / f"profile-{name}.yaml"
        measuring: Command = [OPTRUTH, "profile", "--backend", backend, "--out", profile]
        self.results.add(f"the profile of {name}", self._run(measuring, **variables))
        outcome = self._run([*self._check(name, backend), "--profile", "cuda"], **variables)
        status = "has findings" if outcome.status == 1 else None
        self.results.add(f"{name} under the cuda profile", outcome, status)

    def torch(self) -> None:
        self._peer("torch", "torch" if self.is_host else "torch:cuda")

    def xla(self) -> None:
        self._peer("xla", "xla", JAX_PLATFORMS="cpu" if self.is_host else "cuda")


# The first two tell the most, in case the machine is taken away.
STAGES = {
    "suite": Stage.suite,
    "benchmark": Stage.benchmark,
    "sweep": Stage.sweep,
    "recovery": Stage.recovery,
    "fuzz": Stage.fuzz,
    "tests": Stage.tests,
    "memcheck-suite": Stage.memcheck_suite,
    "memcheck": Stage.memcheck,
    "racecheck": Stage.racecheck,
    "torch": Stage.torch,
    "xla": Stage.xla,
}
