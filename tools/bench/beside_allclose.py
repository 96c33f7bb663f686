"""Counts the false alarms and the misses of optruth's judge, and of allclose, on sums of normal data."""

import argparse
from collections import Counter
from collections.abc import Callable
from typing import Any

import ml_dtypes
import numpy as np
import optruth

Array = np.ndarray[Any, Any]
Summing = Callable[[Array, np.random.Generator], Array]

# The relative and absolute tolerances of torch.testing.assert_close.
TOLERANCES = {"float32": (1.3e-6, 1e-5), "bfloat16": (1.6e-2, 1e-5)}
# The type, the accumulator that is promised, and the terms of each sum.
SETTINGS = [
    *((np.float32, np.float32, count) for count in (100, 10_000, 500_000)),
    *((ml_dtypes.bfloat16, ml_dtypes.bfloat16, count) for count in (20, 300)),
    *((ml_dtypes.bfloat16, np.float32, count) for count in (300, 30_000)),
]


def in_turn(x: Array) -> Array:
    return np.asarray(np.add.accumulate(x, axis=1)[:, -1])


def pairwise(x: Array) -> Array:
    while x.shape[1] > 1:
        half = x.shape[1] // 2
        x = np.concatenate([x[:, :half] + x[:, half : 2 * half], x[:, 2 * half :]], axis=1)
    return x[:, 0]


def in_lanes(x: Array) -> Array:
    return in_turn(np.stack([in_turn(x[:, lane::16]) for lane in range(16)], axis=1))


def with_fewer_bits(x: Array, narrow: Any) -> Array:
    return x.astype(narrow).astype(x.dtype)


LEGAL: list[Summing] = [
    lambda x, _: in_turn(x[:, ::-1]),
    lambda x, random: in_turn(random.permuted(x, axis=1)),
    lambda x, _: in_turn(np.sort(x, axis=1)),
    lambda x, _: pairwise(x),
    lambda x, _: in_lanes(x),
    lambda x, _: x.astype(np.float64).sum(axis=1),
]


def faults(dtype: Any) -> dict[str, Summing]:
    narrow = ml_dtypes.bfloat16 if dtype == np.float32 else ml_dtypes.float8_e4m3fn
    return {
        "a lost term": lambda x, _: pairwise(x[:, :-1]),
        "narrower terms": lambda x, _: pairwise(with_fewer_bits(x, narrow)),
        "zeros": lambda x, _: np.zeros(len(x)),
    }


def judge_fails(x: Array, answer: Array, accumulator: Any) -> bool:
    inputs = [x, np.zeros((), x.dtype)]
    promise = {x.dtype: accumulator}
    try:
        optruth.verify(
            "reduce", inputs, answer, accumulates_in=promise, combiner="add", dimensions=[1]
        )
    except AssertionError:
        return True
    return False


def allclose_fails(x: Array, answer: Array) -> bool:
    exact = with_fewer_bits(x.astype(np.float64).sum(axis=1), x.dtype)
    return not np.allclose(answer.astype(np.float64), exact, *TOLERANCES[x.dtype.name])


def row(dtype: Any, accumulator: Any, count: int, sums: int, trials: int) -> str:
    random = np.random.default_rng(count)
    ways = [*(("legal", way) for way in LEGAL), *faults(dtype).items()]
    mistakes: Counter[tuple[str, str]] = Counter()
    for _ in range(trials):
        x = random.standard_normal((sums, count)).astype(dtype)
        for kind, way in ways:
            answer = way(x.astype(accumulator), random).astype(dtype)
            mistakes[kind, "judge"] += judge_fails(x, answer, accumulator) == (kind == "legal")
            mistakes[kind, "allclose"] += allclose_fails(x, answer) == (kind == "legal")
    cells = [np.dtype(dtype).name, np.dtype(accumulator).name, f"{count:,}"]
    for kind, answers in Counter(kind for kind, _ in ways).items():
        shares = (mistakes[kind, by] / (answers * trials) for by in ("judge", "allclose"))
        cells.append(" / ".join(f"{share:.0%}" for share in shares))
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sums", type=int, default=8, help="the elements of each answer")
    parser.add_argument("--trials", type=int, default=20)
    options = parser.parse_args()
    print("Each cell is optruth / allclose.\n")
    print("| type | accumulator | terms | false alarms |", " | ".join(faults(np.float32)), "|")
    print("| --- " * 7 + "|")
    for setting in SETTINGS:
        # A wrong answer takes the judge much longer than a right one.
        trials = options.trials if setting[2] < 100_000 else max(options.trials // 5, 1)
        print(row(*setting, options.sums, trials), flush=True)


if __name__ == "__main__":
    main()
