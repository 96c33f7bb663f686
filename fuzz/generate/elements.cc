// The elements of drawn tensors. They come from one drawn seed, since a draw for each would be
// slow.
#include <algorithm>
#include <array>
#include <cmath>

#include "conformance/format/generated_tensors.h"
#include "fuzz/generate/draw.h"
#include "interpreter/eval/invocation.h"
#include "interpreter/numeric/floats.h"
#include "spec/types/dims.h"

namespace optruth::fuzz {
namespace {

// SplitMix64, which unlike the standard engines takes no time to seed.
class Engine {
 public:
  std::uint64_t operator()() { return split_mix(seed_, drawn_++); }

 private:
  std::uint64_t seed_ = Draw::data_seed();
  std::uint64_t drawn_ = 0;
};

Scalar special_value(DType dtype, Engine& engine) {
  if (!info(dtype).is(kFloat)) {
    const std::uint64_t half = info(dtype).mask() >> 1;
    return from_bits(dtype,
                     std::array<std::uint64_t, 6>{0, 1, 2, half, half + 1, ~0ULL}[engine() % 6]);
  }
  const Scalar infinity = overflowed(dtype, false);
  const auto magnitudes = std::to_array<Scalar>({{dtype},
                                                 {dtype},
                                                 {dtype, 1},
                                                 quiet_nan(dtype),
                                                 from_bits(dtype, infinity.bits + 1),
                                                 infinity,
                                                 infinity,
                                                 from_bits(dtype, infinity.bits - 1)});
  return from_bits(
      dtype, magnitudes[engine() % magnitudes.size()].bits | (engine() % 2 * sign_mask(dtype)));
}

// The values that the elements are picked from, so that each is converted to the type only once.
std::vector<Scalar> palette_of(DType dtype, Values values, std::int64_t count, Engine& engine) {
  std::vector<Scalar> palette;
  const auto add = [&](std::initializer_list<std::int64_t> numbers) {
    for (const std::int64_t number : numbers) palette.push_back(from_integer(dtype, number));
  };
  if (values == Values::units) add({1, 1, 1, 1, -1, -1, 2});
  if (values == Values::small || values == Values::special) add({-3, -2, -1, 0, 1, 2, 3});
  for (int i = 0; values == Values::special && i < 5; ++i)
    palette.push_back(special_value(dtype, engine));
  for (std::uint64_t left = values == Values::few ? 1 + engine() % 3 : 0; left > 0; --left) {
    palette.push_back(engine() % 2 == 0 ? special_value(dtype, engine)
                                        : from_integer(dtype, 1 + engine() % 3));
  }
  const int bits = info(dtype).is(kFloat) ? info(dtype).mantissa_bits : info(dtype).bits - 2;
  if (values == Values::lone || values == Values::large_and_small) {
    const std::int64_t large = std::int64_t{1} << std::max(bits, 0);
    add({values == Values::lone ? large - 1 + large : large});
    for (std::uint64_t left = 2 + engine() % 30; left > 0; --left)
      add({values == Values::lone ? 0 : left % 4 == 0 ? -1 : 1});
  }
  const bool is_wide =
      values == Values::distinct || (values == Values::fractions && !info(dtype).is(kFloat));
  for (std::int64_t i = 0; is_wide && i < std::min<std::int64_t>(4 * count, 200); ++i)
    add({static_cast<std::int64_t>(engine() % 201) - 100});
  return palette;
}

std::uint64_t edge_index(DType dtype, std::uint64_t last, Engine& engine) {
  const std::uint64_t half = info(dtype).mask() >> 1;
  const std::uint64_t inside = engine() % (last + 1);
  const auto edges = std::to_array<std::uint64_t>(
      {0, last, last, last + 1, last + 1, last + 2, last + 1 + inside, ~0ULL, ~0ULL, ~1ULL, ~inside,
       half - 1, half, half + 1, (1ULL << 8) + inside, (1ULL << 16) + inside, (1ULL << 31) + inside,
       (1ULL << 32) + inside, (1ULL << 32) + inside});
  return edges[engine() % edges.size()];
}

enum class Spread : std::uint8_t { uniform, few_targets, ascending, descending, near_the_end };

}  // namespace

Tensor Draw::tensor(const Shape& shape) const {
  const Seeded choices(data_seed(), 0);
  const Values values = setting_.values && !one_in(5) ? *setting_.values
                        : setting_.values
                            ? among({Values::small, Values::distinct, Values::units, Values::few})
                            : static_cast<Values>(between(0, static_cast<int>(Values::any_bits)));
  Engine engine;
  const DType part = part_type(shape.dtype());
  const std::vector<Scalar> palette = palette_of(part, values, shape.elements(), engine);
  const auto next = [&] {
    if (!palette.empty()) return palette[engine() % palette.size()];
    if (values == Values::any_bits) return from_bits(part, engine());
    return from_double(part, std::ldexp(static_cast<double>(engine() >> 11), -51) - 2);
  };
  Tensor tensor(shape);
  for (std::int64_t i = 0; i < shape.elements(); ++i) {
    const Scalar real = next();
    tensor.set(i, part == shape.dtype() ? real : make_complex(real, next()));
  }
  return tensor;
}

Tensor Draw::tensor_within(const Shape& shape, const UsualRange& range) {
  // By way of f64, since a small type may not hold the range.
  const Shape wide(info(shape.dtype()).is(kComplex) ? DType::c128 : DType::f64, shape.dims());
  return converted(random_tensor(wide, data_seed(), std::to_string(range.low),
                                 std::to_string(range.high), range.is_whole)
                       .make(),
                   shape.dtype());
}

Tensor Draw::square_matrices() const {
  const std::int64_t order = extents(1, most_elements() > 100 ? 40 : 5)[0];
  return dominant_matrices({wide_float_dtype(kFloat | kComplex),
                            joined(extents(among({0, 0, 1, 2}), 4), {order, order})},
                           data_seed());
}

Tensor Draw::indices(const Shape& shape, std::int64_t vector_axis, const Dims& last_starts) const {
  const Seeded choices(data_seed(), 0);
  const bool stays_inside =
      setting_.declared != nullptr && setting_.declared->in_range_indices_only;
  const std::uint64_t edges_in_16 = stays_inside            ? 0
                                    : shape.elements() <= 4 ? among({0, 4, 8})
                                                            : among({0, 0, 1, 6});
  const Spread spread = setting_.is_crowded ? Spread::few_targets
                        : setting_.narrow_index && one_in(2)
                            ? Spread::near_the_end
                            : among({Spread::uniform, Spread::uniform, Spread::uniform,
                                     Spread::few_targets, Spread::few_targets, Spread::ascending,
                                     Spread::descending, Spread::near_the_end});
  const std::uint64_t targets = between(1, 3);
  const ElementType& type = info(shape.dtype());
  const std::uint64_t largest = type.largest();
  Engine engine;
  double done = 0;
  return generate(shape, [&](const Dims& index) {
    const std::uint64_t last =
        std::max<std::int64_t>(last_starts[vector_axis < shape.rank() ? index[vector_axis] : 0], 0);
    const std::uint64_t places = std::min(last, largest) + 1;
    const auto step = static_cast<std::uint64_t>(done++ / static_cast<double>(shape.elements()) *
                                                 static_cast<double>(places));
    const std::array<std::uint64_t, 5> by_spread = {
        engine() % places, engine() % std::min(places, targets), step, places - 1 - step,
        places - 1 - engine() % std::min<std::uint64_t>(places, 3)};
    return from_bits(type.dtype, engine() % 16 < edges_in_16
                                     ? edge_index(type.dtype, last, engine)
                                     : by_spread[static_cast<std::size_t>(spread)]);
  });
}

Tensor Draw::extents_input(const Dims& values) const {
  const bool takes_s64 =
      setting_.declared == nullptr || setting_.declared->takes_index_dtype(DType::s64);
  return converted({Shape(DType::s64, {std::ssize(values)}), std::as_bytes(std::span(values))},
                   takes_s64 ? DType::s64 : DType::s32);
}

}  // namespace optruth::fuzz
