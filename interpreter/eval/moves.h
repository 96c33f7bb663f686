// Where a move puts each element can be found by moving labels in their place.
#pragma once

#include "interpreter/eval/invocation.h"

namespace optruth {

// Runs the move on labels of any one type, a tensor for each input. Those of inputs that steer are
// ignored. An element that comes from no input gets 0.
Tensors move_labels(const AnyOp& op, const Invocation& call, Tensors labels);

}  // namespace optruth
