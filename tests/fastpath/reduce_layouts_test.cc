// The op reduce, in the shapes of layouts.h.
#include "conformance/backends/guarded_run.h"
#include "interpreter/eval/evaluate.h"
#include "tests/fastpath/layouts.h"

namespace optruth {
namespace {

using namespace samples;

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
std::string difference_in_any_order(const Dims& dims, const Dims& axes) {
  const DType dtype = common_float();
  const Draw draw({.values = fuzz::Values::small});
  const Reduce op{Combiner::add, axes, dtype == DType::f64 ? dtype : DType::f32};
  const Tensors inputs = {draw.tensor({dtype, dims}), draw.tensor({dtype, {}})};
  const Tensors sums = run_guarded(op, inputs, {.order = Order::any});
  return sums == evaluate_op(op, inputs, Semantics::xla) ? "" : describe({op, inputs});
}

TEST(Layouts, ReduceInAnyOrder) {
  check_property(60, [] {
    const Dims axes = Draw::axes(3, Draw::between(1, 3));
    return difference_in_any_order(extents_within(3, 400'000), axes);
  });
}

TEST(Layouts, SumsOfManyShortLines) {
  expect_agreement(12, [] {
    const DType dtype = common_float();
    return Sample{
        Reduce{Combiner::add, {1}, dtype == DType::f64 ? dtype : DType::f32},
        {terms({dtype, {Draw::between(1100, 2500), Draw::between(32, 70)}}), terms({dtype, {}})}};
  });
}

TEST(Layouts, SumsOfAFewReversedRowsFromMemory) {
  const AlwaysStream always;
  constexpr std::int64_t kLength = 3000;
  for (std::int64_t rows = 2; rows <= 17; ++rows) {
    std::vector<float> table(rows * kLength);
    for (std::int64_t row = 0; row < rows; ++row)
      std::fill_n(table.begin() + row * kLength, kLength, static_cast<float>(row));
    const Shape shape(DType::f32, {rows, kLength});
    const Shape scalar(DType::f32, {});
    const Shape result(DType::f32, {rows});
    const Dims strides = {-kLength, 1};
    const float zero = 0;
    std::vector<float> sums(rows);
    cpu::run(Reduce{Combiner::add, {1}},
             std::array{InputView(shape, &table[(rows - 1) * kLength], strides),
                        InputView(scalar, &zero)},
             std::array{OutputView(result, sums.data())});
    for (std::int64_t row = 0; row < rows; ++row)
      EXPECT_EQ(sums[row], static_cast<float>((rows - 1 - row) * kLength)) << rows;
  }
}

TEST(Layouts, ExtremaOverManySmallImages) {
  expect_agreement(40, [] {
    const DType dtype = common_type();
    const Dims dims = {Draw::between(15, 300), size_up_to(9), size_up_to(60)};
    return Sample{Reduce{Draw::among({Combiner::maximum, Combiner::minimum}), {0, 2}},
                  {terms({dtype, dims}), terms({dtype, {}})}};
  });
}

// A lane takes several lines. Where those would share a cache set, it leads or trails the others.
TEST(Layouts, SumsOfStretchesOfLines) {
  for (const DType dtype : {DType::f32, DType::f64, DType::bf16, DType::f16}) {
    for (const std::int64_t length : {64, 67, 256, 511, 512, 513, 1024, 1030, 2048}) {
      expect_agreement(1, [&] {
        const std::int64_t lines =
            16 * std::max<std::int64_t>(4096 / length, 2) + Draw::between(0, 15);
        return Sample{Reduce{Combiner::add, {1}, dtype == DType::f64 ? dtype : DType::f32},
                      {terms({dtype, {lines, length}}), terms({dtype, {}})}};
      });
    }
  }
}

// As in a view of the first columns of a wider table.
TEST(Layouts, FoldsOfLinesThatEndBeforeTheirPitch) {
  constexpr std::int64_t kPitch = 1024;
  check_property(60, [] {
    const DType dtype = common_float();
    const Shape shape(dtype, {Draw::between(16, 70),
                              Draw::one_in(2) ? Draw::between(4, 40) : Draw::between(500, 600)});
    const Tensor table = terms({dtype, {shape.dim(0), kPitch}});
    const Tensors inputs = {generate(shape, [&](const Dims& at) { return table.at(at); }),
                            terms({dtype, {}})};
    const Reduce op{common_combiner(), {1}, dtype == DType::f64 ? dtype : DType::f32};
    const Dims strides = {kPitch, 1};
    Tensor sums(Shape(dtype, {shape.dim(0)}));
    cpu::run(op,
             std::array{InputView(shape, table.bytes().data(), strides),
                        InputView(inputs[1].shape(), inputs[1].bytes().data())},
             std::array{OutputView(sums.shape(), sums.mutable_bytes().data())});
    return sums == evaluate_op(op, inputs, Semantics::xla)[0] ? "" : describe({op, inputs});
  });
}

// Each is also run as if from memory, where one thread takes all the columns.
TEST(Layouts, SumsDownManyNarrowRows) {
  expect_agreement(2, [] {
    const std::int64_t width = Draw::between(17, 128);
    return Sample{Reduce{Combiner::add, {0}},
                  {floats({cpu::kFarBytes / 4 / width + 9, width}), floats({})}};
  });
}

Dims images_of_few_channels() {
  return {size_up_to(3), size_up_to(3), Draw::between(100, 9000), Draw::between(2, 15)};
}

TEST(Layouts, FoldsOfFewChannelsThatHaveNoOrder) {
  expect_agreement(80, [] {
    const DType dtype = Draw::one_in(10) ? DType::pred : common_type();
    const Combiner combiner =
        info(dtype).is(kFloat)
            ? Draw::among({Combiner::maximum, Combiner::minimum})
            : Draw::among({Combiner::add, Combiner::maximum, Combiner::bit_and, Combiner::bit_or});
    return Sample{Reduce{combiner, Draw::one_in(2) ? Dims{2} : Dims{0, 2}},
                  {terms({dtype, images_of_few_channels()}), terms({dtype, {}})}};
  });
}

TEST(Layouts, SumsOfFewChannelsInAnyOrder) {
  check_property(40, [] {
    return difference_in_any_order(images_of_few_channels(),
                                   Draw::one_in(2) ? Dims{2} : Dims{0, 2});
  });
}

}  // namespace
}  // namespace optruth
