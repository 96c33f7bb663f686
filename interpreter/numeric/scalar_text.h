// Scalars as text.
#pragma once

#include <string>
#include <string_view>

#include "interpreter/numeric/scalar.h"

namespace optruth {

// Reads a value of a type that is not complex: a decimal number, which rounds once; `true` or
// `false`; a hexadecimal integer; `inf`, `nan` or `nan(0xMANTISSA)`, with a sign or YAML's dot.
// Throws `malformed`.
Scalar parse_scalar(std::string_view text, DType dtype);

// Reads a bit pattern, such as 0x7fc00001.
Scalar parse_bits(std::string_view text, DType dtype);

// parse_scalar() reads it back to the same bits. A complex number is "(re, im)".
std::string to_string(const Scalar& x);

}  // namespace optruth
