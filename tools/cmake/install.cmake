# Two components: `library`, for linking the fast paths, and `program`, with its cases and adapters.
include(CMakePackageConfigHelpers)

set(libraries spec fastpath_common fastpath c)
set(headers_left_out PATTERN cuda.h EXCLUDE)
if(OPTRUTH_CUDA)
  list(APPEND libraries fastpath_cuda)
  set(headers_left_out "")
endif()
foreach(library IN LISTS libraries)
  set_target_properties(optruth_${library} PROPERTIES EXPORT_NAME ${library})
  install(TARGETS optruth_${library} EXPORT optruth ARCHIVE COMPONENT library
          LIBRARY COMPONENT library
          INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
endforeach()
install(DIRECTORY spec/include/ fastpath/include/ fastpath/c/include/ TYPE INCLUDE
        COMPONENT library ${headers_left_out})

set(package "${CMAKE_INSTALL_LIBDIR}/cmake/optruth")
install(EXPORT optruth NAMESPACE optruth:: FILE optruth-targets.cmake DESTINATION "${package}"
        COMPONENT library)
configure_file(tools/cmake/optruth-config.cmake.in optruth-config.cmake @ONLY)
write_basic_package_version_file(optruth-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/optruth-config.cmake"
              "${PROJECT_BINARY_DIR}/optruth-config-version.cmake"
        DESTINATION "${package}" COMPONENT library)

# Paths start from the file itself, so that an installation can be moved.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR
           BASE_DIRECTORY "${CMAKE_INSTALL_FULL_LIBDIR}" OUTPUT_VARIABLE LIB_TO_INCLUDE)
foreach(file IN ITEMS optruth.pc optruth-c.pc)
  configure_file(tools/cmake/${file}.in ${file} @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/${file}" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig"
          COMPONENT library)
endforeach()

if(NOT OPTRUTH_LIBRARY_ONLY)
  if(BUILD_SHARED_LIBS)
    set_target_properties(optruth PROPERTIES INSTALL_RPATH "$ORIGIN/../${CMAKE_INSTALL_LIBDIR}")
  endif()
  # The program looks for ../share/optruth.
  install(TARGETS optruth RUNTIME DESTINATION bin COMPONENT program)
  install(DIRECTORY conformance/cases conformance/adapters DESTINATION share/optruth
          COMPONENT program PATTERN __pycache__ EXCLUDE)
endif()

# A project that contains this one packs itself.
if(NOT PROJECT_IS_TOP_LEVEL AND BUILD_SHARED_LIBS)
  return()
endif()
set(CPACK_GENERATOR TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/[.]git/" "^${PROJECT_SOURCE_DIR}/build" "/__pycache__/")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
