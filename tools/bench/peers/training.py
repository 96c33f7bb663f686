"""Whole training steps in PyTorch, with its own indexing ops and with optruth.torch's."""

import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import optruth.torch
import torch
import torch.nn.functional as F
from torch import Tensor, nn

WIDTH = 64
CLASSES = 16
STEPS_FOR_BITS = 20
PLAIN, CSR, OPTRUTH = "PyTorch", "a prebuilt CSR product", "optruth"


@dataclass
class Training:
    parameters: list[Tensor]  # The first is the embeddings.
    loss: Callable[[], Tensor]

    def __post_init__(self) -> None:
        self.optimizer = torch.optim.SGD(self.parameters, lr=0.05)

    def step(self) -> None:
        self.optimizer.zero_grad()
        self.loss().backward()
        self.optimizer.step()

    def weights_after(self, steps: int) -> list[Tensor]:
        for _ in range(steps):
            self.step()
        return [parameter.detach() for parameter in self.parameters]


def _csr_product(nodes: int, sources: Tensor, targets: Tensor) -> Callable[[Tensor], Tensor]:
    """The transposed matrix is built beforehand too, which torch.sparse.mm would do at each step."""
    ones = torch.ones(len(sources))
    forwards, backwards = (
        torch.sparse_coo_tensor(
            torch.stack(ends), ones, (nodes, nodes), check_invariants=False
        ).to_sparse_csr()
        for ends in ((targets, sources), (sources, targets))
    )

    class Product(torch.autograd.Function):  # type: ignore[misc]
        forward = staticmethod(lambda context, x: forwards @ x)
        backward = staticmethod(lambda context, grad: backwards @ grad)

    product: Callable[[Tensor], Tensor] = Product.apply
    return product


def graph_sage(nodes: int, edges: int, system: str) -> Training:
    """Two layers that each take the mean of a node's neighbours, on learned node embeddings."""
    torch.manual_seed(1)
    sources, targets = torch.randint(nodes, (2, edges))
    labels = torch.randint(CLASSES, (nodes,))
    features = torch.randn(nodes, WIDTH, requires_grad=True)
    degrees = torch.bincount(targets, minlength=nodes).clamp(min=1).float()[:, None]
    layers = nn.ModuleList(nn.Linear(WIDTH, n) for n in (WIDTH, WIDTH, CLASSES, CLASSES))

    def with_index_add(x: Tensor) -> Tensor:
        return torch.zeros_like(x).index_add_(0, targets, x.index_select(0, sources))

    def with_optruth(x: Tensor) -> Tensor:
        return optruth.torch.gather_scatter(x.new_zeros(()).expand_as(x), x, sources, targets)

    others = {PLAIN: with_index_add, OPTRUTH: with_optruth}
    total = _csr_product(nodes, sources, targets) if system == CSR else others[system]

    def loss() -> Tensor:
        hidden = (layers[0](features) + layers[1](total(features) / degrees)).relu()
        return F.cross_entropy(layers[2](hidden) + layers[3](total(hidden) / degrees), labels)

    return Training([features, *layers.parameters()], loss)


def bag_model(rows: int, bags: int, mode: str, sparse: bool, system: str) -> Training:
    """A recommender: bags of 1 to 39 rows of a table, and a small network on top."""
    torch.manual_seed(1)
    sizes = torch.randint(1, 40, (bags,))
    offsets, ids = sizes.cumsum(0) - sizes, torch.randint(rows, (int(sizes.sum()),))
    labels = torch.randint(CLASSES, (bags,))
    table = (torch.randn(rows, WIDTH) / 4).requires_grad_()
    top = nn.Sequential(nn.Linear(WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, CLASSES))
    bag: Any = optruth.torch.embedding_bag if system == OPTRUTH else F.embedding_bag

    def loss() -> Tensor:
        return F.cross_entropy(top(bag(ids, table, offsets, mode=mode, sparse=sparse)), labels)

    return Training([table, *top.parameters()], loss)


Model = Callable[[str], Training]


def models() -> Iterator[tuple[str, Model, list[str]]]:
    for nodes, edges in ((1000, 10_000), (50_000, 1_000_000), (100_000, 1_000_000)):
        name = f"GraphSAGE, {edges:,} edges, {nodes:,} nodes"
        yield name, partial(graph_sage, nodes, edges), [OPTRUTH, PLAIN, CSR]
    for rows, bags, mode, sparse in (
        (10_000, 256, "sum", False),
        (100_000, 4096, "sum", False),
        (100_000, 4096, "mean", False),
        (1_000_000, 4096, "sum", True),
    ):
        name = f"{bags:,} bags from {rows:,} rows, {mode}{', sparse gradient' if sparse else ''}"
        yield name, partial(bag_model, rows, bags, mode, sparse), [OPTRUTH, PLAIN]


def _milliseconds(model: Model, systems: list[str], turns: int) -> dict[str, float]:
    trainings = {system: model(system) for system in systems}
    first = [training.weights_after(2) for training in trainings.values()]
    for other in first[1:]:
        torch.testing.assert_close(first[0], other)
    seconds: dict[str, list[float]] = {system: [] for system in systems}
    for _ in range(turns):
        for system, training in trainings.items():
            training.step()
            steps, start = 0, time.perf_counter()
            while (elapsed := time.perf_counter() - start) < 0.05 or steps == 0:
                training.step()
                steps += 1
            seconds[system].append(elapsed / steps)
    return {system: 1e3 * statistics.median(times) for system, times in seconds.items()}


def _has_same_bits(model: Model, trained: slice) -> bool:
    threads, weights = torch.get_num_threads(), []
    for count in (1, 2):
        torch.set_num_threads(count)
        training = model(OPTRUTH)
        training.optimizer.param_groups[0]["params"] = training.parameters[trained]
        weights.append(training.weights_after(STEPS_FOR_BITS))
    torch.set_num_threads(threads)
    return all(map(torch.equal, *weights))


def _same_bits(model: Model) -> str:
    if _has_same_bits(model, slice(None)):
        return "yes"
    # A linear layer's gradient is a sum over the batch, which PyTorch splits among its threads.
    return "with the linear layers frozen" if _has_same_bits(model, slice(1)) else "no"


def table(wanted: Callable[[str], object], turns: int) -> Iterator[str]:
    yield f"| a step, in ms | {OPTRUTH} | {PLAIN} | {CSR} | speed-up | same bits on 1 and 2 threads |"
    yield "| --- " * 6 + "|"
    for name, model, systems in models():
        if not wanted(name):
            continue
        times = _milliseconds(model, systems, turns)
        cells = [f"{times[s]:.3g}" if s in times else "-" for s in (OPTRUTH, PLAIN, CSR)]
        bits = _same_bits(model)
        yield f"| {name} | {' | '.join(cells)} | {times[PLAIN] / times[OPTRUTH]:.2f} | {bits} |"
