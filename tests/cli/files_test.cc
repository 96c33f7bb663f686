// Nothing that a user wrote, or that a run found, is lost without a word.
#include <map>

#include "interpreter/formats/npy/npy.h"
#include "tests/support/cli.h"

namespace optruth {
namespace {

class Files : public CliTest {
 protected:
  static std::string a_case(const std::string& name, const std::string& more = "") {
    return "- name: " + name + "\n  op: tuple\n  inputs: []\n" + more;
  }
  void write_failing_backend() const {
    scratch.write(
        "b.sh",
        R"(echo '{"protocol": 1, "name": "b", "reads": ["op", "later"], "dtypes": ["f32", "f128"]}'
      i=0; while read -r line; do i=$((i + 1)); echo "{\"id\": $i, \"error\": \"no\"}"; done)");
  }
  const std::string top = "format: 1\ncases:\n";
};

TEST_F(Files, AnOpenQuoteDoesNotSwallowLaterCases) {
  for (const char* quote : {"\"", "'"}) {
    scratch.write("c.yaml",
                  top + a_case("a", fmt::format("  notes: {}open\n", quote)) + a_case("b"));
    EXPECT_THAT(optruth("check c.yaml"),
                StartsWith("2: c.yaml:6:10: this is not YAML: this quote is never closed"));
  }
}

TEST_F(Files, CommonSlipsAreNamed) {
  scratch.write("tab.yaml", top + "- name: a\n\top: tuple\n");
  EXPECT_THAT(optruth("check tab.yaml"),
              AllOf(StartsWith("2: tab.yaml:4:"), HasSubstr("indented with a tab")));
  scratch.write("model.hlo", "HloModule m\n");
  EXPECT_THAT(optruth("check model.hlo"),
              AllOf(StartsWith("2: model.hlo: "), HasSubstr("optruth extract")));
}

TEST_F(Files, ABadDocumentOrEntryDoesNotStopTheOthers) {
  scratch.write("one.yaml", "format: 9\n---\n" + top + a_case("a"));
  scratch.write("TWO.YAML", top + a_case("b"));
  EXPECT_THAT(shell(R"(ln -s loop loop; ln -s loop.yaml loop.yaml; "$OPTRUTH" check .)"),
              AllOf(StartsWith("2: "), HasSubstr("format 9 is unknown"),
                    HasSubstr("loop.yaml: cannot read"), HasSubstr("2 passed")));
}

TEST_F(Files, AConstantWithTwoValuesIsRefused) {
  scratch.write("p.mlir", R"(func.func @main() -> tensor<i8> {
    %0 = "stablehlo.constant"() {value = dense<1> : tensor<i8>, value = dense<2> : tensor<i8>} : () -> tensor<i8>
    return %0 : tensor<i8> })");
  EXPECT_THAT(optruth("run p.mlir"),
              AllOf(StartsWith("2: p.mlir:2:"), HasSubstr("value is given twice")));
}

TEST_F(Files, AReportThatDoesNotFitLeavesTheOldOne) {
  for (const char* path : {"real.json", "link.json"}) {
    scratch.write("real.json", "old");
    EXPECT_THAT(shell(fmt::format(R"(ln -sf real.json link.json; trap '' XFSZ; ulimit -f 2
                                     "$OPTRUTH" check --filter 'pad/*' --json {})",
                                  path)),
                AllOf(StartsWith("2: "), HasSubstr("cannot write")));
    EXPECT_EQ(file("real.json"), "old");
  }
  EXPECT_THAT(shell(R"("$OPTRUTH" check --filter 'pad/*' --json link.json && test -L link.json)"),
              StartsWith("0: "));
  EXPECT_THAT(file("real.json"), StartsWith("{"));
}

TEST_F(Files, AnUnwritablePathIsRefusedBeforeTheBackEndStarts) {
  scratch.write("plain", "");
  for (const std::string arguments :
       {"check --html plain/r", "check --json .", "check --json r --junit ./r",
        "fuzz --json plain/r", "fuzz --out plain"}) {
    EXPECT_THAT(optruth(arguments + " --backend 'exec:touch started'"), StartsWith("2: "))
        << arguments;
    EXPECT_FALSE(std::filesystem::exists(scratch.path() / "started")) << arguments;
  }
}

TEST_F(Files, NoOutputReplacesAnInput) {
  write_failing_backend();
  scratch.write("d/c.yaml", top + "- {name: a, op: tuple, inputs: [{file: x.npy}]}");
  scratch.write("d/x.npy", encode_npy(tensor("f32[]", "1")));
  scratch.write("e.yaml", "format: 1\nexpectations: []");
  scratch.write("p.yaml", "format: 1");
  const std::string sums = "cat d/* e.yaml p.yaml b.sh | cksum";
  const std::string before = shell("ln -s d/c.yaml link; " + sums);
  for (const std::string arguments :
       {"check d/c.yaml --json d/c.yaml", "check d --html link", "check d --junit d/x.npy",
        "check d --write-expectations d/c.yaml", "check d --expectations e.yaml --json e.yaml",
        "check d --profile p.yaml --json p.yaml", "fuzz --known d --json d/c.yaml",
        "fuzz --backend 'exec:sh b.sh' --json b.sh", "profile --backend 'exec:sh b.sh' --out b.sh"})
    EXPECT_THAT(optruth(arguments), AllOf(StartsWith("2: "), HasSubstr("is an input")))
        << arguments;
  EXPECT_EQ(shell(sums), before);
}

TEST_F(Files, AnEarlierRunLeavesNoStaleResults) {
  scratch.write("three.hlo", "e { x = s8[] constant(1) ROOT t = tuple(x, x, x) }");
  scratch.write("one.hlo", "e { x = s8[] parameter(0) ROOT y = s8[] negate(x) }");
  scratch.write("out/notes.txt", "mine");
  optruth("run three.hlo --output out");
  EXPECT_THAT(optruth("run one.hlo --input out/1.npy --output out"), StartsWith("0: "));
  EXPECT_EQ(shell("ls out"), "0: 0.npy\n1.npy.old\nnotes.txt\n");
  for (const char* inputs :
       {"[&x {dtype: s8, shape: [], data: 1}, *x]", "[{dtype: s8, shape: [], data: 1}]"}) {
    scratch.write("c.yaml", top + "- {name: a, op: tuple, inputs: " + inputs + "}");
    optruth("export c.yaml --output exported");
  }
  EXPECT_EQ(shell("cd exported/a; ls */*"), "0: inputs/0.npy\nresults/0.npy\n");
}

TEST_F(Files, NoCommandPrintsAControlCharacter) {
  scratch.write(
      "c\033.yaml",
      top + R"(- {name: "a\e[2J", hlo: "e { x = f32[] constant(1) y = f32[] all-to-all(x) }"}
- {name: "b\e[2J", op: tuple, inputs: [{file: "\e.npy"}]}
- {name: "c\e[2J", op: tuple, inputs: []})");
  for (const char* arguments : {"export . --output out", "check .", "explain . 'a*'", "run c?.yaml",
                                "extract c?.yaml --out o"})
    EXPECT_THAT(optruth(arguments), AllOf(HasSubstr("\uFFFD"), Not(HasSubstr("\033"))))
        << arguments;
  EXPECT_EQ(shell("ls out"), "0: c_[2J\n");
}

TEST_F(Files, AFileOfTheWrongKindHasItsCauseNamed) {
  const std::string hlo = "HloModule m\nENTRY e { ROOT x = s8[] constant(1) }\n";
  const std::string mlir = "func.func @main() {\n return\n}\n";
  for (const std::string& text : {hlo, mlir}) {
    scratch.write("plain", text);
    scratch.write("fence", "It fails on this:\n```mlir\n" + text + "```\n");
    scratch.write("raw", "const char* text = R\"ir(\n" + text + ")ir\";\n");
    shell("gzip <plain >zipped; iconv -t UTF-16 <plain >wide; iconv -t UTF-16BE <plain >unmarked");
    for (const auto& [name, cause] :
         std::map<std::string, std::string>{{"fence", "fence:2:1: a Markdown fence"},
                                            {"raw", "a C++ raw string"},
                                            {"zipped", "gzip"},
                                            {"wide", "UTF-16"},
                                            {"unmarked", "UTF-16"}}) {
      for (const std::string command : {"run ", "extract --out o "})
        EXPECT_THAT(optruth(command + name), AllOf(StartsWith("2: "), HasSubstr(cause)));
    }
  }
  EXPECT_THAT(optruth("check zipped"), HasSubstr("gzip"));
  scratch.write("comment", "// From R\"(a test)\" and ```.\n" + mlir);
  EXPECT_EQ(optruth("run comment"), "0: ");
}

TEST_F(Files, AMistypedTypeIsAnInputError) {
  const auto checked = [&](const std::string& type) {
    scratch.write("t.stablehlo",
                  fmt::format("func.func @main(%x: {0}) -> {0} {{ return %x : {0} }}", type));
    return optruth("check t.stablehlo");
  };
  EXPECT_THAT(checked("tensor<2xf32>"), AllOf(StartsWith("0: "), HasSubstr("1 passed")));
  EXPECT_THAT(optruth("check ."), HasSubstr("holds no case files"));
  for (const auto& [type, words] :
       std::map<std::string, std::string>{{"tensor<2xF32>", "did you mean 'f32'?"},
                                          {"tensor<2xs32>", "StableHLO spells it 'i32'"},
                                          {"tensor<2xf33>", "unknown element type"},
                                          {"tensor<complex<F64>>", "did you mean 'f64'?"},
                                          {"tensor<f8e5m2>", "'f8E5M2'"},
                                          {"tensro<2xf32>", "did you mean 'tensor'?"}})
    EXPECT_THAT(checked(type),
                AllOf(StartsWith("2: "), HasSubstr(words), Not(HasSubstr("unsupported"))));
  for (const char* type :
       {"tensor<2xi3>", "tensor<2xtf32>", "tensor<2x!quant.uniform<i8:f32, 1.0>>"})
    EXPECT_THAT(checked(type), HasSubstr("1 unsupported"));
  scratch.write("p.hlo", "ENTRY e { ROOT x = F32[] constant(1) }");
  EXPECT_THAT(optruth("run p.hlo"), HasSubstr("did you mean 'f32'?"));
}

TEST_F(Files, AReplacedReportKeepsItsMode) {
  EXPECT_EQ(shell(R"(touch r.json; chmod 600 r.json
                     "$OPTRUTH" check --filter 'pad/*' --json r.json >/dev/null; stat -c %a r.json)"),
            "0: 600\n");
}

TEST_F(Files, AReadOnlyReportIsNotReplaced) {
  scratch.write("r.json", "old");
  // Root may write anything, unless it gives that up.
  EXPECT_THAT(
      shell(R"sh(chmod 444 r.json; [ "$(id -u)" != 0 ] || as="setpriv --bounding-set -dac_override"
                     $as "$OPTRUTH" check --filter 'pad/*' --json r.json)sh"),
      StartsWith("2: r.json: cannot write: Permission denied"));
  EXPECT_EQ(file("r.json"), "old");
}

TEST_F(Files, AnUnwritableOutputFolderIsOneError) {
  scratch.write("plain", "");
  EXPECT_EQ(optruth("export --output plain/out"), "2: plain/out: cannot write: Not a directory\n");
}

TEST_F(Files, TooLittleNestedDataIsNotBlamedOnAliases) {
  scratch.write(
      "c.yaml",
      top + "- {name: a, op: tuple, inputs: [{dtype: f32, shape: [5000, 5000], data: [[1, 2]]}]}");
  EXPECT_THAT(optruth("check c.yaml"), HasSubstr("axis 0 of f32[5000,5000] needs a list of 5000"));
}

TEST_F(Files, AFullStandardOutputIsAnErrorAndCostsNoReport) {
  EXPECT_THAT(optruth("--help >/dev/full"), StartsWith("2: cannot write"));
  EXPECT_THAT(optruth("fuzz --cases 500 --json r.json >/dev/full"), StartsWith("2: cannot write"));
  EXPECT_THAT(file("r.json"), HasSubstr(R"("cases_run": 500)"));
}

TEST_F(Files, CampaignsAtOnceKeepEachOthersFindings) {
  write_failing_backend();
  EXPECT_EQ(shell(R"(for i in $(seq 12); do
      "$OPTRUTH" fuzz --backend 'exec:sh b.sh' --op reverse --seed 1 --cases 1 --out f >/dev/null 2>&1 &
    done; wait; ls -A f | grep -c 'yaml$\|lock$')"),
            "0: 12\n");
}

TEST_F(Files, ABackEndForALaterReleaseStillStarts) {
  write_failing_backend();
  EXPECT_THAT(
      optruth("fuzz --backend 'exec:sh b.sh' --op reverse --seed 1 --cases 1 --strict"),
      AllOf(StartsWith("1: "), HasSubstr("unknown form 'later'"), HasSubstr("type 'f128'")));
  EXPECT_THAT(file("findings/reverse-1-0.yaml"), HasSubstr("with --strict"));
}

}  // namespace
}  // namespace optruth
