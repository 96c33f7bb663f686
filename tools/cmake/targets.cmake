# Sets the project's compiler options on a target, and lets it include from the given folders alone.
# Each folder is reached through a link in the build tree, so a header of any other is not found.
function(optruth_configure target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS")
  foreach(folder IN LISTS arg_FOLDERS)
    set(root "${PROJECT_BINARY_DIR}/include/${folder}")
    file(MAKE_DIRECTORY "${root}")
    file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${root}/${folder}" SYMBOLIC)
    target_include_directories(${target} PRIVATE "${root}")
  endforeach()
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
  get_target_property(type ${target} TYPE)
  if(type STREQUAL SHARED_LIBRARY)
    # The C++ binary interface may change in any release. The objects are those of a static build.
    set_target_properties(${target} PROPERTIES SOVERSION ${PROJECT_VERSION} DEFINE_SYMBOL ""
                          INSTALL_RPATH "$ORIGIN")
  endif()
  # A fused multiply-add rounds once where the rules round twice, and a project that contains this
  # one may have asked for fast math.
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fno-fast-math
    -ffp-contract=off -fno-semantic-interposition -Wall -Wextra -Wshadow
    $<$<BOOL:${OPTRUTH_WERROR}>:-Werror>>)
  optruth_unite_folders(${target})
endfunction()

# Most of a file's compile time goes to the templates in its headers, which a folder's files share.
# So two files of one folder cannot give one name to different things, even in unnamed namespaces.
# The files of the ops are small, so their families are one unit too.
function(optruth_unite_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${OPTRUTH_UNITY} UNITY_BUILD_MODE GROUP
    UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source OUTPUT_VARIABLE path)
    cmake_path(RELATIVE_PATH path BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
    cmake_path(GET path PARENT_PATH folder)
    string(REGEX REPLACE "^(fastpath/.*)/nd4j$" "\\1" folder "${folder}")
    string(REGEX REPLACE "^(spec/ops|interpreter/ops|fuzz/generate)/.*" "\\1/families" folder "${folder}")
    string(MAKE_C_IDENTIFIER "${folder}" group)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# The source files in and below the current folder, but for those in a folder named cuda.
function(optruth_sources variable)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cc)
  list(FILTER sources EXCLUDE REGEX "(^|/)cuda/")
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# A library that only the program and the Python package link.
function(optruth_library name)
  optruth_sources(sources)
  add_library(optruth_${name} STATIC ${sources})
  add_library(optruth::${name} ALIAS optruth_${name})
  optruth_configure(optruth_${name} FOLDERS ${name} ${ARGN})
endfunction()

# For a target that is made of the sources in fastpath/cpu.
function(optruth_configure_cpu target)
  optruth_configure(${target} FOLDERS fastpath spec ${ARGN})
  target_link_libraries(${target} PUBLIC optruth_fastpath_common PRIVATE fmt::fmt hwy::hwy TBB::tbb)
  # Each vector target compiles every kernel again. Processors before AVX2 get the portable kernels.
  target_compile_definitions(${target} PRIVATE "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4)")
  # Highway includes each of these files once for every target.
  set(folder "${PROJECT_SOURCE_DIR}/fastpath/cpu/vector")
  file(GLOB per_target CONFIGURE_DEPENDS "${folder}/*.cc")
  # Their plain loops are for the compiler to vectorize. Kernels run with traps off, and never read
  # errno, so these options change no result. Clang does not know the pragma `ivdep`.
  set_source_files_properties(${per_target} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_FLAGS "-ftree-vectorize -fno-trapping-math -fno-math-errno -Wno-unknown-pragmas")
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    # Wider vectors lower some processors' clocks, which slows the scalar loops around these.
    set_source_files_properties("${folder}/slots.cc" PROPERTIES COMPILE_OPTIONS -mprefer-vector-width=256)
  endif()
endfunction()
