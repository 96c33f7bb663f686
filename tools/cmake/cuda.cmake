# Sets OPTRUTH_CUDA_BUILDS to the builds of the CUDA sources: for the CPU, and with a toolkit for GPUs.
# The kernels are tested with CUDA 13 alone.
# A project that contains this one gets them if it has enabled CUDA itself.
if(NOT DEFINED OPTRUTH_CUDA AND (PROJECT_IS_TOP_LEVEL OR CMAKE_CUDA_COMPILER_LOADED))
  find_package(CUDAToolkit 13 QUIET)
endif()
option(OPTRUTH_CUDA "Build the CUDA fast paths" ${CUDAToolkit_FOUND})

set(OPTRUTH_CUDA_BUILDS cuda_host)
if(OPTRUTH_CUDA)
  find_package(CUDAToolkit 13 REQUIRED)
  set(CMAKE_CUDA_COMPILER "${CUDAToolkit_NVCC_EXECUTABLE}" CACHE FILEPATH "The CUDA compiler")
  if(NOT DEFINED ENV{CUDAARCHS})
    set(CMAKE_CUDA_ARCHITECTURES 80-real 90 CACHE STRING "The GPUs to compile for")
  endif()
  enable_language(CUDA)
  # CMake learned of nvcc's C++20 only in 3.25.2.
  set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
  set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
  list(APPEND OPTRUTH_CUDA_BUILDS cuda)
endif()
