// What float_arithmetic.cc gives for a sum or a product, where nothing comes near zero or the
// type's limits. A property test holds the two together.
#pragma once

#include <optional>

#include "interpreter/legal/values/ordinary.h"
#include "interpreter/legal/values/rounding.h"
#include "spec/ops/pointwise/elementwise.h"

namespace optruth::legal {

class OrdinaryArithmetic {
 public:
  // Empty for what it does not cover.
  static std::optional<OrdinaryArithmetic> of(Function function, DType dtype,
                                              const Rounding& rounding);

  // False if the general form is needed.
  bool apply(const Ordinary& a, Ordinary b, Ordinary& result) const;

 private:
  OrdinaryArithmetic(Function function, DType dtype, const Rounding& rounding);

  bool add(const Ordinary& a, const Ordinary& b, Ordinary& sum) const;
  bool multiply(const Ordinary& a, const Ordinary& b, Ordinary& product) const;
  bool is_moderate(const Ordinary& x) const;
  double stored(double end, double outwards) const;

  Function function_;
  DType dtype_;
  const Rounding* rounding_;
  const FloatLimits* limits_;
  double unit_;
  double least_;
  double most_;
  bool flushes_;
};

}  // namespace optruth::legal
