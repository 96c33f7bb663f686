// The CPU fast paths. Everything here throws optruth::Error, before anything is written.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "optruth/plan.h"

namespace optruth::cpu {

// The caller's own threads, for a plan to run on in place of oneTBB's.
class Executor {
 public:
  using Task = void (*)(void* context, int index);

  virtual ~Executor() = default;
  // The most tasks that run() is given at once. It must be 1 or more.
  virtual int threads() const = 0;
  // Calls task(context, i) once for each i below `count`, and returns when all have ended. They may
  // run in any order and on any threads, each with 256 KiB of free stack. No task throws, waits for
  // another, or calls the executor.
  virtual void run(int count, Task task, void* context) = 0;
};

// An op on inputs of given shapes, validated, with its kernel picked. It is immutable and cheap to
// copy, and many threads may run it at once, each with its own workspace.
class Plan {
 public:
  // Throws `invalid` for a broken constraint, and `unsupported` for an op without a fast path.
  Plan(Op op, std::vector<Shape> inputs, PlanOptions options = {});
  // For views with these strides: one list for each input, which is empty if that is dense.
  Plan(Op op, std::vector<Shape> inputs, PlanOptions options, std::vector<Dims> strides);

  const std::vector<Shape>& input_shapes() const;
  const std::vector<Shape>& output_shapes() const;
  // The same for any number of threads. The workspace needs no alignment and no clearing.
  std::size_t workspace_bytes() const;
  // The strategy that was picked, for logs and benchmarks. The names may change.
  std::string_view kernel_name() const;

  // Writes every element of the outputs, on at most `threads` threads of the caller's oneTBB arena;
  // 0 means all of them. The output of a scatter, a gather_scatter or a dynamic_update_slice may be
  // its operand, if that is dense; any other overlap is `invalid`.
  void run(std::span<const InputView> inputs, std::span<const OutputView> outputs,
           std::span<std::byte> workspace, int threads = 0) const;

  void run(std::initializer_list<InputView> inputs, std::initializer_list<OutputView> outputs,
           std::span<std::byte> workspace, int threads = 0) const {
    run(std::span(inputs), std::span(outputs), workspace, threads);
  }

  // The same, on the executor's threads. Only the calling thread calls the executor.
  void run(std::span<const InputView> inputs, std::span<const OutputView> outputs,
           std::span<std::byte> workspace, Executor& executor) const;

  void run(std::initializer_list<InputView> inputs, std::initializer_list<OutputView> outputs,
           std::span<std::byte> workspace, Executor& executor) const {
    run(std::span(inputs), std::span(outputs), workspace, executor);
  }

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

// Plans, allocates the workspace, and runs.
void run(const Op& op, std::span<const InputView> inputs, std::span<const OutputView> outputs,
         int threads = 0, PlanOptions options = {});

inline void run(const Op& op, std::initializer_list<InputView> inputs,
                std::initializer_list<OutputView> outputs, int threads = 0,
                PlanOptions options = {}) {
  run(op, std::span(inputs), std::span(outputs), threads, options);
}

// How many elements are not zero: the `count` of an nd4j::Where on this mask.
std::int64_t count_nonzero(const InputView& mask, int threads = 0);
std::int64_t count_nonzero(const InputView& mask, Executor& executor);

bool has_fast_path(const Op& op);

}  // namespace optruth::cpu
