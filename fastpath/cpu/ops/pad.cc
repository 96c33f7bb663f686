// The edges of small planes would each take a pass over memory. So a few planes at a time are
// filled with the padding value instead, and their elements are then copied in while they are in
// the cache.
#include "fastpath/cpu/copy.h"
#include "fastpath/cpu/kernel.h"
#include "fastpath/cpu/parallel.h"
#include "fastpath/cpu/streamer.h"
#include "fastpath/cpu/strided_copy.h"

namespace optruth::cpu {
namespace {

class PlanePadKernel final : public Kernel {
 public:
  // `kept` moves the operand's surviving part, and spans the result's `leading` axes.
  PlanePadKernel(const fast::Move& kept, std::int64_t leading, const Shape& result)
      : width_(byte_width(result.dtype())), first_{kept.to.offset, kept.from.offset} {
    const fast::Loops loops = fast::loops_of(kept);
    planes_ = fast::coalesced({loops.begin(), loops.begin() + leading});
    count_ = fast::count_steps(planes_);
    plane_size_ = result.elements() / count_;
    copy_.emplace(fast::Loops(loops.begin() + leading, loops.end()), width_);
    const std::int64_t bytes = plane_size_ * width_;
    streams_ = bytes <= kTileBytes && bytes % Streamer::kWord == 0 &&
               streams_result(result.bytes(), result.bytes());
  }

  std::string_view name() const override { return "pad/planes"; }

  void run(const Buffers& buffers) const override {
    const std::int64_t bytes = plane_size_ * width_;
    parallel_ranges(count_, 2 * count_ * bytes, buffers.threads, [&](Range own) {
      if (streams_ && Streamer::can_start_at(buffers.output(0))) return stream(buffers, own);
      fast::Walk plane(planes_, own.begin);
      for_each_block(own, kPrefetchBytes / bytes + 1, [&](Range some) {
        repeat_rows({buffers.output(0) + some.begin * bytes, 0, buffers.input(1), 0, width_, 1},
                    some.size() * plane_size_);
        for (std::int64_t i = 0; i < some.size(); ++i, plane.next()) {
          copy_->run(buffers.output(0) + (first_[kTo] + plane[kTo]) * width_,
                     buffers.input(0) + (first_[kFrom] + plane[kFrom]) * width_, 1);
        }
      });
    });
  }

 private:
  // The stage's padding is written once.
  void stream(const Buffers& buffers, Range own) const {
    const Streamer streamer;
    alignas(kCacheLine) std::array<std::byte, kTileBytes> stage;
    repeat_rows({stage.data(), 0, buffers.input(1), 0, width_, 1}, plane_size_);
    const std::int64_t bytes = plane_size_ * width_;
    fast::Walk plane(planes_, own.begin);
    for (std::int64_t i = own.begin; i < own.end; ++i, plane.next()) {
      const std::byte* const from = buffers.input(0) + (first_[kFrom] + plane[kFrom]) * width_;
      copy_->run(stage.data() + first_[kTo] * width_, from, 1);
      streamer.copy_fetching(buffers.output(0) + i * bytes, stage.data(), bytes,
                             from + std::max(bytes, kPrefetchBytes));
    }
  }

  std::int64_t width_;
  fast::Offsets first_;
  fast::Loops planes_;
  std::int64_t count_;
  std::int64_t plane_size_;
  std::optional<StridedCopy> copy_;
  bool streams_;
};

}  // namespace

KernelPointer make_kernel(const Pad& op, const Problem& problem) {
  const Shape& result = problem.outputs[0];
  fast::Moves moves = fast::moves_of(op, problem);
  const fast::Move& kept = *std::ranges::find(moves.list, 0, &fast::Move::input);
  std::int64_t leading = 0;
  std::int64_t plane_bytes = result.bytes();
  while (!contains(kept.extents, 0) && leading < result.rank() &&
         kept.extents[leading] == result.dim(leading))
    plane_bytes /= result.dim(leading++);
  if (plane_bytes == result.bytes() || plane_bytes < kLongRun || plane_bytes > 4 * kTileBytes)
    return make_copy_kernel(std::move(moves), result.dtype());
  return std::make_unique<PlanePadKernel>(kept, leading, result);
}

}  // namespace optruth::cpu
