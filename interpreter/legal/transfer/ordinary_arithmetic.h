// What float_arithmetic.cc gives for the commonest functions, where nothing comes near zero or the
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

  // False if the general form is needed. A function of one operand gets it twice.
  bool apply(const Ordinary& a, Ordinary b, Ordinary& result) const;

 private:
  OrdinaryArithmetic(Function function, DType dtype, const Rounding& rounding);

  bool add(const Ordinary& a, const Ordinary& b, Ordinary& sum) const;
  bool multiply(const Ordinary& a, const Ordinary& b, Ordinary& product) const;
  bool divide(const Ordinary& a, const Ordinary& b, Ordinary& quotient) const;
  bool join_factors(const Run& left, const Run& right, int bits, Ordinary& product) const;
  Ordinary choose(const Ordinary& a, const Ordinary& b) const;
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
  bool approximates_;
};

}  // namespace optruth::legal
