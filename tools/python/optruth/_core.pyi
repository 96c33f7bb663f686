from types import ModuleType

__version__: str

def define_ops(scope: ModuleType, prefix: str, on_interpreter: bool, /) -> None: ...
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
def set_threads(threads: int) -> None:
    """Each fast path then runs on at most so many threads. 0, the default, means all."""
