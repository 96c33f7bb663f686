#include "fastpath/cpu/bins.h"

#include <numeric>

#include "fastpath/cpu/prefetch.h"

namespace optruth::cpu {

static_assert(kStretch <= 1 << 16, "a place within a stretch has 16 bits");

Bins::Bins(const Slots& slots, std::int64_t value_bytes)
    : slots_(slots),
      carries_values_(value_bytes > 0),
      carried_width_(value_bytes > 0 ? value_bytes : 2) {
  while ((slots.count - 1) >> shift_ >= kMostBins) ++shift_;
}

std::size_t Bins::carried_bytes() const {
  return (slots_.windows * carried_width_ + kCacheLine - 1) / kCacheLine * kCacheLine;
}

std::size_t Bins::workspace_bytes() const {
  return carried_bytes() + (slots_.windows + stretches() * (kMostBins + 1)) * sizeof(Slot);
}

Bins::Sorted::Sorted(const Bins& bins, std::byte* workspace)
    : bins_(bins),
      carried_(workspace),
      slots_(reinterpret_cast<Slot*>(workspace + bins.carried_bytes())),
      starts_(slots_ + bins.slots_.windows) {}

Bins::Segment Bins::Sorted::segment(std::int64_t bin, std::int64_t stretch) const {
  const std::uint32_t* const starts = starts_of(stretch);
  const std::int64_t first = stretch * kStretch + starts[bin];
  return {stretch * kStretch, slots_ + first, carried_ + first * bins_.carried_width_,
          starts[bin + 1] - starts[bin]};
}

// A counting sort, with the skipped windows in a bin past the last. Both loops work in batches
// whose loads come first, so that no load waits to learn a store's address.
template <class Carried>
void Bins::sort_stretch(const Sorted& sorted, std::int64_t stretch, const std::byte* indices,
                        const std::byte* values) const {
  constexpr std::int64_t kBatch = 4;
  const Range whole =
      Range{stretch * kStretch, (stretch + 1) * kStretch}.within({0, slots_.windows});
  Slot* const sorted_slots = sorted.slots_ + whole.begin;
  Carried* const carried = reinterpret_cast<Carried*>(sorted.carried_) + whole.begin;
  std::array<Slot, kBlock> slots;
  std::array<std::uint32_t, kBlock> bins;
  const auto read = [&](Range block) {
    slots_.read(indices, block, slots.data());
    std::fill(slots.begin() + block.size(), slots.end(), kNoSlot);
    const int shift = shift_;
    for (std::int64_t i = 0; i < kBlock; ++i) {
      const std::int32_t bin = static_cast<std::int32_t>(slots[i]) >> shift;
      bins[i] = bin < 0 ? std::int32_t{kMostBins} : bin;
    }
  };
  const auto batch_at = [&](std::int64_t i) {
    const std::array<std::size_t, kBatch> batch = {bins[i], bins[i + 1], bins[i + 2], bins[i + 3]};
    std::atomic_signal_fence(std::memory_order_seq_cst);
    return batch;
  };

  std::array<std::uint32_t, kMostBins + 1> next{};
  for_each_block(whole, kBlock, [&](Range block) {
    read(block);
    const std::int64_t index_bytes = slots_.index_bytes;
    const std::byte* const next_indices = indices + block.end * index_bytes;
    const std::int64_t place = block.begin - whole.begin;
    for (std::int64_t i = 0; i < kBlock; i += 2 * kBatch) {
      prefetch_line(next_indices + i * index_bytes);
      prefetch_line<Level::second>(sorted_slots + place + i);
      prefetch_line<Level::second>(carried + place + i);
      const auto low = batch_at(i);
      const auto high = batch_at(i + kBatch);
#pragma GCC unroll 4
      for (std::int64_t j = 0; j < kBatch; ++j) ++next[low[j]], ++next[high[j]];
    }
  });
  std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
  std::ranges::copy(next, sorted.starts_of(stretch));

  std::array<Carried, kBlock> places;
  for_each_block(whole, kBlock, [&](Range block) {
    read(block);
    if (!carries_values_) std::iota(places.begin(), places.end(), block.begin - whole.begin);
    const Carried* const from =
        carries_values_ ? reinterpret_cast<const Carried*>(values) + block.begin : places.data();
    const auto put = [&slots, from, sorted_slots, carried](std::int64_t i, std::size_t place) {
      sorted_slots[place] = slots[i];
      carried[place] = from[i];
    };
    std::int64_t i = 0;
    for (const std::int64_t count = block.size(); i + kBatch <= count; i += kBatch) {
      prefetch_line(from + kBlock + i);
      auto batch = batch_at(i);
#pragma GCC unroll 4
      for (std::size_t& bin : batch) bin = next[bin]++;
#pragma GCC unroll 4
      for (std::int64_t j = 0; j < kBatch; ++j) put(i + j, batch[j]);
    }
    for (; i < block.size(); ++i) put(i, next[bins[i]]++);
  });
}

Bins::Sorted Bins::sort(const Buffers& buffers) const {
  const Sorted sorted(*this, buffers.workspace);
  const std::byte* const values = carries_values_ ? buffers.input(2) : nullptr;
  const auto sort_one = carried_width_ == 2   ? &Bins::sort_stretch<std::uint16_t>
                        : carried_width_ == 4 ? &Bins::sort_stretch<std::uint32_t>
                                              : &Bins::sort_stretch<std::uint64_t>;
  parallel_ranges(stretches(), 16 * slots_.windows, buffers.threads, [&](Range own) {
    for (std::int64_t i = own.begin; i < own.end; ++i)
      (this->*sort_one)(sorted, i, buffers.input(1), values);
  });
  return sorted;
}

}  // namespace optruth::cpu
