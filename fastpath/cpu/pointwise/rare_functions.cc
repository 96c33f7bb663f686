// The elementwise functions on types that get no vector loops.
#include "fastpath/cpu/pointwise/functions.h"
#include "fastpath/cpu/pointwise/magnitude.h"

namespace optruth::cpu {
namespace {

template <Function kFunction>
void on_small_integers(DType dtype, const Chunk& chunk) {
  const fast::SmallInteger element(dtype);
  const auto [a, b, c] = operands_of<kFunction, std::uint8_t>(chunk);
  auto* const out = reinterpret_cast<std::uint8_t*>(chunk.out);
  for (std::int64_t i = 0, bits = info(dtype).bits; i < chunk.count; ++i) {
    out[i] = element.store(apply_function<kFunction>(element.load(a[i]), element.load(b[i]),
                                                     element.load(c[i]), static_cast<int>(bits)));
  }
}

template <class Part>
fast::ComplexValue<Part> complex_sign(fast::ComplexValue<Part> z) {
  constexpr Part kNan = std::numeric_limits<Part>::quiet_NaN();
  if (z.has_nan()) return {kNan, kNan};
  if (z.re == 0 && z.im == 0) return {0, 0};
  const Part length = magnitude(z.re, z.im);
  return {z.re / length, z.im / length};
}

template <Function kFunction, class Part, class Value = fast::ComplexValue<Part>>
auto of_complex(Value a, Value b, Value c) {
  using enum Function;
  using Element = fast::Complex<Part>;
  if constexpr (kFunction == abs) {
    return fast::Native<Part>::store(magnitude(a.re, a.im));
  } else if constexpr (kFunction == real || kFunction == imag) {
    return kFunction == real ? a.re : a.im;
  } else {
    if constexpr (kFunction == add) return Element::store(a + b);
    if constexpr (kFunction == subtract) return Element::store(a - b);
    if constexpr (kFunction == multiply) return Element::store(a * b);
    if constexpr (kFunction == divide) return Element::store(a / b);
    if constexpr (kFunction == maximum) return fast::extremum<true>(a, b);
    if constexpr (kFunction == minimum) return fast::extremum<false>(a, b);
    if constexpr (kFunction == clamp) return fast::extremum<false>(fast::extremum<true>(b, a), c);
    if constexpr (kFunction == negate) return Element::store({-a.re, -a.im});
    return Element::store(complex_sign(a));
  }
}

template <Function kFunction, class Part>
void on_complex(DType /*dtype*/, const Chunk& chunk) {
  const auto [a, b, c] = operands_of<kFunction, fast::ComplexValue<Part>>(chunk);
  auto* const out = reinterpret_cast<decltype(of_complex<kFunction, Part>(*a, *b, *c))*>(chunk.out);
  for (std::int64_t i = 0; i < chunk.count; ++i)
    out[i] = of_complex<kFunction, Part>(a[i], b[i], c[i]);
}

template <class Bits>
void join_parts(DType /*dtype*/, const Chunk& chunk) {
  const auto [re, im, unused] = operands_of<Function::complex, Bits>(chunk);
  auto* const out = reinterpret_cast<std::array<Bits, 2>*>(chunk.out);
  for (std::int64_t i = 0; i < chunk.count; ++i) out[i] = {re[i], im[i]};
}

}  // namespace

ChunkLoop rare_function_loop(Function function, DType dtype) {
  using enum Function;
  if (function == complex)
    return dtype == DType::f32 ? join_parts<std::uint32_t> : join_parts<std::uint64_t>;
  if (info(dtype).is(kComplex)) {
    return fast::with_constant<add, subtract, multiply, divide, maximum, minimum, clamp, negate,
                               abs, sign, real, imag>(function, [&](auto constant) -> ChunkLoop {
      return dtype == DType::c64 ? on_complex<constant(), float> : on_complex<constant(), double>;
    });
  }
  return fast::with_constant<add, subtract, multiply, divide, remainder, maximum, minimum, clamp,
                             bit_and, bit_or, bit_xor, bit_not, negate, abs, sign, shift_left,
                             shift_right_arithmetic, shift_right_logical, popcnt,
                             count_leading_zeros>(
      function, [](auto constant) -> ChunkLoop { return on_small_integers<constant()>; });
}

}  // namespace optruth::cpu
