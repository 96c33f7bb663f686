// The common kinds of index, as 32-bit numbers that vectors work out: a dense list of indices with
// one to three components, whose windows are evenly spaced in the updates or in a gather's result.
#pragma once

#include <array>
#include <optional>

#include "fastpath/cpu/index_reader.h"
#include "fastpath/cpu/pointwise/converter.h"
#include "fastpath/cpu/tuning.h"

namespace optruth::cpu {

// The window of slot s starts at element s * pitch of the operand.
using Slot = std::uint32_t;
inline constexpr Slot kNoSlot = ~Slot{0};

struct SlotSummary {
  Slot least;
  Slot greatest;
};

struct SlotOrder {
  std::int64_t runs;  // Of equal slots.
  bool ascends;
};

// A block's worth of numbers. A vector loop may write past the last that it keeps.
using SlotBlock = std::array<Slot, kBlock + 48>;

struct Slots;

struct SlotLoops {
  bool (*read)(const Slots& layout, const std::byte* indices, std::int64_t count, Slot* slots);
  // Adds base + offsets[i] to each slot that is not kNoSlot.
  void (*shift)(Slot* slots, std::int64_t count, Slot base, const Slot* offsets);
  SlotSummary (*summarize)(const Slot* slots, std::int64_t count);
  // For each i whose slot is within `wanted`, writes carried[i], or i itself if that is null.
  // Returns how many.
  std::int64_t (*keep)(const Slot* slots, std::int64_t count, Range wanted, const Slot* carried,
                       Slot* kept);
  // For these two there is at least one slot, and no kNoSlot. The second writes where each run
  // ends.
  SlotOrder (*find_order)(const Slot* slots, std::int64_t count);
  std::int64_t (*find_runs)(const Slot* slots, std::int64_t count, Slot* ends);
  // Writes base + slots[i] * pitch.
  void (*spread)(const Slot* slots, std::int64_t count, std::int64_t pitch, std::int64_t base,
                 std::int64_t* offsets);
};

// What the batching axes add to the slot of each position. The offsets of the innermost few hundred
// positions are listed, so that short axes cost no more than long ones.
class BatchOffsets {
 public:
  // Over the positions, with the strides in slots.
  explicit BatchOffsets(fast::Loops loops);

  // Calls visit(some, base, listed) on parts of `positions`. The offset of position some.begin + i
  // is base + listed[i].
  template <class Visit>
  void for_each_part(Range positions, const Visit& visit) const {
    const std::int64_t per_line = line_.size * per_step_;
    fast::Walk outer(outer_, positions.begin / per_line);
    std::int64_t within = positions.begin % per_line;
    while (!positions.empty()) {
      const std::int64_t skipped = within % per_step_;
      const std::int64_t count =
          std::min({positions.size(), per_line - within, std::ssize(listed_) - skipped});
      visit(Range{positions.begin, positions.begin + count},
            outer[0] + within / per_step_ * line_.strides[0], listed_.data() + skipped);
      positions.begin += count;
      within += count;
      if (within < per_line) continue;
      within = 0;
      outer.next();
    }
  }

 private:
  fast::Loops outer_;
  fast::Loop line_;
  std::int64_t per_step_ = 1;  // The positions in a step of line_.
  std::vector<Slot> listed_;
};

struct Slots {
  static constexpr std::size_t kMostComponents = 3;

  enum class Outside : std::uint8_t { skipped, clamped };

  // Empty for any other kind of index.
  static std::optional<Slots> of(const IndexedWindows& geometry, Outside outside);
  // For a list of row numbers. There are at most INT32_MAX rows, `pitch` elements apart.
  static Slots of_rows(const Shape& indices, std::int64_t rows, std::int64_t pitch,
                       Outside outside);

  // Writes the slots of some windows, with kNoSlot for each that is skipped, and returns whether
  // none is.
  bool read(const std::byte* indices, Range positions, Slot* slots) const;

  // As locate_clamped() and locate_inside(), for at most kBlock positions.
  void locate_all(const std::byte* indices, Range positions, Starts starts) const;
  std::int64_t locate_inside(const std::byte* indices, Range positions, Range wanted,
                             Starts starts) const;

  std::int64_t count = 0;
  std::int64_t pitch = 1;
  std::int64_t windows = 0;
  std::int64_t window_stride = 0;  // In the updates, or in a gather's result.
  std::int64_t index_bytes = 0;    // Of all its components.
  // The windows come in so many equal batches. Batch b has slots of its own, which are at most
  // `batch_slots` from b times `batch_stride`.
  std::int64_t batches = 1;
  std::int64_t batch_slots = 0;
  std::int64_t batch_stride = 0;
  // Window w has a slot that is w modulo this, so these columns of windows never collide.
  std::int64_t columns = 1;
  std::array<Slot, kMostComponents> last_starts{};
  std::array<Slot, kMostComponents> strides{};
  SlotLoops loops{};
  std::int64_t components = 1;
  std::optional<BatchOffsets> batch_offsets{};

 private:
  void pick_loops(DType index_type, Outside outside);

  std::optional<Converter> widen_;  // For indices under 32 bits.
};

// For indices of 32 or 64 bits.
SlotLoops slot_loops(DType index_type, std::int64_t components, Slots::Outside outside);

}  // namespace optruth::cpu
