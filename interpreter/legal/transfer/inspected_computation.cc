#include "interpreter/legal/transfer/inspected_computation.h"

#include "interpreter/legal/transfer/scalars.h"
#include "interpreter/numeric/floats.h"

namespace optruth::legal {
namespace {

void inspect(const AnyOp& op, const Tensors& inputs, const Freedoms& freedoms,
             InspectedComputation::Result& result) {
  if (op.definition().op_class == OpClass::move || inputs.empty()) return;
  const bool has_element = has_element_hook(op);
  const bool on_scalars =
      std::ranges::all_of(inputs, [](const Tensor& t) { return t.elements() == 1; });
  if (!on_scalars || !(has_element || reads_nan_bits(op))) {
    result.is_open = true;
    return;
  }
  const PointwiseOperands x = operands_at(inputs, 0);
  if (reads_nan_bits(op) && std::ranges::any_of(x, is_nan)) {
    result.is_open |= result.made_nan || declares(freedoms.rewrites_nan, x[0].dtype);
  }
  const LegalResults allowed = legal_results_of(op, x, freedoms);
  result.is_open |= allowed.rounds || !allowed.is_settled();
  // A compiler makes a maximum of a comparison and a select, and that flushes what it picks.
  result.is_open |=
      std::ranges::any_of(x, [&](const Scalar& each) { return may_flush(each, freedoms); });
  result.made_nan |= has_element && is_nan(element_of(op, x));
}

}  // namespace

InspectedComputation::Result InspectedComputation::operator()(const Tuple& arguments,
                                                              bool any_nan) const {
  Result result{.values = {}, .made_nan = any_nan};
  const auto watch = [&](const Apply& apply, const Tensors& inputs) -> std::optional<Tensors> {
    inspect(apply.op, inputs, *freedoms_, result);
    return std::nullopt;
  };
  const Tensors values =
      evaluate_closure(*program_, closure_, Tensors(arguments.begin(), arguments.end()),
                       {freedoms_->semantics, limits_, watch});
  for (const Tensor& value : values) result.values.push_back(value.at(0));
  return result;
}

}  // namespace optruth::legal
