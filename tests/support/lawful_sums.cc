#include "tests/support/lawful_sums.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "interpreter/numeric/floats.h"

namespace optruth::lawful {
namespace {

Number in_turn(DType dtype, std::span<const Number> terms) {
  Number total = -0.0L;
  for (const Number term : terms) total = rounded(dtype, total + term);
  return total;
}

Number in_pairs(DType dtype, std::span<const Number> terms) {
  if (terms.size() == 1) return terms[0];
  const std::size_t half = terms.size() / 2;
  return rounded(dtype, in_pairs(dtype, terms.first(half)) + in_pairs(dtype, terms.subspan(half)));
}

Number in_parts(DType dtype, const Numbers& terms, bool interleaves, Engine& engine) {
  constexpr auto kCounts = std::to_array<std::size_t>({2, 3, 4, 6, 7, 8, 16, 32, 48, 64, 128, 256});
  Numbers parts(std::min(kCounts[engine() % kCounts.size()], terms.size()), -0.0L);
  for (std::size_t k = 0; k < terms.size(); ++k) {
    Number& part = parts[interleaves ? k % parts.size() : k * parts.size() / terms.size()];
    part = rounded(dtype, part + terms[k]);
  }
  return engine() % 2 == 0 ? in_turn(dtype, parts) : in_pairs(dtype, parts);
}

}  // namespace

Number rounded(DType dtype, Number x) {
  if (dtype == DType::f64) return static_cast<double>(x);
  if (dtype == DType::f32) return static_cast<float>(x);
  if (x == 0 || !std::isfinite(x)) return x;
  const bool is_half = dtype == DType::f16;
  const int last_place = std::max(std::ilogb(x), is_half ? -14 : -126) - (is_half ? 10 : 7);
  const Number nearest = std::ldexp(std::nearbyint(std::ldexp(x, -last_place)), last_place);
  return std::abs(nearest) < (is_half ? 0x1p16L : 0x1p128L) ? nearest : x * HUGE_VALL;
}

Tensor tensor_of(DType dtype, const Dims& dims, const Numbers& values) {
  Tensor made(Shape(dtype, dims));
  for (std::int64_t k = 0; k < made.elements(); ++k) {
    made.set(k, dtype == DType::s32
                    ? from_bits(dtype, static_cast<std::uint64_t>(values[k]))
                    : from_double(dtype, static_cast<double>(rounded(dtype, values[k]))));
  }
  return made;
}

Numbers draw_data(Data kind, DType dtype, std::size_t count, Engine& engine) {
  // The standard distributions differ from library to library.
  const auto normal = [&] {
    Number total = -2;
    for (int i = 0; i < 4; ++i) total += static_cast<Number>(engine()) * 0x1p-64L;
    return total * std::sqrt(3.0L);
  };
  const std::size_t period = kind == Data::constant   ? 1
                             : kind == Data::periodic ? 2 + engine() % 15
                                                      : count;
  const Number offset =
      kind == Data::offset ? std::ldexp(normal(), static_cast<int>(engine() % 8)) : 0;
  Numbers values;
  for (std::size_t k = 0; k < count; ++k)
    values.push_back(k < period ? rounded(dtype, normal() + offset) : values[k - period]);
  if (kind == Data::lopsided) {
    for (Number& value : values) value = rounded(dtype, value * value * value * value / 4);
  }
  if (kind == Data::cancelling) {
    for (std::size_t k = 0; k < count / 2; ++k) values[count - 1 - k] = -values[k];
    if (engine() % 2 == 0) std::ranges::shuffle(values, engine);
  }
  return values;
}

Number sum(Way way, DType dtype, Numbers terms, Engine& engine) {
  switch (way) {
    case Way::shuffled:
      std::ranges::shuffle(terms, engine);
      break;
    case Way::sorted: {
      const bool by_size = engine() % 2 == 0;
      const Number sign = engine() % 2 == 0 ? 1 : -1;
      std::ranges::stable_sort(terms, {},
                               [&](Number x) { return sign * (by_size ? std::abs(x) : x); });
      break;
    }
    case Way::pairwise:
      return rounded(dtype, in_pairs(dtype, terms));
    case Way::lanes:
    case Way::split:
      return in_parts(dtype, terms, way == Way::lanes, engine);
    case Way::wide:
      return rounded(
          dtype,
          in_turn(dtype == DType::f64 || dtype == DType::f32 ? DType::f64 : DType::f32, terms));
    case Way::extended:
      return rounded(dtype, std::accumulate(terms.begin(), terms.end(), -0.0L));
    case Way::fused:
      break;
  }
  return in_turn(dtype, terms);
}

}  // namespace optruth::lawful
