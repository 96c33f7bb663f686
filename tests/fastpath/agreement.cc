#include "tests/fastpath/agreement.h"

#include <hwy/targets.h>
#include <sys/mman.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <ucontext.h>

#include "conformance/backends/guarded_run.h"
#include "conformance/runner/differences.h"
#include "fastpath/common/problem.h"
#include "fastpath/common/views.h"
#include "interpreter/eval/evaluate.h"
#include "interpreter/ir/single_op.h"
#include "optruth/cpu.h"
#include "tests/fastpath/strided_tensor.h"

namespace optruth {
namespace {

constexpr int kMostThreads = 7;

Tensors run_in_place(const fuzz::Sample& sample, std::size_t results) {
  Tensors tensors = sample.inputs;
  std::vector<OutputView> outputs;
  for (Tensor& tensor : std::span(tensors).first(results)) {
    outputs.emplace_back(tensor.shape(), tensor.mutable_bytes().data());
  }
  std::vector<InputView> inputs;
  for (const Tensor& tensor : tensors) inputs.emplace_back(tensor.shape(), tensor.bytes().data());
  cpu::run(*public_op(sample.op), inputs, outputs, 2, {sample.semantics});
  tensors.resize(results);
  return tensors;
}

// Some kernels stream their results only where those start a cache line.
Tensors run_aligned(const fuzz::Sample& sample, const Tensors& like) {
  const BoundOp bound = bind_values(sample.op, sample.inputs);
  std::vector<InputView> inputs;
  for (const Tensor& input : std::span(sample.inputs).first(bound.input_count))
    inputs.emplace_back(input.shape(), input.bytes().data());
  std::vector<std::vector<std::byte>> rooms;
  std::vector<OutputView> outputs;
  for (const Tensor& result : like) {
    auto& room = rooms.emplace_back(result.shape().bytes() + cpu::kCacheLine, std::byte{0x5A});
    outputs.emplace_back(result.shape(), aligned_start(room, cpu::kCacheLine));
  }
  cpu::run(*public_op(bound.op), inputs, outputs, 2, {sample.semantics});
  Tensors results;
  for (std::size_t i = 0; i < like.size(); ++i) {
    const std::byte* const first = aligned_start(rooms[i], cpu::kCacheLine);
    results.emplace_back(like[i].shape(), std::vector(first, first + like[i].shape().bytes()));
  }
  return results;
}

// Runs the tasks last to first, on the least stack that a caller may give.
class NarrowExecutor final : public cpu::Executor {
 public:
  int threads() const override { return 5; }

  void run(int count, Task task, void* context) override {
    constexpr std::size_t kStack = 256 << 10;
    constexpr std::size_t kGuard = 1 << 20;
    static auto* const memory = static_cast<std::byte*>(
        mmap(nullptr, kGuard + kStack, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    static std::function<void()> work;
    mprotect(memory + kGuard, kStack, PROT_READ | PROT_WRITE);
    EXPECT_LE(count, threads());
    ASSERT_FALSE(work) << "a task called the executor";
    work = [&] {
      while (count-- > 0) task(context, count);
    };
    ucontext_t caller;
    ucontext_t narrow;
    getcontext(&narrow);
    narrow.uc_stack = {memory + kGuard, 0, kStack};
    narrow.uc_link = &caller;
    makecontext(&narrow, [] { work(); }, 0);
    swapcontext(&caller, &narrow);
    work = nullptr;
  }
};

// An odd seed runs on an executor.
Tensors run_strided(const fuzz::Sample& sample, const Tensors& like, unsigned seed) {
  std::minstd_rand random(seed);
  std::vector<StridedTensor> tensors;
  const BoundOp bound = bind_values(sample.op, sample.inputs);
  for (const Tensor& input : std::span(sample.inputs).first(bound.input_count))
    tensors.emplace_back(input, random);
  std::vector<InputView> inputs;
  for (const StridedTensor& tensor : tensors) inputs.push_back(tensor.view());
  Tensors results;
  for (const Tensor& result : like)
    std::ranges::fill(results.emplace_back(result.shape()).mutable_bytes(), std::byte{0x5A});
  std::vector<OutputView> outputs;
  for (Tensor& result : results)
    outputs.emplace_back(result.shape(), result.mutable_bytes().data());
  if (seed % 2 == 0) {
    cpu::run(*public_op(bound.op), inputs, outputs, 2, {sample.semantics});
    return results;
  }
  const cpu::Plan plan(*public_op(bound.op), fast::shapes_of_views(inputs), {sample.semantics},
                       strides_of_views(inputs));
  std::vector<std::byte> workspace(plan.workspace_bytes());
  NarrowExecutor executor;
  plan.run(inputs, outputs, workspace, executor);
  return results;
}

std::string first_difference(const fuzz::Sample& sample) {
  const Tensors expected = evaluate_op(sample.op, sample.inputs, sample.semantics);
  const auto differs = [&](const std::string& how, const Tensors& actual) {
    return actual == expected ? "" : how + ": " + describe_differences(expected, actual);
  };
  const auto run = [&](int threads) {
    return run_guarded(*public_op(sample.op), sample.inputs, {sample.semantics}, {}, threads);
  };
  std::string found;
  for (const int threads : {1, 2, kMostThreads}) {
    if (found.empty()) found = differs(fmt::format("on {} threads", threads), run(threads));
  }
  if (found.empty() && fast::runs_in_place(*public_op(sample.op))) {
    found = differs("in place", run_in_place(sample, expected.size()));
  }
  for (unsigned variant = 0; variant < 2 && found.empty(); ++variant) {
    const unsigned seed = 2 * samples::describe(sample).size() + variant;
    found = differs(fmt::format("with the strides of seed {}", seed),
                    run_strided(sample, expected, seed));
  }
  if (found.empty()) {
    const AlwaysStream always;
    found = differs("streamed", run(kMostThreads));
    if (found.empty()) found = differs("streamed and aligned", run_aligned(sample, expected));
  }
  if (found.empty()) {
    const Lowered other_maker(cpu::follows_streams_well(), !cpu::follows_streams_well());
    found = differs("with the other kind of prefetching", run(2));
  }
  // Each round takes the best target away, down to the portable one.
  static const std::int64_t all_targets = hwy::SupportedTargets();
  for (std::int64_t rest = all_targets & (all_targets - 1); rest != 0 && found.empty();
       rest &= rest - 1) {
    hwy::SetSupportedTargetsForTest(rest);
    const std::string name = hwy::TargetName(rest & -rest);
    found = differs(name, run(2));
    if (!found.empty() || !std::holds_alternative<GatherScatter>(*public_op(sample.op))) continue;
    const AlwaysStream always;
    found = differs(name + ", streamed and aligned", run_aligned(sample, expected));
  }
  hwy::SetSupportedTargetsForTest(0);
  return found;
}

}  // namespace

std::string disagreement_with_interpreter(const fuzz::Sample& sample) {
  // Seven real threads, however few cores there are.
  static const tbb::global_control allow(tbb::global_control::max_allowed_parallelism,
                                         kMostThreads);
  static tbb::task_arena arena(kMostThreads);
  const std::string found = arena.execute([&] { return first_difference(sample); });
  return found.empty() ? "" : samples::describe(sample) + "\n" + found;
}

}  // namespace optruth
