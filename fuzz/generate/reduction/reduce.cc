#include "fuzz/generate/fuzzing.h"

namespace optruth::fuzz::reduce_op {
namespace {

Sample draw_op(Reduce op, const Draw& draw) {
  const Dims dims = draw.operand_extents();
  const std::vector<DType> dtypes = draw.dtypes();
  op.combiner = Draw::combiner(dtypes);
  op.dimensions = Draw::shuffled(Draw::axes(std::ssize(dims), Draw::between(0, std::ssize(dims))));
  Sample sample{op, {}};
  for (const DType dtype : dtypes) sample.inputs.push_back(draw.tensor({dtype, dims}));
  for (const DType dtype : dtypes) sample.inputs.push_back(draw_init(draw, op.combiner, dtype));
  sample.op.as<Reduce>().accumulate_in = draw.accumulator(dtypes);
  return sample;
}

}  // namespace

OpFuzzing fuzzing() {
  return {.draw = drawn_by<draw_op>,
          .rules = {{"reduce.shape"},
                    {"reduce.fold"},
                    {"reduce.order", Trait::collisions},
                    {"reduce.empty", Trait::empty_tensor},
                    {"reduce.accumulate-in", Feature::flag("accumulate_in")},
                    {"reduce.several-operands", Trait::several_operands}},
          .merges_with = {"reduce", "pad", "transpose", "reshape", "concatenate",
                          "broadcast_in_dim", "convert", "iota", "dot_general"}};
}

}  // namespace optruth::fuzz::reduce_op
