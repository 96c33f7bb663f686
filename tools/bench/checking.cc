#include "tools/bench/checking.h"

#include <benchmark/benchmark.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>

#include "conformance/format/generated_tensors.h"
#include "conformance/format/suite.h"
#include "conformance/runner/runner.h"
#include "interpreter/eval/evaluate.h"
#include "interpreter/formats/hlo/reader.h"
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

// A sum, alone or as the end of (x * y + x) * y.
struct LongSum {
  std::string_view name;
  DType dtype;
  bool ends_a_program;

  Program program(std::int64_t count) const {
    const std::string steps = fmt::format(
        "p = {0}[{1}] multiply(x, y)  s = {0}[{1}] add(p, x)  t = {0}[{1}] multiply(s, y)", dtype,
        count);
    return read_hlo(Source(fmt::format(
        R"(add {{ a = {0}[] parameter(0)  b = {0}[] parameter(1)  ROOT r = {0}[] add(a, b) }}
           ENTRY e {{ x = {0}[{1}] parameter(0)  y = {0}[{1}] parameter(1)  z = {0}[] constant(0)  {2}
             ROOT r = {0}[] reduce({3}, z), dimensions={{0}}, to_apply=add }})",
        dtype, count, ends_a_program ? steps : "", ends_a_program ? "t" : "x")));
  }

  Tensors inputs(std::int64_t count) const {
    return {random_tensor({dtype, {count}}, 1, "-1", "1").make(),
            random_tensor({dtype, {count}}, 2, "-1", "1").make()};
  }
};

// The answer is the canonical one's neighbour, so the judge must look at every term.
bool neighbour_passes(const Program& program, const Tensors& inputs, const Scalar& canonical) {
  return judge_results(program, inputs, {},
                       {Tensor(from_bits(canonical.dtype, canonical.bits + 1))})
      .ruling.passes();
}

void compare_judge_with_run(benchmark::State& state, const LongSum& sum) {
  using Clock = std::chrono::steady_clock;
  const Program program = sum.program(state.range(0));
  const Tensors inputs = sum.inputs(state.range(0));
  std::chrono::duration<double> running{};
  std::chrono::duration<double> judging{};
  while (state.KeepRunning()) {
    const Clock::time_point start = Clock::now();
    const Scalar canonical = evaluate_program(program, inputs)[0].at(0);
    const Clock::time_point middle = Clock::now();
    if (!neighbour_passes(program, inputs, canonical)) state.SkipWithError("it does not pass");
    judging += Clock::now() - middle;
    running += middle - start;
  }
  state.counters["ratio"] = judging / running;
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

void measure_judge_memory(benchmark::State& state, const LongSum& which) {
  const auto sum = [&](bool is_judged) {
    const Program program = which.program(state.range(0));
    const Tensors inputs = which.inputs(state.range(0));
    const Scalar canonical = evaluate_program(program, inputs)[0].at(0);
    return !is_judged || neighbour_passes(program, inputs, canonical);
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
  for (const LongSum& sum : {LongSum{"a_long_sum", DType::f32, false},
                             {"a_program", DType::f32, true},
                             {"an_f64_program", DType::f64, true}}) {
    const std::string kind(sum.name);
    benchmark::RegisterBenchmark(("judge/time_of_" + kind).c_str(), compare_judge_with_run, sum)
        ->RangeMultiplier(10)
        ->Range(100'000, 10'000'000)
        ->Unit(benchmark::kMillisecond);
    benchmark::RegisterBenchmark(("judge/memory_of_" + kind).c_str(), measure_judge_memory, sum)
        ->Arg(1'000'000)
        ->Arg(10'000'000)
        ->Iterations(1)
        ->UseRealTime()
        ->Unit(benchmark::kMillisecond);
  }
  benchmark::RegisterBenchmark("runner/small_case", time_runner)
      ->UseRealTime()
      ->Unit(benchmark::kMicrosecond);
}

}  // namespace optruth::bench
