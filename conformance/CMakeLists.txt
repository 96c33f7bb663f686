find_package(Boost 1.81 CONFIG REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)
find_package(yaml-cpp REQUIRED)
find_library(ZIP_LIBRARY zip REQUIRED)
find_path(MUSTACHE_INCLUDE_DIR mustache.hpp PATH_SUFFIXES kainjow REQUIRED)

optruth_library(conformance interpreter spec)
target_link_libraries(optruth_conformance
  PUBLIC optruth::interpreter Threads::Threads
  PRIVATE optruth::fastpath Boost::headers nlohmann_json::nlohmann_json pugixml::pugixml yaml-cpp
          "${ZIP_LIBRARY}")
target_include_directories(optruth_conformance SYSTEM PRIVATE "${MUSTACHE_INCLUDE_DIR}")
target_compile_definitions(optruth_conformance PRIVATE BOOST_PROCESS_USE_STD_FS)

set_source_files_properties(backends/built_in_backends.cc backends/device_worker.cc PROPERTIES
  COMPILE_DEFINITIONS "OPTRUTH_VERSION=\"${PROJECT_VERSION}\";$<$<BOOL:${OPTRUTH_CUDA}>:OPTRUTH_CUDA>")
add_subdirectory(backends/cuda)

foreach(page IN ITEMS page location)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS reports/${page}.html)
  file(READ reports/${page}.html PAGE)
  file(CONFIGURE OUTPUT ${page}.inc CONTENT "R\"page(@PAGE@)page\"\n" @ONLY)
endforeach()
target_include_directories(optruth_conformance PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

# The program finds these at ../share/optruth, in the build tree as in an installation.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/optruth")
foreach(folder IN ITEMS cases adapters)
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/${folder}"
       "${PROJECT_BINARY_DIR}/share/optruth/${folder}" SYMBOLIC)
endforeach()
