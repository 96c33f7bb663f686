#include "spec/ops/constraints.h"
#include "spec/registry/lowering.h"

namespace optruth {

namespace {

Dims positions_of(const Shape& indices) {
  return {indices.dims().begin(), indices.dims().end() - 1};
}

void check_shapes(const Shape& x, const Shape& indices, const Shape& updates) {
  require(info(indices.dtype()).is(kInteger), "nd4j.scatter_nd.index-type",
          "indices must be integers, but are {}", indices);
  require(indices.rank() > 0 && indices.dims().back() <= x.rank(), "nd4j.scatter_nd.index-length",
          "the indices {} need a last axis that is no longer than the rank of {}", indices, x);
  const Dims needed =
      joined(positions_of(indices), {x.dims().begin() + indices.dims().back(), x.dims().end()});
  require(updates.dims() == needed, "nd4j.scatter_nd.updates-shape",
          "the updates are {}, but indices {} into {} need {}", updates, indices, x, needed);
}

// The last two inputs are the indices and the updates.
CoreForm form_of(Combiner combiner, const Argument& operand, InputShapes inputs, bool checked) {
  const Shape& indices = inputs[inputs.size() - 2];
  CoreForm form = slice_scatter_form({combiner, operand, inputs.size() - 2,
                                      count_elements(positions_of(indices)), indices.dims().back()},
                                     inputs);
  if (checked) form.checked_by = "nd4j.scatter_nd.check-indices";
  return form;
}

}  // namespace

template <>
Fields fields(nd4j::ScatterNdInto& op) {
  return {{"check_indices", &op.check_indices}, {"lock", &op.lock}};
}

template <>
Shapes resolve(nd4j::ScatterNdInto& op, InputShapes inputs) {
  require_input_count(inputs, 3);
  require(inputs[2].dtype() == inputs[0].dtype(), "nd4j.scatter_nd.update-type",
          "x is {}, but the updates are {}", inputs[0], inputs[2]);
  require_combiner("nd4j.scatter_nd.combiner-type", op.kind, inputs[0].dtype());
  check_shapes(inputs[0], inputs[1], inputs[2]);
  return {inputs[0]};
}

template <>
Fields fields(nd4j::ScatterNd& op) {
  return {{"check_indices", &op.check_indices}, {"lock", &op.lock}};
}

template <>
Shapes resolve(nd4j::ScatterNd& op, InputShapes inputs) {
  require_input_count(inputs, 2);
  const Shape result(inputs[1].dtype(), op.shape);
  check_shapes(result, inputs[0], inputs[1]);
  return {result};
}

CoreForm core_form(const nd4j::ScatterNdInto& op, InputShapes inputs, const Shape& result) {
  return form_of(op.kind, {Argument::Source::input, result}, inputs, op.check_indices);
}

CoreForm core_form(const nd4j::ScatterNd& op, InputShapes inputs, const Shape& result) {
  return form_of(Combiner::add, {Argument::Source::zeros, result}, inputs, op.check_indices);
}

}  // namespace optruth
