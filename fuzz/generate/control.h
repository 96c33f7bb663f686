// A loop or a branch around some steps of a trial.
#pragma once

#include <variant>

#include "fuzz/generate/draw.h"

namespace optruth::fuzz {

// for (i = start; i GOES_ON limit; i += stride)
//
// If the steps take a tensor like their result, each trip gets the last one's. Otherwise their
// results are added up.
struct Counter {
  Scalar start;
  Scalar limit;
  std::int64_t stride = 1;
  Direction goes_on = Direction::lt;
  bool is_mirrored = false;   // The limit stands on the left.
  bool moves_starts = false;  // It is added to the starts of dynamic slices.
  bool is_returned = false;

  // Its values, from the start to the one that ends the loop. Throws `invalid` for a long loop.
  std::vector<Scalar> course() const;
};

// An `if` where the index is a pred, and else a `case`. One branch holds the steps. The others give
// their own number, and every second one adds the steps' result to that.
struct Selector {
  Scalar index;
  std::int64_t branches = 2;
  std::int64_t place = 0;  // Of the branch with the steps.
};

struct Control {
  std::variant<Counter, Selector> kind;
  std::size_t length = 1;    // It holds its own step, and the length - 1 before that.
  bool is_constant = false;  // The compiler knows the bounds, or the index.

  const OpDefinition& op() const;
  // A counter's start and limit, or the index.
  Tensors inputs() const;
};

// `while`, `if` and `case`.
std::span<const OpDefinition* const> control_ops();
inline bool is_control(const OpDefinition& op) {
  return std::ranges::count(control_ops(), &op) > 0;
}

Control draw_control(const OpDefinition& op, const Draw& draw, std::int64_t most_trips);

}  // namespace optruth::fuzz
