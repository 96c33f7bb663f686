#include "interpreter/eval/evaluate.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include <map>
#include <unordered_map>
#include "interpreter/eval/cost.h"
#include "interpreter/eval/observer.h"
#include "interpreter/eval/scalar_computation.h"
#include "interpreter/ir/single_op.h"
#include "interpreter/ir/unsupported.h"
#include "interpreter/numeric/floats.h"
#include "interpreter/numeric/index_arithmetic.h"
#include "interpreter/numeric/scalar_text.h"
#include "spec/registry/direct_form.h"

namespace optruth {
namespace {

TrackedValues tracked(Tensors tensors) {
  TrackedValues values;
  values.reserve(tensors.size());
  for (Tensor& tensor : tensors) values.push_back({std::move(tensor)});
  return values;
}

Tensors tensors_of(TrackedValues values) {
  Tensors tensors;
  tensors.reserve(values.size());
  for (Tracked& value : values) tensors.push_back(std::move(value.tensor));
  return tensors;
}

TrackedValues select_values(const TrackedValues& frame, const ValueIds& ids) {
  TrackedValues selected;
  selected.reserve(ids.size());
  for (const ValueId id : ids) selected.push_back(frame[id]);
  return selected;
}

class Evaluator {
 public:
  Evaluator(const Program& program, const Evaluation& how, Observer* observer = nullptr)
      : program_(program), how_(how), observer_(observer), cost_(program, how.limits) {}

  TrackedValues run(const Computation& computation, TrackedValues arguments,
                    TrackedValues captures) {
    StepKey key{number_of(computation)};
    if (!is_in_scalar_computation_) key.iteration = runs_[key.computation]++;
    TrackedValues frame(computation.values.size());
    store(frame, computation.parameters, std::move(arguments));
    store(frame, computation.captured, std::move(captures));
    for (const Instruction& instruction : computation.instructions) {
      key.value = instruction.results.empty() ? computation.values.size() : instruction.results[0];
      Step step{.operands = select_values(frame, instruction.operands),
                .results = computation.shapes_of(instruction.results),
                .key = key,
                .instruction = instruction};
      for (const Callee* callee : callees_of(instruction)) {
        step.callees.push_back(
            {program_.computations[callee->computation], select_values(frame, callee->captures)});
      }
      // Dropping these first lets an op write onto an operand that nothing else needs.
      release(frame, instruction.last_uses);
      try {
        if (counts()) cost_.count_steps(1);
        store(frame, instruction.results,
              std::visit([&](const auto& action) { return perform(action, std::move(step)); },
                         instruction.action));
      } catch (const Error& error) {
        throw located(error, program_.locate(instruction.provenance.position));
      }
      release(frame, instruction.last_uses);
    }
    return select_values(frame, computation.results);
  }

 private:
  struct BoundCallee {
    const Computation& computation;
    TrackedValues captures;
  };

  struct Step {
    TrackedValues operands;
    Shapes results;
    StepKey key;
    const Instruction& instruction;
    std::vector<BoundCallee> callees{};  // In the order of callees_of().
  };

  static void store(TrackedValues& frame, const ValueIds& ids, TrackedValues values) {
    for (std::size_t i = 0; i < ids.size(); ++i) frame[ids[i]] = std::move(values[i]);
  }

  static void release(TrackedValues& frame, const ValueIds& ids) {
    for (const ValueId id : ids) frame[id] = {};
  }

  std::size_t number_of(const Computation& computation) const {
    return &computation - program_.computations.data();
  }

  Observer* observer() const { return is_in_scalar_computation_ ? nullptr : observer_; }
  // An observer may call a scalar computation on arguments that the plain run never met.
  bool counts() const { return observer() == nullptr || is_on_other_course_; }

  Scalar condition(const Tracked& value) const {
    if (observer() != nullptr) observer()->depend_on(value);
    return value.tensor.at(0);
  }

  TrackedValues call(const BoundCallee& callee, TrackedValues arguments) {
    return run(callee.computation, std::move(arguments), callee.captures);
  }

  TrackedValues call_counted(const BoundCallee& callee, TrackedValues arguments) {
    const bool repeats = !is_in_scalar_computation_ &&
                         cost_.repeats_like_a_loop(runs_[number_of(callee.computation)] + 1);
    if (repeats) cost_.enter_loop();
    TrackedValues results = call(callee, std::move(arguments));
    if (repeats) cost_.leave_loop();
    return results;
  }

  Closure closure_of(const BoundCallee& callee) const {
    if (observer() != nullptr) {
      for (const Tracked& capture : callee.captures) observer()->depend_on(capture);
    }
    return {&callee.computation, tensors_of(callee.captures)};
  }

  ScalarFunction scalar_function(const Closure& closure) {
    if (ScalarFunction direct = compile_scalar_computation(*closure.computation, closure.captures))
      return direct;
    return [this, &closure](std::span<const Scalar> arguments, std::span<Scalar> results) {
      // Outside of loops, the size of the tensors bounds the number of these calls.
      const bool adds_up = cost_.is_in_loop() && counts();
      const std::int64_t steps_before = cost_.steps();
      const bool was_within = std::exchange(is_in_scalar_computation_, true);
      const TrackedValues values =
          run(*closure.computation, tracked(Tensors(arguments.begin(), arguments.end())),
              tracked(closure.captures));
      is_in_scalar_computation_ = was_within;
      if (!adds_up) cost_.go_back_to(steps_before);
      for (std::size_t i = 0; i < results.size(); ++i) results[i] = values[i].tensor.at(0);
    };
  }

  TrackedValues perform(const Constant& constant, const Step& /*step*/) const {
    check_tensor_size(constant.value.shape(), how_.limits);
    return {{constant.value}};
  }

  bool may_lie_in(const Tracked& selector, std::int64_t low, std::int64_t high) const {
    return observer() != nullptr && observer()->may_lie_in(selector, low, high);
  }

  // Runs a course that the plain run does not take. It may fail, or never end.
  void follow_other_course(TrackedValues& kept, const std::function<void()>& course) {
    const bool was_on_other = std::exchange(is_on_other_course_, true);
    try {
      course();
    } catch (const Error&) {
      is_in_scalar_computation_ = false;
      observer_->join(kept, nullptr);
    } catch (const FailedAssertion&) {
      observer_->join(kept, nullptr);
    }
    is_on_other_course_ = was_on_other;
  }

  // Joins the states at which another run may leave the loop after this one has.
  void follow_later_exits(const Step& loop, TrackedValues& kept) {
    constexpr int kMostIterations = 200;
    TrackedValues state = kept;
    for (int iteration = 0; iteration < kMostIterations; ++iteration) {
      state = call(loop.callees[1], std::move(state));
      const Tracked goes_on = call(loop.callees[0], state).front();
      if (may_lie_in(goes_on, 0, 0)) observer_->join(kept, &state);
      if (!may_lie_in(goes_on, 1, 1)) return;
    }
    observer_->join(kept, nullptr);
  }

  TrackedValues perform(const While& /*loop*/, Step step) {
    cost_.enter_loop();
    TrackedValues state = std::move(step.operands);
    std::optional<TrackedValues> earlier_exits;
    Tracked goes_on;
    while (condition(goes_on = call(step.callees[0], state).front()).bits != 0) {
      if (counts()) cost_.count_steps(1 + std::ssize(state) / 4);
      if (may_lie_in(goes_on, 0, 0))
        observer_->join(earlier_exits ? *earlier_exits : earlier_exits.emplace(state), &state);
      state = call(step.callees[1], std::move(state));
    }
    if (may_lie_in(goes_on, 1, 1))
      follow_other_course(state, [&] { follow_later_exits(step, state); });
    if (earlier_exits) observer_->join(state, &*earlier_exits);
    cost_.leave_loop();
    return state;
  }

  bool may_take(const Tracked& index, std::int64_t branch, std::int64_t count) const {
    if (index.tensor.dtype() == DType::pred) return may_lie_in(index, 1 - branch, 1 - branch);
    if (branch + 1 < count) return may_lie_in(index, branch, branch);
    return may_lie_in(index, INT64_MIN, -1) || may_lie_in(index, branch, INT64_MAX);
  }

  TrackedValues perform(const Branch& /*branch*/, Step step) {
    const Scalar index = condition(step.operands[0]);
    const std::int64_t count = std::ssize(step.callees);
    // A negative index has large bits, so it too takes the last branch.
    const auto taken = static_cast<std::int64_t>(
        index.is(kPred) ? 1 - index.bits : std::min<std::uint64_t>(index.bits, count - 1));
    TrackedValues arguments;
    std::map<std::int64_t, TrackedValues> others;
    auto next = std::make_move_iterator(step.operands.begin() + 1);
    for (std::int64_t i = 0; i < count; ++i) {
      const auto first = next;
      next += std::ssize(step.callees[i].computation.parameters);
      if (i == taken || may_take(step.operands[0], i, count))
        (i == taken ? arguments : others[i]).assign(first, next);
    }
    step.operands.clear();
    TrackedValues results = call_counted(step.callees[taken], std::move(arguments));
    for (auto& other : others) {
      follow_other_course(results, [&] {
        const TrackedValues its_results = call(step.callees[other.first], std::move(other.second));
        observer_->join(results, &its_results);
      });
    }
    return results;
  }

  TrackedValues perform(const Call& /*call*/, Step step) {
    return call_counted(step.callees[0], std::move(step.operands));
  }

  TrackedValues perform(const Map& map, Step step) {
    static const AnyOp op(*find_op("map"));
    return perform(Apply{op, std::nullopt, map.callee}, std::move(step));
  }

  static TrackedValues perform(const CheckIndices& check, const Step& step) {
    const Tensor& indices = step.operands[0].tensor;
    for_each_index(indices.dims(), [&](const Dims& at) {
      if (overlap(indices.at(at), 1, check.target.dim(at[1])).count > 0) return;
      fail_out_of_range(check.rule, at[0], at[1], to_string(indices.at(at)), check.target);
    });
    return {};
  }

  TrackedValues perform(const Assertion& assertion, const Step& step) {
    const Tensor& actual = step.operands[0].tensor;
    if (counts()) cost_.count_work(static_cast<double>(actual.elements()));
    check_assertion(assertion, actual, step.operands[1].tensor,
                    program_.locate(step.instruction.provenance.position));
    return {};
  }

  [[noreturn]] static TrackedValues perform(const Opaque& opaque, const Step& /*step*/) {
    fail(ErrorKind::unsupported, "unsupported: {}", opaque.what);
  }

  TrackedValues perform(const Apply& apply, Step step) {
    std::vector<std::any> facts;
    if (observer() != nullptr) {
      for (Tracked& operand : step.operands) facts.push_back(std::move(operand.fact));
    }
    Invocation invocation{tensors_of(std::move(step.operands)), std::move(step.results),
                          how_.semantics, how_.limits};
    for (const Shape& result : invocation.results) check_tensor_size(result, how_.limits);
    if (counts()) cost_.count_op(apply.op, invocation.inputs, invocation.results);
    if (how_.delegate && !is_in_scalar_computation_ &&
        apply.op.definition().op_class != OpClass::control) {
      if (std::optional<Tensors> results = how_.delegate(apply, invocation.inputs))
        return tracked(std::move(*results));
    }

    std::optional<Closure> predicate;
    std::optional<Closure> combiner;
    if (apply.predicate)
      invocation.predicate = scalar_function(predicate.emplace(closure_of(step.callees.front())));
    if (apply.combiner)
      invocation.combiner = scalar_function(combiner.emplace(closure_of(step.callees.back())));
    if (observer() == nullptr) return tracked(invoke(apply.op, std::move(invocation)));
    return observer()->apply({apply.op, std::move(invocation), std::move(facts),
                              predicate ? &*predicate : nullptr, combiner ? &*combiner : nullptr,
                              step.key, step.instruction.provenance, step.instruction.operands});
  }

  const Program& program_;
  const Evaluation& how_;
  Observer* observer_;
  StepCounter cost_;
  bool is_in_scalar_computation_ = false;
  bool is_on_other_course_ = false;
  std::unordered_map<std::size_t, std::int64_t> runs_;  // Of each computation so far.
};

}  // namespace

Tensors evaluate_program(const Program& program, Tensors inputs, const Evaluation& how) {
  require_supported(program);
  require_inputs(program, inputs);
  for (const Tensor& input : inputs) check_tensor_size(input.shape(), how.limits);
  const DefaultFloatEnvironment environment;
  return tensors_of(Evaluator(program, how).run(program.main(), tracked(std::move(inputs)), {}));
}

TrackedValues observe_program(const Program& program, TrackedValues inputs, const Evaluation& how,
                              Observer& observer) {
  const DefaultFloatEnvironment environment;
  return Evaluator(program, how, &observer).run(program.main(), std::move(inputs), {});
}

TrackedValues observe_closure(const Program& program, const Closure& closure,
                              TrackedValues arguments, const Evaluation& how, Observer& observer) {
  return Evaluator(program, how, &observer)
      .run(*closure.computation, std::move(arguments), tracked(closure.captures));
}

Tensors evaluate_closure(const Program& program, const Closure& closure, const Tensors& arguments,
                         const Evaluation& how) {
  return tensors_of(Evaluator(program, how)
                        .run(*closure.computation, tracked(arguments), tracked(closure.captures)));
}

Tensors evaluate_op(const AnyOp& op, Tensors inputs, Semantics semantics) {
  const Program program = single_op_program(op, inputs);
  return evaluate_program(program, std::move(inputs), {semantics});
}

}  // namespace optruth
