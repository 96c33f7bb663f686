find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir COMMAND_ERROR_IS_FATAL ANY
                OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cc)
nanobind_add_module(optruth_python NOMINSIZE NOSTRIP NB_SUPPRESS_WARNINGS ${sources})
optruth_configure(optruth_python FOLDERS tools conformance fastpath interpreter spec)
target_link_libraries(optruth_python PRIVATE optruth::conformance optruth::fastpath ${CMAKE_DL_LIBS})
target_compile_definitions(optruth_python PRIVATE OPTRUTH_VERSION="${PROJECT_VERSION}")
# PyTorch and JAX bring their own copies of some of what is linked here.
target_link_options(optruth_python PRIVATE LINKER:--exclude-libs,ALL)

# A package that works from the build tree, with PYTHONPATH=build/python.
set(package "${PROJECT_BINARY_DIR}/python/optruth")
set_target_properties(optruth_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY "${package}")
file(GLOB_RECURSE modules CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/optruth"
     optruth/*.py optruth/*.pyi optruth/py.typed)
foreach(module IN LISTS modules)
  get_filename_component(folder "${package}/${module}" DIRECTORY)
  file(MAKE_DIRECTORY "${folder}")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/optruth/${module}" "${package}/${module}" SYMBOLIC)
endforeach()
foreach(folder IN ITEMS bin share)
  file(CREATE_LINK "../../${folder}" "${package}/${folder}" SYMBOLIC)
endforeach()

set(stubs "${CMAKE_CURRENT_BINARY_DIR}/stubs")
add_custom_command(OUTPUT "${stubs}/__init__.pyi" DEPENDS optruth_python write_stubs.py VERBATIM
  COMMAND "${Python_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/write_stubs.py" "${package}" "${stubs}")
add_custom_target(optruth_python_stubs ALL DEPENDS "${stubs}/__init__.pyi")

install(TARGETS optruth_python LIBRARY DESTINATION . COMPONENT python EXCLUDE_FROM_ALL)
install(DIRECTORY "${stubs}/" DESTINATION . COMPONENT python EXCLUDE_FROM_ALL)
