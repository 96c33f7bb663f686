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
  if (inner.strides[kFrom] == -unit_ && inner.size >= 4) return loops_->reversed;
  if (inner.size < 16) return nullptr;
  for (std::int64_t ways = 2; ways <= BlockLoops::kMostWays; ++ways) {
    if (inner.strides[kFrom] == ways * unit_) return loops_->spaced[ways];
  }
  return nullptr;
}

// The source's rows are too short for a square, which vector_loop() would else have taken. So they
// are padded on the stack.
void BlockCopier::transpose_narrow(const Block& block) const {
  constexpr std::int64_t kSide = BlockLoops::kSquareBytes;
  constexpr std::int64_t kMostColumns = 256;
  const auto& [to, from, outer, inner] = block;
  alignas(kCacheLine) std::array<std::byte, kMostColumns * kSide> padded{};
  alignas(kCacheLine) std::array<std::byte, kMostColumns * kSide> transposed;
  const std::int64_t count = std::min(inner.size, kMostColumns);
  for (std::int64_t next = 0; next < inner.size; next += count) {
    const std::int64_t first = std::min(next, inner.size - count);
    copy_rows({padded.data(), kSide, from + first * inner.strides[kFrom], inner.strides[kFrom],
               outer.size * unit_, count});
    loops_->transposed({transposed.data(),
                        padded.data(),
                        {kSide / unit_, {count * unit_, unit_}},
                        {count, {unit_, kSide}}});
    copy_rows({to + first * unit_, outer.strides[kTo], transposed.data(), count * unit_,
               count * unit_, outer.size});
  }
}

void BlockCopier::operator()(Block block) const {
  auto& [to, from, outer, inner] = block;
  const bool is_dense = inner.strides[kTo] == unit_;
  if (is_dense && inner.strides[kFrom] == unit_) {
    return copy_rows(
        {to, outer.strides[kTo], from, outer.strides[kFrom], inner.size * unit_, outer.size});
  }
  if (const BlockLoops::Loop loop = vector_loop(block)) return loop(block);
  if (is_dense && unit_ <= 2 && outer.strides[kFrom] == unit_ && inner.strides[kFrom] != 0 &&
      outer.size > BlockLoops::kMostWays && inner.size >= kCacheLine)
    return transpose_narrow(block);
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
