
#include "tests/support/cli.h"

namespace optruth {
namespace {

using testing::ContainsRegex;

class External : public CliTest {
 protected:
  // A case for each name, in turn. mock_backend.py says what the numbers make it do.
  void write_cases(const std::vector<std::pair<std::string, int>>& cases) const {
    std::string text = "format: 1\ncases:\n";
    for (const auto& [name, first] : cases) {
      text += fmt::format(
          "- {{name: '{}', op: reverse, attrs: {{dimensions: [0]}}, inputs: [{{dtype: u8, shape: "
          "[2], data: [{}, 99]}}]}}\n",
          name, first);
    }
    scratch.write("c.yaml", text);
  }

  static std::string command(const std::string& flags) {
    return R"sh("$OPTRUTH" check c.yaml --backend 'exec:exec python3 "$SOURCE/tests/conformance/mock_backend.py" "$(cat declared)"' )sh" +
           flags;
  }

  std::string check(const std::string& flags, const std::string& declared = "{}") const {
    scratch.write("declared", declared);
    scratch.write("requests.jsonl", "");
    return shell(command(flags));
  }

  // The verdict of one case, given as the rest of its YAML, and what was sent of it.
  std::string offer(const std::string& declared, const std::string& test) const {
    scratch.write("c.yaml", "format: 1\ncases:\n- {name: c, " + test + "}");
    const std::string printed = check("--verbose", declared);
    return file("requests.jsonl").empty() ? "withheld " + printed : file("requests.jsonl");
  }

  // Lists those of the noted processes that still run, once they have had a moment to die.
  std::string survivors() const {
    return shell(
        R"sh(alive() { for p in $(cat pids); do grep -s '^State:.[^Z]' /proc/$p/status; done; }
        for i in $(seq 50); do [ -z "$(alive)" ] && break; sleep 0.1; done
        test -s pids && { alive; true; })sh");
  }
};

TEST_F(External, EachMisbehaviourCostsOneCase) {
  const std::vector<std::pair<std::string, int>> faults = {
      {"crash", 1}, {"hang", 2},  {"chatty", 3}, {"garbage", 4}, {"id", 5},
      {"short", 6}, {"wrong", 7}, {"error", 8},  {"rejects", 10}};
  std::vector<std::pair<std::string, int>> cases;
  for (const auto& fault : faults) cases.insert(cases.end(), {fault, {"after " + fault.first, 0}});
  write_cases(cases);
  EXPECT_THAT(
      check("--timeout 3"),
      AllOf(StartsWith("1: CRASH crash"), HasSubstr("killed by signal 6"), HasSubstr("last words"),
            HasSubstr("TIMEOUT hang"), HasSubstr("this is not a JSON object: {garbage"),
            ContainsRegex("its id is [0-9]+, but"),
            HasSubstr("u8[2] takes 2 bytes, but its data has 1"),
            HasSubstr("it rejected a valid case: no"),
            HasSubstr("mock: 10 passed, 2 failed, 4 error, 1 crash, 1 timeout")));
  EXPECT_EQ(survivors(), "0: ");
}

TEST_F(External, AnInterruptionWritesTheReportsAndLeavesNoChild) {
  write_cases({{"first", 0}, {"hang", 2}, {"never", 0}});
  scratch.write("declared", "{}");
  EXPECT_THAT(shell(command("--json r.json --junit r.xml --html r.html & while [ ! -s pids ]; do "
                            "sleep 0.05; done; kill -INT $!; wait $!")),
              AllOf(StartsWith("130: "), HasSubstr("interrupted after 1 of 3 cases")));
  EXPECT_THAT(file("r.json"), HasSubstr(R"("pass": 1,)"));
  EXPECT_THAT(file("r.xml"), HasSubstr("interrupted"));
  EXPECT_THAT(file("r.html"), HasSubstr("interrupted"));
  EXPECT_EQ(survivors(), "0: ");
}

TEST_F(External, OneThatWontStartIsBadUsage) {
  write_cases({{"a", 0}});
  EXPECT_THAT(
      optruth("check c.yaml --backend exec:./none"),
      AllOf(StartsWith("2: the back end 'exec:./none' won't start"), HasSubstr("not found")));
  EXPECT_THAT(optruth("check c.yaml --backend 'exec:sleep 60' --start-timeout 0.2"),
              HasSubstr("no first line in 0.2 s"));
  EXPECT_THAT(check("", R"({"protocol": 2})"),
              AllOf(StartsWith("2: "), HasSubstr("it speaks protocol 2")));
  EXPECT_THAT(check("", R"({"dtypes": ["f33"]})"),
              AllOf(StartsWith("2: "), HasSubstr("did you mean 'f32'")));
  EXPECT_THAT(check("", R"({"ops": ["reverse", "scater"]})"), HasSubstr("did you mean 'scatter'"));
  EXPECT_THAT(check("", R"({"validate": true})"),
              AllOf(StartsWith("0: "), HasSubstr("did you mean 'validates'")));
}

TEST_F(External, AMissingPackageIsNamed) {
  scratch.write("python", "#!/bin/sh\nexec python3 -S \"$@\"");
  EXPECT_THAT(
      shell(
          R"(chmod +x python; OPTRUTH_PYTHON=./python "$OPTRUTH" check --filter 'tuple/*' --backend xla)"),
      AllOf(StartsWith("2: "), ContainsRegex("pip install .*jax")));
}

TEST_F(External, AnAccumulatorIsSentOnlyToABackEndThatKnowsOfIt) {
  const std::string inputs =
      "inputs: [{dtype: f16, shape: [2], fill: 1}, {dtype: f16, shape: [], data: 0}]";
  const std::string plain = "op: reduce, attrs: {dimensions: [0]}, " + inputs;
  const std::string widened = "op: reduce, attrs: {dimensions: [0], accumulate_in: f32}, " + inputs;
  EXPECT_THAT(offer("{}", plain),
              AllOf(HasSubstr(R"("op":"reduce")"), Not(HasSubstr("accumulate_in"))));
  EXPECT_THAT(offer("{}", widened), HasSubstr("does not declare the attribute accumulate_in"));
  EXPECT_THAT(offer(R"({"attributes": ["accumulate_in"]})", widened),
              HasSubstr(R"("accumulate_in":"f32")"));
  EXPECT_THAT(offer(R"({"reads": ["op", "hlo"]})", widened),
              AllOf(HasSubstr("convert("), Not(HasSubstr(R"("op")"))));
}

TEST_F(External, DeclarationsDecideWhatIsSent) {
  const std::string gather =
      "op: dynamic_slice, attrs: {slice_sizes: [2]}, inputs: [{dtype: u8, shape: [2], fill: 0}, "
      "{dtype: s8, shape: [], data: 1}]";
  EXPECT_EQ(
      offer(R"({"dtypes": ["u8"], "index_dtypes": ["s8"]})", gather),
      R"({"attrs":{"slice_sizes":[2]},"id":1,"op":"dynamic_slice","inputs":[{"dtype":"u8","shape":[2],"data":"AAA="},{"dtype":"s8","shape":[],"data":"AQ=="}]})"
      "\n");
  EXPECT_THAT(offer(R"({"dtypes": ["u8"]})", gather),
              AllOf(StartsWith("withheld 2: "), HasSubstr("indices of s8")));
  EXPECT_THAT(offer(R"({"dtypes": ["s8"]})", gather), HasSubstr("does not declare u8"));
  EXPECT_THAT(offer(R"({"ops": ["slice"]})", gather),
              HasSubstr("does not declare the op dynamic_slice"));
  EXPECT_THAT(offer(R"({"in_range_indices_only": true})", gather), StartsWith("withheld"));
  EXPECT_THAT(offer(R"({"in_range_indices_only": true})",
                    "op: scatter, attrs: {inserted_window_dims: [0], index_vector_dim: 0}, inputs: "
                    "[{dtype: u8, shape: [0], data: []}, {dtype: s8, shape: [0], data: []}, "
                    "{dtype: u8, shape: [], data: 0}]"),
              HasSubstr("an index is out of range"));
  EXPECT_THAT(offer(R"({"reads": ["hlo", "stablehlo"]})", gather),
              AllOf(HasSubstr("dynamic-slice("), HasSubstr("stablehlo.dynamic_slice"),
                    Not(HasSubstr(R"("op")"))));

  const std::string invalid =
      "op: reverse, attrs: {dimensions: [3]}, inputs: [{dtype: u8, shape: [1], fill: 10}], "
      "expect_error: invalid";
  EXPECT_THAT(offer("{}", invalid), StartsWith("withheld"));
  EXPECT_THAT(check("", R"({"validates": true})"), HasSubstr("1 passed"));
  EXPECT_THAT(
      offer("{}",
            "hlo: 'e { x = u8[1] parameter(0) }', inputs: [{dtype: u8, shape: [1], fill: 0}]"),
      StartsWith("withheld"));
  EXPECT_THAT(offer("{}",
                    "op: reduce_window, attrs: {window_dimensions: [2], padding: same}, inputs: "
                    "[{dtype: u8, shape: [2], fill: 0}, {dtype: u8, shape: [], fill: 0}]"),
              AllOf(HasSubstr(R"("padding":[[0,1]])"), HasSubstr(R"("window_strides":[1])")));
}

TEST_F(External, RepeatFindsWhatComesAndGoes) {
  write_cases({{"race", 9}});
  EXPECT_THAT(check(""), StartsWith("0: "));
  EXPECT_THAT(check("--repeat 5"), AllOf(StartsWith("1: FAIL race"), HasSubstr("on run 3 of 5")));
}

TEST_F(External, JobsAndShardsCoverEachCaseOnce) {
  write_cases({{"a", 7}, {"b", 0}, {"c", 7}, {"d", 0}, {"e", 7}});
  const std::string alone = check("");
  EXPECT_EQ(check("--jobs 3"), alone);
  EXPECT_THAT(check("--shard 1/2"), HasSubstr("2 passed, 0 failed"));
  EXPECT_THAT(check("--shard 0/2"), HasSubstr("0 passed, 3 failed"));
  EXPECT_THAT(check("--shard 2/2"), HasSubstr("0 passed, 3 failed"));
  EXPECT_THAT(check("--shard 3/2"), StartsWith("2: "));
}

TEST_F(External, ExpectationsAreWrittenMetAndKeptCurrent) {
  write_cases({{"a[0]*", 7}, {"a0", 0}, {"b", 8}});
  EXPECT_THAT(check("--write-expectations e.yaml"), StartsWith("1: "));
  EXPECT_THAT(check("--expectations e.yaml"), StartsWith("0: Expectations: 2 met"));

  const std::string head =
      "format: 1\nexpectations:\n- {cases: b, verdict: error, reason: 'mine: #1'}\n- {cases: 'a*', "
      "reason: old, verdict: ";
  scratch.write("e.yaml", head + "fail, flaky: true}");
  EXPECT_THAT(check("--expectations e.yaml"), StartsWith("0: "));
  scratch.write("e.yaml", head + "crash, flaky: true}");
  EXPECT_THAT(check("--expectations e.yaml"), StartsWith("1: FAIL a[0]*"));
  scratch.write("e.yaml", head + "fail}");
  EXPECT_THAT(check("--expectations e.yaml"), StartsWith("1: UNEXPECTED PASS a0"));
  check("--write-expectations e.yaml --filter a0");
  EXPECT_THAT(file("e.yaml"), AllOf(HasSubstr("mine: #1"), HasSubstr("old")));
  EXPECT_THAT(check("--expectations e.yaml"), StartsWith("0: "));
  scratch.write("e.yaml", head + "fial}");
  EXPECT_THAT(check("--expectations e.yaml"), StartsWith("2: e.yaml:4:39: unknown verdict 'fial'"));
}

TEST_F(External, FailOnNamesWhatFailsTheRun) {
  write_cases({{"a", 0}, {"b", 8}});
  EXPECT_THAT(check("--fail-on fail,crash"), StartsWith("0: "));
  EXPECT_THAT(check("--fail-on undecided"), StartsWith("1: "));
  EXPECT_THAT(check("--filter a --fail-on unsupported", R"({"ops": []})"),
              StartsWith("1: UNSUPPORTED a"));
}

TEST_F(External, OutsideTextStaysTextInReports) {
  write_cases({{"<b>&name", 7}, {"crash", 1}, {"error", 8}, {"fine", 0}});
  check("--junit r.xml --html r.html --json r.json", R"({"name": "<i>"})");
  EXPECT_EQ(shell(R"sh(python3 -c "import json, xml.etree.ElementTree as x
json.load(open('r.json')); suite = x.parse('r.xml').find('testsuite')
print(*(suite.get(k) for k in ('name', 'tests', 'failures', 'errors')), suite[0].get('name'), '<script>' in suite[1][0].text)")sh"),
            "0: optruth: <i> 4 1 2 <b>&name True\n");
  EXPECT_THAT(file("r.html"),
              AllOf(Not(HasSubstr("<script")), Not(HasSubstr("<i>")), Not(HasSubstr("\x01")),
                    HasSubstr("&lt;b&gt;&amp;name"),
                    HasSubstr(R"(<td class="wrong">99</td><td class="wrong">7</td>)")));
}

TEST_F(External, TheCppExamplePasses) {
  EXPECT_THAT(
      shell(R"sh("$OPTRUTH" check --backend "exec:'$(dirname "$OPTRUTH")/example_backend'")sh"),
      AllOf(StartsWith("0: "), ContainsRegex("[1-9][0-9] passed, 0 failed")));
}

}  // namespace

}  // namespace optruth
