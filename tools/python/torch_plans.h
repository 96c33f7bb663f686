// optruth._core.TorchPlan: a plan that optruth.torch runs on the addresses of its tensors.
#pragma once

#include <nanobind/nanobind.h>

namespace optruth::python {

void define_torch_plans(nanobind::module_& module);

}  // namespace optruth::python
