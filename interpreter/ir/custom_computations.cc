#include "interpreter/ir/custom_computations.h"

#include "interpreter/eval/implementation.h"
#include "spec/ops/pointwise/elementwise.h"

namespace optruth {
namespace {

void require_signature(const AnyOp& op, std::string_view role, const Computation& computation,
                       const Shapes& parameters, const Shapes& results) {
  const Shapes takes = computation.shapes_of(computation.parameters);
  const Shapes gives = computation.shapes_of(computation.results);
  if (takes == parameters && gives == results) return;

  throw Error(
      ErrorKind::invalid,
      fmt::format("{}: the {} must be {} -> {}, but is {} -> {}", op.name(), role,
                  to_string(parameters), to_string(results), to_string(takes), to_string(gives)),
      fmt::format("{}.computation-type", op.definition().page));
}

// An op applied straight to two parameters.
struct Direct {
  const AnyOp* op;
  bool reversed;
};

std::optional<Direct> direct_op(const Computation& computation, std::size_t result,
                                const ValueIds& parameters) {
  for (const Instruction& instruction : computation.instructions) {
    const auto* apply = std::get_if<Apply>(&instruction.action);
    if (apply == nullptr || apply->op.definition().op_class != OpClass::pointwise) continue;
    if (instruction.results.front() != computation.results[result]) continue;
    if (instruction.operands == parameters) return Direct{&apply->op, false};
    if (instruction.operands == ValueIds{parameters[1], parameters[0]}) {
      return Direct{&apply->op, true};
    }
  }
  return std::nullopt;
}

std::optional<Combiner> common_combiner(const Computation& computation, InputShapes operands) {
  const std::optional<Combiner> first = named_combiner(computation, 0);
  for (std::size_t i = 0; i < computation.results.size(); ++i) {
    const bool promotes = computation.values[computation.results[i]].dtype() != operands[i].dtype();
    if (promotes || named_combiner(computation, i) != first) return std::nullopt;
  }
  return first;
}

std::optional<Direction> named_order(const Computation& computation) {
  const std::optional<Direct> direct =
      direct_op(computation, 0, {computation.parameters[0], computation.parameters[1]});
  if (!direct) return std::nullopt;
  const auto* direction = find_attribute<Direction>(*direct->op, Meaning::direction);
  if (direction == nullptr || reads_nan_bits(*direct->op)) return std::nullopt;
  switch (*direction) {
    case Direction::ge:
      return direct->reversed ? Direction::le : Direction::ge;
    case Direction::gt:
      return direct->reversed ? Direction::lt : Direction::gt;
    case Direction::le:
      return direct->reversed ? Direction::ge : Direction::le;
    case Direction::lt:
      return direct->reversed ? Direction::gt : Direction::lt;
    default:
      return std::nullopt;
  }
}

}  // namespace

std::optional<Combiner> named_combiner(const Computation& computation, std::size_t result) {
  const ValueId current = computation.parameters[result];
  const ValueId update = computation.parameters[computation.results.size() + result];
  if (computation.results[result] == update) return Combiner::replace;
  const std::optional<Direct> direct = direct_op(computation, result, {current, update});
  const std::optional<Function> applied =
      direct ? function_of(direct->op->definition()) : std::nullopt;
  if (!applied) return std::nullopt;
  const Function function = *applied;
  if (const std::optional<Combiner> same = combiner_of({function, direct->reversed})) return same;
  // The other combiners commute, but for a complex extremum of two NaNs.
  const bool picks = function == Function::maximum || function == Function::minimum;
  if (picks && info(computation.values[current].dtype()).is(kComplex)) return std::nullopt;
  return combiner_of({function});
}

Shapes check_computations(const Program& program, const Apply& apply, const Shapes& results) {
  if (apply.predicate) {
    Shapes pairs;
    for (const Shape& result : results) pairs.insert(pairs.end(), 2, Shape(result.dtype(), {}));
    require_signature(apply.op, "comparison", program.computations[apply.predicate->computation],
                      pairs, {Shape(DType::pred, {})});
  }
  if (!apply.combiner) return results;

  const Computation& combiner = program.computations[apply.combiner->computation];
  Shapes scalars;
  Shapes promoted;
  for (std::size_t i = 0; i < results.size(); ++i) {
    DType dtype = results[i].dtype();
    if (i < combiner.parameters.size()) {
      const DType wider = combiner.values[combiner.parameters[i]].dtype();
      if (is_promotable(dtype, wider)) dtype = wider;
    }
    scalars.emplace_back(dtype, Dims{});
    promoted.emplace_back(dtype, results[i].dims());
  }
  Shapes parameters = scalars;
  parameters.insert(parameters.end(), scalars.begin(), scalars.end());
  require_signature(apply.op, "combining computation", combiner, parameters, scalars);
  return promoted;
}

void name_computations(const Program& program, Apply& apply, InputShapes operands) {
  const auto replace = [&]<class Enum>(std::optional<Callee>& callee, Meaning meaning,
                                       std::optional<Enum> named) {
    if (!named) return;
    *find_attribute<Enum>(apply.op, meaning) = *named;
    callee.reset();
  };
  if (apply.predicate) {
    replace(apply.predicate, Meaning::comparison,
            named_order(program.computations[apply.predicate->computation]));
  }
  if (apply.combiner) {
    replace(apply.combiner, Meaning::combiner,
            common_combiner(program.computations[apply.combiner->computation], operands));
  }
}

}  // namespace optruth
