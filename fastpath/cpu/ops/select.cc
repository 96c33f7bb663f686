#include "fastpath/cpu/chunk_loops.h"
#include "fastpath/cpu/parallel.h"

namespace optruth::cpu {

// nd4j.where comes here too, with a mask of any type.
KernelPointer make_kernel(const Select& /*op*/, const Problem& problem) {
  const DType mask = problem.inputs[0].dtype();
  const DType dtype = problem.outputs[0].dtype();
  return make_pointwise_kernel(
      "select", problem,
      [=, nonzero = nonzero_loop(mask), select = select_loop(dtype)](const Chunk& chunk) {
        if (mask == DType::pred) return select(dtype, chunk);
        std::array<std::byte, kChunk> flags;
        for_each_block({0, chunk.count}, kChunk, [&](Range block) {
          const std::int64_t first = block.begin * byte_width(dtype);
          nonzero(mask,
                  {flags.data(), {chunk.in[0] + block.begin * byte_width(mask)}, block.size()});
          select(dtype, {chunk.out + first,
                         {flags.data(), chunk.in[1] + first, chunk.in[2] + first},
                         block.size()});
        });
      });
}

}  // namespace optruth::cpu
