// The common kinds of index, as 32-bit numbers that vectors work out: a dense list of 32- or 64-bit
// indices with one to three components, and no batching.
#pragma once

#include <array>
#include <optional>

#include "fastpath/cpu/index_reader.h"

namespace optruth::cpu {

// The window of slot s starts at element s * pitch of the operand.
using Slot = std::uint32_t;
inline constexpr Slot kNoSlot = ~Slot{0};

struct Slots {
  static constexpr std::size_t kMostComponents = 3;

  enum class Outside : std::uint8_t { skipped, clamped };

  // Empty for any other kind of index.
  static std::optional<Slots> of(const IndexedWindows& geometry, Outside outside);

  // Writes the slots of some windows, with kNoSlot for each that is skipped, and returns whether
  // none is.
  bool read(const std::byte* indices, Range positions, Slot* slots) const {
    return reader(*this, indices + positions.begin * index_bytes, positions.size(), slots);
  }

  // As locate_clamped() and locate_inside(), for at most kBlock positions.
  void locate_all(const std::byte* indices, Range positions, Starts starts) const;
  std::int64_t locate_inside(const std::byte* indices, Range positions, Range wanted,
                             Starts starts) const;

  std::int64_t count = 0;
  std::int64_t pitch = 1;
  std::int64_t windows = 0;
  std::int64_t window_stride = 0;  // In the updates, or in a gather's result.
  std::int64_t index_bytes = 0;    // Of all its components.
  std::array<Slot, kMostComponents> last_starts{};
  std::array<Slot, kMostComponents> strides{};
  using Reader = bool (*)(const Slots&, const std::byte* indices, std::int64_t count, Slot* slots);
  Reader reader = nullptr;
};

Slots::Reader slot_reader(DType index_type, std::size_t components, Slots::Outside outside);

}  // namespace optruth::cpu
