// The CUDA fast paths. Everything here throws optruth::Error: of kind `device` for a failed CUDA
// call, and of any other kind before anything is written.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "optruth/plan.h"

struct CUstream_st;

namespace optruth::cuda {

// The same type as cudaStream_t.
using Stream = CUstream_st*;

// An op on inputs of given shapes, validated, with its kernels picked for the current device. It is
// immutable and cheap to copy, and may run on many streams at once, each with its own workspace.
class Plan {
 public:
  // Throws `invalid` for a broken constraint, and `unsupported` for an op without a fast path.
  Plan(Op op, std::vector<Shape> inputs, PlanOptions options = {});

  const std::vector<Shape>& input_shapes() const;
  const std::vector<Shape>& output_shapes() const;
  // Of device memory, which needs no alignment and no clearing.
  std::size_t workspace_bytes() const;
  // The strategy that was picked, for logs and benchmarks. The names may change.
  std::string_view kernel_name() const;
  // Whether run() waits for its stream, as it must to check indices or an nd4j::Where's count. Any
  // other plan can be captured in a CUDA graph, which then no longer needs the plan.
  bool synchronizes() const;

  // Queues the work on a stream of the current device. The views' elements and the workspace are in
  // that device's memory. The output of a scatter or a dynamic_update_slice may be its operand; any
  // other overlap is `invalid`.
  void run(std::span<const InputView> inputs, std::span<const OutputView> outputs,
           std::span<std::byte> workspace, Stream stream) const;

  void run(std::initializer_list<InputView> inputs, std::initializer_list<OutputView> outputs,
           std::span<std::byte> workspace, Stream stream) const {
    run(std::span(inputs), std::span(outputs), workspace, stream);
  }

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

// Plans and runs, with a workspace from a memory pool, in the stream's order.
void run(const Op& op, std::span<const InputView> inputs, std::span<const OutputView> outputs,
         Stream stream, PlanOptions options = {});

inline void run(const Op& op, std::initializer_list<InputView> inputs,
                std::initializer_list<OutputView> outputs, Stream stream,
                PlanOptions options = {}) {
  run(op, std::span(inputs), std::span(outputs), stream, options);
}

// How many elements are not zero: the `count` of an nd4j::Where on this mask. It takes 8 bytes from
// a memory pool, and waits for the stream.
std::int64_t count_nonzero(const InputView& mask, Stream stream);

bool has_fast_path(const Op& op);

}  // namespace optruth::cuda
