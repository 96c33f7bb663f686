"""The installation and the CMake package, from a project outside the tree."""

import re

import pytest
from conftest import SOURCE

UNWANTED = ["Boost", "yaml-cpp", "GTest", "rapidcheck", "nlohmann_json", "CLI11", "benchmark"]
BUILD_CONSUMER = f"""
cp -r "$SOURCE/docs/examples/consumer" .
cmake -S consumer -B out -G Ninja "$OPTION" \
  {" ".join(f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in UNWANTED)}
cmake --build out --parallel "$(nproc)"
out/consumer
"""


def test_find_package(shell, prefix):
    shell(BUILD_CONSUMER, OPTION=f"-DCMAKE_PREFIX_PATH={prefix}")
    assert not re.search("yaml|boost|gtest|pugi|cuda", shell("ldd out/consumer"))


def test_a_later_version_or_an_unknown_component_is_not_found(shell, prefix, tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.25)\nproject(asking CXX)\n"
        "foreach(wish 99 COMPONENTS\\;nothing 0.1)\n"
        "  unset(optruth_DIR CACHE)\n  find_package(optruth ${wish} QUIET)\n"
        '  message("found=${optruth_FOUND}")\nendforeach()\n'
    )
    printed = shell('cmake -B out -DCMAKE_PREFIX_PATH="$PREFIX"', PREFIX=prefix)
    assert [found in ("1", "TRUE") for found in re.findall(r"found=(\w*)", printed)] == [0, 0, 1]


def test_the_installed_cuda_library_links(shell, prefix, tmp_path):
    if not (prefix / "include/optruth/cuda.h").exists():
        pytest.skip("this build has no CUDA kernels")
    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.25)\nproject(gpu CXX)\n"
        "find_package(optruth REQUIRED COMPONENTS cuda)\n"
        "add_executable(gpu main.cc)\ntarget_link_libraries(gpu optruth::fastpath_cuda)\n"
    )
    (tmp_path / "main.cc").write_text(
        "#include <optruth/cuda.h>\n"
        "int main() { return optruth::cuda::has_fast_path(optruth::Scatter{}) ? 0 : 1; }\n"
    )
    shell('cmake -B out -DCMAKE_PREFIX_PATH="$PREFIX"; cmake --build out; out/gpu', PREFIX=prefix)


def test_pkg_config(shell, prefix):
    (file,) = prefix.glob("**/optruth.pc")
    shell(
        'c++ -std=c++20 "$SOURCE/docs/examples/consumer/main.cc" '
        "$(pkg-config --cflags --libs optruth); ./a.out",
        PKG_CONFIG_PATH=file.parent,
    )


def test_the_executor_of_the_library_page(shell, prefix, tmp_path):
    page = (SOURCE / "docs/library.md").read_text()
    (tmp_path / "main.cc").write_text(
        "#include <omp.h>\n#include <optruth/cpu.h>\n"
        + re.search("class OpenMp.*?\n};", page, re.S)[0]
        + """
        int main() {
          const optruth::Shape shape(optruth::DType::s32, {1 << 20});
          std::vector<int> ones(1 << 20, 1), twos(1 << 20);
          OpenMp pool;
          optruth::cpu::Plan(optruth::Elementwise{}, {shape, shape})
              .run({{shape, ones.data()}, {shape, ones.data()}}, {{shape, twos.data()}}, {}, pool);
          return twos != std::vector<int>(1 << 20, 2);
        }"""
    )
    (file,) = prefix.glob("**/optruth.pc")
    shell(
        "c++ -std=c++20 -fopenmp main.cc $(pkg-config --cflags --libs optruth); ./a.out",
        PKG_CONFIG_PATH=file.parent,
    )


def test_the_packaged_program_has_its_cases_and_adapters(shell):
    printed = shell(
        """
        cpack --config "$BUILD/CPackConfig.cmake" -B "$PWD"
        mkdir "unpacked é"; tar -xf optruth-*.tar.gz --strip-components 1 -C "unpacked é"
        ls unpacked*/lib*/cmake/optruth/optruth-config-version.cmake unpacked*/include/optruth/cpu.h
        ls unpacked*/share/optruth/adapters/expectations/xla.yaml
        unpacked*/bin/optruth check --filter 'scatter/*'
        """
    )
    assert re.search(r"[1-9]\d\d pass", printed)


def test_fetch_content_builds_the_library_alone(shell, repository, tmp_path):
    shell(BUILD_CONSUMER, OPTION=f"-DOPTRUTH_URL={repository}")
    built = {path.name for path in (tmp_path / "out").glob("**/*.a")}
    assert built == {"liboptruth_spec.a", "liboptruth_fastpath_common.a", "liboptruth_fastpath.a"}


def test_shared_libraries_install_and_move(shell, tmp_path):
    # Beside the main build, and with its options, so that ccache has nearly everything.
    shell(
        """
        trap 'rm -rf "$BUILD-shared"' EXIT
        CXX=c++ cmake -S "$SOURCE" -B "$BUILD-shared" -G Ninja -DBUILD_SHARED_LIBS=ON \
          -DOPTRUTH_TESTS=OFF -DOPTRUTH_CUDA=OFF -D"$(grep ^OPTRUTH_WERROR: "$BUILD/CMakeCache.txt")"
        cmake --build "$BUILD-shared" --parallel "$(nproc)"
        cmake --install "$BUILD-shared" --prefix "$PWD/first"; mv first moved
        """
    )
    shell(BUILD_CONSUMER, OPTION=f"-DCMAKE_PREFIX_PATH={tmp_path}/moved")
    assert re.search(r"liboptruth_fastpath\.so\.[\d.]+ => .*/moved/", shell("ldd out/consumer"))
    assert re.search(r"[1-9]\d\d pass", shell("moved/bin/optruth check --filter 'scatter/*'"))
