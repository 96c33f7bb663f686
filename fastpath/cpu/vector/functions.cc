#include "fastpath/cpu/pointwise/functions.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fastpath/cpu/vector/functions.cc"
#include <hwy/foreach_target.h>

#include "fastpath/cpu/vector/lanes-inl.h"
#include "fastpath/cpu/vector/map-inl.h"

HWY_BEFORE_NAMESPACE();
namespace optruth::cpu::HWY_NAMESPACE {
namespace {

struct Pred {
  using Stored = std::uint8_t;
  static Stored load(Stored x) { return x & 1; }
  static Stored store(Stored x) { return x & 1; }
};

template <class Element, Function kFunction>
HWY_FLATTEN void apply(DType /*dtype*/, const Chunk& chunk) {
  using Stored = typename Element::Stored;
  const auto in = operands_of<kFunction, Stored>(chunk);
  if constexpr (kFunction == Function::is_finite) {
    map<std::uint8_t>(chunk,
                      [in](std::int64_t i) { return std::isfinite(Element::load(in[0][i])); });
  } else if constexpr (std::is_same_v<Element, fast::BFloat16> && row_of(kFunction).arity == 1) {
    // These results are exact, so they need no rounding.
    map<Stored>(chunk, [in](std::int64_t i) {
      const float x = Element::load(in[0][i]);
      const float result = fast::Native<float>::store(apply_function<kFunction>(x, x, x, 16));
      return static_cast<Stored>(std::bit_cast<std::uint32_t>(result) >> 16);
    });
  } else {
    map<Stored>(chunk, [in](std::int64_t i) {
      return Element::store(apply_function<kFunction>(Element::load(in[0][i]),
                                                      Element::load(in[1][i]),
                                                      Element::load(in[2][i]), 8 * sizeof(Stored)));
    });
  }
}

// Bounds that are the same for every element and no NaN need no care, if a tie may go to the bound.
template <class Element>
HWY_FLATTEN void clamp_floats(DType dtype, const Chunk& chunk) {
  using Stored = typename Element::Stored;
  const auto low = Element::load(*input<Stored>(chunk, 0));
  const auto high = Element::load(*input<Stored>(chunk, 2));
  if (std::isunordered(low, high) || (low == 0 && std::signbit(low)) ||
      (high == 0 && !std::signbit(high)))
    return apply<Element, Function::clamp>(dtype, chunk);
  map<Stored>(chunk, [low, high, in = input<Stored>(chunk, 1)](std::int64_t i) {
    const auto x = Element::load(in[i]);
    const auto raised = x > low ? x : low;
    const auto clamped = raised < high ? raised : high;
    return Element::store(std::isnan(x) ? x : clamped);
  });
}

template <class Half, Function kFunction>
HWY_FLATTEN void apply_to_bits(DType /*dtype*/, const Chunk& chunk) {
  map<std::uint16_t>(chunk, [in = operands_of<kFunction, std::uint16_t>(chunk)](std::int64_t i) {
    return of_half_bits<Half, kFunction>(in[0][i], in[1][i]);
  });
}

#if OPTRUTH_HAS_VECTORS
template <Function kFunction, class D, class V>
HWY_INLINE V of_vectors(D d, V a, V b, V c) {
  using enum Function;
  if constexpr (kFunction == add) return combine<Combiner::add>(d, a, b);
  if constexpr (kFunction == subtract) return combine<Combiner::subtract>(d, a, b);
  if constexpr (kFunction == multiply) return combine<Combiner::multiply>(d, a, b);
  if constexpr (kFunction == divide) return combine<Combiner::divide>(d, a, b);
  // Without an instruction for these, Highway loses the sign of a zero.
  if constexpr (kFunction == floor) return with_canonical_nans(hn::CopySign(hn::Floor(a), a));
  if constexpr (kFunction == ceil) return with_canonical_nans(hn::CopySign(hn::Ceil(a), a));
  if constexpr (kFunction == round_nearest_even) return with_canonical_nans(hn::Round(a));
  return combine<Combiner::minimum>(d, combine<Combiner::maximum>(d, b, a), c);
}
#endif

// The compiler does not find the instructions that convert f16.
template <Function kFunction>
HWY_FLATTEN void apply_to_halves(DType /*dtype*/, const Chunk& chunk) {
  using Half = fast::Float16;
  const auto [a, b, c] = operands_of<kFunction, std::uint16_t>(chunk);
  auto* const out = reinterpret_cast<std::uint16_t*>(chunk.out);
  const std::size_t count = chunk.count;
  std::size_t i = 0;
#if OPTRUTH_HAS_VECTORS
  const hn::ScalableTag<float> d;
#pragma GCC unroll 2
  for (const std::size_t end = count - count % hn::Lanes(d); i < end; i += hn::Lanes(d))
    store<Half>(
        d,
        of_vectors<kFunction>(d, load<Half>(d, a + i), load<Half>(d, b + i), load<Half>(d, c + i)),
        out + i);
#endif
  for (; i < count; ++i)
    out[i] = Half::store(
        apply_function<kFunction>(Half::load(a[i]), Half::load(b[i]), Half::load(c[i]), 16));
}

template <class Half>
ChunkLoop loop_on_bits(Function function) {
  using enum Function;
  if (function == abs) return apply_to_bits<Half, abs>;
  if (function == negate) return apply_to_bits<Half, negate>;
  if (function == maximum) return apply_to_bits<Half, maximum>;
  return function == minimum ? apply_to_bits<Half, minimum> : nullptr;
}

ChunkLoop half_loop(Function function, DType dtype) {
  if (dtype == DType::bf16) return loop_on_bits<fast::BFloat16>(function);
  if (dtype != DType::f16) return nullptr;
  using enum Function;
  if (const ChunkLoop loop = loop_on_bits<fast::Float16>(function)) return loop;
  return fast::with_constant<add, subtract, multiply, divide, floor, ceil, round_nearest_even,
                             clamp>(
      function, [](auto constant) -> ChunkLoop { return apply_to_halves<constant()>; });
}

template <class Element, Function... kFunctions>
ChunkLoop loop_among(Function function) {
  ChunkLoop loop = nullptr;
  ((loop = function == kFunctions ? apply<Element, kFunctions> : loop), ...);
  return loop;
}

template <class Element>
ChunkLoop loop_for(Function function) {
  using enum Function;
  using Value = fast::ValueOf<Element>;
  if constexpr (std::is_class_v<Value> || !std::is_default_constructible_v<Element> ||
                std::is_same_v<Element, fast::Float16>) {
    return nullptr;
  } else if constexpr (std::is_floating_point_v<Value>) {
    return loop_among<Element, add, subtract, multiply, divide, remainder, maximum, minimum, clamp,
                      negate, abs, sign, floor, ceil, round_nearest_afz, round_nearest_even,
                      is_finite>(function);
  } else {
    using Signed = fast::Native<std::make_signed_t<Value>>;
    using Bits = fast::Native<std::make_unsigned_t<Value>>;
    if (const auto loop = loop_among<Element, divide, remainder, maximum, minimum, clamp>(function))
      return loop;
    if (const auto loop = loop_among<Signed, abs, sign>(function)) return loop;
    return loop_among<Bits, add, subtract, multiply, bit_and, bit_or, bit_xor, bit_not, negate,
                      shift_left, shift_right_arithmetic, shift_right_logical, popcnt,
                      count_leading_zeros>(function);
  }
}

ChunkLoop pick_clamp(DType dtype) {
  if (dtype == DType::f32) return clamp_floats<fast::Native<float>>;
  if (dtype == DType::f64) return clamp_floats<fast::Native<double>>;
  return dtype == DType::bf16 ? clamp_floats<fast::BFloat16> : nullptr;
}

ChunkLoop pick_loop(Function function, DType dtype) {
  using enum Function;
  if (const ChunkLoop loop = half_loop(function, dtype)) return loop;
  if (dtype == DType::pred) {
    if (function == add || function == maximum) function = bit_or;
    if (function == multiply || function == minimum) function = bit_and;
    return loop_among<Pred, bit_and, bit_or, bit_xor, bit_not, clamp>(function);
  }
  return fast::with_element(dtype, [&]<class Element>(std::type_identity<Element>) {
    return loop_for<Element>(function);
  });
}

}  // namespace
}  // namespace optruth::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace optruth::cpu {

HWY_EXPORT(pick_loop);
HWY_EXPORT(pick_clamp);

ChunkLoop scalar_bounds_clamp_loop(DType dtype) { return HWY_DYNAMIC_DISPATCH(pick_clamp)(dtype); }

ChunkLoop function_loop(Function function, DType dtype) {
  return HWY_DYNAMIC_DISPATCH(pick_loop)(function, dtype);
}

}  // namespace optruth::cpu
#endif
