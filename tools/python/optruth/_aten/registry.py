"""The table of lowerings, and what each is given."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NoReturn, TypeVar

from .._error import Error
from .folds import reduce
from .values import Block, Shape, Type, Value, working_type

# It takes a Call, and then every argument of the op's schema, in order. It returns a value, or one
# for each result, which is then given the result's type and shape. An unused one may be None.
Lowering = TypeVar("Lowering", bound=Callable[..., Value | Sequence[Value | None]])
# By the name of an op, such as "aten.sum", or of one overload, such as "aten.max.dim".
LOWERINGS: dict[str, Callable[..., Any]] = {}


def lowers(*names: str) -> Callable[[Lowering], Lowering]:
    def register(lowering: Lowering) -> Lowering:
        for name in names:
            LOWERINGS[name if name.startswith("prims.") else f"aten.{name}"] = lowering
        return lowering

    return register


@dataclass
class Conditions:
    """What PyTorch would raise an error for: a scalar that must be true, for each message."""

    messages: list[str] = field(default_factory=list)
    values: list[Value] = field(default_factory=list)


@dataclass
class Call:
    block: Block
    node: Any
    results: list[Type]
    # None where the program is only written out, and not used to check a kernel.
    conditions: Conditions | None

    @property
    def dtype(self) -> str:
        return self.results[0][0]

    @property
    def shape(self) -> Shape:
        return self.results[0][1]

    def is_used(self, result: int) -> bool:
        return any(user.args[1:] == (result,) and user.users for user in self.node.users)

    def scattering_type(self, dtype: str) -> str:
        """Many of PyTorch's own scatters add in 16 bits, so that is allowed of a kernel too."""
        return working_type(dtype) if self.conditions is None else dtype

    def require(self, holds: Callable[[], Value], message: str) -> None:
        if self.conditions is not None:
            each = holds()
            self.conditions.values.append(reduce(each, "and", range(each.rank)))
            self.conditions.messages.append(f"{self.node.target}: {message}")

    def checked(self, indices: Value, extent: int, wraps: bool = False) -> Value:
        indices = indices if indices.dtype in ("s32", "s64") else indices.to("s64")
        low = -extent if wraps else 0
        self.require(
            lambda: (indices >= low) & (indices < extent),
            f"an index is not from {low} to {extent - 1}",
        )
        return (indices < 0).where(indices + extent, indices) if wraps else indices

    def refuse(self, what: str) -> NoReturn:
        raise Error(f"{self.node.target} {what} has no lowering", "unsupported")
