"""optruth, PyTorch and XLA behind one interface.

Each prepares so many runs as a single launch, a CUDA graph or an XLA executable, so that none pays
for Python between its runs.
"""

import ctypes
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Protocol

import jax
import jax.numpy as jnp
import numpy as np
import torch

HLO_NAMES = {torch.float32: b"f32", torch.bfloat16: b"bf16", torch.int64: b"s64"}


# It launches the runs, waits for them, and gives the last result.
Launch = Callable[[], Any]


class Contender(Protocol):
    def __call__(self, times: int, with_graph: bool) -> Launch: ...


def is_on_gpu() -> bool:
    return bool(torch.get_default_device().type == "cuda")


def wait_for_torch() -> None:
    if is_on_gpu():
        torch.cuda.synchronize()


def on_torchs_stream(work: Callable[[], torch.Tensor], times: int, with_graph: bool) -> Launch:
    def queue() -> torch.Tensor:
        for _ in range(times):
            result = work()
        return result

    if with_graph:
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph):
            captured = queue()

    def launch() -> torch.Tensor:
        if with_graph:
            graph.replay()
        result = captured if with_graph else queue()
        wait_for_torch()
        return result

    return launch


def to_numpy(result: Any) -> Any:
    if isinstance(result, torch.Tensor):
        return result.float().cpu().numpy()
    return np.asarray(result.astype(jnp.float32))


class Operand(ctypes.Structure):
    _fields_ = (
        ("dtype", ctypes.c_char_p),
        ("dims", ctypes.POINTER(ctypes.c_int64)),
        ("rank", ctypes.c_int64),
        ("data", ctypes.c_void_p),
    )


def operand_of(x: torch.Tensor) -> Operand:
    return Operand(HLO_NAMES[x.dtype], (ctypes.c_int64 * x.ndim)(*x.shape), x.ndim, x.data_ptr())


def raise_if(message: bytes | None) -> None:
    if message is not None:
        raise RuntimeError(message.decode())


def load_bridge(path: Path) -> ctypes.CDLL:
    bridge = ctypes.CDLL(str(path))
    bridge.make_job.restype = bridge.run_job.restype = ctypes.c_char_p
    return bridge


class Optruth:
    """A plan on PyTorch's memory."""

    def __init__(
        self,
        bridge: ctypes.CDLL,
        kind: str,
        inputs: Sequence[torch.Tensor],
        output: torch.Tensor,
        size: int = 0,
        any_order: bool = False,
    ) -> None:
        self.bridge, self.inputs, self.output = bridge, inputs, output
        self.job = ctypes.c_void_p()
        workspace_bytes = ctypes.c_size_t()
        raise_if(
            bridge.make_job(
                ctypes.byref(self.job),
                ctypes.byref(workspace_bytes),
                kind.encode(),
                ctypes.c_int64(size),
                ctypes.c_bool(any_order),
                (Operand * len(inputs))(*map(operand_of, inputs)),
                ctypes.c_size_t(len(inputs)),
                ctypes.c_void_p(output.data_ptr()),
            )
        )
        self.workspace = output.new_empty(workspace_bytes.value, dtype=torch.uint8)
        wait_for_torch()

    def queue(self) -> torch.Tensor:
        stream = ctypes.c_void_p(torch.cuda.current_stream().cuda_stream if is_on_gpu() else None)
        raise_if(self.bridge.run_job(self.job, ctypes.c_void_p(self.workspace.data_ptr()), stream))
        return self.output

    def __call__(self, times: int, with_graph: bool) -> Launch:
        return on_torchs_stream(self.queue, times, with_graph)

    def __del__(self) -> None:
        self.bridge.free_job(self.job)


def eager(work: Callable[[], torch.Tensor]) -> Contender:
    return lambda times, with_graph: on_torchs_stream(work, times, with_graph)


def deterministic(work: Callable[[], torch.Tensor]) -> Contender:
    """Never in a graph, since PyTorch's deterministic kernels may wait for the stream."""

    def in_that_mode() -> torch.Tensor:
        torch.use_deterministic_algorithms(True)
        try:
            return work()
        finally:
            torch.use_deterministic_algorithms(False)

    return lambda times, with_graph: on_torchs_stream(in_that_mode, times, False)


def to_jax(x: torch.Tensor) -> Any:
    if x.dtype == torch.bfloat16:
        return jnp.asarray(to_numpy(x), jnp.bfloat16)
    return jnp.array(x.cpu().numpy())


def compiled(
    function: Callable[..., Any], inputs: Sequence[torch.Tensor], in_place: bool = False
) -> Contender:
    """In place, the first input is donated, and each result takes its place."""
    arguments = [to_jax(x) for x in inputs]

    def prepare(times: int, with_graph: bool) -> Launch:
        def repeated(*values: Any) -> list[Any]:
            results = []
            for _ in range(times):
                # The barrier keeps XLA from merging the runs, and it drops none that is returned.
                values = jax.lax.optimization_barrier(values)
                results.append(function(*values))
                if in_place:
                    values = (results[-1], *values[1:])
            return results[-1:] if in_place else results

        donated = (0,) if in_place else ()
        executable = jax.jit(repeated, donate_argnums=donated).lower(*arguments).compile()

        def launch() -> Any:
            result = jax.block_until_ready(executable(*arguments))[-1]
            if in_place:
                arguments[0] = result
            return result

        return launch

    return prepare
