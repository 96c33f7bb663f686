find_package(fmt REQUIRED)

optruth_library(spec)
target_include_directories(optruth_spec PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_link_libraries(optruth_spec PRIVATE fmt::fmt)

# The pages are the one list of rules, so the program carries them.
file(GLOB_RECURSE pages CONFIGURE_DEPENDS *.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
set(PAGES "")
foreach(page IN LISTS pages)
  string(REGEX REPLACE "^.*/spec/(ops/)?(.*)\\.md$" "\\2" name "${page}")
  file(READ "${page}" text)
  string(APPEND PAGES "      {\"${name}\", R\"page(${text})page\"},\n")
endforeach()
configure_file(registry/pages.cc.in pages.cc @ONLY)
target_sources(optruth_spec PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/pages.cc")
