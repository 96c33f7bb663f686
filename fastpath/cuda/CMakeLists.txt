file(GLOB_RECURSE cuda_sources CONFIGURE_DEPENDS *.cc *.cu)
list(FILTER cuda_sources EXCLUDE REGEX "/cuda/host/[^/]*$")
if(NOT OPTRUTH_LIBRARY_ONLY)
  add_subdirectory(host)
endif()

if(OPTRUTH_CUDA)
  add_library(optruth_fastpath_cuda ${cuda_sources})
  add_library(optruth::fastpath_cuda ALIAS optruth_fastpath_cuda)
  optruth_configure(optruth_fastpath_cuda FOLDERS fastpath spec)
  target_link_libraries(optruth_fastpath_cuda PUBLIC optruth_fastpath_common CUDA::cudart_static
                        PRIVATE fmt::fmt)
  target_compile_options(optruth_fastpath_cuda PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--fmad=false
    --expt-relaxed-constexpr -lineinfo --compress-mode=size -Xcompiler=-ffp-contract=off
    $<$<BOOL:${OPTRUTH_WERROR}>:-Werror=all-warnings>>)
  # A kernel of ours that spills registers or keeps an array in local memory draws a warning.
  set(own_kernels ${cuda_sources})
  list(FILTER own_kernels INCLUDE REGEX "\\.cu$")
  list(FILTER own_kernels EXCLUDE REGEX "/cub_calls\\.cu$")
  set_source_files_properties(${own_kernels} PROPERTIES
                              COMPILE_OPTIONS -Xptxas=-warn-spills,-warn-lmem-usage)
  # fmt 9 turns constexpr off under nvcc, and then fails its own checks of format strings.
  target_compile_definitions(optruth_fastpath_cuda PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:FMT_USE_CONSTEXPR=1>)
  # clang-tidy reads these sources through the host's build.
  set_target_properties(optruth_fastpath_cuda PROPERTIES CUDA_STANDARD 20 EXPORT_COMPILE_COMMANDS OFF)
endif()
