// Threads own planes, which never collide, and which share the offsets of the windows.
#include "fastpath/cpu/combine.h"
#include "fastpath/cpu/scatter/layout.h"

namespace optruth::cpu {
namespace {

class ColumnKernel final : public Kernel {
 public:
  ColumnKernel(Combiner combiner, const Problem& problem, ScatterLayout layout)
      : layout_(std::move(layout)),
        operand_size_(problem.outputs[0].elements()),
        block_(std::min(layout_.geometry.count, kColumnBlock)) {
    for (const Shape& output : problem.outputs)
      kernels_.push_back(combine_kernel(output.dtype(), combiner));
  }

  std::string_view name() const override { return "scatter/columns"; }
  std::size_t workspace_bytes() const override { return 2 * sizeof(std::int64_t) * block_; }

  void run(const Buffers& buffers) const override {
    const std::size_t count = kernels_.size();
    auto* const offsets = reinterpret_cast<std::int64_t*>(buffers.workspace);
    const Starts starts{offsets, offsets + block_};
    for_each_block({0, layout_.geometry.count}, block_, [&](Range block) {
      const std::int64_t kept =
          locate_inside(layout_.geometry, buffers.input(count), block, {0, operand_size_}, starts);
      for (std::size_t i = 0; i < count; ++i) apply(buffers, i, starts, kept);
    });
  }

 private:
  void apply(const Buffers& buffers, std::size_t operand, Starts starts, std::int64_t count) const {
    const DType dtype = buffers.outputs[operand].dtype;
    const std::int64_t bytes = byte_width(dtype);
    const std::int64_t planes = fast::count_steps(layout_.planes);
    const std::byte* const updates = buffers.input(kernels_.size() + 1 + operand);
    const auto prefetch = prefetch_for(operand_size_ * bytes / planes);
    if (count == 0) return;
    parallel_ranges(
        planes, 4 * planes * count * std::max<std::int64_t>(layout_.width * bytes, 4),
        buffers.threads, [&](Range own) {
          // A few windows are listed again for each of many planes, which then take one call.
          const fast::Loop line = layout_.planes.back();
          const std::int64_t together =
              std::clamp<std::int64_t>(kBlock / count, 1, std::min(line.size, own.size()));
          std::array<std::int64_t, kBlock> targets;
          std::array<std::int64_t, kBlock> sources;
          // Some planes take turns, so that the updates of one element do not wait for each other.
          const auto list_planes = [&](std::int64_t wanted) {
            std::int64_t next = 0;
            for_each_block({0, wanted}, 8, [&](Range turns) {
              for (std::int64_t i = 0; i < count; ++i) {
                for (std::int64_t plane = turns.begin; plane < turns.end; ++plane, ++next) {
                  targets[next] = starts.operand[i] + plane * line.strides[kOperand];
                  sources[next] = starts.windows[i] + plane * line.strides[kWindows];
                }
              }
            });
          };
          std::int64_t listed_planes = 0;
          const Starts listed = together > 1 ? Starts{targets.data(), sources.data()} : starts;
          for (std::int64_t at = own.begin; at < own.end;) {
            const fast::Walk plane(layout_.planes, at);
            const std::int64_t taken =
                std::min({together, own.end - at, line.size - at % line.size});
            if (together > 1 && std::exchange(listed_planes, taken) != taken) list_planes(taken);
            kernels_[operand]({dtype, buffers.output(operand) + plane[kOperand] * bytes,
                               updates + plane[kWindows] * bytes, listed.operand, listed.windows,
                               taken * count, layout_.width, prefetch});
            at += taken;
          }
        });
  }

  ScatterLayout layout_;
  std::int64_t operand_size_;
  std::int64_t block_;
  std::vector<CombineRuns> kernels_;  // One for each operand.
};

}  // namespace

KernelPointer make_column_scatter(Combiner combiner, const Problem& problem, ScatterLayout layout) {
  return std::make_unique<ColumnKernel>(combiner, problem, std::move(layout));
}

}  // namespace optruth::cpu
