#include "interpreter/ir/program.h"

#include "spec/types/overloaded.h"

namespace optruth {
namespace {

template <class T>
concept Compares = std::same_as<T, SelectAndScatter> || std::same_as<T, Sort>;
template <class T>
concept Combines = requires { &T::combiner; };

}  // namespace

Shapes Computation::shapes_of(const ValueIds& ids) const {
  Shapes shapes;
  shapes.reserve(ids.size());
  for (const ValueId id : ids) shapes.push_back(values[id]);
  return shapes;
}

Takes computations_of(const Op& op) {
  return std::visit([]<class T>(const T& /*op*/) { return Takes{Compares<T>, Combines<T>}; }, op);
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
                        [&](const Call& call) { callees = {&call.callee}; },
                        [&](const Map& map) { callees = {&map.callee}; }, [](const auto&) {}},
             instruction.action);
  return callees;
}

void require_supported(const Program& program) {
  const std::vector<Unsupported>& unsupported = program.main().unsupported;
  if (unsupported.empty()) return;
  std::string list;
  for (const Unsupported& item : unsupported) list += (list.empty() ? "" : ", ") + item.what;
  throw Error(ErrorKind::unsupported, "unsupported: " + list, {},
              program.locate(unsupported.front().position));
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
