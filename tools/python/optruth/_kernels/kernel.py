"""Calls a kernel on copies of the inputs, and sees that it keeps to the reference's form."""

from collections.abc import Callable, Sequence
from typing import Any

from .._foreign import name_of_type
from .arrays import (
    Array,
    Placement,
    arrays_in,
    describe,
    have_same_bits,
    results_in,
    to_numpy,
    with_arrays,
)
from .reference import Reference


class Misbehaviour(Exception):
    """The kernel is wrong in another way than by the values of its results."""


class Kernel:
    def __init__(
        self, function: Callable[..., Any], arguments: Sequence[Any], reference: Reference
    ) -> None:
        self._function, self._arguments, self._reference = function, arguments, reference
        self.placements = [Placement.of(array) for array in arrays_in(arguments)]

    def __call__(self, inputs: list[Array]) -> list[Array]:
        arrays = [place.put(x) for place, x in zip(self.placements, inputs, strict=True)]
        try:
            returned = self._function(*with_arrays(self._arguments, arrays))
            answers = [to_numpy(array) for array in results_in(returned)]
        except Exception as error:
            raise Misbehaviour(f"it raises {type(error).__name__}: {error}") from error
        changed = self._reference.changed_inputs
        for number, (array, before) in enumerate(zip(arrays, inputs, strict=True)):
            # A JAX array that was donated is gone.
            if number in changed or self.placements[number].library == "jax":
                continue
            if not have_same_bits(to_numpy(array), before):
                raise Misbehaviour(f"it changes input {number}, and the reference does not.")
        wanted = self._reference.types[: len(self._reference.types) - len(changed)]
        if [(x.dtype, x.shape) for x in answers] != wanted:
            given = ", ".join(map(describe, answers)) or "no array"
            expected = ", ".join(f"{name_of_type(t)}{list(shape)}" for t, shape in wanted)
            raise Misbehaviour(
                f"it returns {given}, and the reference {expected or 'no array'}. If that is meant, "
                "wrap it in a function that returns what the reference does."
            )
        return answers + [to_numpy(arrays[number]) for number in changed]
