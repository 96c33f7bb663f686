// The parameters of an op's Python function.
#pragma once

#include <nanobind/nanobind.h>

#include <string>
#include <vector>

#include "spec/registry/definition.h"

namespace optruth::python {

namespace nb = nanobind;

struct InputParameters {
  explicit InputParameters(const OpDefinition& definition);

  // Moves the inputs that were given by name to their places, and drops optional ones that are
  // None. Returns whether it changed anything.
  bool bind(nb::list& inputs, nb::dict& keywords) const;

  std::string_view op;
  std::vector<std::string> names;
  std::size_t required = 0;
  std::string rest;  // The name after the star, if it takes any number.
};

// `inspect.signature` reads a built-in function's plain form, and the stubs have the typed one.
enum class SignatureForm : std::uint8_t { plain, typed };

// From the opening bracket on.
std::string signature_of(const OpDefinition& definition, SignatureForm form);

// A sentence on the order of the inputs, where the signature cannot show it. Otherwise it is empty.
std::string remark_on_inputs(const OpDefinition& definition);

}  // namespace optruth::python
