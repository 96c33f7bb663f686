#include "tools/python/arguments.h"

#include <nanobind/stl/string_view.h>

#include <algorithm>
#include <cstring>

#include "fastpath/common/option_names.h"
#include "interpreter/eval/invocation.h"
#include "spec/registry/operands.h"
#include "spec/types/errors.h"
#include "spec/types/limits.h"
#include "tools/python/negative_axes.h"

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

std::string_view word(std::string_view name, nb::handle value) {
  if (!nb::isinstance<nb::str>(value)) fail_on_value(name, value);
  return nb::cast<std::string_view>(value);
}

// NumPy and PyTorch have shorter names for some.
AttributeValue combiner_value(std::string_view name, nb::handle value) {
  constexpr auto kAliases = std::to_array<std::pair<std::string_view, Combiner>>(
      {{"sum", Combiner::add}, {"max", Combiner::maximum}, {"min", Combiner::minimum}});
  AttributeValue given = attribute_value(name, value);
  for (const auto& [alias, combiner] : kAliases) {
    if (given == AttributeValue(std::string(alias))) return std::string(name_of(combiner));
  }
  return given;
}

Words words(std::string_view name, nb::handle list) {
  Words values;
  for (const nb::handle item : list) {
    if (!nb::isinstance<nb::str>(item)) fail_on_value(name, list);
    values.emplace_back(nb::cast<std::string_view>(item));
  }
  return values;
}

AttributeValue nested_value(std::string_view name, nb::handle value, int depth) {
  if (!PyDict_Check(value.ptr())) return attribute_value(name, value);
  if (depth == kMaxNesting)
    fail(ErrorKind::limit, "{} nests past the nesting limit of {}", name, kMaxNesting);
  Record record;
  for (const auto& [key, member] : nb::borrow<nb::dict>(value)) {
    if (!nb::isinstance<nb::str>(key)) fail_on_value(name, value);
    const auto member_name = nb::cast<std::string_view>(key);
    record.members.push_back(
        {std::string(member_name), nested_value(member_name, member, depth + 1)});
  }
  return record;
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

// NumPy takes longer over one number than a small op does, and a slice has one for each axis.
std::optional<Array> read_index(nb::handle literal) {
  std::int64_t index = 0;
  if (!PyLong_CheckExact(literal.ptr()) || !nb::try_cast(literal, index, false))
    return std::nullopt;
  Array array = Array::allocate({DType::s64, {}});
  std::memcpy(array.data(), &index, sizeof(index));
  return array;
}

Array read_input(const nb::tuple& inputs, std::size_t i, std::optional<DType> wanted) {
  if (std::optional<Array> index = wanted == DType::s64 ? read_index(inputs[i]) : std::nullopt)
    return std::move(*index);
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
    if (nb::len(value) == 0) return Dims{};
    const nb::handle first = PySequence_Fast_GET_ITEM(value.ptr(), 0);
    if (is_list(first)) return pairs(name, value);
    if (nb::isinstance<nb::str>(first)) return words(name, value);
    return integers(name, value);
  }
  if (std::int64_t number = 0; nb::try_cast(value, number, false)) return number;
  if (PyFloat_Check(value.ptr())) return PyFloat_AS_DOUBLE(value.ptr());
  if (PyDict_Check(value.ptr())) return nested_value(name, value, 0);
  if (PyRange_Check(value.ptr())) return integers(name, nb::tuple(value));
  if (!nb::hasattr(value, "tolist")) fail_on_value(name, value);
  const nb::object plain = value.attr("tolist")();
  if (!is_literal(plain)) fail_on_value(name, value);
  return attribute_value(name, plain);
}

AttributeValue type_value(std::string_view name, nb::handle value) {
  const bool is_plain =
      nb::isinstance<nb::str>(value) || PyLong_Check(value.ptr()) || is_list(value);
  return is_plain ? attribute_value(name, value) : name_of_type(value);
}

Described describe_op(const OpDefinition& definition, const nb::dict& keywords,
                      const Shapes& inputs) {
  AnyOp defaults(definition);
  const Fields fields = fields_of(defaults);
  Attributes attributes;
  PlanOptions options;
  for (const auto& [key, value] : keywords) {
    const auto name = nb::cast<std::string_view>(key);
    const auto field = std::ranges::find(fields, name, &Field::name);
    const Meaning meaning = field == fields.end() ? Meaning::own : field->meaning;
    if (name == "out" || (meaning == Meaning::accumulator && value.is_none())) continue;
    if (is_plan_option(name)) {
      set_plan_option(options, name, word(name, value));
    } else if (meaning == Meaning::accumulator || meaning == Meaning::result_type) {
      attributes.emplace(name, type_value(name, value));
    } else if (meaning == Meaning::combiner) {
      attributes.emplace(name, combiner_value(name, value));
    } else {
      attributes.emplace(name, attribute_value(name, value));
    }
  }
  AnyOp op = decode_op(definition, attributes);
  count_axes_from_start(op, inputs);
  return {std::move(op), options};
}

nb::handle out_of(const nb::dict& keywords) {
  static PyObject* const name = PyUnicode_InternFromString("out");
  PyObject* const out = PyDict_GetItem(keywords.ptr(), name);
  return out == Py_None ? nullptr : out;
}

Arrays read_inputs(const OpDefinition& op, const nb::tuple& inputs) {
  const std::size_t count = inputs.size();
  const Operands layout(op.operands, count);
  Arrays arrays(count);
  std::optional<DType> data_type;
  for (std::size_t i = 0; i < count; ++i) {
    if (is_literal(inputs[i])) continue;
    arrays[i] = read_input(inputs, i, {});
    if (!data_type && !layout[i].steers()) data_type = arrays[i].shape().dtype();
  }
  for (std::size_t i = 0; i < count; ++i) {
    if (!is_literal(inputs[i])) continue;
    std::optional<DType> wanted;
    if (layout[i].is_index()) wanted = DType::s64;
    if (!layout[i].steers()) {
      // Where the op has several operands, a literal goes with its own.
      const std::size_t partner = layout.run_count() > 1 ? layout[i].place : i;
      wanted = partner < i ? arrays[partner].shape().dtype() : data_type;
    }
    arrays[i] = read_input(inputs, i, wanted);
  }
  return arrays;
}

nb::tuple each_of(nb::handle arrays) {
  return is_list(arrays) ? nb::tuple(arrays) : nb::make_tuple(arrays);
}

Shapes shapes_of_arrays(const Arrays& arrays) {
  Shapes shapes;
  shapes.reserve(arrays.size());
  for (const Array& array : arrays) shapes.push_back(array.shape());
  return shapes;
}

Tensors to_tensors(const Arrays& arrays) {
  Tensors tensors;
  for (const Array& array : arrays) tensors.push_back(array.to_tensor());
  return tensors;
}

}  // namespace optruth::python
