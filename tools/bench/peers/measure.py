"""Checks each form of a workload, and times them in turns."""

import re
import statistics
import time
from dataclasses import dataclass, field

import numpy as np
import optruth
from forms import MOVE, OPTRUTH, PEERS, Array, Form, Workload, as_torch, empty
from onnxruntime.capi import onnxruntime_pybind11_state as onnx_errors

# Every form has run once by its first turn, and from its second on it runs just before it is timed.
# One that is so many times slower than the fastest peer gets few turns.
HOPELESS = 2.5
FEW_TURNS = 3
# Long enough for the last system's threads to stop spinning.
PAUSE_SECONDS = 0.02
# A shorter call is repeated for about this long, and its time is the mean.
TURN_SECONDS = 0.002
# A peer that takes this long and is hopeless at its first run gets no turn after that.
SLOW_SECONDS = 0.3


@dataclass
class Row:
    name: str
    # For each system, its fastest form that gave a right result, and the median of its times.
    milliseconds: dict[str, float] = field(default_factory=dict)
    forms: dict[str, str] = field(default_factory=dict)
    left_out: list[str] = field(default_factory=list)

    @property
    def fastest_peer(self) -> str:
        return min((p for p in PEERS if p in self.milliseconds), key=self.milliseconds.__getitem__)

    @property
    def speedup(self) -> float:
        return self.milliseconds[self.fastest_peer] / self.milliseconds[OPTRUTH]


@dataclass
class _Timed:
    form: Form
    first_seconds: float
    seconds: list[float] = field(default_factory=list)


def _first_run(form: Form) -> tuple[_Timed, list[Array]]:
    start = time.perf_counter()
    form.run()
    return _Timed(form, time.perf_counter() - start), list(form.results())


def _checked_forms(workload: Workload, row: Row) -> list[_Timed]:
    first, results = _first_run(workload.forms[0]())
    checked, canonical = [first], [np.array(result) for result in results]
    for make in workload.forms[1:]:
        try:
            timed, results = _first_run(make())
        except (onnx_errors.NotImplemented, onnx_errors.InvalidGraph, RuntimeError) as error:
            if not re.search("NOT_IMPLEMENTED|is not supported with|Type Error", str(error)):
                raise
            row.left_out.append("ONNX Runtime does not implement it")
            continue
        form, pairs = timed.form, list(zip(results, canonical, strict=True))
        if form.system.startswith(OPTRUTH) and workload.has_canonical_bits:
            is_right = all(a.tobytes() == b.tobytes() for a, b in pairs)
        else:
            is_right = all(workload.accepts(*pair) for pair in pairs)
        if is_right:
            checked.append(timed)
        elif form.system.startswith(OPTRUTH):
            raise SystemExit(f"{workload.name}: optruth's result differs from NumPy's")
        else:
            row.left_out.append(f"{form.system}'s {form.name} gave a wrong result")
    return checked


def _copies(bytes_to_move: int) -> list[Form]:
    """A copy reads each byte and writes it."""
    source, target = (empty([bytes_to_move // 8]) for _ in range(2))
    source.fill(1)
    tensors = as_torch(target), as_torch(source)
    return [
        Form(MOVE, "PyTorch", lambda: tensors[0].copy_(tensors[1]), list),
        Form(MOVE, "optruth", lambda: optruth.concatenate(source, dimension=0, out=target), list),
    ]


def _seconds_each(form: Form, repeats: int) -> float:
    run = form.run
    start = time.perf_counter()
    for _ in range(repeats):
        run()
    return (time.perf_counter() - start) / repeats


def _turn(timed: _Timed) -> None:
    time.sleep(PAUSE_SECONDS)
    repeats = max(int(TURN_SECONDS / min([timed.first_seconds, *timed.seconds])), 1)
    if timed.seconds:
        _seconds_each(timed.form, repeats)
    timed.seconds.append(_seconds_each(timed.form, repeats))


def _is_hopeless(timed: _Timed, turn: int, everything: list[_Timed]) -> bool:
    if timed.form.system not in PEERS:
        return False
    fastest = min(
        min([each.first_seconds, *each.seconds]) for each in everything if each.form.system in PEERS
    )
    own = min([timed.first_seconds, *timed.seconds])
    if turn < FEW_TURNS:
        return own > max(SLOW_SECONDS, 2 * HOPELESS * fastest)
    return own > HOPELESS * fastest


def measure(workload: Workload, turns: int) -> Row:
    row = Row(workload.name)
    everything = _checked_forms(workload, row)
    if workload.bytes_to_move:
        everything += [_first_run(form)[0] for form in _copies(workload.bytes_to_move)]
    # The first turn only finds how often to repeat a short call.
    for turn in range(turns + 1):
        for timed in everything:
            if not _is_hopeless(timed, turn, everything):
                _turn(timed)
    for timed in everything:
        form = timed.form
        seconds = timed.seconds[1:] or timed.seconds or [timed.first_seconds]
        median = 1e3 * statistics.median(seconds)
        if median < row.milliseconds.get(form.system, np.inf):
            row.milliseconds[form.system], row.forms[form.system] = median, form.name
    return row


def tiny_op_microseconds() -> dict[str, float]:
    """A whole call that adds 2 rows of 4 into 8, planning included."""
    arrays = empty((8, 4)), np.array([1, 5], np.int32), empty((2, 4))
    tensors = tuple(as_torch(array) for array in arrays)
    calls = 2000
    medians = {}
    for library, (x, indices, updates) in {"NumPy": arrays, "PyTorch": tensors}.items():
        for how, out in (("in place", x), ("to a new array", None)):
            times = []
            for _ in range(21):
                start = time.perf_counter()
                for _ in range(calls):
                    optruth.scatter(
                        x,
                        indices,
                        updates,
                        combiner="add",
                        update_window_dims=[1],
                        inserted_window_dims=[0],
                        scatter_dims_to_operand_dims=[0],
                        index_vector_dim=1,
                        out=out,
                    )
                times.append(1e6 * (time.perf_counter() - start) / calls)
            medians[f"{library}, {how}"] = statistics.median(times)
    return medians
