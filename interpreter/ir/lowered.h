#pragma once

#include "interpreter/ir/builder.h"
#include "spec/registry/lowering.h"

namespace optruth {

// Adds the instructions of an op's lowering, and returns the op's results.
ValueIds add_lowering(Builder& builder, const Lowering& lowering, ValueIds inputs);

}  // namespace optruth
