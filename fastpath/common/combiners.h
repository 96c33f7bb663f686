// The named combiners and the comparisons, on the element classes of elements.h.
#pragma once

#include <type_traits>

#include "fastpath/common/elements.h"

namespace optruth::fast {

template <auto kValue>
using Constant = std::integral_constant<decltype(kValue), kValue>;

// Calls visit(Constant<k>()) for the k among kChoices that equals `value`, or else returns a zero
// of its result's type, which may be void.
template <auto kFirst, auto... kChoices, class Visit>
auto with_constant(decltype(kFirst) value, const Visit& visit)
    -> decltype(visit(Constant<kFirst>())) {
  if (value == kFirst) return visit(Constant<kFirst>());
  if constexpr (sizeof...(kChoices) > 0) return with_constant<kChoices...>(value, visit);
  return decltype(visit(Constant<kFirst>()))();
}

constexpr bool is_bitwise(Combiner combiner) {
  return combiner == Combiner::bit_and || combiner == Combiner::bit_or ||
         combiner == Combiner::bit_xor;
}

constexpr bool is_extremum(Combiner combiner) {
  return combiner == Combiner::maximum || combiner == Combiner::minimum;
}

// The combiner that computes the same on the type's element class, where a sum of preds would wrap.
constexpr Combiner as_computed(DType dtype, Combiner combiner) {
  return dtype == DType::pred && combiner == Combiner::add ? Combiner::bit_or : combiner;
}

template <Combiner kCombiner, class T>
OPTRUTH_PORTABLE T combine_integers(T a, T b) {
  // Unsigned, and at least as wide as int, so that overflow wraps.
  using Wrapping = std::make_unsigned_t<decltype(a + b)>;
  const auto x = static_cast<Wrapping>(a);
  const auto y = static_cast<Wrapping>(b);
  if constexpr (kCombiner == Combiner::add) return static_cast<T>(x + y);
  if constexpr (kCombiner == Combiner::subtract) return static_cast<T>(x - y);
  if constexpr (kCombiner == Combiner::multiply) return static_cast<T>(x * y);
  if constexpr (kCombiner == Combiner::maximum) return a > b ? a : b;
  if constexpr (kCombiner == Combiner::minimum) return a < b ? a : b;
  if constexpr (kCombiner == Combiner::bit_and) return a & b;
  if constexpr (kCombiner == Combiner::bit_or) return a | b;
  if constexpr (kCombiner == Combiner::bit_xor) return a ^ b;
  if (b == 0) return static_cast<T>(-1);
  if (std::is_signed_v<T> && b == static_cast<T>(-1)) return static_cast<T>(0 - x);
  return a / b;
}

template <bool kMaximum, class T>
OPTRUTH_PORTABLE T extremum(T a, T b) {
  if (std::isnan(a) || std::isnan(b)) return a + b;
  if (a == b) return std::signbit(a) == kMaximum ? b : a;
  return (a > b) == kMaximum ? a : b;
}

template <bool kMaximum, class T>
OPTRUTH_PORTABLE ComplexValue<T> extremum(ComplexValue<T> a, ComplexValue<T> b) {
  if (a.has_nan()) return a;
  if (b.has_nan()) return b;
  const auto signs = [](ComplexValue<T> z) { return 2 * std::signbit(z.re) + std::signbit(z.im); };
  return (a == b ? signs(a) < signs(b) : a > b) == kMaximum ? a : b;
}

// For every combiner but `replace`, which only moves bytes.
template <Combiner kCombiner, class Element, class Stored = typename Element::Stored>
OPTRUTH_PORTABLE Stored combine(const Element& element, Stored current, Stored update) {
  const auto a = element.load(current);
  const auto b = element.load(update);
  using Value = ValueOf<Element>;
  if constexpr (kCombiner == Combiner::reverse_subtract) {
    return combine<Combiner::subtract>(element, update, current);
  } else if constexpr (kCombiner == Combiner::reverse_divide) {
    return combine<Combiner::divide>(element, update, current);
  } else if constexpr (std::is_integral_v<Value>) {
    return element.store(combine_integers<kCombiner, Value>(a, b));
  } else if constexpr (is_extremum(kCombiner)) {
    const Value picked = extremum < kCombiner == Combiner::maximum > (a, b);
    if constexpr (std::is_class_v<Value>) {
      return picked;  // A complex extremum is one of its operands, bit for bit.
    } else {
      return element.store(picked);
    }
  } else if constexpr (kCombiner == Combiner::add) {
    return element.store(a + b);
  } else if constexpr (kCombiner == Combiner::subtract) {
    return element.store(a - b);
  } else if constexpr (kCombiner == Combiner::multiply) {
    return element.store(a * b);
  } else {
    static_assert(kCombiner == Combiner::divide);
    return element.store(a / b);
  }
}

template <Direction kDirection, class T>
OPTRUTH_PORTABLE bool holds(T a, T b) {
  if constexpr (kDirection == Direction::eq) return a == b;
  if constexpr (kDirection == Direction::ne) return !(a == b);
  if constexpr (kDirection == Direction::ge) return a >= b;
  if constexpr (kDirection == Direction::gt) return a > b;
  if constexpr (kDirection == Direction::le) return b >= a;
  return b > a;
}

}  // namespace optruth::fast
