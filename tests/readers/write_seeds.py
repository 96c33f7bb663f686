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


def main(program, folder):
    seeds = {"protocol": [line.encode() for line in LINES], "cases": [], "npy": []}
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
