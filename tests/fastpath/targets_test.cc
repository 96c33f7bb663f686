// The suite and the fuzzer on each vector target that this processor has.
#include <hwy/targets.h>

#include "conformance/format/suite.h"
#include "fastpath/cpu/combine.h"
#include "fuzz/campaign/campaign.h"
#include "tests/support/support.h"

namespace optruth {
namespace {

std::vector<std::int64_t> vector_targets() {
  std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  // The library has no kernels of their own for these.
  std::erase_if(targets,
                [](std::int64_t target) { return target == HWY_SSSE3 || target == HWY_SSE4; });
  return targets;
}

class VectorTarget : public testing::TestWithParam<std::int64_t> {
 protected:
  void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }

  std::unique_ptr<Backend> backend = make_backend({"cpu"});
};

TEST_P(VectorTarget, IsTheOneInUse) {
  const bool is_portable = GetParam() == HWY_SCALAR || GetParam() == HWY_EMU128;
  EXPECT_EQ(cpu::vector_combine_kernel(DType::f32, Combiner::add) == nullptr, is_portable);
}

TEST_P(VectorTarget, PassesTheSuite) {
  const Suite suite = load_suite(std::vector{bundled("cases")});
  ASSERT_FALSE(suite.cases.empty());
  for (const Case& test : suite.cases)
    EXPECT_EQ(run_case(test, *backend).grade, Grade::exact) << test.name;
}

TEST_P(VectorTarget, PassesTheFuzzer) {
  const Scratch scratch;
  fuzz::Campaign campaign(backend->declarations(),
                          {.seed = 5, .end = 8000 * fuzz_scale(), .folder = scratch.path()});
  while (campaign.step(*backend)) {
  }
  EXPECT_GT(campaign.tally().count(Verdict::pass), 7000);
  for (const fuzz::Finding& finding : campaign.findings()) ADD_FAILURE() << describe(finding);
}

INSTANTIATE_TEST_SUITE_P(Each, VectorTarget, testing::ValuesIn(vector_targets()),
                         [](const auto& target) { return hwy::TargetName(target.param); });

}  // namespace
}  // namespace optruth
