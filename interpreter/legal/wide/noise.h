// Rounding errors at random, for a run that keeps its floats as doubles.
#pragma once

#include <cstdint>

#include "interpreter/legal/values/rounding.h"
#include "interpreter/tensor/tensor.h"

namespace optruth::legal {

// What it takes to know the last place of a number.
struct Grid {
  Grid(DType dtype, const Freedoms& freedoms);

  double last_place(double x) const;

  double epsilon;
  double finest;  // The last place of a subnormal.
  double largest;
};

// An error depends on the value and the seed alone. So, as with real roundings, ties stay ties.
class Noise {
 public:
  Noise(std::uint64_t seed, double magnification) : seed_(seed), magnification_(magnification) {}

  // Errors that are unrelated to these.
  Noise apart(std::uint64_t salt) const;

  std::uint64_t bits_for(std::uint64_t key) const;
  // From -1 to 1, and the opposite for -x.
  double draw_for(double x) const;
  double magnification() const { return magnification_; }

  // Each element moves by up to so many units in its last place, or overflows. With `spares_exact`,
  // one that the grid holds stays as it is.
  Tensor disturbed(const Tensor& doubles, const Grid& grid, double ulps, bool spares_exact) const;
  // Each element loses what lies below its last place.
  Tensor cut(const Tensor& doubles, const Grid& grid) const;

 private:
  std::uint64_t seed_;
  double magnification_;
};

}  // namespace optruth::legal
