"""Every op, on the interpreter."""

import sys as _sys

from .. import _core
from . import nd4j as nd4j

__all__ = ["nd4j", *_core.define_ops(_sys.modules[__name__], "", True)]
