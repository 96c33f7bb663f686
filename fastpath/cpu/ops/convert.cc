#include "fastpath/cpu/pointwise/converter.h"

namespace optruth::cpu {

KernelPointer make_kernel(const Convert& op, const Problem& problem) {
  return make_pointwise_kernel(
      "convert", problem,
      [convert = Converter(problem.inputs[0].dtype(), op.dtype)](const Chunk& chunk) {
        convert(chunk.out, chunk.in[0], chunk.count);
      });
}

}  // namespace optruth::cpu
