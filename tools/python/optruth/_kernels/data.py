"""The kinds of data that a kernel is tried on."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .arrays import Array, precision_of
from .domain import Freedom, Input

Random = np.random.Generator
# They take the input, the source of chance, and one of the kind's strengths.
Maker = Callable[[Input, Random, Any], Array]


def _normal(each: Input, random: Random, _strength: object = None) -> Array:
    return each.size * random.standard_normal(each.given.shape)


def _as_given(each: Input, random: Random, _strength: object) -> Array:
    """To confirm a failure: other last bits, but the same ties and the same zeros."""
    values, places = np.unique(each.given.astype(np.float64), return_inverse=True)
    reach = 2.0 ** (2 - precision_of(each.given.dtype))
    moved = values * (1 + reach * random.uniform(-1, 1, values.shape))
    return moved[places].reshape(each.given.shape).clip(each.ordinary.min(), each.ordinary.max())


def _scaled_down(each: Input, random: Random, factor: float) -> Array:
    return _normal(each, random) * factor / max(each.size, 1)


def _scaled_up(each: Input, random: Random, strength: tuple[float, float]) -> Array:
    factor, least = strength
    return _normal(each, random) * factor * max(least / each.size, 1)


def _offset(each: Input, random: Random, strength: float) -> Array:
    """At least half of the bits are left for the spread, so a sound method still has an answer."""
    bits = min(precision_of(each.given.dtype), 32)
    distance: float = 2 ** ((0.5 if bits > 16 else 0.42) * bits * strength)
    return _normal(each, random) + distance * each.size


def _negative(each: Input, random: Random, distance: float) -> Array:
    return -distance * (1 + abs(random.standard_normal(each.given.shape)) / 4)


def _ties(each: Input, random: Random, zeros: str) -> Array:
    few = [*(each.size * random.uniform(0.3, 1.7, 3) * [-1, 1, 1]), 0.5, 0 if zeros else -2.5]
    values = random.choice(few, each.given.shape)
    if zeros == "a line" and values.size > values.shape[-1]:
        values[(0,) * (values.ndim - 1)] = 0
    return values


def _large_ends(each: Input, random: Random, factor: float) -> Array:
    """They outweigh a long line, so one that is lost or counted twice shows."""
    values = _normal(each, random)
    for axis in np.flatnonzero(np.array(values.shape) > 2):
        ends = np.moveaxis(values, axis, 0)[:: values.shape[axis] - 1]
        ends[...] = factor * each.size * (1 + random.uniform(0, 2 / factor, ends.shape))
    return values


def _sparse(each: Input, random: Random, _strength: object) -> Array:
    """Short sums have small errors, beside which a narrowed operand shows."""
    share = 2 / max(each.given.shape) ** 0.5
    return np.where(random.random(each.given.shape) < share, _normal(each, random), 0)


def _whole(each: Input, random: Random, share: float) -> Array:
    weights = [share / 2, 1 - share, share / 2]
    return random.choice([-1.0, 0.0, 1.0], each.given.shape, p=weights)


def _colliding(each: Input, random: Random, _strength: object) -> Array:
    places = random.random(max(min(each.given.size, int(each.extents.max())) // 8, 1))
    return np.asarray(random.choice(places, each.given.shape) * each.extents // 1)


def _first_and_last(each: Input, random: Random, _strength: object) -> Array:
    indices = np.floor(random.random(each.given.shape) * each.extents)
    # Enough to show in a mean, but too few to spoil a 16-bit sum.
    chosen = random.permutation(np.flatnonzero(each.extents))[: np.clip(indices.size // 2, 2, 64)]
    indices.flat[chosen[::2]] = each.extents.flat[chosen[::2]] - 1
    indices.flat[chosen[1::2]] = 0
    return indices


def _from_the_end(each: Input, random: Random, _strength: object) -> Array:
    indices = _first_and_last(each, random, None)
    keeps_sign = random.permutation(indices.size).reshape(indices.shape) % 2 == 1
    return np.where(keeps_sign | (not each.wraps), indices, indices - each.extents)


@dataclass(frozen=True)
class Kind:
    name: str
    floats: Maker
    # The first whose data is in the reference's domain is used.
    strengths: tuple[Any, ...] = (None,)
    indices: Maker | None = None
    # What a failure may mean, if the kinds before it have passed.
    hint: str = ""
    only: int | None = None  # The one input that `floats` makes. The others get normal data.

    def suits(self, inputs: list[Input], has_sums: bool) -> bool:
        if self.indices is not None:
            wanted = [each for each in inputs if each.freedom == Freedom.INDICES]
            return any(each.wraps or self.indices is not _from_the_end for each in wanted)
        if self.floats in (_normal, _ties, _offset) and any(
            x.freedom == Freedom.SAME_VALUES for x in inputs
        ):
            return True
        is_for_sums = self.floats in (_sparse, _whole)
        return any(each.has_varied_floats for each in inputs) and (has_sums or not is_for_sums)

    def draw(self, inputs: list[Input], random: Random, strength: Any) -> list[Array]:
        return [
            (self if self.only in (None, number) else NORMAL)._draw_one(each, random, strength)
            for number, each in enumerate(inputs)
        ]

    def _draw_one(self, each: Input, random: Random, strength: Any) -> Array:
        given = each.given
        if each.has_varied_floats:
            values = self.floats(each, random, strength)
            if self is GIVEN:
                return np.where(each.masked, given, values.astype(given.dtype))
            return each.fitted(values, random)
        if each.freedom == Freedom.INDICES and self.indices is not None:
            indices = self.indices(each, random, strength).clip(max=np.iinfo(given.dtype).max)
            indices = np.sort(indices) if each.is_sorted else indices
            return np.where(each.extents > 0, indices.astype(given.dtype), given)
        if each.freedom == Freedom.ZERO_OR_ONE and self is not GIVEN:
            return each.zeros_and_ones(random)
        if each.freedom == Freedom.SAME_VALUES and self is not GIVEN:
            pool = given.reshape(-1)
            pool = random.choice(pool, 3) if self.floats is _ties else pool
            return random.choice(
                np.sort(pool)[-3:] if self.floats is _offset else pool, given.shape
            )
        return given


GIVEN = Kind("the given inputs", _as_given)
WHOLE = Kind("whole numbers", _whole, (1.0,), hint="a term is lost or counted twice?")
COLLIDING = Kind(
    "colliding indices",
    _normal,
    indices=_colliding,
    hint="it fails where indices collide: does one update overwrite another?",
)
NORMAL = Kind(
    "normal data", _normal, hint="does it count on the sign or the pattern of the given data?"
)
OFFSET = Kind(
    "offset data",
    _offset,
    (1, 0.5, 0.2),
    hint="it fails where the data is far from zero: do two large terms cancel?",
)
KINDS = [
    NORMAL,
    Kind(
        "small data",
        _scaled_down,
        (1e-3, 0.03),
        hint="it fails where the data is small: is an epsilon missing, or in another place?",
    ),
    Kind(
        "large data",
        _scaled_up,
        ((40, 1), (40, 0), (8, 0), (2, 0)),
        hint="it fails where the data is large: does a step overflow, or an approximation end?",
    ),
    OFFSET,
    Kind(
        "negative data",
        _negative,
        (128, 4),
        hint="it fails where all the data is negative: is a maximum started or padded with 0?",
    ),
    Kind(
        "ties",
        _ties,
        ("a line", "some", ""),
        hint="it fails on ties and on a line of zeros: a strict comparison, or no epsilon?",
    ),
    Kind(
        "large first and last elements",
        _large_ends,
        (32, 6),
        hint="is the first or the last element of a line lost, or counted twice?",
    ),
    Kind("sparse data", _sparse, hint="are the operands rounded to a narrower type?"),
    WHOLE,
    COLLIDING,
    Kind(
        "first and last indices",
        _normal,
        indices=_first_and_last,
        hint="it fails at the first or the last index: is a bound off by one?",
    ),
    Kind(
        "negative indices",
        _normal,
        indices=_from_the_end,
        hint="the reference counts a negative index from the end, and the kernel does not?",
    ),
]
_MOST_ENLARGED = 4


def kinds_for(inputs: list[Input], is_sum_of_products: bool) -> list[Kind]:
    kinds = [kind for kind in KINDS if kind.suits(inputs, is_sum_of_products)]
    free = [i for i, each in enumerate(inputs) if each.freedom in (Freedom.ANY, Freedom.SAME_SIGN)]
    # A lone product only scales with each operand.
    if is_sum_of_products and len(free) < 3:
        return kinds
    return kinds + [
        Kind(
            f"a far larger input {number}",
            _scaled_up,
            ((300, 0), (30, 0)),
            hint="does a step overflow, or is a small term left out?",
            only=number,
        )
        for number in free[:_MOST_ENLARGED]
    ]
