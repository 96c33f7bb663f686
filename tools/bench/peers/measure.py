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
FEW_TURNS = 2
# Long enough for the last system's threads to stop spinning.
PAUSE_SECONDS = 0.02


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


def _first_results(form: Form) -> list[Array]:
    form.run()
    return list(form.results())


def _checked_forms(workload: Workload, row: Row) -> list[Form]:
    forms = [workload.forms[0]()]
    canonical = [np.array(result) for result in _first_results(forms[0])]
    for make in workload.forms[1:]:
        try:
            form = make()
            pairs = list(zip(_first_results(form), canonical, strict=True))
        except (onnx_errors.NotImplemented, RuntimeError) as error:
            if not re.search("NOT_IMPLEMENTED|is not supported with", str(error)):
                raise
            row.left_out.append("ONNX Runtime does not implement it")
            continue
        if form.system == OPTRUTH and any(a.tobytes() != b.tobytes() for a, b in pairs):
            raise SystemExit(f"{workload.name}: optruth's bits differ from NumPy's")
        if form.system == OPTRUTH or all(workload.accepts(*pair) for pair in pairs):
            forms.append(form)
        else:
            row.left_out.append(f"{form.system}'s {form.name} gave a wrong result")
    return forms


def _copies(bytes_to_move: int) -> list[Form]:
    """A copy reads each byte and writes it."""
    source, target = (empty([bytes_to_move // 8]) for _ in range(2))
    source.fill(1)
    tensors = as_torch(target), as_torch(source)
    return [
        Form(MOVE, "PyTorch", lambda: tensors[0].copy_(tensors[1]), list),
        Form(MOVE, "optruth", lambda: optruth.concatenate(source, dimension=0, out=target), list),
    ]


def _turn(form: Form, warms_up: bool) -> float:
    time.sleep(PAUSE_SECONDS)
    if warms_up:
        form.run()
    start = time.perf_counter()
    form.run()
    return 1e3 * (time.perf_counter() - start)


def measure(workload: Workload, turns: int) -> Row:
    row = Row(workload.name)
    forms = _checked_forms(workload, row) + _copies(workload.bytes_to_move)
    times: list[list[float]] = [[] for _ in forms]
    for turn in range(turns):
        peers = [
            t
            for form, taken in zip(forms, times, strict=True)
            for t in taken
            if form.system in PEERS
        ]
        limit = HOPELESS * min(peers, default=np.inf)
        for form, taken in zip(forms, times, strict=True):
            is_hopeless = form.system in PEERS and min(taken, default=0) > limit
            if turn < FEW_TURNS or not is_hopeless:
                taken.append(_turn(form, warms_up=turn > 0))
    for form, taken in zip(forms, times, strict=True):
        median = statistics.median(taken)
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
