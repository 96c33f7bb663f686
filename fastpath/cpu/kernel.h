// What an op's file in fastpath/cpu/ops defines.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <utility>

#include "fastpath/common/moves.h"
#include "fastpath/common/problem.h"
#include "fastpath/cpu/tuning.h"

namespace optruth::cpu {

using fast::Problem;

// Checked arguments of one run.
struct Buffers {
  std::span<const InputView> inputs;
  std::span<const OutputView> outputs;
  std::byte* workspace;  // Aligned to a cache line.
  int threads;           // 0 for as many as there are.

  const std::byte* input(std::size_t i) const {
    return static_cast<const std::byte*>(inputs[i].data);
  }
  std::byte* output(std::size_t i) const { return static_cast<std::byte*>(outputs[i].data); }
};

// Lays out the parts of a workspace, each on cache lines of its own.
class WorkspaceLayout {
 public:
  // Returns the offset of the new part.
  std::size_t add(std::size_t bytes) { return std::exchange(bytes_, bytes_ + whole_lines(bytes)); }
  std::size_t bytes() const { return bytes_; }

  static std::size_t whole_lines(std::size_t bytes) {
    return (bytes + kCacheLine - 1) / kCacheLine * kCacheLine;
  }

 private:
  std::size_t bytes_ = 0;
};

class Kernel {
 public:
  virtual ~Kernel() = default;
  virtual std::string_view name() const = 0;
  virtual std::size_t workspace_bytes() const { return 0; }
  virtual void run(const Buffers& buffers) const = 0;
};

using KernelPointer = std::unique_ptr<const Kernel>;

// Null if the op has nothing to write and nothing to check.
KernelPointer pick_kernel(const Op& op, const Problem& problem);

// Copies the strided inputs that the op's own kernel cannot read. Null if there are none.
KernelPointer make_packing_kernel(const Op& op, const Problem& problem);

// The ops that have a fast path. Only one that checks its inputs' values is asked for a kernel when
// all of its outputs are empty.
KernelPointer make_kernel(const Scatter& op, const Problem& problem);
KernelPointer make_kernel(const SelectAndScatter& op, const Problem& problem);
KernelPointer make_kernel(const Concatenate& op, const Problem& problem);
KernelPointer make_kernel(const Gather& op, const Problem& problem);
KernelPointer make_kernel(const Pad& op, const Problem& problem);
KernelPointer make_kernel(const Compare& op, const Problem& problem);
KernelPointer make_kernel(const Select& op, const Problem& problem);
KernelPointer make_kernel(const nd4j::Tear& op, const Problem& problem);
KernelPointer make_kernel(const nd4j::Unstack& op, const Problem& problem);
KernelPointer make_kernel(const nd4j::Where& op, const Problem& problem);
KernelPointer make_kernel(const Elementwise& op, const Problem& problem);
KernelPointer make_kernel(const Convert& op, const Problem& problem);
KernelPointer make_kernel(const Iota& op, const Problem& problem);
KernelPointer make_kernel(const Reduce& op, const Problem& problem);
KernelPointer make_kernel(const ReduceWindow& op, const Problem& problem);
KernelPointer make_kernel(const Sort& op, const Problem& problem);
KernelPointer make_kernel(const TopK& op, const Problem& problem);
KernelPointer make_kernel(const GatherScatter& op, const Problem& problem);

KernelPointer make_copy_kernel(fast::Moves moves, DType dtype);
KernelPointer make_kernel(const fast::HasMoves auto& op, const Problem& problem) {
  return make_copy_kernel(fast::moves_of(op, problem), problem.outputs[0].dtype());
}

KernelPointer make_lowered_kernel(const Op& op, const Problem& problem);
KernelPointer make_kernel(const fast::RunsItsLowering auto& op, const Problem& problem) {
  return make_lowered_kernel(op, problem);
}

}  // namespace optruth::cpu
