from collections.abc import Sequence
from types import ModuleType
from typing import Any

from numpy.typing import NDArray

__version__: str

class Program:
    def __init__(
        self,
        text: str,
        file: str,
        inputs: list[NDArray[Any]],
        profile: str,
        profile_keys: dict[str, object],
        is_from_framework: bool,
        /,
    ) -> None: ...
    def results(self) -> list[tuple[str, list[int]]]: ...
    def evaluate(self, inputs: list[NDArray[Any]], /) -> list[NDArray[Any]]: ...
    def index_extents(self, inputs: list[NDArray[Any]], /) -> list[NDArray[Any]]: ...
    def run_widely(
        self,
        inputs: list[NDArray[Any]],
        seed: int | None,
        magnification: float,
        disturbs_inputs: bool,
        most_steps: int,
        accumulator: str,
        /,
    ) -> dict[str, Any]: ...
    def judge(
        self, inputs: list[NDArray[Any]], numbers: list[int], answers: list[NDArray[Any]], /
    ) -> tuple[str, str, list[list[int]]]: ...

class TorchPlan:
    def __init__(
        self, op: str, attributes: dict[str, object], inputs: Sequence[tuple[object, ...]], /
    ) -> None: ...
    def result_shape(self) -> list[int]: ...
    def run(self, inputs: list[int], result: int, /) -> None: ...

def define_ops(scope: ModuleType, prefix: str, on_interpreter: bool, /) -> dict[str, str]: ...
def judge(
    op: str,
    inputs: tuple[object, ...],
    outputs: object,
    keywords: dict[str, object],
    profile: str,
    profile_keys: dict[str, object],
    strict: bool,
    proof_only: bool,
    /,
) -> tuple[str, str]: ...
def number_bags(starts: int, bag_count: int, bags: int, entries: int, is_wide: bool, /) -> bool: ...
def set_threads(threads: int, /) -> None: ...
