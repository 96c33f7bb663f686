find_package(nlohmann_json REQUIRED)
find_package(rapidcheck REQUIRED)

optruth_library(fuzz conformance interpreter spec)
target_link_libraries(optruth_fuzz
  PUBLIC optruth::conformance nlohmann_json::nlohmann_json PRIVATE rapidcheck)
