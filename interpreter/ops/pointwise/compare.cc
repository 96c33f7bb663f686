#include <algorithm>
#include "interpreter/eval/implementation.h"
#include "interpreter/formats/mlir/pretty_reader.h"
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
      .pointwise = {typed<element>, typed<legal_results>},
      .reads_nan_bits = typed<is_total_order>,
      .hlo = {.attributes = {{"direction", {"comparison_direction"}}, {"type", {"compare_type"}}},
              .old_opcodes = old_opcodes()},
      .mlir = {.attributes = {{.field = "compare_type", .type = "comparison_type"}},
               .read_pretty = read_pretty}};
}

}  // namespace optruth::compare_op
