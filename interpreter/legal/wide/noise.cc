#include "interpreter/legal/wide/noise.h"

#include <bit>
#include <cmath>

#include "interpreter/tensor/doubles.h"

namespace optruth::legal {
namespace {

// An f64 holds every double, so a result counts as exact there if it leaves its last bits unused.
constexpr double kFinestExact = 0x1p-40;

bool lies_on(const Grid& grid, double x) {
  const double places =
      std::abs(x) / (grid.last_place(x) * std::max(kFinestExact / grid.epsilon, 1.0));
  return places == static_cast<double>(static_cast<std::int64_t>(places));
}

}  // namespace

Grid::Grid(DType dtype, const Freedoms& freedoms) {
  const FloatLimits& limits = limits_of(dtype);
  // Half of the last place of a double would be lost in rounding the sum.
  epsilon = static_cast<double>(limits.unit) * (dtype == DType::f64 ? 4 : 2);
  finest =
      static_cast<double>(declares(freedoms.flushes_subnormals, dtype) ? 2 * limits.least_normal
                                                                       : limits.least_positive);
  largest = static_cast<double>(limits.largest);
}

double Grid::last_place(double x) const {
  constexpr std::uint64_t kExponent = std::uint64_t{0x7ff} << 52;
  return std::max(std::bit_cast<double>(std::bit_cast<std::uint64_t>(x) & kExponent) * epsilon,
                  finest);
}

Noise Noise::apart(std::uint64_t salt) const { return {bits_for(salt), magnification_}; }

std::uint64_t Noise::bits_for(std::uint64_t key) const {
  constexpr std::uint64_t kOdd = 0x9e3779b97f4a7c15;  // 2^64 over the golden ratio.
  std::uint64_t bits = key + (seed_ + 1) * kOdd;
  for (int round = 0; round < 3; ++round) bits = (bits ^ bits >> 32) * kOdd;
  return bits;
}

double Noise::draw_for(double x) const {
  const auto bits = static_cast<std::int64_t>(bits_for(std::bit_cast<std::uint64_t>(std::abs(x))));
  return static_cast<double>(bits) * std::copysign(0x1p-63, x);
}

Tensor Noise::disturbed(const Tensor& doubles, const Grid& grid, double ulps,
                        bool spares_exact) const {
  return map_doubles({doubles}, doubles.shape(), [&](std::span<double> values, auto /*same*/) {
    for (double& x : values) {
      const double size = std::abs(x);
      if (size > grid.largest) {
        x *= INFINITY;
      } else if (size > 0 && !(spares_exact && lies_on(grid, x))) {
        // No rounding changes a sign, and the largest number does not overflow by itself.
        const double error = magnification_ * ulps * grid.last_place(x) * draw_for(size);
        x = std::copysign(std::clamp(size + error, 0.0, grid.largest), x);
      }
    }
  });
}

Tensor Noise::cut(const Tensor& doubles, const Grid& grid) const {
  return map_doubles({doubles}, doubles.shape(), [&](std::span<double> values, auto /*same*/) {
    for (double& x : values) {
      const double size = std::abs(x);
      if (size > grid.largest) {
        x *= INFINITY;
      } else if (size > 0) {
        const double place = grid.last_place(x);
        const double lost = size - std::floor(size / place) * place;
        x = std::copysign(std::max(size - magnification_ * lost, 0.0), x);
      }
    }
  });
}

}  // namespace optruth::legal
