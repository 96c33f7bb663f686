#include <cstring>

#include "fastpath/cpu/combine.h"
#include "fastpath/cpu/pointwise_kernel.h"
#include "spec/ops/pointwise/elementwise.h"

namespace optruth::cpu {

// A chunk of lhs goes to the output, where rhs is combined into it while it is in the cache.
KernelPointer make_kernel(const Elementwise& op, const Problem& problem) {
  const DType dtype = problem.outputs[0].dtype();
  const CombineRuns combine = combine_kernel(dtype, *combiner_of({op.kind}), kChunk);
  return make_pointwise_kernel("elementwise", problem, [=](const Chunk& chunk) {
    constexpr std::int64_t kStart = 0;
    std::memcpy(chunk.out, chunk.in[0], chunk.count * byte_width(dtype));
    combine({dtype, chunk.out, chunk.in[1], &kStart, &kStart, 1, chunk.count});
  });
}

}  // namespace optruth::cpu
