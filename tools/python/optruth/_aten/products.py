"""Matrix products and convolutions. Those of 16-bit operands add in f32."""

from collections.abc import Sequence
from dataclasses import dataclass

from .folds import Window, reduce
from .pools import per_axis
from .registry import Call, lowers
from .values import Shape, Value, integers, pairs, working_type


@lowers("mm", "bmm", "_int_mm")
def product(call: Call, x: Value, y: Value, *_: object) -> Value:
    batch = "lhs_batching_dimensions = [0], rhs_batching_dimensions = [0], " * (x.rank - 2)
    depth = (
        f"lhs_contracting_dimensions = [{x.rank - 1}], rhs_contracting_dimensions = [{y.rank - 2}]"
    )
    return call.block.emit(
        "dot_general",
        [x, y],
        (working_type(call.dtype), (*x.shape[:-1], y.shape[-1])),
        dot_dimension_numbers=f"#stablehlo.dot<{batch}{depth}>",
    )


@lowers("addmm.default", "baddbmm.default", "addbmm.default")
def add_product(call: Call, bias: Value, x: Value, y: Value, beta: float, alpha: float) -> Value:
    total = reduce(product(call, x, y), "add", range(x.rank - len(call.shape)))
    total = total if alpha == 1 else total * alpha
    if beta == 0:
        return total
    return total + (bias.widened() if beta == 1 else bias.widened() * beta)


@dataclass
class _Convolution:
    """One that is not transposed, as a product of its input, its kernel and its output."""

    strides: list[int]
    lows: list[int]
    dilations: list[int]
    groups: int

    def output(self, x: Value, kernel: Value, shape: Shape) -> Value:
        windows = map(Window, kernel.shape[2:], shape[2:], self.strides, self.lows, self.dilations)
        return self._emit(x, kernel, shape, list(windows))

    def input(self, output: Value, kernel: Value, shape: Shape) -> Value:
        features, each, *taps = kernel.shape
        grouped = kernel.reshape((self.groups, features // self.groups, each, *taps))
        swapped = grouped.transpose([0, 2, 1, *range(3, grouped.rank)])
        mirrored = swapped.reshape((shape[1], features // self.groups, *taps))
        windows = [
            Window(size, count, 1, (size - 1) * step - low, step)
            for size, count, low, step in zip(
                taps, shape[2:], self.lows, self.dilations, strict=True
            )
        ]
        mirrored = mirrored.reverse(range(2, kernel.rank))
        return self._emit(output, mirrored, shape, windows, self.strides)

    def kernel(self, x: Value, output: Value, shape: Shape) -> Value:
        windows = map(Window, output.shape[2:], shape[2:], self.dilations, self.lows, self.strides)
        return self._emit(x, output, shape, list(windows), sums_batch=True)

    def _emit(
        self,
        lhs: Value,
        rhs: Value,
        shape: Shape,
        windows: list[Window],
        spacings: Sequence[int] = (),
        sums_batch: bool = False,
    ) -> Value:
        dtype = working_type(lhs.dtype)
        if lhs.size == 0 or rhs.size == 0 or 0 in shape:
            return lhs.block.full(0, dtype, shape)
        spacings = spacings or [1] * len(windows)
        extents = [(n - 1) * step + 1 for n, step in zip(lhs.shape[2:], spacings, strict=True)]
        space = ", ".join(map(str, range(len(windows))))
        data, taps = ("f, b", "i, o") if sums_batch else ("b, f", "o, i")
        layout = f"[{data}, {space}]x[{taps}, {space}]->[{data}, {space}]"
        return lhs.block.emit(
            "convolution",
            [lhs, rhs],
            (dtype, shape),
            dimension_numbers=f"#stablehlo.conv<{layout}>",
            window_strides=integers(each.stride for each in windows),
            padding=pairs([each.padding(n) for each, n in zip(windows, extents, strict=True)]),
            lhs_dilation=integers(spacings),
            rhs_dilation=integers(each.dilation for each in windows),
            feature_group_count=f"{1 if sums_batch else self.groups} : i64",
            batch_group_count=f"{self.groups if sums_batch else 1} : i64",
        )


def _convolution(x: Value, settings: Sequence[list[int]], groups: int) -> _Convolution:
    strides, lows, dilations = (per_axis(each, x.rank - 2) for each in settings)
    return _Convolution(strides, lows, dilations, groups)


@lowers("convolution")
def convolution(
    call: Call,
    x: Value,
    kernel: Value,
    bias: Value | None,
    strides: list[int],
    lows: list[int],
    dilations: list[int],
    is_transposed: bool,
    _output_padding: list[int],
    groups: int,
) -> Value:
    form = _convolution(x, (strides, lows, dilations), groups)
    sums = (form.input if is_transposed else form.output)(x, kernel, call.shape)
    return sums if bias is None else sums + bias.widened().broadcast(call.shape, [1])


@lowers("convolution_backward")
def convolution_backward(
    call: Call,
    gradient: Value,
    x: Value,
    kernel: Value,
    _bias_shape: list[int] | None,
    strides: list[int],
    lows: list[int],
    dilations: list[int],
    is_transposed: bool,
    _output_padding: list[int],
    groups: int,
    wanted: list[bool],
) -> list[Value | None]:
    form = _convolution(x, (strides, lows, dilations), groups)
    of_input = form.output if is_transposed else form.input
    ends = (gradient, x) if is_transposed else (x, gradient)
    return [
        of_input(gradient, kernel, x.shape) if wanted[0] else None,
        form.kernel(*ends, kernel.shape) if wanted[1] else None,
        reduce(gradient.widened(), "add", [0, *range(2, x.rank)]) if wanted[2] else None,
    ]
