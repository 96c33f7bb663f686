"""Runs the examples in the README, the docs and --help that show no output, and follows the links.

test_shown_output.py has the examples that show output, and those in Python.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

SOURCE = Path(__file__).parents[2]
PROGRAM = Path(os.environ.get("OPTRUTH_BUILD", SOURCE / "build")) / "bin/optruth"
PAGES = [SOURCE / "README.md", *sorted((SOURCE / "docs").glob("*.md"))]
# These build or install, and tests/package has their like; or they need a cluster.
SET_UP = re.compile(
    r"^(tools/|pip |cmake |cpack |sbatch |cc |c\+\+ |source |python3 (build/gpu-check|-m venv)).*$",
    re.M,
)

MODEL = """
sum { a = f32[] parameter(0)  b = f32[] parameter(1)  ROOT c = f32[] add(a, b) }
ENTRY e {
  x = f32[3] parameter(0)
  i = s32[3] parameter(1)
  ROOT y = f32[3] scatter(x, i, x), update_window_dims={}, inserted_window_dims={0},
    scatter_dims_to_operand_dims={0}, index_vector_dim=1, to_apply=sum
}
"""
BACKEND = f"""#!{sys.executable}
import optruth
from optruth_backend import serve

def run(request):
    results = optruth.scatter(*request.inputs, **request.attrs)
    return results if isinstance(results, tuple) else [results]

serve(run, name="mine", ops=["scatter"], dtypes=["f32", "s32"])
"""
# Long runs are cut short, and a campaign gets a seed and a back end without faults.
WRAPPER = """
optruth() {
  case "$*" in
    check\\ --backend\\ *--filter*) set -- "${@/scatter\\/\\*/scatter/negative-row*}" ;;
    check\\ --backend*) set -- "$@" --filter 'scatter/negative-row*' ;;
    fuzz*) set -- $(sed -E 's/--(seconds|cases) [0-9]+/--cases 48/; s/ --seed [0-9]+//
                            s|--backend xla|--backend exec:./mine|' <<<"$*") --seed 1 ;;
    merge*) for i in 0 1; do "$PROGRAM" fuzz --seed 1 --cases 9 --shard $i/2 --json shard-$i.json; done
      set -- $@ ;;
  esac
  "$PROGRAM" "$@"
}
"""


def blocks(language):
    return [
        pytest.param(text, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, text in enumerate(
            re.findall(f"```{language}\n(.*?)```", page.read_text(), re.S)
        )
    ]


def help_examples():
    commands = subprocess.check_output([PROGRAM, "--help"], text=True).partition("Subcommands:")[2]
    return re.findall(r"^  (\w+)", commands, re.M)


@pytest.fixture
def run(tmp_path):
    """Runs a script among the files that the examples name."""
    (tmp_path / "model.hlo").write_text(MODEL)
    np.save(tmp_path / "x.npy", np.float32([1, 2, 3]))
    np.save(tmp_path / "indices.npy", np.int32([2, 2, -1]))
    (tmp_path / "mine").write_text(BACKEND)
    (tmp_path / "mine").chmod(0o755)
    (tmp_path / "venv").symlink_to(sys.prefix)
    (tmp_path / "findings").mkdir()
    (tmp_path / "known-faults").mkdir()
    case = re.search("```yaml\n(.*?)```", (SOURCE / "docs/cases.md").read_text(), re.S)[1]
    (tmp_path / "findings/scatter-1-27.yaml").write_text(case)

    def run_script(script):
        variables = {
            "PROGRAM": PROGRAM,
            "OPTRUTH_PYTHON": sys.executable,
            "SLURM_ARRAY_TASK_ID": "3",
        }
        script = WRAPPER + script.replace("build/bin/optruth", "optruth")
        subprocess.run(
            ["bash", "-exc", script], cwd=tmp_path, env=os.environ | variables, check=True
        )

    return run_script


@pytest.mark.parametrize("text", [b for b in blocks("sh") if SET_UP.sub("", b.values[0]).strip()])
def test_commands(run, text):
    run(SET_UP.sub("", text))


@pytest.mark.parametrize("command", help_examples())
def test_help(run, command):
    text = subprocess.check_output([PROGRAM, command, "--help"], text=True)
    example = text.partition("Example:\n")[2].strip()
    assert example.startswith(f"optruth {command} ")
    run(example)


@pytest.mark.parametrize("text", blocks("yaml"))
def test_files(run, tmp_path, text):
    (tmp_path / "f.yaml").write_text(text)
    flag = "--expectations" if "expectations:" in text else "--profile" if "base:" in text else ""
    run("optruth check " + (f"--filter 'pad/*' {flag} f.yaml" if flag else "f.yaml"))


@pytest.mark.parametrize(
    "name, main", [("library", "consumer/main.cc"), ("c", "c_consumer/main.c")]
)
def test_a_page_shows_the_project_that_the_package_tests_build(name, main):
    page = (SOURCE / f"docs/{name}.md").read_text()
    example = (SOURCE / "docs/examples" / main).parent
    assert (SOURCE / "docs/examples" / main).read_text() in page
    for block in re.findall("```cmake\n(.*?)```", page, re.S):
        for line in block.splitlines():
            assert line in (example / "CMakeLists.txt").read_text()


@pytest.mark.parametrize(
    "page", [*PAGES, *(SOURCE / "docs/faults").glob("*.md")], ids=lambda p: p.stem
)
def test_links(page):
    prose = re.sub("```.*?```|`.*?`", "", page.read_text(), flags=re.S)
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
