import warnings
from collections.abc import Sequence
from typing import Literal

from . import _core
from ._error import Error


class UndecidedWarning(UserWarning):
    """The judge could neither accept nor refute a result."""

    __module__ = "optruth"


def verify(
    op: str,
    inputs: Sequence[object],
    outputs: object,
    *,
    strict: bool = False,
    semantics: Literal["xla", "stablehlo"] = "xla",
    flushes_subnormals: Sequence[object] = (),
    rewrites_nan: Sequence[object] = (),
    ignores_zero_sign: Sequence[object] = (),
    **attributes: object,
) -> str:
    """Raises AssertionError unless `outputs`, an array or a list of them, are legal results.

    Returns "exact", "legal" or "bounded"; or "undecided", with a warning. With `strict`, only the
    canonical result passes. The three lists name the types that have each freedom.
    """
    __tracebackhide__ = True
    if not isinstance(inputs, list | tuple):
        raise Error(f"inputs must be a list of arrays, not {type(inputs).__name__}")
    freedoms: dict[str, object] = {
        "flushes_subnormals": flushes_subnormals,
        "rewrites_nan": rewrites_nan,
        "ignores_zero_sign": ignores_zero_sign,
    }
    keywords = attributes | {"semantics": semantics}
    verdict, detail = _core.judge(op, tuple(inputs), outputs, keywords, freedoms, strict)
    if verdict == "fail":
        raise AssertionError(f"{op}: {detail}")
    if verdict == "undecided":
        warnings.warn(f"{op}: {detail}", UndecidedWarning, stacklevel=2)
    return verdict
