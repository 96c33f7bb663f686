#include "fuzz/generate/generators.h"

namespace optruth::fuzz {

Sample draw_sample(nd4j::ShapeOf op, const Draw& draw) { return {op, {draw.operand()}}; }

}  // namespace optruth::fuzz
