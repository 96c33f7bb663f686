# A libFuzzer program for each reader. Without the sanitizers they are only compiled.
add_library(optruth_reader_targets OBJECT targets.cc)
optruth_configure(optruth_reader_targets FOLDERS fuzz conformance interpreter spec)
target_link_libraries(optruth_reader_targets PUBLIC optruth::fuzz)

if(OPTRUTH_SANITIZE)
  foreach(library IN ITEMS spec interpreter conformance)
    target_compile_options(optruth_${library} PRIVATE -fsanitize=fuzzer-no-link)
  endforeach()
  add_custom_target(reader_fuzzers)
  foreach(reader IN ITEMS hlo stablehlo npy cases protocol reports settings)
    add_executable(fuzz_${reader})
    target_link_libraries(fuzz_${reader} PRIVATE optruth_reader_targets)
    target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer
                        LINKER:--defsym=LLVMFuzzerTestOneInput=fuzz_${reader})
    add_dependencies(reader_fuzzers fuzz_${reader})
  endforeach()
endif()
