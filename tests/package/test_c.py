"""The C interface, as installed."""

import re

import pytest
from conftest import SOURCE

EXAMPLE = SOURCE / "docs/examples/c_consumer"


def test_a_project_in_c_alone_needs_no_other_package(shell, prefix):
    hidden = " ".join(f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("fmt", "hwy", "TBB"))
    printed = shell(
        f'cmake -S "$EXAMPLE" -B out -DCMAKE_PREFIX_PATH="$PREFIX" {hidden}\n'
        "cmake --build out; out/c_consumer",
        EXAMPLE=EXAMPLE,
        PREFIX=prefix,
    )
    assert printed.endswith("\n11 22\n")


@pytest.mark.parametrize("compiler", ["cc -std=c99", "c++ -x c++ -std=c++17 -fno-exceptions"])
def test_pkg_config(shell, prefix, compiler):
    (file,) = prefix.glob("**/optruth-c.pc")
    printed = shell(
        f'{compiler} -Wall -Wextra -pedantic -Werror "$EXAMPLE/main.c" '
        "$(pkg-config --cflags --libs optruth-c); ./a.out",
        EXAMPLE=EXAMPLE,
        PKG_CONFIG_PATH=file.parent,
        LD_LIBRARY_PATH=file.parents[1],
    )
    assert printed == "11 22\n"


def test_the_library_exports_the_headers_functions_and_nothing_else(shell, prefix):
    (library,) = prefix.glob("**/liboptruth_c.so")
    declared = re.findall(
        r"^\w.* (optruth_\w+)\(", (prefix / "include/optruth/c_api.h").read_text(), re.M
    )
    exported = shell(
        'nm -D --defined-only --format=just-symbols "$LIBRARY"', LIBRARY=library
    ).split()
    assert set(exported) == {"OPTRUTH_1", *(f"{name}@@OPTRUTH_1" for name in declared)}
    assert "soname: [liboptruth_c.so.1]" in shell('readelf -d "$LIBRARY"', LIBRARY=library)
