// The kernel of every op that only moves elements along strides: a few strided copies in turn.
#include <algorithm>

#include "fastpath/cpu/index_reader.h"
#include "fastpath/cpu/kernel.h"
#include "fastpath/cpu/shuffle.h"
#include "fastpath/cpu/strided_copy.h"

namespace optruth::cpu {
namespace {

using fast::Move;

std::int64_t first_element(const fast::Placement& placement, const Buffers& buffers) {
  std::int64_t offset = placement.offset;
  for (std::size_t axis = 0; axis < placement.last_starts.size(); ++axis) {
    const std::size_t input = placement.first_start + axis;
    const std::int64_t start = read_index(buffers.inputs[input].dtype, buffers.input(input), 0);
    offset +=
        std::clamp<std::int64_t>(start, 0, placement.last_starts[axis]) * placement.strides[axis];
  }
  return offset;
}

class CopyKernel final : public Kernel {
 public:
  CopyKernel(fast::Moves moves, DType dtype)
      : name_(moves.name), width_(byte_width(dtype)), moves_(std::move(moves.list)) {
    std::erase_if(moves_, [](const Move& move) { return contains(move.extents, 0); });
    for (const Move& move : moves_) copies_.push_back(plan_copy(move, dtype));
  }

  std::string_view name() const override { return name_; }

  void run(const Buffers& buffers) const override {
    for (std::size_t i = 0; i < moves_.size(); ++i) {
      const Move& move = moves_[i];
      if (buffers.input(move.input) == buffers.output(0)) continue;
      copies_[i].run(buffers.output(0) + first_element(move.to, buffers) * width_,
                     buffers.input(move.input) + first_element(move.from, buffers) * width_,
                     buffers.threads);
    }
  }

 private:
  std::string_view name_;
  std::int64_t width_;
  std::vector<Move> moves_;
  std::vector<StridedCopy> copies_;
};

// Null unless the move writes all of the result, as a list of short rows.
KernelPointer shuffle_short_rows(const Move& move, DType dtype) {
  constexpr std::int64_t kShortRowBytes = 32;
  if (move.input != 0 || contains(move.extents, 0) || !move.to.last_starts.empty() ||
      !move.from.last_starts.empty())
    return nullptr;
  const fast::Loops loops = fast::coalesced(fast::loops_of(move));
  if (loops.size() < 2) return nullptr;
  const fast::Loop row = loops.back();
  const std::int64_t bytes = row.size * byte_width(dtype);
  const bool has_own_loop =
      row.strides[kFrom] == 0 && (row.size <= BlockLoops::kMostWays || bytes > Shuffle::kBytes);
  if (bytes >= kShortRowBytes || has_own_loop) return nullptr;
  return make_shuffle_kernel(dtype,
                             {loops[0], {loops.begin() + 1, loops.end()}, {0, move.from.offset}});
}

}  // namespace

KernelPointer make_copy_kernel(fast::Moves moves, DType dtype) {
  if (moves.list.size() == 1) {
    if (KernelPointer kernel = shuffle_short_rows(moves.list[0], dtype)) return kernel;
  }
  return std::make_unique<CopyKernel>(std::move(moves), dtype);
}

}  // namespace optruth::cpu
