#include "fastpath/common/elements.h"
#include "fastpath/cpu/pointwise/converter.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fastpath/cpu/vector/casts.cc"
#include <hwy/foreach_target.h>

#include "fastpath/cpu/vector/lanes-inl.h"
#include "fastpath/cpu/vector/map-inl.h"

HWY_BEFORE_NAMESPACE();
namespace optruth::cpu::HWY_NAMESPACE {
namespace {

// convert.float-to-integer. Only a value that fits is cast, and a NaN is below nothing.
template <class To, class Float>
HWY_INLINE To saturated(Float x) {
  using Limits = std::numeric_limits<To>;
  using Wide = std::conditional_t<sizeof(To) < 4, std::int32_t, To>;
  constexpr auto kLowest = static_cast<Float>(Limits::min());
  constexpr Float kPast = static_cast<Float>(std::uint64_t{1} << (Limits::digits - 1)) * 2;
  const Float inside = x < kPast ? (x > kLowest ? x : kLowest) : 0;
  return static_cast<To>(static_cast<Wide>(inside) | (x >= kPast ? Wide{Limits::max()} : Wide{0}));
}

template <class From, class To>
HWY_FLATTEN void cast(DType /*dtype*/, const Chunk& chunk) {
  map<To>(chunk, [in = input<From>(chunk, 0)](std::int64_t i) {
    if constexpr (std::is_integral_v<From>) {
      return static_cast<To>(in[i]);
    } else if constexpr (std::is_integral_v<To>) {
      return saturated<To>(in[i]);
    } else {
      return fast::Native<To>::store(static_cast<To>(in[i]));
    }
  });
}

// One of the two is float.
template <class From, class To>
HWY_FLATTEN void cast_halves(DType /*dtype*/, const Chunk& chunk) {
  const auto* const in = input<typename From::Stored>(chunk, 0);
  auto* const out = reinterpret_cast<typename To::Stored*>(chunk.out);
  const std::size_t count = chunk.count;
  std::size_t i = 0;
#if OPTRUTH_HAS_VECTORS
  const hn::ScalableTag<float> d;
#pragma GCC unroll 4
  for (const std::size_t end = count - count % hn::Lanes(d); i < end; i += hn::Lanes(d))
    store<To>(d, with_canonical_nans(load<From>(d, in + i)), out + i);
#endif
  for (; i < count; ++i) out[i] = To::store(From::load(in[i]));
}

// Highway's conversion saturates, in half the instructions that the compiler finds.
HWY_FLATTEN void cast_float_to_word(DType dtype, const Chunk& chunk) {
  Chunk rest = chunk;
#if OPTRUTH_HAS_VECTORS
  const hn::ScalableTag<float> d;
  const hn::RebindToSigned<decltype(d)> di;
  const auto lanes = static_cast<std::int64_t>(hn::Lanes(d));
#pragma GCC unroll 2
  for (; rest.count >= lanes; rest.count -= lanes, rest.in[0] += 4 * lanes, rest.out += 4 * lanes) {
    const auto x = hn::LoadU(d, input<float>(rest, 0));
    hn::StoreU(hn::ConvertTo(di, hn::IfThenZeroElse(hn::IsNaN(x), x)), di,
               reinterpret_cast<std::int32_t*>(rest.out));
  }
#endif
  cast<float, std::int32_t>(dtype, rest);
}

HWY_FLATTEN void cast_to_small_float(DType dtype, const Chunk& chunk) {
  map<std::uint8_t>(chunk, [in = input<float>(chunk, 0), element = fast::SmallFloat(dtype)](
                               std::int64_t i) { return element.store(in[i]); });
}

template <class Integer>
HWY_FLATTEN void integer_to_odd_double(DType /*dtype*/, const Chunk& chunk) {
  map<double>(chunk, [in = input<Integer>(chunk, 0)](std::int64_t i) {
    constexpr Integer kLost = 0x7FF;
    const Integer sticky = (in[i] | ((in[i] & kLost) + kLost)) & ~kLost;
    const auto plain = static_cast<double>(in[i]);
    return std::abs(plain) < 0x1p53 ? plain : static_cast<double>(sticky);
  });
}

HWY_FLATTEN void double_to_odd_float(DType /*dtype*/, const Chunk& chunk) {
  map<std::uint32_t>(chunk, [in = input<double>(chunk, 0)](std::int64_t i) {
    const auto nearest = static_cast<float>(in[i]);
    const double back = std::abs(nearest);
    const double exact = std::abs(in[i]);
    return (std::bit_cast<std::uint32_t>(nearest) - (back > exact ? 1 : 0)) |
           (back != exact ? 1 : 0);
  });
}

template <class Visit>
ChunkLoop with_native(DType dtype, const Visit& visit) {
  return fast::with_element(dtype, [&]<class Element>(std::type_identity<Element>) -> ChunkLoop {
    using Stored = typename Element::Stored;
    if constexpr (std::is_same_v<Element, fast::Native<Stored>>) return visit(Stored());
    return nullptr;
  });
}

// Between integers, the result's sign changes no bit, and nor does that of an operand that is cut.
template <class From, class To>
ChunkLoop native_cast() {
  if constexpr (std::is_floating_point_v<From> || std::is_floating_point_v<To>) {
    return cast<From, To>;
  } else if constexpr (sizeof(From) < sizeof(To)) {
    return cast<From, std::make_unsigned_t<To>>;
  } else {
    return cast<std::make_unsigned_t<From>, std::make_unsigned_t<To>>;
  }
}

ChunkLoop pick_cast(DType from, DType to) {
  using Float = fast::Native<float>;
  if (from == DType::bf16) return cast_halves<fast::BFloat16, Float>;
  if (from == DType::f16) return cast_halves<fast::Float16, Float>;
  if (to == DType::bf16) return cast_halves<Float, fast::BFloat16>;
  if (to == DType::f16) return cast_halves<Float, fast::Float16>;
  if (from == DType::f32 && to == DType::s32) return cast_float_to_word;
  if (info(to).is(kFloat) && info(to).bits <= 8) return cast_to_small_float;
  return with_native(from, [&]<class From>(From) {
    return with_native(to, []<class To>(To) { return native_cast<From, To>(); });
  });
}

ChunkLoop pick_odd_cast(DType from) {
  if (from == DType::f64) return double_to_odd_float;
  return from == DType::s64 ? integer_to_odd_double<std::int64_t>
                            : integer_to_odd_double<std::uint64_t>;
}

}  // namespace
}  // namespace optruth::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace optruth::cpu {

HWY_EXPORT(pick_cast);
HWY_EXPORT(pick_odd_cast);

ChunkLoop cast_loop(DType from, DType to) { return HWY_DYNAMIC_DISPATCH(pick_cast)(from, to); }

ChunkLoop odd_cast_loop(DType from) { return HWY_DYNAMIC_DISPATCH(pick_odd_cast)(from); }

}  // namespace optruth::cpu
#endif
