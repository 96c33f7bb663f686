// The edges of small planes would each take a pass over memory. So a few planes at a time are
// filled with the padding value instead, and their elements are then copied in while they are in
// the cache. The smallest planes are shuffled into place.
#include "fastpath/cpu/copy.h"
#include "fastpath/cpu/kernel.h"
#include "fastpath/cpu/parallel.h"
#include "fastpath/cpu/shuffle.h"
#include "fastpath/cpu/streamer.h"
#include "fastpath/cpu/strided_copy.h"

namespace optruth::cpu {
namespace {

// The elements of some planes are copied as one move, a row of all of them at a time.
StridedCopy copy_of_planes(fast::Loops plane, fast::Loop planes, std::int64_t width) {
  plane = fast::coalesced(plane);
  plane.insert(plane.empty() ? plane.end() : plane.end() - 1, planes);
  return {plane, width};
}

class PlanePadKernel final : public Kernel {
 public:
  // `plane` moves the surviving part of each.
  PlanePadKernel(const fast::Move& kept, const fast::Loops& plane, fast::Loop planes,
                 const Shape& result)
      : width_(byte_width(result.dtype())),
        first_{kept.to.offset * width_, kept.from.offset * width_},
        count_(planes.size),
        bytes_(result.bytes() / count_),
        pitch_(planes.strides[kFrom] * width_),
        together_(std::clamp<std::int64_t>(kTileBytes / 4 / bytes_, 1, count_)),
        streams_(bytes_ <= kTileBytes && bytes_ % Streamer::kWord == 0 &&
                 streams_result(result.bytes(), result.bytes())),
        copy_group_(copy_of_planes(plane, {together_, planes.strides}, width_)),
        copy_one_(plane, width_) {}

  std::string_view name() const override { return "pad/planes"; }

  void run(const Buffers& buffers) const override {
    parallel_ranges(count_, 2 * count_ * bytes_, buffers.threads, [&](Range own) {
      if (streams_ && Streamer::can_start_at(buffers.output(0))) return stream(buffers, own);
      for_each_block(own, together_, [&](Range planes) {
        std::byte* const to = buffers.output(0) + planes.begin * bytes_;
        fill_planes(to, buffers, planes.size());
        copy_planes(to, buffers, planes);
      });
    });
  }

 private:
  void fill_planes(std::byte* to, const Buffers& buffers, std::int64_t count) const {
    repeat_rows({to, 0, buffers.input(1), 0, width_, 1}, count * bytes_ / width_);
  }

  void copy_planes(std::byte* to, const Buffers& buffers, Range planes) const {
    to += first_[kTo];
    const std::byte* const from = buffers.input(0) + first_[kFrom] + planes.begin * pitch_;
    if (planes.size() == together_) return copy_group_.run(to, from, 1);
    for (std::int64_t i = 0; i < planes.size(); ++i)
      copy_one_.run(to + i * bytes_, from + i * pitch_, 1);
  }

  // The stage's padding is written once.
  void stream(const Buffers& buffers, Range own) const {
    const Streamer streamer;
    alignas(kCacheLine) std::array<std::byte, kTileBytes> stage;
    fill_planes(stage.data(), buffers, together_);
    for_each_block(own, together_, [&](Range planes) {
      copy_planes(stage.data(), buffers, planes);
      streamer.copy_fetching(buffers.output(0) + planes.begin * bytes_, stage.data(),
                             planes.size() * bytes_, buffers.input(0) + planes.end * pitch_);
    });
  }

  // Sizes and offsets are in bytes.
  std::int64_t width_;
  fast::Offsets first_;
  std::int64_t count_;
  std::int64_t bytes_;
  std::int64_t pitch_;
  std::int64_t together_;
  bool streams_;
  StridedCopy copy_group_;
  StridedCopy copy_one_;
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
  if (leading < result.rank() && plane_bytes < result.bytes() && plane_bytes <= 4 * kTileBytes) {
    const fast::Loops loops = fast::loops_of(kept);
    const fast::Loops planes = fast::coalesced({loops.begin(), loops.begin() + leading});
    const fast::Loops plane(loops.begin() + leading, loops.end());
    if (planes.size() == 1) {
      if (KernelPointer kernel = make_shuffle_kernel(
              result.dtype(), {planes[0], plane, {kept.to.offset, kept.from.offset}}))
        return kernel;
      if (plane_bytes >= kLongRun)
        return std::make_unique<PlanePadKernel>(kept, plane, planes[0], result);
    }
  }
  return make_copy_kernel(std::move(moves), result.dtype());
}

}  // namespace optruth::cpu
