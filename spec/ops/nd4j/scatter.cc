#include "spec/ops/constraints.h"
#include "spec/registry/lowering.h"

namespace optruth {

template <>
Fields fields(nd4j::Scatter& op) {
  return {{"check_indices", &op.check_indices}, {"lock", &op.lock}};
}

template <>
Shapes resolve(nd4j::Scatter& op, InputShapes inputs) {
  require_input_count(inputs, 3);
  const Shape& x = inputs[0];
  const Shape& indices = inputs[1];
  const Shape& updates = inputs[2];
  require(x.rank() > 0, "nd4j.scatter.has-rows", "x must have rank 1 or more, but is {}", x);
  require(info(indices.dtype()).is(kInteger), "nd4j.scatter.index-type",
          "indices must be integers, but are {}", indices);
  require(updates.dtype() == x.dtype(), "nd4j.scatter.update-type",
          "x is {}, but the updates are {}", x, updates);
  require_combiner("nd4j.scatter.combiner-type", op.kind, x.dtype());
  const Dims row(x.dims().begin() + 1, x.dims().end());
  const bool is_vector = indices.rank() == 2 && contains(indices.dims(), 1);
  require(updates.dims() == joined(indices.dims(), row) ||
              (is_vector && updates.dims() == joined({indices.elements()}, row)),
          "nd4j.scatter.updates-shape", "the updates are {}, but indices {} into {} need {}",
          updates, indices, x, joined(indices.dims(), row));
  return {x};
}

CoreForm core_form(const nd4j::Scatter& op, InputShapes inputs, const Shape& result) {
  CoreForm form = slice_scatter_form(
      {op.kind, {Argument::Source::input, result}, 1, inputs[1].elements(), 1}, inputs);
  if (op.check_indices) form.checked_by = "nd4j.scatter.check-indices";
  return form;
}

}  // namespace optruth
