#include "fastpath/cpu/slots.h"

#include <numeric>

#include "fastpath/cpu/tuning.h"
#include "spec/types/element_type.h"

namespace optruth::cpu {
namespace {

// Whether the indices are a dense list, and the windows evenly spaced.
bool is_listed(const IndexedWindows& geometry, const fast::Loops& positions) {
  const std::int64_t length = std::ssize(geometry.components);
  if (length == 0 || length > std::int64_t{Slots::kMostComponents} ||
      geometry.components.back().offset != length - 1)
    return false;
  std::int64_t inner = 1;
  for (auto loop = positions.rbegin(); loop != positions.rend(); inner *= loop++->size) {
    if (loop->size > 1 && (loop->strides[kIndices] != inner * length ||
                           loop->strides[kWindows] != inner * geometry.line.strides[kWindows]))
      return false;
  }
  return true;
}

}  // namespace

BatchOffsets::BatchOffsets(fast::Loops loops) : outer_(std::move(loops)) {
  fast::Loops listed;
  while (outer_.size() > 1 && per_step_ * outer_.back().size <= kBlock / 2) {
    per_step_ *= outer_.back().size;
    listed.insert(listed.begin(), fast::pop_innermost(outer_));
  }
  line_ = fast::pop_innermost(outer_);
  listed.insert(listed.begin(), {std::min(line_.size, kBlock / per_step_ + 2), line_.strides});
  fast::Walk walk(listed);
  do listed_.push_back(walk[0]);
  while (walk.next());
}

std::optional<Slots> Slots::of(const IndexedWindows& geometry, Outside outside) {
  fast::Loops positions = geometry.lines;
  positions.push_back(geometry.line);
  if (!is_listed(geometry, positions)) return std::nullopt;
  // All that moves a window in the operand: the positions, and then the components.
  fast::Loops moves;
  for (const fast::Loop& loop : positions) moves.push_back({loop.size, {loop.strides[kOperand]}});
  for (const auto& component : geometry.components)
    moves.push_back({component.last_start + 1, {component.stride}});

  Slots slots;
  slots.pitch = fast::count_steps(geometry.window) == 1 ? 1 : 0;
  for (const fast::Loop& move : moves) {
    if (move.size < 1 || move.strides[0] < 0) return std::nullopt;
    slots.pitch = std::gcd(slots.pitch, move.strides[0]);
  }
  slots.pitch = std::max<std::int64_t>(slots.pitch, 1);
  slots.count = 1;
  for (fast::Loop& move : moves) slots.count += (move.size - 1) * (move.strides[0] /= slots.pitch);
  if (slots.count > INT32_MAX) return std::nullopt;
  for (std::size_t i = 0; i < geometry.components.size(); ++i) {
    if (geometry.components[i].last_start > INT32_MAX) return std::nullopt;
    slots.last_starts[i] = geometry.components[i].last_start;
    slots.strides[i] = moves[positions.size() + i].strides[0];
  }

  slots.windows = geometry.count;
  slots.window_stride = geometry.line.strides[kWindows];
  slots.batch_slots = slots.count;
  const fast::Loop leading = moves[0];
  const std::int64_t others = slots.count - (leading.size - 1) * leading.strides[0];
  if (leading.strides[0] >= others) {
    slots.batches = leading.size;
    slots.batch_slots = others;
    slots.batch_stride = leading.strides[0];
  }
  const fast::Loop& innermost = moves[positions.size() - 1];
  if (innermost.strides[0] == 1 && std::ranges::all_of(moves, [&](const fast::Loop& move) {
        return &move == &innermost || move.strides[0] % innermost.size == 0;
      }))
    slots.columns = innermost.size;
  moves.resize(positions.size());
  if (std::ranges::any_of(moves, [](const fast::Loop& move) { return move.strides[0] != 0; }))
    slots.batch_offsets.emplace(std::move(moves));
  slots.components = std::ssize(geometry.components);
  slots.pick_loops(geometry.index_type, outside);
  return slots;
}

Slots Slots::of_rows(const Shape& indices, std::int64_t rows, std::int64_t pitch, Outside outside) {
  Slots slots;
  slots.count = slots.batch_slots = rows;
  slots.pitch = pitch;
  slots.windows = indices.elements();
  slots.last_starts[0] = rows - 1;
  slots.strides[0] = 1;
  slots.pick_loops(indices.dtype(), outside);
  return slots;
}

void Slots::pick_loops(DType index_type, Outside outside) {
  index_bytes = components * byte_width(index_type);
  if (byte_width(index_type) < 4) widen_.emplace(index_type, DType::s32);
  loops = slot_loops(widen_ ? DType::s32 : index_type, components, outside);
}

bool Slots::read(const std::byte* indices, Range positions, Slot* slots) const {
  indices += positions.begin * index_bytes;
  bool all_inside = true;
  if (widen_) {
    alignas(kCacheLine) std::array<std::byte, kBlock * kMostComponents * sizeof(Slot)> wide;
    for_each_block({0, positions.size()}, kBlock, [&](Range block) {
      (*widen_)(wide.data(), indices + block.begin * index_bytes, block.size() * components);
      all_inside &= loops.read(*this, wide.data(), block.size(), slots + block.begin);
    });
  } else {
    all_inside = loops.read(*this, indices, positions.size(), slots);
  }
  if (batch_offsets) {
    batch_offsets->for_each_part(positions, [&](Range some, std::int64_t base, const Slot* listed) {
      loops.shift(slots + (some.begin - positions.begin), some.size(), base, listed);
    });
  }
  return all_inside;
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
  std::array<Slot, kBlock> slots;
  read(indices, positions, slots.data());
  const auto first_from = [&](std::int64_t offset) {
    return std::min((offset + pitch - 1) / pitch, count);
  };
  const Range own{first_from(wanted.begin), first_from(wanted.end)};
  SlotBlock numbers;
  const std::int64_t kept =
      loops.keep(slots.data(), positions.size(), own, nullptr, numbers.data());
  loops.spread(numbers.data(), kept, window_stride, positions.begin * window_stride,
               starts.windows);
  loops.keep(slots.data(), positions.size(), own, slots.data(), numbers.data());
  loops.spread(numbers.data(), kept, pitch, 0, starts.operand);
  return kept;
}

}  // namespace optruth::cpu
