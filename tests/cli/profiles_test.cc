// Profiles, --proof-only and the warning of undecided cases, as a user meets them.
#include "tests/support/cli.h"

namespace optruth {
namespace {

class Profile : public CliTest {
 protected:
  // `declared` is added to the first line of a back end that always answers with one f32.
  std::string check(const std::string& declared, const std::string& answer,
                    const std::string& flags = "") const {
    scratch.write("answering.py", fmt::format(R"(import base64, json, struct, sys
print('{{"protocol": 1, "name": "mine", "reads": ["op"]{}}}', flush=True)
for request in map(json.loads, sys.stdin):
    data = base64.b64encode(struct.pack("f", {})).decode()
    print(json.dumps({{"id": request["id"], "outputs": [{{"dtype": "f32", "shape": [], "data": data}}]}}), flush=True)
)",
                                              declared, answer));
    return optruth("check c.yaml --backend 'exec:python3 answering.py' --json r.json " + flags);
  }

  void write_division() const {
    scratch.write("c.yaml", R"(format: 1
cases: [{name: c, op: divide, inputs: [{dtype: f32, shape: [], data: 5}, {dtype: f32, shape: [], data: 3}]}])");
  }

  void write_long_sum() const {
    scratch.write("c.yaml", R"(format: 1
cases:
  - {name: c, op: reduce, attrs: {combiner: add, dimensions: [0]},
     inputs: [{dtype: f32, shape: [20000], random: {seed: 1, low: -1, high: 1}}, {dtype: f32, shape: [], data: 0}]})");
  }

  static constexpr auto kByReciprocal = "1.6666667";
};

TEST_F(Profile, IsNamedByTheBackEndAndOverriddenByTheFlag) {
  write_division();
  EXPECT_THAT(check("", kByReciprocal), StartsWith("1: "));
  EXPECT_THAT(check(R"(, "profile": "cpu")", kByReciprocal), StartsWith("0: "));
  EXPECT_THAT(file("r.json"), HasSubstr(R"("divides_by_reciprocal": true)"));
  EXPECT_THAT(check(R"(, "profile": "cpu")", kByReciprocal, "--profile ieee"), StartsWith("1: "));
  EXPECT_THAT(file("r.json"), HasSubstr(R"("divides_by_reciprocal": false)"));
  EXPECT_THAT(check(R"(, "profile": "cpu")", "1.666668"), StartsWith("1: "));
}

TEST_F(Profile, TakesSingleKeysFromTheFirstLine) {
  write_division();
  EXPECT_THAT(check(R"(, "profile": "cpu", "divides_by_reciprocal": false)", kByReciprocal),
              StartsWith("1: "));
  EXPECT_THAT(check(R"(, "ulps": {"divide": {"f32": 20}})", "1.666668"), StartsWith("0: "));
  EXPECT_THAT(check(R"(, "profile": "quantum", "ulps": {"later": {"f32": 1}})", "5 / 3"),
              AllOf(StartsWith("0: "), HasSubstr("quantum"), HasSubstr("later")));
}

TEST_F(Profile, IsReadFromAFile) {
  write_division();
  scratch.write("p.yaml", "format: 1\nbase: ieee\nulps: {divide: {f32: 20}}\n");
  EXPECT_THAT(check("", "1.666668", "--profile p.yaml"), StartsWith("0: "));
  EXPECT_THAT(check("", "1.6667", "--profile p.yaml"), StartsWith("1: "));
  // The base's figure for f32 stays.
  scratch.write("p.yaml", "format: 1\nbase: tpu\nulps: {divide: {f16: 20}}\n");
  EXPECT_THAT(check("", "1.666668", "--profile p.yaml"), StartsWith("0: "));
}

TEST_F(Profile, ABadOneIsRefusedWithItsCause) {
  const auto refusal = [&](const std::string& text) {
    scratch.write("p.yaml", text);
    return optruth("check --profile p.yaml");
  };
  EXPECT_THAT(refusal("format: 1\nexcess_precison: true"),
              AllOf(StartsWith("2: "), HasSubstr("p.yaml:2"), HasSubstr("excess_precision")));
  EXPECT_THAT(refusal("format: 1\naccumulates_in: {f32: bf16}"), HasSubstr("but has f32: bf16"));
  EXPECT_THAT(refusal("format: 1\nulps: {divide: {f32: -1}}"), HasSubstr("at least 0.5"));
  EXPECT_THAT(refusal("format: 1\nexcess_precision: 3"), HasSubstr("true or false"));
  EXPECT_THAT(refusal("format: 2"), AllOf(StartsWith("2: "), HasSubstr("format")));
  EXPECT_THAT(optruth("check --profile cdua"), AllOf(StartsWith("2: "), HasSubstr("cuda")));
  EXPECT_THAT(optruth("check --profile none.yaml"),
              AllOf(StartsWith("2: "), HasSubstr("none.yaml")));
}

TEST_F(Profile, AnInaccurateAnswerFailsUnlessAProofIsAskedFor) {
  write_long_sum();
  const std::string total =
      R"(sum(memoryview(base64.b64decode(request["inputs"][0]["data"])).cast("f")))";
  EXPECT_THAT(check("", total),
              AllOf(StartsWith("0: "), HasSubstr("1 passed"), Not(HasSubstr("Warning"))));
  EXPECT_THAT(file("r.json"), HasSubstr(R"("grade": "bounded")"));
  EXPECT_THAT(
      check("", total + " + 0.5"),
      AllOf(StartsWith("1: "), HasSubstr("off by 0.5, where plain evaluations stay within")));
  EXPECT_THAT(file("r.json"),
              AllOf(HasSubstr(R"("verdict": "fail")"), HasSubstr(R"("grade": "inaccurate")")));
  EXPECT_THAT(check("", total + " + 0.5", "--proof-only"),
              AllOf(StartsWith("0: "), HasSubstr("1 undecided"),
                    HasSubstr("Warning: 1 case was not checked")));
  EXPECT_THAT(check("", total + " + 50", "--proof-only"), StartsWith("1: "));
}

TEST_F(Profile, ExplainTellsHowAnEnclosureCameAbout) {
  write_long_sum();
  EXPECT_THAT(optruth("explain c c.yaml"),
              AllOf(HasSubstr("Legal values are from "), HasSubstr(", and accurate ones from "),
                    HasSubstr("it adds 20000 terms in any order")));
  write_division();
  EXPECT_THAT(optruth("explain c c.yaml --profile cpu"), HasSubstr("from 1.6666666 to 1.6666667"));
  EXPECT_THAT(optruth("explain c c.yaml --profile ieee"), Not(HasSubstr("1.6666667")));
}

}  // namespace
}  // namespace optruth
