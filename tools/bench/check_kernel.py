"""Times check_kernel on a softmax and on a large product. It needs PyTorch and optruth."""

import statistics
import time
from collections.abc import Callable
from typing import Any

import optruth
import torch


def my_softmax(x: Any) -> Any:
    powers = (x - x.amax(-1, keepdim=True)).exp()
    return powers / powers.sum(-1, keepdim=True)


def seconds(kernel: Callable[..., Any], reference: Callable[..., Any], *inputs: Any) -> float:
    start = time.perf_counter()
    optruth.check_kernel(kernel, reference, *inputs)
    return time.perf_counter() - start


def main() -> None:
    softmax = my_softmax, lambda x: torch.softmax(x, -1), torch.randn(64, 4096)
    print(f"The first call, which warms PyTorch's export: {seconds(*softmax):.1f} s")
    print(f"softmax of [64, 4096]: {statistics.median(seconds(*softmax) for _ in range(5)):.1f} s")
    operands = torch.randn(1024, 1024), torch.randn(1024, 1024)
    print(f"product of two [1024, 1024]: {seconds(torch.matmul, torch.matmul, *operands):.1f} s")


if __name__ == "__main__":
    main()
