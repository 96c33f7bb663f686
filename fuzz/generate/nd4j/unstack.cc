#include "fuzz/generate/generators.h"

namespace optruth::fuzz {

Sample draw_sample(nd4j::Unstack op, const Draw& draw) {
  constexpr std::int64_t kMostResults = 300;
  Dims dims = draw.operand_extents(1);
  op.axis = Draw::axis(std::ssize(dims));
  std::int64_t& results = dims[(op.axis + std::ssize(dims)) % std::ssize(dims)];
  results = std::min(results, kMostResults);
  return {op, {draw.tensor({draw.dtype(), dims})}};
}

}  // namespace optruth::fuzz
