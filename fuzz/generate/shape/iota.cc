#include "fuzz/generate/generators.h"

namespace optruth::fuzz {

Sample draw_sample(Iota op, const Draw& draw) {
  op.dtype = draw.dtype(kNumber);
  op.shape = draw.operand_extents(1);
  op.iota_dimension = Draw::between(0, std::ssize(op.shape) - 1);
  return {op, {}};
}

}  // namespace optruth::fuzz
