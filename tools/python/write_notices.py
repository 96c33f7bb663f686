"""Adds to an unpacked wheel the notices of all the outside code in it, from Debian's packages."""

import re
import shutil
import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path

# These are compiled in, and leave no file of their own in the wheel.
COMPILED_IN = [
    "libboost1.81-dev",
    "libcli11-dev",
    "libeigen3-dev",
    "libkainjow-mustache-dev",
    "librapidcheck-dev",
    "nlohmann-json3-dev",
]
INTRODUCTION = """\
This wheel holds code from the packages below, unchanged. Each one's notice is in the file that is
named for it. The licences that those refer to, under /usr/share/common-licenses, are here too.
After each package come the name and the version of its source in Debian. The shared libraries are
separate files in optruth.libs, and can be replaced there.

"""


def query(*arguments: str) -> str:
    return subprocess.check_output(["dpkg-query", *arguments], text=True)


def package_of(bundled: Path) -> str:
    """auditwheel has put a hash into the library's name."""
    original = re.sub(r"-[0-9a-f]{8}\.so", ".so", bundled.name)
    return query("--search", f"*/{original}").partition(":")[0]


def main(root: Path) -> None:
    (metadata,) = root.glob("*.dist-info")
    folder = metadata / "licenses" / "third-party"
    folder.mkdir(parents=True)
    lines = []
    for package in sorted({*COMPILED_IN, *map(package_of, (root / "optruth.libs").iterdir())}):
        notice = Path("/usr/share/doc", package, "copyright")
        shutil.copy(notice, folder / f"{package}.txt")
        lines.append(query("-Wf", "${Package}: ${source:Package} ${source:Version}\n", package))
    for licence in Path("/usr/share/common-licenses").iterdir():
        shutil.copy(licence, folder)
    nanobind = distribution("nanobind")
    (own,) = (file for file in nanobind.files or () if file.name == "LICENSE")
    shutil.copy(own.locate(), folder / "nanobind.txt")
    header = Path(str(nanobind.locate_file("nanobind/ext/robin_map/include/tsl/robin_map.h")))
    (folder / "robin-map.txt").write_text(header.read_text().partition("#ifndef")[0])
    lines.append(f"nanobind and its robin-map: nanobind {nanobind.version}, from PyPI\n")
    (folder / "README.txt").write_text(INTRODUCTION + "".join(lines))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
