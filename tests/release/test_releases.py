"""Holds this build to each release. A release's folder is written once, and never edited."""

import json
import os
import runpy
from pathlib import Path

import pytest
from surface import python_backend, run, surface

HERE = Path(__file__).parent
PROGRAM = Path(os.environ.get("OPTRUTH_BUILD", HERE.parents[1] / "build")) / "bin/optruth"


@pytest.fixture(params=sorted(path.parent.name for path in HERE.glob("*/surface.json")))
def release(request):
    return HERE / request.param


def check(tmp_path, *arguments):
    report = tmp_path / "report.json"
    status = run(PROGRAM, "check", *arguments, "--json", report).returncode
    return status, json.loads(report.read_text())


def test_nothing_of_its_surface_is_lost(release):
    now = surface(PROGRAM, release)
    for part, released in json.loads((release / "surface.json").read_text()).items():
        assert released, part
        assert set(released) - now[part] == set(), part


@pytest.mark.parametrize("backend", ["interpreter", "cpu"])
def test_its_cases_and_findings_open_whole_and_pass(release, tmp_path, backend):
    status, report = check(tmp_path, release / "stored", "--backend", backend)
    written = sum(path.read_text().count("- name: ") for path in release.glob("stored/**/*.yaml"))
    assert (status, report["input_errors"], report["summary"]["pass"]) == (0, [], written)


def test_its_findings_still_fail_where_they_were_found(release, tmp_path):
    backend = python_backend(release / "backend.py", "faulty")
    status, report = check(tmp_path, release / "stored/findings", "--backend", backend)
    assert (status, {case["verdict"] for case in report["cases"]}) == (1, {"fail"})


def test_its_expectations_excuse_the_faults_and_notice_a_mend(release, tmp_path):
    arguments = [release / "stored", "--expectations", release / "expectations.yaml", "--backend"]
    assert check(tmp_path, *arguments, python_backend(release / "backend.py", "faulty"))[0] == 0
    assert check(tmp_path, *arguments, python_backend(release / "backend.py"))[0] == 1


def test_its_back_end_passes_the_suite(release, tmp_path):
    status, report = check(tmp_path, "--backend", python_backend(release / "backend.py"))
    assert status == 0
    assert report["summary"]["pass"] >= 40


def test_its_script_runs(release):
    runpy.run_path(str(release / "script.py"))


def test_its_exit_statuses_hold(release, tmp_path):
    def answering(answer):
        script = release / "recording_backend.py"
        return ["--backend", python_backend(script, tmp_path / "log", answer)]

    findings = release / "stored/findings"
    faulty = ["--backend", python_backend(release / "backend.py", "faulty")]
    fuzz = [*"fuzz --op reverse --seed 1 --cases 200 --out".split(), tmp_path / "findings"]
    wrong = tmp_path / "wrong.mlir"
    wrong.write_text(
        "func.func @main() { %x = stablehlo.constant dense<1> : tensor<i8>\n"
        "check.expect_eq_const %x, dense<2> : tensor<i8>\n return }"
    )
    for status, arguments in [
        (0, ["--version"]),
        (0, ["ops", "scatter"]),
        (0, ["explain", "scatter/negative-row-is-skipped", "--at", "1,0"]),
        (0, ["extract", release / "model.hlo", "--out", tmp_path / "extracted"]),
        (0, ["export", findings, "--format", "hlo", "--output", tmp_path / "exported"]),
        (0, ["check", findings, "--strict", "--jobs", "2", "--shard", "1/1", "--repeat", "2"]),
        (0, fuzz),
        (1, [*fuzz, *faulty]),
        (1, ["check", findings, *answering("rejected")]),
        (1, ["check", findings, *answering("error")]),
        (1, ["check", findings, "--backend", python_backend(release / "backend.py", "faulty")]),
        (1, ["run", wrong]),
        (2, ["check", findings, *answering("unsupported")]),
        (2, ["check", findings, tmp_path / "missing.yaml"]),
        (2, ["check", findings, "--backend", "exec:false"]),
        (2, ["check", findings, "--max-tensor-bytes", "1"]),
        (2, ["run", release / "model.hlo"]),
        (2, ["check", "--no-such-flag"]),
        (2, []),
    ]:
        assert run(PROGRAM, *arguments).returncode == status, arguments
