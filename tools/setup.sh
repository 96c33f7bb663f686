# Sourced by the other scripts, which then run in the project's root.
# shellcheck shell=bash
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# So that the builds in this folder share what ccache has.
export CCACHE_BASEDIR=$PWD

peer_packages=(jax==0.10.2 torch==2.16.0 onnx==1.24.0 onnxruntime==1.32.0)

# Installs those of the given Debian packages that are missing.
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian, so install the equivalents of: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

install_build_packages() {
  install_packages g++ cmake ninja-build ccache libboost1.81-dev libyaml-cpp-dev libfmt-dev \
    libhwy-dev libtbb-dev libcli11-dev nlohmann-json3-dev librapidcheck-dev libgtest-dev \
    libgmock-dev libbenchmark-dev libpugixml-dev libkainjow-mustache-dev python3-dev pkgconf \
    libeigen3-dev libmpc-dev libmpfr-dev libzip-dev
}

# Configures build/, and builds the given target. Further arguments go to CMake.
build() {
  install_build_packages
  local generator=()
  [[ -f build/CMakeCache.txt ]] || generator=(-G Ninja)
  cmake -S . -B build "${generator[@]}" --log-level=WARNING ${CI:+-DOPTRUTH_WERROR=ON} "${@:2}"
  cmake --build build --parallel "$(nproc)" --target "$1"
}

# Makes a Python environment in the given folder, with the given packages.
install_venv() {
  local folder=$1
  shift
  install_packages python3-venv
  [[ -x $folder/bin/pip ]] || python3 -m venv "$folder"
  "$folder/bin/pip" install --quiet --disable-pip-version-check "$@"
}

# As `build`, with the Python package and what its tests need.
build_everything() {
  install_venv build/test-venv "${peer_packages[@]}" nanobind==3.1.0 pytest==9.2.0 mypy==1.18.2 \
    mpmath==1.3.0 expecttest==0.3.0
  build "$@" -DOPTRUTH_PYTHON_PACKAGE=ON -DPython_EXECUTABLE="$PWD/build/test-venv/bin/python"
}

# Builds the Python package, and installs it into the given environment.
install_optruth() {
  install_build_packages
  CXX=${CXX:-c++} install_venv "$1" . --config-settings build-dir=build-wheel
}
