# A build of the kernels with ThreadSanitizer.
find_package(fmt REQUIRED)

get_target_property(sources optruth_fastpath SOURCES)
list(FILTER sources EXCLUDE REGEX "/threads\\.cc$")
add_library(optruth_watched_kernels OBJECT ${sources})
optruth_configure_cpu(optruth_watched_kernels)
target_compile_options(optruth_watched_kernels PRIVATE -Og -g1 -fsanitize=thread -w)
set_target_properties(optruth_watched_kernels PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_executable(optruth_race_tests races_test.cc)
optruth_configure_test(optruth_race_tests)
target_compile_options(optruth_race_tests PRIVATE -fsanitize=thread)
target_link_options(optruth_race_tests PRIVATE -fsanitize=thread)
target_link_libraries(optruth_race_tests PRIVATE optruth_watched_kernels optruth_test_support
                      GTest::gtest_main)

# ThreadSanitizer cannot start where the kernel randomizes addresses widely.
add_test(NAME Races.None COMMAND setarch -R $<TARGET_FILE:optruth_race_tests>)
set_tests_properties(Races.None PROPERTIES TIMEOUT 1200)
