#include "spec/ops/constraints.h"
#include "spec/registry/definition.h"

namespace optruth::top_k_op {
namespace {

Fields fields(TopK& op) {
  return {{"k", &op.k, Meaning::own, kRequired},
          {"largest", &op.largest},
          {"is_stable", &op.is_stable}};
}

Shapes resolve(TopK& op, InputShapes inputs) {
  require_input_count(inputs, 1);
  const Shape& operand = inputs[0];
  require(operand.rank() > 0 && !info(operand.dtype()).is(kComplex), "top_k.operand",
          "the operand must have an axis, and a type that is not complex, but is {}", operand);
  Dims extents = operand.dims();
  require(0 <= op.k && op.k <= extents.back(), "top_k.k-in-range",
          "k is {}, but the last axis of {} has {} elements", op.k, operand, extents.back());
  if (extents.back() > INT32_MAX)
    fail(ErrorKind::limit, "the last axis of {} is too long for indices of s32", operand);
  extents.back() = op.k;
  return {Shape(operand.dtype(), extents), Shape(DType::s32, extents)};
}

}  // namespace

OpDefinitions definitions() {
  return {{.name = "top_k",
           .hlo_name = "topk",
           .is_chlo = true,
           .family = Family::sorting,
           .page = "top_k",
           .op_class = OpClass::composite,
           .operands = {{"operand"}},
           .prototype = TopK{},
           .fields = typed<fields>,
           .resolve = typed<resolve>}};
}

}  // namespace optruth::top_k_op
