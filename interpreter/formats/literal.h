#pragma once

#include "interpreter/formats/scanner.h"
#include "interpreter/tensor/tensor.h"

namespace optruth {

struct LiteralSyntax {
  char open;
  char close;
  // As in MLIR, 0x7FC00000 is a bit pattern, and 255 is a value of s8.
  bool is_signless;
};

// A number, or "(re, im)".
Scalar read_element(Scanner& in, DType dtype, const LiteralSyntax& syntax);

// Elements in brackets that nest as the shape says.
Tensor read_literal(Scanner& in, const Shape& shape, const LiteralSyntax& syntax);

}  // namespace optruth
