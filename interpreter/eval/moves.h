// Ops that only move elements, so that where each goes can be found by moving labels instead.
#pragma once

#include "interpreter/eval/invocation.h"

namespace optruth {

bool is_move(const Op& op);

// Whether that input of a move decides where elements go: its indices, or its mask.
bool steers(const Op& op, std::size_t input, std::size_t count);

// Runs the move on s64 labels, one tensor for each input. Those of inputs that steer are ignored.
// An element that comes from no input gets 0.
Tensors move_labels(const Op& op, const Invocation& call, Tensors labels);

}  // namespace optruth
