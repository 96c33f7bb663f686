"""optruth, PyTorch and XLA behind one interface.

Each prepares so many runs as a single launch, a CUDA graph or an XLA executable, so that none pays
for Python between its runs. Each run that is not in place writes a result of its own, as XLA's must,
so that none finds its output in the cache.
"""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

import jax
import jax.numpy as jnp
import torch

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
        results = [work() for _ in range(times)]
        return results[-1]

    if with_graph:
        graph = torch.cuda.CUDAGraph()
        graph.capture_begin()
        captured = queue()
        graph.capture_end()

    def launch() -> torch.Tensor:
        if with_graph:
            graph.replay()
        result = captured if with_graph else queue()
        wait_for_torch()
        return result

    return launch


def to_torch(result: Any) -> torch.Tensor:
    return result if isinstance(result, torch.Tensor) else torch.from_dlpack(result)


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
    wait_for_torch()
    return jax.block_until_ready(jnp.array(jnp.from_dlpack(x), copy=True))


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
