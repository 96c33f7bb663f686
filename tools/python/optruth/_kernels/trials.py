"""Tries a kernel on one kind of data after another, until one fails."""

import math
from dataclasses import replace

import numpy as np

from .._error import Error
from . import saved
from .arrays import Array, describe, have_same_bits, precision_of
from .causes import likely_causes
from .data import COLLIDING, GIVEN, KINDS, OFFSET, WHOLE, Kind, kinds_for
from .domain import Domain, Freedom
from .kernel import Kernel, Misbehaviour
from .reference import Exact, Reference
from .report import Failure, KernelReport, Trial, WrongElement
from .yardstick import Miss, Ruling, Yardstick

_CALLS = 3
_CONFIRMATIONS = 2
# An error so many times its allowance is no chance, even if fresh data does not show it again.
_GROSS = 100
_SHOWN_ELEMENTS = 4
_FEW_ELEMENTS = 4


class Failed(Exception):
    def __init__(self, failure: Failure, yardstick: Yardstick, excess: float | None = None) -> None:
        self.failure, self.yardstick, self.excess = failure, yardstick, excess


class Trials:
    def __init__(
        self,
        kernel: Kernel,
        reference: Reference,
        report: KernelReport,
        seed: int,
        wants_same_bits: bool,
    ) -> None:
        self._kernel, self._reference, self._report = kernel, reference, report
        self._random = np.random.default_rng(seed)
        self._wants_same_bits = wants_same_bits
        self._decided: set[int] = set()
        self._domain: Domain

    def run(self, given: list[Array], kept: dict[int, str]) -> None:
        exact = self._exact_of_valid(given)
        self._domain = Domain(self._reference, given, exact, kept)
        inputs = self._domain.inputs
        self._report.notes += [
            f"Input {i} is {'kept as given' if x.freedom == Freedom.KEPT else 'held to its domain'}"
            f": {x.why}."
            for i, x in enumerate(inputs)
            if x.why
        ]
        if self._reference.has_weights:
            self._report.notes.append("The reference's own weights are kept as they are.")
        if names := self._reference.constant_weights:
            self._report.notes.append(
                f"A kernel could ignore those that are all 0 or all 1, such as {names[0]}. "
                "Fill them with other numbers first."
            )
        self._try(GIVEN, self._yardstick(given, exact))
        for kind in kinds_for(inputs, exact.is_sum_of_products):
            if yardstick := self._worst_draw(kind):
                self._try(kind, yardstick)
            else:
                why = (
                    "no such data has exact sums"
                    if kind is WHOLE
                    else "outside the reference's domain"
                )
                self._report.trials.append(Trial(kind.name, "skipped", remark=why))
        self._report.doubts += [
            f"no data could tell a wrong result {i} from a right one"
            for i, (_, shape) in enumerate(self._reference.types)
            if i not in self._decided and 0 not in shape
        ]

    def replay(self, stored: saved.Saved) -> None:
        other = replace(GIVEN, name=stored.data)
        kind = next((each for each in KINDS if each.name == stored.data), other)
        exact = self._exact_of_valid(stored.inputs)
        yardstick = Yardstick(self._reference, stored.inputs, exact, stored.seed, stored.term)
        ruling, answers = self._rule(kind, yardstick, _CALLS)
        if ruling.miss:
            raise self._failed(kind, yardstick, ruling, answers)
        self._record(kind, ruling)

    def _exact_of_valid(self, inputs: list[Array]) -> Exact:
        exact = self._reference.exact(inputs)
        if exact.refusal:
            raise Error(f"the reference refuses the inputs: {exact.refusal}", "invalid")
        return exact

    def _yardstick(self, inputs: list[Array], exact: Exact, term: float = 0) -> Yardstick:
        return Yardstick(self._reference, inputs, exact, int(self._random.integers(1 << 40)), term)

    def _worst_draw(self, kind: Kind) -> Yardstick | None:
        """A wrong result of a few numbers may be near the right one by luck, so it gets two tries."""
        first = self._draw(kind)
        has_many = any(math.prod(shape) > _FEW_ELEMENTS for _, shape in self._reference.types)
        if first is None or has_many or self._rule(kind, first, 1)[0].miss:
            return first
        return self._draw(kind) or first

    def _draw(self, kind: Kind) -> Yardstick | None:
        if kind is WHOLE:
            return self._draw_whole_numbers()
        for strength in kind.strengths:
            inputs = kind.draw(self._domain.inputs, self._random, strength)
            exact = self._reference.exact(inputs)
            if self._domain.holds(exact):
                yardstick = self._yardstick(inputs, exact)
                may_be_milder = kind is OFFSET and strength != kind.strengths[-1]
                if not (yardstick.risks_overflow() or (may_be_milder and yardstick.is_chaotic())):
                    return yardstick
        return None

    def _draw_whole_numbers(self) -> Yardstick | None:
        """With ever more zeros, until every sum is far within the narrowest type's whole numbers."""
        varied = [i for i, each in enumerate(self._domain.inputs) if each.has_varied_floats]
        share = 1.0
        for _ in range(4):
            inputs = WHOLE.draw(self._domain.inputs, self._random, share)
            exact = self._reference.exact(inputs)
            term = self._least_term(inputs, varied, exact)
            if not self._domain.holds(exact) or not 0 < term < np.inf:
                return None
            largest = max(np.max(abs(x), where=np.isfinite(x), initial=0) for x in _floats(exact))
            narrowest = min(exact.least_precision, precision_of(inputs[varied[0]].dtype))
            surplus = largest / term / 2.0 ** (narrowest - 4)
            if surplus <= 1:
                return self._yardstick(inputs, exact, term)
            share /= (1.3 * surplus) ** (2 / min(len(varied), 2))
        return None

    def _least_term(self, inputs: list[Array], varied: list[int], exact: Exact) -> float:
        """The least that a result changes by, when a few of the numbers become 0."""
        fewer = list(inputs)
        for number in varied:
            nonzero = np.flatnonzero(inputs[number])
            fewer[number] = inputs[number].copy()
            fewer[number].flat[self._random.permutation(nonzero)[:9]] = 0
        least = np.inf
        for before, after in zip(
            _floats(exact), _floats(self._reference.exact(fewer)), strict=True
        ):
            changes = abs(after - before)
            is_real = changes > 1e-9 * np.max(abs(before), where=np.isfinite(before), initial=0)
            least = np.min(changes, where=is_real, initial=least)
        return float(least)

    def _rule(self, kind: Kind, yardstick: Yardstick, calls: int) -> tuple[Ruling, list[Array]]:
        """On the first answer that fails, or else on the last."""
        first: list[Array] = []
        for _ in range(calls):
            try:
                answers = self._kernel(yardstick.inputs)
            except Misbehaviour as error:
                failure = Failure(kind.name, str(error), hint=kind.hint if kind.indices else "")
                raise Failed(failure, yardstick) from error.__cause__
            if first and all(map(have_same_bits, answers, first)):
                continue
            self._report.is_deterministic &= not first
            first = first or answers
            ruling = yardstick.rule(answers)
            if ruling.miss:
                break
            if self._wants_same_bits and not self._report.is_deterministic:
                raise Failed(Failure(kind.name, "its result changes from call to call."), yardstick)
        return ruling, answers

    def _try(self, kind: Kind, yardstick: Yardstick) -> None:
        calls = _CALLS if kind in (GIVEN, COLLIDING) else 1
        ruling, answers = self._rule(kind, yardstick, calls)
        if not ruling.miss:
            return self._record(kind, ruling)
        if yardstick.is_missed_by_pytorch_too(ruling):
            return self._doubt(kind, ruling, "it is inaccurate, but so is PyTorch's own result")
        is_sure = ruling.miss.is_proof or (ruling.miss.measure and ruling.excess > _GROSS)
        fresh = (self._draw(kind) for _ in range(_CONFIRMATIONS))
        if is_sure or any(each and self._rule(kind, each, calls)[0].miss for each in fresh):
            raise self._failed(kind, yardstick, ruling, answers)
        self._doubt(kind, ruling, "it failed once, but not on fresh data")

    def _doubt(self, kind: Kind, ruling: Ruling, remark: str) -> None:
        self._report.trials.append(Trial(kind.name, "undecided", ruling.excess, remark))
        self._report.doubts.append(f"on {kind.name} {remark}")

    def _record(self, kind: Kind, ruling: Ruling) -> None:
        self._decided |= ruling.decided
        decides = len(ruling.decided) == len(self._reference.types) or not ruling.remark
        verdict = Trial(kind.name, "pass" if decides else "undecided", ruling.excess, ruling.remark)
        self._report.trials.append(verdict)

    def _failed(
        self, kind: Kind, yardstick: Yardstick, ruling: Ruling, answers: list[Array]
    ) -> Failed:
        assert ruling.miss is not None
        miss, answer = ruling.miss, answers[ruling.miss.result]
        causes, is_explained = likely_causes(yardstick, miss, answer)
        if not self._report.is_deterministic:
            causes.append(
                "its result changes from call to call: a race, or memory that is not set?"
            )
        failure = Failure(
            kind.name,
            self._summary(miss, answer),
            miss.result,
            len(miss.wrong),
            _worst_elements(miss, yardstick.exact.values[miss.result], answer),
            causes,
            "" if is_explained else kind.hint,
        )
        return Failed(failure, yardstick, ruling.excess)

    def _summary(self, miss: Miss, answer: Array) -> str:
        changed = self._reference.changed_inputs
        returned = len(self._reference.types) - len(changed)
        if miss.result >= returned:
            subject = f"input {changed[miss.result - returned]} after the call"
        else:
            subject = f"result {miss.result}" if returned > 1 else "the result"
        summary = f"{subject}, {describe(answer)}, is wrong at {len(miss.wrong):,} of {answer.size:,} elements."
        if miss.measure is None or not 0 < miss.measure.error < np.inf:
            return summary
        return (
            f"{summary}\nIts typical error is {miss.measure.error:.2g}, where that of plain "
            f"evaluations is {miss.measure.baseline:.2g}."
        )


def _floats(exact: Exact) -> list[Array]:
    return [values for values in exact.values if values.dtype == np.float64]


def _worst_elements(miss: Miss, exact: Array, answer: Array) -> list[WrongElement]:
    return [
        WrongElement(
            tuple(map(int, np.unravel_index(offset, answer.shape))),
            exact.flat[offset].item(),
            answer.flat[offset].item(),
            float(miss.measure.allowed[offset]) if miss.measure else None,
        )
        for offset in miss.wrong[:_SHOWN_ELEMENTS]
    ]
