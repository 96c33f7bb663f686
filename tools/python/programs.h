// optruth._core.Program, on which check_kernel is built.
#pragma once

#include <nanobind/nanobind.h>

namespace optruth::python {

void define_programs(nanobind::module_& module);

}  // namespace optruth::python
