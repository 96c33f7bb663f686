#include "spec/registry/lowering.h"

#include "interpreter/eval/evaluate.h"
#include "interpreter/formats/hlo/reader.h"
#include "interpreter/formats/writers.h"
#include "interpreter/ir/single_op.h"
#include "spec/registry/direct_form.h"
#include "tests/support/support.h"
#include "tests/support/unregistered_op.h"

namespace optruth {
namespace {

// It adds each update to the element at its index. It gives that result, and the result's sum.
struct AddAndTotal {
  IndexRule rule = IndexRule::skip;
};

Shapes resolve_add_and_total(AddAndTotal& /*op*/, InputShapes inputs) {
  return {inputs[0], Shape(inputs[0].dtype(), {})};
}

void lower_add_and_total(const AddAndTotal& op, Lowering& program) {
  const Shape& target = program.inputs()[0];
  const Lowering::Value rows = program.view(1, {program.inputs()[1].elements(), 1});
  const Lowering::Value added =
      program.op(Scatter{Combiner::add, {}, {0}, {0}, 1},
                 {0, program.bounded(rows, target, op.rule, "total.range"), 2});
  program.return_values({added, program.op(Reduce{Combiner::add, {0}},
                                           {added, program.zeros({target.dtype(), {}})})});
}

AnyOp add_and_total(IndexRule rule) {
  static const OpDefinition definition = unregistered_op({.name = "total",
                                                          .family = Family::indexing,
                                                          .page = "",
                                                          .op_class = OpClass::fold,
                                                          .prototype = AddAndTotal{},
                                                          .resolve = typed<resolve_add_and_total>,
                                                          .lower = typed<lower_add_and_total>});
  AnyOp op(definition);
  op.as<AddAndTotal>().rule = rule;
  return op;
}

Tensors total_inputs(const std::string& index_type, const std::string& indices,
                     std::int64_t extent = 3) {
  return {Tensor(Shape(DType::s32, {extent})), tensor(index_type + "[2]", indices),
          tensor("s32[2]", "{1, 10}")};
}

Tensors totalled(IndexRule rule, const Tensors& inputs) {
  return evaluate_program(single_op_program(add_and_total(rule), inputs), inputs);
}

Tensors with_total(const std::string& elements, const std::string& total) {
  return {tensor("s32[3]", elements), tensor("s32[]", total)};
}

TEST(Lowering, SkipsAnIndexOutOfRange) {
  EXPECT_EQ(totalled(IndexRule::skip, total_inputs("s32", "{-1, 2}")),
            with_total("{0, 0, 10}", "10"));
}

TEST(Lowering, ClampsAnIndexOutOfRange) {
  EXPECT_EQ(totalled(IndexRule::clamp, total_inputs("s32", "{-7, 3}")),
            with_total("{1, 0, 10}", "11"));
  EXPECT_EQ(totalled(IndexRule::clamp, total_inputs("u64", "{18446744073709551615, 1}")),
            with_total("{0, 10, 1}", "11"));
  EXPECT_THAT(error_of([] { totalled(IndexRule::clamp, total_inputs("s32", "{0, 0}", 0)); }),
              StartsWith("out_of_range"));
}

TEST(Lowering, WrapsANegativeIndexOnce) {
  EXPECT_EQ(totalled(IndexRule::wrap, total_inputs("s32", "{-1, -3}")),
            with_total("{10, 0, 1}", "11"));
  EXPECT_THAT(error_of([] { totalled(IndexRule::wrap, total_inputs("s32", "{0, -4}")); }),
              AllOf(StartsWith("out_of_range"), HasSubstr("-4"), HasSubstr("[total.range]")));
  EXPECT_THAT(error_of([] { totalled(IndexRule::wrap, total_inputs("u8", "{0, 255}")); }),
              StartsWith("out_of_range"));
}

TEST(Lowering, WrapsOnAnAxisThatTheIndexTypeCannotCount) {
  const Tensor result = totalled(IndexRule::wrap, total_inputs("s8", "{-1, -128}", 300))[0];
  EXPECT_EQ(result.at(299).bits, 1);
  EXPECT_EQ(result.at(172).bits, 10);
}

TEST(Lowering, RefusesAnIndexOutOfRange) {
  EXPECT_EQ(totalled(IndexRule::refuse, total_inputs("s32", "{2, 2}")),
            with_total("{0, 0, 11}", "11"));
  EXPECT_THAT(error_of([] { totalled(IndexRule::refuse, total_inputs("s32", "{-1, 2}")); }),
              StartsWith("out_of_range"));
}

TEST(Lowering, IsWrittenAsItsOps) {
  const Tensors inputs = total_inputs("s32", "{-1, -3}");
  const std::string text = write_hlo(single_op_program(add_and_total(IndexRule::wrap), inputs));
  EXPECT_EQ(evaluate_program(read_hlo(Source(text)), inputs), with_total("{10, 0, 1}", "11"));
}

TEST(Lowering, HasADirectFormOnlyIfItIsOneOp) {
  const Shapes inputs = shapes_of(total_inputs("s32", "{0, 1}"));
  const auto has_direct_form = [&](AnyOp op) {
    const Shapes results = resolve_op(op, inputs);
    return direct_form_of(op, inputs, results).has_value();
  };
  EXPECT_TRUE(has_direct_form(AnyOp(op_named("nd4j.scatter_add"))));
  EXPECT_FALSE(has_direct_form(add_and_total(IndexRule::skip)));
}

}  // namespace
}  // namespace optruth
