#include "fastpath/cpu/interleaved_planes.h"

#include <cstring>

#include "fastpath/common/pool_axes.h"
#include "fastpath/cpu/block_copy.h"
#include "fastpath/cpu/parallel.h"
#include "fastpath/cpu/pick.h"

namespace optruth::cpu {
namespace {

constexpr std::int64_t kFewestPlanes = 16;
constexpr std::int64_t kMostPlanes = 64;
constexpr std::int64_t kMostPlaneSlices = 16;

class InterleavedPlanes final : public Kernel {
 public:
  // The first axis is the planes.
  InterleavedPlanes(SelectAndScatter op, const std::vector<fast::PoolAxis>& axes,
                    const Problem& problem)
      : bytes_(byte_width(problem.inputs[0].dtype())),
        planes_(axes[0].extent),
        plane_size_(problem.inputs[0].elements() / planes_),
        source_size_(problem.inputs[1].elements() / planes_),
        lanes_(kFewestPlanes *
               std::clamp<std::int64_t>(
                   std::min(kCachedBytes / 4 / bytes_ / plane_size_, planes_ / 2) / kFewestPlanes,
                   1, kMostPlanes / kFewestPlanes)),
        copy_(bytes_) {
    Dims operand;
    Dims source;
    PaddingPairs padding;
    op.window_dimensions = op.window_strides = {};
    std::vector<fast::PoolAxis> inner(axes.begin() + 1, axes.end());
    inner.push_back({lanes_, lanes_});
    for (const fast::PoolAxis& axis : inner) {
      operand.push_back(axis.extent);
      source.push_back(axis.windows);
      op.window_dimensions.push_back(axis.size);
      op.window_strides.push_back(axis.stride);
      // The source's extents say where the windows end.
      padding.push_back({axis.low, 0});
    }
    op.padding = padding;
    const DType dtype = problem.inputs[0].dtype();
    shapes_ = {{dtype, operand}, {dtype, source}, {dtype, {}}};
    inner_ = make_kernel(op, {shapes_, std::span(shapes_).first(1), problem.options});
    slice_.add(shapes_[0].bytes());
    source_start_ = slice_.add(shapes_[1].bytes());
    result_start_ = slice_.add(shapes_[0].bytes());
  }

  std::string_view name() const override { return "select_and_scatter/planes"; }
  std::size_t workspace_bytes() const override { return slice_.bytes() * slices(); }

  void run(const Buffers& buffers) const override {
    const auto parts = static_cast<int>(std::min<std::int64_t>(
        count_parts(8 * planes_ * plane_size_ * bytes_, buffers.threads), slices()));
    parallel_parts(parts, [&](int part) {
      for_each_block(piece(planes_, part, parts), lanes_, [&](Range planes) {
        run_planes(buffers, planes, buffers.workspace + part * slice_.bytes());
      });
    });
  }

 private:
  std::int64_t slices() const { return std::min(planes_ / lanes_, kMostPlaneSlices); }

  void run_planes(const Buffers& buffers, Range planes, std::byte* slice) const {
    const auto interleave = [&](std::byte* to, const std::byte* from, std::int64_t size) {
      if (planes.size() < lanes_) std::memset(to, 0, size * lanes_ * bytes_);
      copy_({to,
             from + planes.begin * size * bytes_,
             {size, {lanes_ * bytes_, bytes_}},
             {planes.size(), {bytes_, size * bytes_}}});
    };
    interleave(slice, buffers.input(0), plane_size_);
    interleave(slice + source_start_, buffers.input(1), source_size_);
    const std::array<InputView, 3> inputs = {
        {{shapes_[0], slice}, {shapes_[1], slice + source_start_}, buffers.inputs[2]}};
    const OutputView result(shapes_[0], slice + result_start_);
    inner_->run({inputs, {&result, 1}, nullptr, 1});
    copy_({buffers.output(0) + planes.begin * plane_size_ * bytes_,
           slice + result_start_,
           {planes.size(), {plane_size_ * bytes_, bytes_}},
           {plane_size_, {bytes_, lanes_ * bytes_}}});
  }

  std::int64_t bytes_;
  std::int64_t planes_;
  std::int64_t plane_size_;
  std::int64_t source_size_;
  std::int64_t lanes_;
  BlockCopier copy_;
  Shapes shapes_;
  KernelPointer inner_;
  WorkspaceLayout slice_;
  std::size_t source_start_;
  std::size_t result_start_;
};

}  // namespace

KernelPointer make_interleaved_planes(const SelectAndScatter& op, const Problem& problem) {
  const Shape& operand = problem.inputs[0];
  if (problem.inputs[1].elements() == 0 ||
      vector_pick_kernel(operand.dtype(), op.select, 1) == nullptr)
    return nullptr;
  const std::vector<fast::PoolAxis> axes = fast::pool_axes(op, operand, problem.inputs[1]);
  const fast::PoolAxis& last = axes.back();
  if (!axes[0].is_plain() || axes[0].extent < kFewestPlanes || last.is_plain() ||
      operand.bytes() / axes[0].extent * kFewestPlanes > kNearBytes)
    return nullptr;
  // Windows that meet the padding are scanned one by one.
  const std::int64_t whole = last.starting_in({0, last.extent - last.size + 1}).size();
  if (last.stride <= 2 && whole >= 24 && whole >= 24 * (last.windows - whole)) return nullptr;
  return std::make_unique<InterleavedPlanes>(op, axes, problem);
}

}  // namespace optruth::cpu
