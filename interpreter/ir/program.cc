#include "interpreter/ir/program.h"

#include <ranges>
#include <utility>
#include "spec/types/overloaded.h"

namespace optruth {

Shapes Computation::shapes_of(const ValueIds& ids) const {
  Shapes shapes;
  shapes.reserve(ids.size());
  for (const ValueId id : ids) shapes.push_back(values[id]);
  return shapes;
}

void Computation::find_last_uses() {
  std::vector<bool> needed_later(values.size());
  for (const ValueId value : results) needed_later[value] = true;
  for (Instruction& instruction : std::views::reverse(instructions)) {
    instruction.last_uses.clear();
    const auto note = [&](const ValueIds& ids) {
      for (const ValueId value : ids) {
        if (!needed_later[value]) instruction.last_uses.push_back(value);
        needed_later[value] = true;
      }
    };
    note(instruction.results);
    note(instruction.operands);
    for (const Callee* callee : callees_of(instruction)) note(callee->captures);
  }
}

std::vector<const Callee*> callees_of(const Instruction& instruction) {
  std::vector<const Callee*> callees;
  std::visit(Overloaded{[&](const Apply& apply) {
                          if (apply.predicate) callees.push_back(&*apply.predicate);
                          if (apply.combiner) callees.push_back(&*apply.combiner);
                        },
                        [&](const While& loop) { callees = {&loop.condition, &loop.body}; },
                        [&](const Branch& branch) {
                          for (const Callee& callee : branch.branches) callees.push_back(&callee);
                        },
                        [&](const Opaque& opaque) {
                          for (const Callee& callee : opaque.callees) callees.push_back(&callee);
                        },
                        [&](const Call& call) { callees = {&call.callee}; },
                        [&](const Map& map) { callees = {&map.callee}; }, [](const auto&) {}},
             instruction.action);
  return callees;
}

std::vector<Callee*> callees_of(Instruction& instruction) {
  std::vector<Callee*> callees;
  for (const Callee* callee : callees_of(std::as_const(instruction)))
    callees.push_back(const_cast<Callee*>(callee));
  return callees;
}

void require_inputs(const Program& program, const Tensors& inputs) {
  const Shapes parameters = program.main().shapes_of(program.main().parameters);
  if (shapes_of(inputs) == parameters) return;
  throw Error(ErrorKind::invalid,
              fmt::format("the program takes {}, but the inputs are {}", to_string(parameters),
                          to_string(shapes_of(inputs))),
              "program.input-types", {program.file});
}

std::string to_string(InputShapes shapes) {
  std::string text;
  for (const Shape& shape : shapes) text += (text.empty() ? "" : ", ") + to_string(shape);
  return "(" + text + ")";
}

}  // namespace optruth
