// Sizes just below, at and above each constant of tuning.h.
#include "fastpath/cpu/bins.h"
#include "fastpath/cpu/fold/folder.h"
#include "fastpath/cpu/pick.h"
#include "fastpath/cpu/pointwise_kernel.h"
#include "fastpath/cpu/tuning.h"
#include "optruth/cpu.h"
#include "tests/fastpath/agreement.h"
#include "tests/support/samples.h"

namespace optruth {
namespace {

using namespace samples;

void around(std::int64_t threshold, const std::function<Sample(std::int64_t)>& make) {
  expect_agreement_around(disagreement_with_interpreter, threshold, make);
}

// The sample must reach that kernel.
void expect_agreement_on(std::string_view kernel, const std::function<Sample()>& make) {
  check_property(3, [&] {
    const Sample sample = make();
    EXPECT_EQ(cpu::Plan(*public_op(sample.op), shapes_of(sample.inputs)).kernel_name(), kernel);
    return disagreement_with_interpreter(sample);
  });
}

constexpr std::int64_t kLineFloats = cpu::kCacheLine / 4;

TEST(Threshold, ScatterRows) {
  around(4, [](std::int64_t n) { return row_scatter(9, n, 30); });
  around(cpu::kBlock, [](std::int64_t n) { return row_scatter(700, 3, n); });
  around(kLineFloats, [](std::int64_t n) { return row_scatter(100, n, 9000); });
  around(cpu::kBytesPerThread / cpu::kCacheLine,
         [](std::int64_t n) { return row_scatter(99, kLineFloats, n); });
  around(cpu::kCachedBytes / 4, [](std::int64_t n) { return row_scatter(n, 1, 20'000); });
  around(cpu::kLargestWholeRow, [](std::int64_t n) { return row_scatter(5, n, 12); });
}

TEST(Threshold, ScatterScalars) {
  constexpr std::int64_t kNear = cpu::kNearBytes / 4;
  const Lowered bins(cpu::smallest_binned_table(), cpu::kNearBytes + 1);
  around(cpu::kBlock, [](std::int64_t n) { return row_scatter(90, 1, n); });
  around(100, [](std::int64_t n) { return row_scatter(100 * kLineFloats / 2, 1, n); });
  around(kNear, [](std::int64_t n) { return row_scatter(n, 1, 20'000); });
  around(2 * cpu::kNearBytes / cpu::kBytesPerBinnedScalar,
         [](std::int64_t n) { return row_scatter(2 * kNear, 1, n); });
  around(3 * cpu::kStretch, [](std::int64_t n) { return row_scatter(kNear + 77, 1, n); });
  {
    // Few threads sort only as many updates as there are elements, or more.
    const Lowered small_bins(cpu::smallest_binned_table(), 0);
    around(30'000, [](std::int64_t n) { return row_scatter(30'000, 1, n); });
  }
  for (const DType dtype : {DType::bf16, DType::s32, DType::f64}) {
    expect_agreement_on("scatter/binned-scalars", [&] {
      const Dims dims = {cpu::kNearBytes / byte_width(dtype) / 1000 + 1, 1000};
      const Shape indices(Draw::among({DType::s32, DType::u32, DType::s64, DType::u64}),
                          {70'001, 2});
      return Sample{Scatter{Draw::among({Combiner::add, Combiner::maximum, Combiner::replace}),
                            {},
                            {0, 1},
                            {1, 0},
                            1},
                    {drawn({dtype, dims}), Draw(0).indices(indices, 1, {999, dims[0] - 1}),
                     drawn({dtype, {70'001}})}};
    });
  }
}

TEST(Threshold, RowsThatOutnumberTheOperands) {
  constexpr std::int64_t kWidth = cpu::kNarrowestBinnedRow / 4;
  constexpr std::int64_t kRows = cpu::kNearBytes / cpu::kNarrowestBinnedRow + 9;
  const auto rows = [](Combiner combiner, std::int64_t width, std::int64_t count) {
    Sample sample = row_scatter(kRows, width, count);
    sample.op.as<Scatter>().combiner = combiner;
    return sample;
  };
  expect_agreement_on("scatter/last-rows",
                      [&] { return rows(Combiner::replace, kWidth + 1, kRows); });
  const auto gather = [&] {
    return Sample{Gather{{1}, {0}, {0}, 1, {1, kWidth + 1}},
                  {floats({kRows, kWidth + 2}), starts(cpu::kStretch + 5, kRows - 1)}};
  };
  expect_agreement_on("gather/list", gather);
  const Lowered bins(cpu::smallest_binned_table(), 0);
  expect_agreement_on("gather/binned", gather);
  expect_agreement_on("scatter/rows", [&] { return rows(Combiner::add, kWidth + 3, kRows - 1); });
  expect_agreement_on("scatter/binned-rows",
                      [&] { return rows(Combiner::subtract, kWidth, cpu::kStretch + 5); });
  expect_agreement_on("scatter/binned-rows", [&] { return rows(Combiner::add, kWidth, kRows); });
  if (cpu::vector_fold_loop({DType::f32, DType::f32, Combiner::add}) != nullptr)
    expect_agreement_on("scatter/sorting",
                        [&] { return rows(Combiner::add, kWidth + 1, 2 * kRows); });
}

TEST(Threshold, LongRuns) {
  for (const std::int64_t bytes : {cpu::kLongRun, cpu::kPrefetchBytes}) {
    around(bytes / 4,
           [](std::int64_t n) { return row_scatter(cpu::kCachedBytes / 3 / n, n, 600); });
  }
}

TEST(Threshold, ScatterOverlappingWindows) {
  for (const Semantics semantics : {Semantics::xla, Semantics::stablehlo}) {
    around(cpu::kBlock, [&](std::int64_t n) {
      return Sample{Scatter{order_sensitive(), {1, 2}, {}, {0}, 1},
                    {floats({40, 150}), starts(n, 37), floats({n, 3, 140})},
                    semantics};
    });
  }
}

TEST(Threshold, ScatterColumns) {
  around(cpu::kColumnBlock, [](std::int64_t n) {
    return Sample{Scatter{order_sensitive(), {0}, {1}, {1}, 1},
                  {floats({3, 1000}), starts(n, 999), floats({3, n})}};
  });
  around(cpu::kColumnBlock, [](std::int64_t n) {
    return Sample{Scatter{Combiner::subtract, {0}, {1}, {1}, 1},
                  {floats({3, 1000}), starts(n, 999), floats({3, n})}};
  });
}

TEST(Threshold, SelectAndScatter) {
  const SelectAndScatter strided{
      .window_dimensions = {3, 3}, .window_strides = {2, 2}, .padding = PaddingMode::same};
  const SelectAndScatter channels{.window_dimensions = {3, 1}, .window_strides = {2, 1}};
  for (const std::int64_t lanes : {cpu::kFewestVectorWindows, 8L, 16L, cpu::kBlock}) {
    around(lanes, [&](std::int64_t n) { return pool({5, n}, channels); });
    around(lanes, [&](std::int64_t n) { return pool({5, 2 * n + 3}, strided); });
  }
  around(cpu::kTapBlock,
         [](std::int64_t n) { return pool({n + 3, 20}, {.window_dimensions = {n, 1}}); });
  around(cpu::kBytesPerThread / 8,
         [](std::int64_t n) { return pool({n}, {.window_dimensions = {3}}); });
  around(cpu::kTileBytes / 4, [&](std::int64_t n) { return pool({31, n}, channels); });
}

TEST(Threshold, StridedCopies) {
  for (const std::int64_t size : {8L, 32L, cpu::kCacheLine, cpu::kTileBytes / 4}) {
    around(size, [](std::int64_t n) { return Sample{Transpose{{1, 0}}, {floats({n, 70})}}; });
    around(size, [](std::int64_t n) { return Sample{Reverse{{0}}, {floats({3, n})}}; });
    around(size, [](std::int64_t n) { return Sample{BroadcastInDim{{9, n}, {0}}, {floats({9})}}; });
    around(size, [](std::int64_t n) { return Sample{nd4j::Unstack{1}, {floats({n, 3})}}; });
  }
  for (const std::int64_t columns : {4, 256}) {
    around(columns, [](std::int64_t n) { return Sample{nd4j::Unstack{2}, {floats({7, 50, n})}}; });
  }
  around(kLineFloats, [](std::int64_t n) { return Sample{nd4j::Unstack{1}, {floats({n, 6})}}; });
  around(40'000, [](std::int64_t n) { return Sample{nd4j::Unstack{1}, {floats({n, 5})}}; });
}

TEST(Threshold, Gather) {
  const auto rows = [](std::int64_t extent, std::int64_t width, std::int64_t count) {
    return Sample{Gather{{1}, {0}, {0}, 1, {1, width}},
                  {floats({extent, width}), starts(count, extent - 1)}};
  };
  around(cpu::kBlock, [&](std::int64_t n) { return rows(50, 3, n); });
  around(cpu::kCachedBytes / 4, [&](std::int64_t n) { return rows(n, 1, 40'000); });
  around(cpu::kCachedBytes / 8, [&](std::int64_t n) { return rows(2, n, 3); });
}

TEST(Threshold, Chunks) {
  for (const std::int64_t size : {64L, cpu::kChunk}) {
    around(size, [](std::int64_t n) {
      return Sample{nd4j::Pairwise{nd4j::Pairwise::Kind::less}, {floats({3, n}), floats({n})}};
    });
    around(size, [](std::int64_t n) { return Sample{nd4j::Where{}, {floats({2, n})}}; });
  }
  around(cpu::kChunk, [](std::int64_t n) {
    return Sample{nd4j::Where{}, {floats({2, n}), floats({2, n}), floats({2, n})}};
  });
  around(cpu::kBlock, [](std::int64_t n) {
    return Sample{Compare{Direction::lt, CompareType::total_order}, {floats({n}), floats({n})}};
  });
  around(70'000,
         [](std::int64_t n) { return Sample{nd4j::Where{}, {drawn({DType::pred, {n, 3}})}}; });
}

TEST(Threshold, Concatenate) {
  const auto join = [](std::int64_t rows, std::int64_t width) {
    return Sample{Concatenate{1},
                  {drawn({DType::u8, {rows, width}}), drawn({DType::u8, {rows, 1}})}};
  };
  for (const std::int64_t bytes : {2L, 4L, 8L, 16L, 32L, 64L, 128L, cpu::kTileBytes - 1}) {
    around(bytes, [&](std::int64_t n) { return join(5, n); });
  }
  around(cpu::kTileBytes / 4, [&](std::int64_t n) { return join(n, 3); });
  around(cpu::kBytesPerThread / 4, [&](std::int64_t n) { return join(n, 3); });
  for (const std::int64_t width : {127L, 1023L, cpu::kNearBytes / 2 - 1}) {
    around(cpu::kNearBytes / (width + 1), [&](std::int64_t n) {
      const Shape wide(DType::f32, {n, (width + 1) / 4});
      return Sample{Concatenate{1}, {drawn(wide), floats({n, 1})}};
    });
  }
}

TEST(Threshold, StreamedResults) {
  const AlwaysStream always;
  const auto join = [](std::int64_t rows, int repeats, const Dims& widths) {
    expect_agreement_on("concatenate/streamed", [&] {
      Sample sample{Concatenate{1}, {}};
      for (int i = 0; i < repeats; ++i) {
        for (const std::int64_t width : widths)
          sample.inputs.push_back(drawn({DType::u8, {rows, width}}));
      }
      return sample;
    });
  };
  // A stage takes whole rows, the same columns of several, or part of one.
  join(30'001, 1, {3, 0, 9});
  join(99, 40, {101, 3});
  join(3, 1, {100'001, 7, 30'000});
  join(1100, 1, {2001, 3});
  for (const Dims& dims : {Dims{17, 4}, Dims{257, 7}, Dims{515, 128}, Dims{30'001, 5}})
    expect_agreement_on("tear/streamed", [&] { return Sample{nd4j::Unstack{1}, {floats(dims)}}; });
}

TEST(Threshold, AStreamedTranspositionMayStartAtAnyByte) {
  const AlwaysStream always;
  constexpr std::int64_t kColumns = 1100;
  constexpr std::int64_t kRows = 70;
  std::string source(kColumns * kRows, 0);
  for (std::size_t i = 0; i < source.size(); ++i) source[i] = static_cast<char>('a' + i % 23);
  const Shape shape(DType::u8, {kColumns, kRows});
  const cpu::Plan plan(Transpose{{1, 0}}, {shape});
  for (std::size_t offset = 0; offset <= cpu::kCacheLine; ++offset) {
    std::string memory(offset + source.size() + 1, '.');
    std::string expected = memory;
    for (std::size_t i = 0; i < source.size(); ++i)
      expected[offset + i % kRows * kColumns + i / kRows] = source[i];
    plan.run(std::array{InputView(shape, source.data())},
             std::array{OutputView(plan.output_shapes()[0], memory.data() + offset)}, {});
    EXPECT_TRUE(memory == expected) << offset;
  }
}

TEST(Threshold, AStreamedResultMayStartAtAnyByte) {
  const AlwaysStream always;
  const std::string a(3001, 'a');
  const std::string b(2003, 'b');
  const Shape first(DType::u8, {std::ssize(a)});
  const Shape second(DType::u8, {std::ssize(b)});
  const cpu::Plan plan(Concatenate{0}, {first, second});
  ASSERT_EQ(plan.kernel_name(), "concatenate/streamed");
  std::vector<std::byte> workspace(plan.workspace_bytes());
  for (std::size_t offset = 0; offset <= 16; ++offset) {
    std::string memory(offset + a.size() + b.size() + 1, '.');
    std::string expected = memory;
    expected.replace(offset, a.size(), a).replace(offset + a.size(), b.size(), b);
    plan.run(std::array{InputView(first, a.data()), InputView(second, b.data())},
             std::array{OutputView(plan.output_shapes()[0], memory.data() + offset)}, workspace);
    EXPECT_EQ(memory, expected) << offset;
  }
}

}  // namespace
}  // namespace optruth
