// Scatters of whole rows, which coincide or are disjoint: those of the op scatter, whose updates
// lie in order, and those of gather_scatter, which reads them from anywhere in its source.
#pragma once

#include "fastpath/cpu/kernel.h"
#include "fastpath/cpu/slots.h"

namespace optruth::cpu {

struct RowScatter {
  DType dtype;
  Combiner combiner;
  std::int64_t width;
  Slots targets;
  std::optional<Slots> sources{};

  // Which of the op's tensors each is.
  std::size_t output = 0;
  std::size_t target_indices = 0;
  std::size_t updates = 0;
  std::size_t source_indices = 0;
  std::optional<std::size_t> weights{};
  // Unless the output holds the operand already, that is input 0. It has a row for each slot, and
  // is either dense or one element that repeats, as a broadcast zero is.
  enum class Operand : std::uint8_t { copied, dense, uniform } operand = Operand::copied;

  std::int64_t row_bytes() const { return width * byte_width(dtype); }
  bool misses_cache(const Slots& slots) const {
    return slots.batch_slots * row_bytes() > kCachedBytes;
  }
  // How many terms ahead a fold prefetches.
  static constexpr std::int64_t kMostAhead = 32;
  std::int64_t taps_ahead() const {
    return std::clamp<std::int64_t>(2 * kPrefetchBytes / row_bytes(), 16, kMostAhead);
  }
};

// `for_even_spread`, if not null, takes over where the targets turn out neither sorted nor skewed.
KernelPointer make_row_scatter(RowScatter scatter, KernelPointer for_even_spread = nullptr);

// With `accumulate_in`. It repeats the scatter at each step of `planes`, whose strides are
// kOperand's and kWindows'. There are at most UINT32_MAX rows of updates.
KernelPointer make_grouped_scatter(RowScatter scatter, DType accumulator, fast::Loops planes = {});

// Copies each operand to its output, and then runs the updaters.
KernelPointer make_updating_kernel(std::string_view idle_name, const Problem& problem,
                                   std::vector<KernelPointer> updaters);

// The type that updates combine in, if that differs in effect from their own.
std::optional<DType> wider_accumulator(std::optional<DType> accumulate_in, DType dtype);

}  // namespace optruth::cpu
