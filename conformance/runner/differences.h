#pragma once

#include <string>
#include <vector>

#include "interpreter/tensor/tensor.h"

namespace optruth {

// Results that are not legal, or may not be.
struct Mismatch {
  Tensors expected;
  Tensors actual;
  std::vector<Dims> blamed;  // Offsets in each result. Empty if the shapes or types differ.
  std::vector<std::vector<std::string>> remarks{};  // The judge's, on the first of them.
};

// Blames every element that differs in any bit.
Mismatch compare_bits(Tensors expected, Tensors actual);

// The first blamed elements, as lines of text.
std::string describe(const Mismatch& mismatch);

// The same of compare_bits(); empty if the two are equal.
std::string describe_differences(const Tensors& expected, const Tensors& actual);

}  // namespace optruth
