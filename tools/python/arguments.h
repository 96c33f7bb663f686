// The arguments of a call from Python, as optruth's.
#pragma once

#include <string_view>

#include "spec/registry/registry.h"
#include "tools/python/arrays.h"

namespace optruth::python {

// Throws `malformed` if no attribute takes such a value.
AttributeValue attribute_value(std::string_view name, nb::handle value);
// The same, for an attribute that may also be given as a type of an array library.
AttributeValue type_value(std::string_view name, nb::handle value);

struct Described {
  AnyOp op;
  PlanOptions options;
};
Described describe_op(const OpDefinition& definition, const nb::dict& keywords,
                      const Shapes& inputs);

// Null if there is none.
nb::handle out_of(const nb::dict& keywords);

// A number or a list that is no index takes the element type of the arrays beside it.
Arrays read_inputs(const OpDefinition& op, const nb::tuple& inputs);

// One array, or a list or a tuple of them, as a tuple.
nb::tuple each_of(nb::handle arrays);

Shapes shapes_of_arrays(const Arrays& arrays);
Tensors to_tensors(const Arrays& arrays);

}  // namespace optruth::python
