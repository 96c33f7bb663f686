#include "fuzz/generate/fuzzing.h"
#include "spec/ops/constraints.h"

namespace optruth::fuzz::nd4j_scatter_update_op {
namespace {

Sample draw_op(nd4j::ScatterUpdate op, const Draw& draw) {
  const Tensor x = draw.operand();
  const DType dtype = x.dtype();
  const std::int64_t rank = x.shape().rank();
  op.combiner = Draw::combiner({&dtype, 1});
  op.axes = Draw::axes(rank, Draw::between(0, rank));
  const Dims others = other_axes(rank, op.axes);
  Dims update_dims = x.dims();
  for (const std::int64_t axis : others) update_dims[axis] = Draw::between(0, x.dims()[axis] + 1);
  const std::int64_t slices = count_elements(take(update_dims, others));
  const Shape list(DType::s64, {Draw::one_in(3) ? Draw::between(0, slices) : slices});
  const Tensor indices = draw.indices(list, 1, {count_elements(take(x.dims(), others)) - 1});
  for (std::int64_t i = 0; i < indices.elements(); ++i)
    op.indices.push_back(signed_value(indices.at(i)));
  return {op, {x, draw.tensor({dtype, update_dims})}};
}

}  // namespace

OpFuzzing fuzzing() {
  return {.draw = drawn_by<draw_op>,
          .rules = {{"nd4j.scatter_update.slices"},
                    {"nd4j.scatter_update.combine"},
                    {"nd4j.scatter_update.out-of-range", Trait::index_out_of_range},
                    {"nd4j.scatter_update.order", Trait::collisions}}};
}

}  // namespace optruth::fuzz::nd4j_scatter_update_op
