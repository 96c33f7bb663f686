#include "spec/ops/constraints.h"
#include "spec/types/names.h"

namespace optruth::compare_op {
namespace {

int kinds_compared_by(CompareType type) {
  switch (type) {
    case CompareType::floating:
      return kFloat | kComplex;
    case CompareType::total_order:
      return kFloat;
    case CompareType::signed_int:
      return kSigned;
    case CompareType::unsigned_int:
      return kPred | kUnsigned;
    case CompareType::notype:
      break;
  }
  return kAnyKind;
}

Fields fields(Compare& op) {
  return {{.name = "comparison_direction",
           .member = &op.comparison_direction,
           .meaning = Meaning::direction,
           .required = true,
           .upper_case = true},
          {"compare_type", &op.compare_type}};
}

Shapes resolve(Compare& op, InputShapes inputs) {
  require_input_count(inputs, 2);
  require_same_type("compare.same-type", "the operands", inputs);
  require_same_dims("compare.same-shape", "the operands", inputs);
  require(info(inputs[0].dtype()).is(kinds_compared_by(op.compare_type)), "compare.compare-type",
          "compare_type {} does not fit {}", name_of(op.compare_type), inputs[0].dtype());
  return {Shape(DType::pred, inputs[0].dims())};
}

}  // namespace

OpDefinitions definitions() {
  return {{.name = "compare",
           .hlo_name = "compare",
           .family = Family::pointwise,
           .page = "compare",
           .op_class = OpClass::pointwise,
           .operands = {{"lhs"}, {"rhs"}},
           .prototype = Compare{},
           .fields = typed<fields>,
           .resolve = typed<resolve>}};
}

}  // namespace optruth::compare_op
