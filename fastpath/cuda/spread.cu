#include "fastpath/cuda/spread.h"

#include <bit>

namespace optruth::cuda {
namespace {

fast::Loops loops_of(const fast::Loops& loops, std::size_t tensor, std::int64_t scale) {
  fast::Loops own;
  own.reserve(loops.size() + 1);
  for (const fast::Loop& loop : loops) own.push_back({loop.size, {loop.strides[tensor] * scale}});
  return own;
}

}  // namespace

// Granlund and Montgomery's multiplier has 65 bits. Adding the dividend stands for the top one.
Divisor::Divisor(std::int64_t value)
    : value_(value), shift_(std::bit_width(static_cast<std::uint64_t>(value - 1))) {
  const __uint128_t excess = (std::uint64_t{1} << shift_) - value;
  magic_ = static_cast<std::uint64_t>((excess << 64) / value) + 1;
}

template <int kMostLoops>
BasicSpread<kMostLoops> BasicSpread<kMostLoops>::of_steps(const fast::Loops& loops,
                                                          std::size_t tensor, std::int64_t scale) {
  return {fast::coalesced(loops_of(loops, tensor, scale)), false};
}

template <int kMostLoops>
BasicSpread<kMostLoops> BasicSpread<kMostLoops>::of_bytes(const fast::Loops& loops,
                                                          std::size_t tensor,
                                                          std::int64_t element_bytes) {
  fast::Loops own = loops_of(loops, tensor, element_bytes);
  own.push_back({element_bytes, {1}});
  return {fast::coalesced(own), true};
}

template <int kMostLoops>
BasicSpread<kMostLoops>::BasicSpread(const fast::Loops& loops, bool of_bytes) {
  std::span<const fast::Loop> strided = loops;
  if (of_bytes) {
    const bool has_run = !loops.empty() && loops.back().strides[0] == 1;
    grain_ |= has_run ? loops.back().size : 1;
    if (has_run) strided = strided.first(loops.size() - 1);
  }
  for (const fast::Loop& loop : strided) grain_ |= loop.strides[0];
  if (loops.empty()) return;
  factors_[0] = loops.back().strides[0];
  for (std::size_t i = loops.size() - 1; i > 0; --i) {
    quotients_.set(divisions_, loops[i].size);
    factors_.at(++divisions_) =
        loops[i - 1].strides[0] - static_cast<std::uint64_t>(loops[i].size) * loops[i].strides[0];
  }
}

template class BasicSpread<kMaxRank + 1>;
template class BasicSpread<kShortLoops>;

}  // namespace optruth::cuda
