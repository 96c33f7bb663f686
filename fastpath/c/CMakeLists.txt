file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_library(optruth_c SHARED ${sources})
add_library(optruth::c ALIAS optruth_c)
optruth_configure(optruth_c FOLDERS fastpath spec)
target_include_directories(optruth_c PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_link_libraries(optruth_c PRIVATE optruth::fastpath fmt::fmt)
target_compile_definitions(optruth_c PRIVATE OPTRUTH_VERSION="${PROJECT_VERSION}")

set(exports "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
target_link_options(optruth_c PRIVATE "LINKER:--version-script=${exports}")
# Its binary interface outlasts releases, and its callers need no C++20.
set_target_properties(optruth_c PROPERTIES LINK_DEPENDS "${exports}" SOVERSION 1
                      VERSION "1.${PROJECT_VERSION}" INTERFACE_COMPILE_FEATURES "")
