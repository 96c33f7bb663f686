#include "interpreter/eval/evaluate.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <unordered_map>
#include <utility>

#include "interpreter/eval/pointwise.h"
#include "interpreter/eval/scalar_computation.h"
#include "interpreter/ir/single_op.h"
#include "interpreter/numeric/floats.h"
#include "interpreter/numeric/index_arithmetic.h"
#include "interpreter/numeric/scalar_text.h"
#include "spec/registry/lowering.h"
#include "spec/types/limits.h"

namespace optruth {
namespace {

Tensors select_values(const Tensors& frame, const ValueIds& ids) {
  Tensors selected;
  selected.reserve(ids.size());
  for (const ValueId id : ids) selected.push_back(frame[id]);
  return selected;
}

// Roughly. A loop that reads or updates one row of a large table touches only that row.
std::int64_t elements_touched(const Op& op, const Tensors& operands, const Shapes& results) {
  const bool reads_part = std::holds_alternative<DynamicSlice>(op) ||
                          std::holds_alternative<Gather>(op) || std::holds_alternative<Slice>(op);
  const bool writes_part =
      (std::holds_alternative<DynamicUpdateSlice>(op) || std::holds_alternative<Scatter>(op)) &&
      !operands[0].is_shared();
  std::int64_t most = results.empty() || writes_part ? 0 : results[0].elements();
  for (std::size_t i = reads_part || writes_part ? 1 : 0; i < operands.size(); ++i) {
    most = std::max(most, operands[i].elements());
  }
  return most;
}

// How often the op meets each of those. A double, since a window of padding may have any size.
double visits_per_element(const Op& op, const Tensors& operands, const Shapes& results) {
  const auto covered = [&](const Dims& window, std::int64_t windows) {
    auto visits = static_cast<double>(windows);
    for (const std::int64_t size : window) visits *= static_cast<double>(size);
    return 1 + visits / static_cast<double>(
                            std::max({operands[0].elements(), windows, std::int64_t{1}}));
  };
  if (const auto* reduce = std::get_if<ReduceWindow>(&op))
    return covered(reduce->window_dimensions, results[0].elements()) *
           static_cast<double>(results.size());
  if (const auto* pool = std::get_if<SelectAndScatter>(&op))
    return covered(pool->window_dimensions, operands[1].elements());
  const double each = std::max(static_cast<double>(results.size()), 1.0);
  if (!std::holds_alternative<Sort>(op)) return each;
  return each + std::log2(1 + static_cast<double>(operands[0].elements()));
}

// The program's builder has replaced these by core ops.
template <class T>
concept DefinedByCoreOps =
    HasCoreForm<T> || std::same_as<T, nd4j::Tear> || std::same_as<T, nd4j::Unstack>;

class Evaluator {
 public:
  Evaluator(const Program& program, const Evaluation& how) : program_(program), how_(how) {}

  Tensors run(const Computation& computation, Tensors arguments, Tensors captures) {
    Tensors frame(computation.values.size());
    store(frame, computation.parameters, std::move(arguments));
    store(frame, computation.captured, std::move(captures));
    for (const Instruction& instruction : computation.instructions) {
      Step step{.operands = select_values(frame, instruction.operands),
                .results = computation.shapes_of(instruction.results),
                .position = instruction.position};
      for (const Callee* callee : callees_of(instruction)) {
        step.callees.push_back(
            {&program_.computations[callee->computation], select_values(frame, callee->captures)});
      }
      // Dropping these first lets an op write onto an operand that nothing else needs.
      release(frame, instruction.last_uses);
      try {
        count_steps(1);
        store(frame, instruction.results,
              std::visit([&](const auto& action) { return perform(action, std::move(step)); },
                         instruction.action));
      } catch (const Error& error) {
        throw located(error, program_.locate(instruction.position));
      }
      release(frame, instruction.last_uses);
    }
    return select_values(frame, computation.results);
  }

 private:
  struct Step {
    Tensors operands;
    Shapes results;
    Position position;
    std::vector<Closure> callees{};  // In the order of callees_of().
  };

  static void store(Tensors& frame, const ValueIds& ids, Tensors values) {
    for (std::size_t i = 0; i < ids.size(); ++i) frame[ids[i]] = std::move(values[i]);
  }

  static void release(Tensors& frame, const ValueIds& ids) {
    for (const ValueId id : ids) frame[id] = Tensor();
  }

  void count_steps(std::int64_t steps) {
    steps_ += steps;
    if (steps_ > limits().steps) {
      fail(ErrorKind::limit, "the program runs past the step limit of {} (--max-steps)",
           limits().steps);
    }
  }

  // Outside of loops, the length of the program bounds the work.
  void count_work(std::int64_t elements, double visits = 1) {
    if (loop_depth_ == 0) return;
    count_steps(static_cast<std::int64_t>(
        std::min<double>(static_cast<double>(elements) * visits / kElementsPerStep, kMaxExtent)));
  }

  Observer* observer() const { return delegating_ ? how_.observer : nullptr; }

  Scalar condition(const Tensor& value) const {
    if (observer() != nullptr) observer()->depend_on(value);
    return value.at(0);
  }

  Tensors call(const Closure& closure, Tensors arguments) {
    return run(*closure.computation, std::move(arguments), closure.captures);
  }

  // Calls that branch out can repeat a computation as a loop does, far more often than the program
  // has places to call it from.
  Tensors call_counted(const Closure& closure, Tensors arguments) {
    if (instruction_count_ == 0) {
      for (const Computation& each : program_.computations)
        instruction_count_ += std::ssize(each.instructions);
    }
    const int repeats = delegating_ && ++entries_[closure.computation] > instruction_count_ ? 1 : 0;
    loop_depth_ += repeats;
    Tensors results = call(closure, std::move(arguments));
    loop_depth_ -= repeats;
    return results;
  }

  ScalarFunction scalar_function(const Closure& closure) {
    if (observer() != nullptr) {
      for (const Tensor& capture : closure.captures) observer()->depend_on(capture);
    }
    if (ScalarFunction direct =
            compile_scalar_computation(*closure.computation, closure.captures)) {
      return direct;
    }
    return [this, &closure](std::span<const Scalar> arguments, std::span<Scalar> results) {
      const bool was_delegating = std::exchange(delegating_, false);
      const std::int64_t steps_before = steps_;
      const Tensors tensors = call(closure, Tensors(arguments.begin(), arguments.end()));
      // Outside of loops, the size of the tensors bounds the number of these calls.
      if (loop_depth_ == 0) steps_ = steps_before;
      delegating_ = was_delegating;
      for (std::size_t i = 0; i < results.size(); ++i) results[i] = tensors[i].at(0);
    };
  }

  static Tensors perform(const Constant& constant, const Step& /*step*/) {
    return {constant.value};
  }

  Tensors perform(const While& /*loop*/, Step step) {
    ++loop_depth_;
    Tensors state = std::move(step.operands);
    while (condition(call(step.callees[0], state).front()).bits != 0) {
      count_steps(1 + std::ssize(state) / 4);
      state = call(step.callees[1], std::move(state));
    }
    --loop_depth_;
    return state;
  }

  Tensors perform(const Branch& /*branch*/, Step step) {
    const Scalar index = condition(step.operands[0]);
    // A negative index has large bits, so it too takes the last branch.
    const std::size_t taken = index.is(kPred)
                                  ? 1 - index.bits
                                  : std::min<std::size_t>(index.bits, step.callees.size() - 1);
    auto first = std::make_move_iterator(step.operands.begin() + 1);
    for (std::size_t i = 0; i < taken; ++i)
      first += std::ssize(step.callees[i].computation->parameters);
    const Closure& closure = step.callees[taken];
    Tensors arguments(first, first + std::ssize(closure.computation->parameters));
    step.operands.clear();
    return call_counted(closure, std::move(arguments));
  }

  Tensors perform(const Call& /*call*/, Step step) {
    return call_counted(step.callees[0], std::move(step.operands));
  }

  Tensors perform(const Map& /*map*/, Step step) {
    count_work(step.results[0].elements());
    const ScalarFunction function = scalar_function(step.callees[0]);
    std::vector<Scalar> arguments(step.operands.size());
    Tensor mapped = generate(step.results[0], [&](const Dims& index) {
      for (std::size_t i = 0; i < arguments.size(); ++i) arguments[i] = step.operands[i].at(index);
      Scalar result;
      function(arguments, {&result, 1});
      return result;
    });
    if (observer() == nullptr) return {mapped};
    return {observer()->map(step.callees[0], step.operands, std::move(mapped))};
  }

  static Tensors perform(const CheckIndices& check, const Step& step) {
    const Tensor& indices = step.operands[0];
    for_each_index(indices.dims(), [&](const Dims& at) {
      if (overlap(indices.at(at), 1, check.target.dim(at[1])).count > 0) return;
      fail_out_of_range(check.rule, at[0], at[1], to_string(indices.at(at)), check.target);
    });
    return {};
  }

  Tensors perform(const Assertion& assertion, const Step& step) {
    count_work(step.operands[0].elements());
    check_assertion(assertion, step.operands[0], step.operands[1], program_.locate(step.position));
    return {};
  }

  Tensors perform(const Apply& apply, Step step) {
    std::ranges::for_each(step.results, check_tensor_size);
    count_work(elements_touched(apply.op, step.operands, step.results),
               visits_per_element(apply.op, step.operands, step.results));
    if (delegating_ && how_.delegate) {
      if (std::optional<Tensors> results = how_.delegate(apply, step.operands)) {
        return std::move(*results);
      }
    }
    Invocation invocation{std::move(step.operands), std::move(step.results), how_.semantics};
    if (apply.predicate) invocation.predicate = scalar_function(step.callees.front());
    if (apply.combiner) invocation.combiner = scalar_function(step.callees.back());
    if (observer() == nullptr) return invoke(apply.op, std::move(invocation));
    return observer()->apply({apply.op, invocation,
                              apply.predicate ? &step.callees.front() : nullptr,
                              apply.combiner ? &step.callees.back() : nullptr, step.position});
  }

  const Program& program_;
  const Evaluation& how_;
  bool delegating_ = true;
  int loop_depth_ = 0;
  std::int64_t steps_ = 0;
  std::int64_t instruction_count_ = 0;
  std::unordered_map<const Computation*, std::int64_t> entries_;
};

}  // namespace

Tensors evaluate_program(const Program& program, Tensors inputs, const Evaluation& how) {
  require_supported(program);
  require_inputs(program, inputs);
  const DefaultFloatEnvironment environment;
  return Evaluator(program, how).run(program.main(), std::move(inputs), {});
}

Tensors evaluate_closure(const Program& program, const Closure& closure, Tensors arguments,
                         const Evaluation& how) {
  return Evaluator(program, how).run(*closure.computation, std::move(arguments), closure.captures);
}

Tensors invoke(const Op& op, Invocation call) {
  return std::visit(
      [&]<class T>(const T& typed) -> Tensors {
        if constexpr (PointwiseOp<T>) {
          return {evaluate_pointwise(pointwise_function(op), call.inputs, call.results.front())};
        } else if constexpr (DefinedByCoreOps<T>) {
          fail(ErrorKind::unsupported, "{} cannot stand in a program", row_of(op).name);
        } else {
          return evaluate(typed, call);
        }
      },
      op);
}

Tensors evaluate_op(const Op& op, Tensors inputs, Semantics semantics) {
  const Program program = single_op_program(op, inputs);
  return evaluate_program(program, std::move(inputs), {semantics});
}

}  // namespace optruth
