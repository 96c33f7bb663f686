#include "interpreter/legal/transfer/scalars.h"
#include "interpreter/legal/values/tags.h"
#include "interpreter/numeric/floats.h"
#include "spec/ops/pointwise/elementwise.h"

namespace optruth::legal {
namespace {

PointwiseOperands operands_at(const Tensors& inputs, std::int64_t offset) {
  PointwiseOperands x;
  for (std::size_t i = 0; i < inputs.size(); ++i)
    x[i] = inputs[i].at(inputs[i].dims().empty() ? 0 : offset);
  return x;
}

class PointwiseSite final : public Site {
 public:
  explicit PointwiseSite(const Tagging& at)
      : op_(at.step.op), inputs_(at.step.call.inputs), freedoms_(at.freedoms) {}

  Ruling rule(const Observed& observed, std::size_t /*result*/, std::int64_t offset,
              Budget& /*budget*/) override {
    const PointwiseOperands x = operands_at(inputs_, offset);
    std::vector<Scalar> legal = latitude_of(op_, x, freedoms_).others;
    legal.push_back(pointwise_function(op_)(x));
    const auto is_actual = [&](const Scalar& y) {
      return same_value(y, observed.values[0].at(offset), true);
    };
    return std::ranges::any_of(legal, is_actual) ? kLegal : Ruling{Standing::wrong};
  }

 private:
  Op op_;
  Tensors inputs_;
  const Freedoms& freedoms_;
};

// These take a number apart, or put one together, and so keep a NaN's bits.
bool moves_parts(const Op& op) {
  const auto* elementwise = std::get_if<Elementwise>(&op);
  return elementwise != nullptr &&
         (elementwise->kind == Function::complex || elementwise->kind == Function::real ||
          elementwise->kind == Function::imag);
}

}  // namespace

std::vector<Tags> tag_pointwise(const Tagging& at) {
  const Op& op = at.step.op;
  const Tensor& result = at.results[0];
  const bool computes = info(result.dtype()).is(kFloat | kComplex) && !moves_parts(op);
  const bool rewrites_nan = declares(at.freedoms.rewrites_nan, at.step.call.inputs[0].dtype());
  std::optional<Tag> first;
  const auto tag_of = [&](std::int64_t offset) {
    Tag input = kFixed;
    for (const Tags& tags : at.inputs) input = std::max(input, tags.at(offset));
    const PointwiseOperands x = operands_at(at.step.call.inputs, offset);
    const Latitude latitude = latitude_of(op, x, at.freedoms);
    // A compiler may regroup a chain of float arithmetic, which shows where any step rounds.
    const bool chains =
        input == kComputed && latitude.rounds && !std::holds_alternative<Convert>(op);
    const bool sees_nan = reads_nan_bits(op) && (input == kComputed || rewrites_nan) &&
                          std::ranges::any_of(x, is_nan);
    if (input >= kRounded || chains || sees_nan) return at.sites.after_freedom();
    if (latitude.kind == Latitude::Kind::any_value) return at.sites.always(kLegal);
    if (latitude.kind == Latitude::Kind::unknown) {
      return at.sites.always(kNoStandard);
    }
    if (!latitude.others.empty()) {
      if (!first) first = at.sites.add(std::make_shared<PointwiseSite>(at), at.results)[0];
      return *first + offset;
    }
    if (!computes) return moves_parts(op) ? input : kFixed;
    return latitude.rounds ? kRounded : kComputed;
  };
  Tags tags(result.dims());
  for (std::int64_t offset = 0; offset < result.elements(); ++offset)
    tags.set(offset, tag_of(offset));
  return {tags};
}

}  // namespace optruth::legal
