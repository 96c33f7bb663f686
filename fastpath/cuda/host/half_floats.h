// CUDA's 16-bit floats, as far as the kernels use them.
#pragma once

#include <cuda_runtime.h>

#include "fastpath/common/elements.h"

namespace optruth::emulated {

template <class Element>
struct Half {
  std::uint16_t bits;

  // The hardware's NaN has every bit set but the sign.
  friend Half operator+(Half a, Half b) {
    const float sum = Element::load(a.bits) + Element::load(b.bits);
    return {std::isnan(sum) ? std::uint16_t{0x7FFF} : Element::store(sum)};
  }
};

template <class Element>
struct alignas(4) HalfPair {
  Half<Element> low;
  Half<Element> high;

  friend HalfPair operator+(HalfPair a, HalfPair b) { return {a.low + b.low, a.high + b.high}; }
};

template <class Element>
Half<Element> __hadd(Half<Element> a, Half<Element> b) {
  return a + b;
}

}  // namespace optruth::emulated
