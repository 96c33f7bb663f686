#pragma once

#include <cstdint>

namespace optruth {

struct ReducePrecision {
  using InterpreterOnly = void;

  std::int64_t exponent_bits = 1;
  std::int64_t mantissa_bits = 0;
};

}  // namespace optruth
