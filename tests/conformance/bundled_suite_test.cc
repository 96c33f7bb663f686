#include <algorithm>
#include <set>

#include "conformance/format/suite.h"
#include "conformance/reports/report.h"
#include "interpreter/eval/evaluate.h"
#include "spec/registry/rules.h"
#include "tests/support/support.h"

namespace optruth {
namespace {

Suite bundled_suite() {
  Suite suite = load_suite(std::vector{bundled("cases")});
  for (const Error& error : suite.errors) ADD_FAILURE() << error.what();
  return suite;
}

TEST(BundledSuite, PassesOnEachBuiltInBackend) {
  const Suite suite = bundled_suite();
  ASSERT_FALSE(suite.cases.empty());
  for (const char* name : {"interpreter", "cpu", "cuda-host"}) {
    const std::unique_ptr<Backend> backend =
        make_backend({.name = name, .program = OPTRUTH_PROGRAM});
    for (const Case& test : suite.cases) {
      const Outcome outcome = run_case(test, *backend);
      EXPECT_EQ(outcome.grade, Grade::exact) << name << ": " << describe({&test, outcome});
    }
  }
}

TEST(BundledSuite, CitesEveryRuleAndNoOther) {
  std::set<std::string, std::less<>> cited;
  for (const Case& test : bundled_suite().cases) {
    EXPECT_FALSE(test.rules.empty()) << test.name;
    for (const std::string& id : test.rules)
      EXPECT_NE(find_rule(id), nullptr) << test.name << " cites " << id;
    cited.insert(test.rules.begin(), test.rules.end());
  }
  for (const Rule& rule : rules())
    EXPECT_TRUE(cited.contains(rule.id)) << "no case cites " << rule.id;
}

TEST(BundledSuite, BreaksEveryConstraint) {
  std::set<std::string, std::less<>> broken;
  for (const Case& test : bundled_suite().cases) {
    if (!test.expect_error) continue;
    const Tensors inputs = make_tensors(test.inputs);
    try {
      evaluate_program(program_of(test, inputs), inputs);
    } catch (const Error& error) {
      broken.insert(error.rule());
    }
  }
  for (const Rule& rule : rules())
    EXPECT_EQ(broken.contains(rule.id), rule.is_constraint) << rule.id;
}

TEST(BundledSuite, SmallCasesStateWhatTheyExpect) {
  for (const Case& test : bundled_suite().cases) {
    const bool small = std::ranges::all_of(
        test.inputs, [](const LazyTensor& t) { return t.shape.elements() <= 12; });
    EXPECT_TRUE(!small || test.expect || test.expect_error) << test.name;
  }
}

}  // namespace
}  // namespace optruth
