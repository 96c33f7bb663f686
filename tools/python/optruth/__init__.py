"""Tensor indexing ops with one result each, fixed to the bit, on NumPy, PyTorch and JAX arrays."""

import sys as _sys

from . import _core
from . import nd4j as nd4j
from . import reference as reference
from ._core import __version__ as __version__
from ._error import Error as Error
from ._error import InterpreterWarning as InterpreterWarning
from ._error import NondeterminismWarning as NondeterminismWarning
from ._from_torch import TorchProgram as TorchProgram
from ._from_torch import from_torch as from_torch
from ._kernels.check import check_kernel as check_kernel
from ._kernels.report import KernelFailure as KernelFailure
from ._kernels.report import KernelReport as KernelReport
from ._locate import Location as Location
from ._locate import locate as locate
from ._shorthands import index_add as index_add
from ._shorthands import segment_sum as segment_sum
from ._shorthands import take as take
from ._shorthands import take_along_axis as take_along_axis
from ._threads import set_threads as set_threads
from ._verify import UndecidedWarning as UndecidedWarning
from ._verify import verify as verify

_core.define_ops(_sys.modules[__name__], "", False)
__all__ = sorted(name for name in globals() if not name.startswith("_"))
