"""Faults that are planted in XLA, in seven small models."""

from pathlib import Path

import optruth
import pytest
from hunting import MODELS, command, lowered_model, planted

# The model, the fault, and the ops of the group that must be named.
HUNTS = [
    ("gpt", "wrong_function tanh", ["tanh"]),
    ("gpt", "when_fused subtract exponential", ["subtract", "exponential"]),
    ("gpt_in_bf16", "coarse_product 12x128", ["dot_general"]),
    ("adam_step", "wrong_function sqrt", ["sqrt"]),
    ("cnn_step", "wrong_pick", ["select_and_scatter"]),
    ("experts", "coarse_product 12x2x20", ["dot_general"]),
    ("graph_network", "overwriting_scatter", ["scatter"]),
    ("decoding_loop", "in_loops rsqrt", ["rsqrt"]),
]


@pytest.mark.parametrize("model, fault, ops", HUNTS)
def test_the_fault_is_named_and_its_cases_replay(model, fault, ops, tmp_path):
    lowered, inputs = lowered_model(model)
    location = optruth.locate(lowered, planted(fault), inputs=inputs, out=tmp_path)
    first = location.first
    assert [each["op"] for each in first["group"]] == ops, location
    line = (tmp_path / "model.stablehlo").read_text().splitlines()[first["line"] - 1]
    assert f"%{first['name']} = " in line and f".{first['op']}" in line
    assert Path(first["source"].rpartition(":")[0]).name == "models.py"
    assert first["shrunk_file"], location
    assert " 0 passed, 2 failed" in command("check", tmp_path, "--backend", planted(fault)).stdout
    assert " 2 passed, 0 failed" in command("check", tmp_path, "--backend", "xla").stdout


@pytest.mark.parametrize("model", MODELS)
def test_nothing_is_found_in_xla(model, tmp_path):
    lowered, inputs = lowered_model(model)
    report = optruth.locate(lowered, "xla", inputs=inputs, out=tmp_path).report
    assert (report["first"], report["warnings"]) == (None, [])
    assert report["counts"]["right"] > 0.97 * sum(report["counts"].values())
