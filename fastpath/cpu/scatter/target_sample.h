#pragma once

#include "fastpath/cpu/slots.h"
#include "fastpath/cpu/sort/quicksort.h"

namespace optruth::cpu {

// Some evenly spaced targets of a scatter, which tell how to share out the real work. It decides
// nothing but speed.
class TargetSample {
 public:
  TargetSample(const Slots& slots, std::int64_t row_bytes, const std::byte* indices,
               const SortLoops<std::int32_t>& sort);

  // From a few targets, so it is quicker than a sample.
  static bool seems_sorted(const Slots& slots, const std::byte* indices);

  bool ascends() const { return ascends_; }
  // Much of the work meets a few rows, which stay in the cache by themselves.
  bool is_skewed() const;
  // One row gets over a sixth of it.
  bool has_hot_row() const;
  // The first slot of a part. It moves away from rows that are hot on both sides, since two threads
  // would fight for the cache line between them.
  std::int64_t boundary(int part, int parts, std::int64_t row_bytes) const;

 private:
  static constexpr std::int64_t kSize = 256;

  std::array<std::int32_t, kSize> slots_;  // Sorted.
  std::int64_t count_ = 0;
  bool ascends_;
};

}  // namespace optruth::cpu
