"""max_pool2d. Its primitives take images as [N, H, W, C], so an NCHW plane is one with C = 1."""

import operator
from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from . import _kernels
from ._library import BatchAxes, Gradients, batch_first, composite, primitive, reshaped, zeros
from ._take_put import add_at, take

Pair = int | Sequence[int]
_WINDOWS = "int[2] size, int[2] stride, int[2] padding, int[2] dilation, bool ceil_mode"


class Windows(NamedTuple):
    size: Sequence[int]
    stride: Sequence[int]
    padding: Sequence[int]
    dilation: Sequence[int]
    ceil_mode: bool

    def span(self, axis: int) -> int:
        return (self.size[axis] - 1) * self.dilation[axis] + 1

    def along(self, axis: int, extent: int) -> int:
        stride, low = self.stride[axis], self.padding[axis]
        room = extent + 2 * low - self.span(axis)
        if not self.ceil_mode:
            return room // stride + 1
        # The last window must start before the padding at the end.
        last = (room + stride - 1) // stride
        return last if last * stride >= extent + low else last + 1

    def result_extents(self, images: Tensor) -> tuple[int, ...]:
        number, height, width, channels = images.shape
        return number, self.along(0, height), self.along(1, width), channels

    def run(self, op: str, images: Tensor, *others: Tensor, **attributes: Any) -> Tensor:
        """Without a channel axis of extent 1, which would hide long lines from the kernels."""
        rank = 3 if images.size(3) == 1 else 4
        padding = []
        for axis, extent in enumerate(images.shape[1:3]):
            reach = (self.along(axis, extent) - 1) * self.stride[axis] + self.span(axis)
            padding.append((self.padding[axis], max(reach - self.padding[axis] - extent, 0)))
        if op == "reduce_window":
            attributes["window_dilations"] = (1, *self.dilation, 1)[:rank]
        result = _kernels.run(
            op,
            *(tensor.squeeze(3) if tensor.dim() else tensor for tensor in (images, *others)),
            window_dimensions=(1, *self.size, 1)[:rank],
            window_strides=(1, *self.stride, 1)[:rank],
            padding=((0, 0), *padding, (0, 0))[:rank],
            **attributes,
        )
        # A view of the result would not be a tensor of its own to autograd.
        return result if rank == 4 else result.unsqueeze_(3)

    def winners(self, images: Tensor) -> tuple[Tensor, Tensor]:
        """The places that PyTorch's own kernel picks, and which windows hold an element at all."""
        pool = torch.nn.functional.max_pool2d_with_indices
        places = pool(images.detach().permute(0, 3, 1, 2), *self)[1].flatten(2).transpose(1, 2)
        plane = torch.ones(1, *images.shape[1:3], device=images.device)
        is_filled = pool(plane, *self)[0].reshape(1, -1, 1) > 0
        return places * is_filled, is_filled

    def pick(self, values: Tensor, images: Tensor) -> Tensor:
        places, is_filled = self.winners(images)
        picked = torch.where(is_filled, take(values.flatten(1, 2), 1, places), 0)
        return picked.reshape(self.result_extents(images))

    def spread(self, grad: Tensor, images: Tensor) -> Tensor:
        places, is_filled = self.winners(images)
        terms = torch.where(is_filled, grad.flatten(1, 2), 0)
        start = zeros(grad, images.shape).flatten(1, 2)
        return add_at(start, 1, places, terms).reshape(images.shape)


def _each_image(op: Any, size: int, axes: BatchAxes, tensors: list[Tensor], windows: Any) -> Tensor:
    batches = [batch_first(tensor, axis, size) for tensor, axis in zip(tensors, axes, strict=False)]
    result: Tensor = op(*(batch.flatten(0, 1) for batch in batches), *windows)
    return result.unflatten(0, batches[0].shape[:2])


class _PoolRules:
    @staticmethod
    def run(images: Tensor, *windows: Any) -> Tensor:
        lowest = images.new_full((), _kernels.identity("amax", images.dtype))
        return Windows(*windows).run("reduce_window", images, lowest, combiner="maximum")

    @staticmethod
    def fake(images: Tensor, *windows: Any) -> Tensor:
        return images.new_empty(Windows(*windows).result_extents(images))

    @staticmethod
    def batched(size: int, axes: BatchAxes, images: Tensor, *windows: Any) -> Tensor:
        return _each_image(_pool, size, axes, [images], windows)

    @staticmethod
    def keep(result: Tensor, images: Tensor, *windows: Any) -> Any:
        return [images], windows

    @staticmethod
    def backward(grad: Tensor, needs: Any, images: Tensor, *windows: Any) -> Gradients:
        return (_pool_gradient(grad, images.detach(), *windows),)

    @staticmethod
    def tangent(tangents: Any, images: Tensor, *windows: Any) -> Tensor:
        return Windows(*windows).pick(tangents[0], images)


_pool = primitive(f"_pool(Tensor images, {_WINDOWS})", _PoolRules)


class _PoolGradientRules:
    @staticmethod
    def run(grad: Tensor, images: Tensor, *settings: Any) -> Tensor:
        windows, zero = Windows(*settings), images.new_zeros(())
        # select_and_scatter has no dilation, and lets a later element take the place of a NaN.
        largest = _kernels.run("reduce", images, zero, combiner="maximum", dimensions=(0, 1, 2, 3))
        if max(windows.dilation) > 1 or largest.isnan():
            return windows.spread(grad, images).contiguous().detach()
        overlaps = any(n > step for n, step in zip(windows.size, windows.stride, strict=True))
        if overlaps and grad.dtype in _kernels.NARROW_FLOATS:
            wide = windows.run("select_and_scatter", images.float(), grad.float(), zero.float())
            return wide.to(grad.dtype)
        return windows.run("select_and_scatter", images, grad, zero)

    @staticmethod
    def fake(grad: Tensor, images: Tensor, *windows: Any) -> Tensor:
        return images.new_empty(images.shape)

    @staticmethod
    def batched(size: int, axes: BatchAxes, grad: Tensor, images: Tensor, *windows: Any) -> Tensor:
        return _each_image(_pool_gradient, size, axes, [grad, images], windows)

    @staticmethod
    def keep(result: Tensor, grad: Tensor, images: Tensor, *windows: Any) -> Any:
        return [images], windows

    @staticmethod
    def backward(grad: Tensor, needs: Any, images: Tensor, *windows: Any) -> Gradients:
        return (Windows(*windows).pick(grad, images),)

    @staticmethod
    def tangent(tangents: Any, images: Tensor, *windows: Any) -> Tensor:
        return _pool_gradient(tangents[0], images, *windows)


_pool_gradient = primitive(
    f"_pool_gradient(Tensor grad, Tensor images, {_WINDOWS})", _PoolGradientRules
)


def _numbers(value: Any) -> list[int]:
    """Plain ones, though torch.compile may have made them symbols."""
    return [
        operator.index(each) for each in (value if isinstance(value, list | tuple) else [value])
    ]


def _pair(name: str, value: Pair, least: int) -> list[int]:
    values = _numbers(value)
    if len(values) not in (1, 2) or min(values) < least:
        raise RuntimeError(f"max_pool2d(): {name} must be 1 or 2 ints of {least} or more: {value}")
    return [values[0], values[-1]]


def _checked(
    input: Tensor, size: Pair, stride: Pair, padding: Pair, dilation: Pair, ceil_mode: bool
) -> Windows:
    windows = Windows(
        _pair("kernel_size", size, 1),
        _pair("stride", stride or size, 1),
        _pair("padding", padding, 0),
        _pair("dilation", dilation, 1),
        ceil_mode,
    )
    shape = list(input.shape)
    if input.dim() not in (3, 4) or any(extent == 0 for extent in shape[-3:]):
        raise RuntimeError(f"max_pool2d(): input must be 3-D or 4-D images, not of shape {shape}")
    if input.is_complex() or input.dtype == torch.bool:
        raise NotImplementedError(f"max_pool2d(): {input.dtype} has no maximum")
    for axis in range(2):
        if windows.padding[axis] > windows.size[axis] // 2:
            raise RuntimeError(f"max_pool2d(): padding {padding} is over half of the kernel {size}")
        if windows.along(axis, shape[axis - 2]) < 1:
            raise RuntimeError(f"max_pool2d(): the kernel {size} does not fit input of {shape}")
    return windows


@composite(
    "max_pool2d(Tensor self, int[2] kernel_size, int[2] stride=[], int[2] padding=0, "
    "int[2] dilation=1, bool ceil_mode=False)"
)
def _max_pool2d(
    input: Tensor,
    size: Pair,
    stride: Pair = (),
    padding: Pair = 0,
    dilation: Pair = 1,
    ceil_mode: bool = False,
) -> Tensor:
    windows = _checked(input, size, stride, padding, dilation, ceil_mode)
    if input.dim() == 4 and input.stride(1) == 1 and input.stride(3) > 1:
        return _pool(input.permute(0, 2, 3, 1), *windows).transpose_(1, 3).transpose_(2, 3)
    pooled = _pool(input.flatten(0, -3).unsqueeze(3), *windows)
    return reshaped(pooled, (*input.shape[:-2], *pooled.shape[1:3]))


def max_pool2d(
    input: Tensor,
    kernel_size: Pair,
    stride: Pair | None = None,
    padding: Pair = 0,
    dilation: Pair = 1,
    ceil_mode: bool = False,
    return_indices: bool = False,
) -> Any:
    """As `torch.nn.functional.max_pool2d`. A NaN wins its window, and takes the gradient."""
    sizes = (kernel_size, () if stride is None else stride, padding, dilation)
    windows = (*[_numbers(each) for each in sizes], ceil_mode)
    values = _max_pool2d(input, *windows)
    if not return_indices:
        return values
    return values, torch.ops.aten.max_pool2d_with_indices(input.detach(), *windows)[1]
