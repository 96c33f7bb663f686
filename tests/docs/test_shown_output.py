"""Follows each page as a reader would, and compares the output that it shows with the real one.

The steps of a page run in order, in one scratch folder that looks like the root of a clone.

- In a `console` block, each line that starts with `$ ` is run, and must print what follows it.
- A `python` block is run. If a `text` block comes straight after it, it must print that.
- A `diff` block edits the file that its `+++` line names.

shown.py says what `...` matches. With OPTRUTH_UPDATE_DOCS=1, output that no longer matches is
rewritten in the page. Read the diff afterwards, and put `...` in place of whatever may vary.
"""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from shown import ANY, matches, refreshed, steps_of

SOURCE = Path(__file__).parents[2]
BUILD = Path(os.environ.get("OPTRUTH_BUILD", SOURCE / "build")).resolve()
PAGES = [SOURCE / "README.md", *sorted((SOURCE / "docs").glob("*.md"))]


def apply_diff(diff, folder):
    _, header, *lines = diff.splitlines(keepends=True)
    file = folder / header.removeprefix("+++ ").strip()
    old, new = ("".join(x[1:] for x in lines if x[0] != other) for other in "+-")
    assert file.read_text().count(old) == 1, f"{file.name} must have this once:\n{old}"
    file.write_text(file.read_text().replace(old, new))


def output_of(step, folder):
    is_python = step.kind == "python"
    if is_python:
        (folder / "example.py").write_text(step.text)
    path = [BUILD / "bin", Path(sys.executable).parent, os.environ["PATH"]]
    variables = {
        "PATH": os.pathsep.join(map(str, path)),
        "OPTRUTH_PYTHON": sys.executable,
        "TMPDIR": str(folder),
    }
    done = subprocess.run(
        [sys.executable, "example.py"] if is_python else ["bash", "-c", step.text],
        cwd=folder,
        env=os.environ | variables,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=None if is_python else subprocess.STDOUT,
        text=True,
    )
    # A command that catches a fault exits with 1.
    assert done.returncode in ([0] if is_python else [0, 1]), f"line {step.line}:\n{done.stdout}"
    # No page may show a path of this machine.
    return done.stdout.replace(str(folder), ANY).replace(str(SOURCE), ANY)


def follow(page, folder, update=False):
    """Returns a complaint for each output that the page shows wrongly."""
    for name in ("docs", "conformance", "tests"):
        (folder / name).symlink_to(SOURCE / name)
    (folder / "build").symlink_to(BUILD)
    text = page.read_text()
    stale = []
    for step in steps_of(text):
        if step.kind == "diff":
            apply_diff(step.text, folder)
            continue
        real = output_of(step, folder)
        if step.output and not matches(text[step.output], real):
            stale.append((step, real))
    if update and stale:
        assert page.read_text() == text, f"{page.name} was edited while its examples ran"
        for step, real in reversed(stale):
            at = step.output
            text = text[: at.start] + refreshed(text[at], real) + text[at.stop :]
        page.write_text(text)
        return []
    return [
        f"{page.name}:{step.line} shows\n{text[step.output]}but the output is\n{real}"
        for step, real in stale
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_page(page, tmp_path):
    if complaints := follow(page, tmp_path, os.environ.get("OPTRUTH_UPDATE_DOCS") == "1"):
        pytest.fail("\n".join([*complaints, "OPTRUTH_UPDATE_DOCS=1 rewrites it."]), pytrace=False)


@pytest.mark.parametrize(
    "shown, is_right",
    [
        ("one\ncase 17 failed\nthree\n", True),
        ("...\ncase ... failed\n...\n", True),
        ("one\n...\ncase   17 failed\nthree\n...\n", True),
        ("one\ncase 18 failed\nthree\n", False),
        ("one\ncase 17 failed\n", False),
        ("case 17 failed\nthree\n", False),
        ("one...three\n", False),
        ("...\nthree\n...\none\n...\n", False),
        ("", False),
    ],
)
def test_what_matches(shown, is_right):
    real = "one\ncase 17 failed\nthree\n"
    assert matches(shown, real) == is_right
    assert matches(refreshed(shown, real), real)


def test_a_changed_figure_is_rewritten_without_what_was_left_out():
    assert refreshed("...\n17 passed\n", "one\ntwo\n18 passed\n") == "...\n18 passed\n"


def test_wrong_output_fails_and_is_rewritten(tmp_path):
    template = (
        "```console\n$ echo 1; echo case $$; echo {}\n...\ncase ...\n{}\n$ true\n```\n\n"
        "```python\nprint(2 + 2)\n```\n\n```text\n{}\n```\n"
    )
    page = tmp_path / "page.md"
    page.write_text(template.format("right", "wrong", 5))
    for name in ("checked", "updated"):
        (tmp_path / name).mkdir()
    assert len(follow(page, tmp_path / "checked")) == 2
    assert not follow(page, tmp_path / "updated", update=True)
    assert page.read_text() == template.format("right", "right", 4)
