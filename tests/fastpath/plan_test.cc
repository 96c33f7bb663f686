#include <array>
#include <cfenv>
#include <limits>
#include <thread>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

#include "optruth/cpu.h"
#include "tests/support/support.h"

namespace optruth {
namespace {

class RowScatter : public testing::Test {
 protected:
  std::string run(const void* operand, void* out) {
    return error_of([&] {
      plan.run(
          {{table_shape, operand}, {index_shape, indices.data()}, {table_shape, updates.data()}},
          {{table_shape, out}}, {});
    });
  }

  Shape table_shape{DType::f32, {2, 2}};
  Shape index_shape{DType::s32, {2}};
  cpu::Plan plan{Scatter{Combiner::add, {1}, {0}, {0}, 1}, {table_shape, index_shape, table_shape}};
  std::array<float, 5> table = {1, 2, 3, 4, 5};
  std::array<std::int32_t, 2> indices = {1, 1};
  std::array<float, 4> updates = {10, 20, 30, 40};
};

TEST_F(RowScatter, RunsInPlace) {
  EXPECT_EQ(run(table.data(), table.data()), "no error");
  EXPECT_THAT(table, testing::ElementsAre(1, 2, 43, 64, 5));
}

TEST_F(RowScatter, RefusesAnyOtherOverlapAndWritesNothing) {
  EXPECT_EQ(run(table.data(), &table[1]), "invalid: output 0 overlaps input 0");
  EXPECT_EQ(run(table.data(), updates.data()), "invalid: output 0 overlaps input 2");
  EXPECT_EQ(run(updates.data(), updates.data()), "invalid: output 0 overlaps input 2");
  EXPECT_THAT(table, testing::ElementsAre(1, 2, 3, 4, 5));
  EXPECT_THAT(updates, testing::ElementsAre(10, 20, 30, 40));
}

TEST_F(RowScatter, RefusesViewsThatDoNotFitThePlan) {
  EXPECT_EQ(run(nullptr, table.data()), "invalid: input 0 is a null pointer");
  EXPECT_THAT(run(table.data(), reinterpret_cast<char*>(table.data()) + 1),
              HasSubstr("not aligned"));
  EXPECT_THAT(error_of([&] { plan.run({{table_shape, table.data()}}, {}, {}); }),
              HasSubstr("has 3 inputs"));
  table_shape = Shape(DType::s32, {2, 2});
  EXPECT_EQ(run(table.data(), table.data()),
            "invalid: input 0 is s32[2,2], but the plan has f32[2,2]");
}

TEST_F(RowScatter, IgnoresTheCallersFloatMode) {
  const float tiny = std::numeric_limits<float>::denorm_min();
  table = {0, 0, tiny, 1};
  updates = {tiny, 1e-30F, tiny, 0};
  std::fenv_t saved;
  std::fegetenv(&saved);
  std::fesetround(FE_UPWARD);
#ifdef __x86_64__
  _mm_setcsr(_mm_getcsr() | 0x8040);  // Flush subnormal results, and read subnormal inputs as zero.
  const unsigned mode = _mm_getcsr();
  run(table.data(), table.data());
  EXPECT_EQ(_mm_getcsr(), mode);
#else
  run(table.data(), table.data());
#endif
  std::fesetenv(&saved);
  EXPECT_THAT(table, testing::ElementsAre(0, 0, 3 * tiny, 1, 0));
}

TEST(Plan, RunsOnManyThreadsAtOnceEachWithItsOwnWorkspace) {
  const Shape table(DType::s32, {2, 3});
  const Shape list(DType::s32, {3});
  const cpu::Plan plan(Scatter{Combiner::add, {0}, {1}, {1}, 1}, {table, list, table});
  const std::array<std::int32_t, 6> values = {1, 2, 3, 4, 5, 6};
  std::vector<std::array<std::int32_t, 6>> results(3);
  const auto add_columns = [&](std::int32_t column, std::span<std::byte> workspace) {
    const std::array indices = {column, column, column};
    plan.run({{table, results[column].data()}, {list, indices.data()}, {table, values.data()}},
             {{table, results[column].data()}}, workspace);
  };
  EXPECT_THAT(error_of([&] { add_columns(0, {}); }), HasSubstr("the workspace has 0 bytes"));
  {
    std::vector<std::jthread> threads;
    for (std::int32_t column = 0; column < 3; ++column) {
      threads.emplace_back([&, column] {
        std::vector<std::byte> workspace(plan.workspace_bytes());
        for (int i = 0; i < 10'000; ++i) add_columns(column, workspace);
      });
    }
  }
  EXPECT_THAT(results[0], testing::ElementsAre(60'000, 0, 0, 150'000, 0, 0));
  EXPECT_THAT(results[1], testing::ElementsAre(0, 60'000, 0, 0, 150'000, 0));
  EXPECT_THAT(results[2], testing::ElementsAre(0, 0, 60'000, 0, 0, 150'000));
}

TEST(Plan, TheWorkspaceFollowsTheIndicesAndNotTheOperand) {
  for (const Combiner combiner : {Combiner::add, Combiner::replace}) {
    for (const std::int64_t rows : {100L, 1L << 20, 1L << 24, 1L << 32}) {
      for (const std::int64_t count : {10L, 1L << 20, 1L << 26}) {
        for (const std::int64_t width : {1L, 16L, 256L}) {
          const Shape indices(DType::s32, {count});
          const cpu::Plan by_row(
              Scatter{combiner, {1}, {0}, {0}, 1},
              {{DType::f64, {rows, width}}, indices, {DType::f64, {count, width}}});
          const cpu::Plan by_column(
              Scatter{combiner, {0}, {1}, {1}, 1},
              {{DType::f64, {width, rows}}, indices, {DType::f64, {width, count}}});
          const cpu::Plan gather(Gather{{1}, {0}, {0}, 1, {1, width}},
                                 {{DType::f64, {rows, width}}, indices});
          Scatter widened{combiner, {1}, {0}, {0}, 1};
          widened.accumulate_in = DType::f32;
          const Shape table(DType::bf16, {std::min<std::int64_t>(rows, INT32_MAX), width});
          const cpu::Plan by_wide_row(widened, {table, indices, {DType::bf16, {count, width}}});
          for (const cpu::Plan& plan : {by_row, by_column, gather, by_wide_row})
            EXPECT_LE(plan.workspace_bytes(), 16 * count + 1024) << plan.kernel_name();
          const Shapes graph = {table, table, indices, indices};
          EXPECT_LE(cpu::Plan(GatherScatter{combiner}, graph).workspace_bytes(), 6 * count + 1024);
          EXPECT_LE(cpu::Plan(GatherScatter{combiner, DType::f32}, graph).workspace_bytes(),
                    20 * count + 1024);
        }
      }
    }
  }
}

TEST(Plan, RefusesOutputsThatOverlapEachOther) {
  const Shape one(DType::s32, {1});
  const std::int32_t zero = 0;
  std::int32_t out = 0;
  const InputView input(one, &zero);
  EXPECT_EQ(error_of([&] {
              cpu::run(Scatter{Combiner::add, {}, {0}, {0}, 1}, {input, input, input, input, input},
                       {{one, &out}, {one, &out}});
            }),
            "invalid: outputs 0 and 1 overlap");
}

TEST(Plan, IgnoresSpareBits) {
  const Shape one_s4(DType::s4, {1});
  const Shape two_s4(DType::s4, {2});
  std::array<std::uint8_t, 2> table = {0x00, 0xFF};  // 0 and -1.
  const std::uint8_t index = 0xF1;
  const std::uint8_t update = 0x7E;  // -2.
  cpu::run(Scatter{Combiner::minimum, {}, {0}, {0}, 1},
           {{two_s4, table.data()}, {one_s4, &index}, {one_s4, &update}}, {{two_s4, table.data()}});
  EXPECT_THAT(table, testing::ElementsAre(0x00, 0x0E));
}

TEST(Plan, SaysWhenAnOpHasNoFastPath) {
  EXPECT_EQ(error_of([] { cpu::Plan(BitcastConvert{DType::s32}, {{DType::f32, {}}}); }),
            "unsupported: bitcast_convert has no CPU fast path");
}

TEST(Plan, ChecksIndicesAndCountsBeforeItWrites) {
  const Tensor indices = tensor("u64[2]", "{0, 18446744073709551615}");
  const Tensor updates = tensor("s32[2]", "{5, 6}");
  Tensor x = tensor("s32[2]", "{1, 2}");
  const auto view = [](const Tensor& t) { return InputView(t.shape(), t.bytes().data()); };
  EXPECT_THAT(error_of([&] {
                cpu::run(nd4j::Scatter{.check_indices = true},
                         {view(x), view(indices), view(updates)},
                         {{x.shape(), x.mutable_bytes().data()}});
              }),
              StartsWith("out_of_range: index 1 is 18446744073709551615"));
  EXPECT_EQ(x, tensor("s32[2]", "{1, 2}"));

  EXPECT_EQ(cpu::count_nonzero(view(updates)), 2);
  Tensor one = tensor("s64[1,1]", "{{9}}");
  EXPECT_THAT(error_of([&] {
                cpu::run(nd4j::Where{1}, {view(updates)},
                         {{one.shape(), one.mutable_bytes().data()}});
              }),
              HasSubstr("has 2 nonzero elements"));
  EXPECT_EQ(one, tensor("s64[1,1]", "{{9}}"));
}

}  // namespace
}  // namespace optruth
