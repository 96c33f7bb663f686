// The quickest way to know a call again. A line of a program mostly passes the very same objects as
// attributes each time, so these need no reading.
#pragma once

#include <optional>
#include <vector>

#include "optruth/shape.h"
#include "tools/python/raw_call.h"

namespace optruth::python {

class SameArguments {
 public:
  // The call's pattern must be plain. Empty if an argument other than an array could be changed.
  static std::optional<SameArguments> of(const RawCall& call);

  // If so, the call has the pattern of the first.
  bool are_in(const RawCall& call) const;

 private:
  struct Argument {
    enum class Kind : std::uint8_t { object, array, index } kind;
    nb::object object{};  // For an array, its element type.
    unsigned flags = 0;
    Dims extents{};
    Dims strides{};

    bool is_like(PyObject* given) const;
  };

  const OpDefinition* definition_ = nullptr;
  std::vector<nb::object> names_;
  std::vector<Argument> arguments_;
};

}  // namespace optruth::python
