// Under `replace` the canonical result is the last slice of each target. The slices compete for a
// table by their positions, and then the winners alone are moved.
#include <bit>

#include "fastpath/cuda/move_units.h"
#include "fastpath/cuda/scatter/strategy.h"

namespace optruth::cuda {
namespace {

// A slot holds a position in the batch plus 1, or 0. With few keys each has its own. With many, or
// with more axes than the parameters have room for, the table is hashed, and a slot stays with the
// target that first took it.
struct Contest {
  std::uint32_t* slots;
  int hash_bits;  // 0 if there is a slot for each key.
  const std::byte* indices;
  std::int64_t first;
  ShortSpread key_of_target;
  Locator locator;

  __device__ std::int64_t target(std::int64_t position) const {
    return locator.target(indices, first + position);
  }
  __device__ std::uint64_t home(std::int64_t offset) const {
    constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
    return hash_bits == 0 ? key_of_target(offset) : offset * kGoldenRatio >> (64 - hash_bits);
  }
  __device__ std::uint64_t next(std::uint64_t slot) const {
    return (slot + 1) & ((std::uint64_t{1} << hash_bits) - 1);
  }

  __device__ void operator()(std::int64_t position) const {
    const std::int64_t offset = target(position);
    if (offset < 0) return;
    const auto entry = static_cast<std::uint32_t>(position + 1);
    std::uint64_t slot = home(offset);
    for (; hash_bits != 0; slot = next(slot)) {
      const std::uint32_t holder = atomicCAS(&slots[slot], 0U, entry);
      if (holder == 0) return;
      if (target(holder - 1) == offset) break;
    }
    atomicMax(&slots[slot], entry);
  }

  __device__ bool won(std::int64_t position, std::int64_t offset) const {
    for (std::uint64_t slot = home(offset);; slot = next(slot)) {
      const std::int64_t holder = std::int64_t{slots[slot]} - 1;
      if (holder == position) return true;
      if (hash_bits == 0 || target(holder) == offset) return false;
    }
  }
};

struct WinnerRoute {
  Operand operand;
  Contest contest;

  __device__ Transfer operator()(Units::Place place) const {
    const std::int64_t offset = contest.target(place.item);
    if (offset < 0 || !contest.won(place.item, offset)) return {};
    return {operand.target(offset, place.byte),
            operand.updates + operand.bytes.windows_offset(contest.first + place.item, place.byte)};
  }
};

class LastWriterKernel final : public Strategy {
 public:
  LastWriterKernel(const Slices& slices, const Problem& problem) : Strategy(slices, problem) {
    const int bits = std::bit_width(static_cast<std::uint64_t>(2 * least(count_, kBatch) - 1));
    const std::optional<ShortSpread> numbering = slices.short_key_of_target();
    const bool is_hashed = !numbering || slices.keys() > std::int64_t{1} << bits;
    hash_bits_ = is_hashed ? bits : 0;
    key_of_target_ = numbering.value_or(ShortSpread());
    table_bytes_ = (is_hashed ? std::int64_t{1} << bits : slices.keys()) * sizeof(std::uint32_t);
    reserve(table_bytes_);
  }

  std::string_view name() const override {
    return hash_bits_ == 0 ? "scatter/last_writer" : "scatter/last_writer_hashed";
  }

  void run(const Buffers& buffers) const override {
    auto* const slots = buffers.scratch<std::uint32_t>(0);
    for_each_batch([&](fast::Range batch) {
      const Contest contest{slots,       hash_bits_,     indices(buffers),
                            batch.begin, key_of_target_, locator_};
      buffers.queue.fill(slots, 0, table_bytes_);
      launch_each(buffers.queue, batch.size(), contest);
      for_each_operand(buffers, [&](const Operand& operand, DType /*dtype*/) {
        move_units(buffers.queue, operand.bytes.units(batch.size(), operand.grain().bytes()),
                   WinnerRoute{operand, contest});
      });
    });
  }

 private:
  ShortSpread key_of_target_;
  int hash_bits_ = 0;
  std::size_t table_bytes_ = 0;
};

}  // namespace

KernelPointer make_last_writer_kernel(const Slices& slices, const Problem& problem) {
  return std::make_unique<LastWriterKernel>(slices, problem);
}

}  // namespace optruth::cuda
