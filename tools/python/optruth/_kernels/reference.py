"""A reference of any kind as a program, and its evaluations."""

import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from .. import _core
from .._error import Error
from .._foreign import numpy_type
from .._from_torch import load_pt2
from .arrays import Array, Placement, arrays_in, library_of, results_in, to_numpy, with_arrays


@dataclass
class _Source:
    text: str
    file: str = "the reference"
    is_from_framework: bool = True
    weights: list[Array] = field(default_factory=list)
    changed_inputs: list[int] = field(default_factory=list)
    conditions: list[str] = field(default_factory=list)
    input_types: list[np.dtype[Any]] = field(default_factory=list)
    constant_weights: list[str] = field(default_factory=list)
    run_eagerly: Callable[[list[Array]], list[Array]] | None = None


def _on_arrays(reference: Callable[..., Any], arguments: Sequence[Any]) -> Callable[..., Any]:
    return lambda *arrays: results_in(reference(*with_arrays(arguments, arrays)))


def _as_tensor(array: Any) -> Any:
    if library_of(array) == "torch":
        return array
    values = to_numpy(array)
    return Placement("torch", "cpu", Placement.of(values).strides).put(values)


def _from_torch(reference: Any, arguments: Sequence[Any]) -> _Source:
    import torch

    from .._aten import graph, tracing

    if isinstance(reference, torch.export.ExportedProgram):
        reference = reference.module()
    tensors = [_as_tensor(array) for array in arrays_in(arguments)]
    module = reference if isinstance(reference, torch.nn.Module) else None
    exported = tracing.export(_on_arrays(reference, arguments), tensors, module, for_checking=True)
    written = graph.write(exported, for_checking=True)
    weights = {name: to_numpy(weight) for name, weight in written.weights.items()}
    # On the CPU, so that a device is never its own witness.
    places = [replace(Placement.of(tensor), device="cpu") for tensor in tensors]

    def run_eagerly(inputs: list[Array]) -> list[Array]:
        copies = [place.put(x) for place, x in zip(places, inputs, strict=True)]
        results = _on_arrays(reference, arguments)(*copies)
        return [to_numpy(x) for x in (*results, *(copies[i] for i in written.changed_inputs))]

    return _Source(
        written.text,
        weights=list(weights.values()),
        changed_inputs=written.changed_inputs,
        conditions=written.conditions,
        constant_weights=[
            name for name, x in weights.items() if x.size > 1 and (np.all(x == 0) or np.all(x == 1))
        ],
        run_eagerly=run_eagerly,
    )


def _from_jax(reference: Any, arguments: Sequence[Any], inputs: list[Array]) -> _Source:
    import jax

    types = [jax.dtypes.canonicalize_dtype(x.dtype) for x in inputs]
    shapes = [jax.ShapeDtypeStruct(x.shape, t) for x, t in zip(inputs, types, strict=True)]
    traced = jax.jit(_on_arrays(reference, arguments), keep_unused=True).trace(*shapes)
    return _Source(traced.lower(lowering_platforms=("cpu",)).as_text(), input_types=types)


def _source_of(reference: Any, arguments: Sequence[Any], inputs: list[Array]) -> _Source:
    if isinstance(reference, str) and "(" in reference and not os.path.exists(reference):
        return _Source(reference, is_from_framework=False)
    if isinstance(reference, str | os.PathLike):
        path = Path(reference)
        if path.suffix != ".pt2":
            return _Source(path.read_text("utf-8-sig"), str(path), is_from_framework=False)
        return _from_torch(load_pt2(path), arguments)
    if not callable(reference):
        raise Error(
            "the reference must be a PyTorch function or module, a JAX function, or program text, "
            f"not {type(reference).__name__}"
        )
    packages = {base.__module__.partition(".")[0] for base in type(reference).__mro__}
    libraries = {library_of(array) for array in arrays_in(arguments)}
    if packages & {"jax", "jaxlib"} or ("jax" in libraries and "torch" not in packages):
        return _from_jax(reference, arguments, inputs)
    if "torch" in packages | libraries:
        return _from_torch(reference, arguments)
    # Nothing tells whose function it is, so each library that is in use has a try.
    refusals = []
    for library in filter(sys.modules.get, ("jax", "torch")):
        try:
            if library == "jax":
                return _from_jax(reference, arguments, inputs)
            return _from_torch(reference, arguments)
        except Error:
            raise
        except Exception as error:
            refusals.append(f"\n  {library}: {str(error).strip().splitlines()[0]}")
    raise Error("the reference is no function of JAX or PyTorch" + "".join(refusals))


@dataclass
class Exact:
    """The results without roundings. Their floats are f64."""

    values: list[Array]
    is_rounded: list[bool]  # Whether arithmetic that rounds leads to each.
    steps: int
    least_precision: int
    is_sum_of_products: bool
    overwrites: bool
    refusal: str  # Why the inputs are not valid, or empty.


class Reference:
    """Its results are those that the function returns, and then the inputs that it changes."""

    def __init__(
        self, reference: Any, arguments: Sequence[Any], profile: str, keys: dict[str, object]
    ) -> None:
        inputs = [to_numpy(array) for array in arrays_in(arguments)]
        self._source = source = _source_of(reference, arguments, inputs)
        self._program = _core.Program(
            source.text, source.file, self._all(inputs), profile, keys, source.is_from_framework
        )
        types = self._program.results()
        self._count = len(types) - len(source.conditions)
        if self._count == 0:
            raise Error("the reference returns no array, and changes none")
        self.types = [(numpy_type(name), tuple(shape)) for name, shape in types[: self._count]]
        self.changed_inputs = source.changed_inputs
        self.has_weights = bool(source.weights)
        self.constant_weights = source.constant_weights

    def _all(self, inputs: list[Array]) -> list[Array]:
        types = self._source.input_types or [x.dtype for x in inputs]
        own = [x.astype(dtype, copy=False) for x, dtype in zip(inputs, types, strict=True)]
        return own + self._source.weights

    def canonical(self, inputs: list[Array]) -> list[Array]:
        return self._program.evaluate(self._all(inputs))[: self._count]

    def as_pytorch_runs_it(self, inputs: list[Array]) -> list[Array] | None:
        """None for another kind of reference, and for one whose weights are on a device."""
        try:
            return self._source.run_eagerly(inputs) if self._source.run_eagerly else None
        except RuntimeError:
            return None

    def exact(self, inputs: list[Array]) -> Exact:
        run = self._program.run_widely(self._all(inputs), None, 1, False, 0, "")
        conditions = zip(self._source.conditions, run["values"][self._count :], strict=True)
        refusals = [message for message, holds in conditions if not holds]
        if run["breaks_promise"]:
            refusals.append("its indices are promised to be sorted or unique, and are not")
        return Exact(
            run["values"][: self._count],
            run["is_rounded"][: self._count],
            run["steps"],
            run["least_precision"],
            run["is_sum_of_products"],
            run["overwrites"],
            refusals[0] if refusals else "",
        )

    def plain(
        self,
        inputs: list[Array],
        exact: Exact,
        seed: int,
        magnification: float = 1,
        disturbs_inputs: bool = True,
        accumulator: str = "",
    ) -> list[Array]:
        """A run in which each op errs at random. `accumulator` takes the place of f32 in sums."""
        most_steps = 4 * exact.steps + 1000
        try:
            run = self._program.run_widely(
                self._all(inputs), seed, magnification, disturbs_inputs, most_steps, accumulator
            )
        except Error as error:
            if error.kind != "limit":
                raise
            return [np.full(values.shape, np.nan) for values in exact.values]
        return list(run["values"][: self._count])

    def index_extents(self, inputs: list[Array]) -> list[Array]:
        return self._program.index_extents(self._all(inputs))[: len(inputs)]

    def judge(
        self, inputs: list[Array], answers: dict[int, Array]
    ) -> tuple[str, str, dict[int, list[int]]]:
        """By enclosures: the verdict, its reason, and the offsets that each result is blamed for."""
        verdict, why, blamed = self._program.judge(
            self._all(inputs), list(answers), list(answers.values())
        )
        return verdict, why, dict(zip(answers, blamed, strict=False))
