// The elementwise functions on single integers and floats. They have no branches that depend on the
// data, so that the compiler can vectorize a loop around them.
#pragma once

#include <bit>

#include "fastpath/common/combiners.h"
#include "fastpath/cpu/chunk_loops.h"
#include "spec/ops/pointwise/elementwise.h"

namespace optruth::cpu {

// For the integer types of 8 bits and more, pred, bf16, f32 and f64, and some functions on f16.
ChunkLoop function_loop(Function function, DType dtype);
// Faster, where each bound is one element. Null but for bf16, f32 and f64.
ChunkLoop scalar_bounds_clamp_loop(DType dtype);
// For the smaller integer types and the complex ones, and for `complex` on its parts' type.
ChunkLoop rare_function_loop(Function function, DType dtype);

template <class Float>
using BitsOf = std::conditional_t<sizeof(Float) == 4, std::uint32_t, std::uint64_t>;

template <bool kMaximum, class T>
T larger_or_smaller(T a, T b) {
  const T first = (kMaximum ? a > b : a < b) ? a : b;
  if constexpr (std::is_integral_v<T>) {
    return first;
  } else {
    // The two picks differ only in a tie, and so at most in the sign of a zero.
    const auto x = std::bit_cast<BitsOf<T>>(first);
    const auto y = std::bit_cast<BitsOf<T>>((kMaximum ? b > a : b < a) ? b : a);
    const auto picked = std::bit_cast<T>(kMaximum ? x & y : x | y);
    return std::isunordered(a, b) ? std::numeric_limits<T>::quiet_NaN() : picked;
  }
}

template <class T>
T truncated_quotient(T a, T b) {
  if constexpr (sizeof(T) == 8 || std::is_same_v<T, std::uint32_t>) {
    return fast::combine_integers<Combiner::divide>(a, b);
  } else {
    // A double's quotient of such integers never rounds to a whole number that it is not.
    const bool negates = std::is_signed_v<T> && b == static_cast<T>(-1);
    const std::int32_t divisor = ((b == 0) | negates) ? 1 : b;
    const auto quotient = static_cast<std::int32_t>(static_cast<double>(a) / divisor);
    return static_cast<T>(b == 0 ? ~0U : negates ? 0U - quotient : quotient);
  }
}

// On an integer of so many bits, which T may exceed.
template <Function kFunction, class T>
T of_bits(T a, T b, int bits) {
  using enum Function;
  using Word = std::make_unsigned_t<decltype(a + b)>;
  constexpr int kWordBits = std::numeric_limits<Word>::digits;
  const Word mask = ~Word{0} >> (kWordBits - bits);
  const Word x = a & mask;
  const Word amount = b & mask;
  const Word shift = std::min<Word>(amount, bits - 1);
  const Word kept = amount == shift ? mask : 0;
  if constexpr (kFunction == shift_left) return (x << shift) & kept;
  if constexpr (kFunction == shift_right_logical) return (x >> shift) & kept;
  if constexpr (kFunction == shift_right_arithmetic)
    return static_cast<std::make_signed_t<Word>>(x << (kWordBits - bits)) >>
           (kWordBits - bits + shift);
  if constexpr (kFunction == popcnt) return std::popcount(x);
  return std::countl_zero(x) - (kWordBits - bits);
}

template <Function kFunction, class T>
T of_integers(T a, T b, int bits) {
  using enum Function;
  using fast::combine_integers;
  const T negated = combine_integers<Combiner::subtract, T>(0, a);
  if constexpr (kFunction == add) return combine_integers<Combiner::add>(a, b);
  if constexpr (kFunction == subtract) return combine_integers<Combiner::subtract>(a, b);
  if constexpr (kFunction == multiply) return combine_integers<Combiner::multiply>(a, b);
  if constexpr (kFunction == divide) return truncated_quotient(a, b);
  if constexpr (kFunction == remainder)
    return combine_integers<Combiner::subtract>(
        a, combine_integers<Combiner::multiply>(truncated_quotient(a, b), b));
  if constexpr (kFunction == bit_and) return a & b;
  if constexpr (kFunction == bit_or) return a | b;
  if constexpr (kFunction == bit_xor) return a ^ b;
  if constexpr (kFunction == bit_not) return ~a;
  if constexpr (kFunction == negate) return negated;
  if constexpr (kFunction == abs) return a > 0 ? a : negated;
  if constexpr (kFunction == sign) return std::clamp<T>(a, -1, 1);
  return of_bits<kFunction>(a, b, bits);
}

template <Function kFunction, class T>
T of_floats(T a, T b) {
  using enum Function;
  if constexpr (kFunction == add) return a + b;
  if constexpr (kFunction == subtract) return a - b;
  if constexpr (kFunction == multiply) return a * b;
  if constexpr (kFunction == divide) return a / b;
  if constexpr (kFunction == remainder) return std::fmod(a, b);
  if constexpr (kFunction == negate) return -a;
  if constexpr (kFunction == abs) return std::abs(a);
  if constexpr (kFunction == sign) return std::abs(a) > 0 ? std::copysign(T{1}, a) : a;
  if constexpr (kFunction == floor) return std::floor(a);
  if constexpr (kFunction == ceil) return std::ceil(a);
  if constexpr (kFunction == round_nearest_even) return std::nearbyint(a);
  // Adding a half itself would carry the float just below a half up to 1.
  constexpr T kNearlyHalf = T{0.5} - std::numeric_limits<T>::epsilon() / 4;
  return std::trunc(a + std::copysign(kNearlyHalf, a));
}

// abs, negate, maximum and minimum on 16-bit floats, without widening them. With the bits of
// negative ones mirrored, they are in order as integers.
template <class Half, Function kFunction>
std::uint16_t of_half_bits(std::uint16_t a, std::uint16_t b) {
  using Bits = std::int16_t;
  const auto magnitude = [](std::uint16_t x) { return static_cast<Bits>(x & 0x7FFF); };
  const auto mirrored = [](Bits x) { return static_cast<Bits>(x ^ (x >> 15 & 0x7FFF)); };
  const Bits x = mirrored(static_cast<Bits>(a));
  const Bits y = mirrored(static_cast<Bits>(b));
  std::uint16_t result = mirrored(kFunction == Function::maximum ? std::max(x, y) : std::min(x, y));
  if constexpr (kFunction == Function::abs) result = magnitude(a);
  if constexpr (kFunction == Function::negate) result = a ^ 0x8000;
  return std::max(magnitude(a), magnitude(b)) > Bits{Half::kInfinity} ? Half::kNan : result;
}

// Operands past the function's own are ignored.
template <Function kFunction, class T>
T apply_function(T a, T b, T c, int bits) {
  if constexpr (kFunction == Function::maximum || kFunction == Function::minimum) {
    return larger_or_smaller < kFunction == Function::maximum > (a, b);
  } else if constexpr (kFunction == Function::clamp) {
    return larger_or_smaller<false>(larger_or_smaller<true>(b, a), c);
  } else if constexpr (std::is_integral_v<T>) {
    return of_integers<kFunction>(a, b, bits);
  } else {
    return of_floats<kFunction>(a, b);
  }
}

// The function's operands, with the first in place of those that it does not have.
template <Function kFunction, class Stored>
std::array<const Stored*, 3> operands_of(const Chunk& chunk) {
  constexpr int kArity = row_of(kFunction).arity;
  const auto at = [&](int i) {
    return reinterpret_cast<const Stored*>(chunk.in[i < kArity ? i : 0]);
  };
  return {at(0), at(1), at(2)};
}

}  // namespace optruth::cpu
