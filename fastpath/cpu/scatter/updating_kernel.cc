#include "fastpath/cpu/copy.h"
#include "fastpath/cpu/scatter/rows.h"
#include "fastpath/cpu/strided_copy.h"

namespace optruth::cpu {
namespace {

class UpdatingKernel final : public Kernel {
 public:
  UpdatingKernel(std::string_view idle_name, const Problem& problem,
                 std::vector<KernelPointer> updaters)
      : name_(updaters.empty() ? idle_name : updaters[0]->name()),
        size_(problem.outputs[0].elements()),
        updaters_(std::move(updaters)),
        strided_(problem.outputs.size()) {
    for (std::size_t i = 0; i < strided_.size(); ++i) {
      const Shape& shape = problem.outputs[i];
      if (problem.is_dense(i)) continue;
      strided_[i] =
          plan_copy({shape.dims(), fast::Placement::dense(shape), fast::Placement::of(problem, i)},
                    shape.dtype());
    }
  }

  std::string_view name() const override { return name_; }

  std::size_t workspace_bytes() const override {
    std::size_t most = 0;
    for (const KernelPointer& updater : updaters_)
      most = std::max(most, updater->workspace_bytes());
    return most;
  }

  void run(const Buffers& buffers) const override {
    for (std::size_t i = 0; i < strided_.size(); ++i) {
      if (const std::optional<StridedCopy>& copy = strided_[i]) {
        copy->run(buffers.output(i), buffers.input(i), buffers.threads);
      } else {
        parallel_copy(buffers.output(i), buffers.input(i),
                      size_ * byte_width(buffers.outputs[i].dtype), buffers.threads);
      }
    }
    for (const KernelPointer& updater : updaters_) updater->run(buffers);
  }

 private:
  std::string_view name_;
  std::int64_t size_;
  std::vector<KernelPointer> updaters_;
  std::vector<std::optional<StridedCopy>> strided_;  // One for each operand.
};

}  // namespace

KernelPointer make_updating_kernel(std::string_view idle_name, const Problem& problem,
                                   std::vector<KernelPointer> updaters) {
  return std::make_unique<UpdatingKernel>(idle_name, problem, std::move(updaters));
}

std::optional<DType> wider_accumulator(std::optional<DType> accumulate_in, DType dtype) {
  return accumulate_in == dtype ? std::nullopt : accumulate_in;
}

}  // namespace optruth::cpu
