"""Writes the stubs of the modules whose functions come from the registry of ops.

It runs during the build, where NumPy is missing, so it loads the extension alone.
"""

import ast
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

IMPORTS = """\
import builtins
from collections.abc import Sequence
from typing import Any, Literal
"""
# Each module's file, the prefix of its ops, and whether they run on the interpreter.
MODULES = [
    ("__init__", "", False),
    ("nd4j", "nd4j.", False),
    ("reference/__init__", "", True),
    ("reference/nd4j", "nd4j.", True),
]


def exports_of(source: Path) -> list[str]:
    """The imports that a module passes on, which it marks by `name as name`."""
    statements = ast.parse(source.read_text()).body
    return [
        ast.unparse(statement)
        for statement in statements
        if isinstance(statement, ast.ImportFrom) and all(name.asname for name in statement.names)
    ]


def main(package: Path, stubs: Path) -> None:
    sys.path.insert(0, str(package))
    core = import_module("_core")
    for name, prefix, on_interpreter in MODULES:
        scope = ModuleType("scope")
        signatures = core.define_ops(scope, prefix, on_interpreter)
        lines = [IMPORTS, *exports_of(package / f"{name}.py"), ""]
        for function, signature in signatures.items():
            about = getattr(scope, function).__doc__
            lines.append(f'def {function}{signature}:\n    """{about}"""\n')
        stub = stubs / f"{name}.pyi"
        stub.parent.mkdir(parents=True, exist_ok=True)
        stub.write_text("\n".join(lines))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
