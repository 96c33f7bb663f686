#include <algorithm>
#include "interpreter/eval/implementation.h"
#include "interpreter/formats/mlir/pretty_reader.h"
#include "interpreter/legal/transfer/enclosing.h"
#include "interpreter/legal/transfer/scalars.h"
#include "interpreter/numeric/arithmetic.h"
#include "interpreter/numeric/floats.h"

namespace optruth::compare_op {
namespace {

Scalar element(const Compare& op, const PointwiseOperands& x) {
  return from_bool(compare(op, x[0], x[1]));
}

using namespace legal;
using Kind = LegalResults::Kind;

bool is_total_order(const Compare& op) { return op.compare_type == CompareType::total_order; }

LegalResults legal_results(const Compare& op, const PointwiseOperands& x,
                           const Freedoms& freedoms) {
  LegalResults allowed;
  if (x[0].is(kComplex)) {
    const bool orders = op.comparison_direction > Direction::ne;
    const auto is_open = [&](const Scalar& z) {
      return may_flush(z, freedoms) || (orders && is_nan(z));
    };
    return {std::ranges::any_of(x, is_open) ? Kind::unknown : Kind::listed};
  }
  // A total order places a NaN by its sign, and this one has none.
  if (is_total_order(op) && info(x[0].dtype).specials == Specials::nan_negative_zero &&
      std::ranges::any_of(x, is_nan))
    return {Kind::unknown};
  for (const PointwiseOperands& y : flushings(x, freedoms))
    allowed.others.push_back(element(op, y));
  return allowed;
}

Enclosure enclose(const Compare& op, const PointwiseStep& step) {
  const bool is_float = info(step.operand_type).is(kFloat);
  const Enclosure a = is_float ? step.rounding.flushed(step.x[0]) : step.x[0];
  const Enclosure b = is_float ? step.rounding.flushed(step.x[1]) : step.x[1];
  const bool may_be_unordered = a.has_nan || b.has_nan;
  if (info(step.operand_type).is(kComplex) || (is_total_order(op) && may_be_unordered))
    return Enclosure::anything(DType::pred, Doubt::no_rule);
  const auto is_less = [&](Real x, Real y) {
    return is_total_order(op) ? comes_before(x, y) : x < y;
  };
  Enclosure result = Enclosure::nothing(DType::pred);
  // Two small numbers that stand in the same order give the same answer.
  const auto include_if = [&](bool is_possible, int lhs, int rhs) {
    if (is_possible)
      result.include(
          compare({op.comparison_direction}, from_bits(DType::u8, lhs), from_bits(DType::u8, rhs))
              ? 1.0L
              : 0.0L);
  };
  if (a.has_numbers() && b.has_numbers()) {
    include_if(!step.has_twin_operands && is_less(a.low, b.high), 0, 1);
    include_if(!step.has_twin_operands && is_less(b.low, a.high), 1, 0);
    include_if(!is_less(a.high, b.low) && !is_less(b.high, a.low), 0, 0);
  }
  if (may_be_unordered) result.include(op.comparison_direction == Direction::ne ? 1.0L : 0.0L);
  if (!result.is_point()) result.doubt = std::max(a.doubt, b.doubt);
  result.is_searchable = true;
  return result;
}

// Until 2019 each direction had its own opcode.
std::vector<std::pair<std::string_view, AnyOp>> old_opcodes() {
  return {{"equal-to", Compare{Direction::eq}},
          {"not-equal-to", Compare{Direction::ne}},
          {"greater-than-or-equal-to", Compare{Direction::ge}},
          {"greater-than", Compare{Direction::gt}},
          {"less-than-or-equal-to", Compare{Direction::le}},
          {"less-than", Compare{Direction::lt}}};
}

// "LT, %a, %b, FLOAT"
void read_pretty(mlir::PrettyReader& in) {
  in.word_for("comparison_direction");
  in.operands();
  in.word_for("compare_type");
}

}  // namespace

OpImplementation implementation() {
  return {
      .pointwise = {typed<element>, typed<legal_results>, typed<enclose>},
      .reads_nan_bits = typed<is_total_order>,
      .hlo = {.attributes = {{"direction", {"comparison_direction"}}, {"type", {"compare_type"}}},
              .old_opcodes = old_opcodes()},
      .mlir = {.attributes = {{.field = "compare_type", .type = "comparison_type"}},
               .read_pretty = read_pretty}};
}

}  // namespace optruth::compare_op
