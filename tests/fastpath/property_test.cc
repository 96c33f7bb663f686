#include <set>

#include "optruth/cpu.h"
#include "tests/fastpath/agreement.h"
#include "tests/support/samples.h"

namespace optruth {
namespace {

class FastPath : public testing::TestWithParam<std::string> {
 protected:
  static void check(int runs, std::int64_t most_elements) {
    check_property(runs, [&] {
      return disagreement_with_interpreter(
          draw_sample(op_named(GetParam()), fuzz::Draw(most_elements)));
    });
  }
};

TEST_P(FastPath, MatchesTheInterpreterOnSmallTensors) {
  check(600, 24);
  check(600, 1500);
}

TEST_P(FastPath, MatchesTheInterpreterOnThreadedTensors) { check(24, 300'000); }

INSTANTIATE_TEST_SUITE_P(Op, FastPath, testing::ValuesIn(samples::ops_with(cpu::has_fast_path)),
                         samples::test_name);

TEST(ScatterGenerator, ReachesEveryStrategy) {
  std::set<std::string> reached;
  check_property(300, [&] {
    const fuzz::Sample sample = draw_sample(op_named("scatter"), fuzz::Draw(1500));
    reached.emplace(cpu::Plan(*public_op(sample.op), shapes_of(sample.inputs), {sample.semantics})
                        .kernel_name());
    return "";
  });
  EXPECT_THAT(reached,
              testing::IsSupersetOf({"scatter/copy", "scatter/rows", "scatter/windows",
                                     "scatter/partial", "scatter/columns", "scatter/scalars"}));
}

TEST(Combiners, MatchTheInterpreterOnEveryPairOfOneByteValues) {
  samples::expect_agreement_on_byte_pairs(disagreement_with_interpreter);
}

TEST(Combiners, MatchTheInterpreterOnWiderTypes) {
  samples::expect_agreement_on_wider_pairs(disagreement_with_interpreter);
}

}  // namespace
}  // namespace optruth
