// What an op's file in fastpath/cuda/ops defines.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <utility>

#include "fastpath/common/moves.h"
#include "fastpath/common/problem.h"
#include "fastpath/cuda/runtime.h"

namespace optruth::cuda {

using fast::Problem;

// As cudaMalloc's, which CUB counts on.
inline constexpr std::size_t kWorkspaceAlignment = 256;

// Checked arguments of one run.
struct Buffers {
  std::span<const InputView> inputs;
  std::span<const OutputView> outputs;
  std::byte* workspace;
  Queue queue;

  const std::byte* input(std::size_t i) const {
    return static_cast<const std::byte*>(inputs[i].data);
  }
  std::byte* output(std::size_t i) const { return static_cast<std::byte*>(outputs[i].data); }
  template <class T>
  T* scratch(std::size_t offset) const {
    return reinterpret_cast<T*>(workspace + offset);
  }
};

// The launches that make up an op.
class Kernel {
 public:
  virtual ~Kernel() = default;
  virtual std::string_view name() const = 0;
  virtual bool synchronizes() const { return false; }
  virtual void run(const Buffers& buffers) const = 0;

  std::size_t workspace_bytes() const { return workspace_bytes_; }

 protected:
  // Returns the offset of a new, aligned part of the workspace.
  std::size_t reserve(std::size_t bytes) {
    const std::size_t padded = bytes + -bytes % kWorkspaceAlignment;
    return std::exchange(workspace_bytes_, workspace_bytes_ + padded);
  }

 private:
  std::size_t workspace_bytes_ = 0;
};

using KernelPointer = std::unique_ptr<const Kernel>;

// Null if the op has nothing to write and nothing to check.
KernelPointer pick_kernel(const Op& op, const Problem& problem);

KernelPointer make_kernel(const Scatter& op, const Problem& problem);
KernelPointer make_kernel(const SelectAndScatter& op, const Problem& problem);
KernelPointer make_kernel(const Concatenate& op, const Problem& problem);
KernelPointer make_kernel(const Gather& op, const Problem& problem);
KernelPointer make_kernel(const Pad& op, const Problem& problem);
KernelPointer make_kernel(const Elementwise& op, const Problem& problem);
KernelPointer make_kernel(const Compare& op, const Problem& problem);
KernelPointer make_kernel(const Select& op, const Problem& problem);
KernelPointer make_kernel(const nd4j::Tear& op, const Problem& problem);
KernelPointer make_kernel(const nd4j::Unstack& op, const Problem& problem);
KernelPointer make_kernel(const nd4j::Where& op, const Problem& problem);

KernelPointer make_copy_kernel(fast::Moves moves, const Problem& problem);
KernelPointer make_kernel(const fast::HasMoves auto& op, const Problem& problem) {
  return make_copy_kernel(fast::moves_of(op, problem), problem);
}

KernelPointer make_lowered_kernel(const Op& op, const Problem& problem);
KernelPointer make_kernel(const fast::RunsItsLowering auto& op, const Problem& problem) {
  return make_lowered_kernel(op, problem);
}

}  // namespace optruth::cuda
