// Edits of types and elements.
#include <algorithm>
#include <cmath>
#include <set>

#include "fuzz/shrink/edits.h"
#include "interpreter/eval/invocation.h"
#include "interpreter/numeric/arithmetic.h"
#include "interpreter/numeric/floats.h"
#include "spec/registry/operands.h"

namespace optruth::fuzz {
namespace {

// One of each family, so that a fault that needs the family always ends at the same one.
constexpr auto kPlainTypes =
    std::to_array({DType::s32, DType::f32, DType::s64, DType::u32, DType::u64, DType::s8, DType::u8,
                   DType::f64, DType::f16, DType::bf16, DType::c64, DType::s4, DType::s2,
                   DType::f8e5m2, DType::f8e4m3fn, DType::f6e2m3fn});

bool holds_indices(const Step& step, std::size_t input) { return step.operand(input).is_index(); }

std::vector<Scalar> plainer_indices(const Scalar& index, const Dims& extents) {
  const std::int64_t value = signed_value(convert(index, DType::s64));
  Dims numbers = {0, 1, -1};
  numbers.insert(numbers.end(), extents.begin(), extents.end());
  if (index.bits >> 32 != 0)
    numbers.insert(numbers.end(),
                   {std::int64_t{1} << 32, (std::int64_t{1} << 32) + (value & 0xff)});
  for (const int shift : {16, 8, 1})
    numbers.push_back(value < 0 && index.is(kSigned) ? value >> shift : index.bits >> shift);
  if (std::abs(value / 2) < 1000)
    numbers.insert(numbers.end(), {value - value / 8, value - (value > 0 ? 1 : -1)});
  std::vector<Scalar> plainer;
  for (const std::int64_t number : numbers) {
    if (std::ranges::count(plainer, from_integer(index.dtype, number)) == 0)
      plainer.push_back(from_integer(index.dtype, number));
  }
  return plainer;
}

// Each element becomes its place among the tensor's values, which keeps every order and tie.
Tensor ranks_of(const Tensor& tensor) {
  const auto precedes = [](const Scalar& a, const Scalar& b) {
    return compare({Direction::lt}, a, b);
  };
  std::vector<Scalar> values;
  for (std::int64_t i = 0; i < tensor.elements(); ++i) {
    if (!is_nan(tensor.at(i))) values.push_back(tensor.at(i));
  }
  const std::set<Scalar, decltype(precedes)> distinct(values.begin(), values.end());
  values.assign(distinct.begin(), distinct.end());
  return generate(tensor.shape(), [&](const Dims& index) {
    const Scalar value = tensor.at(index);
    return is_nan(value)
               ? value
               : from_integer(value.dtype,
                              std::ranges::lower_bound(values, value, precedes) - values.begin());
  });
}

void append_fills(std::size_t input, const Tensor& tensor, Edits& edits) {
  constexpr std::int64_t kMostPieces = 16;
  const std::int64_t count = tensor.elements();
  const auto fill = [&](std::int64_t first, std::int64_t end, std::int64_t start,
                        std::int64_t step) {
    edits.emplace_back([=](Step& edited) {
      Tensor& filled = edited.inputs[input];
      for (std::int64_t i = first; i < end; ++i)
        filled.set(i, from_integer(filled.dtype(), start + step * i));
    });
  };
  fill(0, count, 0, 0);
  fill(0, count, 1, 0);
  fill(0, count, 1, 1);
  for (std::int64_t pieces = 2; pieces <= kMostPieces && 2 * pieces <= count; pieces *= 2) {
    for (std::int64_t piece = 0; piece < pieces; ++piece)
      fill(count * piece / pieces, count * (piece + 1) / pieces, 0, 0);
  }
}

}  // namespace

std::int64_t rank_of_type(DType dtype) {
  const auto* plain = std::ranges::find(kPlainTypes, dtype);
  return plain - kPlainTypes.begin();
}

double weight_of_value(const Scalar& value, bool is_index) {
  if (value.is(kComplex))
    return weight_of_value(real_part(value), false) + weight_of_value(imag_part(value), false);
  if (value.bits == 0) return 0;
  const double number = to_double(convert(value, DType::f64));
  if (is_index) return std::log2(1 + std::abs(number)) + (number < 0 ? 64 : 0);
  if (number > 0 && number <= 1000 && number == std::trunc(number))
    return number == 1 ? 1 : 2 + number / 1000;
  return number == -1 ? 4 : value == quiet_nan(value.dtype) && value.is(kFloat) ? 5 : 6;
}

Edits plainer_types(const Step& step) {
  std::set<std::pair<DType, bool>> uses;
  for (std::size_t i = 0; i < step.inputs.size(); ++i)
    uses.emplace(step.inputs[i].dtype(), holds_indices(step, i));
  Edits edits;
  for (const auto& use : uses) {
    for (const DType plainer : std::span(kPlainTypes).first(rank_of_type(use.first))) {
      edits.emplace_back([use, plainer](Step& edited) {
        for (std::size_t i = 0; i < edited.inputs.size(); ++i) {
          if (std::pair(edited.inputs[i].dtype(), holds_indices(edited, i)) == use)
            edited.inputs[i] = converted(edited.inputs[i], plainer);
        }
      });
    }
  }
  return edits;
}

Edits plainer_values(const Step& step) {
  constexpr std::size_t kMostInputs = 12;
  constexpr std::int64_t kMostElements = 24;
  Edits edits;
  if (step.inputs.size() > kMostInputs) {
    for (const int slope : {0, 1}) {
      edits.emplace_back([slope](Step& edited) {
        for (std::int64_t i = 0; Tensor & input : edited.inputs)
          input = Tensor(input.shape(), from_integer(input.dtype(), 1 + slope * i++));
      });
    }
    return edits;
  }
  for (std::size_t i = 0; i < step.inputs.size(); ++i) {
    const Tensor& tensor = step.inputs[i];
    if (!step.wires[i].is_own()) continue;
    append_fills(i, tensor, edits);
    edits.emplace_back([i](Step& edited) { edited.inputs[i] = ranks_of(edited.inputs[i]); });
    for (std::int64_t k = 0, tried = 0; k < tensor.elements() && tried < kMostElements; ++k) {
      const Scalar old = tensor.at(k);
      if (old == Scalar{old.dtype}) continue;
      ++tried;
      const std::vector<Scalar> plainer =
          holds_indices(step, i) && old.is(kInteger)
              ? plainer_indices(old, step.inputs[0].dims())
              : std::vector{from_integer(old.dtype, 0), from_integer(old.dtype, 1),
                            from_integer(old.dtype, 2), from_integer(old.dtype, -1)};
      for (const Scalar& value : plainer)
        edits.emplace_back([i, k, value](Step& edited) { edited.inputs[i].set(k, value); });
    }
  }
  return edits;
}

}  // namespace optruth::fuzz
