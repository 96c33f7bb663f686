# The CUDA sources, compiled for the CPU against the stand-ins in this folder. A macro renames their
# namespace, so that one program can link both builds.
file(GLOB stand_ins CONFIGURE_DEPENDS *.cc)
add_library(optruth_fastpath_cuda_host STATIC ${cuda_sources} ${stand_ins})
set_source_files_properties(${cuda_sources} PROPERTIES LANGUAGE CXX)
optruth_configure(optruth_fastpath_cuda_host FOLDERS fastpath spec)
target_include_directories(optruth_fastpath_cuda_host PUBLIC include)
target_compile_definitions(optruth_fastpath_cuda_host PUBLIC cuda=cuda_host)
# -O1 compiles the many kernels in much less time, and they need not be fast here.
target_compile_options(optruth_fastpath_cuda_host PRIVATE $<$<CONFIG:Release>:-O1> -fno-strict-aliasing
                       -Wno-unknown-pragmas)
target_link_libraries(optruth_fastpath_cuda_host PUBLIC optruth_fastpath_common PRIVATE fmt::fmt)
