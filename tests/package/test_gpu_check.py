"""The GPU check, on the CPU's stand-in."""

import re
import shutil
import subprocess
import sys
import tarfile

import pytest
from conftest import BUILD, SOURCE

pytestmark = pytest.mark.skipif(
    BUILD != SOURCE / "build" or not (BUILD / "bin/optruth_cuda_tests").exists(),
    reason="pack takes the CUDA kernels from build/",
)


@pytest.fixture(scope="module")
def packed():
    subprocess.run([SOURCE / "tools/gpu/pack", "--no-build"], check=True)
    return BUILD / "gpu-check"


def check(folder, out, *arguments):
    command = [sys.executable, folder / "check.py", "--backend", "cuda-host", "--out", out]
    done = subprocess.run([*command, *arguments], text=True, stdout=subprocess.PIPE)
    return done.returncode, done.stdout


def test_stages_run_apart_and_add_to_a_few_files(packed, tmp_path):
    assert (
        check(packed, tmp_path, "suite", "recovery", "--filter", "gather/*", "--no-graphs")[0] == 0
    )
    assert check(packed, tmp_path, "fuzz", "--fuzz-seconds", "1")[0] == 0
    assert (tmp_path / "table.md").read_text().count("| passed |") == 3
    assert {file.name for file in tmp_path.iterdir()} == {"table.md", "log.txt", "findings.tar.gz"}
    with tarfile.open(tmp_path / "findings.tar.gz") as archive:
        assert "findings/suite.json" in archive.getnames()


def test_a_failure_shows_its_tail(packed, tmp_path, monkeypatch):
    monkeypatch.setenv("OPTRUTH_CUDA_PLANT_FAULT", "f32[2,2]")
    status, printed = check(packed, tmp_path, "suite", "--filter", "scatter/*")
    assert status == 1 and "illegal memory access" in printed and "| FAILED |" in printed


def test_a_workload_that_raises_costs_only_itself(packed, tmp_path):
    folder = shutil.copytree(packed, tmp_path / "check")
    listed = folder / "listed.py"
    listed.write_text(listed.read_text().replace("partial(gather, rows())", "lambda: 1 / 0"))
    status, printed = check(folder, tmp_path / "out", "benchmark")
    assert status == 1 and "ZeroDivisionError" in printed
    assert (
        re.findall(r"(passed|FAILED) \|\n", printed) == ["passed"] * 7 + ["FAILED"] + ["passed"] * 6
    )


def test_the_sweep_compares_every_contender_and_names_one_that_differs(packed, tmp_path):
    folder = shutil.copytree(packed, tmp_path / "check")
    indexing = folder / "indexing.py"
    indexing.write_text(
        indexing.read_text().replace('"combiner": combiner', '"combiner": "subtract"')
    )
    status, printed = check(folder, tmp_path / "out", "sweep", "--draws", "7")
    assert status == 1 and "differs from PyTorch: canonical, any order | FAILED" in printed
    assert printed.count("contenders agree | passed") == 6
