// Padding at the edges is one pass over the output, so that no cache line is written in parts.
// Any other is a few strided copies.
#include "fastpath/cuda/kernel.h"
#include "fastpath/cuda/write_dense.h"

namespace optruth::cuda {
namespace {

// In elements. An axis without padding is part of the one before it.
struct PaddedAxis {
  std::int64_t size;
  std::int64_t low;
  std::int64_t extent;  // In the operand.
};

// Innermost first. Empty if one pass cannot do it.
std::vector<PaddedAxis> padded_axes(const Pad& op, const Shape& operand, const Shape& result) {
  if (!fits_32_bits(operand.elements()) || !fits_32_bits(result.elements())) return {};
  std::vector<PaddedAxis> axes;
  for (std::int64_t i = 0; i < operand.rank(); ++i) {
    const PaddedAxis axis{result.dim(i), op.edge_padding_low[i], operand.dim(i)};
    const bool keeps_some = axis.extent > 0 && axis.low < axis.size && axis.low > -axis.extent;
    if (op.interior_padding[i] != 0 || !keeps_some) return {};
    if (!axes.empty() && axis.low == 0 && axis.size == axis.extent) {
      axes[0] = {axes[0].size * axis.size, axes[0].low * axis.size, axes[0].extent * axis.size};
    } else {
      axes.insert(axes.begin(), axis);
    }
  }
  if (std::ssize(axes) > kLoopsIn32Bits) return {};
  return axes;
}

struct PaddedSource {
  struct Axis {
    Divisor32 size;
    std::uint32_t low = 0;  // If it is negative, it wraps around.
    std::uint32_t extent = 1;
    std::uint32_t stride = 0;
  };

  const std::byte* operand;
  const std::byte* padding;
  std::uint32_t width;
  std::array<Axis, kLoopsIn32Bits> axes;

  template <class Unit>
  __device__ auto reader() const {
    Pack<std::byte, sizeof(Unit)> repeated;
#pragma unroll
    for (std::uint32_t i = 0; i < sizeof(Unit); ++i) repeated.at[i] = padding[i & (width - 1)];
    return [this, outside = std::bit_cast<Unit>(repeated)](std::uint32_t element) {
      std::uint32_t offset = 0;
      bool is_inside = true;
#pragma unroll
      for (int i = 0; i < kLoopsIn32Bits; ++i) {
        const Axis& axis = axes[i];
        const std::uint32_t place =
            (i + 1 < kLoopsIn32Bits ? axis.size.take(element) : element) - axis.low;
        is_inside &= place < axis.extent;
        offset += place * axis.stride;
      }
      return is_inside ? as<Unit>(operand + std::uint64_t{offset} * width) : outside;
    };
  }
};

class PadKernel final : public Kernel {
 public:
  PadKernel(const std::vector<PaddedAxis>& axes, const Shape& result, KernelPointer copies)
      : elements_(result.elements()), copies_(std::move(copies)) {
    source_.width = byte_width(result.dtype());
    std::uint32_t stride = 1;
    for (std::size_t i = 0; i < axes.size(); ++i) {
      const auto extent = static_cast<std::uint32_t>(axes[i].extent);
      source_.axes[i] = {Divisor32(axes[i].size), static_cast<std::uint32_t>(axes[i].low), extent,
                         std::exchange(stride, stride * extent)};
    }
    grain_ |= (axes[0].size | axes[0].low | axes[0].extent) * source_.width;
  }

  std::string_view name() const override { return "pad/one_pass"; }

  void run(const Buffers& buffers) const override {
    PaddedSource source = source_;
    source.operand = buffers.input(0);
    source.padding = buffers.input(1);
    const DenseUnits units{buffers.output(0), elements_, source.width,
                           (grain_ | source.operand | buffers.output(0)).bytes()};
    if (!units.are_usable()) return copies_->run(buffers);
    write_dense(buffers.queue, units, source);
  }

 private:
  std::int64_t elements_;
  Grain grain_;
  PaddedSource source_{};
  KernelPointer copies_;  // For memory that is not aligned enough.
};

}  // namespace

KernelPointer make_kernel(const Pad& op, const Problem& problem) {
  KernelPointer copies = make_copy_kernel(fast::moves_of(op, problem), problem);
  const std::vector<PaddedAxis> axes = padded_axes(op, problem.inputs[0], problem.outputs[0]);
  if (axes.empty()) return copies;
  return std::make_unique<PadKernel>(axes, problem.outputs[0], std::move(copies));
}

}  // namespace optruth::cuda
