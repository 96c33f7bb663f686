find_package(fmt REQUIRED)

foreach(device IN LISTS OPTRUTH_CUDA_BUILDS)
  add_library(bridge_${device} MODULE bridge.cc "${PROJECT_SOURCE_DIR}/conformance/backends/cuda/session.cc")
  optruth_configure(bridge_${device} FOLDERS conformance fastpath spec)
  target_link_libraries(bridge_${device} PRIVATE optruth_fastpath_${device} fmt::fmt)
  # PyTorch and JAX bring their own CUDA runtimes into the process.
  target_link_options(bridge_${device} PRIVATE LINKER:--exclude-libs,ALL)
  set_target_properties(bridge_${device} PROPERTIES
                        LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
endforeach()

if(OPTRUTH_CUDA)
  set_target_properties(bridge_cuda PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endif()
