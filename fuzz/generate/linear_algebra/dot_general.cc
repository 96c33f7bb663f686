#include "spec/ops/linear_algebra/dot_general.h"

#include "fuzz/generate/fuzzing.h"
#include "fuzz/generate/linear_algebra/product_types.h"
#include "fuzz/generate/step_shapes.h"

namespace optruth::fuzz::dot_general_op {
namespace {

Sample draw_op(DotGeneral op, const Draw& draw) {
  const DType dtype = draw_product_types(draw, op.types);
  if (dtype == DType::f32 && op.types.precision_config.empty() && Draw::one_in(8)) {
    const WorkingType narrow =
        Draw::among({as_working_type(DType::f32), as_working_type(DType::bf16), WorkingType::tf32});
    op.types.algorithm = {narrow, narrow, as_working_type(DType::f32),
                          1,      1,      precision_of(narrow) < 24 ? Draw::among({1, 3}) : 1};
  }
  const Dims lhs = draw.operand_extents(0, draw.most_elements() > 10'000 ? 30 : 1);
  const std::int64_t contracted =
      std::min<std::int64_t>(Draw::among({0, 1, 1, 1, 1, 2}), std::ssize(lhs));
  const std::int64_t batched =
      std::min<std::int64_t>(Draw::among({0, 0, 1, 1, 2}), std::ssize(lhs) - contracted);
  const Dims free = Draw::extents(Draw::among({0, 1, 1, 1, 2}),
                                  std::min<std::int64_t>(draw.most_elements() / 2, 40));
  const auto some_order = [](std::int64_t rank) { return Draw::shuffled(other_axes(rank, {})); };
  const Dims lhs_axes = some_order(std::ssize(lhs));
  const Dims rhs_axes = some_order(contracted + batched + std::ssize(free));
  Dims rhs(rhs_axes.size());
  for (std::int64_t i = 0; i < std::ssize(rhs); ++i) {
    const bool is_paired = i < contracted + batched;
    rhs[rhs_axes[i]] = is_paired ? lhs[lhs_axes[i]] : free[i - contracted - batched];
    if (!is_paired) continue;
    (i < contracted ? op.lhs_contracting_dimensions : op.lhs_batching_dimensions)
        .push_back(lhs_axes[i]);
    (i < contracted ? op.rhs_contracting_dimensions : op.rhs_batching_dimensions)
        .push_back(rhs_axes[i]);
  }
  return {op, {draw.tensor({dtype, lhs}), draw.tensor({dtype, rhs})}};
}

// An axis that is paired takes its partner with it.
void erase_axis(AnyOp& any, StepShapes& shapes, std::size_t input, std::int64_t axis) {
  auto& op = any.as<DotGeneral>();
  const std::array<std::array<Dims*, 2>, 2> lists = {
      {{&op.lhs_contracting_dimensions, &op.lhs_batching_dimensions},
       {&op.rhs_contracting_dimensions, &op.rhs_batching_dimensions}}};
  std::array<std::optional<std::int64_t>, 2> erased;
  erased[input] = axis;
  for (int kind = 0; kind < 2; ++kind) {
    const Dims& own = *lists[input][kind];
    if (contains(own, axis))
      erased[1 - input] = (*lists[1 - input][kind])[std::ranges::find(own, axis) - own.begin()];
  }
  for (int side = 0; side < 2; ++side) {
    if (!erased[side]) continue;
    erase_at(shapes.inputs[side], *erased[side]);
    for (Dims* list : lists[side]) renumber(*list, *erased[side]);
  }
}

}  // namespace

OpFuzzing fuzzing() {
  return {.draw = drawn_by<draw_op>,
          .weight = 0.9,
          .erase_axis = erase_axis,
          .rules = {{"dot_general.products"}, {"dot_general.exact-sum", Trait::floats}},
          .merges_with = {"pad", "slice", "transpose", "reshape", "convert", "concatenate",
                          "broadcast_in_dim"}};
}

}  // namespace optruth::fuzz::dot_general_op
