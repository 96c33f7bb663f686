#pragma once

#include <cstddef>

#include "optruth/ops.h"

namespace optruth {

// Whether input `i` of the op's `count` holds indices or extents, and not data.
bool is_index_input(const Op& op, std::size_t i, std::size_t count);

// Whether it is the condition of a select, or of an nd4j op that is one.
bool is_mask_input(const Op& op, std::size_t i, std::size_t count);

}  // namespace optruth
