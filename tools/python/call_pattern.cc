#include "tools/python/call_pattern.h"

#include <algorithm>
#include <bit>

namespace optruth::python {

CallPattern::CallPattern(const RawCall& call) : call_(call) {
  if (call.inputs.size() > RawCall::kMostArrays) return;
  add(reinterpret_cast<std::uintptr_t>(&call.definition));
  add(call.inputs.size());
  for (std::size_t i = 0; i < call.inputs.size(); ++i) {
    if (!add_input(i)) return;
  }
  for (std::size_t i = 0; i < call.names.size(); ++i) {
    PyObject* const value = call.value(i);
    if (!add_identity(call.names[i]) ||
        !(call.is_out(i) ? add_out(value) : add_attribute(value, 0)))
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
  const NumpyArray* const array = as_numpy(object);
  if (array == nullptr || !add('a') || !add_identity(array->dtype) ||
      !add(std::uint64_t{array->layout_flags()} << 8 | array->rank))
    return false;
  for (int axis = 0; axis < array->rank; ++axis) {
    if (!add(array->extents[axis]) || !add(array->strides[axis])) return false;
  }
  return true;
}

bool CallPattern::add_input(std::size_t i) {
  PyObject* const input = call_.inputs[i];
  if (call_.is_index(i)) return add('x');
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
  if (is_list_or_tuple(value)) {
    const std::span items = items_of(value);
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
  const std::span arrays =
      is_list_or_tuple(out) ? items_of(out) : std::span<PyObject* const>(&out, 1);
  if (arrays.size() > RawCall::kMostArrays) return false;
  return add(arrays.size() << 8 | 'o') &&
         std::ranges::all_of(arrays, [&](PyObject* array) { return add_array(array); });
}

}  // namespace optruth::python
