// Programs of one op, which is how cases and the library name them.
#pragma once

#include "interpreter/ir/program.h"

namespace optruth {

// An op that depends on shapes and attributes alone, and how many of the inputs it still takes.
struct BoundOp {
  AnyOp op;
  std::size_t input_count;
};

// Moves into the op the input values that decide its result's shape: an input that holds extents,
// or the number of nonzero elements in a lone mask.
BoundOp bind_values(AnyOp op, const Tensors& inputs);

// The program that applies the op to its parameters.
Program single_op_program(const AnyOp& op, const Tensors& inputs);

}  // namespace optruth
