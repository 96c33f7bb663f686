// Scatters, in the shapes of layouts.h.
#include "fastpath/cpu/bins.h"
#include "fastpath/cpu/fold/folder.h"
#include "interpreter/eval/evaluate.h"
#include "tests/fastpath/layouts.h"

namespace optruth {
namespace {

using namespace samples;
using testing::IsSupersetOf;

TEST(Layouts, GatherScatter) {
  const auto reached = expect_agreement(100, [] {
    const DType dtype = common_type();
    const std::int64_t width = size_up_to(300);
    const std::int64_t edges = Draw::between(1, 200'000 / std::max<std::int64_t>(width, 8));
    const std::int64_t rows = size_up_to(200'000 / width);
    const std::int64_t sources = Draw::one_in(3) ? 300'000 / width : size_up_to(200'000 / width);
    Sample sample{GatherScatter{common_combiner(), accumulator_for(dtype)},
                  {terms({dtype, {rows, width}}), terms({dtype, {sources, width}}),
                   targets({edges}, sources), targets({edges}, rows)}};
    if (Draw::one_in(3)) sample.inputs.push_back(terms({dtype, {edges}}));
    return sample;
  });
  EXPECT_THAT(reached, IsSupersetOf({"gather_scatter", "gather_scatter/grouped"}));
}

// The loop that reads the indices in place must hand over at each edge that it cannot take.
TEST(Layouts, SumsAlongEdgesOfEachWidth) {
  for (const std::int64_t width : {1,  2,  3,  4,  7,   8,   9,   16,  17,  32,  33,  48,
                                   49, 65, 96, 97, 112, 113, 128, 150, 192, 200, 256, 257}) {
    expect_agreement(5, [&] {
      const std::int64_t edges = size_up_to(600'000 / std::max<std::int64_t>(width, 16));
      const std::int64_t rows = size_up_to(edges + 9);
      const std::int64_t sources = Draw::one_in(2) ? cpu::kCachedBytes / 4 / width + 1 : 9;
      const DType index_type = Draw::among({DType::s32, DType::u32, DType::s64, DType::u64});
      Sample sample{GatherScatter{},
                    {terms({DType::f32, {rows, width}}), terms({DType::f32, {sources, width}}),
                     targets({edges}, sources, index_type), targets({edges}, rows, index_type)}};
      if (Draw::one_in(2)) sample.inputs.push_back(terms({DType::f32, {edges}}));
      return sample;
    });
  }
}

TEST(Layouts, SumsAlongEdgesFromMemory) {
  expect_agreement(4, [] {
    const std::int64_t width = Draw::between(17, 200);
    const std::int64_t sources = Draw::among({cpu::kNearBytes, cpu::kFarBytes}) / 4 / width + 1;
    return Sample{GatherScatter{},
                  {terms({DType::f32, {99, width}}), terms({DType::f32, {sources, width}}),
                   targets({900}, sources, DType::s32), targets({900}, 99, DType::s32)}};
  });
}

// Narrow rows go a group of edges at a time. Runs and gaps may end anywhere in one, and a row that
// gets no edge keeps the bits of its NaNs.
TEST(Layouts, SumsAlongSortedEdges) {
  expect_agreement(120, [] {
    const std::int64_t width = Draw::one_in(2) ? Draw::among({16, 32, 64}) : size_up_to(32);
    const std::int64_t rows = size_up_to(200);
    const std::int64_t edges = size_up_to(600);
    const std::int64_t sources = Draw::one_in(30) ? 2 * cpu::kNearBytes / 4 / width + 1 : 9;
    const DType index_type = Draw::among({DType::s32, DType::s64});
    Dims sorted(edges);
    for (std::int64_t& target : sorted) target = Draw::between(0, rows - 1);
    std::ranges::sort(sorted);
    if (Draw::one_in(4)) sorted[Draw::between(0, edges - 1)] = Draw::between(-1, rows);
    const auto list = [&](const auto& value_at) {
      return generate({index_type, {edges}}, [&](const Dims& at) {
        return from_bits(index_type, value_at(at[0]) & info(index_type).mask());
      });
    };
    Sample sample{GatherScatter{},
                  {terms({DType::f32, {rows, width}}), terms({DType::f32, {sources, width}}),
                   list([&](std::int64_t) {
                     return Draw::one_in(300) ? Draw::among({-1L, sources})
                                              : Draw::between(0, sources - 1);
                   }),
                   list([&](std::int64_t i) { return sorted[i]; })}};
    if (Draw::one_in(2)) sample.inputs.push_back(terms({DType::f32, {edges}}));
    return sample;
  });
}

Sample sums_from_a_small_source(DType dtype, std::int64_t rows, std::int64_t width,
                                std::int64_t edges) {
  Sample sample{GatherScatter{},
                {terms({dtype, {rows, width}}), terms({dtype, {99, width}}), targets({edges}, 99),
                 targets({edges}, rows)}};
  if (Draw::one_in(2)) sample.inputs.push_back(terms({dtype, {edges}}));
  return sample;
}

TEST(Layouts, ManyWideRowsIntoANearOperand) {
  const auto reached = expect_agreement(30, [] {
    const DType dtype = Draw::among({DType::f32, DType::f64, DType::s32});
    const std::int64_t width = Draw::between(96, 200);
    const std::int64_t rows = 2 * cpu::kTileBytes / byte_width(dtype) / width + size_up_to(300);
    const std::int64_t count = 8 * rows + Draw::between(0, 99);
    if (Draw::one_in(2)) {
      return Sample{
          Scatter{common_combiner(), {1}, {0}, {0}, 1},
          {terms({dtype, {rows, width}}), targets({count}, rows), terms({dtype, {count, width}})}};
    }
    return sums_from_a_small_source(dtype, rows, width, count);
  });
  if (cpu::vector_fold_loop({DType::f32, DType::f32, Combiner::add}) != nullptr) {
    EXPECT_THAT(reached, IsSupersetOf({"gather_scatter/sorting", "scatter/sorting"}));
  }
}

TEST(Layouts, GatherScatterOfWideRowsIntoALargeOperand) {
  const auto reached = expect_agreement(8, [] {
    const DType dtype = Draw::among({DType::f32, DType::f64});
    const std::int64_t width = Draw::between(64, 200);
    const std::int64_t rows = cpu::kNearBytes / byte_width(dtype) / width + 1;
    const std::int64_t edges = 2 * rows + Draw::between(0, 999);
    return sums_from_a_small_source(dtype, rows, width, edges);
  });
  if (cpu::vector_fold_loop({DType::f32, DType::f32, Combiner::add}) != nullptr) {
    EXPECT_THAT(reached, testing::Contains("gather_scatter/sorting"));
  }
}

TEST(Layouts, GatherScatterOntoOneRepeatedElement) {
  check_property(40, [] {
    const DType dtype = common_type();
    const Shape operand(dtype, {size_up_to(500), size_up_to(100)});
    const std::int64_t edges = operand.dim(0) * size_up_to(9);
    const GatherScatter op{common_combiner()};
    const Tensor element = terms({dtype, {}});
    const Tensors inputs = {generate(operand, [&](const Dims&) { return element.at({}); }),
                            terms({dtype, {50, operand.dim(1)}}), targets({edges}, 50),
                            targets({edges}, operand.dim(0))};
    const Dims repeats = {0, 0};
    std::vector<InputView> views = {{operand, element.bytes().data(), repeats}};
    for (const Tensor& input : std::span(inputs).subspan(1))
      views.emplace_back(input.shape(), input.bytes().data());
    std::vector<std::byte> result(operand.bytes());
    const OutputView output(operand, result.data());
    cpu::run(op, views, {&output, 1});
    const bool agrees = Tensor(operand, result) == evaluate_op(op, inputs, Semantics::xla)[0];
    return agrees ? "" : describe({op, inputs});
  });
}

TEST(Layouts, ScatterAlongAnAxis) {
  const auto reached = expect_agreement(150, [] {
    const DType dtype = common_type();
    const Dims dims = extents_within(3, 100'000);
    const Dims operand = {Draw::one_in(2) ? 1 : dims[0], size_up_to(2 * dims[1]), dims[2]};
    const Dims updates = {operand[0], dims[0] * dims[1] / operand[0], dims[2]};
    // The indices are shared by the first axis or not, and by the last axis or not.
    const std::array<std::pair<Scatter, Dims>, 3> forms = {
        {{{common_combiner(), {0, 2}, {1}, {1}, 1}, {updates[1]}},
         {{common_combiner(), {2}, {1}, {1}, 2, {0}, {0}}, {updates[0], updates[1]}},
         {{common_combiner(), {}, {1}, {1}, 3, {0, 2}, {0, 2}}, updates}}};
    auto [op, indices] = forms[Draw::between(0, 2)];
    op.accumulate_in = accumulator_for(dtype);
    return Sample{op,
                  {terms({dtype, operand}), targets(indices, operand[1]), terms({dtype, updates})}};
  });
  EXPECT_THAT(reached, IsSupersetOf({"scatter/rows", "scatter/scalars", "scatter/columns",
                                     "scatter/grouped"}));
}

TEST(Layouts, NarrowRowsOfEachWidth) {
  for (const DType dtype : {DType::f16, DType::bf16, DType::f32, DType::f64, DType::s32}) {
    using enum Combiner;
    for (const Combiner combiner : {add, maximum, minimum, replace}) {
      for (const std::int64_t width : {1, 2, 3, 4, 5, 6, 7, 8, 12, 16, 24, 32}) {
        // With fewer updates than rows, another kernel takes them.
        for (const std::int64_t rows : {40, 70}) {
          expect_agreement(2, [&] {
            return Sample{
                Scatter{combiner, {1}, {0}, {0}, 1},
                {terms({dtype, {rows, width}}), targets({60}, rows), terms({dtype, {60, width}})}};
          });
        }
      }
    }
  }
}

// Sorted targets go to another kernel, which picks its loop for each block by the length of the
// runs.
TEST(Layouts, LongListsOfNarrowRows) {
  expect_agreement(80, [] {
    const DType dtype = common_type();
    const std::int64_t width = Draw::between(2, 8);
    const std::int64_t count = Draw::between(cpu::kBlock, 5 * cpu::kBlock);
    const std::int64_t rows = size_up_to(count);
    return Sample{
        Scatter{Draw::one_in(5) ? Combiner::replace : common_combiner(), {1}, {0}, {0}, 1},
        {terms({dtype, {rows, width}}), targets({count}, rows), terms({dtype, {count, width}})}};
  });
}

TEST(Layouts, NarrowRowsIntoATableOutsideTheCache) {
  expect_agreement(8, [] {
    const Shape table(Draw::among({DType::f32, DType::s32}),
                      {cpu::kCachedBytes / 8 + 1, Draw::between(2, 4)});
    return Sample{Scatter{Draw::among({Combiner::add, Combiner::replace}), {1}, {0}, {0}, 1},
                  {terms(table), targets({20'000}, table.dim(0)),
                   terms({table.dtype(), {20'000, table.dim(1)}})}};
  });
}

TEST(Layouts, RowsOfUpdatesFromMemory) {
  for (const std::int64_t width : {7L, 16L, 100L, 700L, cpu::kLargestWholeRow / 4 + 9}) {
    expect_agreement(2, [&] {
      const std::int64_t count = cpu::kFarBytes / 4 / width + 9;
      const std::int64_t extent = count / Draw::between(3, 12);
      Sample sample = row_scatter(extent, width, count);
      sample.op.as<Scatter>().combiner = Draw::among({Combiner::add, Combiner::replace});
      sample.inputs[1] = targets(sample.inputs[1].shape().dims(), extent);
      return sample;
    });
  }
}

// Most updates are skipped there, but never one that meets or brings a NaN or a zero's other sign.
TEST(Layouts, ExtremaOfCrowdedHalves) {
  expect_agreement(300, [] {
    const DType dtype = Draw::among({DType::f16, DType::bf16});
    const Tensor few = Draw({.values = fuzz::Values::special}).tensor({dtype, {3}});
    const auto among_few = [&](std::int64_t count) {
      return generate({dtype, {count}}, [&](const Dims&) {
        return few.at(Draw::one_in(40) ? 2 : Draw::between(0, 1));
      });
    };
    return Sample{Scatter{Draw::among({Combiner::maximum, Combiner::minimum}), {}, {0}, {0}, 1},
                  {drawn({dtype, {2}}), targets({70}, 2), among_few(70)}};
  });
}

// With a few of any bits, and a few NaNs that are not the canonical one.
Tensor mostly_plain(const Shape& shape) {
  const Tensor plain = Draw({.values = fuzz::Values::fractions}).tensor(shape);
  const Tensor any = drawn(shape);
  const std::int64_t rarity = size_up_to(2 * shape.elements());
  return generate(shape, [&](const Dims& at) {
    if (Draw::between(1, rarity) > 1) return plain.at(at);
    const std::uint64_t nan = info(shape.dtype()).mask() >> Draw::between(0, 1);
    return Draw::one_in(2) ? any.at(at) : from_bits(shape.dtype(), nan);
  });
}

// A NaN gets its canonical bits wherever in the list it arose, and only if it is a sum.
TEST(Layouts, SumsOfSingleFloatsWithAFewSpecialValues) {
  expect_agreement(300, [] {
    const DType dtype = common_float();
    const std::int64_t planes = size_up_to(7);
    const std::int64_t extent = size_up_to(100);
    const std::int64_t count = size_up_to(3 * cpu::kBlock);
    return Sample{Scatter{Combiner::add, {0}, {1}, {1}, 1},
                  {mostly_plain({dtype, {planes, extent}}), targets({count}, extent),
                   mostly_plain({dtype, {planes, count}})}};
  });
}

TEST(Layouts, SumsIntoAStreamOfShortBatches) {
  const auto reached = expect_agreement(16, [] {
    const DType dtype = Draw::among({DType::f32, DType::f64, DType::s32, DType::s64});
    const std::int64_t length = size_up_to(Draw::one_in(4) ? 30'000 : 900) + 1;
    const std::int64_t batches = cpu::kCachedBytes / byte_width(dtype) / length + 1;
    const Dims updates = {batches, length / 7 + 1};
    return Sample{Scatter{Combiner::add, {}, {1}, {1}, 2, {0}, {0}},
                  {terms({dtype, {batches, length}}), targets(updates, length),
                   mostly_plain({dtype, updates})}};
  });
  EXPECT_THAT(reached, testing::Contains("scatter/streamed-batches"));
}

TEST(Layouts, ExtremaIntoShortBatchesFromMemory) {
  expect_agreement(2, [] {
    const std::int64_t length = Draw::between(50, 90);
    const Dims updates = {cpu::kFarBytes / 8 / length + 1, 13};
    return Sample{Scatter{Combiner::maximum, {}, {1}, {1}, 2, {0}, {0}},
                  {terms({DType::f64, {updates[0], length}}), targets(updates, length),
                   terms({DType::f64, updates})}};
  });
}

TEST(Layouts, ScatterElementsDownLongRows) {
  expect_agreement(12, [] {
    const DType dtype = common_type();
    const Dims operand = {size_up_to(3), size_up_to(30), Draw::between(250, 1100)};
    const Dims updates = {operand[0], Draw::between(30, 90), operand[2]};
    return Sample{Scatter{common_combiner(), {}, {1}, {1}, 3, {0, 2}, {0, 2}},
                  {terms({dtype, operand}), targets(updates, operand[1]), terms({dtype, updates})}};
  });
}

TEST(Layouts, ScalarsIntoALargeOperand) {
  const Lowered bins(cpu::smallest_binned_table(), cpu::kNearBytes + 1);
  const auto reached = expect_agreement(6, [] {
    const std::int64_t extent = cpu::kNearBytes / 4 + 9;
    return Sample{Scatter{Combiner::add, {}, {0}, {0}, 1},
                  {floats({extent}), targets({extent / 8}, extent), floats({extent / 8})}};
  });
  EXPECT_THAT(reached, testing::Contains("scatter/binned-scalars"));
}

TEST(Layouts, OverlappingWindowsWithAnAccumulator) {
  expect_agreement(6, [] {
    Scatter op{Draw::among({Combiner::add, Combiner::replace}), {1, 2}, {}, {0}, 1};
    op.accumulate_in = DType::f32;
    // With few updates, the operand is several tiles.
    const std::int64_t count = Draw::among({20, 200});
    return Sample{op,
                  {drawn({DType::bf16, {300, 150}}), starts(count, 297),
                   terms({DType::bf16, {count, 3, 140}})},
                  Draw::among({Semantics::xla, Semantics::stablehlo})};
  });
}

// A few columns of many rows, long lists with and without repeats, and rows that are prefetched.
TEST(Layouts, ScatterColumns) {
  const auto reached = expect_agreement(120, [] {
    const DType dtype = common_type();
    const std::int64_t count = size_up_to(2 * cpu::kBlock);
    const std::int64_t width = size_up_to(300);
    const std::int64_t rows = size_up_to(60'000 / std::max(count, width));
    const Combiner combiner = Draw::one_in(5) ? Combiner::replace : common_combiner();
    return Sample{
        Scatter{combiner, {0}, {1}, {1}, 1},
        {terms({dtype, {rows, width}}), targets({count}, width), terms({dtype, {rows, count}})}};
  });
  EXPECT_THAT(reached, IsSupersetOf({"scatter/scalar-columns", "scatter/columns"}));
}

// The search for each row's last update stops once it has met every row, and not before.
TEST(Layouts, ReplaceRowsThatAreMetAgain) {
  const auto reached = expect_agreement(100, [] {
    const DType dtype = common_type();
    const std::int64_t width = size_up_to(70);
    const std::int64_t rows = size_up_to(3000);
    const std::int64_t count = Draw::between(1, 100'000 / std::max<std::int64_t>(width, 8));
    return Sample{
        Scatter{Combiner::replace, {1}, {0}, {0}, 1},
        {drawn({dtype, {rows, width}}), targets({count}, rows), drawn({dtype, {count, width}})}};
  });
  EXPECT_THAT(reached, IsSupersetOf({"scatter/last-rows", "scatter/rows"}));
}

// Each is also run as a streamed one, with rows that end anywhere in a cache line.
TEST(Layouts, ReplaceWideRows) {
  const auto reached = expect_agreement(10, [] {
    Sample sample = row_scatter(Draw::between(200, 400), Draw::between(128, 300), 600);
    sample.op.as<Scatter>().combiner = Combiner::replace;
    return sample;
  });
  EXPECT_THAT(reached, testing::Contains("scatter/last-rows"));
}

TEST(Layouts, ReplaceAmongMoreRowsThanTheStackHasFlagsFor) {
  const auto reached = expect_agreement(4, [] {
    const std::int64_t rows = Draw::between(17'000, 20'000);
    return Sample{Scatter{Combiner::replace, {1}, {0}, {0}, 1},
                  {floats({rows, 17}), targets({4000}, rows), floats({4000, 17})}};
  });
  EXPECT_THAT(reached, testing::ElementsAre("scatter/last-rows"));
}

TEST(Layouts, SumsOfWideBf16Rows) {
  expect_agreement(60, [] {
    const std::int64_t width = Draw::one_in(4) ? 32 : Draw::between(63, 300);
    return Sample{
        Scatter{Combiner::add, {1}, {0}, {0}, 1},
        {drawn({DType::bf16, {40, width}}), targets({30}, 40), drawn({DType::bf16, {30, width}})}};
  });
}

}  // namespace
}  // namespace optruth
