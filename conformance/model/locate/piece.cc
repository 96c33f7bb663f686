#include "conformance/model/locate/piece.h"

#include <map>

#include "interpreter/ir/builder.h"
#include "interpreter/ir/unsupported.h"

namespace optruth::locate {
namespace {

// Text for more would take longer to write and to parse than the op takes to run.
constexpr std::int64_t kLargestConstant = 4096;

// Copies just the computations that a piece calls, so that its size does not follow the model's.
class Importer {
 public:
  Importer(const Program& from, Program& to) : from_(from), to_(to) {}

  void renumber_callees(Instruction& instruction) {
    for (Callee* callee : callees_of(instruction)) callee->computation = copy(callee->computation);
  }

 private:
  std::size_t copy(std::size_t number) {
    if (const auto found = copies_.find(number); found != copies_.end()) return found->second;
    Computation computation = from_.computations[number];
    for (Instruction& instruction : computation.instructions) renumber_callees(instruction);
    to_.computations.push_back(std::move(computation));
    return copies_[number] = to_.computations.size() - 1;
  }

  const Program& from_;
  Program& to_;
  std::map<std::size_t, std::size_t> copies_;
};

}  // namespace

Piece piece_of(const Program& model, const Steps& steps, const SlotSet& hidden,
               bool keeps_constants) {
  Piece piece;
  piece.program.file = model.file;
  Importer importer(model, piece.program);
  Builder builder(piece.program);
  std::map<const Slot*, ValueId> ids;
  const auto id_of = [&](const SlotPointer& slot) {
    if (const auto found = ids.find(slot.get()); found != ids.end()) return found->second;
    const Tensor& value = slot->tensor.value();
    if (keeps_constants && slot->is_constant && value.elements() <= kLargestConstant)
      return ids[slot.get()] = builder.constant(value);
    piece.inputs.push_back(value);
    return ids[slot.get()] = builder.parameter(slot->shape);
  };
  ValueIds outputs;
  for (const Step* step : steps) {
    Instruction copy = *step->instruction;
    importer.renumber_callees(copy);
    auto next = step->operands.begin();
    for (ValueId& operand : copy.operands) operand = id_of(*next++);
    for (Callee* callee : callees_of(copy)) {
      for (ValueId& capture : callee->captures) capture = id_of(*next++);
    }
    Shapes shapes;
    for (const SlotPointer& result : step->results) shapes.push_back(result->shape);
    builder.set_provenance(copy.provenance);
    const ValueIds results = builder.append(std::move(copy.action), copy.operands, shapes);
    for (std::size_t i = 0; i < results.size(); ++i) {
      ids[step->results[i].get()] = results[i];
      if (hidden.contains(step->results[i].get())) continue;
      outputs.push_back(results[i]);
      piece.outputs.push_back(step->results[i]);
    }
  }
  piece.program.entry = builder.finish(outputs);
  if (!unsupported_in(piece.program).empty()) {
    piece.program.aliases = model.aliases;
    piece.program.declarations = model.declarations;
  }
  return piece;
}

SlotSet inner_values(const Steps& steps) {
  SlotSet made;
  SlotSet inner;
  for (const Step* step : steps) {
    for (const SlotPointer& operand : step->operands) {
      if (made.contains(operand.get())) inner.insert(operand.get());
    }
    for (const SlotPointer& result : step->results) made.insert(result.get());
  }
  return inner;
}

// The state is the flag, the inputs, and then the results. The loop does no arithmetic of its own,
// which a wrong back end could spoil.
Program in_loop(Program program, Tensors& inputs) {
  const Shape flag(DType::pred, {});
  Computation body = std::move(program.computations[program.entry]);
  program.computations.resize(program.entry);
  const Shapes results = body.shapes_of(body.results);
  const auto declare = [&](const Shape& shape) {
    body.values.push_back(shape);
    return body.values.size() - 1;
  };
  body.results.insert(body.results.begin(), body.parameters.begin(), body.parameters.end());
  body.results.insert(body.results.begin(), declare(flag));
  body.instructions.push_back({.action = Constant{Tensor(flag)}, .results = {body.results[0]}});
  body.parameters.insert(body.parameters.begin(), declare(flag));
  for (const Shape& result : results) body.parameters.push_back(declare(result));
  body.find_last_uses();
  const Shapes state = body.shapes_of(body.parameters);
  program.computations.push_back(std::move(body));

  Builder condition(program);
  for (const Shape& shape : state) condition.parameter(shape);
  const While loop{{condition.finish({0})}, {program.entry}};

  inputs.emplace(inputs.begin(), from_bits(DType::pred, 1));
  Builder outer(program);
  ValueIds first;
  for (const Tensor& input : inputs) first.push_back(outer.parameter(input.shape()));
  for (const Shape& result : results) {
    const ValueId zero = outer.constant(Tensor(Shape(result.dtype(), {})));
    first.push_back(result.rank() == 0 ? zero
                                       : outer.op(BroadcastInDim{result.dims(), {}}, {zero}));
  }
  const ValueIds last = outer.append(loop, first, state);
  program.entry = outer.finish({last.end() - std::ssize(results), last.end()});
  return program;
}

}  // namespace optruth::locate
