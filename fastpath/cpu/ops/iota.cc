// The coordinates along the axis are converted once, and then broadcast along the other axes.
#include <optional>

#include "fastpath/cpu/copy.h"
#include "fastpath/cpu/parallel.h"
#include "fastpath/cpu/pointwise/converter.h"
#include "fastpath/cpu/strided_copy.h"

namespace optruth::cpu {
namespace {

class IotaKernel final : public Kernel {
 public:
  IotaKernel(const Iota& op, const Shape& result)
      : extent_(result.dim(op.iota_dimension)),
        width_(byte_width(op.dtype)),
        is_counted_(info(op.dtype).is(kInteger) && width_ >= 4),
        coordinate_(extent_ <= INT32_MAX ? DType::s32 : DType::s64),
        convert_(coordinate_, op.dtype) {
    if (extent_ == result.elements()) return;
    fast::Placement from{Dims(result.rank())};
    from.strides[op.iota_dimension] = 1;
    broadcast_ = plan_copy({result.dims(), fast::Placement::dense(result), from}, op.dtype);
  }

  std::string_view name() const override { return "iota"; }
  std::size_t workspace_bytes() const override { return broadcast_ ? extent_ * width_ : 0; }

  void run(const Buffers& buffers) const override {
    std::byte* const line = broadcast_ ? buffers.workspace : buffers.output(0);
    // In groups, so that no piece starts within a cache line.
    const std::int64_t groups = (extent_ + kCacheLine - 1) / kCacheLine;
    parallel_ranges(groups, extent_ * width_, buffers.threads, [&](Range own_groups) {
      const Range own = items_of(own_groups, kCacheLine, extent_);
      if (is_counted_) return count_up(line + own.begin * width_, width_, own.begin, own.size());
      alignas(kCacheLine) std::array<std::byte, kBlock * sizeof(std::int64_t)> coordinates;
      for_each_block(own, kBlock, [&](Range block) {
        count_up(coordinates.data(), byte_width(coordinate_), block.begin, block.size());
        convert_(line + block.begin * width_, coordinates.data(), block.size());
      });
    });
    if (broadcast_) broadcast_->run(buffers.output(0), line, buffers.threads);
  }

 private:
  std::int64_t extent_;
  std::int64_t width_;
  bool is_counted_;  // The coordinates need no conversion.
  DType coordinate_;
  Converter convert_;
  std::optional<StridedCopy> broadcast_;
};

}  // namespace

KernelPointer make_kernel(const Iota& op, const Problem& problem) {
  return std::make_unique<IotaKernel>(op, problem.outputs[0]);
}

}  // namespace optruth::cpu
