// Nested loops that step through several tensors at once.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "optruth/shape.h"
#include "spec/types/limits.h"

namespace optruth::fast {

// In elements, one for each tensor. Whoever makes the loops says which is which.
using Offsets = std::array<std::int64_t, 4>;

struct Loop {
  std::int64_t size = 1;
  Offsets strides{};
};

// Outermost first.
using Loops = std::vector<Loop>;

Dims row_major_strides(const Dims& dims);

// Over the result, with the strides of an input that has rank 0 or repeats along its extents of 1.
Loops broadcast_loops(const Shape& input, const Shape& result, std::int64_t scale = 1);

// The same walk in the fewest loops.
Loops coalesced(const Loops& loops);
// Removes and returns the innermost loop, or one of a single step if there is none.
Loop pop_innermost(Loops& loops);
std::int64_t count_steps(std::span<const Loop> loops);

// A place in loops none of which is empty.
class Walk {
 public:
  explicit Walk(std::span<const Loop> loops, std::int64_t step = 0) : loops_(loops) {
    for (std::size_t i = loops.size(); i-- > 0;) {
      counters_[i] = 0;
      if (step == 0) continue;
      move(i, step % loops[i].size);
      step /= loops[i].size;
    }
  }

  std::int64_t operator[](std::size_t tensor) const { return offsets_[tensor]; }
  const Offsets& offsets() const { return offsets_; }

  // After the last step it returns false, and is at the first again.
  bool next() {
    for (std::size_t i = loops_.size(); i-- > 0;) {
      if (counters_[i] + 1 < loops_[i].size) {
        move(i, 1);
        return true;
      }
      move(i, -counters_[i]);
    }
    return false;
  }

 private:
  void move(std::size_t loop, std::int64_t steps) {
    counters_[loop] += steps;
    for (std::size_t t = 0; t < offsets_.size(); ++t)
      offsets_[t] += steps * loops_[loop].strides[t];
  }

  std::span<const Loop> loops_;
  Offsets offsets_{};
  std::array<std::int64_t, kMaxRank + 1> counters_;
};

}  // namespace optruth::fast
