#include "tests/support/variant_backend.h"

#include <algorithm>
#include <map>
#include <random>

#include "conformance/backends/offer.h"
#include "interpreter/eval/evaluate.h"
#include "interpreter/eval/implementation.h"
#include "interpreter/numeric/arithmetic.h"

namespace optruth {
namespace {

Scalar fold_tree(Combiner combiner, std::span<const Scalar> terms) {
  if (terms.size() == 1) return terms[0];
  const std::size_t half = terms.size() / 2;
  return fold_left(
      combiner, {fold_tree(combiner, terms.first(half)), fold_tree(combiner, terms.subspan(half))});
}

Scalar by_tree(Combiner combiner, std::vector<Scalar> terms, std::int64_t /*target*/) {
  if (combiner == Combiner::subtract && terms.size() > 1) {
    return fold_left(combiner, {terms[0], fold_tree(Combiner::add, std::span(terms).subspan(1))});
  }
  const bool regroups = combiner == Combiner::add || combiner == Combiner::multiply ||
                        (combiner >= Combiner::maximum && combiner <= Combiner::bit_xor);
  return regroups ? fold_tree(combiner, terms) : fold_left(combiner, terms);
}

Scalar widened(Combiner combiner, std::vector<Scalar> terms, std::int64_t /*target*/) {
  const DType dtype = terms[0].dtype;
  if (!info(dtype).is(kFloat) || terms.size() == 1 || combiner == Combiner::replace)
    return fold_left(combiner, terms);
  for (Scalar& term : terms) term = convert(term, info(dtype).bits < 32 ? DType::f32 : DType::f64);
  return convert(fold_left(combiner, terms), dtype);
}

}  // namespace

Reply VariantBackend::run(const Request& request) {
  try {
    offer_for(request, declared_);
  } catch (const Error& error) {
    return {.kind = Reply::Kind::withheld, .detail = error.message()};
  }
  if (request.refusal != nullptr) return {Reply::Kind::rejected};
  const Semantics semantics = declared_.freedoms.semantics;
  const auto vary = [&](const Apply& apply, const Tensors& inputs) -> std::optional<Tensors> {
    if (apply.is_custom()) return std::nullopt;
    AnyOp op = apply.op;
    return variation_(op, {inputs, resolve_op(op, shapes_of(inputs)), semantics});
  };
  try {
    return {.outputs = evaluate_program(*request.program, request.inputs,
                                        {semantics, request.limits, vary})};
  } catch (const std::exception& error) {
    return {.kind = Reply::Kind::crash, .detail = error.what()};
  }
}

VariantBackend::Variation refolding(Folding folding) {
  return [folding = std::move(folding)](const AnyOp& op,
                                        const Invocation& call) -> std::optional<Tensors> {
    if (op.definition().op_class != OpClass::fold) return std::nullopt;
    const std::unique_ptr<FoldTerms> fold = implementation_of(op).fold.terms(op, call);
    const Operands layout = operands_of(op, call.inputs.size());
    const std::optional<DType> accumulator = accumulator_of(op);
    Tensors results = invoke(op, call);
    for (std::size_t i = 0; i < results.size(); ++i) {
      const std::optional<std::size_t> init = layout.find(Role::init, i);
      const Tensor& sources = call.inputs[*layout.find(Role::terms, i)];
      for (std::int64_t target = 0; target < results[i].elements(); ++target) {
        std::vector<Scalar> terms = {init ? call.inputs[*init].at(0) : call.inputs[i].at(target)};
        for (const std::int64_t source : fold->of(target).list())
          terms.push_back(source == TermOffsets::kInit ? terms[0] : sources.at(source));
        if (terms.size() == 1) continue;
        const DType dtype = sources.dtype();
        for (Scalar& term : terms) term = convert(term, accumulator.value_or(dtype));
        results[i].set(target,
                       convert(folding(named_combiner_of(op), std::move(terms), target), dtype));
      }
    }
    return results;
  };
}

Scalar fold_left(Combiner combiner, const std::vector<Scalar>& terms) {
  const std::optional<CombinerFunction> function = function_of(combiner);
  if (!function) return terms.back();
  Scalar result = terms[0];
  for (const Scalar& term : std::span(terms).subspan(1)) {
    result = function->reversed ? apply(function->kind, term, result)
                                : apply(function->kind, result, term);
  }
  return result;
}

Folding lawful_folding(std::string_view way) {
  if (way == "tree") return by_tree;
  if (way == "widen") return widened;
  return [shuffles = way == "shuffle"](Combiner combiner, std::vector<Scalar> terms,
                                       std::int64_t target) {
    std::reverse(terms.begin() + 1, terms.end());
    if (shuffles) std::shuffle(terms.begin() + 1, terms.end(), std::minstd_rand(target + 1));
    return fold_left(combiner, terms);
  };
}

}  // namespace optruth
