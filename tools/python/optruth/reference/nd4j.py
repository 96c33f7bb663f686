"""libnd4j's ops, on the interpreter."""

import sys as _sys

from .. import _core

__all__ = list(_core.define_ops(_sys.modules[__name__], "nd4j.", True))
