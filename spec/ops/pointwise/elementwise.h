// The table of elementwise functions, and the named combiners in terms of it.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "optruth/ops.h"
#include "spec/types/element_type.h"

namespace optruth {

struct OpDefinition;

using Function = Elementwise::Kind;

struct ElementwiseRow {
  Function kind;
  std::string_view name;
  std::string_view hlo_name;
  int arity;
  int accepts;  // A sum of TypeKind.
  enum class Gives : std::uint8_t { same, part, pred, complex } gives = Gives::same;
};

using Gives = ElementwiseRow::Gives;

inline constexpr auto kElementwiseTable = std::to_array<ElementwiseRow>({
    {Function::add, "add", "add", 2, kAnyKind},
    {Function::subtract, "subtract", "subtract", 2, kNumber},
    {Function::multiply, "multiply", "multiply", 2, kAnyKind},
    {Function::divide, "divide", "divide", 2, kNumber},
    {Function::maximum, "maximum", "maximum", 2, kAnyKind},
    {Function::minimum, "minimum", "minimum", 2, kAnyKind},
    {Function::bit_and, "and", "and", 2, kBits},
    {Function::bit_or, "or", "or", 2, kBits},
    {Function::bit_xor, "xor", "xor", 2, kBits},
    {Function::remainder, "remainder", "remainder", 2, kInteger | kFloat},
    {Function::shift_left, "shift_left", "shift-left", 2, kInteger},
    {Function::shift_right_arithmetic, "shift_right_arithmetic", "shift-right-arithmetic", 2,
     kInteger},
    {Function::shift_right_logical, "shift_right_logical", "shift-right-logical", 2, kInteger},
    {Function::complex, "complex", "complex", 2, kFloat, Gives::complex},
    {Function::clamp, "clamp", "clamp", 3, kAnyKind},
    {Function::negate, "negate", "negate", 1, kNumber},
    {Function::abs, "abs", "abs", 1, kSigned | kFloat | kComplex, Gives::part},
    {Function::sign, "sign", "sign", 1, kSigned | kFloat | kComplex},
    {Function::bit_not, "not", "not", 1, kBits},
    {Function::popcnt, "popcnt", "popcnt", 1, kInteger},
    {Function::count_leading_zeros, "count_leading_zeros", "count-leading-zeros", 1, kInteger},
    {Function::floor, "floor", "floor", 1, kFloat},
    {Function::ceil, "ceil", "ceil", 1, kFloat},
    {Function::round_nearest_afz, "round_nearest_afz", "round-nearest-afz", 1, kFloat},
    {Function::round_nearest_even, "round_nearest_even", "round-nearest-even", 1, kFloat},
    {Function::is_finite, "is_finite", "is-finite", 1, kFloat, Gives::pred},
    {Function::real, "real", "real", 1, kFloat | kComplex, Gives::part},
    {Function::imag, "imag", "imag", 1, kFloat | kComplex, Gives::part},
});

constexpr const ElementwiseRow& row_of(Function function) {
  return kElementwiseTable[static_cast<std::size_t>(function)];
}

// Empty if the function is not defined on the type.
std::optional<DType> result_type(const ElementwiseRow& row, DType operand);

// function(current, update), or function(update, current) if reversed.
struct CombinerFunction {
  Function kind;
  bool reversed = false;

  bool operator==(const CombinerFunction&) const = default;
};

// Empty for an op that is not in the table.
std::optional<Function> function_of(const OpDefinition& op);
// Empty for `replace`.
std::optional<CombinerFunction> function_of(Combiner combiner);
// Empty if no named combiner is that function.
std::optional<Combiner> combiner_of(CombinerFunction function);

}  // namespace optruth
