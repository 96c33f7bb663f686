"""The GPU benchmark's workloads. Their data sums exactly in any order, so all results must agree."""

import ctypes
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import torch
from contenders import Contender, Optruth, compiled, deterministic, eager

PEERS = ("PyTorch", "XLA")


@dataclass
class Goal:
    """`ours` should be `speed` times as fast as the fastest of `rivals`."""

    ours: str
    rivals: tuple[str, ...]
    speed: float


@dataclass
class Workload:
    name: str
    contenders: dict[str, Contender]
    goals: list[Goal]


LEVEL_WITH_PEERS = Goal("canonical", PEERS, 1)


@dataclass
class Workloads:
    bridge: ctypes.CDLL
    shrink: int  # Leading extents are divided by it.

    def __iter__(self) -> Iterator[Callable[[], Workload]]:
        for dtype in (torch.float32, torch.bfloat16):
            for spread in ("uniform", "Zipf", "100 targets"):
                yield partial(self.add_rows, dtype, spread)
        yield partial(self.add_rows, torch.float32, "uniform", (256, 1), 2**23)
        yield self.gather_rows
        yield partial(self.pool_gradient, 3)
        yield partial(self.pool_gradient, 2)
        yield partial(self.concatenate, 8192, [1024, 1024], axis=0)
        yield partial(self.concatenate, 32768, [1024, 1024], axis=1)
        yield partial(self.concatenate, 2**24, [3, 1], axis=1)
        yield partial(self.concatenate, 16384, [16] * 256, axis=1)

    def scaled(self, extent: int) -> int:
        return max(extent // self.shrink, 1)

    def indices(self, rows: int, spread: str, count: int) -> torch.Tensor:
        if spread == "Zipf":
            ranks = torch.multinomial(1 / torch.arange(1, rows + 1), count, replacement=True)
        else:
            ranks = torch.randint(rows if spread == "uniform" else min(rows, 100), (count,))
        return torch.randperm(rows)[ranks]

    def add_rows(
        self,
        dtype: torch.dtype,
        spread: str,
        shape: tuple[int, int] = (50_000, 256),
        count: int = 131_072,
    ) -> Workload:
        rows, width = self.scaled(shape[0]), shape[1]
        table = torch.zeros(rows, width, dtype=dtype)
        at = self.indices(rows, spread, self.scaled(count))
        updates = (2 * torch.randint(2, (len(at), width)) - 1).to(dtype)
        if dtype == torch.bfloat16:  # It counts exactly only to 256.
            updates *= torch.rand(updates.shape) < 1 / 16

        def ours(any_order: bool) -> Contender:
            own = table.clone()
            return Optruth(self.bridge, "add_rows", [own, at, updates], own, any_order=any_order)

        def index_add() -> Callable[[], torch.Tensor]:
            return partial(table.clone().index_add_, 0, at, updates)

        def at_add(x: Any, i: Any, u: Any) -> Any:
            return x.at[i].add(u, mode="drop", wrap_negative_indices=False)

        contenders = {
            "canonical": ours(False),
            "any order": ours(True),
            "PyTorch": eager(index_add()),
            "deterministic PyTorch": deterministic(index_add()),
            "XLA": compiled(at_add, [table, at, updates], in_place=True),
        }
        goals = [
            Goal("canonical", ("deterministic PyTorch",), 1.5),
            Goal("canonical", PEERS, 0.5),
            Goal("any order", PEERS, 1),
        ]
        name = "f32" if dtype == torch.float32 else "bf16"
        return Workload(
            f"add {len(at)} rows to {name}[{rows},{width}], {spread}", contenders, goals
        )

    def gather_rows(self) -> Workload:
        table = torch.rand(self.scaled(50_000), 256)
        at = self.indices(len(table), "uniform", self.scaled(131_072))
        ours, theirs = torch.empty(len(at), 256), torch.empty(len(at), 256)
        contenders = {
            "canonical": Optruth(self.bridge, "gather_rows", [table, at], ours),
            "PyTorch": eager(lambda: torch.index_select(table, 0, at, out=theirs)),
            "XLA": compiled(lambda x, i: jnp.take(x, i, axis=0, mode="clip"), [table, at]),
        }
        return Workload(f"gather {len(at)} rows of 256", contenders, [LEVEL_WITH_PEERS])

    def pool_gradient(self, size: int) -> Workload:
        batch, pad = self.scaled(16), (size - 1) // 2
        # No two elements tie.
        x = torch.randperm(batch * 112 * 112 * 64).float().reshape(batch, 112, 112, 64)
        source = torch.randint(1, 4, (batch, 56, 56, 64)).float()
        window = ([size] * 2, [2] * 2, [pad] * 2, [1] * 2, False)

        def pytorch() -> torch.Tensor:
            image, gradient = x.permute(0, 3, 1, 2), source.permute(0, 3, 1, 2)
            _, picks = torch.ops.aten.max_pool2d_with_indices(image, *window)
            result = torch.ops.aten.max_pool2d_with_indices_backward(
                gradient, image, *window, picks
            )
            return result.permute(0, 2, 3, 1)

        def pool(image: Any) -> Any:
            padding = ((0, 0), (pad, pad), (pad, pad), (0, 0))
            return jax.lax.reduce_window(
                image, -jnp.inf, jax.lax.max, (1, size, size, 1), (1, 2, 2, 1), padding
            )

        inputs = [x, source, torch.zeros(())]
        contenders = {
            "canonical": Optruth(self.bridge, "pool_gradient", inputs, torch.empty_like(x), size),
            "PyTorch": eager(pytorch),
            "XLA": compiled(lambda image, g: jax.vjp(pool, image)[1](g)[0], [x, source]),
        }
        name = f"max-pool gradient {size}x{size}/2 on {list(x.shape)}"
        return Workload(name, contenders, [LEVEL_WITH_PEERS])

    def concatenate(self, rows: int, widths: list[int], axis: int) -> Workload:
        parts = [torch.rand(self.scaled(rows), width) for width in widths]
        whole = torch.cat(parts, axis)
        ours, theirs, copy = (torch.empty_like(whole) for _ in range(3))
        contenders = {
            "canonical": Optruth(self.bridge, "concatenate", parts, ours, axis),
            "PyTorch": eager(lambda: torch.cat(parts, axis, out=theirs)),
            "XLA": compiled(lambda *xs: jnp.concatenate(xs, axis), parts),
            "a copy": eager(lambda: copy.copy_(whole)),
        }
        goals = [Goal("canonical", ("a copy",), 0.85), LEVEL_WITH_PEERS]
        name = f"concatenate {len(parts)} into {list(whole.shape)} on axis {axis}"
        return Workload(name, contenders, goals)
