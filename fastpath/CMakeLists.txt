find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(TBB REQUIRED)

# What the devices share: geometry, arithmetic on one element, and the checks on views.
file(GLOB_RECURSE common CONFIGURE_DEPENDS common/*.cc)
add_library(optruth_fastpath_common ${common})
optruth_configure(optruth_fastpath_common FOLDERS fastpath spec)
target_include_directories(optruth_fastpath_common
                           PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_link_libraries(optruth_fastpath_common PUBLIC optruth::spec PRIVATE fmt::fmt)

file(GLOB_RECURSE cpu CONFIGURE_DEPENDS cpu/*.cc)
add_library(optruth_fastpath ${cpu})
add_library(optruth::fastpath ALIAS optruth_fastpath)
optruth_configure_cpu(optruth_fastpath)

add_subdirectory(c)
add_subdirectory(cuda)
