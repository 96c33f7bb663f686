"""What may be made of each input, without leaving the reference's domain."""

import enum
from dataclasses import dataclass, field

import numpy as np

from .arrays import Array, is_float, is_integer
from .reference import Exact, Reference

# An input's least value is taken for a mask if it is this far below zero.
_MASKING = -1e4


class Freedom(enum.Enum):
    KEPT = enum.auto()
    ANY = enum.auto()
    SAME_SIGN = enum.auto()
    SAME_RANGE = enum.auto()
    SAME_VALUES = enum.auto()  # Integers that are no indices, and floats such as labels.
    ZERO_OR_ONE = enum.auto()
    INDICES = enum.auto()


@dataclass
class Input:
    given: Array
    freedom: Freedom
    why: str = ""  # It is kept, or held to less than any value.
    # Of floats: the elements that stay as they are, the others, and their typical size.
    masked: Array = field(default_factory=lambda: np.array(False))
    ordinary: Array = field(default_factory=lambda: np.zeros(0))
    size: float = 1
    # Of indices: how many places each may pick, or 0 if it is no index.
    extents: Array = field(default_factory=lambda: np.zeros(0))
    wraps: bool = False

    @property
    def has_varied_floats(self) -> bool:
        return self.freedom in (Freedom.ANY, Freedom.SAME_SIGN, Freedom.SAME_RANGE)

    @property
    def is_sorted(self) -> bool:
        """By design, and not by chance."""
        given = np.atleast_1d(self.given)
        ascends = bool(np.all(given[..., 1:] >= given[..., :-1]))
        return ascends and given.shape[-1] > 3 and bool(np.any(given != given.flat[0]))

    def zeros_and_ones(self, random: np.random.Generator) -> Array:
        """Each line starts as it was given, so that a mask leaves none of them empty."""
        flips = random.random(self.given.shape) < 0.25
        flips[..., 0] = False
        return np.asarray(flips ^ (self.given != 0), self.given.dtype)

    def fitted(self, values: Array, random: np.random.Generator) -> Array:
        """Floats that were made up for it, within its domain and in its type."""
        if self.freedom == Freedom.SAME_SIGN:
            values = np.copysign(values, self.ordinary.sum())
        if self.freedom == Freedom.SAME_RANGE:
            values = random.uniform(self.ordinary.min(), self.ordinary.max(), values.shape)
        return np.where(self.masked, self.given, values.astype(self.given.dtype))


def _is_constant(array: Array) -> bool:
    return bool(np.all(array == array.flat[0]))


def _float_input(given: Array, has_other_data: bool) -> Input:
    values = given.astype(np.float64)
    least = values.min(where=np.isfinite(values), initial=0)
    masked = ~np.isfinite(values)
    if least <= _MASKING and not np.any((values > least) & (values < least / 100)):
        masked |= values == least
    if values.ndim > 1 and min(values.shape[-2:]) > 2:
        above, below = np.triu(values, 1).any(), np.tril(values, -1).any()
        if above != below and np.count_nonzero(values) * 3 > values.size:
            triangle = np.tri(values.shape[-2], values.shape[-1], -1 if above else 0, bool)
            masked |= triangle if above else ~triangle
    ordinary = values[~masked]
    if given.size == 1:
        return Input(given, Freedom.KEPT, "it is one number")
    is_binary = not np.any(ordinary * (ordinary - 1))
    if is_binary and _is_constant(values) and has_other_data and not masked.any():
        return Input(given, Freedom.ZERO_OR_ONE, "it may be a mask, so it has only 0 and 1")
    if is_binary and (masked.any() or not _is_constant(values)):
        return Input(given, Freedom.KEPT, "it looks like a mask")
    if ordinary.size > 7 and np.all(abs(ordinary) == 1) and not _is_constant(values):
        return Input(given, Freedom.SAME_VALUES, "it looks like labels")
    if least == 0 and given.shape[-1] > 1 and np.all(abs(values.sum(-1) - 1) < 0.01):
        return Input(given, Freedom.KEPT, "its rows look like probabilities")
    size = float(np.sqrt(np.mean(ordinary**2)))
    return Input(given, Freedom.ANY, "", masked, ordinary, size if 0 < size < np.inf else 1)


def _integer_input(given: Array, extents: Array, overwrites: bool) -> Input:
    lines = np.sort(np.atleast_1d(given))
    if extents.any() and overwrites and np.all(lines[..., 1:] != lines[..., :-1]):
        return Input(given, Freedom.KEPT, "its indices are distinct, as those of a write must be")
    if extents.any():
        return Input(given, Freedom.INDICES, extents=extents)
    flat = given.reshape(-1)
    if np.all(flat[1:] >= flat[:-1]) or Input(given, Freedom.KEPT).is_sorted:
        return Input(given, Freedom.KEPT, "it may be a size or a list of offsets")
    return Input(given, Freedom.SAME_VALUES)


class Domain:
    def __init__(
        self, reference: Reference, given: list[Array], exact: Exact, kept: dict[int, str]
    ) -> None:
        """`kept` has the reason for each input that must not change."""
        self._reference, self._given, self._exact = reference, given, exact
        has_integers = any(is_integer(x) and i not in kept for i, x in enumerate(given))
        extents = reference.index_extents(given) if has_integers else given
        has_data = any(is_float(x) and x.size and not _is_constant(x) for x in given)

        def classified(number: int, x: Array) -> Input:
            if number in kept or x.size == 0:
                return Input(x, Freedom.KEPT, kept.get(number, "it is empty"))
            if is_float(x):
                return _float_input(x, has_data)
            if is_integer(x):
                return _integer_input(x, extents[number], exact.overwrites)
            if x.dtype == bool and x.size > 1 and _is_constant(x):
                return Input(x, Freedom.ZERO_OR_ONE)
            return Input(x, Freedom.KEPT, "it is a mask" if x.dtype == bool else "it is complex")

        self.inputs = [classified(number, x) for number, x in enumerate(given)]
        self._random = np.random.default_rng(0)
        for number, each in enumerate(self.inputs):
            if each.freedom == Freedom.INDICES:
                each.wraps = self._wraps(number)
            elif each.freedom == Freedom.ANY:
                self._narrow(number)
            elif each.freedom == Freedom.ZERO_OR_ONE:
                self._try_zeros_and_ones(number)

    def holds(self, exact: Exact) -> bool:
        """Whether inputs with this result are as valid as the given ones."""
        pairs = zip(exact.values, self._exact.values, strict=True)
        return not exact.refusal and all(
            np.count_nonzero(~np.isfinite(now)) <= np.count_nonzero(~np.isfinite(before))
            for now, before in pairs
            if now.dtype.kind in "fc"
        )

    def _with(self, number: int, values: Array) -> Exact:
        return self._reference.exact([*self._given[:number], values, *self._given[number + 1 :]])

    def _wraps(self, number: int) -> bool:
        each = self.inputs[number]
        if each.given.dtype.kind == "u" or -each.extents.max() < np.iinfo(each.given.dtype).min:
            return False
        negative = self._with(number, (each.given - each.extents).astype(each.given.dtype))
        pairs = zip(negative.values, self._exact.values, strict=True)
        # A clamped index would give the same too, if all the given ones were 0.
        tells = bool(each.given[each.extents > 0].any())
        return (
            tells
            and not negative.refusal
            and all(np.array_equal(*p, equal_nan=True) for p in pairs)
        )

    def _try_zeros_and_ones(self, number: int) -> None:
        each = self.inputs[number]
        if not self.holds(self._with(number, each.zeros_and_ones(self._random))):
            each.freedom, each.why = Freedom.KEPT, "it looks like a mask"

    def _narrow(self, number: int) -> None:
        """Data that has both signs, and passes 1, shows by itself that any value will do."""
        each = self.inputs[number]
        has_one_sign = each.ordinary.min() >= 0 or each.ordinary.max() <= 0
        if not has_one_sign and abs(each.ordinary).max() > 1:
            return
        wide = self._random.uniform(0, 4 * max(each.size, 1), each.given.shape)
        wide *= np.where(np.arange(wide.size).reshape(wide.shape) % 3, -1, 1)
        wide *= -1 if each.ordinary.sum() < 0 else 1
        for freedom, why in ((Freedom.ANY, ""), (Freedom.SAME_SIGN, "it keeps its sign")):
            each.freedom, each.why = freedom, why
            if self.holds(self._with(number, each.fitted(wide, self._random))):
                return
        each.freedom, each.why = Freedom.SAME_RANGE, "it keeps its range"
