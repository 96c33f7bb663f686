#include "fuzz/generate/trial.h"

#include <algorithm>
#include <map>
#include <ranges>

#include "fuzz/generate/step_shapes.h"
#include "interpreter/eval/evaluate.h"
#include "interpreter/formats/writers.h"
#include "interpreter/ir/single_op.h"

namespace optruth::fuzz {
namespace {

std::optional<Error> refusal_of(const Step& step) {
  try {
    const Program program = single_op_program(step.op, step.inputs);
    if (index_rule_of(step.op) == IndexRule::refuse || index_rule_of(step.op) == IndexRule::wrap)
      evaluate_program(program, step.inputs);
  } catch (const Error& error) {
    if (error.rule().empty()) throw;
    return error;
  }
  return std::nullopt;
}

}  // namespace

bool Trial::has_hlo_text() const {
  return std::ranges::none_of(steps, [](const Step& step) {
    return step.op.definition().is_chlo && step.op.definition().hlo_name.empty();
  });
}

bool Trial::is_program() const {
  return steps.size() > 1 || steps[0].control || steps[0].reducer != Reducer::named ||
         std::ranges::count(steps[0].wires, Wire::Kind::constant, &Wire::kind) > 0;
}

OpChain Trial::ops() const {
  OpChain chain;
  for (const Step& step : steps) {
    chain.push_back(&step.op.definition());
    if (step.control) chain.push_back(&step.control->op());
  }
  return chain;
}

std::string names_of(const OpChain& ops) {
  std::string names;
  for (const OpDefinition* op : ops) names.append(names.empty() ? "" : "+").append(op->name);
  return names;
}

OpChain parse_ops(std::string_view names) {
  OpChain ops;
  for (const auto piece : std::views::split(names, '+')) {
    const std::string_view name(piece.begin(), piece.end());
    if (ops.emplace_back(find_op(name)) == nullptr)
      throw Error(ErrorKind::malformed, no_such_op(name));
  }
  if (ops.empty()) fail(ErrorKind::malformed, "no op is named");
  return ops;
}

Tensors Trial::parameters() const {
  Tensors tensors;
  for (const Step& step : steps) {
    for (std::size_t i = 0; i < step.inputs.size(); ++i) {
      if (step.wires[i].kind == Wire::Kind::parameter) tensors.push_back(step.inputs[i]);
    }
    if (step.control && !step.control->is_constant)
      std::ranges::copy(step.control->inputs(), std::back_inserter(tensors));
  }
  return tensors;
}

Trial Trial::part(std::size_t first, std::size_t last) const {
  Trial piece{{steps.begin() + first, steps.begin() + last + 1}, semantics};
  for (std::size_t i = 0; i < piece.steps.size(); ++i) {
    Step& step = piece.steps[i];
    if (step.control && step.control->length > i + 1) step.control.reset();
    for (Wire& wire : step.wires) {
      if (!wire.is_own()) wire = wire.step < first ? Wire{} : Wire{wire.kind, wire.step - first};
    }
  }
  piece.steps.back().is_returned = false;
  return piece;
}

Step plain_body(std::size_t operands) {
  return {Elementwise{operands == 1 ? Function::negate : Function::add},
          Tensors(operands, Tensor(from_integer(DType::s32, 1)))};
}

bool is_plain_body(const Step& step) {
  const std::size_t operands = step.inputs.size();
  return operands <= 2 && &step.op.definition() == &plain_body(operands).op.definition();
}

Trial side_by_side(std::span<const Trial* const> trials) {
  Trial all{{}, trials.front()->semantics};
  for (const Trial* trial : trials) {
    const std::size_t offset = all.steps.size();
    for (Step step : trial->steps) {
      for (Wire& wire : step.wires) wire.step += wire.is_own() ? 0 : offset;
      all.steps.push_back(std::move(step));
    }
    all.steps.back().is_returned = true;
  }
  return all;
}

Tensors evaluate_step(const Step& step, Semantics semantics) {
  if (step.reducer == Reducer::named) return evaluate_op(step.op, step.inputs, semantics);
  const Trial alone{{{.op = step.op, .inputs = step.inputs, .reducer = step.reducer}}};
  return evaluate_program(alone.program(), step.inputs, {semantics});
}

void settle(Trial& trial) {
  if (!trial.is_program()) {
    trial.refusal = refusal_of(trial.steps[0]);
    return;
  }
  Tensors results;
  for (std::size_t number = 0; number < trial.steps.size(); ++number) {
    Step& step = trial.steps[number];
    const Shapes before = shapes_of(step.inputs);
    for (std::size_t i = 0; i < step.inputs.size(); ++i) {
      const Wire& wire = step.wires[i];
      if (!wire.is_own())
        step.inputs[i] =
            wire.kind == Wire::Kind::result ? results[wire.step] : trial.steps[wire.step].inputs[0];
    }
    follow_wired_inputs(step, before);
    if (!step.control) {
      results.push_back(evaluate_step(step, trial.semantics).at(0));
      continue;
    }
    require(step.control->length <= number + 1, {}, "a loop or a branch starts before the trial");
    const Trial block = trial.part(number + 1 - step.control->length, number);
    for (std::size_t i = number + 1 - step.control->length; i < number; ++i)
      trial.steps[i].is_returned = false;
    results.push_back(
        evaluate_program(block.program(), block.parameters(), {trial.semantics}).at(0));
  }
  // Refitting may have cropped a wired input.
  trial.program();
}

std::optional<Trial> trial_of(const Program& program, const Tensors& inputs, Semantics semantics) {
  const Computation& main = program.main();
  std::map<ValueId, std::pair<Wire, Tensor>> known;
  for (std::size_t i = 0; i < main.parameters.size(); ++i)
    known[main.parameters[i]] = {{}, inputs[i]};
  Trial trial{{}, semantics};
  for (const Instruction& instruction : main.instructions) {
    if (const auto* constant = std::get_if<Constant>(&instruction.action)) {
      known[instruction.results[0]] = {{Wire::Kind::constant}, constant->value};
      continue;
    }
    const auto* apply = std::get_if<Apply>(&instruction.action);
    if (apply == nullptr || apply->is_custom() ||
        apply->op.definition().availability != Availability::both)
      return std::nullopt;
    Step step{apply->op, {}, {}, std::ranges::count(main.results, instruction.results[0]) > 0};
    for (const ValueId operand : instruction.operands) {
      const auto found = known.find(operand);
      if (found == known.end()) return std::nullopt;
      step.wires.push_back(found->second.first);
      step.inputs.push_back(found->second.second);
    }
    known[instruction.results[0]] = {{Wire::Kind::result, trial.steps.size()}, {}};
    trial.steps.push_back(std::move(step));
  }
  if (trial.steps.empty()) return std::nullopt;
  settle(trial);
  return trial;
}

Case case_of(const Trial& trial, const Declarations& declared) {
  Case test;
  test.semantics = trial.semantics;
  test.subject = trial.steps[0].op;
  if (trial.is_program()) {
    const Dialect own = trial.semantics == Semantics::xla ? Dialect::hlo : Dialect::stablehlo;
    const Dialect dialect = !trial.has_hlo_text()           ? Dialect::stablehlo
                            : declared.dialects.size() == 1 ? *declared.dialects.begin()
                                                            : own;
    test.subject = ProgramText{write_program(trial.program(), dialect), {}, dialect};
  }
  for (const Tensor& input : trial.parameters())
    test.inputs.push_back({input.shape(), [input] { return input; }});
  if (trial.refusal) test.expect_error = trial.refusal->kind();
  return test;
}

}  // namespace optruth::fuzz
