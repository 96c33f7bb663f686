#include "fuzz/generate/generators.h"

namespace optruth::fuzz {

Sample draw_sample(nd4j::Pairwise op, const Draw& draw) {
  const DType dtype = draw.dtype();
  const Dims dims = draw.operand_extents();
  const auto side = [&] {
    const std::int64_t dropped = Draw::one_in(3) ? Draw::between(0, std::ssize(dims)) : 0;
    return draw.tensor({dtype, Draw::with_ones({dims.begin() + dropped, dims.end()})});
  };
  return {op, {side(), side()}};
}

}  // namespace optruth::fuzz
