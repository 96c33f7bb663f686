// Which elements of a program's inputs serve as indices, for whoever makes up other inputs.
#pragma once

#include "interpreter/eval/evaluate.h"

namespace optruth {

// For each input of integers, an s64 tensor in its extents. An element that reaches an op as an
// index, with its value unchanged, has the number of places that such an index may pick; any other
// has 0. The program must run on these inputs without an error.
Tensors index_extents(const Program& program, const Tensors& inputs, const Evaluation& how);

}  // namespace optruth
