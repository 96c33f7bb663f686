"""The mathematical functions, on PyTorch's."""

from collections.abc import Callable

import torch
from function_forms import at_own_accuracy
from optruth_backend import Unsupported
from torch import Tensor
from torch_tensors import on_tensors


def polygamma(n: Tensor, x: Tensor) -> Tensor:
    """PyTorch takes one order in a call, so each order gets a call with its own elements."""
    orders = n.double()
    if not ((orders >= 0) & (orders < 2**31) & (orders == orders.floor())).all():
        raise Unsupported("the order of polygamma is an integer, and not negative")
    result = torch.empty_like(x)
    for order in orders.unique().tolist():
        result[orders == order] = torch.special.polygamma(int(order), x[orders == order])
    return result


SAME_NAMES = (
    "sqrt rsqrt log tan tanh sinh cosh asin acos atan asinh acosh atanh atan2 square erf erfc "
    "lgamma digamma"
).split()
FUNCTIONS: dict[str, Callable[..., Tensor]] = {
    **{name: getattr(torch, name) for name in SAME_NAMES},
    "exponential": torch.exp,
    "exponential_minus_one": torch.expm1,
    "log_plus_one": torch.log1p,
    "logistic": torch.sigmoid,
    "sine": torch.sin,
    "cosine": torch.cos,
    "power": torch.pow,
    "erf_inv": torch.erfinv,
    "polygamma": polygamma,
    "zeta": torch.special.zeta,
    "bessel_i1e": torch.special.i1e,
    "next_after": torch.nextafter,
}
# Where PyTorch's approximations miss by more than the cpu profile allows. docs/systems.md has
# the measured figures.
ULPS = {"sqrt": {"f32": 1, "f64": 1}, "erf": {"f16": 5}}
OPS = {name: on_tensors(at_own_accuracy(function)) for name, function in FUNCTIONS.items()}
