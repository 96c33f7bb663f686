#include "tests/support/cli.h"
#include "interpreter/formats/npy/npy.h"

namespace optruth {
namespace {

class Cli : public CliTest {
 protected:
  void write_program() const {
    scratch.write("p.hlo", R"(ENTRY e {
      x = bf16[2] parameter(0)
      y = bf16[2] add(x, x)
      z = bf16[4] concatenate(x, y), dimensions={0}
      ROOT t = tuple(z, x)
    })");
    scratch.write("x.npy", encode_npy(tensor("bf16[2]", "{1.5, -0}")));
  }
};

TEST_F(Cli, RunPrintsOrSavesResults) {
  write_program();
  EXPECT_EQ(optruth("run p.hlo --input x.npy"), "0: bf16[4] [1.5, -0, 3, -0]\nbf16[2] [1.5, -0]\n");
  EXPECT_THAT(optruth("run --input x.npy p.hlo --backend cpu --output out/new"), StartsWith("0: "));
  EXPECT_EQ(decode_npy(file("out/new/0.npy"), DType::bf16), tensor("bf16[4]", "{1.5, -0, 3, -0}"));
  EXPECT_EQ(file("out/new/1.npy"), file("x.npy"));
}

TEST_F(Cli, BadUsageOrInputExitsWithTwo) {
  write_program();
  EXPECT_EQ(optruth("run p.hlo"),
            "2: p.hlo: the program takes (bf16[2]), but the inputs are () [program.input-types]\n");
  EXPECT_EQ(optruth("run none.hlo"), "2: none.hlo: cannot read: No such file or directory\n");
  EXPECT_EQ(optruth("run ."), "2: .: cannot read: Is a directory\n");
  EXPECT_EQ(optruth("run p.hlo --input p.hlo"), "2: p.hlo: this is not a .npy file\n");
  EXPECT_THAT(optruth("run p.hlo --input x.npy --max-tensor-bytes 7"),
              HasSubstr("past the tensor limit of 7"));
  EXPECT_THAT(optruth("run p.hlo --input x.npy >/dev/full"), StartsWith("2: cannot write"));
  EXPECT_THAT(optruth("check --backend cpuu"),
              StartsWith("2: unknown back end 'cpuu'; did you mean 'cpu'?"));
  EXPECT_THAT(optruth("check --filter nothing"), StartsWith("2: no case's name matches"));
  EXPECT_THAT(optruth("check --filter 'tuple/*' --json /dev/full"),
              AllOf(StartsWith("2: "), HasSubstr("No space left")));
  for (const char* arguments : {"", "check --jsno x", "frobnicate", "check none.yaml", "check ."}) {
    EXPECT_THAT(optruth(arguments), StartsWith("2: ")) << arguments;
  }
}

TEST_F(Cli, AnIllegalAddressOnTheDeviceCostsOneCase) {
  scratch.write("cases.yaml", R"(format: 1
cases:
  - {name: before, op: reverse, attrs: {dimensions: [0]}, inputs: [{dtype: s32, shape: [2], data: [1, 2]}]}
  - {name: planted, op: reverse, attrs: {dimensions: [0]}, inputs: [{dtype: s32, shape: [3], data: [1, 2, 3]}]}
  - {name: after, op: reverse, attrs: {dimensions: [0]}, inputs: [{dtype: s32, shape: [2], data: [1, 2]}]}
)");
  EXPECT_THAT(
      shell(R"(OPTRUTH_CUDA_PLANT_FAULT='s32[3]' "$OPTRUTH" check cases.yaml --backend cuda-host)"),
      AllOf(StartsWith("1: "), HasSubstr("illegal memory access"), HasSubstr("2 pass"),
            HasSubstr("1 error")));
}

TEST_F(Cli, CudaWithoutADeviceSaysWhy) {
  write_program();
  EXPECT_THAT(shell(R"(CUDA_VISIBLE_DEVICES= "$OPTRUTH" check --backend cuda)"),
              AllOf(StartsWith("2: "), testing::ContainsRegex("no (usable )?CUDA")));
  EXPECT_EQ(optruth("run p.hlo --input x.npy --backend cuda-host"),
            optruth("run p.hlo --input x.npy --backend cpu"));
}

TEST_F(Cli, CheckFindsTheBundledSuiteFromAnyFolder) {
  EXPECT_THAT(optruth("check --filter 'concatenate/*'"),
              AllOf(StartsWith("0: "), HasSubstr(" passed, 0 failed")));
}

TEST_F(Cli, CheckReportsVerdictsAndWhatTheInterpreterRan) {
  scratch.write("c.yaml", R"(format: 1
cases:
- {name: 'right "one"', op: bitcast_convert, attrs: {dtype: s8}, inputs: [&x {dtype: s8, shape: [], data: 1}], expect: [*x]}
- {name: wrong, op: tuple, inputs: [*x], expect: []}
- {name: unknown, hlo: "e { x = f32[] constant(1) y = f32[] all-to-all(x) }"})");
  EXPECT_THAT(
      optruth("check c.yaml --json r.json"),
      AllOf(StartsWith("1: FAIL wrong (c.yaml:4)"), HasSubstr("has no fast path: bitcast_convert."),
            HasSubstr("cpu: 1 passed, 1 failed, 1 unsupported")));
  EXPECT_THAT(file("r.json"),
              AllOf(HasSubstr(R"("name": "right \"one\"")"), HasSubstr(R"("pass": 1,)"),
                    HasSubstr(R"("timeout": 0,)"), HasSubstr(R"("exact": 1,)"),
                    HasSubstr(R"("detail": "the interpreter ran: bitcast_convert")")));
  EXPECT_THAT(optruth("check c.yaml --filter unknown"), StartsWith("2: UNSUPPORTED unknown"));
}

TEST_F(Cli, CheckTakesStableHloTestFiles) {
  const std::string start = "func.func @t() {\n%x = stablehlo.iota dim = 0 : tensor<2xi8>\n";
  scratch.write(
      "t.mlir",
      start + "check.expect_eq_const %x, dense<[0, 1]> : tensor<2xi8>\nreturn }\r\n// -----\r\n" +
          start +
          "check.expect_eq_const %x, dense<0> : tensor<2xi8>\nreturn }\n// -----\n// Nothing.\n");
  EXPECT_THAT(
      optruth("check t.mlir"),
      AllOf(StartsWith("1: FAIL t.mlir#2"),
            HasSubstr("t.mlir:8:1: the assertion fails at [1] of s8[2]: expected 0, actual 1"),
            HasSubstr("1 passed, 1 failed")));
}

TEST_F(Cli, ExportedCasesRunAndStayInTheirFolder) {
  scratch.write("c.yaml", R"(format: 1
cases:
- {name: ../up, op: nd4j.stack, inputs: [&x {dtype: s8, shape: [2], iota: 1}, *x]})");
  for (const std::string format : {"hlo", "stablehlo"}) {
    ASSERT_THAT(optruth("export c.yaml --output out --format " + format),
                StartsWith("0: Exported 1 of 1"));
    EXPECT_EQ(
        optruth(fmt::format(
            "run out/_/up/program.{} --input out/_/up/inputs/0.npy --input out/_/up/inputs/1.npy",
            format == "hlo" ? "hlo" : "mlir")),
        "0: s8[2,2] [[1, 2], [1, 2]]\n");
    EXPECT_EQ(decode_npy(file("out/_/up/results/0.npy")), tensor("s8[2,2]", "{{1, 2}, {1, 2}}"));
  }
}

TEST_F(Cli, OpsListsAndShows) {
  EXPECT_THAT(optruth("ops"), testing::ContainsRegex(
                                  "\nselect_and_scatter +[1-9][0-9]+ +[1-9][0-9]+ +cpu, cuda\n"));
  EXPECT_THAT(optruth("ops scatter"), AllOf(HasSubstr("combiner = replace"),
                                            HasSubstr("[scatter.window-fits] constraint")));
}

}  // namespace
}  // namespace optruth
