#include "fastpath/cpu/scatter/target_sample.h"

#include <cstdlib>
#include <utility>

#include "fastpath/cpu/tuning.h"

namespace optruth::cpu {

TargetSample::TargetSample(const Slots& slots, std::int64_t row_bytes, const std::byte* indices,
                           const SortLoops<std::int32_t>& sort) {
  // Neighbours share a cache line, so they come nearly free.
  constexpr std::int64_t kTogether = 2;
  // A short list of narrow rows would take about as long to sample in full as to apply.
  const std::int64_t weight = std::clamp<std::int64_t>(row_bytes / kCacheLine, 1, kSize);
  const std::int64_t wanted = std::clamp(slots.windows * weight / 128, kSize / 8, kSize);
  const std::int64_t step = std::max(slots.windows / (wanted / kTogether), kTogether) | 1;
  for (std::int64_t first = 0; first + kTogether <= slots.windows && count_ + kTogether <= kSize;
       first += step) {
    std::array<Slot, kTogether> read;
    slots.read(indices, {first, first + kTogether}, read.data());
    for (const Slot slot : read) {
      if (slot != kNoSlot) slots_[count_++] = static_cast<std::int32_t>(slot);
    }
  }
  ascends_ = std::is_sorted(slots_.begin(), slots_.begin() + count_);
  std::array<std::int32_t, kSize> spare;
  if (!ascends_) sort.sort({slots_.data(), spare.data(), count_});
}

bool TargetSample::seems_sorted(const Slots& slots, const std::byte* indices) {
  constexpr int kProbes = 16;
  Slot last = 0;
  for (int i = 0; i < kProbes; ++i) {
    const std::int64_t window = slots.windows * i / kProbes;
    Slot slot = 0;
    if (!slots.read(indices, {window, window + 1}, &slot)) continue;
    if (slot < std::exchange(last, slot)) return false;
  }
  return true;
}

bool TargetSample::is_skewed() const {
  std::int64_t repeats = 0;
  for (std::int64_t i = 1; i < count_; ++i) repeats += slots_[i] == slots_[i - 1] ? 1 : 0;
  return repeats > count_ / 4;
}

bool TargetSample::has_hot_row() const {
  const std::int64_t share = count_ / 6 + 1;
  for (std::int64_t i = share; i < count_; ++i) {
    if (slots_[i] == slots_[i - share]) return true;
  }
  return false;
}

std::int64_t TargetSample::boundary(int part, int parts, std::int64_t row_bytes) const {
  if (count_ == 0) return 0;
  const std::int64_t even = count_ * part / parts;
  if (ascends_) return slots_[even];
  const std::int64_t near = (2 * kCacheLine + row_bytes - 1) / row_bytes;
  // What a lost cache line costs, in updates.
  const std::int64_t penalty = 1 + 64 * kCacheLine / std::max(row_bytes, kCacheLine);
  std::int64_t best = 0;
  std::int64_t least_cost = INT64_MAX;
  for (std::int64_t i = 0, below = 0, above = 0; i < count_; ++i) {
    if (i > 0 && slots_[i] == slots_[i - 1]) continue;
    while (slots_[below] < slots_[i] - near) ++below;
    while (above < count_ && slots_[above] < slots_[i] + near) ++above;
    const std::int64_t cost = std::abs(i - even) + penalty * std::min(i - below, above - i);
    if (cost < least_cost) std::tie(best, least_cost) = std::pair(i, cost);
  }
  return slots_[best];
}

}  // namespace optruth::cpu
