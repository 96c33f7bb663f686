#include "tools/python/arguments.h"

#include <nanobind/stl/string_view.h>

#include <algorithm>

#include "interpreter/eval/invocation.h"
#include "spec/registry/operands.h"
#include "spec/types/errors.h"
#include "spec/types/names.h"

template <>
inline constexpr auto optruth::kNames<optruth::Order> =
    std::to_array<std::string_view>({"canonical", "any"});

namespace optruth::python {
namespace {

[[noreturn]] void fail_on_value(std::string_view name, nb::handle value) {
  fail(ErrorKind::malformed, "{} cannot be {}", name, excerpt(nb::repr(value).c_str()));
}

bool is_list(nb::handle value) { return PyList_Check(value.ptr()) || PyTuple_Check(value.ptr()); }

Dims integers(std::string_view name, nb::handle list) {
  Dims values(nb::len(list));
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!nb::try_cast(nb::handle(PySequence_Fast_GET_ITEM(list.ptr(), i)), values[i]))
      fail_on_value(name, list);
  }
  return values;
}

PaddingPairs pairs(std::string_view name, nb::handle list) {
  PaddingPairs values;
  for (const nb::handle item : list) {
    if (!is_list(item) || nb::len(item) != 2) fail_on_value(name, list);
    const Dims pair = integers(name, item);
    values.push_back({pair[0], pair[1]});
  }
  return values;
}

template <class Enum>
Enum choice(std::string_view name, nb::handle value) {
  if (!nb::isinstance<nb::str>(value)) fail_on_value(name, value);
  return parse_name<Enum>(name, nb::cast<std::string_view>(value));
}

// Whether the input has the element type of the op's data.
bool holds_data(const Op& op, std::size_t i, std::size_t count) {
  return !is_mask_input(op, i, count) && !is_index_input(op, i, count);
}

// The input that a literal goes with: its own operand, where the op has several.
std::size_t partner_of(const Op& op, std::size_t i, std::size_t count) {
  if (std::holds_alternative<Scatter>(op) && i > count / 2) return i - count / 2 - 1;
  const bool reduces =
      std::holds_alternative<Reduce>(op) || std::holds_alternative<ReduceWindow>(op);
  return reduces && i >= count / 2 ? i - count / 2 : i;
}

// ml_dtypes rounds by way of f32, and so twice.
Array read_small_floats(nb::handle literal, DType wanted) {
  Array natural = Array::reading(literal);
  if (info(natural.shape().dtype()).is(kComplex)) return natural;
  const Tensor rounded = converted(natural.to_tensor(), wanted);
  Array array = Array::allocate(rounded.shape());
  std::ranges::copy(rounded.bytes(), array.data());
  return array;
}

Array read_input(const nb::tuple& inputs, std::size_t i, std::optional<DType> wanted) {
  try {
    if (wanted && info(*wanted).is(kFloat) && info(*wanted).bytes() < 4)
      return read_small_floats(inputs[i], *wanted);
    return Array::reading(inputs[i], wanted);
  } catch (const Error& error) {
    throw within(error, fmt::format("input {}", i));
  }
}

}  // namespace

AttributeValue attribute_value(std::string_view name, nb::handle value) {
  if (PyBool_Check(value.ptr())) return value.is(Py_True);
  if (nb::isinstance<nb::str>(value)) return std::string(nb::cast<std::string_view>(value));
  if (is_list(value)) {
    if (nb::len(value) > 0 && is_list(PySequence_Fast_GET_ITEM(value.ptr(), 0)))
      return pairs(name, value);
    return integers(name, value);
  }
  if (std::int64_t number = 0; nb::try_cast(value, number, false)) return number;
  if (name == "dtype") return name_of_type(value);
  if (PyRange_Check(value.ptr())) return integers(name, nb::tuple(value));
  if (!nb::hasattr(value, "tolist")) fail_on_value(name, value);
  const nb::object plain = value.attr("tolist")();
  if (!is_literal(plain)) fail_on_value(name, value);
  return attribute_value(name, plain);
}

Described describe_op(const OpRow& row, const nb::dict& keywords) {
  Attributes attributes;
  PlanOptions options;
  for (const auto& [key, value] : keywords) {
    const auto name = nb::cast<std::string_view>(key);
    if (name == "semantics") {
      options.semantics = choice<Semantics>(name, value);
    } else if (name == "order") {
      options.order = choice<Order>(name, value);
    } else if (name != "out") {
      attributes.emplace(name, attribute_value(name, value));
    }
  }
  return {decode_op(row, attributes), options};
}

nb::handle out_of(const nb::dict& keywords) {
  static PyObject* const name = PyUnicode_InternFromString("out");
  PyObject* const out = PyDict_GetItem(keywords.ptr(), name);
  return out == Py_None ? nullptr : out;
}

Arrays read_inputs(const Op& op, const nb::tuple& inputs) {
  const std::size_t count = inputs.size();
  Arrays arrays(count);
  std::optional<DType> data_type;
  for (std::size_t i = 0; i < count; ++i) {
    if (is_literal(inputs[i])) continue;
    arrays[i] = read_input(inputs, i, {});
    if (!data_type && holds_data(op, i, count)) data_type = arrays[i].shape().dtype();
  }
  for (std::size_t i = 0; i < count; ++i) {
    if (!is_literal(inputs[i])) continue;
    std::optional<DType> wanted;
    if (is_index_input(op, i, count)) wanted = DType::s64;
    if (holds_data(op, i, count)) {
      const std::size_t partner = partner_of(op, i, count);
      wanted = partner < i ? arrays[partner].shape().dtype() : data_type;
    }
    arrays[i] = read_input(inputs, i, wanted);
  }
  return arrays;
}

nb::tuple each_of(nb::handle arrays) {
  return is_list(arrays) ? nb::tuple(arrays) : nb::make_tuple(arrays);
}

Tensors to_tensors(const Arrays& arrays) {
  Tensors tensors;
  for (const Array& array : arrays) tensors.push_back(array.to_tensor());
  return tensors;
}

}  // namespace optruth::python
