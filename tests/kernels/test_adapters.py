"""An adapter runs where it is aimed, or not at all."""

import os
import subprocess
import sys
from pathlib import Path

PROGRAM = Path(os.environ["OPTRUTH_BUILD"]) / "bin/optruth"


def check(backend):
    command = [PROGRAM, "check", "--backend", backend, "--filter", "gather/*"]
    environment = os.environ | {"OPTRUTH_PYTHON": sys.executable}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


def test_torch_takes_a_device():
    status, output = check("torch:cpu:0")
    assert status == 0 and "torch: 0 passed" not in output
    status, output = check("torch:meta")
    assert status != 0 and "PyTorch cannot use the device 'meta'" in output


def test_onnxruntime_takes_a_provider_and_the_cpu_does_not_answer_for_it():
    status, output = check("onnxruntime:CPUExecutionProvider")
    assert status == 0 and "onnxruntime: 0 passed" not in output
    # It comes with every build, and has none of these ops.
    assert "onnxruntime: 0 passed, 0 failed" in check("onnxruntime:AzureExecutionProvider")[1]
    status, output = check("onnxruntime:Mine")
    assert status != 0 and "has no provider 'Mine'" in output
