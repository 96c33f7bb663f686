"""What a report calls the kernel and the reference."""

import ast
import inspect
import linecache
from types import FrameType


def name_of(function: object, otherwise: str) -> str:
    name = getattr(function, "__name__", "")
    return name if isinstance(name, str) and name.isidentifier() else otherwise


def first_two_arguments(caller: FrameType) -> list[str] | None:
    """As the call of check_kernel that this frame is making spells them, if its source is at hand."""
    place = inspect.getframeinfo(caller, 0).positions
    lines = linecache.getlines(caller.f_code.co_filename)
    try:
        nodes = ast.walk(ast.parse("".join(lines)))
    except SyntaxError:
        return None
    for node in nodes:
        if not isinstance(node, ast.Call) or place is None:
            continue
        is_here = (node.end_lineno, node.end_col_offset) == (place.end_lineno, place.end_col_offset)
        if is_here and ast.unparse(node.func).endswith("check_kernel"):
            words = [ast.unparse(argument) for argument in node.args[:2]]
            return words if len(words) == 2 and "*" not in (words[0][0], words[1][0]) else None
    return None
