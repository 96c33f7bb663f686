// Moves of short records, which cpu/shuffle.h makes.
#include "fastpath/cpu/shuffle.h"

#include "tests/fastpath/layouts.h"

namespace optruth {
namespace {

using namespace samples;

DType any_width() {
  return Draw::among({DType::u8, DType::u8, DType::bf16, DType::f32, DType::s64, DType::c128});
}

// Now and then enough for several threads.
std::int64_t many_records(std::int64_t elements) {
  return Draw::one_in(12) ? 200'000 / elements + 64 : Draw::between(60, 150);
}

void expect_shuffles(int runs, const std::function<Sample()>& make) {
  EXPECT_EQ(expect_agreement(runs, make).contains("shuffle"), cpu::shuffle_loop(1) != nullptr);
}

TEST(Shuffle, Slices) {
  expect_shuffles(150, [] {
    const std::int64_t width = size_up_to(40);
    const std::int64_t rows = many_records(width);
    const std::int64_t first = Draw::between(0, width - 1);
    return Sample{Slice{{Draw::between(0, 2), first},
                        {rows - Draw::between(0, 1), Draw::between(first + 1, width)},
                        {Draw::one_in(5) ? 2 : 1, size_up_to(3)}},
                  {drawn({any_width(), {rows, width}})}};
  });
}

TEST(Shuffle, ReversalsAndTranspositionsWithinARecord) {
  expect_shuffles(100, [] {
    const Dims record = {size_up_to(9), size_up_to(9)};
    const Tensor operand =
        drawn({any_width(), {many_records(record[0] * record[1]), record[0], record[1]}});
    if (Draw::one_in(2)) return Sample{Transpose{{0, 2, 1}}, {operand}};
    return Sample{Reverse{Draw::axes(3, Draw::between(1, 2))}, {operand}};
  });
}

TEST(Shuffle, Broadcasts) {
  expect_shuffles(80, [] {
    const std::int64_t width = size_up_to(3);
    const std::int64_t copies = Draw::between(2, 17);
    const std::int64_t rows = many_records(width * copies);
    const BroadcastInDim op = Draw::one_in(2) ? BroadcastInDim{{rows, width, copies}, {0, 1}}
                                              : BroadcastInDim{{rows, copies, width}, {0, 2}};
    return Sample{op, {drawn({any_width(), {rows, width}})}};
  });
}

TEST(Shuffle, LeavesADenseCopyAlone) {
  const Shapes inputs = {{DType::f32, {4096, 1024}}, {DType::f32, {}}};
  EXPECT_EQ(cpu::Plan(Pad{{-1, 0}, {0, 0}, {0, 0}}, inputs).kernel_name(), "pad/edges");
}

TEST(Shuffle, PaddedPlanes) {
  expect_shuffles(150, [] {
    const DType dtype = any_width();
    const Dims plane = {Draw::between(2, 9), Draw::between(2, 15)};
    const auto edges = [] {
      return Dims{0, Draw::between(-1, 2), Draw::one_in(8) ? 20 : Draw::between(-1, 2)};
    };
    return Sample{Pad{edges(), edges(), {0, 0, Draw::one_in(4) ? 1 : 0}},
                  {drawn({dtype, {many_records(2 * plane[0] * plane[1]), plane[0], plane[1]}}),
                   drawn({dtype, {}})}};
  });
}

}  // namespace
}  // namespace optruth
