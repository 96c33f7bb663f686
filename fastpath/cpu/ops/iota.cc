// The coordinates along the axis are converted once, and then broadcast along the other axes.
#include <optional>

#include "fastpath/cpu/parallel.h"
#include "fastpath/cpu/pointwise/converter.h"
#include "fastpath/cpu/strided_copy.h"

namespace optruth::cpu {
namespace {

template <class Coordinate>
class IotaKernel final : public Kernel {
 public:
  IotaKernel(const Iota& op, const Shape& result)
      : extent_(result.dim(op.iota_dimension)),
        width_(byte_width(op.dtype)),
        convert_(sizeof(Coordinate) == 4 ? DType::s32 : DType::s64, op.dtype) {
    if (extent_ == result.elements()) return;
    fast::Placement from{Dims(result.rank())};
    from.strides[op.iota_dimension] = 1;
    broadcast_ = plan_copy({result.dims(), fast::Placement::dense(result), from}, op.dtype);
  }

  std::string_view name() const override { return "iota"; }
  std::size_t workspace_bytes() const override { return broadcast_ ? extent_ * width_ : 0; }

  void run(const Buffers& buffers) const override {
    std::byte* const line = broadcast_ ? buffers.workspace : buffers.output(0);
    parallel_ranges(extent_, extent_ * width_, buffers.threads, [&](Range own) {
      alignas(kCacheLine) std::array<Coordinate, kBlock> coordinates;
      for_each_block(own, kBlock, [&](Range block) {
        const auto first = static_cast<Coordinate>(block.begin);
#pragma GCC unroll 4
        for (Coordinate i = 0; i < kBlock; ++i) coordinates[i] = first + i;
        convert_(line + block.begin * width_,
                 reinterpret_cast<const std::byte*>(coordinates.data()), block.size());
      });
    });
    if (broadcast_) broadcast_->run(buffers.output(0), line, buffers.threads);
  }

 private:
  std::int64_t extent_;
  std::int64_t width_;
  Converter convert_;
  std::optional<StridedCopy> broadcast_;
};

}  // namespace

KernelPointer make_kernel(const Iota& op, const Problem& problem) {
  const Shape& result = problem.outputs[0];
  if (result.dim(op.iota_dimension) <= INT32_MAX - kBlock)
    return std::make_unique<IotaKernel<std::int32_t>>(op, result);
  return std::make_unique<IotaKernel<std::int64_t>>(op, result);
}

}  // namespace optruth::cpu
