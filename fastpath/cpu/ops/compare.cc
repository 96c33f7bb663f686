#include <cstring>

#include "fastpath/common/bit_tests.h"
#include "fastpath/cpu/chunk_loops.h"
#include "fastpath/cpu/parallel.h"

namespace optruth::cpu {
namespace {

void total_order_keys(const ElementType& type, const std::byte* from,
                      std::span<std::int64_t> keys) {
  const fast::TotalOrder order(type.dtype);
  for (std::int64_t& key : keys) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, from, type.bytes());
    from += type.bytes();
    key = order.key(bits);
  }
}

}  // namespace

KernelPointer make_kernel(const Compare& op, const Problem& problem) {
  const DType dtype = problem.inputs[0].dtype();
  Direction direction = op.comparison_direction;
  const bool swaps = direction == Direction::le || direction == Direction::lt;
  if (swaps) direction = direction == Direction::le ? Direction::ge : Direction::gt;
  const auto ordered = [swaps](Chunk chunk) {
    if (swaps) std::swap(chunk.in[0], chunk.in[1]);
    return chunk;
  };
  if (op.compare_type != CompareType::total_order) {
    return make_pointwise_kernel("compare", problem,
                                 [=, loop = compare_loop(dtype, direction)](const Chunk& chunk) {
                                   loop(dtype, ordered(chunk));
                                 });
  }
  return make_pointwise_kernel(
      "compare/total_order", problem,
      [=, loop = compare_loop(DType::s64, direction)](const Chunk& chunk) {
        std::array<std::array<std::int64_t, kBlock>, 2> keys;
        for_each_block({0, chunk.count}, kBlock, [&](Range block) {
          Chunk keyed{chunk.out + block.begin, {}, block.size()};
          for (std::size_t i = 0; i < keys.size(); ++i) {
            total_order_keys(info(dtype), chunk.in[i] + block.begin * byte_width(dtype),
                             std::span(keys[i]).first(block.size()));
            keyed.in[i] = reinterpret_cast<const std::byte*>(keys[i].data());
          }
          loop(DType::s64, ordered(keyed));
        });
      });
}

}  // namespace optruth::cpu
