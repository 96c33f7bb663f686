import os
import shutil
import subprocess
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[2]
BUILD = Path(os.environ.get("OPTRUTH_BUILD", SOURCE / "build"))


@pytest.fixture
def shell(tmp_path):
    """Runs a script in a scratch folder, and returns what it printed. It must succeed."""

    def run(script, **variables):
        environment = {
            k: v for k, v in os.environ.items() if k not in ("PYTHONPATH", "OPTRUTH_PYTHON")
        }
        environment |= {
            k: str(v) for k, v in (variables | {"SOURCE": SOURCE, "BUILD": BUILD}).items()
        }
        done = subprocess.run(
            ["bash", "-euo", "pipefail", "-c", script],
            cwd=tmp_path,
            env=environment,
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        assert done.returncode == 0, done.stdout
        return done.stdout

    return run


@pytest.fixture
def repository(tmp_path, shell):
    """The URL of a git repository that holds the working tree."""
    ignored = shutil.ignore_patterns(".*", "build", "build-*", "__pycache__")
    shutil.copytree(SOURCE, tmp_path / "repository", ignore=ignored)
    shell(
        "cd repository; git init -q -b main; git add .\n"
        "git -c user.name=test -c user.email=test@example.invalid commit -qm all"
    )
    return (tmp_path / "repository").as_uri()


@pytest.fixture
def prefix(shell, tmp_path):
    shell('cmake --install "$BUILD" --prefix "$PWD/first"; mv first moved')
    return tmp_path / "moved"
