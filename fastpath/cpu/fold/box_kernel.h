// The kernel of reduce and reduce_window: the boxes of each operand in turn.
#pragma once

#include "fastpath/cpu/fold/box_folder.h"
#include "fastpath/cpu/kernel.h"

namespace optruth::cpu {

struct FoldAttributes {
  Combiner combiner;
  std::optional<DType> accumulate_in{};
};

// boxes_of(strides) covers a result, for an operand with those strides. The inputs are the operands
// and then their inits.
KernelPointer make_box_kernel(std::string_view name, FoldAttributes attributes,
                              const Problem& problem,
                              const std::function<std::vector<Box>(const Dims&)>& boxes_of);

}  // namespace optruth::cpu
