// The ops other than scatters and reduce, in the shapes of layouts.h.
#include "tests/fastpath/layouts.h"
#include "fastpath/cpu/fold/folder.h"

namespace optruth {
namespace {

using namespace samples;
using testing::IsSupersetOf;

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

TEST(Layouts, GatherFromManySmallBatches) {
  expect_agreement(2, [] {
    const std::int64_t length = Draw::between(50, 90);
    const std::int64_t batches = cpu::kFarBytes / 8 / length + 1;
    return Sample{Gather{{}, {1}, {1}, 2, {1, 1}, {0}, {0}},
                  {drawn({DType::s64, {batches, length}}), targets({batches, 12}, length)}};
  });
  expect_agreement(1, [] {
    constexpr std::int64_t kLength = 9001;
    const std::int64_t batches = cpu::kFarBytes / 16 / kLength + 1;
    return Sample{
        Gather{{2}, {1}, {1}, 2, {1, 1, 2}, {0}, {0}},
        {drawn({DType::s64, {batches, kLength, 2}}), targets({batches, kLength / 3}, kLength)}};
  });
}

// Sorted indices leave the prefetching loop for the plain one, and padding sends them back.
TEST(Layouts, GatherElementsFromATableOutsideTheCache) {
  expect_agreement(8, [] {
    const std::int64_t extent = cpu::kNearBytes / 8 + 9;
    return Sample{Gather{{}, {0}, {0}, 1, {1}},
                  {drawn({DType::s64, {extent}}), targets({40'000}, extent)}};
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

TEST(Layouts, PoolsOfManySmallImagesOfFewChannels) {
  const auto reached = expect_agreement(30, [] {
    const DType dtype = common_type();
    const auto each_axis = [](std::int64_t most) {
      return Dims{1, size_up_to(most), size_up_to(most), 1};
    };
    return Sample{ReduceWindow{common_combiner(),
                               each_axis(4),
                               each_axis(3),
                               {},
                               {},
                               Draw::among({PaddingMode::valid, PaddingMode::same})},
                  {terms({dtype,
                          {Draw::between(16, 70), Draw::between(4, 9), Draw::between(4, 9),
                           Draw::between(1, 7)}}),
                   terms({dtype, {}})},
                  Draw::among({Semantics::xla, Semantics::stablehlo})};
  });
  EXPECT_THAT(reached, testing::Contains("reduce_window/planes"));
}

TEST(Layouts, PoolGradientsOfFewChannels) {
  expect_agreement(80, [] {
    const auto each_axis = [](std::int64_t most) {
      return Dims{1, size_up_to(most), size_up_to(most), 1};
    };
    Sample sample =
        pool({size_up_to(5), Draw::between(6, 12), Draw::between(6, 200), Draw::between(2, 25)},
             {.window_dimensions = each_axis(6),
              .window_strides = each_axis(4),
              .padding = Draw::among({PaddingMode::valid, PaddingMode::same})});
    const DType dtype = common_float();
    for (Tensor& input : sample.inputs) input = converted(input, dtype);
    return sample;
  });
}

// The largest have several bands, and padding may be negative, or as wide as a window.
TEST(Layouts, PoolsOfFewPlanes) {
  const auto reached = expect_agreement(150, [] {
    const DType dtype = common_type();
    const Dims window = {1, size_up_to(5), size_up_to(5)};
    const auto stride = [&](int axis) { return Draw::between(1, window[axis]); };
    const auto edges = [&](int axis) {
      const auto edge = [&] {
        return Draw::one_in(12) ? Draw::among({-1L, window[axis]})
                                : Draw::between(0, window[axis] - 1);
      };
      return std::array{edge(), edge()};
    };
    const Dims dims = {size_up_to(3), 6 + size_up_to(100), 6 + size_up_to(150)};
    return Sample{ReduceWindow{common_combiner(),
                               window,
                               {1, stride(1), stride(2)},
                               {},
                               {},
                               PaddingPairs{{0, 0}, edges(1), edges(2)}},
                  {terms({dtype, dims}), terms({dtype, {}})},
                  Draw::among({Semantics::xla, Semantics::stablehlo})};
  });
  EXPECT_EQ(reached.contains("reduce_window/bands"),
            cpu::vector_fold_loop({DType::f32, DType::f32, Combiner::add}) != nullptr);
}

// Padding is left out of a sum, so it must not turn -0 into 0.
TEST(Layouts, SumPoolsOfNegativeZeros) {
  expect_agreement(8, [] {
    const DType dtype = common_float();
    const auto zeros = [&](const Dims& dims) {
      return generate({dtype, dims}, [&](const Dims&) {
        return from_bits(dtype, std::uint64_t{1} << (info(dtype).bits - 1));
      });
    };
    return Sample{ReduceWindow{Combiner::add, {3, 3}, {2, 2}, {}, {}, PaddingMode::same},
                  {zeros({9, 71}), zeros({})}};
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

TEST(Layouts, SortLinesOfEachLength) {
  for (std::int64_t length = 1; length <= 260; length += 1 + length / 40) {
    for (const DType dtype : {DType::s32, DType::s64})
      expect_agreement(
          1, [&] { return Sample{Sort{Direction::lt, 1}, {drawn({dtype, {3, length}})}}; });
  }
}

// Each is also run as a streamed one. Their rows end anywhere in a cache line, and in a tile.
TEST(Layouts, TransposeOfSeveralTiles) {
  expect_agreement(30, [] {
    const DType dtype = common_type();
    const std::int64_t unit = Draw::one_in(4) ? Draw::between(2, 31) : 1;
    const std::int64_t columns = Draw::one_in(3) ? 512 : Draw::between(60, 1100);
    const std::int64_t rows = Draw::between(5, 400'000 / columns / unit);
    return Sample{Transpose{{1, 0, 2}}, {drawn({dtype, {columns, rows, unit}})}};
  });
}

// Each is also run as a streamed one, whose pieces end anywhere in a row and in a cache line.
TEST(Layouts, ReversalsAndSlicesOfSeveralPieces) {
  expect_agreement(80, [] {
    const std::int64_t width = 1 + size_up_to(3000);
    const Dims dims = {size_up_to(3), Draw::between(2, 20'000 / width), width};
    const Tensor table = drawn({common_type(), dims});
    if (Draw::one_in(2)) return Sample{Reverse{Draw::axes(3, Draw::between(1, 2))}, {table}};
    return Sample{
        Slice{{0, Draw::between(0, 1), Draw::between(0, width / 2)}, dims, {1, 1, size_up_to(2)}},
        {table}};
  });
}

TEST(Layouts, ThreePlanesOfBytesInterleaved) {
  expect_agreement(20, [] {
    return Sample{Transpose{{0, 2, 1}}, {drawn({DType::u8, {size_up_to(3), 3, size_up_to(9000)}})}};
  });
}

TEST(Layouts, ShortRowsOfEachWidthBroadcastAndGathered) {
  for (const DType dtype : {DType::u8, DType::f16, DType::f32, DType::s64}) {
    for (std::int64_t width = 1; width <= 104 / byte_width(dtype); ++width) {
      expect_agreement(
          1, [&] { return Sample{BroadcastInDim{{9, width}, {0}}, {drawn({dtype, {9}})}}; });
      expect_agreement(1, [&] {
        return Sample{Gather{{1}, {0}, {0}, 1, {1, width}},
                      {drawn({dtype, {5, width}}), targets({11}, 5)}};
      });
    }
  }
}

TEST(Layouts, GatherRowsInOrderFromATableOutsideTheCache) {
  expect_agreement(3, [] {
    const std::int64_t width = Draw::between(2, 20);
    const std::int64_t rows = cpu::kNearBytes / 8 / width + 1;
    const Tensor ascending = generate(
        {DType::s32, {9000}}, [](const Dims& at) { return from_bits(DType::s32, at[0] * 2 / 3); });
    return Sample{Gather{{1}, {0}, {0}, 1, {1, width}},
                  {drawn({DType::s64, {rows, width}}), ascending}};
  });
}

TEST(Layouts, GatherElementsDownATableOutsideTheCache) {
  expect_agreement(2, [] {
    const std::int64_t width = Draw::between(2, 300);
    const std::int64_t rows = cpu::kNearBytes / 8 / width + 1;
    return Sample{Gather{{}, {0}, {0}, 2, {1, 1}, {1}, {1}},
                  {drawn({DType::s64, {rows, width}}), targets({9000 / width, width}, rows)}};
  });
}

TEST(Layouts, ShortRowsTransposedAndReversed) {
  for (const DType dtype : {DType::u8, DType::f16, DType::f32, DType::s64}) {
    for (std::int64_t width = 2; width <= 35; ++width) {
      const auto table = [&] { return drawn({dtype, {Draw::between(60, 600), width}}); };
      expect_agreement(1, [&] { return Sample{Transpose{{1, 0}}, {table()}}; });
      expect_agreement(1, [&] { return Sample{Reverse{{1}}, {table()}}; });
    }
  }
}

TEST(Layouts, PoolsOfManySmallImages) {
  expect_agreement(30, [] {
    const DType dtype = common_float();
    const std::int64_t channels = size_up_to(300);
    return Sample{
        ReduceWindow{common_combiner(), {1, 3, 3, 1}, {1, 2, 2, 1}, {}, {}, PaddingMode::same},
        {terms({dtype, {size_up_to(1000 / channels), 7, 7, channels}}), terms({dtype, {}})}};
  });
}

}  // namespace
}  // namespace optruth
