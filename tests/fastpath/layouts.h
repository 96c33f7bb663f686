// Shapes as programs have them, which are larger and plainer than the generators' and reach the
// kernels that are picked for speed.
#pragma once

#include <set>

#include "optruth/cpu.h"
#include "tests/fastpath/agreement.h"

namespace optruth::samples {

// As likely in each power of two.
inline std::int64_t size_up_to(std::int64_t most) {
  const std::int64_t top = std::int64_t{1} << Draw::between(0, std::bit_width<std::uint64_t>(most));
  return std::min(most, Draw::between(top / 2 + 1, top));
}

inline Dims extents_within(std::int64_t rank, std::int64_t most) {
  Dims dims;
  for (; rank > 0; --rank, most /= dims.back())
    dims.push_back(rank == 1 ? Draw::between(most / 4 + 1, most) : size_up_to(most));
  return Draw::shuffled(dims);
}

inline DType common_float() {
  return Draw::among({DType::f32, DType::f32, DType::f64, DType::bf16, DType::f16});
}
inline DType common_type() {
  return Draw::one_in(4) ? Draw::among({DType::u8, DType::s16, DType::s32, DType::u32, DType::s64})
                         : common_float();
}

inline Combiner common_combiner() {
  return Draw::among({Combiner::add, Combiner::add, Combiner::maximum, Combiner::minimum});
}

inline std::optional<DType> accumulator_for(DType dtype) {
  if (!info(dtype).is(kFloat) || !Draw::one_in(3)) return std::nullopt;
  return dtype == DType::f64 || Draw::one_in(4) ? DType::f64 : DType::f32;
}

// Long folds of any bits would all be NaN.
inline Tensor terms(const Shape& shape) {
  return Draw::one_in(4) ? drawn(shape) : Draw({.values = fuzz::Values::fractions}).tensor(shape);
}

// Uniform, skewed or sorted, and now and then out of range.
inline Tensor targets(const Dims& dims, std::int64_t extent, std::optional<DType> index_type = {}) {
  const std::int64_t count = Shape(DType::s32, dims).elements();
  const bool is_skewed = Draw::one_in(3);
  const std::int64_t margin = Draw::one_in(3) ? 1 : 0;
  Dims values(count);
  for (std::int64_t& value : values)
    value = Draw::between(-margin, (is_skewed ? size_up_to(extent) : extent) - 1 + margin);
  if (Draw::one_in(2)) std::ranges::sort(values);
  // A sample of such targets would seem sorted.
  if (Draw::one_in(3))
    std::swap(values[Draw::between(0, count - 1)], values[Draw::between(0, count - 1)]);
  const DType dtype = index_type.value_or(
      extent < 30'000 && Draw::one_in(5) ? DType::s16 : Draw::among({DType::s32, DType::s64}));
  std::size_t next = 0;
  return generate({dtype, dims}, [&](const Dims&) {
    return from_bits(dtype, values[next++] & info(dtype).mask());
  });
}

// Returns the names of the kernels that it reached.
inline std::set<std::string> expect_agreement(int runs, const std::function<Sample()>& make) {
  std::set<std::string> reached;
  check_property(runs, [&] {
    const Sample sample = make();
    reached.emplace(cpu::Plan(*public_op(sample.op), shapes_of(sample.inputs)).kernel_name());
    return disagreement_with_interpreter(sample);
  });
  return reached;
}

}  // namespace optruth::samples
