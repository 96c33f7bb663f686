cmake_minimum_required(VERSION 3.25)
project(consumer CXX)

if(OPTRUTH_URL)
  include(FetchContent)
  FetchContent_Declare(optruth GIT_REPOSITORY "${OPTRUTH_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(optruth)
else()
  find_package(optruth 0.1 REQUIRED)
endif()

add_executable(consumer main.cc)
target_link_libraries(consumer PRIVATE optruth::fastpath)
