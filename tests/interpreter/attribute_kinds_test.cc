// Floats, lists of enumerators and records, in each form that an attribute is written in.
#include "conformance/backends/protocol.h"
#include "conformance/format/case_writer.h"
#include "conformance/format/suite.h"
#include "fuzz/shrink/edits.h"
#include "interpreter/formats/files.h"
#include "interpreter/formats/hlo/attributes.h"
#include "interpreter/formats/mlir/attributes.h"
#include "tests/support/support.h"
#include "tests/support/unregistered_op.h"

namespace optruth {
namespace {

struct Tuned {
  double epsilon = 0;
  std::vector<Direction> sides{};
  std::int64_t ulps = 0;
  double slack = 0;
};

Fields tuned_fields(Tuned& op) {
  return {{"epsilon", &op.epsilon},
          {"sides", &op.sides},
          {"accuracy", Fields{{"slack", &op.slack}, {"ulps", &op.ulps, Meaning::own, kRequired}}}};
}

const OpDefinition& tuned() {
  static const OpDefinition op = unregistered_op({.name = "tuned",
                                                  .hlo_name = "tuned",
                                                  .family = Family::pointwise,
                                                  .page = "",
                                                  .op_class = OpClass::pointwise,
                                                  .prototype = Tuned{},
                                                  .fields = typed<tuned_fields>});
  return op;
}

AnyOp tuned_example() {
  AnyOp op(tuned());
  op.as<Tuned>() = {1e-5, {Direction::lt, Direction::eq}, 3, 0.5};
  return op;
}

AnyOp tuned_from_hlo(const std::string& attributes) {
  const std::string text = "m { x = f32[] tuned()" + attributes + " }";
  const Source source(text);
  return hlo::read_op(source, hlo::parse_module(source).computations[0].instructions[0],
                      AnyOp(tuned()), {})
      .op;
}

AnyOp tuned_from_mlir(const std::string& attributes) {
  const std::string text = R"("stablehlo.tuned"())" + attributes + " : () -> ()";
  const Source source(text);
  AnyOp op;
  mlir::for_each_statement(source, text, [&](const mlir::Statement& statement) {
    op = mlir::read_attributes(mlir::Context(source), mlir::read_generic_form(source, statement),
                               tuned(), {});
  });
  return op;
}

TEST(AttributeKinds, AreWrittenAndReadInHlo) {
  const std::string text = ", epsilon=1.0e-05, sides={lt, eq}, accuracy={slack=0.5, ulps=3}";
  EXPECT_EQ(hlo::write_attributes({tuned_example()}), text);
  EXPECT_TRUE(attributes_of(tuned_from_hlo(text)) == attributes_of(tuned_example()));
  EXPECT_THAT(error_of([] { tuned_from_hlo(", accuracy={ulp=1}"); }),
              HasSubstr("did you mean 'ulps'?"));
}

TEST(AttributeKinds, AreWrittenAndReadInStableHlo) {
  const std::string text =
      " {accuracy = #stablehlo.accuracy<slack = 0.5, ulps = 3>, epsilon = 1.0e-05 : f64, "
      "sides = [#stablehlo<sides lt>, #stablehlo<sides eq>]}";
  EXPECT_EQ(mlir::write_attributes(tuned_example()), text);
  EXPECT_TRUE(attributes_of(tuned_from_mlir(text)) == attributes_of(tuned_example()));
  EXPECT_EQ(tuned_from_mlir(" {epsilon = 0x3F000000 : f32}").as<Tuned>().epsilon, 0.5);
  EXPECT_THAT(error_of([] { tuned_from_mlir(" {accuracy = {slack = 1.0}}"); }),
              HasSubstr("accuracy: the attribute ulps is missing"));
}

TEST(AttributeKinds, GoToABackEndAsJson) {
  EXPECT_THAT(
      write_request(1, {tuned_example()}, {}),
      HasSubstr(R"({"accuracy":{"slack":0.5,"ulps":3},"epsilon":1e-05,"sides":["lt","eq"]})"));
}

TEST(AttributeKinds, AreWrittenAndReadInCaseFiles) {
  const Scratch scratch;
  write_case_file(scratch.path() / "a.yaml", {{.name = "a", .subject = tuned_example()}});
  EXPECT_THAT(read_file(scratch.path() / "a.yaml"),
              HasSubstr("sides: [lt, eq], accuracy: {slack: 0.5, ulps: 3}}"));
  // A registered op's message shows what was read.
  for (const auto& [given, read] :
       {std::pair("2.5e0", "2.5"), {"[lt, eq]", "[lt,eq]"}, {"{a: {b: 1.0}}", "{a: {b: 1.0}}"}}) {
    const std::string text = fmt::format(
        "format: 1\ncases: [{{name: a, op: concatenate, attrs: {{dimension: {}}}}}]", given);
    EXPECT_THAT(load_suite(std::vector{scratch.write("b.yaml", text)}).errors.at(0).what(),
                HasSubstr(std::string("must be an integer, not ") + read));
  }
}

TEST(AttributeKinds, AreHeldToTheirFields) {
  AnyOp op(tuned());
  set_attribute(op, "epsilon", std::int64_t{2});
  EXPECT_EQ(op.as<Tuned>().epsilon, 2.0);
  EXPECT_THAT(error_of([&] { set_attribute(op, "sides", Words{"lt", "gee"}); }),
              HasSubstr("did you mean 'ge'?"));
  EXPECT_THAT(error_of([&] { set_attribute(op, "accuracy", 1.0); }),
              HasSubstr("accuracy must be a map of names to values, not 1.0"));
}

TEST(AttributeKinds, WeighLeastAtTheirPlainest) {
  AnyOp plain(tuned());
  AnyOp odd = tuned_example();
  for (const Field& field : fields_of(plain)) EXPECT_EQ(fuzz::weight_of_attribute(field), 0);
  for (const Field& field : fields_of(odd)) EXPECT_GT(fuzz::weight_of_attribute(field), 0);
}

}  // namespace
}  // namespace optruth
