"""Whether a float result is about as accurate as plain evaluations of the reference are."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .arrays import Array, limits_of

# An element whose magnified error is so many times what it should be lies beside a jump.
_JUMP = 6


@dataclass
class Margin:
    """How many times the error of plain evaluations a whole result may have, and one element."""

    whole: float
    single: float


def margin_for(precision: int) -> Margin:
    """A wide type leaves room for methods that lose a few bits, as Winograd's does."""
    return Margin(3, 12) if precision < 16 else Margin(16, 128)


def root_mean_square(values: Array) -> float:
    top = float(np.max(abs(values), initial=0))
    return top * float(np.sqrt(np.mean((values / top) ** 2))) if 0 < top < np.inf else top


@dataclass
class Measure:
    excess: float  # The error over what is allowed. Above 1 it fails.
    allowed: Array  # For each element alone.
    error: float  # These two are of the whole, as roots of mean squares.
    baseline: float
    wrong: Array  # Offsets, the worst first.
    judged: int


class Allowance:
    """For one result on one set of inputs. All its arrays are flat."""

    def __init__(self, exact: Array, dtype: np.dtype[Any], margin: Margin) -> None:
        limits = limits_of(dtype)
        self.exact, self.margin = exact.reshape(-1), margin
        self._is_finite = np.isfinite(self.exact)
        self._sizes = np.where(self._is_finite, abs(self.exact), 0)
        self._epsilon = float(limits.eps)
        # Many devices flush subnormals, but none those of the types with a short exponent.
        least = float(limits.smallest_normal if limits.nexp >= 8 else limits.smallest_subnormal / 2)
        self._rounding = np.maximum(0.21 * self._epsilon * self._sizes, least)
        self._unit = max(self._sizes.max(initial=0), least)
        self._squares = np.zeros(self.exact.size)  # In that unit, so that none overflows.
        self._runs = 0
        self._reach = np.zeros(self.exact.size)
        # Another method's partial results may be a few times larger.
        self.is_near_overflow = limits.bits > 8 and bool(
            np.any(8 * self.exact[self._is_finite] > float(limits.max))
        )
        # Where a plain evaluation overflows, or leaves a function's domain.
        self.is_open = self._sizes > float(limits.max)

    def add_plain(self, values: Array) -> None:
        errors = np.where(self._is_finite, values.reshape(-1) - self.exact, 0) / self._unit
        is_finite = np.isfinite(errors)
        self.is_open |= ~is_finite
        self._squares += np.where(is_finite, errors, 0) ** 2
        self._runs += 1

    def add_magnified(self, values: Array) -> None:
        errors = abs(values.reshape(-1) - self.exact)
        self._reach = np.maximum(self._reach, np.where(np.isfinite(errors), errors, 0))

    def drowns_the_spread(self) -> bool:
        """Whether the errors have grown as large as the differences between the elements."""
        error = self._unit * float(
            np.sqrt(self._squares.sum() / self._runs / max(self.exact.size, 1))
        )
        finite = self.exact[self._is_finite]
        spread = float(np.std(finite)) if finite.size else 0
        has_grown = error > 8 * self._epsilon * root_mean_square(finite)
        return bool(has_grown) and 0 < spread < self.margin.whole * error

    def _expected(self) -> Array:
        """Another method spreads its errors otherwise, so none is held below the typical one."""
        own: Array = np.maximum(np.sqrt(self._squares / self._runs) * self._unit, self._rounding)
        counted = self._is_finite & ~self.is_open
        groups = [counted]
        if self._unit > 1e4:
            # Such as those to which a mask has added -1e9.
            nonzero = self._sizes[self._sizes > 0]
            is_huge = self._sizes > 1e4 * max(np.quantile(nonzero, 0.1), 1)
            groups = [counted & is_huge, counted & ~is_huge]
        for group in filter(np.any, groups):
            errors = own[group]
            # A few elements that jump must not excuse all the others.
            most = 8 * max(np.median(errors), self._epsilon * root_mean_square(self._sizes[group]))
            own[group] = np.maximum(errors, min(root_mean_square(errors), most))
        return own

    def measure(self, answer: Array, term: float = 0) -> Measure:
        """With a `term`, the data is exact, and no element may miss by a quarter of that."""
        actual = answer.reshape(-1).astype(np.float64)
        is_same = (actual == self.exact) | (np.isnan(actual) & np.isnan(self.exact))
        errors = np.where(is_same | self.is_open, 0, abs(actual - self.exact))
        errors[np.isnan(errors)] = np.inf
        expected = self._expected()
        single = self.margin.single * expected
        allowed = np.maximum(np.maximum(single, self._reach), term / 4)
        ratios = errors / allowed
        is_smooth = self._is_finite & ~self.is_open & (self._reach <= _JUMP * single)
        count = int(np.count_nonzero(is_smooth))
        typical = (errors / expected)[is_smooth]
        # The fewer the elements, the more is left to chance.
        whole = self.margin.whole + (self.margin.single - self.margin.whole) / max(count, 1) ** 0.5
        overall = 0 if term else root_mean_square(typical) / whole
        worst = float(ratios.max(initial=0))
        is_wrong = (
            ratios > 1 if worst > 1 or overall <= 1 else is_smooth & (errors > whole * expected)
        )
        wrong = np.flatnonzero(is_wrong)
        if worst <= 1 < overall:
            allowed = whole * expected
        return Measure(
            max(worst, overall),
            allowed,
            root_mean_square(errors[is_smooth]),
            root_mean_square(expected[is_smooth]),
            wrong[np.argsort(-(errors / allowed)[wrong], kind="stable")],
            int(np.count_nonzero(~self.is_open)),
        )

    def decides(self, measure: Measure) -> bool:
        """Whether an answer that is off by the size of the result would fail."""
        counted = self._sizes[~self.is_open]
        size = root_mean_square(counted)
        return counted.size > 0 and (size == 0 or 2 * self.margin.whole * measure.baseline < size)
