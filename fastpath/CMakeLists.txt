find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(TBB REQUIRED)

# What the devices share: geometry, arithmetic on one element, and the checks on views.
file(GLOB common CONFIGURE_DEPENDS *.cc moves/*.cc)
add_library(optruth_fastpath_common STATIC ${common})
optruth_configure(optruth_fastpath_common FOLDERS fastpath spec)
target_include_directories(optruth_fastpath_common
                           PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_link_libraries(optruth_fastpath_common PUBLIC optruth::spec PRIVATE fmt::fmt)

file(GLOB_RECURSE cpu CONFIGURE_DEPENDS cpu/*.cc)
add_library(optruth_fastpath STATIC ${cpu})
add_library(optruth::fastpath ALIAS optruth_fastpath)
optruth_configure(optruth_fastpath FOLDERS fastpath spec)
target_link_libraries(optruth_fastpath PUBLIC optruth_fastpath_common
                      PRIVATE fmt::fmt hwy::hwy TBB::tbb)
# Each vector target compiles every kernel again. Processors before AVX2 get the portable kernels.
target_compile_definitions(optruth_fastpath PRIVATE "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4)")
# Highway includes each of these files once for every target.
file(GLOB per_target CONFIGURE_DEPENDS cpu/vector/*.cc)
set_source_files_properties(${per_target} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  # Wider vectors lower some processors' clocks, which slows the scalar loops around these.
  set_source_files_properties(cpu/vector/slots.cc PROPERTIES COMPILE_OPTIONS -mprefer-vector-width=256)
endif()

add_subdirectory(cuda)
