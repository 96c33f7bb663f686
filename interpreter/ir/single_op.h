// Programs of one op, which is how cases and the library name them.
#pragma once

#include "interpreter/ir/program.h"

namespace optruth {

// An op that depends on shapes and attributes alone, and how many of the inputs it still takes.
struct BoundOp {
  Op op;
  std::size_t input_count;
};

// Moves into the op the input values that decide its result's shape: the last input of
// nd4j.reshape and nd4j.scatter_nd, and the count of nd4j.where.
BoundOp bind_values(Op op, const Tensors& inputs);

// The program that applies the op to its parameters. An nd4j op becomes the core ops that define
// it.
Program single_op_program(const Op& op, const Tensors& inputs);

}  // namespace optruth
