// Transposing small blocks of 4-byte elements in registers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace optruth::cpu {

inline constexpr std::int64_t kTransposedSide = 4;
inline constexpr std::int64_t kTransposedBytes = 4;

// Element j of the row at from(i) becomes element i of the row at to(j).
template <class To, class From>
[[gnu::always_inline]] inline void transpose_block(const To& to, const From& from) {
  using Row [[gnu::vector_size(16)]] = std::uint32_t;
  const auto load = [&](int i) {
    Row row;
    std::memcpy(&row, from(i), sizeof(Row));
    return row;
  };
  const auto store = [&](int j, Row row) { std::memcpy(to(j), &row, sizeof(Row)); };
  const auto low = [](Row a, Row b) { return __builtin_shufflevector(a, b, 0, 4, 1, 5); };
  const auto high = [](Row a, Row b) { return __builtin_shufflevector(a, b, 2, 6, 3, 7); };
  const Row a = load(0), b = load(1), c = load(2), d = load(3);
  store(0, low(low(a, c), low(b, d)));
  store(1, high(low(a, c), low(b, d)));
  store(2, low(high(a, c), high(b, d)));
  store(3, high(high(a, c), high(b, d)));
}

}  // namespace optruth::cpu
