// What a program keeps of its text, and what can be done with a part of it.
#include "interpreter/eval/evaluate.h"
#include "interpreter/formats/hlo/reader.h"
#include "interpreter/formats/mlir/reader.h"
#include "interpreter/formats/writers.h"
#include "interpreter/ir/cut.h"
#include "interpreter/ir/unsupported.h"
#include "tests/support/support.h"

namespace optruth {
namespace {

Program program_in(const std::string& text) {
  const Source source(text);
  return is_mlir(source) ? read_stablehlo(source) : read_hlo(source);
}

const Instruction& instruction_named(const Program& program, const std::string& name) {
  const std::vector<Instruction>& all = program.main().instructions;
  const auto found =
      std::ranges::find(all, name, [](const Instruction& i) { return i.provenance.name; });
  return all.at(found - all.begin());
}

std::string origin_of(const Program& program, const std::string& name) {
  const Provenance& from = instruction_named(program, name).provenance;
  return fmt::format("{}|{}|{}", from.position.line, from.op_name, from.source);
}

std::string unknowns_of(const Program& program) { return to_string(unsupported_in(program)); }

TEST(Provenance, ComesFromHloMetadata) {
  const Program program = program_in(R"hlo(HloModule m
    FileNames 1 "model.py"
    FunctionNames 1 "f"
    FileLocations 1 {file_name_id=1 function_name_id=1 line=41 column=2}
    StackFrames 1 {file_location_id=1 parent_frame_id=1}
    ENTRY e {
      x = f32[] parameter(0)
      %old = f32[] negate(x), metadata={op_name="jit(f)/neg" source_file="a b.py" source_line=7}
      new = f32[] abs(old), metadata={op_name="jit(f)/abs" stack_frame_id=1}
      lost = f32[] abs(new), metadata={stack_frame_id=9}
      odd = f32[] abs(lost), metadata={? ?}
    })hlo");
  EXPECT_EQ(origin_of(program, "old"), "8|jit(f)/neg|a b.py:7");
  EXPECT_EQ(origin_of(program, "new"), "9|jit(f)/abs|model.py:41");
  EXPECT_EQ(origin_of(program, "lost"), "10||");
  EXPECT_EQ(origin_of(program, "odd"), "11||");
}

TEST(Provenance, ComesFromMlirLocations) {
  const Program program =
      program_in(R"mlir(func.func @main(%x: tensor<f32> loc("x")) -> tensor<f32> {
      %a = stablehlo.negate %x : tensor<f32> loc(#op)
      %b = "stablehlo.abs"(%a) : (tensor<f32>) -> tensor<f32> loc(fused["one.py":3:1, "two.py":4:1])
      %c = stablehlo.abs %b : tensor<f32> loc(#cycle)
      %d = stablehlo.abs %c : tensor<f32>
      return %d : tensor<f32>
    }
    #file = loc("model.py":41:2 to :19)
    #frame = loc("f"(#file))
    #op = loc("neg:"("jit(f)/neg"(callsite(#frame at "main.py":1:1))))
    #cycle = loc(#cycle))mlir");
  EXPECT_EQ(origin_of(program, "a"), "2|jit(f)/neg|model.py:41");
  EXPECT_EQ(origin_of(program, "b"), "3||one.py:3");
  EXPECT_EQ(origin_of(program, "c"), "4||");
  EXPECT_EQ(origin_of(program, "d"), "5||");
}

const char* const kHloWithUnknowns = R"(HloModule m
  less { a = s32[] parameter(0)  b = s32[] parameter(1)  ROOT c = pred[] compare(a, b), direction=LT }
  ENTRY e {
    x = s32[2] constant({1, 2})
    y = s32[2] negate(x)
    pair = (s32[2]{0}, f32[]) custom-call(x, y), custom_call_target="Mine", called_computations={%less}
    ROOT z = s32[2] get-tuple-element(pair), index=0
  })";

const char* const kMlirWithUnknowns = R"(#map = affine_map<(i) -> (i)>
  sdy.mesh @grid = <["rows"=2]>
  func.func @main() -> tensor<2xi32> {
    %x = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
    %y = stablehlo.negate %x : tensor<2xi32>
    %z = "mine.loop"(%x) ({
      ^bb0(%v0: tensor<2xi32> loc(#somewhere)):
        "mine.yield"(%v0, %y) {note = "%y @step"} : (tensor<2xi32>, tensor<2xi32>) -> ()
    }) {body = @step, map = #map, mesh = @grid} : (tensor<2xi32>) -> tensor<2xi32>
    return %z : tensor<2xi32>
  }
  func.func private @step() { return })";

TEST(OpaqueOps, KeepTheirOperandsAndTypes) {
  for (const auto& [text, name] : {std::pair(kHloWithUnknowns, "pair"), {kMlirWithUnknowns, "z"}}) {
    const Program program = program_in(text);
    const Instruction& unknown = instruction_named(program, name);
    EXPECT_EQ(unknown.operands, (ValueIds{instruction_named(program, "x").results[0],
                                          instruction_named(program, "y").results[0]}));
    EXPECT_EQ(program.main().values[unknown.results[0]], Shape(DType::s32, {2}));
    EXPECT_EQ(callees_of(unknown).size(), 1);
    EXPECT_EQ(evaluate_program(cut(program, {unknown.operands[1]}), {}),
              Tensors{tensor("s32[2]", "{-1, -2}")});
    EXPECT_THAT(error_of([&] { evaluate_program(without_needless_unknowns(program), {}); }),
                StartsWith("unsupported"));
  }
}

TEST(OpaqueOps, AreWrittenInTheirOwnDialectAlone) {
  const Program hlo = program_in(kHloWithUnknowns);
  const std::string hlo_text = write_hlo(with_results(hlo, instruction_named(hlo, "y").results));
  EXPECT_THAT(
      hlo_text,
      HasSubstr(
          R"(v2 = (s32[2]{0}, f32[]) custom-call(v0, v1), custom_call_target="Mine", called_computations={%c0})"));
  EXPECT_EQ(program_in(hlo_text).main().results.size(), 2);
  EXPECT_THAT(error_of([&] { write_stablehlo(hlo); }),
              AllOf(StartsWith("unsupported"), HasSubstr("Mine")));

  const Program mlir = program_in(kMlirWithUnknowns);
  const std::string mlir_text =
      write_stablehlo(with_results(mlir, instruction_named(mlir, "y").results));
  EXPECT_THAT(mlir_text,
              AllOf(StartsWith("#map = affine_map<(i) -> (i)>\nmodule {\n  sdy.mesh @grid"),
                    HasSubstr(R"("mine.yield"(%inner_v0, %v1) {note = "%y @step"})"),
                    HasSubstr("body = @f0, map = #map, mesh = @grid"), Not(HasSubstr("loc("))));
  EXPECT_EQ(program_in(mlir_text).main().results.size(), 2);
  EXPECT_THAT(error_of([&] { write_hlo(mlir); }),
              AllOf(StartsWith("unsupported"), HasSubstr("mine.loop")));
}

TEST(OpaqueOps, AGuessedTypeNeverMakesAProgramInvalid) {
  for (const char* foreign :
       {"tensor.expand_shape %v [[0, 1]] : tensor<4xi32> into tensor<4x1xi32>",
        "mine.widen %v : tensor<4xi32>", "mine.widen %v"}) {
    for (const char* use :
         {"%r = stablehlo.negate %w : tensor<4x1xi32>",
          "%r = stablehlo.transpose %w, dims = [0, 1] : (tensor<4x1xi32>) -> tensor<4x1xi32>",
          "%r = mine.same %w : tensor<4xi32>"}) {
      const std::string text = fmt::format(
          "func.func @main(%v: tensor<4xi32>) -> tensor<4x1xi32> {{ %w = {}\n{}\nreturn %r : "
          "tensor<4x1xi32> }}",
          foreign, use);
      EXPECT_THAT(unknowns_of(program_in(text)), StartsWith(std::string(foreign).substr(0, 10)))
          << text;
    }
  }
  // The generic form states its types.
  EXPECT_THAT(error_of([] {
                program_in(R"(func.func @main() { %w = "mine.make"() : () -> tensor<4xi32>
      %r = stablehlo.negate %w : tensor<4x1xi32>
      return })");
              }),
              StartsWith("invalid"));
}

TEST(Cutting, DropsWhatNoResultNeedsInCallsLoopsAndBranches) {
  const Program program = without_needless_unknowns(program_in(R"(
    func.func private @two(%a: tensor<i32>, %b: tensor<i32>) -> (tensor<i32>, tensor<i32>) {
      %u = "mine.in_call"(%b) : (tensor<i32>) -> tensor<i32>
      return %u, %a : tensor<i32>, tensor<i32>
    }
    func.func @main() -> tensor<i32> {
      %one = stablehlo.constant dense<1> : tensor<i32>
      %five = stablehlo.constant dense<5> : tensor<i32>
      %odd = "mine.make"() : () -> tensor<?xi32>
      %c:2 = call @two(%one, %five) : (tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>)
      %w:3 = stablehlo.while(%junk = %c#0, %i = %c#1, %sum = %one) : tensor<i32>, tensor<i32>, tensor<i32>
      cond { %go = stablehlo.compare LT, %i, %five : (tensor<i32>, tensor<i32>) -> tensor<i1>
             stablehlo.return %go : tensor<i1> }
      do { %u = "mine.in_loop"(%junk, %odd) : (tensor<i32>, tensor<?xi32>) -> tensor<i32>
           %j = stablehlo.add %i, %one : tensor<i32>
           %more = stablehlo.add %sum, %i : tensor<i32>
           stablehlo.return %u, %j, %more : tensor<i32>, tensor<i32>, tensor<i32> }
      %b:2 = "stablehlo.case"(%one) ({ stablehlo.return %w#0, %five : tensor<i32>, tensor<i32> },
          { stablehlo.return %w#0, %w#2 : tensor<i32>, tensor<i32> }) : (tensor<i32>) -> (tensor<i32>, tensor<i32>)
      return %b#1 : tensor<i32>
    })"));
  EXPECT_EQ(to_string(program.left_out),
            "mine.make, the type tensor<?xi32>, mine.in_call, mine.in_loop");
  const Tensors eleven = {tensor("s32[]", "11")};
  EXPECT_EQ(evaluate_program(program, {}), eleven);
  for (const Dialect dialect : {Dialect::hlo, Dialect::stablehlo})
    EXPECT_EQ(evaluate_program(program_in(write_program(program, dialect)), {}), eleven);
}

TEST(Cutting, KeepsAnUnknownOpThatMayCheckOrPassesAToken) {
  const auto unknowns_after = [](const std::string& statement) {
    return unknowns_of(
        without_needless_unknowns(program_in("func.func @main(%x: tensor<i1>) -> tensor<i1> {" +
                                             statement + "\nreturn %x : tensor<i1> }")));
  };
  EXPECT_EQ(unknowns_after("%y = mine.op %x : tensor<i1>"), "");
  EXPECT_EQ(unknowns_after("check.expect_true %x : tensor<i1>"), "check.expect_true");
  EXPECT_EQ(
      unknowns_after("%y = stablehlo.custom_call @check.odd(%x) : (tensor<i1>) -> tensor<i1>"),
      "stablehlo.custom_call @check.odd");
  EXPECT_EQ(unknowns_after("%t = stablehlo.after_all : !stablehlo.token"), "stablehlo.after_all");
  EXPECT_EQ(unknowns_after("%y = mine.op %x : tensor<i1>\ncheck.expect_eq %x, %y : tensor<i1>"),
            "mine.op");
}

TEST(Cutting, GivesExtraResultsAfterTheProgramsOwn) {
  const Program program =
      program_in("e { x = s32[] constant(3)  y = s32[] negate(x)  ROOT z = s32[] multiply(y, y) }");
  const Program opened = with_results(program, instruction_named(program, "y").results);
  EXPECT_EQ(evaluate_program(program_in(write_stablehlo(opened)), {}),
            (Tensors{tensor("s32[]", "9"), tensor("s32[]", "-3")}));
}

}  // namespace
}  // namespace optruth
