#include "tools/python/torch_plans.h"

#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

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

// Gives each entry the number of its bag, from the dense s64 start of each. Returns false, with
// nothing written, unless those rise from 0 and stay within the entries.
bool number_bags(nb::handle starts, std::size_t bag_count, nb::handle bags, std::int64_t entries,
                 bool is_wide) {
  const std::span firsts(static_cast<const std::int64_t*>(PyLong_AsVoidPtr(starts.ptr())),
                         bag_count);
  if (firsts.empty() || firsts.front() != 0 || firsts.back() > entries ||
      !std::ranges::is_sorted(firsts))
    return false;
  const auto fill = [&]<class Bag>(Bag* out) {
    for (std::size_t bag = 0; bag < bag_count; ++bag)
      std::fill(out + firsts[bag], out + (bag + 1 < bag_count ? firsts[bag + 1] : entries), bag);
  };
  void* const out = PyLong_AsVoidPtr(bags.ptr());
  is_wide ? fill(static_cast<std::int64_t*>(out)) : fill(static_cast<std::int32_t*>(out));
  return true;
}

}  // namespace

void define_torch_plans(nb::module_& module) {
  nb::class_<TorchPlan>(module, "TorchPlan")
      .def("__init__", make_torch_plan)
      .def("result_shape",
           [](const TorchPlan& self) { return self.plan.output_shapes()[0].dims(); })
      .def("run", run_torch_plan);
  module.def("number_bags", number_bags);
}

}  // namespace optruth::python
