#include "tools/python/same_arguments.h"

#include <algorithm>

namespace optruth::python {
namespace {

// In a plain call, only lists and arrays can change.
bool is_frozen(PyObject* value) {
  if (PyTuple_CheckExact(value)) return std::ranges::all_of(items_of(value), is_frozen);
  return !PyList_CheckExact(value) && as_numpy(value) == nullptr;
}

}  // namespace

std::optional<SameArguments> SameArguments::of(const RawCall& call) {
  using enum Argument::Kind;
  SameArguments same;
  same.definition_ = &call.definition;
  for (PyObject* const name : call.names) same.names_.push_back(nb::borrow(name));
  for (std::size_t i = 0; i < call.arguments().size(); ++i) {
    PyObject* const value = call.arguments()[i];
    if (const NumpyArray* const given = as_numpy(value)) {
      same.arguments_.push_back({array, nb::borrow(given->dtype), given->layout_flags(),
                                 Dims(given->extents, given->extents + given->rank),
                                 Dims(given->strides, given->strides + given->rank)});
    } else if (i < call.inputs.size() && call.is_index(i)) {
      same.arguments_.push_back({index});
    } else if (is_frozen(value)) {
      same.arguments_.push_back({object, nb::borrow(value)});
    } else {
      return std::nullopt;
    }
  }
  return same;
}

inline bool SameArguments::Argument::is_like(PyObject* given) const {
  if (kind == Kind::object) return given == object.ptr();
  if (kind == Kind::index) return PyLong_CheckExact(given);
  const NumpyArray* const array = as_numpy(given);
  if (array == nullptr || array->dtype != object.ptr() || array->layout_flags() != flags ||
      array->rank != std::ssize(extents))
    return false;
  for (int axis = 0; axis < array->rank; ++axis) {
    if (array->extents[axis] != extents[axis] || array->strides[axis] != strides[axis])
      return false;
  }
  return true;
}

bool SameArguments::are_in(const RawCall& call) const {
  return &call.definition == definition_ &&
         std::ranges::equal(names_, call.names, {}, &nb::object::ptr) &&
         std::ranges::equal(
             arguments_, call.arguments(),
             [](const Argument& known, PyObject* given) { return known.is_like(given); });
}

}  // namespace optruth::python
