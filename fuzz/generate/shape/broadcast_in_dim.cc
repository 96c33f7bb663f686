#include "fuzz/generate/fuzzing.h"
#include "fuzz/generate/step_shapes.h"
#include "spec/ops/constraints.h"

namespace optruth::fuzz::broadcast_in_dim_op {
namespace {

Sample draw_op(BroadcastInDim op, const Draw& draw) {
  if (const std::optional<Shape>& operand = draw.setting().operand) {
    op.shape = operand->dims();
    const std::int64_t added = Draw::between(0, operand->rank());
    op.shape.insert(op.shape.begin() + added, Draw::between(1, 3));
    op.broadcast_dimensions = other_axes(std::ssize(op.shape), {added});
    return {op, {draw.tensor(*operand)}};
  }
  op.shape = draw.operand_extents();
  const std::int64_t rank = std::ssize(op.shape);
  op.broadcast_dimensions = Draw::axes(rank, Draw::between(0, rank));
  if (Draw::one_in(3)) op.broadcast_dimensions = Draw::shuffled(op.broadcast_dimensions);
  return {op,
          {draw.tensor({draw.dtype(), Draw::with_ones(take(op.shape, op.broadcast_dimensions))})}};
}

void fit(BroadcastInDim& op, StepShapes& shapes) {
  const Dims& operand = shapes.inputs[0];
  for (std::size_t i = 0; i < std::min(operand.size(), op.broadcast_dimensions.size()); ++i) {
    const auto axis = static_cast<std::size_t>(op.broadcast_dimensions[i]);
    if (operand[i] != 1 && axis < op.shape.size()) op.shape[axis] = operand[i];
  }
}

}  // namespace

OpFuzzing fuzzing() {
  return {.draw = drawn_by<draw_op>,
          .is_glue = true,
          .fit = typed<fit>,
          .rules = {{"broadcast_in_dim.repeats"}},
          .merges_with = {"broadcast_in_dim", "reshape", "iota"}};
}

}  // namespace optruth::fuzz::broadcast_in_dim_op
