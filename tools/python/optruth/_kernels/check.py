"""check_kernel itself: its arguments, and what it raises, warns of and saves."""

import os
import sys
import warnings
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from .._error import Error, NondeterminismWarning
from .._verify import UndecidedWarning
from . import saved
from .arrays import arrays_in, describe, is_array, to_numpy
from .kernel import Kernel
from .names import first_two_arguments, name_of
from .reference import Reference
from .report import KernelFailure, KernelReport, Trial
from .trials import Failed, Trials


def _kept(arguments: Sequence[Any], pin: object, kernel: Kernel) -> dict[int, str]:
    """By the number of each array among the arguments."""
    arrays = arrays_in(arguments)
    owners = [i for i, argument in enumerate(arguments) for _ in arrays_in(argument)]
    kept = {
        number: "its elements share memory"
        for number, (array, place) in enumerate(zip(arrays, kernel.placements, strict=True))
        if place.overlaps(array.shape)
    }
    for each in pin if isinstance(pin, Iterable) and not is_array(pin) else [pin]:
        if type(each) is int and -len(arguments) <= each < len(arguments):
            numbers = [n for n, owner in enumerate(owners) if owner == each % len(arguments)]
        elif not (numbers := [n for n, array in enumerate(arrays) if array is each]):
            what = describe(to_numpy(each)) if is_array(each) else repr(each)
            raise Error(f"pin has {what}, which is neither an input nor the position of one")
        kept |= dict.fromkeys(numbers, "it is pinned")
    return kept


def check_kernel(
    kernel: Callable[..., Any],
    reference: Any,
    *inputs: Any,
    profile: str | os.PathLike[str] = "cpu",
    seed: int = 0,
    pin: object = (),
    deterministic: bool = False,
    save_to: str | os.PathLike[str] | None = None,
    replay: str | os.PathLike[str] | None = None,
    **profile_keys: object,
) -> KernelReport:
    """Raises KernelFailure, an AssertionError, unless `kernel` computes what `reference` means.

    The reference is a PyTorch function or module, a JAX function, or HLO or StableHLO as text or as
    a path. After `inputs`, the kernel is tried on other data of the same shapes and types, but for
    the inputs that `pin` lists, as themselves or by position. With `deterministic`, results must
    have the same bits at each call. The inputs of a failure are saved in the folder `save_to`, or a
    temporary one, and `replay` takes that file. Further keywords set single keys of the profile.
    """
    __tracebackhide__ = True
    if not callable(kernel):
        raise Error(f"the kernel must be callable, not {type(kernel).__name__}")
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise Error(f"the seed must be a whole number from 0 up, not {seed!r}")
    stored, arguments = saved.load(replay, inputs) if replay is not None else (None, inputs)
    if not arrays_in(arguments):
        raise Error("there is no array among the inputs")
    program = Reference(reference, arguments, os.fspath(profile), profile_keys)
    caller = Kernel(kernel, arguments, program)
    report = KernelReport(name_of(kernel, "The kernel"), os.fspath(profile))
    check = Trials(caller, program, report, seed, deterministic)
    given = [to_numpy(array) for array in arrays_in(arguments)]
    try:
        with np.errstate(all="ignore"):
            check.replay(stored) if stored else check.run(given, _kept(arguments, pin, caller))
    except Failed as failed:
        report.failure = failure = failed.failure
        report.trials.append(Trial(failure.data, "fail", failed.excess))
        yardstick = failed.yardstick
        failure.inputs = yardstick.inputs
        stored = saved.Saved(failure.data, failure.inputs, yardstick.seed, yardstick.term)
        try:
            failure.file = Path(replay) if replay else saved.save(stored, arguments, save_to)
        except OSError as error:
            report.notes.append(f"The inputs could not be saved: {error}")
        else:
            keywords = {"replay": str(failure.file), **profile_keys}
            keywords |= {} if profile == "cpu" else {"profile": os.fspath(profile)}
            keywords |= {"deterministic": True} if deterministic else {}
            names = [name_of(kernel, "kernel"), name_of(reference, "reference")]
            words = first_two_arguments(sys._getframe(1)) or names
            words += [] if saved.holds_all(arguments) else ["*inputs"]
            words += [f"{key}={value!r}" for key, value in keywords.items()]
            failure.replay = f"optruth.check_kernel({', '.join(words)})"
        raise KernelFailure(report) from failed.__cause__
    if not report.is_deterministic:
        report.notes.append("Its result changes from call to call, but each one was right.")
        warnings.warn(f"{report.kernel}: {report.notes[-1]}", NondeterminismWarning, stacklevel=2)
    if report.doubts:
        warnings.warn(str(report), UndecidedWarning, stacklevel=2)
    return report
