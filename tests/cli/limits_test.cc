// Input past each limit, under a memory cap of 2 GiB. The refusal names the limit.
#include "tests/support/cli.h"

namespace optruth {
namespace {

class PastALimit : public CliTest {
 protected:
  void expect_refusal(const std::string& arguments, const std::string& words) const {
    EXPECT_THAT(shell(R"(ulimit -v 2097152; "$OPTRUTH" )" + arguments).substr(0, 4000),
                AllOf(testing::ContainsRegex("^[12]: "), HasSubstr(words)));
  }
  void expect_case_refused(const std::string& inputs, const std::string& words,
                           const std::string& anchors = "[]") const {
    scratch.write("c.yaml", "format: 1\nanchors: " + anchors +
                                "\ncases: [{name: c, op: tuple, inputs: [" + inputs + "]}]");
    expect_refusal("check c.yaml", words);
  }
  void expect_program_refused(const std::string& text, const std::string& words,
                              const std::string& flags = "") const {
    scratch.write("p.txt", text);
    expect_refusal("run p.txt " + flags, words);
  }
  void expect_reply_refused(const std::string& line, const std::string& words) const {
    scratch.write("lines", R"({"protocol": 1, "name": "b", "reads": ["op"]})"
                           "\n" +
                               line + "\n");
    expect_refusal("check --filter scatter/negative-row-is-skipped --backend 'exec:cat lines -'",
                   words);
  }

  static std::string times(int count, const std::string& text) {
    std::string repeated;
    for (int i = 0; i < count; ++i) repeated += text;
    return repeated;
  }
  // Its body runs `rounds` times on f32[1000].
  static std::string loop(int rounds, const std::string& body) {
    return fmt::format(R"(
      sum {{ a = f32[] parameter(0)  b = f32[] parameter(1)  ROOT c = f32[] add(a, b) }}
      less {{ a = f32[] parameter(0)  b = f32[] parameter(1)  ROOT c = pred[] compare(a, b), direction=LT }}
      test {{ s = (s32[], f32[1000]) parameter(0)  i = s32[] get-tuple-element(s), index=0
        n = s32[] constant({})  ROOT c = pred[] compare(i, n), direction=LT }}
      body {{ s = (s32[], f32[1000]) parameter(0)  i = s32[] get-tuple-element(s), index=0
        x = f32[1000] get-tuple-element(s), index=1
        zero = f32[] constant(0)  one = s32[] constant(1)  j = s32[] add(i, one)
        y = f32[1000] {}
        ROOT t = (s32[], f32[1000]) tuple(j, y) }}
      ENTRY e {{ i = s32[] constant(0)  x = f32[1000] iota(), iota_dimension=0
        s = (s32[], f32[1000]) tuple(i, x)
        ROOT w = (s32[], f32[1000]) while(s), condition=test, body=body }})",
                       rounds, body);
  }

  const std::string brackets = std::string(100'000, '[');
};

TEST_F(PastALimit, SizeAndRank) {
  expect_case_refused("{dtype: f32, shape: [10000000000000], fill: 0}", "--max-tensor-bytes");
  expect_case_refused("{dtype: f32, shape: [4294967296, 4294967296], fill: 0}", "limit of 2^60");
  expect_case_refused("{dtype: f32, shape: [" + times(33, "1,") + "], fill: 0}",
                      "rank limit of 32");
  ASSERT_THAT(shell("truncate -s 5G sparse.npy"), StartsWith("0: "));
  expect_case_refused("{file: sparse.npy}", "--max-tensor-bytes");
}

TEST_F(PastALimit, Nesting) {
  expect_case_refused(brackets + times(100'000, "]"), "nesting limit of 100");
  expect_program_refused("ENTRY e { ROOT c = " + times(100'000, "(") + "f32[]" +
                             times(100'000, ")") + " parameter(0) }",
                         "limit");
  expect_program_refused("module { func.func @main() { %0 = stablehlo.constant dense<" + brackets +
                             times(100'000, "]") + "> : tensor<f32>\n return } }",
                         "limit");
  expect_reply_refused(R"({"id": 1, "outputs": )" + brackets, "nesting limit of 100");
}

TEST_F(PastALimit, ALineOfManyValues) {
  expect_reply_refused(R"({"id": 1, "outputs": [)" + times(9'000'000, "{},") + "{}]}",
                       "values in a line");
}

TEST_F(PastALimit, ReportsToMerge) {
  const std::string start = R"({"format": 1, "backend": {"name": "b"}, "cases": [], "more": )";
  scratch.write("deep.json", start + brackets);
  expect_refusal("merge deep.json", "nesting limit of 100");
  // Each is within the limit alone.
  for (const char* name : {"a.json", "b.json"})
    scratch.write(name, start + "[" + times(1'300'000, R"({"a":1},)") + "0]}");
  expect_refusal("merge a.json b.json", "values in the reports of one merge");
  ASSERT_THAT(shell("truncate -s 5G sparse.json"), StartsWith("0: "));
  expect_refusal("merge sparse.json", "past the limit");
}

TEST_F(PastALimit, TheWorkOfProductsAndTransforms) {
  const auto on_ones = [](const std::string& type, const std::string& root) {
    return fmt::format(
        "ENTRY e {{ one = {}[] constant({}) x = {} broadcast(one), dimensions={{}} ROOT y = {} }}",
        type.substr(0, 3), type[0] == 'c' ? "(1, 0)" : "1", type, root);
  };
  for (const std::string& text :
       {on_ones("f32[2000,2000]",
                "f32[2000,2000] dot(x, x), lhs_contracting_dims={1}, rhs_contracting_dims={0}"),
        on_ones("f32[2000,2000,1]",
                "f32[2000,2000,1] convolution(x, x), window={size=1}, dim_labels=bf0_oi0->bf0"),
        on_ones("f32[2000,2000]", "f32[2000,2000] cholesky(x), lower=true"),
        on_ones("f32[2000,2000]",
                "f32[2000,2000] triangular-solve(x, x), left_side=true, lower=true"),
        on_ones("c64[1000003]", "c64[1000003] fft(x), fft_type=FFT, fft_length={1000003}")})
    expect_program_refused(text, "--max-steps", "--max-steps 10000");
  expect_program_refused(
      on_ones("f32[100000,1]",
              "f32[100000,100000] dot(x, x), lhs_contracting_dims={1}, rhs_contracting_dims={1}"),
      "--max-tensor-bytes");
}

TEST_F(PastALimit, AnArchiveThatUnpacksToTooMuch) {
  scratch.write("p.hlo", "ENTRY e { ROOT x = u8[1] parameter(0) }");
  ASSERT_THAT(shell("truncate -s 50M x.npy && python3 -m zipfile -c x.npz x.npy"),
              StartsWith("0: "));
  expect_refusal("run p.hlo --inputs x.npz --max-tensor-bytes 1MiB", "--max-tensor-bytes");
}

TEST_F(PastALimit, AliasesThatMultiply) {
  std::string anchors = "[&a0 [1, 1, 1, 1, 1, 1, 1, 1, 1, 1]";
  for (int i = 1; i < 9; ++i)
    anchors += fmt::format(", &a{} [{}]", i, times(10, fmt::format("*a{}, ", i - 1)));
  expect_case_refused("{dtype: u8, shape: [" + times(9, "10,") + "], data: *a8}", "aliases",
                      anchors + "]");
  // No one use is large.
  scratch.write("c.yaml", "format: 1\nanchors: [&long " + times(1 << 20, "x") +
                              "]\ncases: [{name: c, op: tuple, rules: [" + times(5000, "*long, ") +
                              "]}]");
  expect_refusal("check c.yaml", "aliases");
}

TEST_F(PastALimit, CallsThatRecurseOrBranchOut) {
  expect_program_refused("func.func @main() { func.call @main() : () -> ()\n return }",
                         "calls itself");
  std::string text = "c0 { x = f32[10000] parameter(0)  ROOT y = f32[10000] add(x, x) }\n";
  for (int i = 1; i <= 10; ++i) {
    text += fmt::format(
        "c{0} {{ x = f32[10000] parameter(0)  y = f32[10000] call(x), to_apply=c{1}\n"
        "ROOT z = f32[10000] call(y), to_apply=c{1} }}\n",
        i, i - 1);
  }
  text +=
      "ENTRY e { x = f32[10000] iota(), iota_dimension=0\n ROOT y = f32[10000] call(x), "
      "to_apply=c10 }";
  expect_program_refused(text, "--max-steps", "--max-steps 100000");
}

TEST_F(PastALimit, StepsCountTheWorkOfWindowsAndSorts) {
  scratch.write("light.hlo", loop(100, "add(x, x)"));
  EXPECT_THAT(optruth("run light.hlo --max-steps 20000"), StartsWith("0: "));
  for (const char* body : {"sort(x), dimensions={0}, to_apply=less",
                           "reduce-window(x, zero), window={size=21 pad=10_10}, to_apply=sum"}) {
    expect_program_refused(loop(100, body), "--max-steps", "--max-steps 20000");
    EXPECT_THAT(optruth("run p.txt"), StartsWith("0: "));
  }
}

}  // namespace
}  // namespace optruth
