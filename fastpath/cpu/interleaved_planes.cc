#include "fastpath/cpu/interleaved_planes.h"

#include <cstring>

#include "fastpath/cpu/block_copy.h"
#include "fastpath/cpu/parallel.h"

namespace optruth::cpu {
namespace {

constexpr std::int64_t kFewestPlanes = 16;
constexpr std::int64_t kMostPlanes = 64;
constexpr std::int64_t kMostPlaneSlices = 16;

class InterleavedPlanes final : public Kernel {
 public:
  InterleavedPlanes(const PlanarPool& pool, const Problem& problem)
      : name_(pool.name),
        bytes_(byte_width(problem.inputs[0].dtype())),
        planes_(pool.planes),
        traffic_(4 * (problem.inputs[0].bytes() + problem.outputs[0].bytes())),
        lanes_(kFewestPlanes *
               std::clamp<std::int64_t>(
                   std::min(kCachedBytes / 8 / (problem.inputs[0].bytes() / planes_), planes_ / 2) /
                       kFewestPlanes,
                   1, kMostPlanes / kFewestPlanes)),
        copy_(bytes_) {
    const auto stage = [&](Dims extents) {
      extents.push_back(lanes_);
      Shape shape(problem.inputs[0].dtype(), std::move(extents));
      return Staged{shape, shape.elements() / lanes_, slice_.add(shape.bytes())};
    };
    Shapes shapes;
    for (const Dims& extents : pool.inputs)
      shapes.push_back(inputs_.emplace_back(stage(extents)).shape);
    shapes.push_back(problem.inputs.back());
    output_ = stage(pool.output);
    inner_ = pool.make_interleaved({shapes, {&output_.shape, 1}, problem.options});
    scratch_start_ = slice_.add(inner_->workspace_bytes());
  }

  std::string_view name() const override { return name_; }
  std::size_t workspace_bytes() const override { return slice_.bytes() * slices(); }

  void run(const Buffers& buffers) const override {
    const auto parts =
        static_cast<int>(std::min<std::int64_t>(count_parts(traffic_, buffers.threads), slices()));
    // A step of less than whole groups would leave lanes idle.
    const std::int64_t groups = (planes_ + lanes_ - 1) / lanes_;
    const int steps = count_steps_of_part(traffic_, parts, groups);
    parallel_steps(parts, steps, [&](int step, int part) {
      const Range own = piece(groups, step, parts * steps);
      for_each_block(items_of(own, lanes_, planes_), lanes_, [&](Range planes) {
        run_planes(buffers, planes, buffers.workspace + part * slice_.bytes());
      });
    });
  }

 private:
  // A tensor's interleaved planes, in a slice of the workspace.
  struct Staged {
    Shape shape;
    std::int64_t plane_size;
    std::size_t start;
  };

  std::int64_t slices() const { return std::min(planes_ / lanes_, kMostPlaneSlices); }

  void run_planes(const Buffers& buffers, Range planes, std::byte* slice) const {
    std::array<InputView, 3> views = {buffers.inputs.back(), buffers.inputs.back(),
                                      buffers.inputs.back()};
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
      const auto& [shape, size, start] = inputs_[i];
      if (planes.size() < lanes_) std::memset(slice + start, 0, shape.bytes());
      copy_({slice + start,
             buffers.input(i) + planes.begin * size * bytes_,
             {size, {lanes_ * bytes_, bytes_}},
             {planes.size(), {bytes_, size * bytes_}}});
      views[i] = {shape, slice + start};
    }
    const auto& [shape, size, start] = output_;
    const OutputView result(shape, slice + start);
    inner_->run(
        {std::span(views).first(inputs_.size() + 1), {&result, 1}, slice + scratch_start_, 1});
    copy_({buffers.output(0) + planes.begin * size * bytes_,
           slice + start,
           {planes.size(), {size * bytes_, bytes_}},
           {size, {bytes_, lanes_ * bytes_}}});
  }

  std::string_view name_;
  std::int64_t bytes_;
  std::int64_t planes_;
  std::int64_t traffic_;
  std::int64_t lanes_;
  BlockCopier copy_;
  WorkspaceLayout slice_;
  std::vector<Staged> inputs_;
  Staged output_;
  KernelPointer inner_;
  std::size_t scratch_start_;
};

}  // namespace

KernelPointer make_interleaved_planes(const PlanarPool& pool, const Problem& problem) {
  const std::int64_t bytes = std::max(problem.inputs[0].bytes(), problem.outputs[0].bytes());
  if (pool.planes < kFewestPlanes || bytes / pool.planes * kFewestPlanes > kNearBytes)
    return nullptr;
  return std::make_unique<InterleavedPlanes>(pool, problem);
}

}  // namespace optruth::cpu
