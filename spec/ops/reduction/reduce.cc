#include "spec/ops/accumulation.h"
#include "spec/ops/constraints.h"

namespace optruth::reduce_op {
namespace {

Fields fields(Reduce& op) {
  return {{"combiner", &op.combiner, Meaning::combiner},
          {"dimensions", &op.dimensions, Meaning::axes},
          {"accumulate_in", &op.accumulate_in, Meaning::accumulator}};
}

Shapes resolve(Reduce& op, InputShapes inputs) {
  const InputShapes operands = require_reduction("reduce", inputs, op.combiner);
  for (const Shape& operand : operands)
    require_accumulator("reduce.accumulator-type", op.accumulate_in, operand.dtype());
  require_distinct_axes("reduce.dimensions", {"dimensions", op.dimensions}, operands[0]);
  return with_dims(operands,
                   take(operands[0].dims(), other_axes(operands[0].rank(), op.dimensions)));
}

void lower(const Reduce& op, Lowering& program) {
  if (!op.accumulate_in) return;
  // A fold of no elements gives the init's own bits, which the conversions could change.
  const bool is_empty = program.inputs()[0].elements() == 0;
  Lowering::Values inputs = program.all_inputs();
  for (Lowering::Value& input : inputs) {
    if (!is_empty) input = converted_to(*op.accumulate_in, input, program);
  }
  Lowering::Values results = program.apply(Reduce{op.combiner, op.dimensions}, inputs);
  for (std::size_t i = 0; i < results.size(); ++i)
    results[i] = converted_to(program.inputs()[i].dtype(), results[i], program);
  program.return_values(results);
}

}  // namespace

OpDefinitions definitions() {
  return {{.name = "reduce",
           .hlo_name = "reduce",
           .family = Family::reduction,
           .page = "reduce",
           .op_class = OpClass::fold,
           .operands = {{"operands", Role::terms, kRepeats}, {"inits", Role::init, kRepeats}},
           .prototype = Reduce{},
           .fields = typed<fields>,
           .resolve = typed<resolve>,
           .lower = typed<lower>}};
}

}  // namespace optruth::reduce_op
