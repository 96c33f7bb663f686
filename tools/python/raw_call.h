// The arguments of a call, as Python passes them.
#pragma once

#include <span>

#include "spec/registry/operands.h"
#include "spec/registry/registry.h"
#include "tools/python/imported.h"

namespace optruth::python {

struct RawCall {
  static constexpr std::size_t kMostArrays = 16;  // In a call that is remembered.

  const OpDefinition& definition;
  std::span<PyObject* const> inputs;
  std::span<PyObject* const> names;  // Of the keywords, whose values follow the inputs.

  PyObject* value(std::size_t keyword) const { return arguments()[inputs.size() + keyword]; }
  std::span<PyObject* const> arguments() const {
    return {inputs.data(), inputs.size() + names.size()};
  }
  // Whether the input is a start index, given as a plain number.
  bool is_index(std::size_t input) const {
    return PyLong_CheckExact(inputs[input]) &&
           Operands(definition.operands, inputs.size())[input].is_index();
  }
  bool is_out(std::size_t keyword) const {
    static PyObject* const out = PyUnicode_InternFromString("out");
    return names[keyword] == out;
  }
};

inline bool is_list_or_tuple(PyObject* object) {
  return PyList_CheckExact(object) || PyTuple_CheckExact(object);
}

inline std::span<PyObject* const> items_of(PyObject* list_or_tuple) {
  return std::span(PySequence_Fast_ITEMS(list_or_tuple), PySequence_Fast_GET_SIZE(list_or_tuple));
}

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

  // An array's owner is all that may differ between calls that are alike.
  unsigned layout_flags() const {
    constexpr unsigned kOwnsData = 4;
    return flags & ~kOwnsData;
  }
};

inline constinit Imported ndarray_type("numpy", "ndarray");

inline const NumpyArray* as_numpy(PyObject* object) {
  return nb::handle(object).type().is(*ndarray_type) ? reinterpret_cast<const NumpyArray*>(object)
                                                     : nullptr;
}

}  // namespace optruth::python
