#include "fastpath/cpu/pointwise/functions.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fastpath/cpu/vector/functions.cc"
#include <hwy/foreach_target.h>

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
  } else {
    map<Stored>(chunk, [in](std::int64_t i) {
      return Element::store(apply_function<kFunction>(Element::load(in[0][i]),
                                                      Element::load(in[1][i]),
                                                      Element::load(in[2][i]), 8 * sizeof(Stored)));
    });
  }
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

ChunkLoop pick_loop(Function function, DType dtype) {
  using enum Function;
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

ChunkLoop function_loop(Function function, DType dtype) {
  return HWY_DYNAMIC_DISPATCH(pick_loop)(function, dtype);
}

}  // namespace optruth::cpu
#endif
