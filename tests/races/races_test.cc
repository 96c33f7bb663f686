// ThreadSanitizer cannot see how oneTBB orders its tasks, so plain threads take its place. They
// promise the same: every part starts after the call does, and ends before it returns.
#include <atomic>
#include <cstdlib>
#include <thread>
#include <vector>

#include "conformance/backends/guarded_run.h"
#include "fastpath/cpu/bins.h"
#include "fastpath/cpu/combine_scalars.h"
#include "fastpath/cpu/copy.h"
#include "fastpath/cpu/fold/folder.h"
#include "fastpath/cpu/parallel.h"
#include "fastpath/cpu/pick.h"
#include "fastpath/cpu/shuffle.h"
#include "fastpath/cpu/streamer.h"
#include "interpreter/eval/invocation.h"
#include "interpreter/ir/single_op.h"
#include "optruth/cpu.h"
#include "tests/fastpath/lowered.h"
#include "tests/support/samples.h"

namespace optruth::cpu {

namespace {
std::atomic<int> threaded_runs = 0;
}

void run_on_tbb(int parts, PartWork work, const void* context) {
  ++threaded_runs;
  std::vector<std::jthread> threads;
  for (int part = 0; part < parts; ++part) {
    threads.emplace_back([=] {
      const IeeeMode mode;
      work(context, part);
    });
  }
}

namespace {

TEST(SanitizerDeathTest, SeesARaceInTheKernelsCode) {
  const auto race = [] {
    std::uint64_t shared = 0;
    const std::uint64_t source = 1;
    parallel_parts(2, [&](int /*part*/) {
      copy_rows({reinterpret_cast<std::byte*>(&shared), 0,
                 reinterpret_cast<const std::byte*>(&source), 0, sizeof(shared), 1});
    });
    std::abort();
  };
  EXPECT_DEATH(race(), "ThreadSanitizer: data race");
}

using namespace samples;

void expect_no_race(std::string_view kernel, const std::function<Sample()>& make) {
  check_property(1, [&] {
    const Sample sample = make();
    const PlanOptions options{sample.semantics};
    EXPECT_EQ(Plan(*public_op(bind_values(sample.op, sample.inputs).op), shapes_of(sample.inputs),
                   options)
                  .kernel_name(),
              kernel);
    const Tensors alone = run_guarded(*public_op(sample.op), sample.inputs, options, {}, 1);
    threaded_runs = 0;
    EXPECT_TRUE(run_guarded(*public_op(sample.op), sample.inputs, options, {}, 5) == alone)
        << kernel;
    EXPECT_GT(threaded_runs, 0) << kernel;
    return "";
  });
}

// Neither sorted nor skewed.
Tensor spread_over(std::int64_t extent, const Dims& dims) {
  return generate({DType::s32, dims},
                  [&](const Dims&) { return from_bits(DType::s32, Draw::between(0, extent - 1)); });
}

TEST(Races, Scatter) {
  const Lowered bins(smallest_binned_table(), kNearBytes);
  const auto rows = [](Combiner combiner, std::int64_t extent, std::int64_t width,
                       std::int64_t count) {
    return [=] {
      Sample sample = row_scatter(extent, width, count);
      sample.inputs[1] = spread_over(extent, {count});
      sample.op.as<Scatter>().combiner = combiner;
      return sample;
    };
  };
  expect_no_race("scatter/rows", rows(Combiner::add, 900, 19, 9000));
  expect_no_race("scatter/last-rows", rows(Combiner::replace, 3000, 40, 4000));
  {
    const Lowered streams(smallest_streamed_traffic(), 0);
    expect_no_race("scatter/last-rows", rows(Combiner::replace, 900, 129, 2000));
  }
  expect_no_race("scatter/binned-rows", rows(Combiner::add, 2100, 256, 2500));
  if (vector_fold_loop({DType::f32, DType::f32, Combiner::add}) != nullptr)
    expect_no_race("scatter/sorting", rows(Combiner::add, 2100, 256, 4200));
  expect_no_race("scatter/binned-scalars",
                 rows(Combiner::add, kNearBytes / 4 + 9, 1, 3 * kStretch));
  for (const Combiner combiner : {Combiner::add, Combiner::subtract}) {
    expect_no_race(combiner == Combiner::add ? "scatter/scalar-columns" : "scatter/columns", [=] {
      return Sample{Scatter{combiner, {0}, {1}, {1}, 1},
                    {floats({9, 101}), starts(9000, 100), floats({9, 9000})}};
    });
  }
  for (const Semantics semantics : {Semantics::xla, Semantics::stablehlo}) {
    expect_no_race(semantics == Semantics::xla ? "scatter/windows" : "scatter/partial", [=] {
      return Sample{Scatter{Combiner::add, {1, 2}, {}, {0}, 1},
                    {floats({40, 150}), starts(400, 37), floats({400, 3, 140})},
                    semantics};
    });
  }
}

TEST(Races, Gather) {
  const auto rows = [](std::int64_t extent, std::int64_t width, std::int64_t count) {
    return [=] {
      return Sample{Gather{{1}, {0}, {0}, 1, {1, width}},
                    {floats({extent, width}), starts(count, extent - 1)}};
    };
  };
  expect_no_race("gather/list", rows(50, 37, 8000));
  for (const std::int64_t columns : {3, 300}) {
    expect_no_race("gather/list", [=] {
      return Sample{Gather{{0}, {1}, {1}, 1, {90'000 / columns, 1}},
                    {floats({90'000 / columns, 9}), starts(columns, 8)}};
    });
  }
  expect_no_race("gather/list", [] {
    return Sample{Gather{{0}, {1}, {1}, 1, {2, 1}}, {floats({2, 9}), starts(90'000, 8)}};
  });
  expect_no_race("gather", [] {
    return Sample{Gather{{0, 1}, {2}, {2}, 1, {9000, 3, 1}}, {floats({9000, 4, 9}), starts(3, 8)}};
  });
  expect_no_race("gather/blocks", [] {
    return Sample{Gather{{1, 2}, {}, {0}, 1, {5, 9}}, {floats({50, 20}), starts(4000, 45)}};
  });
  const Lowered bins(smallest_binned_table(), 0);
  expect_no_race("gather/binned", rows(2100, 256, 2500));
}

TEST(Races, BatchedAndWidenedScatters) {
  expect_no_race("scatter/streamed-batches", [] {
    return Sample{Scatter{Combiner::add, {}, {1}, {1}, 2, {0}, {0}},
                  {floats({20'001, 7}), spread_over(7, {20'001, 3}), floats({20'001, 3})}};
  });
  expect_no_race("scatter/scalars", [] {
    return Sample{Scatter{Combiner::add, {}, {1}, {1}, 2, {0}, {0}},
                  {floats({901, 7}), spread_over(7, {901, 50}), floats({901, 50})}};
  });
  expect_no_race("scatter/scalars", [] {
    return Sample{Scatter{Combiner::add, {}, {0}, {0}, 2, {1}, {1}},
                  {floats({7, 901}), spread_over(7, {50, 901}), floats({50, 901})}};
  });
  for (const std::int64_t width : {5, 9}) {
    expect_no_race(
        vector_scalar_loops(DType::f32, Combiner::add, width).combine != nullptr ? "scatter/scalars"
                                                                                 : "scatter/rows",
        [=] {
          return Sample{
              Scatter{Combiner::add, {2}, {1}, {1}, 2, {0}, {0}},
              {floats({301, 7, width}), spread_over(7, {301, 50}), floats({301, 50, width})}};
        });
  }
  for (const std::int64_t rows : {1, 3}) {
    expect_no_race(rows == 1 ? "scatter/grouped" : "scatter/windows", [=] {
      Scatter op{Combiner::add, {1, 2}, {}, {0}, 1};
      op.accumulate_in = DType::f64;
      return Sample{op, {floats({900, 9}), spread_over(898, {9000}), floats({9000, rows, 9})}};
    });
  }
}

TEST(Races, GatherScatter) {
  for (const DType accumulator : {DType::f32, DType::f64}) {
    expect_no_race(accumulator == DType::f32 ? "gather_scatter" : "gather_scatter/grouped", [=] {
      return Sample{GatherScatter{Combiner::add, accumulator},
                    {floats({900, 19}), floats({70, 19}), spread_over(70, {20'000}),
                     spread_over(900, {20'000}), floats({20'000})}};
    });
  }
  // Sorted, and so many that each thread has several steps for others to take over.
  expect_no_race("gather_scatter", [] {
    const Tensor sorted = generate({DType::s32, {200'000}}, [](const Dims& at) {
      return from_bits(DType::s32, at[0] / 7 * 2);
    });
    return Sample{GatherScatter{},
                  {floats({60'000, 19}), floats({70, 19}), spread_over(70, {200'000}), sorted}};
  });
  if (vector_fold_loop({DType::f32, DType::f32, Combiner::add}) == nullptr) return;
  expect_no_race("gather_scatter/sorting", [] {
    return Sample{GatherScatter{},
                  {floats({2100, 256}), floats({70, 256}), spread_over(70, {5000}),
                   spread_over(2100, {5000}), floats({5000})}};
  });
}

TEST(Races, Reductions) {
  for (const Dims& axes : {Dims{0}, Dims{1}, Dims{0, 1}}) {
    for (const Combiner combiner : {Combiner::add, Combiner::maximum})
      expect_no_race("reduce", [&] {
        return Sample{Reduce{combiner, axes}, {floats({601, 499}), floats({})}};
      });
  }
  expect_no_race("reduce", [] {
    return Sample{Reduce{Combiner::maximum, {1}}, {floats({9, 9001, 3}), floats({})}};
  });
  // Threads share the terms of many wide rows, and of many short lines.
  expect_no_race("reduce", [] {
    return Sample{Reduce{Combiner::maximum, {0}},
                  {floats({kFarBytes / 4 / 300 + 9, 300}), floats({})}};
  });
  expect_no_race("reduce", [] {
    return Sample{Reduce{Combiner::maximum, {0, 2}}, {floats({601, 9, 49}), floats({})}};
  });
  expect_no_race("reduce_window", [] {
    return Sample{
        ReduceWindow{Combiner::add, {1, 3, 3, 1}, {1, 2, 2, 1}, {}, {}, PaddingMode::same},
        {floats({301, 7, 7, 19}), floats({})}};
  });
  const bool has_bands = vector_fold_loop({DType::f32, DType::f32, Combiner::add}) != nullptr;
  for (const auto& [kernel, side] : {std::pair("reduce_window/planes", 41L),
                                     {has_bands ? "reduce_window/bands" : "reduce_window", 101L}}) {
    expect_no_race(kernel, [side = side] {
      return Sample{ReduceWindow{Combiner::add, {1, 3, 3}, {1, 2, 2}, {}, {}, PaddingMode::same},
                    {floats({50, side, side}), floats({})}};
    });
  }
  expect_no_race("reduce_window", [] {
    return Sample{ReduceWindow{Combiner::maximum, {3, 3, 1}, {2, 2, 1}, {}, {}, PaddingMode::same},
                  {floats({301, 299, 3}), floats({})}};
  });
  if (vector_pick_kernel(DType::f32, Direction::ge, 1) == nullptr) return;
  expect_no_race("select_and_scatter/planes",
                 [] { return pool({999, 7, 7}, {.window_dimensions = {1, 7, 7}}); });
  for (const Dims& dims : {Dims{201, 199, 3}, Dims{61, 59, 70}}) {
    expect_no_race("select_and_scatter/vector", [&] {
      return pool(dims, {.window_dimensions = {3, 3, 1}, .window_strides = {2, 2, 1}});
    });
  }
}

TEST(Races, Sorting) {
  const Draw draw({.values = fuzz::Values::fractions});
  for (const Dims& dims : {Dims{301, 99}, Dims{7, 20'001}}) {
    const Shape shape(DType::f32, dims);
    expect_no_race("sort", [&] { return Sample{Sort{}, {draw.tensor(shape)}}; });
    expect_no_race("sort", [&] { return Sample{Sort{}, {draw.tensor(shape), floats(dims)}}; });
    expect_no_race("top_k", [&] { return Sample{TopK{9}, {draw.tensor(shape)}}; });
  }
}

// A tile finishes the cache line in which each of its rows ends.
TEST(Races, StreamedTransposition) {
  const Lowered streams(smallest_streamed_traffic(), 0);
  expect_no_race("transpose", [] { return Sample{Transpose{{1, 0}}, {floats({1501, 99})}}; });
}

TEST(Races, StreamedPieces) {
  const Lowered streams(smallest_streamed_traffic(), 0);
  expect_no_race("reverse", [] { return Sample{Reverse{{1}}, {floats({1501, 99})}}; });
}

// A shuffle writes past its record.
TEST(Races, Shuffles) {
  if (shuffle_loop(1) == nullptr) return;
  expect_no_race("shuffle", [] { return Sample{Reverse{{1}}, {floats({70'001, 3})}}; });
}

TEST(Races, TheOtherOps) {
  expect_no_race("pad/planes", [] {
    return Sample{Pad{{0, 1, 1}, {0, 1, 2}, {0, 0, 0}}, {floats({601, 13, 13}), floats({})}};
  });
  expect_no_race("convert", [] { return Sample{Convert{DType::f16}, {floats({150'001})}}; });
  expect_no_race("elementwise",
                 [] { return Sample{Elementwise{Elementwise::Kind::negate}, {floats({90'001})}}; });
  expect_no_race("iota", [] { return Sample{Iota{DType::f32, {2, 150'001}, 1}, {}}; });
  for (const auto& [stride, dtype] :
       {std::pair(2L, DType::f32), {3L, DType::f32}, {3L, DType::f64}}) {
    const SelectAndScatter op{.window_dimensions = {4, 4}, .window_strides = {stride, stride}};
    const bool has_vectors = vector_pick_kernel(dtype, Direction::ge, stride) != nullptr;
    expect_no_race(has_vectors ? "select_and_scatter/vector" : "select_and_scatter/scalar",
                   [&, type = dtype] {
                     Sample sample = pool({301, 299}, op);
                     for (Tensor& input : sample.inputs) input = converted(input, type);
                     return sample;
                   });
  }
  expect_no_race("concatenate",
                 [] { return Sample{Concatenate{1}, {floats({40'001, 3}), floats({40'001, 2})}}; });
  expect_no_race("transpose", [] { return Sample{Transpose{{1, 0}}, {floats({401, 399})}}; });
  expect_no_race("tear", [] { return Sample{nd4j::Unstack{1}, {floats({50'001, 3})}}; });
  expect_no_race("tear/columns", [] { return Sample{nd4j::Unstack{1}, {floats({30'001, 5})}}; });
  expect_no_race("where", [] { return Sample{nd4j::Where{}, {floats({601, 499})}}; });
  expect_no_race("select", [] {
    return Sample{Select{}, {drawn({DType::pred, {90'001}}), floats({90'001}), floats({90'001})}};
  });
}

}  // namespace
}  // namespace optruth::cpu
