// How StableHLO text spells the attributes of the ops in the table.
#pragma once

#include "interpreter/formats/mlir/types.h"

namespace optruth::mlir {

// Gives the op every attribute but those that regions stand for.
Op read_attributes(const Context& context, const Operation& operation, Op op, const Type& result);

// From "[1, 2]", "array<i64: 1, 2>" or "dense<[1, 2]> : tensor<2xi64>".
Dims read_integers(const Context& context, const Attribute& attribute);
std::int64_t read_integer(const Source& source, std::string_view piece);

}  // namespace optruth::mlir
