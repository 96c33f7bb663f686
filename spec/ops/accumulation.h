// The attribute `accumulate_in`, which scatter, gather_scatter and reduce share.
#pragma once

#include <optional>

#include "spec/registry/lowering.h"

namespace optruth {

// If it is set, it is f32 or f64, and `dtype` is a float that is no wider.
void require_accumulator(std::string_view rule, std::optional<DType> accumulator, DType dtype);

// The value itself if it has that type.
Lowering::Value converted_to(DType dtype, Lowering::Value value, Lowering& program);

// The results of the scatter, as plain ops. The updates may have the accumulator's type already.
Lowering::Values scatter_in_accumulator(Scatter op, const Lowering::Values& operands,
                                        Lowering::Value indices, const Lowering::Values& updates,
                                        Lowering& program);

}  // namespace optruth
