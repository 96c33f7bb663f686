find_package(Boost 1.81 CONFIG REQUIRED)
find_package(GTest REQUIRED)
find_package(hwy REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(TBB REQUIRED)
include(GoogleTest)

function(optruth_configure_test target)
  optruth_configure(${target} FOLDERS tests fuzz conformance fastpath interpreter spec)
  target_link_libraries(${target} PRIVATE optruth::fuzz optruth::conformance GTest::gmock rapidcheck)
  # The work is in the libraries, and optimizing the tests would double the build.
  target_compile_options(${target} PRIVATE -O0)
endfunction()

set(shared support/support.cc support/samples.cc)
add_library(optruth_test_support STATIC ${shared})
optruth_configure_test(optruth_test_support)

optruth_sources(sources)
list(REMOVE_ITEM sources ${shared})
list(FILTER sources EXCLUDE REGEX "^(races|readers|release)/")
add_executable(optruth_tests ${sources})
optruth_configure_test(optruth_tests)
target_link_libraries(optruth_tests PRIVATE optruth_test_support optruth::fastpath optruth::c
                      GTest::gtest_main Boost::headers hwy::hwy TBB::tbb)
target_compile_definitions(optruth_tests PRIVATE
  OPTRUTH_PROGRAM="$<TARGET_FILE:optruth>" OPTRUTH_SOURCE="${PROJECT_SOURCE_DIR}")
add_dependencies(optruth_tests optruth)
gtest_discover_tests(optruth_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600)

add_subdirectory(cuda)
add_subdirectory(races)

find_package(nlohmann_json REQUIRED)
add_executable(example_backend "${PROJECT_SOURCE_DIR}/docs/examples/backend.cc")
optruth_configure(example_backend)
target_link_libraries(example_backend PRIVATE nlohmann_json::nlohmann_json)
target_compile_options(example_backend PRIVATE -O0)
add_dependencies(optruth_tests example_backend)

# Each release's C++ program sees the public headers alone.
file(GLOB programs CONFIGURE_DEPENDS release/*/program.cc)
foreach(program IN LISTS programs)
  string(REGEX REPLACE "^.*/release/(.*)/program.cc$" "\\1" release "${program}")
  add_executable(program_of_${release} "${program}")
  optruth_configure(program_of_${release})
  target_link_libraries(program_of_${release} PRIVATE optruth::fastpath optruth::c)
  target_compile_options(program_of_${release} PRIVATE -O0)
  add_test(NAME Release.ProgramOf${release}Works COMMAND program_of_${release})
endforeach()

# tools/test makes this environment.
set(python "OPTRUTH_PYTHON=${PROJECT_BINARY_DIR}/test-venv/bin/python")
add_test(NAME Adapter.StableHloMeetsItsExpectations
  COMMAND optruth check --backend stablehlo --filter scatter/* --filter gather/*
          --expectations "${PROJECT_SOURCE_DIR}/conformance/adapters/expectations/stablehlo.yaml")
add_test(NAME Adapter.ThePythonExamplePasses
  COMMAND optruth check --backend "exec:\"$OPTRUTH_PYTHON\" examples/backend.py"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}/docs")
set_tests_properties(Adapter.StableHloMeetsItsExpectations Adapter.ThePythonExamplePasses
  PROPERTIES ENVIRONMENT "${python}" TIMEOUT 600)

if(OPTRUTH_PYTHON_PACKAGE)
  foreach(folder IN ITEMS python drop_in package docs release judge kernels locate)
    add_test(NAME Pytest.${folder} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
      COMMAND "${PROJECT_BINARY_DIR}/test-venv/bin/python" -m pytest -p no:cacheprovider ${folder})
    # They are the longest, so they start first.
    set_tests_properties(Pytest.${folder} PROPERTIES TIMEOUT 2400 COST 1000 ENVIRONMENT
      "${python};PYTHONPATH=${PROJECT_BINARY_DIR}/python;OPTRUTH_BUILD=${PROJECT_BINARY_DIR}")
  endforeach()
endif()
