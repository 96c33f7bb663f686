#include "interpreter/legal/transfer/scalars.h"
#include "interpreter/legal/values/tags.h"
#include "interpreter/numeric/floats.h"

namespace optruth::legal {
namespace {

class PointwiseSite final : public FreedomSite {
 public:
  PointwiseSite(const Tagging& at, Tensors inputs)
      : op_(at.step.op), inputs_(std::move(inputs)), freedoms_(at.freedoms) {}

  Ruling rule(const Observed& observed, std::size_t /*result*/, std::int64_t offset,
              Budget& /*budget*/) override {
    const PointwiseOperands x = operands_at(inputs_, offset);
    std::vector<Scalar> legal = legal_results_of(op_, x, freedoms_).others;
    legal.push_back(element_of(op_, x));
    const auto is_actual = [&](const Scalar& y) {
      return same_value(y, *observed.at(0, offset), true);
    };
    return std::ranges::any_of(legal, is_actual) ? kLegal : Ruling{Legality::wrong};
  }

 private:
  AnyOp op_;
  Tensors inputs_;
  const Freedoms& freedoms_;
};

}  // namespace

std::vector<Tags> tag_pointwise(const Tagging& at) {
  const AnyOp& op = at.step.op;
  const PointwiseHooks& hooks = implementation_of(op).pointwise;
  const Tensors inputs =
      hooks.implicit_operand != nullptr ? Tensors{hooks.implicit_operand(op)} : at.step.call.inputs;
  const Shape& result = at.results()[0];
  const bool moves_parts = holds_for(op, hooks.moves_parts);
  const bool reads_nan = reads_nan_bits(op);
  const bool computes = info(result.dtype()).is(kFloat | kComplex) && !moves_parts;
  const bool rewrites_nan = declares(at.freedoms.rewrites_nan, inputs[0].dtype());
  std::optional<Tag> first;
  const auto tag_of = [&](std::int64_t offset) {
    Tag input = kFixed;
    for (const Tags& tags : at.inputs) input = std::max(input, tags.at(offset));
    const PointwiseOperands x = operands_at(inputs, offset);
    const LegalResults allowed = legal_results_of(op, x, at.freedoms);
    // A compiler may regroup a chain of float arithmetic, which shows where any step rounds.
    const bool chains = input == kComputed && allowed.rounds && hooks.is_arithmetic;
    const bool sees_nan =
        reads_nan && (input == kComputed || rewrites_nan) && std::ranges::any_of(x, is_nan);
    if (input >= kRounded || chains || sees_nan) return at.sites.after_freedom();
    if (allowed.kind == LegalResults::Kind::any_value) return at.sites.always(kLegal);
    if (allowed.kind == LegalResults::Kind::unknown) {
      return at.sites.always(kNoStandard);
    }
    if (!allowed.others.empty()) {
      if (!first)
        first = at.sites.add(std::make_shared<PointwiseSite>(at, inputs), at.results())[0];
      return *first + offset;
    }
    if (!computes) return moves_parts ? input : kFixed;
    return allowed.rounds ? kRounded : kComputed;
  };
  Tags tags(result.dims());
  for (std::int64_t offset = 0; offset < result.elements(); ++offset)
    tags.set(offset, tag_of(offset));
  return {tags};
}

}  // namespace optruth::legal
