// What a back end may make of a real result when it stores it in a type.
#pragma once

#include "interpreter/legal/freedoms.h"
#include "interpreter/legal/values/enclosure.h"

namespace optruth::legal {

// Which evaluations of a long sum the enclosures allow for. Only `proof` allows for all legal ones.
enum class Rigor : std::uint8_t {
  proof,
  usual,     // The errors that roundings add up to when they are unrelated.
  thorough,  // Also those of many plain orders, on this very data.
  // Each of these is one order that looks at the data.
  ascending,
  descending,
  smallest_first,
  largest_first,
  exact,  // Nothing rounds at all.
};

struct FloatLimits {
  int precision = 0;       // The bits of its significand.
  int least_exponent = 0;  // Of a normal number.
  Real unit = 0;           // Half of its epsilon: the relative error of one rounding, at most.
  Real least_normal = 0;
  Real least_positive = 0;
  Real largest = 0;
  // A value may pass through a wider type on its way, and so be rounded twice. This is the most
  // that the first rounding can move it, relatively.
  Real detour = 0;
};

const FloatLimits& limits_of(DType dtype);

// To nearest even, as if the type's exponent had no upper limit.
Real nearest_in(DType dtype, Real x);

// The freedoms under which a run's enclosures are made.
class Rounding {
 public:
  Rounding(const Freedoms& freedoms, Rigor rigor) : freedoms_(freedoms), rigor_(rigor) {}

  const Freedoms& freedoms() const { return freedoms_; }
  // Asking notes that another rigor could have given other enclosures.
  Rigor rigor() const {
    rigor_matters_ = true;
    return rigor_;
  }
  bool rigor_matters() const { return rigor_matters_; }
  bool is_exact() const { return rigor_ == Rigor::exact; }
  bool flushes(DType dtype) const {
    return !is_exact() && declares(freedoms_.flushes_subnormals, dtype);
  }

  // As arithmetic may read an operand, or give a result: with a zero for any subnormal.
  Enclosure flushed(Enclosure x) const;
  // Rounded to the type, or kept at any wider precision that is allowed.
  Enclosure stored(Enclosure x, DType dtype) const;

 private:
  Real stored_end(Real end, DType dtype, Real outwards) const;

  const Freedoms& freedoms_;
  Rigor rigor_;
  mutable bool rigor_matters_ = false;
};

}  // namespace optruth::legal
