#include "spec/ops/pointwise/elementwise.h"
#include "fuzz/generate/fuzzing.h"

namespace optruth::fuzz::elementwise_op {
namespace {

Sample draw_op(Elementwise op, const Draw& draw) {
  const ElementwiseRow& row = row_of(op.kind);
  const DType dtype =
      op.kind == Function::complex ? part_type(draw.dtype(kComplex)) : draw.dtype(row.accepts);
  const Dims dims = draw.operand_extents();
  Sample sample{op, {}};
  for (int i = 0; i < row.arity; ++i) {
    const bool is_scalar_bound = op.kind == Function::clamp && i != 1 && Draw::one_in(2);
    sample.inputs.push_back(draw.tensor({dtype, is_scalar_bound ? Dims{} : dims}));
  }
  return sample;
}

}  // namespace

OpFuzzing fuzzing() {
  return {.draw = drawn_by<draw_op>,
          .weight = 0.1,
          .rules = {{"elementwise.clamp", Trait::index_out_of_range}}};
}

}  // namespace optruth::fuzz::elementwise_op
