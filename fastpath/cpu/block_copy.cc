#include "fastpath/cpu/block_copy.h"

#include "fastpath/cpu/copy.h"

namespace optruth::cpu {

BlockLoops::Loop BlockCopier::vector_loop(const Block& block) const {
  const auto& [to, from, outer, inner] = block;
  if (loops_ == nullptr || inner.strides[kTo] != unit_) return nullptr;
  if (outer.strides[kFrom] == unit_) {
    if (inner.size <= BlockLoops::kMostWays && outer.strides[kTo] == inner.size * unit_)
      return loops_->interleaved[inner.size];
    if (std::min(outer.size, inner.size) * unit_ >= BlockLoops::kSquareBytes &&
        inner.strides[kFrom] != 0)
      return loops_->transposed;
  }
  if (inner.size < 16) return nullptr;
  if (inner.strides[kFrom] == -unit_) return loops_->reversed;
  for (std::int64_t ways = 2; ways <= BlockLoops::kMostWays; ++ways) {
    if (inner.strides[kFrom] == ways * unit_) return loops_->spaced[ways];
  }
  return nullptr;
}

void BlockCopier::operator()(Block block) const {
  auto& [to, from, outer, inner] = block;
  const bool is_dense = inner.strides[kTo] == unit_;
  if (is_dense && inner.strides[kFrom] == unit_) {
    return copy_rows(
        {to, outer.strides[kTo], from, outer.strides[kFrom], inner.size * unit_, outer.size});
  }
  if (const BlockLoops::Loop loop = vector_loop(block)) return loop(block);
  if (is_dense && inner.strides[kFrom] == 0 && (inner.size >= 8 || loops_ != nullptr))
    return repeat_rows({to, outer.strides[kTo], from, outer.strides[kFrom], unit_, outer.size},
                       inner.size);
  // A short inner loop would cost more than its moves.
  if (inner.size < 8 && outer.size > inner.size) std::swap(inner, outer);
  for (std::int64_t i = 0; i < outer.size; ++i) {
    copy_rows({to + i * outer.strides[kTo], inner.strides[kTo], from + i * outer.strides[kFrom],
               inner.strides[kFrom], unit_, inner.size});
  }
}

}  // namespace optruth::cpu
