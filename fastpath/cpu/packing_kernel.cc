// Most kernels read a strided input where it lies. For the rest, this one first makes a dense copy
// in the workspace.
#include <algorithm>
#include <cstdlib>

#include "fastpath/common/direct_views.h"
#include "fastpath/common/strides.h"
#include "fastpath/cpu/kernel.h"
#include "fastpath/cpu/strided_copy.h"

namespace optruth::cpu {
namespace {

// Whether the innermost axis that moves has the shortest stride, so that reading in row-major order
// uses whole cache lines.
bool reads_well_in_order(const Dims& strides) {
  Dims moving = strides;
  std::erase(moving, 0);
  return std::ranges::all_of(
      moving, [&](std::int64_t stride) { return std::abs(stride) >= std::abs(moving.back()); });
}

bool has_dense_lines(const Shape& shape, const Dims& strides) {
  std::int64_t axis = shape.rank() - 1;
  while (shape.dim(axis) == 1) --axis;
  return strides[axis] == 1;
}

bool goes_forward(const Dims& strides) {
  return std::ranges::all_of(strides, [](std::int64_t stride) { return stride >= 0; });
}

bool has_dense_rows(const Shape& shape, const Dims& strides) {
  const Shape row(shape.dtype(), {shape.dims().begin() + 1, shape.dims().end()});
  return fast::same_layout(row, fast::Strides(strides).subspan(1), {});
}

bool direct_form_reads(const Op& op, const Problem& problem, std::size_t input) {
  return std::ranges::all_of(
      fast::direct_form(op, problem).arguments, [&](const Argument& argument) {
        return argument.source != Argument::Source::input || argument.input != input ||
               fast::restrided(problem.inputs[input], problem.strides[input],
                               argument.shape.dims());
      });
}

template <class T>
bool reads_strided(const T& op, const Problem& problem, std::size_t input) {
  const Dims& strides = problem.strides[input];
  if constexpr (fast::OneOf<T, Elementwise, Compare, Select, Convert>) {
    return reads_well_in_order(strides);
  } else if constexpr (std::same_as<T, Gather>) {
    // A table that is read many times over repays being dense.
    return input == 0 && (has_dense_lines(problem.inputs[0], strides) ||
                          problem.outputs[0].elements() < problem.inputs[0].elements());
  } else if constexpr (std::same_as<T, Scatter>) {
    const bool is_only_update = problem.outputs.size() == 1 && input == 2;
    return input < problem.outputs.size() ||
           (is_only_update && goes_forward(strides) && has_dense_lines(problem.inputs[2], strides));
  } else if constexpr (std::same_as<T, GatherScatter>) {
    return input == 0 || (input == 1 && has_dense_rows(problem.inputs[1], strides));
  } else if constexpr (std::same_as<T, nd4j::Where>) {
    return problem.inputs.size() > 1 && direct_form_reads(op, problem, input);
  } else if constexpr (fast::RunsItsLowering<T>) {
    // Its indices are checked as a dense list.
    const DirectForm form = fast::direct_form(op, problem);
    const bool is_checked = !form.checked_by.empty() && form.arguments[1].input == input;
    return !is_checked && direct_form_reads(op, problem, input);
  } else {
    return !std::same_as<T, SelectAndScatter>;
  }
}

class PackingKernel final : public Kernel {
 public:
  PackingKernel(const Op& op, const Problem& problem, const std::vector<std::size_t>& packed) {
    layout_.add(problem.inputs.size() * sizeof(InputView));
    std::vector<Dims> strides(problem.strides.begin(), problem.strides.end());
    for (const std::size_t input : packed) {
      const Shape& shape = problem.inputs[input];
      const fast::Move move{
          shape.dims(), fast::Placement::dense(shape), {std::exchange(strides[input], {})}};
      copies_.push_back({input, layout_.add(shape.bytes()), plan_copy(move, shape.dtype())});
    }
    inner_ = pick_kernel(op, {problem.inputs, problem.outputs, problem.options, strides});
    inner_start_ = layout_.add(inner_->workspace_bytes());
  }

  std::string_view name() const override { return inner_->name(); }
  std::size_t workspace_bytes() const override { return layout_.bytes(); }

  void run(const Buffers& buffers) const override {
    auto* const views = reinterpret_cast<InputView*>(buffers.workspace);
    std::uninitialized_copy(buffers.inputs.begin(), buffers.inputs.end(), views);
    for (const auto& [input, start, copy] : copies_) {
      copy.run(buffers.workspace + start, buffers.input(input), buffers.threads);
      views[input].data = buffers.workspace + start;
    }
    inner_->run({{views, buffers.inputs.size()},
                 buffers.outputs,
                 buffers.workspace + inner_start_,
                 buffers.threads});
  }

 private:
  struct Copy {
    std::size_t input;
    std::size_t start;
    StridedCopy copy;
  };

  WorkspaceLayout layout_;
  std::vector<Copy> copies_;
  KernelPointer inner_;
  std::size_t inner_start_;
};

}  // namespace

KernelPointer make_packing_kernel(const Op& op, const Problem& problem) {
  std::vector<std::size_t> packed;
  for (std::size_t input = 0; input < problem.strides.size(); ++input) {
    const auto reads = [&](const auto& typed) { return reads_strided(typed, problem, input); };
    if (!problem.is_dense(input) && !std::visit(reads, op)) packed.push_back(input);
  }
  return packed.empty() ? nullptr : std::make_unique<PackingKernel>(op, problem, packed);
}

}  // namespace optruth::cpu
