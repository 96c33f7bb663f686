#include "fuzz/generate/generators.h"

namespace optruth::fuzz {

Sample draw_sample(Convert op, const Draw& draw) {
  op.dtype = draw.dtype();
  return {op, {draw.operand()}};
}

}  // namespace optruth::fuzz
