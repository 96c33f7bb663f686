cmake_minimum_required(VERSION 3.25)
project(c_consumer C)

find_package(optruth REQUIRED COMPONENTS c)
add_executable(c_consumer main.c)
target_link_libraries(c_consumer PRIVATE optruth::c)
