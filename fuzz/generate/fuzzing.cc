#include "fuzz/generate/fuzzing.h"

#include "interpreter/numeric/arithmetic.h"

namespace optruth::fuzz {

#define OPTRUTH_OP(name) \
  namespace name##_op {  \
    OpFuzzing fuzzing(); \
  }
#define OPTRUTH_LOWERED_OP OPTRUTH_OP
#define OPTRUTH_TEXT_OP(name)
#include "spec/registry/ops.def"

const OpFuzzing& fuzzing_of(const OpDefinition& definition) {
  static const std::vector<OpFuzzing> by_entry = {
#define OPTRUTH_OP(name) name##_op::fuzzing(),
#define OPTRUTH_LOWERED_OP OPTRUTH_OP
#define OPTRUTH_TEXT_OP(name) {},
#include "spec/registry/ops.def"
  };
  return by_entry[definition.entry];
}

Tensor draw_init(const Draw& draw, Combiner combiner, DType dtype) {
  return Draw::one_in(3) ? draw.tensor({dtype, {}}) : Tensor(neutral_value(combiner, dtype));
}

}  // namespace optruth::fuzz
