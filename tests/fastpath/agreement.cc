#include "tests/fastpath/agreement.h"

#include <hwy/targets.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include "conformance/backends/guarded_run.h"
#include "conformance/runner/differences.h"
#include "fastpath/common/problem.h"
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
  cpu::run(*public_op(bound.op), inputs, outputs, 2, {sample.semantics});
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
  }
  // Each round takes the best target away, down to the portable one.
  static const std::int64_t all_targets = hwy::SupportedTargets();
  for (std::int64_t rest = all_targets & (all_targets - 1); rest != 0 && found.empty();
       rest &= rest - 1) {
    hwy::SetSupportedTargetsForTest(rest);
    found = differs(hwy::TargetName(rest & -rest), run(2));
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
