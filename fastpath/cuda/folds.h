// Combiners and comparisons as kernels use them. Which one it is stays data: all threads branch
// alike, and a kernel is compiled once for each element class.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "fastpath/common/combiners.h"
#include "fastpath/cuda/pack.h"

namespace optruth::cuda {

// The types of models, whose folds also get kernels for full packs.
template <class Element>
inline constexpr bool kIsHot =
    std::is_same_v<Element, fast::Native<float>> || std::is_same_v<Element, fast::BFloat16> ||
    std::is_same_v<Element, fast::Float16>;

// Calls visit(fast::Constant<kCount>()) with the number of elements for a thread to take.
template <class Element, class Visit>
void with_pack(bool is_aligned, const Visit& visit) {
  if constexpr (kIsHot<Element>) {
    if (is_aligned) return visit(fast::Constant<kFullPack<typename Element::Stored>>());
  }
  visit(fast::Constant<1>());
}

// A fold has step(current, update), and finish(), which follows the last of one or more steps.
template <class Element>
class Combining {
 public:
  using Stored = typename Element::Stored;

  Combining(DType dtype, Combiner combiner)
      : element_(dtype), combiner_(fast::as_computed(dtype, combiner)) {}

  __device__ Stored step(Stored current, Stored update) const {
    if (combiner_ == Combiner::replace) return update;
    const Value value = compute(element_.load(current), element_.load(update));
    if constexpr (std::is_class_v<Value>) {
      if (fast::is_extremum(combiner_)) return value;  // One of the operands, bit for bit.
    }
    return element_.store(value);
  }
  __device__ static Stored finish(Stored x) { return x; }

 private:
  using Value = fast::ValueOf<Element>;

  // Converting once around the branches keeps the code short.
  struct Loaded {
    using Stored = Value;
    __device__ static Value load(Value x) { return x; }
    __device__ static Value store(Value x) { return x; }
  };

  __device__ Value compute(Value a, Value b) const {
    using enum Combiner;
    if (combiner_ == add) return fast::combine<add>(Loaded(), a, b);
    if (combiner_ == maximum) return fast::combine<maximum>(Loaded(), a, b);
    if (combiner_ == minimum) return fast::combine<minimum>(Loaded(), a, b);
    if (combiner_ == multiply) return fast::combine<multiply>(Loaded(), a, b);
    if constexpr (std::is_integral_v<Value>) {
      if (combiner_ == bit_and) return a & b;
      if (combiner_ == bit_or) return a | b;
      if (combiner_ == bit_xor) return a ^ b;
    }
    const bool reversed = combiner_ == reverse_subtract || combiner_ == reverse_divide;
    const Value first = reversed ? b : a;
    const Value second = reversed ? a : b;
    return combiner_ == subtract || combiner_ == reverse_subtract
               ? fast::combine<subtract>(Loaded(), first, second)
               : fast::combine<divide>(Loaded(), first, second);
  }

  Element element_;
  Combiner combiner_;
};

// One instruction a step, since a chain is as slow as its steps. A NaN stays one through a sum, so
// it gets its canonical bits at the end.
template <class Element>
struct Summing {
  using Stored = typename Element::Stored;

  __device__ static Stored step(Stored a, Stored b) {
    if constexpr (std::is_same_v<Element, fast::BFloat16>) {
      return __bfloat16_as_ushort(__hadd(__ushort_as_bfloat16(a), __ushort_as_bfloat16(b)));
    } else if constexpr (std::is_same_v<Element, fast::Float16>) {
      return __half_as_ushort(__hadd(__ushort_as_half(a), __ushort_as_half(b)));
    } else {
      return a + b;
    }
  }
  __device__ static Stored finish(Stored x) { return Element::store(Element::load(x)); }
};

class Comparison {
 public:
  explicit Comparison(Direction direction)
      : greater_(is_among(direction, Direction::gt, Direction::ge, Direction::ne)),
        less_(is_among(direction, Direction::lt, Direction::le, Direction::ne)),
        equal_(is_among(direction, Direction::eq, Direction::ge, Direction::le)),
        unordered_(direction == Direction::ne) {}

  template <class Value>
  __device__ bool operator()(Value a, Value b) const {
    return a > b ? greater_ : b > a ? less_ : a == b ? equal_ : unordered_;
  }

 private:
  static bool is_among(Direction direction, Direction a, Direction b, Direction c) {
    return direction == a || direction == b || direction == c;
  }

  bool greater_;
  bool less_;
  bool equal_;
  bool unordered_;
};

}  // namespace optruth::cuda
