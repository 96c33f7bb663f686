// Transposing squares of 16 bytes a side in registers.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

namespace optruth::cpu {

// Element j of the row at from(i) becomes element i of the row at to(j). Each round interleaves the
// rows of the first half with those of the second.
template <class Word = std::uint32_t, class To, class From>
[[gnu::always_inline]] inline void transpose_block(const To& to, const From& from) {
  using Row [[gnu::vector_size(16)]] = Word;
  constexpr int kSide = 16 / sizeof(Word);
  const auto zip = []<int kFirst, int... kLane>(Row a, Row b,
                                                std::integer_sequence<int, kLane...>) {
    return __builtin_shufflevector(a, b, (kFirst + kLane / 2 + kLane % 2 * kSide)...);
  };
  constexpr std::make_integer_sequence<int, kSide> kLanes;
  Row rows[kSide];  // NOLINT(modernize-avoid-c-arrays): std::array would drop the vector attribute.
  Row next[kSide];  // NOLINT(modernize-avoid-c-arrays)
#pragma GCC unroll 16
  for (int i = 0; i < kSide; ++i) std::memcpy(&rows[i], from(i), sizeof(Row));
#pragma GCC unroll 4
  for (int done = 1; done < kSide; done *= 2) {
#pragma GCC unroll 8
    for (int i = 0; i < kSide / 2; ++i) {
      next[2 * i] = zip.template operator()<0>(rows[i], rows[i + kSide / 2], kLanes);
      next[2 * i + 1] = zip.template operator()<kSide / 2>(rows[i], rows[i + kSide / 2], kLanes);
    }
#pragma GCC unroll 16
    for (int i = 0; i < kSide; ++i) rows[i] = next[i];
  }
#pragma GCC unroll 16
  for (int j = 0; j < kSide; ++j) std::memcpy(to(j), &rows[j], sizeof(Row));
}

}  // namespace optruth::cpu
