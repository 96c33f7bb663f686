#include "tools/python/repeated_calls.h"

#include <algorithm>
#include <bit>
#include <chrono>
#include <memory_resource>

#include "spec/registry/operands.h"
#include "spec/types/errors.h"
#include "tools/python/imported.h"

namespace optruth::python {
namespace {

// The start of an ndarray. Every extension that is built against NumPy reads these fields directly,
// so they are the same in all its releases.
struct NumpyArray {
  PyObject head;
  std::byte* data;
  int rank;
  const Py_ssize_t* extents;
  const Py_ssize_t* strides;
  PyObject* base;
  PyObject* dtype;
  int flags;
};

const NumpyArray* as_numpy(PyObject* object) {
  static constinit Imported ndarray("numpy", "ndarray");
  return nb::handle(object).type().is(*ndarray) ? reinterpret_cast<const NumpyArray*>(object)
                                                : nullptr;
}

struct RememberedCall {
  struct Input {
    enum class Kind : std::uint8_t { array, index, constant } kind;
    Dims strides{};
    alignas(sizeof(double)) std::array<std::byte, 16> constant{};
  };

  std::vector<std::uint64_t> words;
  std::vector<nb::object> held;  // So that no other object can come to have one of their addresses.
  cpu::Plan plan;
  std::vector<Input> inputs{};
  std::vector<nb::tuple> new_arrays{};  // The arguments of numpy.empty, unless there is an `out`.
  bool gives_tuple = false;
  // Whether a run has been seen to be brief: to a separate output, and in place. The GIL guards it.
  mutable std::array<bool, 2> is_brief{};
};

constexpr int kTableBits = 9;

// The GIL guards it. It is never destroyed, since Python may be gone by then.
auto& remembered_calls() {
  static auto* const table =
      new std::array<std::shared_ptr<const RememberedCall>, 1 << kTableBits>();
  return *table;
}

}  // namespace

CallPattern::CallPattern(const RawCall& call) : call_(call) {
  if (call.inputs.size() > kMostArrays) return;
  add(reinterpret_cast<std::uintptr_t>(&call.definition));
  add(call.inputs.size());
  for (std::size_t i = 0; i < call.inputs.size(); ++i) {
    if (!add_input(i)) return;
  }
  static PyObject* const out = PyUnicode_InternFromString("out");
  for (std::size_t i = 0; i < call.names.size(); ++i) {
    PyObject* const value = call.value(i);
    if (!add_identity(call.names[i]) ||
        !(call.names[i] == out ? add_out(value) : add_attribute(value, 0)))
      return;
  }
  is_plain_ = true;
}

bool CallPattern::add(std::uint64_t word) {
  if (word_count_ == words_.size()) return false;
  words_[word_count_++] = word;
  hash_ = std::rotl(hash_, 7) + word;
  return true;
}

// Each other kind of value starts with a letter, which is no object's address.
bool CallPattern::add_identity(PyObject* object) {
  if (object_count_ == objects_.size()) return false;
  objects_[object_count_++] = object;
  return add(reinterpret_cast<std::uintptr_t>(object));
}

bool CallPattern::add_array(PyObject* object) {
  // An array's owner is all that may differ.
  constexpr int kOwnsData = 4;
  const NumpyArray* const array = as_numpy(object);
  if (array == nullptr || !add('a') || !add_identity(array->dtype) ||
      !add(std::uint64_t{static_cast<unsigned>(array->flags & ~kOwnsData)} << 8 | array->rank))
    return false;
  for (int axis = 0; axis < array->rank; ++axis) {
    if (!add(array->extents[axis]) || !add(array->strides[axis])) return false;
  }
  return true;
}

bool CallPattern::is_index(std::size_t i) const {
  return PyLong_CheckExact(call_.inputs[i]) &&
         Operands(call_.definition.operands, call_.inputs.size())[i].is_index();
}

bool CallPattern::add_input(std::size_t i) {
  PyObject* const input = call_.inputs[i];
  if (is_index(i)) return add('x');
  if (PyFloat_CheckExact(input))
    return add('f') && add(std::bit_cast<std::uint64_t>(PyFloat_AS_DOUBLE(input)));
  return PyLong_Check(input) ? add_attribute(input, 0) : add_array(input);
}

bool CallPattern::add_attribute(PyObject* value, int depth) {
  if (PyLong_CheckExact(value)) {
    int overflows = 0;
    return add('i') && add(PyLong_AsLongLongAndOverflow(value, &overflows)) && overflows == 0;
  }
  if (PyList_CheckExact(value) || PyTuple_CheckExact(value)) {
    const std::span items(PySequence_Fast_ITEMS(value), PySequence_Fast_GET_SIZE(value));
    return depth < 2 && add(items.size() << 8 | 'l') &&
           std::ranges::all_of(
               items, [&](PyObject* item) { return add_attribute(item, depth + 1); });
  }
  static constinit Imported dtype("numpy", "dtype");
  const bool is_immutable =
      PyUnicode_CheckExact(value) || PyBool_Check(value) || value == Py_None ||
      PyType_Check(value) ||
      PyObject_TypeCheck(value, reinterpret_cast<PyTypeObject*>((*dtype).ptr()));
  return is_immutable && add_identity(value);
}

bool CallPattern::add_out(PyObject* out) {
  if (out == Py_None) return add('n');
  std::span<PyObject* const> arrays(&out, 1);
  if (PyList_CheckExact(out) || PyTuple_CheckExact(out))
    arrays = std::span(PySequence_Fast_ITEMS(out), PySequence_Fast_GET_SIZE(out));
  if (arrays.size() > kMostArrays) return false;
  out_count_ = std::ranges::copy(arrays, outs_.begin()).out - outs_.begin();
  return add(arrays.size() << 8 | 'o') &&
         std::ranges::all_of(arrays, [&](PyObject* array) { return add_array(array); });
}

std::size_t CallPattern::place_in_table() const {
  return hash_ * 0x9E3779B97F4A7C15 >> (64 - kTableBits);
}

nb::object CallPattern::repeat() const {
  if (!is_plain_) return {};
  // A copy, since another thread may replace it while the plan runs.
  const std::shared_ptr<const RememberedCall> earlier = remembered_calls()[place_in_table()];
  if (!earlier || !std::ranges::equal(earlier->words, std::span(words_).first(word_count_)))
    return {};
  const cpu::Plan& plan = earlier->plan;

  std::array<std::byte, 2 * kMostArrays * sizeof(InputView)> stack;
  std::pmr::monotonic_buffer_resource memory(stack.data(), stack.size());
  std::pmr::vector<InputView> inputs(&memory);
  inputs.reserve(call_.inputs.size());
  std::array<std::int64_t, kMostArrays> indices;
  for (std::size_t i = 0; i < call_.inputs.size(); ++i) {
    using enum RememberedCall::Input::Kind;
    const RememberedCall::Input& input = earlier->inputs[i];
    const void* data =
        input.kind == index ? static_cast<const void*>(&indices[i]) : input.constant.data();
    if (input.kind == array) data = as_numpy(call_.inputs[i])->data;
    if (input.kind == index && !nb::try_cast(nb::handle(call_.inputs[i]), indices[i], false))
      return {};
    inputs.emplace_back(plan.input_shapes()[i], data, input.strides);
  }

  static constinit Imported empty("numpy", "empty");
  const Shapes& shapes = plan.output_shapes();
  std::array<nb::object, kMostArrays> results;
  std::pmr::vector<OutputView> outputs(&memory);
  outputs.reserve(shapes.size());
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    results[i] =
        out_count_ > 0
            ? nb::borrow(outs_[i])
            : nb::steal(PyObject_Call((*empty).ptr(), earlier->new_arrays[i].ptr(), nullptr));
    if (!results[i]) throw nb::python_error();
    outputs.emplace_back(shapes[i], as_numpy(results[i].ptr())->data);
  }
  try {
    const bool is_in_place =
        !inputs.empty() && !outputs.empty() && inputs[0].data == outputs[0].data;
    bool& is_brief = earlier->is_brief[is_in_place ? 1 : 0];
    if (is_brief) {
      run_plan(plan, inputs, outputs, Threads(), true);
    } else {
      const auto start = std::chrono::steady_clock::now();
      run_plan(plan, inputs, outputs, Threads());
      is_brief = std::chrono::steady_clock::now() - start < std::chrono::microseconds(10);
    }
  } catch (const Error&) {
    return {};  // Nothing was written. The full call copies an input that is in the way, or
                // explains.
  }
  if (!earlier->gives_tuple) return results[0];
  nb::object tuple = nb::steal(PyTuple_New(std::ssize(shapes)));
  if (!tuple) throw nb::python_error();
  for (std::size_t i = 0; i < shapes.size(); ++i)
    PyTuple_SET_ITEM(tuple.ptr(), i, results[i].release().ptr());
  return tuple;
}

void CallPattern::remember(const CallResult& outcome) const {
  if (!is_plain_ || !outcome.plan || outcome.plan->output_shapes().size() > kMostArrays) return;
  RememberedCall call{{words_.begin(), words_.begin() + word_count_}, {}, *outcome.plan};
  for (PyObject* const object : std::span(objects_).first(object_count_))
    call.held.push_back(nb::borrow(object));
  for (std::size_t i = 0; i < call_.inputs.size(); ++i) {
    using enum RememberedCall::Input::Kind;
    const Array& read = outcome.inputs[i];
    if (const NumpyArray* const given = as_numpy(call_.inputs[i])) {
      if (given->data != read.data()) return;
      call.inputs.push_back({array, read.strides()});
    } else {
      call.inputs.push_back({is_index(i) ? index : constant});
      std::copy_n(read.data(), read.shape().bytes(), call.inputs.back().constant.begin());
    }
  }
  call.gives_tuple = PyTuple_Check(outcome.result.ptr());
  for (const nb::handle result :
       call.gives_tuple ? nb::borrow<nb::tuple>(outcome.result) : nb::make_tuple(outcome.result)) {
    if (as_numpy(result.ptr()) == nullptr) return;
    call.new_arrays.push_back(nb::make_tuple(result.attr("shape"), result.attr("dtype")));
  }
  remembered_calls()[place_in_table()] = std::make_shared<const RememberedCall>(std::move(call));
}

}  // namespace optruth::python
