#include "interpreter/legal/wide/wide_run.h"

#include <cmath>
#include <random>

#include "interpreter/eval/placements.h"
#include "interpreter/eval/pointwise.h"
#include "interpreter/ir/unsupported.h"
#include "interpreter/legal/folds/fold_step.h"
#include "interpreter/legal/wide/wide_sums.h"
#include "interpreter/numeric/floats.h"
#include "interpreter/tensor/doubles.h"
#include "interpreter/tensor/lines.h"
#include "spec/ops/pointwise/elementwise.h"

namespace optruth::legal {
namespace {

// The fact beside each value.
struct History {
  DType declared;
  std::optional<DType> input_type{};  // Its elements are those of a float input, of this type.
  bool is_constant = true;
  bool is_rounded = false;
  bool met_complex = false;
};

bool is_real_float(DType dtype) { return info(dtype).is(kFloat); }

Tensor widened(Tensor tensor) {
  return is_real_float(tensor.dtype()) ? converted(std::move(tensor), DType::f64) : tensor;
}

History history_of(const Tensor& value, const std::any& fact) {
  const auto* known = std::any_cast<History>(&fact);
  return known != nullptr ? *known : History{value.dtype()};
}

bool has_float_arithmetic(const Computation& computation) {
  return std::ranges::any_of(computation.instructions, [&](const Instruction& instruction) {
    const auto* apply = std::get_if<Apply>(&instruction.action);
    if (apply == nullptr) return !std::holds_alternative<Constant>(instruction.action);
    const DType dtype = computation.values[instruction.results[0]].dtype();
    return is_real_float(dtype) && ulps_of(apply->op, dtype, {}) > 0;
  });
}

// One op, with what is known of its operands.
class WideStep {
 public:
  WideStep(Application& step, const Freedoms& freedoms, const std::optional<PlainRun>& plain,
           WideResults& found)
      : step_(step),
        call_(step.call),
        declared_(call_.results),
        freedoms_(freedoms),
        plain_(plain),
        found_(found) {
    for (std::size_t i = 0; i < call_.inputs.size(); ++i) {
      const History& own = operands_.emplace_back(history_of(call_.inputs[i], step.facts[i]));
      call_.inputs[i] = widened(std::move(call_.inputs[i]));
      made_.is_constant &= own.is_constant;
      made_.is_rounded |= own.is_rounded;
      made_.met_complex |= own.met_complex || info(own.declared).is(kComplex);
      if (own.input_type && !made_.input_type) made_.input_type = own.input_type;
    }
    for (Shape& result : call_.results) {
      made_.met_complex |= info(result.dtype()).is(kComplex);
      if (is_real_float(result.dtype())) result = {DType::f64, result.dims()};
    }
    if (plain)
      noise_ = input_noise()
                   .apart(step.key.computation << 32 | step.key.value)
                   .apart(step.key.iteration);
  }

  Shapes declared_inputs() const {
    Shapes shapes;
    for (std::size_t i = 0; i < operands_.size(); ++i)
      shapes.emplace_back(operands_[i].declared, call_.inputs[i].dims());
    return shapes;
  }

  TrackedValues run() {
    Tensors values = results();
    TrackedValues tracked;
    for (std::size_t i = 0; i < values.size(); ++i) {
      History history = made_;
      history.declared = declared_[i].dtype();
      if (!is_real_float(history.declared)) history.input_type.reset();
      tracked.push_back({widened(std::move(values[i])), history});
    }
    return tracked;
  }

 private:
  Noise input_noise() const { return {plain_->seed, plain_->magnification}; }
  const Noise* noise() const { return noise_ ? &*noise_ : nullptr; }
  bool gives_floats() const { return !declared_.empty() && is_real_float(declared_[0].dtype()); }

  Tensors results() {
    const auto is_complex = [](const Shape& shape) { return info(shape.dtype()).is(kComplex); };
    if (std::ranges::any_of(declared_inputs(), is_complex) ||
        std::ranges::any_of(declared_, is_complex))
      return in_own_types(false);
    switch (step_.op.definition().op_class) {
      case OpClass::move:
        return invoke(step_.op, std::move(call_));
      case OpClass::pointwise:
        return pointwise();
      case OpClass::fold:
        return fold();
      case OpClass::contraction:
        return gives_floats() ? contraction() : in_own_types(false);
      case OpClass::selection:
        if (noise_ &&
            !holds_for(step_.op, implementation_of(step_.op).selection.keeps_ties_in_order))
          shuffle_lines();
        return step_.predicate != nullptr ? in_own_types(false)
                                          : invoke(step_.op, std::move(call_));
      case OpClass::normwise:
        return in_own_types(true);
      default:
        return in_own_types(step_.combiner != nullptr &&
                            has_float_arithmetic(*step_.combiner->computation));
    }
  }

  void note_rounding(DType dtype) {
    found_.least_precision = std::min(found_.least_precision, limits_of(dtype).precision);
  }

  void begin_arithmetic() {
    made_.is_rounded = true;
    made_.input_type.reset();
    for (std::size_t i = 0; i < operands_.size(); ++i) {
      const std::optional<DType> type = operands_[i].input_type;
      if (type) note_rounding(*type);
      if (type && plain_ && plain_->disturbs_inputs)
        call_.inputs[i] = input_noise().disturbed(call_.inputs[i], {*type, freedoms_}, 0.5, false);
    }
  }

  Tensor stored(const Tensor& value, DType dtype, double ulps = 0.5) {
    note_rounding(dtype);
    return noise_ ? noise_->apart(1).disturbed(value, {dtype, freedoms_}, ulps, true) : value;
  }

  // For an op that has no meaning on doubles. Other operands then give it other roundings.
  Tensors in_own_types(bool rounds) {
    if (rounds) {
      begin_arithmetic();
      found_.is_polynomial = false;
    }
    for (std::size_t i = 0; i < operands_.size(); ++i) {
      const DType dtype = operands_[i].declared;
      Tensor& operand = call_.inputs[i];
      if (rounds && noise_ && is_real_float(dtype))
        operand = noise_->disturbed(operand, {dtype, freedoms_}, 1, false);
      operand = converted(std::move(operand), dtype);
    }
    call_.results = declared_;
    return invoke(step_.op, std::move(call_));
  }

  Tensors pointwise() {
    const PointwiseHooks& hooks = implementation_of(step_.op).pointwise;
    if (operands_.empty() || holds_for(step_.op, hooks.reads_type)) return in_own_types(false);
    if (!gives_floats()) return invoke(step_.op, std::move(call_));
    const DType dtype = declared_[0].dtype();
    if (has_attribute(step_.op.definition(), Meaning::result_type)) return {conversion(dtype)};
    const double ulps = ulps_of(step_.op, dtype, freedoms_);
    if (ulps == 0) return invoke(step_.op, std::move(call_));

    const std::optional<Function> function = function_of(step_.op.definition());
    found_.is_polynomial &=
        made_.is_constant ||
        (function && (function != Function::divide || operands_[1].is_constant));
    const Tensors undisturbed = call_.inputs;
    begin_arithmetic();
    Tensor value = in_doubles(call_.inputs);
    // An input at the edge of a function's domain, or a whole exponent, must not move.
    if (noise_ && has_non_finite(value)) {
      value = map_doubles({value, in_doubles(undisturbed)}, value.shape(),
                          [](std::span<double> x, std::span<const double> y) {
                            for (std::size_t k = 0; k < x.size(); ++k)
                              x[k] = std::isfinite(x[k]) ? x[k] : y[k];
                          });
    }
    return {stored(value, dtype, ulps)};
  }

  static bool has_non_finite(const Tensor& value) {
    const auto* first = reinterpret_cast<const double*>(value.bytes().data());
    return !std::all_of(first, first + value.elements(), [](double x) { return std::isfinite(x); });
  }

  Tensor in_doubles(const Tensors& inputs) const {
    const auto nearly = implementation_of(step_.op).pointwise.nearly;
    std::optional<Tensor> quick = nearly != nullptr ? nearly(step_.op, inputs) : std::nullopt;
    return quick ? *std::move(quick) : evaluate_pointwise(step_.op, inputs, call_.results[0]);
  }

  // A conversion has one legal result for an input, so it is no arithmetic.
  Tensor conversion(DType to) {
    const DType from = operands_[0].declared;
    Tensor value = converted(call_.inputs[0], DType::f64);
    const bool widens = is_real_float(from) &&
                        limits_of(to).precision >= limits_of(from).precision &&
                        limits_of(to).largest >= limits_of(from).largest;
    if (widens) return value;
    // Its rounding may happen to be exact, as that of an input may.
    if (made_.input_type && limits_of(to).precision < limits_of(*made_.input_type).precision)
      made_.input_type = to;
    return stored(value, to);
  }

  Tensors fold() {
    const std::vector<Combiner> combiners = named_combiners_of(step_);
    const auto is_arithmetic = [](Combiner each) {
      return is_sum(each) || each == Combiner::multiply;
    };
    const auto is_wide = [&](Combiner each) {
      return is_arithmetic(each) || each == Combiner::replace;
    };
    const bool are_floats = std::ranges::all_of(
        declared_, [](const Shape& each) { return is_real_float(each.dtype()); });
    if (step_.predicate != nullptr) narrow_keys();
    found_.overwrites |= std::ranges::count(combiners, Combiner::replace) > 0 &&
                         !operands_.back().is_constant && !operands_[combiners.size()].is_constant;
    if (are_floats && !combiners.empty() && std::ranges::all_of(combiners, is_wide)) {
      if (std::ranges::any_of(combiners, is_arithmetic)) begin_arithmetic();
      Tensors results;
      for (std::size_t i = 0; i < combiners.size(); ++i) {
        const DType dtype = declared_[i].dtype();
        found_.has_sums |= is_sum(combiners[i]);
        const Tensor value =
            fold_widely(step_.op, call_, {combiners[i], i, freedoms_.accumulator_of(dtype)},
                        freedoms_, noise());
        results.push_back(is_arithmetic(combiners[i]) ? stored(value, dtype) : value);
      }
      return results;
    }
    const bool picks = std::ranges::all_of(combiners, [](Combiner each) {
      return each == Combiner::minimum || each == Combiner::maximum;
    });
    if (step_.combiner == nullptr && step_.predicate == nullptr && picks)
      return invoke(step_.op, std::move(call_));
    return in_own_types(step_.combiner != nullptr
                            ? has_float_arithmetic(*step_.combiner->computation)
                            : are_floats && !picks);
  }

  // A custom predicate takes them in their own type.
  void narrow_keys() {
    const std::size_t keys = *operands_of(step_.op, operands_.size()).find(Role::keys);
    call_.inputs[keys] = converted(std::move(call_.inputs[keys]), operands_[keys].declared);
  }

  Tensors contraction() {
    const ProductModel model(implementation_of(step_.op).contraction.types(step_.op),
                             declared_inputs(), declared_[0].dtype(),
                             Rounding(freedoms_, Rigor::usual));
    for (const OperandForm& form : model.operands) {
      if (form.narrows())
        found_.least_precision = std::min(found_.least_precision, 1 - std::ilogb(form.error));
    }
    found_.has_sums = true;
    begin_arithmetic();
    return {stored(contract_widely(step_.op, std::move(call_), model, freedoms_, noise()),
                   declared_[0].dtype())};
  }

  // So that ties come out in another order.
  void shuffle_lines() {
    std::mt19937_64 random(noise_->bits_for(0));
    Dims order(call_.inputs[0].elements());
    for_each_line(call_.inputs[0].dims(), *find_attribute<std::int64_t>(step_.op, Meaning::axis),
                  [&](const Dims& line) {
                    Dims shuffled = line;
                    std::ranges::shuffle(shuffled, random);
                    for (std::size_t k = 0; k < line.size(); ++k) order[line[k]] = shuffled[k];
                  });
    call_.inputs = reordered(call_.inputs, order);
  }

  Application& step_;
  Invocation& call_;
  Shapes declared_;
  const Freedoms& freedoms_;
  const std::optional<PlainRun>& plain_;
  WideResults& found_;
  std::optional<Noise> noise_;
  std::vector<History> operands_;
  History made_{};
};

class WideObserver final : public Observer {
 public:
  WideObserver(const Freedoms& freedoms, const std::optional<PlainRun>& plain, const Limits& limits)
      : freedoms_(freedoms), plain_(plain), how_{freedoms.semantics, limits} {}

  WideResults run(const Program& program, const Tensors& inputs) {
    TrackedValues tracked;
    for (const Tensor& input : inputs) {
      History history{.declared = input.dtype(), .is_constant = false};
      if (is_real_float(input.dtype())) history.input_type = input.dtype();
      tracked.push_back({widened(input), history});
    }
    for (Tracked& result : observe_program(program, std::move(tracked), how_, *this)) {
      const History history = history_of(result.tensor, result.fact);
      found_.is_rounded.push_back(history.is_rounded && !history.met_complex);
      found_.values.push_back(widened(std::move(result.tensor)));
    }
    return std::move(found_);
  }

 private:
  TrackedValues apply(Application step) override {
    const std::int64_t most = std::min(how_.limits.steps, plain_ ? plain_->most_steps : INT64_MAX);
    if (++found_.steps > most) fail(ErrorKind::limit, "the program runs past {} steps", most);
    for (const Closure* closure : {step.predicate, step.combiner}) {
      if (closure != nullptr && shapes_of(closure->captures) !=
                                    closure->computation->shapes_of(closure->computation->captured))
        fail(ErrorKind::unsupported, "the region of this {} uses a float from outside of it",
             step.op.name());
    }
    if (!plain_) found_.breaks_promise |= breaks_promise(step.op, step.call.inputs);
    WideStep wide(step, freedoms_, plain_, found_);
    if (step.op.definition().op_class != OpClass::composite) return wide.run();
    const Program form =
        implementation_of(step.op).composite.form(step.op, wide.declared_inputs(), 0);
    TrackedValues inputs;
    for (std::size_t i = 0; i < step.facts.size(); ++i) {
      inputs.push_back({step.call.inputs[i], step.facts[i].has_value()
                                                 ? step.facts[i]
                                                 : History{wide.declared_inputs()[i].dtype()}});
    }
    return observe_program(form, std::move(inputs), how_, *this);
  }

  const Freedoms& freedoms_;
  const std::optional<PlainRun>& plain_;
  Evaluation how_;
  WideResults found_;
};

}  // namespace

WideResults run_widely(const Program& program, const Tensors& inputs, const Freedoms& freedoms,
                       const std::optional<PlainRun>& plain, const Limits& limits) {
  require_supported(program);
  require_inputs(program, inputs);
  const DefaultFloatEnvironment environment;
  return WideObserver(freedoms, plain, limits).run(program, inputs);
}

}  // namespace optruth::legal
