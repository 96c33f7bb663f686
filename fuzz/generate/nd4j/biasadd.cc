#include "fuzz/generate/fuzzing.h"

namespace optruth::fuzz::nd4j_biasadd_op {
namespace {

Sample draw_op(nd4j::BiasAdd op, const Draw& draw) {
  op.channels_first = Draw::one_in(2);
  const Tensor x = draw.operand(op.channels_first ? 2 : 1);
  return {op, {x, draw.tensor({x.dtype(), {op.channels_first ? x.dims()[1] : x.dims().back()}})}};
}

}  // namespace

OpFuzzing fuzzing() {
  return {.draw = drawn_by<draw_op>,
          .rules = {{"nd4j.biasadd.adds"},
                    {"nd4j.biasadd.channels-first", Feature::flag("channels_first")}}};
}

}  // namespace optruth::fuzz::nd4j_biasadd_op
