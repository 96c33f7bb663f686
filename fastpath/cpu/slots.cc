#include "fastpath/cpu/slots.h"

#include <limits>

#include "fastpath/cpu/tuning.h"
#include "spec/types/element_type.h"

namespace optruth::cpu {

std::optional<Slots> Slots::of(const IndexedWindows& geometry, Outside outside) {
  const auto& components = geometry.components;
  const std::int64_t length = std::ssize(components);
  const std::int64_t width = info(geometry.index_type).bytes();
  if (length == 0 || components.size() > kMostComponents || width < 4 || !geometry.lines.empty() ||
      geometry.line.strides[kOperand] != 0 || geometry.line.strides[kIndices] != length ||
      components.back().offset != length - 1) {
    return std::nullopt;
  }
  Slots slots{.count = 1,
              .pitch = std::ranges::min(components, {}, &IndexedWindows::Component::stride).stride,
              .windows = geometry.count,
              .window_stride = geometry.line.strides[kWindows],
              .index_bytes = length * width};
  if (slots.pitch == 0) return std::nullopt;
  for (std::size_t i = 0; i < components.size(); ++i) {
    if (components[i].last_start < 0) return std::nullopt;
    const std::int64_t stride = components[i].stride / slots.pitch;
    slots.count += components[i].last_start * stride;
    slots.last_starts[i] = components[i].last_start;
    slots.strides[i] = stride;
  }
  if (slots.count > std::numeric_limits<std::int32_t>::max()) return std::nullopt;
  slots.reader = slot_reader(geometry.index_type, components.size(), outside);
  return slots;
}

void Slots::locate_all(const std::byte* indices, Range positions, Starts starts) const {
  std::array<Slot, kBlock> slots;
  read(indices, positions, slots.data());
  for (std::int64_t i = 0, scale = pitch, stride = window_stride; i < positions.size(); ++i) {
    starts.operand[i] = slots[i] * scale;
    starts.windows[i] = (positions.begin + i) * stride;
  }
}

std::int64_t Slots::locate_inside(const std::byte* indices, Range positions, Range wanted,
                                  Starts starts) const {
  constexpr std::int64_t kBatch = 4;
  std::array<Slot, kBlock + kBatch> slots;
  read(indices, positions, slots.data());
  std::fill_n(slots.begin() + positions.size(), kBatch, kNoSlot);
  const auto first_from = [&](std::int64_t offset) -> Slot {
    return std::min((offset + pitch - 1) / pitch, count);
  };
  const Slot first = first_from(wanted.begin);
  const Slot span = first_from(wanted.end) - first;
  std::array<Slot, kBlock + kBatch> kept_places;
  std::int64_t kept = 0;
  for (std::int64_t i = 0; i < positions.size(); i += kBatch) {
    std::array<bool, kBatch> keeps;
#pragma GCC unroll 4
    for (std::int64_t j = 0; j < kBatch; ++j) keeps[j] = slots[i + j] - first < span;
#pragma GCC unroll 4
    for (std::int64_t j = 0; j < kBatch; ++j) {
      kept_places[kept] = i + j;
      kept += keeps[j] ? 1 : 0;
    }
  }
  for (std::int64_t i = 0, scale = pitch, stride = window_stride; i < kept; ++i) {
    starts.operand[i] = slots[kept_places[i]] * scale;
    starts.windows[i] = (positions.begin + kept_places[i]) * stride;
  }
  return kept;
}

}  // namespace optruth::cpu
