#include "tools/python/repeated_calls.h"

#include <algorithm>
#include <bit>
#include <chrono>
#include <memory>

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

constinit Imported ndarray_type("numpy", "ndarray");

const NumpyArray* as_numpy(PyObject* object) {
  return nb::handle(object).type().is(*ndarray_type) ? reinterpret_cast<const NumpyArray*>(object)
                                                     : nullptr;
}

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

  alignas(View) std::array<std::byte, CallPattern::kMostArrays * sizeof(View)> room_;
  std::size_t size_ = 0;
};

struct RememberedCall {
  struct Input {
    enum class Kind : std::uint8_t { array, index, constant } kind;
    Dims strides{};
    alignas(sizeof(double)) std::array<std::byte, 16> constant{};
  };

  std::vector<std::uint64_t> words;
  std::vector<nb::object> held;  // So that no other object can come to have one of their addresses.
  cpu::Plan plan;
  std::span<const Shape> input_shapes = plan.input_shapes();
  std::span<const Shape> output_shapes = plan.output_shapes();
  std::vector<Input> inputs{};
  std::vector<nb::object> result_types{};
  bool gives_tuple = false;
  // Whether a run has been seen to be brief: to a separate output, and in place. The GIL guards it.
  mutable std::array<bool, 2> is_brief{};
};

struct TableEntry {
  const RememberedCall* call = nullptr;
  nb::object owner;  // Python counts its references without atomics.
};

constexpr int kTableBits = 9;

// The GIL guards it. It is never destroyed, since Python may be gone by then.
auto& remembered_calls() {
  static auto* const table = new std::array<TableEntry, 1 << kTableBits>();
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

inline bool CallPattern::add(std::uint64_t word) {
  if (word_count_ == words_.size()) return false;
  words_[word_count_++] = word;
  return true;
}

// Each other kind of value starts with a letter, which is no object's address.
inline bool CallPattern::add_identity(PyObject* object) {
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

inline bool CallPattern::add_integer(PyObject* value) {
  int overflows = 0;
  return add('i') && add(PyLong_AsLongLongAndOverflow(value, &overflows)) && overflows == 0;
}

bool CallPattern::add_attribute(PyObject* value, int depth) {
  if (PyLong_CheckExact(value)) return add_integer(value);
  if (PyList_CheckExact(value) || PyTuple_CheckExact(value)) {
    const std::span items(PySequence_Fast_ITEMS(value), PySequence_Fast_GET_SIZE(value));
    return depth < 2 && add(items.size() << 8 | 'l') &&
           std::ranges::all_of(
               items,
               [&](PyObject* item) {
                 return PyLong_CheckExact(item) ? add_integer(item)
                                                : add_attribute(item, depth + 1);
               });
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
  std::uint64_t hash = 0;
  for (const std::uint64_t word : std::span(words_).first(word_count_))
    hash = std::rotl(hash, 7) + word;
  return hash * 0x9E3779B97F4A7C15 >> (64 - kTableBits);
}

nb::object CallPattern::repeat() const {
  if (!is_plain_) return {};
  // A copy, since another thread may replace it while the plan runs.
  const auto [earlier, owner] = remembered_calls()[place_in_table()];
  if (earlier == nullptr ||
      !std::ranges::equal(earlier->words, std::span(words_).first(word_count_)))
    return {};
  const cpu::Plan& plan = earlier->plan;
  const auto data_of = [](PyObject* array) {
    return reinterpret_cast<const NumpyArray*>(array)->data;
  };

  Views<InputView> input_views;
  std::array<std::int64_t, kMostArrays> indices;
  for (std::size_t i = 0; i < call_.inputs.size(); ++i) {
    using enum RememberedCall::Input::Kind;
    const RememberedCall::Input& input = earlier->inputs[i];
    const void* data =
        input.kind == index ? static_cast<const void*>(&indices[i]) : input.constant.data();
    if (input.kind == array) data = data_of(call_.inputs[i]);
    if (input.kind == index && !nb::try_cast(nb::handle(call_.inputs[i]), indices[i], false))
      return {};
    input_views.add(earlier->input_shapes[i], data, input.strides);
  }

  const std::span<const Shape> shapes = earlier->output_shapes;
  Views<OutputView> output_views;
  const auto add_result = [&](std::size_t i) {
    nb::object array =
        out_count_ > 0 ? nb::borrow(outs_[i]) : new_array(earlier->result_types[i], shapes[i]);
    output_views.add(shapes[i], data_of(array.ptr()));
    return array;
  };
  nb::object result =
      earlier->gives_tuple ? nb::steal(PyTuple_New(std::ssize(shapes))) : add_result(0);
  if (!result) throw nb::python_error();
  for (std::size_t i = 0; earlier->gives_tuple && i < shapes.size(); ++i)
    PyTuple_SET_ITEM(result.ptr(), i, add_result(i).release().ptr());
  const std::span inputs = input_views.all();
  const std::span outputs = output_views.all();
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
  return result;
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
    call.result_types.push_back(result.attr("dtype"));
  }
  const auto* const kept = new RememberedCall(std::move(call));
  TableEntry entry{kept, nb::capsule(kept, [](void* ended) noexcept {
                     delete static_cast<RememberedCall*>(ended);
                   })};
  // The table is whole again before the old entry's objects are freed, which may run any code.
  std::swap(remembered_calls()[place_in_table()], entry);
}

}  // namespace optruth::python
