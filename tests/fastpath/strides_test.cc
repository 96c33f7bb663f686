#include <array>

#include "optruth/cpu.h"
#include "tests/support/support.h"

namespace optruth {
namespace {

using testing::ElementsAre;

class StridedViews : public testing::Test {
 protected:
  std::array<std::int32_t, 8> table = {0, 1, 2, 3, 10, 11, 12, 13};
  Shape square{DType::s32, {2, 2}};
  Dims left_half = {4, 1};
  Elementwise negate{Elementwise::Kind::negate};
  std::array<std::int32_t, 4> out{};
};

TEST_F(StridedViews, MayHaveGapsRunBackwardsOrRepeat) {
  const auto negated = [&](std::size_t first, const Dims& strides) {
    cpu::run(negate, {{square, &table[first], strides}}, {{square, out.data()}});
    return out;
  };
  EXPECT_THAT(negated(1, left_half), ElementsAre(-1, -2, -11, -12));
  EXPECT_THAT(negated(7, {-1, -4}), ElementsAre(-13, -3, -12, -2));
  EXPECT_THAT(negated(1, {0, 2}), ElementsAre(-1, -3, -1, -3));
  EXPECT_EQ(cpu::count_nonzero({square, table.data(), left_half}), 3);
}

TEST_F(StridedViews, MustBeThoseOfThePlan) {
  const cpu::Plan dense(negate, {square});
  const cpu::Plan strided(negate, {square}, {}, {left_half});
  const auto run = [&](const cpu::Plan& plan, const Dims& in, const Dims& result) {
    return error_of(
        [&] { plan.run({{square, table.data(), in}}, {{square, out.data(), result}}, {}); });
  };
  EXPECT_EQ(run(dense, left_half, {}),
            "invalid: input 0 has the strides [4, 1], but the plan has a dense layout");
  EXPECT_EQ(run(strided, {}, {}),
            "invalid: input 0 has a dense layout, but the plan has the strides [4, 1]");
  EXPECT_THAT(run(dense, {}, {1, 2}), HasSubstr("output 0 has the strides [1, 2]"));
  EXPECT_THAT(out, ElementsAre(0, 0, 0, 0));
  EXPECT_EQ(run(dense, {2, 1}, {2, 1}), "no error");
  EXPECT_EQ(run(strided, left_half, {}), "no error");
}

TEST_F(StridedViews, AreCheckedWhenPlanning) {
  const auto plan = [&](const std::vector<Dims>& strides) {
    return error_of([&] { cpu::Plan(negate, {square}, {}, strides); });
  };
  EXPECT_EQ(plan({{1}}), "invalid: input 0 has rank 2, but 1 strides");
  EXPECT_EQ(plan({{}, {}}), "invalid: there are 1 inputs, but 2 lists of strides");
  EXPECT_THAT(plan({{INT64_MIN, 1}}), HasSubstr("reach past any memory"));
}

TEST_F(StridedViews, CannotBeWrittenOver) {
  const Dims backwards = {-2, -1};
  EXPECT_EQ(error_of([&] {
              cpu::run(negate, {{square, &table[6], backwards}}, {{square, table.data()}});
            }),
            "invalid: output 0 overlaps input 0");
  const Shape start(DType::s32, {});
  const std::int32_t zero = 0;
  EXPECT_EQ(error_of([&] {
              cpu::run(DynamicUpdateSlice{},
                       {{square, table.data(), left_half},
                        {square, out.data()},
                        {start, &zero},
                        {start, &zero}},
                       {{square, table.data()}});
            }),
            "invalid: output 0 overlaps input 0");
}

TEST(StridedTable, IsNotCopied) {
  const Shape table(DType::f32, {1'000'000, 64});
  const Shape rows(DType::f32, {512, 64});
  const Shape indices(DType::s32, {512});
  const Dims view = {128, 1};
  for (const cpu::Plan& plan :
       {cpu::Plan(Gather{{1}, {0}, {0}, 1, {1, 64}}, {table, indices}, {}, {view, {}}),
        cpu::Plan(GatherScatter{}, {rows, table, indices, indices}, {}, {{}, view, {}, {}}),
        cpu::Plan(Scatter{Combiner::add, {1}, {0}, {0}, 1}, {table, indices, rows}, {},
                  {view, {}, view}),
        cpu::Plan(Convert{DType::bf16}, {table}, {}, {view}),
        cpu::Plan(Reduce{Combiner::add, {1}}, {table, {DType::f32, {}}}, {}, {view, {}})})
    EXPECT_EQ(plan.workspace_bytes(), 0) << plan.kernel_name();
}

}  // namespace
}  // namespace optruth
