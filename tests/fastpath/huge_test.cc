// Offsets past 2^31 and 2^32 elements. They take 9 GB, and run only with OPTRUTH_SLOW_TESTS set.
#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "optruth/cpu.h"
#include "tests/support/support.h"

namespace optruth {
namespace {

using Bytes = std::vector<std::uint8_t>;

class HugeTensors : public testing::Test {
 protected:
  void SetUp() override {
    if (std::getenv("OPTRUTH_SLOW_TESTS") == nullptr) GTEST_SKIP() << "set OPTRUTH_SLOW_TESTS";
  }

  // Every byte of a row is its number modulo a prime, so a row 2^k bytes away differs.
  static std::uint8_t mark(std::int64_t row) { return row % 251; }
  static Bytes marked(std::int64_t rows, std::int64_t width) {
    Bytes bytes(rows * width);
    for (std::int64_t row = 0; row < rows; ++row)
      std::memset(&bytes[row * width], mark(row), width);
    return bytes;
  }
  static bool holds(const Bytes& bytes, std::int64_t first, std::int64_t count,
                    std::uint8_t value) {
    return bytes[first] == value && std::memcmp(&bytes[first], &bytes[first] + 1, count - 1) == 0;
  }

  static constexpr std::int64_t kWidth = 4096;
  static constexpr std::int64_t kRows = (std::int64_t{1} << 20) + 3;
  const Shape table{DType::u8, {kRows, kWidth}};
  const Shape list{DType::s32, {kRows}};
  const std::vector<std::int32_t> backwards = [] {
    std::vector<std::int32_t> rows(kRows);
    std::ranges::generate(rows, [next = kRows]() mutable { return --next; });
    return rows;
  }();
};

TEST_F(HugeTensors, ScatterRows) {
  Bytes x = marked(kRows, kWidth);
  const Bytes updates = x;
  cpu::run(Scatter{Combiner::add, {1}, {0}, {0}, 1},
           {{table, x.data()}, {list, backwards.data()}, {table, updates.data()}},
           {{table, x.data()}});
  for (std::int64_t row = 0; row < kRows; ++row)
    ASSERT_TRUE(holds(x, row * kWidth, kWidth, mark(row) + mark(kRows - 1 - row))) << row;
}

TEST_F(HugeTensors, GatherRows) {
  const Bytes x = marked(kRows, kWidth);
  Bytes out(x.size());
  cpu::run(Gather{{1}, {0}, {0}, 1, {1, kWidth}}, {{table, x.data()}, {list, backwards.data()}},
           {{table, out.data()}});
  for (std::int64_t row = 0; row < kRows; ++row)
    ASSERT_TRUE(holds(out, row * kWidth, kWidth, mark(kRows - 1 - row))) << row;
}

// As f32 too, which has kernels of its own for single elements.
TEST_F(HugeTensors, ScatterAndGatherScalars) {
  constexpr std::int64_t kLast = (std::int64_t{1} << 31) + 99;
  const Shape floats(DType::f32, {kLast + 1});
  std::vector<float> x(kLast + 1);
  const auto add_and_read = [&](DType type, const auto& indices, const std::vector<float>& sums) {
    const Shape at(type, {std::ssize(indices)});
    const Shape each(DType::f32, at.dims());
    std::vector<float> values(indices.size(), 1);
    cpu::run(Scatter{Combiner::add, {}, {0}, {0}, 1},
             {{floats, x.data()}, {at, indices.data()}, {each, values.data()}},
             {{floats, x.data()}});
    cpu::run(Gather{{}, {0}, {0}, 1, {1}}, {{floats, x.data()}, {at, indices.data()}},
             {{each, values.data()}});
    EXPECT_EQ(values, sums) << name(type);
  };
  add_and_read(DType::s64, std::vector{kLast, kLast, kLast + 1, 5L}, {2, 2, 2, 1});
  add_and_read(DType::u32, std::vector<std::uint32_t>{kLast}, {3});
  add_and_read(DType::s32, std::vector{INT32_MIN, INT32_MAX}, {0, 1});
  EXPECT_EQ(x[kLast], 3);
  EXPECT_EQ(std::ranges::count(x, 0.0F), kLast + 1 - 3);
}

TEST_F(HugeTensors, Concatenate) {
  constexpr std::int64_t kHalf = kWidth / 2;
  const Bytes x = marked(kRows, kHalf);
  const Shape half(DType::u8, {kRows, kHalf});
  const Shape stacked(DType::u8, {2 * kRows, kHalf});
  Bytes out(2 * x.size());
  cpu::run(Concatenate{1}, {{half, x.data()}, {half, x.data()}}, {{table, out.data()}});
  for (std::int64_t row = 0; row < kRows; ++row)
    ASSERT_TRUE(holds(out, row * kWidth, kWidth, mark(row))) << row;
  cpu::run(Concatenate{0}, {{half, x.data()}, {half, x.data()}}, {{stacked, out.data()}});
  for (std::int64_t row = 0; row < 2 * kRows; ++row)
    ASSERT_TRUE(holds(out, row * kHalf, kHalf, mark(row % kRows))) << row;
}

}  // namespace
}  // namespace optruth
