// A run in CI tells the truth: coverage, shards, merged reports, and failures in groups.
#include "tests/support/cli.h"

namespace optruth {
namespace {

using testing::EndsWith;

class HonestCi : public CliTest {
 protected:
  HonestCi() { write_cases(6); }

  void write_cases(int each, const std::string& more = "") const {
    std::string text = "format: 1\ncases:\n" + more;
    for (int i = 0; i < each; ++i) {
      const std::string inputs =
          fmt::format("inputs: [{{dtype: u8, shape: [{}], iota: 1}}]", i + 2);
      text += fmt::format(
          "- {{name: reverse/r{0}, op: reverse, rules: [reverse.elements], attrs: {{dimensions: "
          "[0]}}, {1}}}\n"
          "- {{name: reshape/s{0}, op: reshape, attrs: {{shape: [1, {2}]}}, {1}}}\n",
          i, inputs, i + 2);
    }
    scratch.write("c.yaml", text);
  }
  static std::string on(const std::string& ways) {
    return R"( --backend 'exec:python3 "$SOURCE/tests/conformance/switched_backend.py" )" + ways +
           "' ";
  }
  std::string check(const std::string& ways, const std::string& flags = "") const {
    return optruth("check c.yaml" + on(ways) + flags);
  }
  void run_shards(const std::string& command, const std::string& flags) const {
    shell(fmt::format(R"(for i in 0 1 2; do "$OPTRUTH" {} --shard $i/3 {} & done; wait)", command,
                      flags));
  }
};

TEST_F(HonestCi, LostCoverageFailsTheRunInAnyPartOfIt) {
  ASSERT_THAT(check("", "--write-expectations e.yaml"), StartsWith("0: "));
  for (const std::string part : {"", "--shard 0/2", "--filter reverse/r3"}) {
    EXPECT_THAT(check("", "--expectations e.yaml " + part), StartsWith("0: "));
    EXPECT_THAT(check("reverse=unsupported", "--expectations e.yaml " + part),
                AllOf(StartsWith("1: NOW UNSUPPORTED reverse/r"), HasSubstr("Coverage was lost")));
  }
  EXPECT_THAT(check("reverse=unsupported", "--expectations e.yaml --filter 'reshape/*'"),
              StartsWith("0: "));
  check("reverse=unsupported", "--expectations e.yaml --write-expectations e.yaml");
  EXPECT_THAT(check("reverse=unsupported", "--expectations e.yaml"), StartsWith("0: "));
}

TEST_F(HonestCi, ALaterCaseThatIsUnsupportedLosesNothing) {
  check("", "--write-expectations e.yaml");
  write_cases(6,
              "- {name: reverse/new, op: reverse, attrs: {dimensions: []}, inputs: [{dtype: f32, "
              "shape: [], data: 1}]}\n");
  EXPECT_THAT(check("", "--expectations e.yaml"),
              AllOf(StartsWith("0: "), HasSubstr("1 unsupported")));
}

// CRC-64/XZ's published check value, of "123456789", is 0x995dc9bbdf1939fa.
TEST_F(HonestCi, TheMarksOfStoredFilesNeverChange) {
  write_cases(0,
              "- {name: '123456789', op: reshape, attrs: {shape: []}, inputs: [{dtype: u8, shape: "
              "[], data: 1}]}\n");
  check("", "--write-expectations e.yaml");
  EXPECT_THAT(file("e.yaml"), HasSubstr(R"({cases: "*", passed: 1, marks: "6nTGfv"})"));
  scratch.write("e.yaml", "format: 1\nexpectations: []\ncoverage: [{cases: '*', marks: 6nTGf}]");
  EXPECT_THAT(check("", "--expectations e.yaml"),
              AllOf(StartsWith("2: e.yaml:3:"), HasSubstr("damaged")));
}

TEST_F(HonestCi, AnExpectationWithoutACaseIsNamed) {
  scratch.write("e.yaml",
                "format: 1\nexpectations: [{cases: [revrese/*, reshape/*], verdict: fail}]");
  EXPECT_THAT(check("", "--expectations e.yaml --filter 'reverse/*'"),
              AllOf(StartsWith("0: "), HasSubstr("an expectation matches no case: revrese/*.\n")));
}

TEST_F(HonestCi, ShardsWriteWhatOneRunWould) {
  check("reverse=wrong", "--write-expectations whole.yaml");
  EXPECT_THAT(file("whole.yaml"),
              AllOf(HasSubstr("- reverse/r0\n      - reverse/r1\n"),
                    HasSubstr("reverse gives wrong values, under the rule reverse.elements")));
  run_shards("check c.yaml" + on("reverse=wrong"), "--write-expectations e.yaml");
  EXPECT_EQ(file("e.yaml"), file("whole.yaml"));
  check("", "--write-expectations mended.yaml");
  run_shards("check c.yaml" + on(""), "--expectations whole.yaml --write-expectations new.yaml");
  EXPECT_EQ(file("new.yaml"), file("mended.yaml"));
  EXPECT_THAT(shell("ls -A"), Not(HasSubstr(".lock")));
}

TEST_F(HonestCi, FailuresAreGroupedWithACommandThatWorks) {
  write_cases(6,
              "- {name: \"it's [a] *\", op: reverse, rules: [reverse.elements], attrs: "
              "{dimensions: [0]}, inputs: [{dtype: u8, shape: [2], iota: 1}]}\n");
  const std::string printed = check("reverse=wrong reshape=crash", "--html r.html");
  EXPECT_THAT(printed,
              AllOf(HasSubstr("Also: reverse/r0, reverse/r1,"), Not(HasSubstr("FAIL reverse/r1")),
                    HasSubstr("FAIL        7 cases of reverse, rule reverse.elements\n"),
                    HasSubstr("CRASH       6 cases of reshape\n")));
  EXPECT_THAT(file("r.html"), AllOf(HasSubstr("7 cases of reverse"), HasSubstr("optruth explain")));
  const std::size_t start = printed.find("explain ");
  EXPECT_THAT(optruth(printed.substr(start, printed.find('\n', start) - start)),
              AllOf(StartsWith("0: it's [a] *"), HasSubstr("At [0] it is 2")));
  EXPECT_THAT(check("reverse=wrong", "--verbose"), HasSubstr("FAIL reverse/r1"));
}

TEST_F(HonestCi, MergedShardsAreTheWholeRun) {
  const std::string whole = check("reverse=wrong", "--json whole.json");
  run_shards("check c.yaml" + on("reverse=wrong"), "--json $i.json");
  EXPECT_EQ(optruth("merge 2.json 0.json 1.json --json m.json --junit m.xml --html m.html"), whole);
  EXPECT_EQ(file("m.json"), file("whole.json"));
  EXPECT_THAT(file("m.xml"), HasSubstr(R"(tests="12" failures="6")"));
  EXPECT_THAT(
      optruth("merge 0.json 2.json --json part.json"),
      AllOf(StartsWith("2: "), HasSubstr("no report was given for 1 of the 3 shards: 1\n")));
  EXPECT_THAT(optruth("merge part.json 1.json"),
              AllOf(StartsWith("1: "), EndsWith("6 passed, 6 failed\n")));
}

TEST_F(HonestCi, MergeRefusesWhatDoesNotBelongTogether) {
  check("", "--json a.json");
  optruth("check c.yaml --json cpu.json");
  optruth("fuzz --cases 5 --json fuzz.json");
  shell("cp a.json b.json; head -c 300 a.json >cut.json; echo [] >list.json; : >empty.json");
  for (const auto& [files, cause] : std::vector<std::pair<std::string, std::string>>{
           {"a.json ./a.json", "given twice"},
           {"a.json b.json", "is in a.json too"},
           {"a.json cpu.json", "different back ends"},
           {"cpu.json fuzz.json", "one is from `fuzz`"},
           {"cut.json", "cut.json: this is not a report"},
           {"list.json", "list.json: this is not a report"},
           {"empty.json", "is empty"},
           {"a.json --json a.json", "would destroy it"}})
    EXPECT_THAT(optruth("merge " + files), AllOf(StartsWith("2: "), HasSubstr(cause)));
}

TEST_F(HonestCi, ShardsOfDifferentRunsDoNotCompleteEachOther) {
  check("", "--filter 'reverse/*' --shard 0/2 --json a.json");
  check("", "--filter 'reshape/*' --shard 1/2 --json b.json");
  EXPECT_THAT(optruth("merge a.json b.json --json ab.json"), StartsWith("2: "));
  EXPECT_THAT(optruth("merge ab.json"), AllOf(StartsWith("2: "), HasSubstr("no report was given")));
  run_shards("fuzz --seed 1 --cases 9", "--json $i.json");
  EXPECT_THAT(optruth("merge 0.json 1.json 2.json --json all.json"), StartsWith("0: "));
  EXPECT_THAT(optruth("merge all.json 1.json"), HasSubstr("shard 1/3 is in all.json too"));
}

TEST_F(HonestCi, AFaultThatEveryShardFindsIsOneFinding) {
  run_shards("fuzz --op reverse --seed 1 --cases 600" + on("reverse=wrong"), "--json $i.json");
  EXPECT_THAT(optruth("merge 0.json 1.json 2.json --json m.json --junit m.xml"),
              AllOf(StartsWith("1: FINDING"), HasSubstr("600 cases"), EndsWith("; 1 finding\n")));
  EXPECT_THAT(file("m.json"), HasSubstr("duplicates"));
  EXPECT_THAT(file("m.xml"), HasSubstr(R"(failures="1")"));
}

TEST_F(HonestCi, ANightlyCampaignIsGreenUntilSomethingNewAppears) {
  const auto night = [&](int seed, const std::string& ways) {
    return optruth(fmt::format("fuzz --seed {} --cases 300 --known findings {}", seed, on(ways)));
  };
  EXPECT_THAT(night(1, "reverse=wrong"), StartsWith("1: "));
  EXPECT_THAT(night(2, "reverse=wrong"), AllOf(StartsWith("0: "), HasSubstr("0 new findings")));
  EXPECT_THAT(night(3, "reverse=wrong reshape=wrong"),
              AllOf(StartsWith("1: "), HasSubstr("FINDING fail of reshape")));
  EXPECT_THAT(optruth("fuzz --known fndings"), StartsWith("2: fndings: cannot read"));
}

}  // namespace
}  // namespace optruth
