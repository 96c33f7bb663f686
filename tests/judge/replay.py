"""Has the program judge answers that were worked out beforehand."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

PROGRAM = Path(os.environ["OPTRUTH_BUILD"]) / "bin/optruth"
BACKEND = Path(__file__).with_name("replaying_backend.py")


def judge(trials, *flags):
    """Each trial is HLO text, its inputs and an answer. Returns the report's cases."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        cases = []
        for number, (text, inputs, answer) in enumerate(trials):
            np.save(folder / f"{number}.npy", answer)
            for place, array in enumerate(inputs):
                np.save(folder / f"{number}-{place}.npy", array)
            files = [{"file": f"{number}-{place}.npy"} for place in range(len(inputs))]
            named = f"{text}\n// {number}.npy"
            cases.append({"name": f"trial/{number}", "hlo": named, "inputs": files})
        (folder / "cases.yaml").write_text(json.dumps({"format": 1, "cases": cases}))
        backend = "exec:" + shlex.join([sys.executable, str(BACKEND)])
        command = [PROGRAM, "check", "cases.yaml", "--backend", backend, "--json", "report.json"]
        run = subprocess.run([*command, *flags], cwd=folder, capture_output=True, text=True)
        assert run.returncode in (0, 1), run.stdout + run.stderr
        return json.loads((folder / "report.json").read_text())["cases"]
