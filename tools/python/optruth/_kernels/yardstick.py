"""Judges a kernel's answers on one set of inputs."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import numpy as np

from .accuracy import Allowance, Measure, margin_for
from .arrays import Array, is_float
from .reference import Exact, Reference

# The first runs pass nearly every right answer. The others are made before one fails.
_FIRST_RUNS = 2
_ALL_RUNS = 10
_MAGNIFIED_RUNS = 4
_LIKE_PYTORCH = 4


@dataclass
class Miss:
    result: int
    wrong: Array  # Offsets.
    measure: Measure | None = None  # None where an enclosure rules the answer out.
    is_proof: bool = False


@dataclass
class Ruling:
    miss: Miss | None = None
    excess: float = 0
    decided: set[int] = field(default_factory=set)  # The results that a wrong answer would fail.
    remark: str = ""


class Yardstick:
    def __init__(
        self, reference: Reference, inputs: list[Array], exact: Exact, seed: int, term: float = 0
    ) -> None:
        """`term` is the size of one term of a sum, where the data is exact."""
        self.reference, self.inputs, self.exact, self.term = reference, inputs, exact, term
        self.seed = seed
        self._margin = margin_for(exact.least_precision)
        self._allowances = {
            i: Allowance(values, reference.types[i][0], self._margin)
            for i, values in enumerate(exact.values)
            if exact.is_rounded[i] and is_float(values)
        }
        self._magnified: list[list[Array]] = []
        self._add_plain(range(_FIRST_RUNS))

    def risks_overflow(self) -> bool:
        each = self._allowances.values()
        return any(x.is_near_overflow or 8 * x.is_open.sum() > x.is_open.size for x in each)

    def is_chaotic(self) -> bool:
        return any(each.drowns_the_spread() for each in self._allowances.values())

    def rule(self, answers: list[Array]) -> Ruling:
        ruling = self._by_accuracy(answers)
        if ruling.miss and self._look_closer():
            ruling = self._by_accuracy(answers)
        if not ruling.miss:
            self._by_enclosures(answers, ruling)
        return ruling

    def is_missed_by_pytorch_too(self, ruling: Ruling) -> bool:
        """Its own kernel may be another algorithm, and one that does badly on this data."""
        if ruling.miss is None or ruling.miss.measure is None or np.isinf(ruling.excess):
            return False
        own = self.reference.as_pytorch_runs_it(self.inputs)
        excess = self._by_accuracy(own).excess if own else 0
        return ruling.excess < _LIKE_PYTORCH * excess and excess > 0.5

    def _runs(self, numbers: range, magnification: float = 1) -> Iterator[list[Array]]:
        def run(number: int) -> list[Array]:
            seed = (self.seed << 8) + number
            return self.reference.plain(self.inputs, self.exact, seed, magnification, not self.term)

        # More threads would each hold a run's values.
        with ThreadPoolExecutor(_FIRST_RUNS) as threads:
            yield from threads.map(run, numbers)

    def _add_plain(self, numbers: range) -> None:
        for values in self._runs(numbers) if self._allowances else ():
            for i, allowance in self._allowances.items():
                allowance.add_plain(values[i])

    def _look_closer(self) -> bool:
        """Magnified errors find the elements that a rounding may carry over a jump."""
        if self._magnified:
            return False
        self._add_plain(range(_FIRST_RUNS, _ALL_RUNS))
        numbers = range(_ALL_RUNS, _ALL_RUNS + _MAGNIFIED_RUNS)
        for values in self._runs(numbers, self._margin.single):
            self._magnified.append(values)
            for i, allowance in self._allowances.items():
                allowance.add_magnified(values[i])
        return True

    def _by_accuracy(self, answers: list[Array]) -> Ruling:
        ruling = Ruling()
        for i, allowance in self._allowances.items():
            measure = allowance.measure(answers[i], self.term)
            if measure.excess > max(ruling.excess, 1):
                ruling.miss = Miss(i, measure.wrong, measure)
            ruling.excess = max(ruling.excess, measure.excess)
            if allowance.decides(measure):
                ruling.decided.add(i)
            else:
                ruling.remark = "plain evaluations err by as much as the result"
            if unjudged := answers[i].size - measure.judged:
                ruling.remark = f"a plain evaluation is not finite at {unjudged:,} elements"
        return ruling

    def _by_enclosures(self, answers: list[Array], ruling: Ruling) -> None:
        bound = {i: x for i, x in enumerate(answers) if i not in self._allowances}
        if all(_are_equal(x, self.exact.values[i]).all() for i, x in bound.items()):
            ruling.decided |= bound.keys()
            return
        # Neither the sign of a zero nor the bits of a NaN are held against a kernel.
        canonical = self.reference.canonical(self.inputs)
        bound = {
            i: np.where(_are_equal(x, canonical[i]), canonical[i], x) for i, x in bound.items()
        }
        verdict, why, blamed = self.reference.judge(self.inputs, bound)
        if verdict == "pass":
            ruling.decided |= bound.keys()
            return
        ruling.remark = why
        for i, offsets in blamed.items() if verdict == "fail" else ():
            wrong = np.array(offsets, np.int64)
            if self.exact.is_rounded[i] and wrong.size:
                self._look_closer()
                exact = self.exact.values[i].flat[wrong]
                wrong = wrong[np.all([run[i].flat[wrong] == exact for run in self._magnified], 0)]
                ruling.remark = "it picks otherwise where rounded values are close"
            if wrong.size:
                ruling.miss = Miss(i, wrong, is_proof=not self.exact.is_rounded[i])
                ruling.excess = np.inf
                return


def _are_equal(answer: Array, expected: Array) -> Array:
    if is_float(answer):
        answer, expected = answer.astype(np.float64), expected.astype(np.float64)
    equal: Array = (answer == expected) | ((answer != answer) & (expected != expected))
    return equal
