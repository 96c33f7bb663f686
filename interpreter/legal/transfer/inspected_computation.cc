#include "interpreter/legal/transfer/inspected_computation.h"

#include "interpreter/eval/moves.h"
#include "interpreter/legal/transfer/scalars.h"
#include "interpreter/numeric/floats.h"

namespace optruth::legal {
namespace {

void inspect(const Op& op, const Tensors& inputs, const Freedoms& freedoms,
             Watched::Result& result) {
  if (is_move(op) || inputs.empty()) return;
  const Pointwise function = pointwise_function(op);
  const bool on_scalars =
      std::ranges::all_of(inputs, [](const Tensor& t) { return t.elements() == 1; });
  if (!on_scalars || !(function || reads_nan_bits(op))) {
    result.is_open = true;
    return;
  }
  PointwiseOperands x;
  for (std::size_t i = 0; i < inputs.size(); ++i) x[i] = inputs[i].at(0);
  if (reads_nan_bits(op) && std::ranges::any_of(x, is_nan)) {
    result.is_open |= result.made_nan || declares(freedoms.rewrites_nan, x[0].dtype);
  }
  const Latitude latitude = latitude_of(op, x, freedoms);
  result.is_open |= latitude.rounds || !latitude.is_settled();
  result.made_nan |= function && is_nan(function(x));
}

}  // namespace

Watched::Result Watched::operator()(const Tuple& arguments, bool any_nan) const {
  Result result{.values = {}, .made_nan = any_nan};
  const auto watch = [&](const Apply& apply, const Tensors& inputs) -> std::optional<Tensors> {
    inspect(apply.op, inputs, *freedoms_, result);
    return std::nullopt;
  };
  const Tensors values =
      evaluate_closure(*program_, closure_, Tensors(arguments.begin(), arguments.end()),
                       {freedoms_->semantics, watch});
  for (const Tensor& value : values) result.values.push_back(value.at(0));
  return result;
}

}  // namespace optruth::legal
