#include <set>

#include "tests/cuda/agreement.h"

namespace optruth::cuda {
namespace {

class FastPath : public testing::TestWithParam<std::string> {};

// As for a back end that does not take accumulate_in, which CUDA plans refuse.
const Declarations& plain_attributes() {
  static const Declarations declared;
  return declared;
}

TEST_P(FastPath, MatchesTheInterpreter) {
  for (const auto& [runs, most_elements] : {std::pair(200, 24), {200, 1500}, {6, 150'000}}) {
    const fuzz::Draw draw({.most_elements = most_elements, .declared = &plain_attributes()});
    check_property(runs, [&] { return disagreement(draw_sample(op_named(GetParam()), draw)); });
  }
}

INSTANTIATE_TEST_SUITE_P(Op, FastPath, testing::ValuesIn(samples::ops_with(has_fast_path)),
                         samples::test_name);

fuzz::Sample any_scatter() {
  const bool is_crowded = fuzz::Draw::one_in(4);
  return draw_sample(op_named("scatter"), fuzz::Draw({.most_elements = 3000,
                                                      .declared = &plain_attributes(),
                                                      .is_crowded = is_crowded}));
}

TEST(Scatter, MatchesTheInterpreterUnderEveryStrategy) {
  std::set<std::string> reached;
  check_property(2000, [&] {
    const fuzz::Sample sample = any_scatter();
    reached.insert(kernel_name(sample));
    return disagreement(sample);
  });
  EXPECT_THAT(reached, testing::UnorderedElementsAre(
                           "empty", "scatter/copy", "scatter/stores", "scatter/last_writer",
                           "scatter/last_writer_hashed", "scatter/unique", "scatter/chains",
                           "scatter/sorted_chains", "scatter/atomics", "scatter/shared_atomics"));
}

TEST(Scatter, IsLegalInAnyOrder) {
  int reordered = 0;
  check_property(2000, [&] {
    const fuzz::Sample sample = any_scatter();
    if (kernel_name(sample, Order::any) == kernel_name(sample)) return std::string();
    ++reordered;
    return illegality(sample);
  });
  EXPECT_GT(reordered, 40);
}

TEST(Combiners, MatchTheInterpreterOnEveryPairOfOneByteValues) {
  samples::expect_agreement_on_byte_pairs(disagreement);
}

TEST(Combiners, MatchTheInterpreterOnWiderTypes) {
  samples::expect_agreement_on_wider_pairs(disagreement);
}

}  // namespace
}  // namespace optruth::cuda
