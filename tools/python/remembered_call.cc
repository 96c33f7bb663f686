#include "tools/python/remembered_call.h"

#include <algorithm>
#include <chrono>
#include <memory>

#include "spec/types/errors.h"

namespace optruth::python {
namespace {

// PyArray_NewFromDescr, whose place in NumPy's table of functions never changes. It spares the
// parsing of numpy.empty's arguments.
nb::object new_array(nb::handle dtype, const Shape& shape) {
  using Make = PyObject*(PyObject * type, PyObject * dtype, int rank, const std::int64_t* extents,
                         const void* strides, void* data, int flags, PyObject* like);
  constexpr std::size_t kPlace = 94;
  static_assert(sizeof(Py_ssize_t) == sizeof(std::int64_t));
  static constinit Imported table("numpy._core._multiarray_umath", "_ARRAY_API");
  static constinit Make* make = nullptr;
  if (make == nullptr) make = static_cast<Make**>(nb::borrow<nb::capsule>(*table).data())[kPlace];
  PyObject* const array =
      make((*ndarray_type).ptr(), dtype.inc_ref().ptr(), static_cast<int>(shape.rank()),
           shape.dims().data(), nullptr, nullptr, 0, nullptr);
  if (array == nullptr) throw nb::python_error();
  return nb::steal(array);
}

// Views on the stack, which cost nothing until they are added.
template <class View>
class Views {
 public:
  template <class Data>
  void add(const Shape& shape, Data* data, std::span<const std::int64_t> strides = {}) {
    std::construct_at(first() + size_++, shape, data, strides);
  }
  std::span<const View> all() { return {first(), size_}; }

 private:
  View* first() { return reinterpret_cast<View*>(room_.data()); }

  alignas(View) std::array<std::byte, RawCall::kMostArrays * sizeof(View)> room_;
  std::size_t size_ = 0;
};

std::byte* data_of(PyObject* array) { return reinterpret_cast<const NumpyArray*>(array)->data; }

}  // namespace

std::optional<RememberedCall> RememberedCall::of(const RawCall& call, const CallResult& outcome) {
  if (!outcome.plan || outcome.plan->output_shapes().size() > RawCall::kMostArrays)
    return std::nullopt;
  RememberedCall kept(*outcome.plan);
  for (std::size_t i = 0; i < call.inputs.size(); ++i) {
    using enum Input::Kind;
    const Array& read = outcome.inputs[i];
    if (const NumpyArray* const given = as_numpy(call.inputs[i])) {
      if (given->data != read.data()) return std::nullopt;
      kept.inputs_.push_back({array, read.strides()});
    } else {
      kept.inputs_.push_back({call.is_index(i) ? index : constant});
      std::copy_n(read.data(), read.shape().bytes(), kept.inputs_.back().constant.begin());
    }
  }
  for (std::size_t i = 0; i < call.names.size(); ++i) {
    if (call.is_out(i) && call.value(i) != Py_None) kept.out_keyword_ = i;
  }
  kept.gives_tuple_ = PyTuple_Check(outcome.result.ptr());
  for (const nb::handle result :
       kept.gives_tuple_ ? nb::borrow<nb::tuple>(outcome.result) : nb::make_tuple(outcome.result)) {
    if (as_numpy(result.ptr()) == nullptr) return std::nullopt;
    kept.result_types_.push_back(result.attr("dtype"));
  }
  return kept;
}

nb::object RememberedCall::repeat(const RawCall& call) const {
  Views<InputView> input_views;
  std::array<std::int64_t, RawCall::kMostArrays> indices;
  for (std::size_t i = 0; i < call.inputs.size(); ++i) {
    using enum Input::Kind;
    const Input& input = inputs_[i];
    const void* data =
        input.kind == index ? static_cast<const void*>(&indices[i]) : input.constant.data();
    if (input.kind == array) data = data_of(call.inputs[i]);
    if (input.kind == index && !nb::try_cast(nb::handle(call.inputs[i]), indices[i], false))
      return {};
    input_views.add(input_shapes_[i], data, input.strides);
  }

  Views<OutputView> output_views;
  const auto add_result = [&](std::size_t i) {
    PyObject* const out = out_keyword_ ? call.value(*out_keyword_) : nullptr;
    nb::object array = out == nullptr ? new_array(result_types_[i], output_shapes_[i])
                                      : nb::borrow(is_list_or_tuple(out) ? items_of(out)[i] : out);
    output_views.add(output_shapes_[i], data_of(array.ptr()));
    return array;
  };
  // The outs are held before the tuple is made, since that may run any code.
  const auto add_results = [&] {
    std::array<nb::object, RawCall::kMostArrays> arrays;
    for (std::size_t i = 0; i < output_shapes_.size(); ++i) arrays[i] = add_result(i);
    nb::object tuple = nb::steal(PyTuple_New(std::ssize(output_shapes_)));
    if (!tuple) throw nb::python_error();
    for (std::size_t i = 0; i < output_shapes_.size(); ++i)
      PyTuple_SET_ITEM(tuple.ptr(), i, arrays[i].release().ptr());
    return tuple;
  };
  nb::object result = gives_tuple_ ? add_results() : add_result(0);
  const std::span inputs = input_views.all();
  const std::span outputs = output_views.all();
  try {
    const bool is_in_place =
        !inputs.empty() && !outputs.empty() && inputs[0].data == outputs[0].data;
    bool& is_brief = is_brief_[is_in_place ? 1 : 0];
    if (is_brief) {
      run_plan(plan_, inputs, outputs, Threads(), true);
    } else {
      const auto start = std::chrono::steady_clock::now();
      run_plan(plan_, inputs, outputs, Threads());
      is_brief = std::chrono::steady_clock::now() - start < std::chrono::microseconds(10);
    }
  } catch (const Error&) {
    return {};  // The full call copies an input that is in the way, or explains.
  }
  return result;
}

}  // namespace optruth::python
