// Shapes as programs have them, which are larger and plainer than the generators' and reach the
// kernels that are picked for speed.
#include <set>

#include "conformance/backends/guarded_run.h"
#include "fastpath/cpu/bins.h"
#include "fastpath/cpu/fold/folder.h"
#include "interpreter/eval/evaluate.h"
#include "optruth/cpu.h"
#include "tests/fastpath/agreement.h"

namespace optruth {
namespace {

using namespace samples;

// As likely in each power of two.
std::int64_t size_up_to(std::int64_t most) {
  const std::int64_t top = std::int64_t{1} << Draw::between(0, std::bit_width<std::uint64_t>(most));
  return std::min(most, Draw::between(top / 2 + 1, top));
}

Dims extents_within(std::int64_t rank, std::int64_t most) {
  Dims dims;
  for (; rank > 0; --rank, most /= dims.back())
    dims.push_back(rank == 1 ? Draw::between(most / 4 + 1, most) : size_up_to(most));
  return Draw::shuffled(dims);
}

DType common_float() {
  return Draw::among({DType::f32, DType::f32, DType::f64, DType::bf16, DType::f16});
}
DType common_type() {
  return Draw::one_in(4) ? Draw::among({DType::u8, DType::s16, DType::s32, DType::u32, DType::s64})
                         : common_float();
}

Combiner common_combiner() {
  return Draw::among({Combiner::add, Combiner::add, Combiner::maximum, Combiner::minimum});
}

std::optional<DType> accumulator_for(DType dtype) {
  if (!info(dtype).is(kFloat) || !Draw::one_in(3)) return std::nullopt;
  return dtype == DType::f64 || Draw::one_in(4) ? DType::f64 : DType::f32;
}

// Long folds of any bits would all be NaN.
Tensor terms(const Shape& shape) {
  return Draw::one_in(4) ? drawn(shape) : Draw({.values = fuzz::Values::fractions}).tensor(shape);
}

// Uniform, skewed or sorted, and now and then out of range.
Tensor targets(const Dims& dims, std::int64_t extent, std::optional<DType> index_type = {}) {
  const std::int64_t count = Shape(DType::s32, dims).elements();
  const bool is_skewed = Draw::one_in(3);
  const std::int64_t margin = Draw::one_in(3) ? 1 : 0;
  Dims values(count);
  for (std::int64_t& value : values)
    value = Draw::between(-margin, (is_skewed ? size_up_to(extent) : extent) - 1 + margin);
  if (Draw::one_in(2)) std::ranges::sort(values);
  // A sample of such targets would seem sorted.
  if (Draw::one_in(3))
    std::swap(values[Draw::between(0, count - 1)], values[Draw::between(0, count - 1)]);
  const DType dtype = index_type.value_or(
      extent < 30'000 && Draw::one_in(5) ? DType::s16 : Draw::among({DType::s32, DType::s64}));
  std::size_t next = 0;
  return generate({dtype, dims}, [&](const Dims&) {
    return from_bits(dtype, values[next++] & info(dtype).mask());
  });
}

// Returns the names of the kernels that it reached.
std::set<std::string> expect_agreement(int runs, const std::function<Sample()>& make) {
  std::set<std::string> reached;
  check_property(runs, [&] {
    const Sample sample = make();
    reached.emplace(cpu::Plan(*public_op(sample.op), shapes_of(sample.inputs)).kernel_name());
    return disagreement_with_interpreter(sample);
  });
  return reached;
}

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

TEST(Layouts, GatherScatterOfWideRowsIntoALargeOperand) {
  const auto reached = expect_agreement(8, [] {
    const DType dtype = Draw::among({DType::f32, DType::f64});
    const std::int64_t width = Draw::between(64, 200);
    const std::int64_t rows = cpu::kNearBytes / byte_width(dtype) / width + 1;
    const std::int64_t edges = 2 * rows + Draw::between(0, 999);
    Sample sample{GatherScatter{},
                  {terms({dtype, {rows, width}}), terms({dtype, {99, width}}), targets({edges}, 99),
                   targets({edges}, rows)}};
    if (Draw::one_in(2)) sample.inputs.push_back(terms({dtype, {edges}}));
    return sample;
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

TEST(Layouts, PadPlanes) {
  const auto reached = expect_agreement(40, [] {
    const auto edges = [] { return Dims{0, 0, Draw::between(-1, 2), Draw::between(-1, 2)}; };
    return Sample{
        Pad{edges(), edges(), {0, 0, 0, Draw::one_in(4) ? 1 : 0}},
        {floats({size_up_to(3), size_up_to(9), Draw::between(3, 70), Draw::between(3, 70)}),
         floats({})}};
  });
  EXPECT_THAT(reached, testing::Contains("pad/planes"));
}

TEST(Layouts, ClampBetweenScalars) {
  expect_agreement(300, [] {
    const DType dtype = common_float();
    const auto bound = [&] {
      return Draw::one_in(2) ? drawn({dtype, {}}) : generate({dtype, {}}, [&](const Dims&) {
        return from_bits(dtype, static_cast<std::uint64_t>(Draw::between(0, 1))
                                    << (info(dtype).bits - 1));
      });
    };
    return Sample{Elementwise{Elementwise::Kind::clamp},
                  {bound(), drawn({dtype, {size_up_to(200)}}), bound()}};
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
      for (const std::int64_t width : {1, 2, 3, 4, 5, 6, 7, 8, 12, 16, 32}) {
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

TEST(Layouts, NarrowRowsIntoATableOutsideTheCache) {
  expect_agreement(8, [] {
    const Shape table(Draw::among({DType::f32, DType::s32}),
                      {cpu::kCachedBytes / 8 + 1, Draw::between(2, 4)});
    return Sample{Scatter{Draw::among({Combiner::add, Combiner::replace}), {1}, {0}, {0}, 1},
                  {terms(table), targets({20'000}, table.dim(0)),
                   terms({table.dtype(), {20'000, table.dim(1)}})}};
  });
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

TEST(Layouts, SumsIntoAStreamOfShortBatches) {
  const auto reached = expect_agreement(16, [] {
    const DType dtype = Draw::among({DType::f32, DType::f64, DType::s32, DType::s64});
    const std::int64_t length = size_up_to(900) + 1;
    const std::int64_t batches = cpu::kCachedBytes / byte_width(dtype) / length + 1;
    const Dims updates = {batches, length / 7 + 1};
    return Sample{
        Scatter{Combiner::add, {}, {1}, {1}, 2, {0}, {0}},
        {terms({dtype, {batches, length}}), targets(updates, length), terms({dtype, updates})}};
  });
  EXPECT_THAT(reached, testing::Contains("scatter/streamed-batches"));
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

TEST(Layouts, GatherFromManySmallBatches) {
  expect_agreement(2, [] {
    const std::int64_t length = Draw::between(50, 90);
    const std::int64_t batches = cpu::kFarBytes / 8 / length + 1;
    return Sample{Gather{{}, {1}, {1}, 2, {1, 1}, {0}, {0}},
                  {drawn({DType::s64, {batches, length}}), targets({batches, 12}, length)}};
  });
}

TEST(Layouts, SumsOfLinesOfEachLength) {
  expect_agreement(60, [] {
    const DType dtype = common_float();
    const std::int64_t length = Draw::one_in(6) ? 4096 / byte_width(dtype) : Draw::between(3, 70);
    return Sample{
        Reduce{Combiner::add, {0, 2}, dtype == DType::f64 ? dtype : DType::f32},
        {terms({dtype, {size_up_to(3), Draw::between(2, 40), length}}), terms({dtype, {}})}};
  });
}

TEST(Layouts, ExtremaDownWideRowsFromMemory) {
  expect_agreement(2, [] {
    const std::int64_t width = Draw::between(257, 2000);
    const DType dtype = Draw::among({DType::f32, DType::s32});
    return Sample{Reduce{Draw::among({Combiner::maximum, Combiner::minimum}), {0}},
                  {terms({dtype, {cpu::kFarBytes / 4 / width + 9, width}}), terms({dtype, {}})}};
  });
}

TEST(Layouts, PoolsOfFewChannels) {
  expect_agreement(60, [] {
    const DType dtype = common_type();
    const std::int64_t window = size_up_to(5);
    const std::int64_t stride = size_up_to(3);
    return Sample{
        ReduceWindow{
            common_combiner(), {window, window, 1}, {stride, stride, 1}, {}, {}, PaddingMode::same},
        {terms({dtype, {size_up_to(9), Draw::between(5, 150), Draw::between(2, 8)}}),
         terms({dtype, {}})}};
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

TEST(Layouts, GatherAlongAnAxis) {
  const auto reached = expect_agreement(100, [] {
    const Dims dims = extents_within(3, 150'000);
    const std::int64_t count = size_up_to(2 * dims[1]);
    const std::int64_t patch = std::min(dims[1], size_up_to(4));
    const std::array<std::pair<Gather, Dims>, 4> forms = {
        {{{{0, 2}, {1}, {1}, 1, {dims[0], 1, dims[2]}}, {count}},
         {{{1, 2, 3}, {}, {1}, 1, {dims[0], patch, dims[2]}}, {count / patch + 1}},
         {{{2}, {1}, {1}, 2, {1, 1, dims[2]}, {0}, {0}}, {dims[0], count}},
         {{{}, {1}, {1}, 3, {1, 1, 1}, {0, 2}, {0, 2}}, {dims[0], count, dims[2]}}}};
    const auto& [op, indices] = forms[Draw::between(0, 3)];
    return Sample{op, {drawn({common_type(), dims}), targets(indices, dims[1])}};
  });
  EXPECT_THAT(reached, IsSupersetOf({"gather/list", "gather/blocks"}));
}

TEST(Layouts, Transpose) {
  expect_agreement(100, [] {
    return Sample{Transpose{Draw::shuffled({0, 1, 2})},
                  {drawn({common_type(), extents_within(3, 60'000)})}};
  });
}

TEST(Layouts, Reduce) {
  expect_agreement(200, [] {
    const DType dtype = Draw::one_in(10) ? DType::pred : common_type();
    return Sample{
        Reduce{common_combiner(), Draw::axes(3, Draw::between(1, 3)), accumulator_for(dtype)},
        {terms({dtype, extents_within(3, Draw::one_in(4) ? 600'000 : 40'000)}),
         terms({dtype, {}})}};
  });
}

// Sums of small whole numbers are the same in any order.
TEST(Layouts, ReduceInAnyOrder) {
  check_property(60, [] {
    const DType dtype = common_float();
    const Draw draw({.values = fuzz::Values::small});
    const Reduce op{Combiner::add, Draw::axes(3, Draw::between(1, 3)),
                    dtype == DType::f64 ? dtype : DType::f32};
    const Tensors inputs = {draw.tensor({dtype, extents_within(3, 400'000)}),
                            draw.tensor({dtype, {}})};
    const Tensors sums = run_guarded(op, inputs, {.order = Order::any});
    return sums == evaluate_op(op, inputs, Semantics::xla) ? "" : describe({op, inputs});
  });
}

TEST(Layouts, Pools) {
  const auto reached = expect_agreement(100, [] {
    const std::int64_t side = size_up_to(28);
    const std::int64_t window = Draw::one_in(5) ? side : std::min(side, size_up_to(7));
    const std::int64_t stride = size_up_to(5);
    const std::int64_t channels = Draw::between(1, 80'000 / (side * side * window) / 2 + 1);
    const bool is_nchw = Draw::one_in(2);
    const auto arranged = [&](std::int64_t spatial, std::int64_t across) {
      return is_nchw ? Dims{across, spatial, spatial} : Dims{spatial, spatial, across};
    };
    const Padding padding = Draw::among({PaddingMode::valid, PaddingMode::same});
    if (Draw::one_in(2)) {
      return pool(arranged(side, channels), {.window_dimensions = arranged(window, 1),
                                             .window_strides = arranged(stride, 1),
                                             .padding = padding});
    }
    const DType dtype = common_type();
    return Sample{
        ReduceWindow{common_combiner(), arranged(window, 1), arranged(stride, 1), {}, {}, padding},
        {terms({dtype, arranged(side, channels)}), terms({dtype, {}})},
        Draw::among({Semantics::xla, Semantics::stablehlo})};
  });
  EXPECT_THAT(reached, IsSupersetOf({"reduce_window", "reduce_window/planes"}));
}

TEST(Layouts, SortAndTopK) {
  expect_agreement(120, [] {
    const Shape shape(common_type(), extents_within(2, 50'000));
    const Tensor keys = Draw::one_in(2) ? terms(shape) : drawn(shape);
    if (Draw::one_in(3)) return Sample{TopK{size_up_to(shape.dim(1)), Draw::one_in(2)}, {keys}};
    Sample sample{Sort{Draw::among({Direction::lt, Direction::gt}), Draw::between(0, 1)}, {keys}};
    if (Draw::one_in(2)) sample.inputs.push_back(drawn({common_type(), shape.dims()}));
    return sample;
  });
}

TEST(Layouts, SortWithAFewNans) {
  expect_agreement(40, [] {
    const Shape shape(Draw::one_in(5) ? DType::f8e4m3fn : common_float(), {size_up_to(3000)});
    const Tensor values = Draw({.values = fuzz::Values::fractions}).tensor(shape);
    const std::int64_t rarity = size_up_to(shape.dim(0));
    const Tensor keys = generate(shape, [&](const Dims& at) {
      const std::uint64_t nan = info(shape.dtype()).mask() >> Draw::between(0, 1);
      return Draw::between(1, rarity) == 1 ? from_bits(shape.dtype(), nan) : values.at(at);
    });
    return Sample{Sort{Draw::among({Direction::lt, Direction::gt})}, {keys, drawn(shape)}};
  });
}

// Keys that span 64 bits lose their low bits to their positions, and must be told apart afterwards.
TEST(Layouts, SortWideKeysThatNearlyTie) {
  expect_agreement(4, [] {
    const Shape shape(DType::s64, {20'000});
    const Tensor keys = generate(shape, [](const Dims&) {
      return from_bits(DType::s64, (static_cast<std::uint64_t>(Draw::between(0, 7)) << 61) +
                                       Draw::between(0, 99'999));
    });
    return Sample{Sort{}, {keys, drawn(shape)}};
  });
}

}  // namespace
}  // namespace optruth
