file(GLOB sources CONFIGURE_DEPENDS *.cc)
foreach(device IN LISTS OPTRUTH_CUDA_BUILDS)
  add_library(optruth_run_${device} OBJECT ${sources})
  optruth_configure(optruth_run_${device} FOLDERS conformance fastpath interpreter spec)
  target_link_libraries(optruth_run_${device} PRIVATE optruth::interpreter
                        optruth_fastpath_${device})
  target_sources(optruth_conformance PRIVATE $<TARGET_OBJECTS:optruth_run_${device}>)
  target_link_libraries(optruth_conformance INTERFACE $<LINK_ONLY:optruth_fastpath_${device}>)
endforeach()

if(OPTRUTH_CUDA)
  set_target_properties(optruth_run_cuda PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endif()
