// Sorts windows by the part of the operand that they fall in, so that each part is visited once,
// while it is in the cache. The sort is stable, and each stretch of the indices is sorted apart:
// a bin's windows are one segment from every stretch, in canonical order.
#pragma once

#include <atomic>
#include <utility>

#include "fastpath/cpu/kernel.h"
#include "fastpath/cpu/slots.h"
#include "fastpath/cpu/tuning.h"

namespace optruth::cpu {

// A scatter sorts its indices, by counting or into bins, only for a table of so many bytes or more,
// and a gather, which gains less, for three times as many. Tests lower it.
inline std::int64_t& smallest_binned_table() {
  static std::int64_t bytes = kFarBytes;
  return bytes;
}

class Bins {
 public:
  static constexpr std::int64_t kMostBins = 128;

  // Each window carries its update, of `value_bytes`; or with 0, its place within its stretch.
  Bins(const Slots& slots, std::int64_t value_bytes);

  // Whether windows that are one run of so many bytes repay being sorted.
  static bool suit(const Slots& slots, std::int64_t run_bytes) {
    return run_bytes >= kNarrowestBinnedRow && slots.windows >= slots.count &&
           slots.count * run_bytes > smallest_binned_table();
  }

  std::size_t workspace_bytes() const;

  struct Segment {
    std::int64_t stretch_start;  // The position of its stretch's first window.
    const Slot* slots;
    const std::byte* carried;
    std::int64_t count;
  };

  // The sorted windows, in a workspace.
  class Sorted {
   public:
    std::int64_t stretches() const { return bins_.stretches(); }
    Segment segment(std::int64_t bin, std::int64_t stretch) const;

   private:
    friend Bins;
    Sorted(const Bins& bins, std::byte* workspace);
    std::uint32_t* starts_of(std::int64_t stretch) const {
      return starts_ + stretch * (kMostBins + 1);
    }

    const Bins& bins_;
    std::byte* carried_;
    Slot* slots_;
    std::uint32_t* starts_;
  };

  // Input 1 is the indices, and input 2 any updates to carry.
  Sorted sort(const Buffers& buffers) const;

  Range slots_of(std::int64_t bin) const {
    return Range{bin << shift_, (bin + 1) << shift_}.within({0, slots_.count});
  }

  // Calls visit(bin) for each. Bins may be very unequal, so a thread takes one whenever it is free.
  template <class Visit>
  void for_each_bin(std::int64_t traffic, int threads, const Visit& visit) const {
    std::atomic<std::int64_t> next = 0;
    parallel_parts(count_parts(traffic, threads), [&](int /*part*/) {
      for (std::int64_t bin = next++; !slots_of(bin).empty(); bin = next++) visit(bin);
    });
  }

  // Sorts windows that carry places, and calls visit(starts, count) for each block of a bin's.
  template <class Visit>
  void visit_in_bins(const Buffers& buffers, std::int64_t traffic, const Visit& visit) const;

 private:
  std::int64_t stretches() const { return (slots_.windows + kStretch - 1) / kStretch; }
  std::size_t carried_bytes() const;
  template <class Carried>
  void sort_stretch(const Sorted& sorted, std::int64_t stretch, const std::byte* indices,
                    const std::byte* values) const;

  Slots slots_;
  bool carries_values_;
  std::int64_t carried_width_;
  int shift_ = 0;
};

template <class Visit>
void Bins::visit_in_bins(const Buffers& buffers, std::int64_t traffic, const Visit& visit) const {
  const Sorted sorted = sort(buffers);
  for_each_bin(traffic, buffers.threads, [&](std::int64_t bin) {
    std::array<std::int64_t, kBlock> operand;
    std::array<std::int64_t, kBlock> windows;
    const Starts starts{operand.data(), windows.data()};
    std::int64_t count = 0;
    for (std::int64_t stretch = 0; stretch < sorted.stretches(); ++stretch) {
      const Bins::Segment segment = sorted.segment(bin, stretch);
      const auto* const places = reinterpret_cast<const std::uint16_t*>(segment.carried);
      for (std::int64_t i = 0; i < segment.count; ++i) {
        operand[count] = segment.slots[i] * slots_.pitch;
        windows[count] = (segment.stretch_start + places[i]) * slots_.window_stride;
        if (++count == kBlock) visit(starts, std::exchange(count, 0));
      }
    }
    visit(starts, count);
  });
}

}  // namespace optruth::cpu
