"""Times `optruth locate` on XLA: on ever deeper models, or on a pretrained one.

It needs JAX and optruth, and for a pretrained model also PyTorch and transformers.
"""

import argparse
import resource
import shlex
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
import optruth

PLANTED = Path(__file__).parents[2] / "tests/locate/planted_backend.py"
WIDTH, TOKENS = 128, 32


def timed(model: Any, backend: str, inputs: Any) -> tuple[Any, str]:
    """The peak is that of the largest process so far, which is optruth or the back end."""
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        location = optruth.locate(model, backend, inputs=inputs, out=folder)
        seconds = time.perf_counter() - start
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 2**20
    return (
        location,
        f"{sum(location.report['counts'].values())} ops, {seconds:.1f} s, {peak:.2f} GiB",
    )


def by_depth() -> None:
    import jax

    def network(x: Any, layers: list[Any]) -> Any:
        for weights in layers:
            x = x + jax.nn.gelu(jax.nn.standardize(x) @ weights)
        return x

    random = np.random.default_rng(0)
    for depth in (8, 32, 128, 512):
        layers = list(random.standard_normal((depth, WIDTH, WIDTH), np.float32) / WIDTH)
        x = random.standard_normal((TOKENS, WIDTH), np.float32)
        print(f"depth {depth}: {timed(jax.jit(network).lower(x, layers), 'xla', [x, *layers])[1]}")


def pretrained(name: str, fault: str) -> None:
    import transformers

    model = transformers.AutoModelForCausalLM.from_pretrained(name).eval()
    words = "A compiler may get one op of a whole model wrong, and the numbers drift. " * 3
    tokens = transformers.AutoTokenizer.from_pretrained(name)(words, return_tensors="pt")
    start = time.perf_counter()
    program = optruth.from_torch(model, tokens.input_ids[:, :TOKENS], use_cache=False)
    print(f"from_torch: {time.perf_counter() - start:.1f} s")
    del model
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model.mlir")
        program.save(path)
        del program
        for backend in ("xla", f"exec:{shlex.join([sys.executable, str(PLANTED)])} {fault}"):
            location, figures = timed(path, backend, path.with_suffix(".npz"))
            print(f"{location}{figures}\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", nargs="?", help="such as distilbert/distilgpt2")
    parser.add_argument("--fault", default="coarse_product 32x3072", help=f"of {PLANTED.name}")
    arguments = parser.parse_args()
    pretrained(arguments.model, arguments.fault) if arguments.model else by_depth()
