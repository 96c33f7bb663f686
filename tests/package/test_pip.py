"""pip in a fresh environment."""

import os
import re
import sys
import zipfile

import pytest

TYPED = """\
import numpy as np
import optruth

x = np.ones(2)
optruth.reference.nd4j.unstack(x, axis=0)[0]
optruth.verify("concatenate", [x], optruth.concatenate(x, dimension=0, out=None), dimension=0)
optruth.set_threads(1)
optruth.concatenate(x, dimension="0")
optruth.nd4j.stack(x, axes=0)
"""


def check_installation(shell, tmp_path):
    (tmp_path / "typed.py").write_text(TYPED)
    printed = shell(
        """
        venv/bin/python -c 'import optruth; print(optruth.reverse([1, 2], dimensions=[0]))'
        venv/bin/optruth check --filter 'scatter/*'
        venv/bin/optruth check --filter 'concatenate/*' \
          --backend "exec:venv/bin/python '$SOURCE/docs/examples/backend.py'"
        venv/bin/optruth check --backend torch || true
        "$PYTHON" -m mypy --strict --python-executable venv/bin/python typed.py || true
        """,
        PYTHON=sys.executable,
    )
    assert printed.startswith("[2 1]\n")
    assert len(re.findall(r"[1-9]\d+ pass", printed)) == 2
    assert f"{tmp_path}/venv/bin/python" in printed and "-m pip install torch" in printed
    assert re.findall(r"^(\S+):(\d+): error", printed, re.M) == [
        ("typed.py", "8"),
        ("typed.py", "9"),
    ]


# Beside the main build, and with its options, so that ccache has nearly everything.
BUILD_WHEEL = """
trap 'rm -rf "$BUILD-pip"' EXIT
SKBUILD_BUILD_DIR="$BUILD-pip" "$SOURCE/tools/wheel" dist \
  --config-settings cmake.args="-D$(grep ^OPTRUTH_WERROR: "$BUILD/CMakeCache.txt")"
"""
SYSTEM_LIBRARIES = {"libc", "libm", "libstdc++", "libgcc_s", "libz"}


def test_from_the_folder(shell, tmp_path):
    shell(
        """
        "$PYTHON" -m venv venv
        trap 'rm -rf "$BUILD-pip"' EXIT
        CXX=c++ venv/bin/pip install "$SOURCE" --config-settings build-dir="$BUILD-pip" \
          --config-settings cmake.args="-D$(grep ^OPTRUTH_WERROR: "$BUILD/CMakeCache.txt")"
        """,
        PYTHON=sys.executable,
    )
    check_installation(shell, tmp_path)


def test_the_wheel_carries_its_libraries_and_their_notices(shell, tmp_path):
    shell(
        BUILD_WHEEL + '"$PYTHON" -m venv venv; venv/bin/pip install dist/*manylinux*.whl',
        PYTHON=sys.executable,
    )
    check_installation(shell, tmp_path)
    loaded = shell("cd venv/lib/*/site-packages/optruth; ldd bin/optruth _core*.so")
    assert set(re.findall(r"(\S+)\.so\S* => (?!\S*optruth\.libs)", loaded)) <= SYSTEM_LIBRARIES
    with zipfile.ZipFile(*(tmp_path / "dist").iterdir()) as wheel:
        (index,) = (name for name in wheel.namelist() if name.endswith("third-party/README.txt"))
        for package in ("libtbb12", "libmpfr6", "libhwy1", "libeigen3-dev", "nanobind"):
            assert package in wheel.read(index).decode()
            assert b"Copyright" in wheel.read(index.replace("README", package))


@pytest.mark.skipif(not os.environ.get("OPTRUTH_SLOW_TESTS"), reason="it installs Debian, as root")
def test_the_wheel_in_a_debian_that_has_only_python(shell):
    printed = shell(
        BUILD_WHEEL
        + """
        "$PYTHON" -m pip download --quiet --dest dist dist/*.whl
        debootstrap --variant=minbase --include=python3-venv bookworm root >/dev/null
        cp -r dist root
        unshare --mount --pid --fork --root=root --mount-proc env -i PATH=/usr/bin sh -ec '
          python3 -m venv /venv; /venv/bin/pip install -q --no-index --find-links /dist optruth
          /venv/bin/optruth check
          /venv/bin/python -c "import optruth; print(optruth.take([5, 6], [-1]))"'
        """,
        PYTHON=sys.executable,
    )
    assert re.search(r"(?s)\d{4} pass.*\[6\]\n$", printed)


@pytest.mark.skipif(not os.environ.get("OPTRUTH_SLOW_TESTS"), reason="it compiles everything again")
def test_from_git_with_an_extra(shell, repository, tmp_path):
    shell(
        '"$PYTHON" -m venv venv; venv/bin/pip install "git+$URL"\n'
        'venv/bin/pip install "optruth[stablehlo]"\n'
        "venv/bin/optruth check --backend stablehlo --filter scatter/negative-row-is-skipped",
        PYTHON=sys.executable,
        URL=repository,
    )
    check_installation(shell, tmp_path)
