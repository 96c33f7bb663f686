#include "interpreter/eval/implementation.h"
#include "interpreter/explain/narration.h"
#include "interpreter/formats/hlo/value_forms.h"

namespace optruth::pad_op {
namespace {

Tensors evaluate(const Pad& op, Invocation& call) {
  const Tensor& operand = call.inputs[0];
  Tensor result(call.results[0], call.inputs[1].at(0));
  Dims result_index(operand.dims().size());
  for_each_index(operand.dims(), [&](const Dims& operand_index) {
    for (std::size_t axis = 0; axis < result_index.size(); ++axis) {
      result_index[axis] =
          op.edge_padding_low[axis] + operand_index[axis] * (op.interior_padding[axis] + 1);
      if (result_index[axis] < 0 || result_index[axis] >= result.dims()[axis]) return;
    }
    result.set(result_index, operand.at(operand_index));
  });
  return {result};
}

void explain(const AnyOp& /*op*/, Narration& story) {
  const Narration::Element from = *story.moved_element();
  story.tell_taken(from, from.input == 0 ? "pad.elements" : "pad.fill");
}

// "1_2x0_0_1"
Attributes read_hlo(Scanner& in) {
  const std::vector<Dims> columns = hlo::read_columns(in, 2, 3);
  return attributes_of(Pad{columns[0], columns[1], columns[2]});
}

std::string write_hlo(const Pad& op) {
  return hlo::columns_text({op.edge_padding_low, op.edge_padding_high, op.interior_padding});
}

// HLO has no way to write their padding.
bool has_no_axes(const Pad& op) { return op.edge_padding_low.empty(); }

}  // namespace

OpImplementation implementation() {
  return {.evaluate = typed<evaluate>,
          .explain = explain,
          .hlo = {{{"padding",
                    {"edge_padding_low", "edge_padding_high", "interior_padding"},
                    read_hlo,
                    typed<write_hlo>}}},
          .mlir = {{{"edge_padding_low", "low"},
                    {"edge_padding_high", "high"},
                    {"interior_padding", "interior"}}},
          .is_written_as_reshape = typed<has_no_axes>};
}

}  // namespace optruth::pad_op
