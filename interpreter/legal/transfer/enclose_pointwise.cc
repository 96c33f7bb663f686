#include "interpreter/legal/transfer/enclosing.h"
#include "interpreter/legal/transfer/ordinary_arithmetic.h"
#include "interpreter/legal/transfer/scalars.h"
#include "interpreter/legal/values/intervals.h"
#include "interpreter/numeric/floats.h"

namespace optruth::legal {
namespace {

// What the op's own list of legal results says, for operands that are certain.
Enclosure enclose_listed(const AnyOp& op, const PointwiseStep& step,
                         const PointwiseOperands& values) {
  const LegalResults allowed = legal_results_of(op, values, step.rounding.freedoms());
  if (allowed.kind != LegalResults::Kind::listed)
    return Enclosure::anything(step.result_type, allowed.kind == LegalResults::Kind::any_value
                                                     ? Doubt::any_value
                                                     : Doubt::no_standard);
  Enclosure result = Enclosure::of(part_of(element_of(op, values), step.part));
  for (const Scalar& other : allowed.others)
    result.include(Enclosure::of(part_of(other, step.part)));
  if (allowed.rounds && step.rounding.freedoms().excess_precision &&
      info(step.result_type).is(kFloat)) {
    const FloatLimits& limits = limits_of(step.result_type);
    result = widened(result, limits.least_positive, limits.unit);
  }
  result.is_canonical = result.is_canonical && !result.has_nan;
  return result;
}

// Empty if the operands can take too many values.
std::optional<Enclosure> enclose_one_by_one(const AnyOp& op, const PointwiseStep& step,
                                            PointwiseOperands values) {
  constexpr std::int64_t kMostValues = 8;
  const std::size_t arity = op.definition().operands.size();
  std::array<std::vector<Scalar>, 3> choices;
  Dims counts;
  Enclosure result = Enclosure::nothing(step.result_type);
  for (std::size_t i = 0; i < arity; ++i) {
    counts.push_back(std::ssize(choices[i] = step.x[i].integers(kMostValues)));
    if (choices[i].empty()) return std::nullopt;
    result.doubt = std::max(result.doubt, step.x[i].doubt);
  }
  for_each_index(counts, [&](const Dims& choice) {
    for (std::size_t i = 0; i < arity; ++i) values[i] = choices[i][choice[i]];
    if (!step.has_twin_operands || choice[0] == choice[1])
      result.include(enclose_listed(op, step, values));
  });
  return result;
}

bool may_have_any_nan(const PointwiseStep& step, std::size_t arity) {
  const bool rewrites = declares(step.rounding.freedoms().rewrites_nan, step.operand_type);
  return std::ranges::any_of(std::span(step.x).first(arity), [&](const Enclosure& x) {
    return x.has_nan && (rewrites || !x.is_canonical);
  });
}

bool is_used(const Computation& computation, ValueId value) {
  return std::ranges::count(computation.results, value) == 0 ||
         std::ranges::any_of(computation.instructions, [&](const Instruction& each) {
           return std::ranges::count(each.operands, value) > 0;
         });
}

class PointwiseEncloser {
 public:
  explicit PointwiseEncloser(const Enclosing& at)
      : at_(at),
        op_(at.step.op),
        hooks_(implementation_of(op_).pointwise),
        values_(hooks_.implicit_operand != nullptr ? Tensors{hooks_.implicit_operand(op_)}
                                                   : at.step.call.inputs),
        step_{at.run.rounding(), values_[0].dtype(), part_type(at.results()[0].dtype()),
              at.has_twin_operands()} {
    const Program& program = at.run.program();
    for (std::size_t i = 0; i < std::min(at.step.operands.size(), step_.is_made.size()); ++i) {
      step_.is_made[i] = at.step.key.computation != program.entry ||
                         std::ranges::count(program.main().parameters, at.step.operands[i]) == 0;
    }
    step_.is_intermediate =
        at.step.key.computation != program.entry || is_used(program.main(), at.step.key.value);
  }

  Enclosures run() {
    const Shape& shape = at_.results()[0];
    Enclosures result(shape);
    // In a type without a zero, an imaginary part is no move.
    if (holds_for(op_, hooks_.moves_parts) && shape.dtype() != DType::f8e8m0fnu &&
        std::ranges::all_of(at_.inputs, &Enclosures::is_certain))
      return result;
    if (step_.has_twin_operands) at_.inputs[1] = Enclosures(values_[1].shape());
    Enclosures& written = reusable_input(result);
    const int parts = result.parts();
    const bool is_on_certain_integers = info(step_.operand_type).is(kBits) &&
                                        info(step_.result_type).is(kBits) &&
                                        std::ranges::all_of(at_.inputs, &Enclosures::is_certain);
    const std::optional<Function> function = function_of(op_.definition());
    const auto quick = function
                           ? OrdinaryArithmetic::of(*function, step_.operand_type, step_.rounding)
                           : std::nullopt;
    for (std::int64_t offset = 0; offset < shape.elements(); ++offset) {
      if (quick && enclose_ordinary(*quick, offset, written)) continue;
      const PointwiseOperands values = operands_at(values_, offset);
      if (is_on_certain_integers && legal_results_of(op_, values, at_.freedoms()).is_settled())
        continue;
      read_operands(offset);
      for (step_.part = 0; step_.part < parts; ++step_.part)
        written.set(offset, step_.part, enclose_element(op_, step_, values));
    }
    written.become(shape);
    return std::move(written);
  }

 private:
  // Writing over the enclosures of an operand halves the memory of a chain of ops.
  Enclosures& reusable_input(Enclosures& fresh) const {
    for (Enclosures& input : at_.inputs) {
      if (!input.is_certain() && input.shape() == fresh.shape()) return input;
    }
    return fresh;
  }

  bool enclose_ordinary(const OrdinaryArithmetic& arithmetic, std::int64_t offset,
                        Enclosures& written) const {
    const std::size_t second = step_.has_twin_operands ? 0 : values_.size() - 1;
    Ordinary a;
    Ordinary b;
    Ordinary result;
    const bool is_done = at_.inputs[0].ordinary_at(values_[0], offset, a) &&
                         at_.inputs[second].ordinary_at(values_[second], offset, b) &&
                         arithmetic.apply(a, b, result);
    if (is_done) written.set(offset, result);
    return is_done;
  }

  void read_operands(std::int64_t offset) {
    const bool is_complex = info(step_.operand_type).is(kComplex);
    for (std::size_t i = 0; i < values_.size(); ++i) {
      const std::size_t source = i == 1 && step_.has_twin_operands ? 0 : i;
      step_.x[i] =
          at_.inputs.empty() ? Enclosure::of(values_[0].at(offset)) : at_.at(source, offset);
      if (is_complex) step_.imag[i] = at_.at(source, offset, 1);
    }
  }

  const Enclosing& at_;
  const AnyOp& op_;
  const PointwiseHooks& hooks_;
  Tensors values_;
  PointwiseStep step_;
};

}  // namespace

Enclosure enclose_element(const AnyOp& op, const PointwiseStep& step,
                          const PointwiseOperands& values) {
  const std::size_t arity = std::max<std::size_t>(op.definition().operands.size(), 1);
  const ElementType& operand = info(step.operand_type);
  const bool is_definite =
      std::ranges::all_of(std::span(step.x).first(arity), &Enclosure::is_definite) &&
      (!operand.is(kComplex) ||
       std::ranges::all_of(std::span(step.imag).first(arity), &Enclosure::is_definite)) &&
      !(reads_nan_bits(op) && may_have_any_nan(step, arity));
  const bool is_on_integers = operand.is(kBits) && info(step.result_type).is(kBits);
  const auto hook = implementation_of(op).pointwise.enclose;
  if (is_on_integers && !is_definite) {
    if (const std::optional<Enclosure> tried = enclose_one_by_one(op, step, values)) return *tried;
  }
  Enclosure result = hook == nullptr || (is_on_integers && is_definite)
                         ? Enclosure::anything(step.result_type, Doubt::no_rule)
                         : hook(op, step);
  if (is_definite && result.doubt == Doubt::no_rule) {
    result = enclose_listed(op, step, values);
    result.is_searchable = true;
    return result;
  }
  result.is_searchable = result.is_searchable && is_definite;
  result.is_canonical =
      result.is_point() && result.contains(part_of(element_of(op, values), step.part));
  return result;
}

Enclosure enclose_rising(const AnyOp& op, const PointwiseStep& step) {
  const Enclosure& x = step.x[0];
  if (x.is_definite() || info(x.dtype).specials != Specials::ieee)
    return Enclosure::anything(step.result_type, Doubt::no_rule);
  Enclosure result = Enclosure::nothing(step.result_type);
  result.doubt = x.doubt;
  if (x.has_nan) result.include(enclose_listed(op, step, {quiet_nan(x.dtype)}));
  // Values of the type that lie beyond the ends.
  const Enclosure outer =
      widened(x, limits_of(x.dtype).least_positive, 2 * limits_of(x.dtype).unit);
  for (const auto& [end, beyond] : {std::pair(x.low, outer.low), {x.high, outer.high}}) {
    if (x.has_numbers())
      result.include(enclose_listed(
          op, step, {scalar_of(x.dtype, nearest_in(x.dtype, end) == end ? end : beyond)}));
  }
  return result;
}

Enclosure converted(const Enclosure& x, DType dtype, const Rounding& rounding) {
  const ElementType& to = info(dtype);
  Enclosure result = info(x.dtype).is(kFloat) ? rounding.flushed(x) : x;
  result.run = {};
  result.has_gaps = false;
  if (to.is(kFloat)) {
    result = rounding.stored(result, dtype);
  } else if (to.is(kPred)) {
    const bool may_be_true = x.has_nan || x.magnitude() > 0;
    result = {.low = result.reaches_zero() ? 0.0L : 1.0L,
              .high = may_be_true ? 1.0L : 0.0L,
              .dtype = dtype,
              .doubt = x.doubt};
  } else {
    const Enclosure type =
        Enclosure::anything(dtype, info(x.dtype).is(kFloat) ? Doubt::any_value : Doubt::range);
    // Adding +0 takes the sign off a zero.
    result = {.low = std::trunc(x.low) + 0.0L,
              .high = std::trunc(x.high) + 0.0L,
              .dtype = dtype,
              .doubt = x.doubt};
    if (x.has_nan || result.low < type.low || result.high > type.high) result = type;
  }
  result.is_searchable = true;
  return result;
}

std::vector<Enclosures> enclose_pointwise(const Enclosing& at) {
  std::vector<Enclosures> results;
  results.push_back(PointwiseEncloser(at).run());
  return results;
}

}  // namespace optruth::legal
