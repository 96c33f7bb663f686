"""A user's script, written against the Python package and the command of 0.2."""

import json
import pickle
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import optruth
import optruth.torch
import pytest
import torch
from ml_dtypes import bfloat16

HERE = Path(__file__).parent
x = np.float32([[1, 2], [3, 4], [5, 6]])

assert optruth.take(x, [-1, 0], axis=0, mode="raise").tolist() == [[5, 6], [1, 2]]
assert optruth.take_along_axis(x, [[1], [0], [1]], axis=1).tolist() == [[2], [3], [6]]
assert optruth.index_add(x, [2, 2], [[10, 10], [100, 100]])[2].tolist() == [115, 116]
assert optruth.segment_sum(x, [1, 0, 1], num_segments=2).tolist() == [[3, 4], [6, 8]]
edges = np.array([0, 2]), np.array([1, 1]), np.float32([2, 10])
assert optruth.gather_scatter(x, x, *edges, combiner="sum")[1].tolist() == [55, 68]
assert pickle.loads(pickle.dumps(optruth.top_k))(x, k=1)[1].tolist() == [[1], [1], [1]]

ones = [np.ones(4096, bfloat16), np.array(0, bfloat16)]
total = {"combiner": "add", "dimensions": [-1]}
assert optruth.reduce(*ones, accumulate_in="f32", **total) == 4096
assert optruth.verify("reduce", ones, np.array(256, bfloat16), profile="cuda", **total) == "exact"
with pytest.raises(AssertionError):
    optruth.verify("reduce", ones, np.array(256, bfloat16), profile=HERE / "profile.yaml", **total)

table = torch.tensor(x, requires_grad=True)
bags = optruth.torch.embedding_bag(torch.tensor([0, 2, 2]), table, torch.tensor([0, 1]), mode="sum")
bags.sum().backward()
assert (bags.tolist(), table.grad.tolist()) == ([[1, 2], [10, 12]], [[1, 1], [0, 0], [2, 2]])
with pytest.raises(IndexError):
    torch.ops.optruth.index_select(table, 0, torch.tensor([3]))


def row_sums(rows):
    return rows.sum(-1)


def short_sums(rows):
    return rows[:, :-1].sum(-1)


report = optruth.check_kernel(row_sums, row_sums, replay=HERE / "short_sums.npz", seed=1)
assert (report.verdict, report.is_deterministic) == ("pass", True)
with pytest.raises(optruth.KernelFailure) as raised:
    optruth.check_kernel(short_sums, row_sums, replay=HERE / "short_sums.npz")
assert raised.value.report.failure.wrong_count > 0

with tempfile.TemporaryDirectory() as folder:
    faulty = "exec:" + shlex.join([sys.executable, str(HERE / "backend.py"), "faulty"])
    inputs = [
        np.linspace(-1, 1, 72, dtype=np.float32).reshape(shape)
        for shape in ((1, 6, 6, 2), (3, 3, 2, 4))
    ] + [np.linspace(-1, 1, 20).reshape(4, 5).astype(bfloat16)]
    first = optruth.locate(HERE / "model.hlo", faulty, inputs=inputs, out=folder).first
    assert (first["op"], first["name"], first["line"]) == ("reverse", "flipped", 14)
    assert Path(first["file"]).exists() and first["group"] and "source" in first

    def command(*arguments):
        return subprocess.run([sys.executable, "-m", "optruth", *map(str, arguments)]).returncode

    merged = Path(folder, "merged.json")
    assert command("merge", HERE / "shard-0.json", HERE / "shard-1.json", "--json", merged) == 1
    cases = [json.loads((HERE / f"shard-{i}.json").read_text())["cases"] for i in (0, 1)]
    assert len(json.loads(merged.read_text())["cases"]) == len(cases[0]) + len(cases[1])
    fuzz = ["fuzz", "--op", "reverse", "--cases", 200, "--backend", faulty, "--out", folder]
    assert command(*fuzz, "--seed", 2, "--known", HERE / "stored/findings") == 0
