"""Writes a first corpus for each reader's fuzzer: write_seeds.py PROGRAM FOLDER."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

SOURCE = Path(__file__).parents[2]
LINES = [
    '{"protocol": 1, "name": "a", "version": 1.5, "reads": ["op", "hlo"], "semantics": "xla", '
    '"ops": ["pad"], "dtypes": ["f32"], "index_dtypes": ["s8"], "in_range_indices_only": true, '
    '"validates": false, "flushes_subnormals": ["f32"], "rewrites_nan": [], "ignores_zero_sign": null}',
    '{"id": 1, "outputs": [{"dtype": "s8", "shape": [2], "data": "AQI="}, '
    '{"dtype": "c64", "shape": [0, 3], "data": ""}, {"dtype": "s4", "shape": [], "data": "AQ=="}]}',
    '{"id": 1, "rejected": "\\u00e9"}',
    '{"id": 1, "unsupported": "no", "error": null}',
]
SETTINGS = [
    "format: 1\nexpectations: [{cases: [a/*, b], verdict: [fail], reason: c, flaky: true}]\n"
    "coverage: [{cases: a/*, passed: 2, marks: 6nTGfvAAAAAA}]",
    "format: 1\nbase: cuda\naccumulates_in: {bf16: f32}\nulps: {tanh: {f32: 2.5}}",
    '```hlo\nauto text = R"x(\nHloModule m\n)x"',
    "func.func @a() { return }\n// -----\nfunc.func @main(%x: tensor<2xF32>) { return }",
]


def reports(program):
    """Pairs of shards, with a form feed between them."""
    script = SOURCE / "tests/conformance/switched_backend.py"
    backend = ["--backend", f"exec:{sys.executable} {script} reverse=wrong reshape=crash"]
    for command in ("check --filter re[sv]*/e*", "fuzz --seed 1 --cases 20"):
        with tempfile.TemporaryDirectory() as scratch:
            for shard in "01":
                flags = ["--shard", f"{shard}/2", "--json", shard, *backend]
                line = [Path(program).resolve(), *command.split(), *flags]
                subprocess.run(line, cwd=scratch, check=False, capture_output=True)
            yield b"\f".join(Path(scratch, shard).read_bytes() for shard in "01")


def main(program, folder):
    seeds = {"protocol": [line.encode() for line in LINES], "cases": [], "npy": []}
    seeds["reports"] = list(reports(program))
    seeds["settings"] = [text.encode() for text in SETTINGS]
    for file in sorted((SOURCE / "conformance/cases").rglob("*.yaml")):
        head, *cases = re.split(rb"(?m)^(?= *- name:)", file.read_bytes())
        seeds["cases"] += [head + case for case in cases[::3]]
    for reader, suffix in (("hlo", "hlo"), ("stablehlo", "mlir")):
        with tempfile.TemporaryDirectory() as exported:
            export = [program, "export", "--format", reader, "--output", exported]
            subprocess.run(export, check=True, capture_output=True)
            files = sorted(Path(exported).rglob(f"*.{suffix}"))[::3]
            files += (SOURCE / "tests/jax/dumps").rglob(f"*.{suffix}")
            seeds[reader] = [file.read_bytes() for file in files]
            seeds["npy"] = [
                file.read_bytes() for file in sorted(Path(exported).rglob("*.npy"))[::20]
            ]
    for reader, texts in seeds.items():
        (folder / reader).mkdir(parents=True, exist_ok=True)
        for number, text in enumerate(text for text in texts if len(text) < 8192):
            (folder / reader / f"seed-{number}").write_bytes(text)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
