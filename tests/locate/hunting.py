import os
import shlex
import subprocess
import sys
from pathlib import Path

import jax
import numpy as np

sys.path.append(str(Path(__file__).parents[1] / "judge"))

from models import MODELS

PROGRAM = Path(os.environ["OPTRUTH_BUILD"]) / "bin/optruth"


def planted(fault):
    script = Path(__file__).with_name("planted_backend.py")
    return f"exec:{shlex.join([sys.executable, str(script)])} {fault}"


def lowered_model(name):
    function, arguments = MODELS[name](np.random.default_rng(0))
    return jax.jit(function, keep_unused=True).lower(*arguments), jax.tree.leaves(arguments)


def command(*arguments, cwd=None):
    environment = os.environ | {"OPTRUTH_PYTHON": sys.executable}
    return subprocess.run(
        [PROGRAM, *map(str, arguments)], cwd=cwd, env=environment, capture_output=True, text=True
    )
