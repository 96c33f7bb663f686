"""XLA's answers to everyday programs must pass, and spoiled ones must fail."""

import os

import jax
import numpy as np
import pytest
from everyday_programs import COLUMNS, PROGRAMS, ROWS
from replay import judge

SPOILERS = {
    "junk": lambda a: np.random.default_rng(0).integers(100, 7777, a.shape).astype(a.dtype),
    "zeros": np.zeros_like,
    "nan": lambda a: np.full_like(a, np.nan if a.dtype.kind == "f" else -1),
    "slightly_wrong": lambda a: a * np.float32(1 + 2**-9) if a.dtype.kind == "f" else a + 1,
}


@pytest.fixture(scope="module", params=range(int(os.environ.get("OPTRUTH_FUZZ_SCALE", 1))))
def trials(request):
    generator = np.random.default_rng(request.param)
    x, y = generator.standard_normal((2, ROWS, COLUMNS), np.float32)
    inputs = [x, y, generator.integers(ROWS, size=ROWS, dtype=np.int32)]
    lowered = [jax.jit(f, keep_unused=True).lower(*inputs) for f in PROGRAMS.values()]
    return [(one.as_text("hlo"), inputs, np.asarray(one.compile()(*inputs))) for one in lowered]


def others_than(verdict, cases):
    found = zip(PROGRAMS, cases, strict=True)
    return {name: case for name, case in found if case["verdict"] != verdict}


def test_xlas_answers_pass(trials):
    assert others_than("pass", judge(trials)) == {}


@pytest.mark.parametrize("way", SPOILERS)
def test_spoiled_answers_fail(trials, way):
    spoiled = [(text, inputs, SPOILERS[way](answer)) for text, inputs, answer in trials]
    assert others_than("fail", judge(spoiled)) == {}
