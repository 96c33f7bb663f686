import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import opinfo
import optruth
import pytest
import torch
from optruth._aten.registry import LOWERINGS
from optruth._kernels.arrays import to_numpy
from torch.nn import functional as F

PROGRAM = Path(os.environ["OPTRUTH_BUILD"]) / "bin/optruth"
# The indexing family and the layers of models. Others are drawn beside them.
ALWAYS = (
    """__getitem__ index_put index_add index_select index_copy index_reduce.mean gather scatter
scatter_add scatter_reduce.amax scatter_reduce.mean topk sort argmax cumsum addmm softmax
div.floor_rounding""".split()
    + [
        f"nn.functional.{name}"
        for name in """embedding embedding_bag pad.reflect pad.replicate pad.constant max_pool2d
    avg_pool2d adaptive_avg_pool2d adaptive_max_pool2d conv2d conv_transpose2d layer_norm
    batch_norm scaled_dot_product_attention gelu cross_entropy""".split()
    ]
)
DRAWN = np.random.default_rng(0).choice(sorted(set(opinfo.OPS) - set(ALWAYS)), 30, replace=False)


def kinds_of(name, mode, most):
    outcomes = opinfo.compare(name, mode, most)
    assert [why for kind, why, _ in outcomes if kind == "differs"] == []
    return {kind for kind, _, _ in outcomes}


@pytest.mark.parametrize("number, name", list(enumerate(ALWAYS)), ids=ALWAYS)
def test_a_lowering_agrees_with_pytorch(number, name):
    assert "agrees" in kinds_of(name, ("f32", "bf16", "f16")[number % 3], 4)
    kinds_of(name, "gradient", 2)


@pytest.mark.parametrize("name", DRAWN)
def test_another_op_agrees_or_is_refused(name):
    for mode in ("f32", "s64"):
        kinds_of(name, mode, 3)


@pytest.mark.parametrize("name, wrong", [("cumsum", "aten.cumprod"), ("amax", "aten.amin")])
def test_a_wrong_lowering_would_be_seen(name, wrong, monkeypatch):
    monkeypatch.setitem(LOWERINGS, f"aten.{name}", LOWERINGS[wrong])
    assert "differs" in {kind for kind, _, _ in opinfo.compare(name, "f32", 6)}


def results_of(program, folder, *options):
    program.save(folder / "model.mlir")
    command = ["run", "model.mlir", "--inputs", "model.npz", "--output", "out", *options]
    environment = os.environ | {"OPTRUTH_PYTHON": sys.executable}
    subprocess.run([PROGRAM, *command], cwd=folder, env=environment, check=True)
    return [np.load(path) for path in sorted((folder / "out").iterdir())]


def test_16_bit_ops_compute_in_f32_and_round_once(tmp_path):
    def function(ones, index, x):
        return ones.sum(), ones.cumsum(0)[-1], x.index_add(0, index, ones)[0], (x + 250) * 1.005

    inputs = torch.ones(1000).bfloat16(), torch.zeros(1000).long(), torch.zeros(1).bfloat16()
    results = results_of(optruth.from_torch(function, *inputs), tmp_path)
    # The product is 251.25. With the factor rounded to bf16, as 1.0078125, it would be 252.
    assert [x.view(to_numpy(inputs[0]).dtype).item() for x in results] == [1000, 1000, 1000, 251]


class Model(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.tokens = torch.nn.Embedding(20, 16)
        self.block = torch.nn.TransformerEncoderLayer(16, 2, 32, batch_first=True)
        self.image = torch.nn.Conv2d(2, 4, 3, padding=1, padding_mode="reflect", groups=2)

    def forward(self, tokens, image):
        pooled = F.avg_pool2d(F.max_pool2d(self.image(image), 3, 2, 1), 2, ceil_mode=True)
        return self.block(self.tokens(tokens)).log_softmax(-1).topk(3)[0], pooled.cumsum(-1)


def model_and_inputs():
    return Model().eval(), (torch.randint(20, (2, 5)), torch.randn(2, 2, 9, 9))


@pytest.mark.parametrize("backend", ["interpreter", "xla"])
def test_a_written_model_runs(backend, tmp_path):
    model, inputs = model_and_inputs()
    program = optruth.from_torch(model, *inputs)
    assert any(name.endswith("tokens_weight") for name in program.inputs)
    assert f'"{__file__}":' in program.text
    results = results_of(program, tmp_path, "--backend", backend)
    for result, expected in zip(results, model(*inputs), strict=True):
        np.testing.assert_allclose(result, to_numpy(expected), atol=1e-5)


@pytest.mark.parametrize("is_dynamic", [False, True])
def test_the_command_takes_a_pt2_file(is_dynamic, tmp_path):
    model, inputs = model_and_inputs()
    shapes = [None, {0: torch.export.Dim("batch")}] if is_dynamic else None
    torch.export.save(torch.export.export(model, inputs, dynamic_shapes=shapes), tmp_path / "m.pt2")
    command = [sys.executable, "-m", "optruth"]
    subprocess.run([*command, "run", "m.pt2", "--output", "out"], cwd=tmp_path, check=True)
    result = np.load(sorted((tmp_path / "out").iterdir())[1])
    np.testing.assert_allclose(result, to_numpy(model(*inputs)[1]), atol=1e-5)
    if not is_dynamic:
        subprocess.run([*command, "extract", "m.pt2", "--out", "cases"], cwd=tmp_path, check=True)
        assert "op: gather" in (tmp_path / "cases/m.yaml").read_text()
        optruth.check_kernel(model, tmp_path / "m.pt2", *inputs)


def test_what_cannot_be_written_is_named(tmp_path):
    with pytest.raises(optruth.Error, match="aten.median.default, aten.nonzero.default") as raised:
        optruth.from_torch(lambda x: (x.nonzero(), x.median()), torch.ones(3))
    assert raised.value.kind == "unsupported"
    (tmp_path / "text.pt2").write_text("weights")
    with pytest.raises(optruth.Error, match="is not an archive that torch.export.save wrote"):
        optruth.from_torch(tmp_path / "text.pt2")
