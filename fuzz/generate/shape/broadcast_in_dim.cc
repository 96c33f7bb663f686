#include "fuzz/generate/generators.h"
#include "spec/ops/constraints.h"

namespace optruth::fuzz {

Sample draw_sample(BroadcastInDim op, const Draw& draw) {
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

}  // namespace optruth::fuzz
