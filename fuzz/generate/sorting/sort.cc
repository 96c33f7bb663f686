#include "fuzz/generate/fuzzing.h"

namespace optruth::fuzz::sort_op {
namespace {

Sample draw_op(Sort op, const Draw& draw) {
  const Dims dims = draw.operand_extents(1);
  op.comparator = Draw::among({Direction::lt, Direction::gt});
  op.dimension = Draw::axis(std::ssize(dims));
  op.is_stable = !Draw::one_in(3);
  Sample sample{op, {}};
  for (const DType dtype : draw.dtypes()) sample.inputs.push_back(draw.tensor({dtype, dims}));
  return sample;
}

}  // namespace

OpFuzzing fuzzing() {
  return {.draw = drawn_by<draw_op>,
          .rules = {{"sort.lines"},
                    {"sort.comparator"},
                    {"sort.merge"},
                    {"sort.ties", Trait::ties},
                    {"sort.several-operands", Trait::several_operands}}};
}

}  // namespace optruth::fuzz::sort_op
