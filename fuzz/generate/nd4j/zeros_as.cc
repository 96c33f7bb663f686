#include "fuzz/generate/generators.h"

namespace optruth::fuzz {

Sample draw_sample(nd4j::ZerosAs op, const Draw& draw) { return {op, {draw.operand()}}; }

}  // namespace optruth::fuzz
