#include "optruth/c_api.h"

#include <array>
#include <numeric>
#include <thread>

#include "tests/support/support.h"

namespace optruth {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class CInterface : public testing::Test {
 protected:
  ~CInterface() override {
    optruth_plan_destroy(plan);
    optruth_op_destroy(op);
  }

  optruth_status make_plan(const std::vector<optruth_shape>& inputs) {
    return optruth_plan_create(op, inputs.data(), inputs.size(), &plan);
  }

  optruth_status run(const std::vector<const void*>& inputs, void* output,
                     const optruth_executor* executor = nullptr) const {
    std::vector<std::byte> workspace(optruth_plan_workspace_bytes(plan));
    const optruth_buffers buffers{inputs.data(),    inputs.size(),   &output, 1,
                                  workspace.data(), workspace.size()};
    return executor == nullptr ? optruth_plan_run(plan, &buffers, 0)
                               : optruth_plan_run_on(plan, &buffers, executor);
  }

  optruth_op* op = nullptr;
  optruth_plan* plan = nullptr;
  const std::int64_t three = 3;
  const optruth_shape line{"s32", 1, &three, nullptr};
  const optruth_shape scalar{"s32", 0, nullptr, nullptr};
  const std::array<std::int32_t, 3> numbers = {1, 0, 20};
};

TEST_F(CInterface, PoolsAStridedInputWithPadding) {
  const std::int64_t two = 2;
  const std::int64_t backwards = -1;
  const std::array<std::int64_t, 2> padding = {1, 0};
  ASSERT_EQ(optruth_op_create("reduce_window", &op), OPTRUTH_OK);
  EXPECT_EQ(optruth_op_set_ints(op, "window_dimensions", &two, 1), OPTRUTH_OK);
  EXPECT_EQ(optruth_op_set_pairs(op, "padding", padding.data(), 1), OPTRUTH_OK);
  EXPECT_EQ(optruth_op_set_string(op, "order", "any"), OPTRUTH_OK);
  ASSERT_EQ(make_plan({{"s32", 1, &three, &backwards}, scalar}), OPTRUTH_OK);
  optruth_shape result;
  ASSERT_EQ(optruth_plan_output_shape(plan, 0, &result), OPTRUTH_OK);
  EXPECT_STREQ(result.dtype, "s32");
  EXPECT_THAT(Dims(result.dims, result.dims + result.rank), ElementsAre(3));
  EXPECT_EQ(optruth_plan_output_count(plan), 1);
  EXPECT_STREQ(optruth_plan_kernel_name(plan), "reduce_window");
  std::array<std::int32_t, 3> sums{};
  EXPECT_EQ(run({&numbers[2], &numbers[1]}, sums.data()), OPTRUTH_OK);
  EXPECT_THAT(sums, ElementsAre(20, 20, 1));
}

TEST_F(CInterface, CountsAndThenListsAMask) {
  std::int64_t count = 0;
  ASSERT_EQ(optruth_count_nonzero(&line, numbers.data(), 1, &count), OPTRUTH_OK);
  ASSERT_EQ(optruth_op_create("nd4j.where", &op), OPTRUTH_OK);
  ASSERT_EQ(optruth_op_set_int(op, "count", count), OPTRUTH_OK);
  ASSERT_EQ(make_plan({line}), OPTRUTH_OK);
  std::array<std::int64_t, 2> places{};
  EXPECT_EQ(run({numbers.data()}, places.data()), OPTRUTH_OK);
  EXPECT_THAT(places, ElementsAre(0, 2));
}

TEST_F(CInterface, NamesTheCauseOfEachFailure) {
  const auto expect = [](optruth_status status, optruth_status wanted, const char* message) {
    EXPECT_EQ(status, wanted) << message;
    EXPECT_THAT(optruth_last_message(), HasSubstr(message));
  };
  expect(optruth_op_create("scater", &op), OPTRUTH_MALFORMED, "did you mean 'scatter'");
  expect(optruth_op_create("tanh", &op), OPTRUTH_UNSUPPORTED, "tanh has no CPU fast path");
  expect(optruth_op_create(nullptr, &op), OPTRUTH_MALFORMED, "name is null");
  expect(make_plan({line}), OPTRUTH_MALFORMED, "op is null");
  ASSERT_EQ(optruth_op_create("concatenate", &op), OPTRUTH_OK);
  expect(make_plan({line}), OPTRUTH_MALFORMED, "dimension is missing");
  expect(optruth_op_set_int(op, "dimensoin", 0), OPTRUTH_MALFORMED, "did you mean 'dimension'");
  expect(optruth_op_set_bool(op, "dimension", 0), OPTRUTH_MALFORMED, "must be an integer");
  expect(optruth_op_set_ints(op, "dimension", nullptr, 1), OPTRUTH_MALFORMED, "values is null");
  expect(optruth_op_set_int(op, "order", 1), OPTRUTH_MALFORMED, "order must be a string");
  ASSERT_EQ(optruth_op_set_int(op, "dimension", 1), OPTRUTH_OK);
  expect(make_plan({line}), OPTRUTH_INVALID, "dimension");
  EXPECT_THAT(optruth_last_rule(), HasSubstr("concatenate."));
  ASSERT_EQ(optruth_op_set_int(op, "dimension", 0), OPTRUTH_OK);
  expect(make_plan({line, {"float", 0, nullptr, nullptr}}), OPTRUTH_MALFORMED, "input 1: ");
  expect(make_plan({{"f32", 99, &three, nullptr}}), OPTRUTH_LIMIT, "rank is 99");
  expect(run({}, nullptr), OPTRUTH_MALFORMED, "plan is null");
  ASSERT_EQ(make_plan({line}), OPTRUTH_OK);
  std::array<std::int32_t, 3> out = {7, 7, 7};
  expect(run({}, out.data()), OPTRUTH_INVALID, "there are 0 inputs, but the plan has 1");
  expect(run({nullptr}, out.data()), OPTRUTH_INVALID, "input 0");
  expect(optruth_plan_output_shape(plan, 1, nullptr), OPTRUTH_INVALID, "no output 1");
  EXPECT_THAT(out, ElementsAre(7, 7, 7));
  std::thread([] { EXPECT_STREQ(optruth_last_message(), ""); }).join();
}

TEST_F(CInterface, RefusesAnIndexThatItWasAskedToCheck) {
  ASSERT_EQ(optruth_op_create("nd4j.scatter_add", &op), OPTRUTH_OK);
  ASSERT_EQ(optruth_op_set_bool(op, "check_indices", 1), OPTRUTH_OK);
  ASSERT_EQ(make_plan({line, line, line}), OPTRUTH_OK);
  std::array<std::int32_t, 3> out{};
  EXPECT_EQ(run({numbers.data(), numbers.data(), numbers.data()}, out.data()),
            OPTRUTH_OUT_OF_RANGE);
}

TEST_F(CInterface, RunsOnTheCallersPool) {
  const std::int64_t count = 1 << 20;
  ASSERT_EQ(optruth_op_create("negate", &op), OPTRUTH_OK);
  ASSERT_EQ(make_plan({{"s32", 1, &count, nullptr}}), OPTRUTH_OK);
  const std::vector<std::int32_t> ones(count, 1);
  std::vector<std::int32_t> out(count);
  int tasks = 0;
  optruth_executor executor{[](void* pool, int n, void (*task)(void*, int), void* context) {
                              *static_cast<int*>(pool) += n;
                              while (n-- > 0) task(context, n);
                            },
                            &tasks, 3};
  EXPECT_EQ(run({ones.data()}, out.data(), &executor), OPTRUTH_OK);
  EXPECT_EQ(tasks, 3);
  EXPECT_EQ(std::accumulate(out.begin(), out.end(), 0), -count);
  executor.threads = 0;
  EXPECT_EQ(run({ones.data()}, out.data(), &executor), OPTRUTH_INVALID);
}

}  // namespace
}  // namespace optruth
