#include "tools/bench/checking.h"

#include <benchmark/benchmark.h>

#include "conformance/format/generated_tensors.h"
#include "conformance/format/suite.h"
#include "conformance/runner/runner.h"
#include "interpreter/eval/evaluate.h"
#include "interpreter/ir/single_op.h"
#include "interpreter/legal/judge.h"

namespace optruth::bench {
namespace {

// The updates come in another order, so most elements differ and go to the rounding bound.
void time_judge(benchmark::State& state) {
  constexpr std::int64_t kCollisions = 100;
  const std::int64_t count = state.range(0);
  const Scatter op{Combiner::add, {}, {0}, {0}, 1};
  const Tensors inputs = {
      Tensor(Shape(DType::f32, {count / kCollisions})),
      random_tensor({DType::s32, {count}}, 1, "0", std::to_string(count / kCollisions)).make(),
      random_tensor({DType::f32, {count}}, 2, "-1", "1").make()};
  Tensors shuffled = inputs;
  for (Tensor& input : std::span(shuffled).subspan(1)) {
    input = evaluate_op(Transpose{{1, 0}}, {input.reshaped({count / kCollisions, kCollisions})})[0]
                .reshaped({count});
  }
  const Tensors actual = evaluate_op(op, shuffled);
  const Program program = single_op_program(op, inputs);
  while (state.KeepRunning()) {
    if (!judge_results(program, inputs, {}, actual).ruling.passes())
      state.SkipWithError("it does not pass");
  }
  state.counters["per_update"] = {
      static_cast<double>(count),
      benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

// The whole round trip, so the back end's own time is in it too.
void time_runner(benchmark::State& state) {
  const auto backend =
      make_backend({fmt::format("exec:'{}'", bundled("../../bin/example_backend").string())});
  Case test;
  test.subject = Concatenate{0};
  test.inputs.assign(2, random_tensor({DType::f32, {4, 4}}, 1, "-1", "1"));
  while (state.KeepRunning()) {
    if (run_case(test, *backend).verdict != Verdict::pass) state.SkipWithError("it does not pass");
  }
}

}  // namespace

void add_checking_benchmarks() {
  benchmark::RegisterBenchmark("judge/f32_scatter_add", time_judge)
      ->RangeMultiplier(10)
      ->Range(100'000, 10'000'000)
      ->Unit(benchmark::kMillisecond);
  benchmark::RegisterBenchmark("runner/small_case", time_runner)
      ->UseRealTime()
      ->Unit(benchmark::kMicrosecond);
}

}  // namespace optruth::bench
