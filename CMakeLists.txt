cmake_minimum_required(VERSION 3.25)
project(optruth VERSION 0.2.0 LANGUAGES CXX
        DESCRIPTION "Exact and fast tensor indexing ops, and the means to check others")

include(CMakeDependentOption)
string(COMPARE NOTEQUAL "${PROJECT_IS_TOP_LEVEL}" ON is_subproject)
option(OPTRUTH_LIBRARY_ONLY "Build the fast paths and nothing else" ${is_subproject})
cmake_dependent_option(OPTRUTH_TESTS "Build the tests and the benchmark" ${PROJECT_IS_TOP_LEVEL}
                       "NOT OPTRUTH_LIBRARY_ONLY" OFF)
cmake_dependent_option(OPTRUTH_PYTHON_PACKAGE "Build the Python package; it needs nanobind" OFF
                       "NOT OPTRUTH_LIBRARY_ONLY" OFF)
# An installed program that links shared libraries needs them beside it.
set(installs OFF)
if(PROJECT_IS_TOP_LEVEL OR BUILD_SHARED_LIBS)
  set(installs ON)
endif()
option(OPTRUTH_INSTALL "Add the rules for installing and packaging" ${installs})
option(OPTRUTH_UNITY "Compile each folder as one unit: much quicker, but for small edits" ON)
option(OPTRUTH_WERROR "Treat compiler warnings as errors" OFF)
option(OPTRUTH_SANITIZE "With Clang, add AddressSanitizer and UBSan, and fuzzers of the readers" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
  endif()
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  find_program(CCACHE ccache)
  if(CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER "${CCACHE}")
    set(CMAKE_CUDA_COMPILER_LAUNCHER "${CCACHE}")
  endif()
endif()

include(GNUInstallDirs)
include(tools/cmake/cuda.cmake)
include(tools/cmake/targets.cmake)

if(OPTRUTH_SANITIZE)
  add_compile_options(-g1 -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

add_subdirectory(spec)
add_subdirectory(fastpath)

if(NOT OPTRUTH_LIBRARY_ONLY)
  add_subdirectory(interpreter)
  add_subdirectory(conformance)
  add_subdirectory(fuzz)
  add_subdirectory(tools/cli)
endif()

if(OPTRUTH_SANITIZE OR OPTRUTH_TESTS)
  add_subdirectory(tests/readers)
endif()

if(OPTRUTH_PYTHON_PACKAGE)
  add_subdirectory(tools/python)
endif()

if(OPTRUTH_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(tools/bench)
  add_subdirectory(tools/gpu)
endif()

if(OPTRUTH_INSTALL)
  include(tools/cmake/install.cmake)
endif()
