#include "conformance/runner/runner.h"
#include "conformance/format/case_reader.h"

#include "conformance/backends/guarded_buffer.h"
#include "conformance/format/suite.h"
#include "conformance/reports/report.h"
#include "tests/support/support.h"

namespace optruth {
namespace {

Case read_case(const std::string& rest) {
  const Scratch scratch;
  Suite suite;
  read_case_file(scratch.write("c.yaml", "format: 1\ncases:\n- name: c\n" + rest), suite);
  for (const Error& error : suite.errors) ADD_FAILURE() << error.what();
  return suite.cases.at(0);
}

Case join(int dimension, const std::string& rest) {
  return read_case(fmt::format("  op: concatenate\n  attrs: {{dimension: {}}}\n", dimension) +
                   "  inputs: [{dtype: f32, shape: [1, 3], data: [-0.0, 1, nan]}]\n" + rest);
}

Case expecting(const std::string& tensor) { return join(0, "  expect: [" + tensor + "]"); }

class BuiltInBackend : public testing::TestWithParam<std::string> {
 protected:
  static std::string outcome(const Case& test) {
    const Outcome result = run_case(test, *make_backend({GetParam()}));
    return fmt::format("{}: {}", name_of(result.verdict), result.detail);
  }
};

TEST_P(BuiltInBackend, PassesARightExpect) {
  EXPECT_EQ(outcome(expecting("{dtype: f32, shape: [1, 3], data: [-0.0, 1, nan]}")), "pass: ");
}

TEST_P(BuiltInBackend, FailsAWrongExpect) {
  EXPECT_THAT(outcome(expecting("{dtype: f32, shape: [1, 3], data: [-0.0, 1.0000001, nan]}")),
              AllOf(StartsWith("fail"), HasSubstr("at [0,1]: expected 1.0000001, actual 1")));
  EXPECT_THAT(
      outcome(expecting("{dtype: f32, shape: [1, 3], bits: [0x80000000, 0x3f800000, 0x7fc00001]}")),
      HasSubstr("expected nan(0x400001), actual nan"));
  EXPECT_THAT(outcome(expecting("{dtype: f32, shape: [3], data: [-0.0, 1, nan]}")),
              StartsWith("fail"));
  EXPECT_THAT(outcome(expecting("{dtype: f64, shape: [1, 3], data: [-0.0, 1, nan]}")),
              StartsWith("fail"));
  EXPECT_THAT(outcome(expecting("")), StartsWith("fail"));
}

TEST_P(BuiltInBackend, FailsAWrongSignOfZero) {
  EXPECT_THAT(outcome(expecting("{dtype: f32, shape: [1, 3], data: [0, 1, nan]}")),
              AllOf(StartsWith("fail"), HasSubstr("at [0,0]: expected 0, actual -0")));
}

TEST_P(BuiltInBackend, FailsAMissingOrDifferentError) {
  EXPECT_EQ(outcome(join(2, "  expect_error: invalid")), "pass: ");
  EXPECT_THAT(outcome(join(0, "  expect_error: invalid")),
              StartsWith("fail: the case expects the error"));
  EXPECT_THAT(outcome(join(2, "  expect_error: out_of_range")), StartsWith("fail"));
  EXPECT_THAT(outcome(join(2, "  expect_error: invalid\n  rules: [concatenate.same-type]")),
              StartsWith("fail: the case cites concatenate.same-type"));
  EXPECT_THAT(outcome(join(2, "  expect: []")), StartsWith("fail: the case expects a result"));
}

TEST_P(BuiltInBackend, DoesNotTakeBadSyntaxForAnExpectedError) {
  EXPECT_THAT(
      outcome(read_case("  hlo: |\n\n    ENTRY e {\n      x = = }\n  expect_error: invalid")),
      AllOf(StartsWith("error"), HasSubstr("c.yaml:7:11: expected a type and an opcode")));
}

INSTANTIATE_TEST_SUITE_P(Each, BuiltInBackend, testing::Values("interpreter", "cpu"),
                         [](const auto& backend) { return backend.param; });

class Replying : public Backend {
 public:
  explicit Replying(Reply reply) : reply_(std::move(reply)) {}
  const Declarations& declarations() const override { return declared_; }
  Reply run(const Request& /*request*/) override { return reply_; }

 private:
  Declarations declared_{"replying"};
  Reply reply_;
};

TEST(Runner, ShowsTheCaseItsRuleAndTheElementsOfAWrongBackend) {
  const Case test = join(0, "  rules: [scalar.moves-keep-bits]");
  Replying backend({.outputs = {tensor("f32[1,3]", "{{0, 1, nan}}")}});
  EXPECT_THAT(describe({&test, run_case(test, backend)}),
              AllOf(StartsWith("FAIL c ("), HasSubstr("c.yaml:3)"),
                    HasSubstr("[scalar.moves-keep-bits] An element that is only moved"),
                    HasSubstr("at [0,0]: expected -0, actual 0")));
}

TEST(Runner, FailsABackendThatAcceptsTheInvalidOrRejectsTheValid) {
  Replying accepts({.outputs = {}});
  Replying rejects({.kind = Reply::Kind::rejected});
  EXPECT_EQ(run_case(join(2, "  expect_error: invalid"), accepts).verdict, Verdict::fail);
  EXPECT_EQ(run_case(join(0, ""), rejects).verdict, Verdict::fail);
}

TEST(GuardedBuffer, NoticesAWriteOnEitherSide) {
  for (const int offset : {-1, 8}) {
    GuardedBuffer buffer(8, 4);
    buffer.check("it");
    *(buffer.bytes().data() + offset) = std::byte{0};
    EXPECT_THROW(buffer.check("it"), StrayWrite);
  }
}

}  // namespace
}  // namespace optruth
