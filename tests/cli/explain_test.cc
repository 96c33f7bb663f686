#include "conformance/format/suite.h"
#include "interpreter/eval/evaluate.h"
#include "interpreter/explain/explanation.h"
#include "spec/registry/rules.h"
#include "tests/support/cli.h"

namespace optruth {
namespace {

class Explain : public CliTest {
 protected:
  std::string explain(const std::string& test, const std::string& flags) const {
    scratch.write("c.yaml", "format: 1\ncases:\n- {name: c, " + test + "}");
    return optruth("explain c.yaml " + flags);
  }
};

TEST_F(Explain, ListsUpdatesInOrderAndSkippedWindows) {
  const std::string scatter =
      R"(op: scatter, attrs: {combiner: add, update_window_dims: [1], scatter_dims_to_operand_dims: [0], index_vector_dim: 1},
      inputs: [{dtype: s8, shape: [3], fill: 1}, {dtype: s8, shape: [3], data: [1, 2, 1]}, {dtype: s8, shape: [3, 2], iota: 10}])";
  EXPECT_THAT(
      explain(scatter, "--at 2"),
      AllOf(HasSubstr("1. add 11 (input 2 at [0,1]), of the window of position [0], gives 12"),
            HasSubstr("2. add 15 (input 2 at [2,1])"),
            HasSubstr("starts at [2]: it covers this element, but is skipped whole "
                      "[scatter.window-out-of-range]")));
  EXPECT_THAT(explain(scatter, "--at 2 --semantics stablehlo"),
              HasSubstr("2. add 12 (input 2 at [1,0])"));
  EXPECT_EQ(explain(scatter, "--at 3"), "2: --at 3 is not an element of s8[3]\n");
}

TEST_F(Explain, ShowsClampsAndLostTies) {
  EXPECT_THAT(explain("op: dynamic_slice, attrs: {slice_sizes: [2]}, inputs: [{dtype: s8, shape: "
                      "[4], iota: 5}, {dtype: u8, shape: [], data: 200}]",
                      "--at 1"),
              AllOf(HasSubstr("starts at [200], which is clamped to [2] [dynamic_slice.clamp]"),
                    HasSubstr("it takes 8 (input 0 at [3])")));
  EXPECT_THAT(explain(R"(op: select_and_scatter, attrs: {window_dimensions: [3]},
      inputs: [{dtype: s8, shape: [3], data: [1, 2, 2]}, {dtype: s8, shape: [1], fill: 7}, {dtype: s8, shape: [], fill: 0}])",
                      "--at 2"),
              HasSubstr("loses a tie to 2 (input 0 at [1]) [select_and_scatter.ties]"));
}

TEST_F(Explain, FollowsAnElementBackThroughAProgram) {
  EXPECT_THAT(
      explain(R"(inputs: [{dtype: s8, shape: [2, 2], iota: 1}], hlo: "e { x = s8[2,2] parameter(0)
      t = s8[2,2] transpose(x), dimensions={1,0}  r = s8[4] reshape(t)  v = s8[4] reverse(r), dimensions={0} }")",
              "--at 1"),
      testing::ContainsRegex("reverse.*transpose.*it takes 2 \\(input 0 at \\[0,1\\]\\)"));
}

TEST(Explanation, CitesOnlyRulesThatExistForEveryBundledCase) {
  for (const Case& test : load_suite(std::vector{bundled("cases")}).cases) {
    const auto is_large = [](const LazyTensor& input) { return input.shape.elements() > 1000; };
    if (test.expect_error || std::ranges::any_of(test.inputs, is_large)) continue;
    const Tensors inputs = make_tensors(test.inputs);
    const Program program = program_of(test, inputs);
    const Tensors results = evaluate_program(program, inputs, {test.semantics});
    if (results.empty() || results[0].elements() == 0) continue;
    const Explanation explanation =
        explain_element({program, inputs, test.semantics}, 0, results[0].elements() / 2);
    EXPECT_NE(explanation.text, "") << test.name;
    for (const std::string& id : explanation.rules)
      EXPECT_NE(find_rule(id), nullptr) << test.name << " cites " << id;
  }
}

}  // namespace

}  // namespace optruth
