"""Elementwise ops, with PyTorch's type promotion."""

import math
from collections.abc import Callable
from functools import partial

import torch

from .._foreign import name_of_type, numpy_type
from .registry import Call, lowers
from .values import Operand, Value, is_float, working_type


def _in_type(call: Call, x: Operand, dtype: str) -> Value:
    return x.to(dtype) if isinstance(x, Value) else call.block.full(x, dtype)


def _operands(call: Call, *operands: Operand) -> list[Value]:
    """In the working type. A scalar goes there without a rounding to the result's."""
    work = working_type(call.dtype)
    return [
        _in_type(call, x.to(call.dtype) if isinstance(x, Value) and x.rank else x, work)
        for x in operands
    ]


def _rounded(call: Call, *operands: Operand) -> list[Value]:
    """For the ops that round even a scalar to the result's type."""
    return [_in_type(call, x, call.dtype).widened() for x in operands]


def _common_type(x: Operand, y: Operand) -> str:
    def stand_in(operand: Operand) -> object:
        if not isinstance(operand, Value):
            return operand
        dtype = getattr(torch, numpy_type(operand.dtype).name)
        return torch.empty([1] * min(operand.rank, 1), dtype=dtype, device="meta")

    return name_of_type(torch.result_type(stand_in(x), stand_in(y)))


def _rounding_op(op: str, call: Call, *operands: Operand) -> Value:
    first, *others = _operands(call, *operands)
    return first.apply(op, *others)


def _exact_op(op: str, call: Call, *operands: Operand) -> Value:
    first, *others = (_in_type(call, x, call.dtype) for x in operands)
    return first.apply(op, *others)


def _to_whole(op: str, call: Call, x: Value) -> Value:
    return x.apply(op) if is_float(x.dtype) else x


def _comparison(direction: str, call: Call, x: Operand, y: Operand) -> Value:
    dtype = _common_type(x, y)
    return _in_type(call, x, dtype).compare(direction, _in_type(call, y, dtype))


def _logical(op: str, call: Call, x: Value, *others: Value) -> Value:
    return x.to("pred").apply(op, *(other.to("pred") for other in others))


_CHLO = "acos acosh asin asinh atan atanh cosh sinh erf erfc lgamma digamma".split()
_TABLES: list[tuple[Callable[..., Value], dict[str, str]]] = [
    (
        _rounding_op,
        {name: name for name in "sqrt rsqrt log tanh tan atan2".split()}
        | {name: f"chlo.{name}" for name in _CHLO}
        | {"mul": "multiply", "exp": "exponential", "expm1": "exponential_minus_one"}
        | {"log1p": "log_plus_one", "sin": "sine", "cos": "cosine", "sigmoid": "logistic"}
        | {"erfinv": "chlo.erf_inv"},
    ),
    (
        _exact_op,
        {"maximum": "maximum", "minimum": "minimum", "neg": "negate"}
        | {f"bitwise_{name}": name for name in ("and", "or", "xor", "not")}
        | {"bitwise_left_shift": "shift_left", "__lshift__": "shift_left"},
    ),
    (_to_whole, {"floor": "floor", "ceil": "ceil", "round.default": "round_nearest_even"}),
    (_comparison, {name: name.upper() for name in "eq ne lt le gt ge".split()}),
    (_logical, {f"logical_{name}": name for name in ("and", "or", "xor", "not")}),
]
for _lowering, _table in _TABLES:
    for _name, _op in _table.items():
        lowers(_name, f"prims.{_name}")(partial(_lowering, _op))


@lowers("add", "prims.add")
def add(call: Call, x: Operand, y: Operand, alpha: float = 1) -> Value:
    a, b = _operands(call, x, y)
    return a + (b if alpha == 1 else b * alpha)


@lowers("sub", "prims.sub")
def subtract(call: Call, x: Operand, y: Operand, alpha: float = 1) -> Value:
    a, b = _operands(call, x, y)
    return a - (b if alpha == 1 else b * alpha)


@lowers("trunc", "prims.trunc")
def truncate(call: Call, x: Value) -> Value:
    return (x < 0).where(x.apply("ceil"), x.apply("floor")) if is_float(x.dtype) else x


def _rest_and_overshoot(a: Value, b: Value) -> tuple[Value, Value]:
    """C's remainder, and whether its quotient is one above the floor."""
    rest = a.apply("remainder", b)
    return rest, rest.differs(0) & (rest < 0).differs(b < 0)


@lowers("fmod", "prims.fmod")
def fmod(call: Call, x: Operand, y: Operand) -> Value:
    a, b = _rounded(call, x, y)
    return a.apply("remainder", b)


@lowers("remainder", "prims.remainder")
def remainder(call: Call, x: Operand, y: Operand) -> Value:
    a, b = _rounded(call, x, y)
    if not is_float(call.dtype):
        call.require(lambda: b.differs(0), "it divides by zero")
    rest, overshoots = _rest_and_overshoot(a, b)
    return overshoots.where(rest + b, rest)


@lowers("div", "prims.div")
def divide(call: Call, x: Operand, y: Operand, rounding_mode: str | None = None) -> Value:
    a, b = _operands(call, x, y)
    if not is_float(call.dtype):
        call.require(lambda: b.differs(0), "it divides by zero")
    if rounding_mode != "floor":
        return truncate(call, (a / b).to(call.dtype)) if rounding_mode else a / b
    rest, overshoots = _rest_and_overshoot(a, b)
    quotient = (a - rest) / b - overshoots.to(a.dtype)
    if not is_float(call.dtype):
        return quotient
    return b.equals(0).where(a / b, quotient.apply("round_nearest_even"))


@lowers("floor_divide")
def floor_divide(call: Call, x: Operand, y: Operand) -> Value:
    return divide(call, x, y, "floor")


@lowers("reciprocal", "prims.reciprocal")
def reciprocal(call: Call, x: Value) -> Value:
    return divide(call, 1, x)


@lowers("pow", "prims.pow")
def power(call: Call, x: Operand, y: Operand) -> Value:
    if isinstance(x, Value) and y in (2, 0.5, -0.5):
        (base,) = _operands(call, x)
        return base * base if y == 2 else base.apply("sqrt" if y == 0.5 else "rsqrt")
    # With the rounding as an op, a kernel may do without it.
    base, exponent = _rounded(call, *_operands(call, x, y))
    return base.apply("power", exponent)


@lowers("exp2", "prims.exp2")
def exp2(call: Call, x: Value) -> Value:
    return _rounding_op("power", call, 2, x)


@lowers("log2", "prims.log2")
def log2(call: Call, x: Value) -> Value:
    return _rounding_op("log", call, x) / math.log(2)


@lowers("log10", "prims.log10")
def log10(call: Call, x: Value) -> Value:
    return _rounding_op("log", call, x) / math.log(10)


@lowers("abs", "prims.abs")
def absolute(call: Call, x: Value) -> Value:
    return x if x.dtype[0] in "up" else x.apply("abs")


@lowers("sign", "prims.sign")
def sign(call: Call, x: Value) -> Value:
    """That of NaN is 0."""
    return x if x.dtype == "pred" else (x < 0).where(-1, (x > 0).to(x.dtype))


@lowers("bitwise_right_shift", "__rshift__")
def shift_right(call: Call, x: Operand, y: Operand) -> Value:
    kind = "arithmetic" if call.dtype[0] == "s" else "logical"
    return _exact_op(f"shift_right_{kind}", call, x, y)


@lowers("relu")
def relu(call: Call, x: Value) -> Value:
    return x.apply("maximum", 0)


@lowers("clamp", "hardtanh")
def clamp(call: Call, x: Value, low: Operand | None, high: Operand | None) -> Value:
    for op, bound in (("maximum", low), ("minimum", high)):
        x = x if bound is None else _exact_op(op, call, x, bound)
    return x


@lowers("where.self", "prims.where")
def where(call: Call, condition: Value, x: Operand, y: Operand) -> Value:
    return condition.to("pred").where(_in_type(call, x, call.dtype), _in_type(call, y, call.dtype))


@lowers("isnan")
def is_nan(call: Call, x: Value) -> Value:
    return x.is_nan()


@lowers("isinf")
def is_infinite(call: Call, x: Value) -> Value:
    return x.apply("abs").equals(math.inf) if is_float(x.dtype) else x.is_nan()


@lowers("prims.signbit")
def sign_bit(call: Call, x: Value) -> Value:
    """That of NaN is taken to be clear."""
    return (
        (x < 0) | (x.equals(0) & (call.block.full(1, x.dtype) / x < 0))
        if is_float(x.dtype)
        else x < 0
    )


def _ignoring_nan(op: str, call: Call, x: Value, y: Value) -> Value:
    return x.is_nan().where(y, y.is_nan().where(x, x.apply(op, y)))


lowers("prims.fmax")(partial(_ignoring_nan, "maximum"))
lowers("prims.fmin")(partial(_ignoring_nan, "minimum"))
