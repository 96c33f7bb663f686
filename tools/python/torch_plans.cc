#include "tools/python/torch_plans.h"

#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "spec/types/element_type.h"
#include "tools/python/arguments.h"
#include "tools/python/calls.h"

namespace optruth::python {
namespace {

// A tensor's type, extents and strides.
using Layout = std::tuple<nb::handle, Dims, Dims>;

// For an op with one result.
struct TorchPlan {
  cpu::Plan plan;
  std::vector<Dims> strides;
};

void make_torch_plan(TorchPlan* self, const std::string& op_name, const nb::dict& attributes,
                     const std::vector<Layout>& inputs) {
  Shapes shapes;
  std::vector<Dims> strides;
  for (const auto& [dtype, extents, steps] : inputs) {
    shapes.emplace_back(parse_dtype(name_of_type(dtype)), extents);
    strides.push_back(steps);
  }
  const auto [op, options] = describe_op(op_named(op_name), attributes, shapes);
  new (self) TorchPlan{{*public_op(op), shapes, options, strides}, strides};
}

void run_torch_plan(const TorchPlan& self, const nb::list& inputs, nb::handle result) {
  std::vector<InputView> views;
  views.reserve(inputs.size());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    views.emplace_back(self.plan.input_shapes().at(i), PyLong_AsVoidPtr(inputs[i].ptr()),
                       self.strides[i]);
  }
  const Shape& shape = self.plan.output_shapes()[0];
  const OutputView output(shape, PyLong_AsVoidPtr(result.ptr()));
  ask_for_huge_pages(
      {static_cast<std::byte*>(output.data), static_cast<std::size_t>(shape.bytes())});
  run_plan(self.plan, views, {&output, 1}, Threads::of_torch());
}

}  // namespace

void define_torch_plans(nb::module_& module) {
  nb::class_<TorchPlan>(module, "TorchPlan")
      .def("__init__", make_torch_plan)
      .def("result_shape",
           [](const TorchPlan& self) { return self.plan.output_shapes()[0].dims(); })
      .def("run", run_torch_plan);
}

}  // namespace optruth::python
