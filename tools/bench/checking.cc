#include "tools/bench/checking.h"

#include <benchmark/benchmark.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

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

// The peak memory of a child process that does the work, in MB. It is 0 if the work fails.
double peak_megabytes(const std::function<bool()>& work) {
  const pid_t child = fork();
  if (child == 0) _exit(work() ? 0 : 1);
  int status = 1;
  rusage usage{};
  wait4(child, &status, 0, &usage);
  return status == 0 ? static_cast<double>(usage.ru_maxrss) / 1024 : 0;
}

// The answer is the sum in reverse order, so the judge must look at every term.
void measure_judge_memory(benchmark::State& state) {
  const auto sum = [](bool is_judged) {
    const Reduce op{Combiner::add, {0}};
    Tensors inputs = {random_tensor({DType::f32, {10'000'000}}, 1, "-1", "1").make(),
                      Tensor(Scalar{DType::f32})};
    const Tensors canonical = evaluate_op(op, inputs);
    if (!is_judged) return true;
    const std::span<std::byte> bytes = inputs[0].mutable_bytes();
    std::ranges::reverse(std::span(reinterpret_cast<float*>(bytes.data()), inputs[0].elements()));
    const Ruling ruling =
        judge_results(single_op_program(op, inputs), inputs, {}, canonical).ruling;
    return ruling.passes() && ruling.legality != Legality::exact;
  };
  while (state.KeepRunning()) {
    const double running = state.counters["run_MB"] = peak_megabytes([&] { return sum(false); });
    const double judging = state.counters["judge_MB"] = peak_megabytes([&] { return sum(true); });
    if (running == 0 || judging == 0) state.SkipWithError("it does not pass");
    state.counters["ratio"] = judging / running;
  }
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
  benchmark::RegisterBenchmark("judge/memory_of_a_long_sum", measure_judge_memory)
      ->Iterations(1)
      ->UseRealTime()
      ->Unit(benchmark::kMillisecond);
  benchmark::RegisterBenchmark("runner/small_case", time_runner)
      ->UseRealTime()
      ->Unit(benchmark::kMicrosecond);
}

}  // namespace optruth::bench
