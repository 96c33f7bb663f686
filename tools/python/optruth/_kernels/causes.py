"""Likely causes of a failure. Each is named only where the evidence fits it."""

from collections.abc import Iterator
from itertools import chain, islice

import numpy as np

from .accuracy import root_mean_square
from .arrays import Array, is_float, precision_of
from .yardstick import Miss, Yardstick

_NARROW_TYPES = {10: "tf32 or f16", 7: "bf16"}
_BLOCKS = (16, 32, 64, 128, 256, 1024)
# Each guess takes an evaluation of the reference.
_MOST_GUESSES = 16


class _Evidence:
    def __init__(self, yardstick: Yardstick, miss: Miss, answer: Array) -> None:
        self.yardstick, self.miss, self.answer = yardstick, miss, answer
        exact = yardstick.exact.values[miss.result].astype(np.float64)
        self.is_finite = np.isfinite(exact)
        self.exact = exact[self.is_finite]
        self.actual = answer.astype(np.float64)[self.is_finite]
        self.error = root_mean_square(self.actual - self.exact)

    def fits(self, guess: Array) -> bool:
        """Whether the answer is far closer to the guess than to the exact result."""
        return root_mean_square(self.actual - guess) < self.error / 3

    def fits_inputs(self, inputs: list[Array]) -> bool:
        return self.fits(
            self.yardstick.reference.exact(inputs).values[self.miss.result][self.is_finite]
        )


def _gross(evidence: _Evidence) -> Iterator[str]:
    exact, actual = evidence.exact, evidence.actual
    if not np.isfinite(actual).all():
        yield "it gives NaN or infinity where the result is finite"
    elif not actual.any():
        yield "it gives nothing but zeros"
    elif exact.size > 3 and exact.any():
        factor = float(actual @ exact / (exact @ exact))
        if evidence.fits(factor * exact):
            digits = 3 + max(-int(np.log10(abs(factor - 1))), 0)
            yield f"the result looks multiplied by {factor:.{digits}g}"


def _cut(x: Array, bits: int, rounds: bool) -> Array:
    fractions, exponents = np.frexp(x.astype(np.float64))
    whole = (np.rint if rounds else np.trunc)(np.ldexp(fractions, bits + 1))
    cut: Array = np.ldexp(whole, exponents - bits - 1).astype(x.dtype)
    return cut


def _narrowed(evidence: _Evidence) -> Iterator[str]:
    yardstick, answer = evidence.yardstick, evidence.answer
    share = evidence.error / (root_mean_square(evidence.exact) or 1)
    for bits, name in _NARROW_TYPES.items():
        wider = [is_float(x) and precision_of(x.dtype) > bits + 1 for x in yardstick.inputs]
        for rounds in (True, False) if any(wider) and 2.0**-6 < share * 2**bits < 2.0**6 else ():
            pairs = zip(yardstick.inputs, wider, strict=True)
            if evidence.fits_inputs([_cut(x, bits, rounds) if w else x for x, w in pairs]):
                yield f"the operands look {'rounded' if rounds else 'cut'} to {bits} bits: {name}?"
    for bits, name in reversed(_NARROW_TYPES.items()):
        is_wider = precision_of(answer.dtype) > bits + 1 and share < 2.0 ** (2 - bits)
        if is_wider and np.array_equal(_cut(answer, bits, True), answer):
            yield f"each element of the result has only {bits} bits: is it stored as {name}?"


def _lost_terms(evidence: _Evidence) -> Iterator[str]:
    inputs = evidence.yardstick.inputs
    guesses = []
    for number, x in enumerate(inputs):
        for axis, extent in enumerate(x.shape if is_float(x) else ()):
            tails = {extent % block for block in _BLOCKS if block < extent} - {0, 1}
            ends = [(0, "the last term is", slice(-1, None)), (2, "the first term is", slice(1))]
            ends += [(1, f"the last {n} terms are", slice(-n, None)) for n in sorted(tails)]
            guesses += [(*end, number, axis) for end in ends if extent > 1]
    for _, words, lost, number, axis in sorted(guesses, key=lambda each: each[0])[:_MOST_GUESSES]:
        without = inputs[number].copy()
        np.moveaxis(without, axis, 0)[lost] = 0
        if evidence.fits_inputs([*inputs[:number], without, *inputs[number + 1 :]]):
            yield f"{words} missing, along axis {axis} of input {number}"


def _narrow_sums(evidence: _Evidence) -> Iterator[str]:
    yardstick = evidence.yardstick
    for name in ("bf16", "f16") if evidence.answer.itemsize == 2 else ():
        if np.dtype(evidence.answer.dtype).name == name.replace("f", "float"):
            run = yardstick.reference.plain(yardstick.inputs, yardstick.exact, 0, accumulator=name)
            error = root_mean_square(run[evidence.miss.result][evidence.is_finite] - evidence.exact)
            # A wrong formula could match a larger error by chance.
            is_rounding = evidence.error < 0.05 * root_mean_square(evidence.exact)
            if is_rounding and error / 2 < evidence.error < 1.5 * error:
                yield f"its error is about that of adding in {name}: is its accumulator that narrow?"


def _place_of(miss: Miss, shape: tuple[int, ...]) -> Iterator[str]:
    for axis, indices in enumerate(np.unravel_index(miss.wrong, shape) if shape else ()):
        low, high, extent = int(indices.min()), int(indices.max()), shape[axis]
        # Scattered elements would not fall into so small a part by chance.
        is_narrow = (
            2 * (high - low + 1) <= extent
            and indices.size * np.log2(extent / (high - low + 1)) > 16
        )
        if is_narrow and (low == 0 or high == extent - 1):
            span = f"{low}" if low == high else f"{low} to {high}"
            yield f"every wrong element has the index {span} on axis {axis}: an edge or a tail?"


def likely_causes(yardstick: Yardstick, miss: Miss, answer: Array) -> tuple[list[str], bool]:
    """And whether one of them explains the values."""
    places = list(_place_of(miss, answer.shape))
    if miss.measure is None:
        return places, False
    evidence = _Evidence(yardstick, miss, answer)
    if symptom := next(_gross(evidence), None):
        return [symptom, *places], False
    # Among many guesses, one would fit a few numbers by chance.
    guesses = chain(_lost_terms(evidence), _narrowed(evidence), _narrow_sums(evidence))
    found = list(islice(guesses, 1 if evidence.exact.size > 3 else 0))
    return found + places, bool(found)
