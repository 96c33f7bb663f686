#include "interpreter/legal/functions/functions.h"

#include "interpreter/eval/implementation.h"
#include "interpreter/formats/hlo/body.h"
#include "interpreter/formats/mlir/attributes.h"
#include "interpreter/formats/scanner.h"
#include "interpreter/legal/transfer/scalars.h"
#include "interpreter/numeric/floats.h"
#include "interpreter/numeric/functions/functions.h"

namespace optruth::functions_op {
namespace {

Scalar element(const MathFunction& op, const PointwiseOperands& x) {
  return apply(op.kind, x[0], x[1]);
}

std::optional<Tensor> all_elements(const MathFunction& op, const Tensors& inputs,
                                   const Shape& /*result*/) {
  return apply_to_all(op.kind, inputs);
}

std::optional<Tensor> nearly(const MathFunction& op, const Tensors& inputs) {
  return estimate_all(op.kind, inputs);
}

double ulps(const MathFunction& op, DType dtype, const Freedoms& freedoms) {
  return freedoms.function_ulps.at(op.kind, dtype);
}

bool reads_type(const MathFunction& op) { return op.kind == Math::next_after; }

using namespace legal;

// The legal floats are a range, which only an enclosure can say.
LegalResults legal_results(const MathFunction& op, const PointwiseOperands& x,
                           const Freedoms& freedoms) {
  if (!x[0].is(kInteger)) return {LegalResults::Kind::unknown};
  if (op.kind != Math::power) return {};
  if (x[0].bits == 0 && real_of(x[1]) < 0) return {LegalResults::Kind::any_value};
  const Real exact = std::pow(real_of(x[0]), real_of(x[1]));
  const Enclosure type = Enclosure::anything(x[0].dtype, Doubt::none);
  if (type.contains(std::trunc(exact) + 0.0L)) return {};
  // XLA reads six bits of an exponent, since any greater one overflows.
  if (real_of(x[1]) >= 64) return {LegalResults::Kind::unknown};
  if (!freedoms.saturates_integers) return {};
  return {.others = {scalar_of(type.dtype, exact < 0 ? type.low : type.high)}};
}

Enclosure enclose(const MathFunction& op, const PointwiseStep& step) {
  const ElementType& type = info(step.operand_type);
  if (type.is(kInteger)) return Enclosure::anything(step.result_type, Doubt::no_rule);
  return type.is(kFloat) ? enclose_real_function(op, step)
                         : enclose_complex_function(op.kind, step);
}

bool is_continuous(const MathFunction& op) {
  using enum MathFunction::Kind;
  return std::ranges::count(std::array{tan, atan2, lgamma, digamma, polygamma, zeta, next_after},
                            op.kind) == 0;
}

// "{mode=highest}" or "{tolerance={atol=0,rtol=1e-05,ulps=2}}"
Attributes read_hlo(Scanner& in) {
  Record accuracy;
  in.expect("{");
  if (in.accept("mode")) {
    in.expect("=");
    accuracy.members.push_back({"mode", std::string(in.word("a mode"))});
  } else {
    in.expect("tolerance");
    in.expect("=");
    bool is_set = false;
    in.list('{', '}', [&] {
      const std::string name(in.word("atol, rtol or ulps"));
      in.expect("=");
      const Scalar value = parse_scalar(in.scalar(), name == "ulps" ? DType::s64 : DType::f64);
      accuracy.members.push_back(
          {name, value.is(kFloat) ? AttributeValue(to_double(value)) : signed_value(value)});
      is_set |= value.bits != 0;
    });
    if (is_set) accuracy.members.push_back({"mode", "tolerance"});
  }
  in.expect("}");
  return {{"result_accuracy", accuracy}};
}

std::string hlo_text(const MathFunction& op) {
  const auto& [mode, atol, rtol, ulps] = op.result_accuracy;
  if (mode == AccuracyMode::tolerance)
    return fmt::format("{{tolerance={{atol={},rtol={},ulps={}}}}}", atol, rtol, ulps);
  return mode == AccuracyMode::highest ? "{mode=highest}" : "";
}

std::string mlir_text(const MathFunction& op) {
  const auto& [mode, atol, rtol, ulps] = op.result_accuracy;
  if (mode == AccuracyMode::usual) return "";
  if (row_of(op.kind).is_chlo())
    fail(ErrorKind::unsupported, "StableHLO cannot say the result_accuracy of {}",
         row_of(op.kind).name);
  return fmt::format(
      "#stablehlo.result_accuracy<atol = {}, rtol = {}, ulps = {}, mode = "
      "#stablehlo.result_accuracy_mode<{}>>",
      float_text(atol), float_text(rtol), ulps,
      mode == AccuracyMode::highest ? "HIGHEST" : "TOLERANCE");
}

}  // namespace

OpImplementation implementation() {
  return {
      .pointwise = {.element = typed<element>,
                    .legal_results = typed<legal_results>,
                    .enclose = typed<enclose>,
                    .is_continuous = typed<is_continuous>,
                    .all_elements = typed<all_elements>,
                    .nearly = typed<nearly>,
                    .ulps = typed<ulps>,
                    .reads_type = typed<reads_type>},
      .hlo = {{{"result_accuracy", {"result_accuracy"}, read_hlo, typed<hlo_text>}}},
      .mlir = {.groups = {{"result_accuracy", {"result_accuracy"}, nullptr, typed<mlir_text>}}}};
}

}  // namespace optruth::functions_op
