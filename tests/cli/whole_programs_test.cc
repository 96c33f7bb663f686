// Programs as models have them: with ops that optruth does not know, and with long loops.
#include "conformance/runner/runner.h"
#include "tests/support/cli.h"
#include "tests/support/variant_backend.h"

namespace optruth {
namespace {

class WholePrograms : public CliTest {
 protected:
  // A back end that notes the text that it gets, and answers with the s32 7.
  std::string on_noting_backend(const std::string& arguments) const {
    scratch.write("noting.py", R"(import json, sys
print(json.dumps({"protocol": 1, "name": "noting", "reads": ["stablehlo"]}), flush=True)
for request in map(json.loads, sys.stdin):
    open("sent", "w").write(request["stablehlo"])
    seven = {"dtype": "s32", "shape": [], "data": "BwAAAA=="}
    print(json.dumps({"id": request["id"], "outputs": [seven]}), flush=True)
)");
    return optruth(arguments + " --backend 'exec:python3 noting.py'");
  }

  static std::string returning(const std::string& value) {
    return "func.func @main() -> tensor<i32> { %known = stablehlo.constant dense<7> : tensor<i32> "
           "%unknown = stablehlo.custom_call @mine(%known) : (tensor<i32>) -> tensor<i32> return " +
           value + " : tensor<i32> }";
  }
};

TEST_F(WholePrograms, AnUnknownOpThatNoResultNeedsIsLeftOutAloud) {
  scratch.write("p.mlir", returning("%known"));
  EXPECT_THAT(optruth("run p.mlir"),
              AllOf(StartsWith("0: "), HasSubstr("s32[] 7"),
                    HasSubstr("left out, since no result needs it: stablehlo.custom_call @mine")));
  scratch.write("c.yaml",
                "format: 1\ncases: [{name: c, stablehlo: '" + returning("%known") + "'}]");
  EXPECT_EQ(on_noting_backend("check c.yaml"),
            "0: Left out of 1 case, since no result needs it: stablehlo.custom_call "
            "@mine.\nnoting: 1 passed, 0 failed\n");
  EXPECT_THAT(file("sent"), Not(HasSubstr("@mine")));
}

TEST_F(WholePrograms, AnOpThatIsLeftOutMayBeTheInvalidOne) {
  scratch.write("c.yaml", "format: 1\ncases: [{name: c, expect_error: invalid, stablehlo: '" +
                              returning("%known") + "'}]");
  EXPECT_THAT(optruth("check c.yaml"), HasSubstr("0 failed, 1 unsupported"));
}

TEST_F(WholePrograms, RunSendsWhatOnlyOptruthCannotEvaluate) {
  scratch.write("p.mlir", returning("%unknown"));
  EXPECT_THAT(optruth("run p.mlir"),
              AllOf(StartsWith("2: "), HasSubstr("unsupported: stablehlo.custom_call @mine")));
  EXPECT_EQ(on_noting_backend("run p.mlir"), "0: s32[] 7\n");
  EXPECT_EQ(file("sent"), returning("%unknown"));
  EXPECT_THAT(on_noting_backend("check p.mlir"),
              AllOf(StartsWith("2: "), HasSubstr("1 unsupported")));
}

TEST_F(WholePrograms, ExtractFindsAnOpBehindAForeignOne) {
  scratch.write("p.mlir", R"(func.func @main(%v: tensor<6xf32>) -> tensor<2x3xf32> {
    %m = tensor.expand_shape %v [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
    %r = stablehlo.reverse %m, dims = [1] : tensor<2x3xf32>
    return %r : tensor<2x3xf32> })");
  EXPECT_EQ(optruth("run p.mlir"), "2: p.mlir:2:10: unsupported: tensor.expand_shape\n");
  EXPECT_THAT(optruth("extract p.mlir --out cases"), HasSubstr("1 reverse"));
  EXPECT_THAT(file("cases/p.yaml"), HasSubstr("shape: [2, 3]"));
}

TEST_F(WholePrograms, AnAttributeOfAnotherPassIsPassedOver) {
  scratch.write("p.mlir", R"(sdy.mesh @grid = <["rows"=2]>
    func.func @main() -> tensor<1xi32> {
    %a = stablehlo.constant dense<[4, 5]> : tensor<2xi32>
    %s = "stablehlo.slice"(%a) {start_indices = array<i64: 1>, limit_indices = array<i64: 2>,
        strides = array<i64: 1>, start_hint = 3 : i64} : (tensor<2xi32>) -> tensor<1xi32>
    return %s : tensor<1xi32> })");
  EXPECT_EQ(optruth("run p.mlir"), "0: s32[1] [5]\n");
}

// Each iteration writes 1 + 1 into one element. Work for the whole buffer in each iteration would
// pass the step limit.
const char* const kLongScan = R"(
  more { s = (s32[], f32[200000]) parameter(0)  i = s32[] get-tuple-element(s), index=0
    n = s32[] constant(1500)  ROOT c = pred[] compare(i, n), direction=LT }
  step { s = (s32[], f32[200000]) parameter(0)  i = s32[] get-tuple-element(s), index=0
    all = f32[200000] get-tuple-element(s), index=1  one = f32[1] constant({1})
    two = f32[1] add(one, one)  written = f32[200000] dynamic-update-slice(all, two, i)
    stride = s32[] constant(1)  next = s32[] add(i, stride)  ROOT t = tuple(next, written) }
  ENTRY e { i = s32[] constant(0)  zero = f32[] constant(0)
    all = f32[200000] broadcast(zero), dimensions={}  s = tuple(i, all)
    done = (s32[], f32[200000]) while(s), condition=more, body=step
    ROOT r = f32[200000] get-tuple-element(done), index=1 })";

TEST_F(WholePrograms, OneWrongElementOfALongScanFails) {
  Case test;
  test.subject = ProgramText{kLongScan, {}};
  for (const std::int64_t wrong : {-1, 700, 150'000}) {
    VariantBackend backend([wrong](const AnyOp& op, Invocation call) -> std::optional<Tensors> {
      const bool is_last = op.is<DynamicUpdateSlice>() && call.inputs[2].at(0).bits == 1499;
      if (!is_last || wrong < 0) return std::nullopt;
      Tensors results = invoke(op, std::move(call));
      results[0].set(wrong, tensor("f32[]", "3").at(0));
      return results;
    });
    const Outcome outcome = run_case(test, backend);
    EXPECT_EQ(outcome.verdict, wrong < 0 ? Verdict::pass : Verdict::fail) << outcome.detail;
  }
}

TEST_F(WholePrograms, ExplainNamesTheIterationOfALongScan) {
  std::string text = kLongScan;
  std::ranges::replace(text, '\n', ' ');
  scratch.write("c.yaml", "format: 1\ncases: [{name: c, hlo: '" + text + "'}]");
  EXPECT_THAT(optruth("explain c.yaml --at 700"),
              AllOf(StartsWith("0: "), HasSubstr("%written"), HasSubstr("in iteration 700"),
                    HasSubstr("add %two")));
}

}  // namespace
}  // namespace optruth
