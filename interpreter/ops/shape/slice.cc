#include "interpreter/eval/implementation.h"
#include "interpreter/formats/mlir/pretty_reader.h"
#include "interpreter/formats/scanner.h"

namespace optruth::slice_op {
namespace {

Tensors evaluate(const Slice& op, Invocation& call) {
  Dims operand_index(op.strides.size());
  return {generate(call.results[0], [&](const Dims& result_index) {
    for (std::size_t axis = 0; axis < result_index.size(); ++axis) {
      operand_index[axis] = op.start_indices[axis] + result_index[axis] * op.strides[axis];
    }
    return call.inputs[0].at(operand_index);
  })};
}

// "0:4" or "1:7:2"
void read_range(Scanner& in, Slice& op) {
  op.start_indices.push_back(in.integer());
  in.expect(":");
  op.limit_indices.push_back(in.integer());
  op.strides.push_back(in.accept(":") ? in.integer() : 1);
}

// "{[0:4], [1:7:2]}"
Attributes read_hlo(Scanner& in) {
  Slice op;
  in.list('{', '}', [&] {
    in.expect("[");
    read_range(in, op);
    in.expect("]");
  });
  return attributes_of(op);
}

std::string write_hlo(const Slice& op) {
  std::string ranges;
  for (std::size_t axis = 0; axis < op.strides.size(); ++axis) {
    ranges += fmt::format("{}[{}:{}:{}]", axis == 0 ? "" : ", ", op.start_indices[axis],
                          op.limit_indices[axis], op.strides[axis]);
  }
  return "{" + ranges + "}";
}

// "%x [0:4, 1:7:2]"
void read_pretty(mlir::PrettyReader& in) {
  in.operands();
  if (!in.next_is("[")) return;
  Slice op;
  Scanner ranges(in.source(), in.take("ranges"));
  ranges.list('[', ']', [&] { read_range(ranges, op); });
  in.give(attributes_of(op));
}

}  // namespace

OpImplementation implementation() {
  return {
      .evaluate = typed<evaluate>,
      .move_rule = "slice.elements",
      .hlo =
          {{{"slice", {"start_indices", "limit_indices", "strides"}, read_hlo, typed<write_hlo>}}},
      .mlir = {.read_pretty = read_pretty}};
}

}  // namespace optruth::slice_op
