#include "fuzz/shrink/step_shapes.h"

#include <algorithm>

#include "interpreter/eval/invocation.h"
#include "interpreter/ir/single_op.h"
#include "spec/ops/constraints.h"
#include "spec/ops/index_map.h"
#include "spec/ops/window.h"
#include "spec/registry/operands.h"
#include "spec/types/limits.h"
#include "spec/types/overloaded.h"

namespace optruth::fuzz {
namespace {

void clamp_to(Dims& values, const Dims& limits) {
  for (std::size_t i = 0; i < std::min(values.size(), limits.size()); ++i)
    values[i] = std::min(values[i], limits[i]);
}

void fit_updates(const Scatter& op, std::vector<Dims>& inputs) {
  const Dims axes = window_axes_of(op, std::ssize(inputs[0]));
  for (Dims& updates : std::span(inputs).last(inputs.size() / 2)) {
    for (std::size_t i = 0; i < std::min(axes.size(), op.update_window_dims.size()); ++i) {
      const auto axis = static_cast<std::size_t>(op.update_window_dims[i]);
      if (axis < updates.size()) updates[axis] = std::min(updates[axis], inputs[0][axes[i]]);
    }
  }
}

void fit_result(BroadcastInDim& op, const Dims& operand) {
  for (std::size_t i = 0; i < std::min(operand.size(), op.broadcast_dimensions.size()); ++i) {
    const auto axis = static_cast<std::size_t>(op.broadcast_dimensions[i]);
    if (operand[i] != 1 && axis < op.shape.size()) op.shape[axis] = operand[i];
  }
}

void fit_extents(Dims& shape, const Dims& operand) {
  const bool infers = contains(shape, -1);
  if (!infers && count_elements(shape) != count_elements(operand))
    shape = {count_elements(operand)};
}

// The axis of the operand that this element of an index input addresses.
std::int64_t addressed_axis(const Step& step, std::size_t input, const Dims& index) {
  const auto by_map = [&](const Dims& map, std::int64_t vector_axis) {
    return map.at(vector_axis < std::ssize(index) ? index[vector_axis] : 0);
  };
  return std::visit(
      Overloaded{[&](const Scatter& op) {
                   return by_map(op.scatter_dims_to_operand_dims, op.index_vector_dim);
                 },
                 [&](const Gather& op) { return by_map(op.start_index_map, op.index_vector_dim); },
                 [&](const nd4j::Scatter&) -> std::int64_t { return 0; },
                 [&](const nd4j::ScatterNdInto&) { return index.back(); },
                 [&](const nd4j::ScatterNd&) { return index.back(); },
                 [&](const auto&) -> std::int64_t {
                   return input + step.inputs[0].dims().size() - step.inputs.size();
                 }},
      step.op);
}

// What has been cut out of each axis of one tensor.
struct Cut {
  const Dims& before;
  const Dims& after;
  std::int64_t start;

  std::int64_t first(std::size_t axis) const { return std::min(start, after[axis]); }
  std::int64_t length(std::size_t axis) const { return before[axis] - after[axis]; }
  std::int64_t moved(std::size_t axis, std::int64_t position) const {
    const bool moves = start != INT64_MAX && position > first(axis) && position <= 2 * before[axis];
    return moves ? std::max(position - length(axis), first(axis)) : position;
  }
};

Tensor cut_out(const Tensor& tensor, const Dims& dims, std::int64_t start) {
  if (tensor.dims().size() != dims.size() && tensor.elements() == count_elements(dims))
    return tensor.reshaped(dims);
  require(std::ranges::equal(dims, tensor.dims(), std::less_equal()), {}, "a tensor cannot grow");
  if (dims == tensor.dims()) return tensor;
  const Cut cut{tensor.dims(), dims, start};
  Dims source(dims.size());
  return generate({tensor.dtype(), dims}, [&](const Dims& index) {
    for (std::size_t axis = 0; axis < dims.size(); ++axis)
      source[axis] = index[axis] + (index[axis] < cut.first(axis) ? 0 : cut.length(axis));
    return tensor.at(source);
  });
}

}  // namespace

void change_indices(
    Step& step, const std::function<std::int64_t(std::size_t axis, std::int64_t index)>& change) {
  const std::size_t count = step.inputs.size() - (bound_extents(step.op) != nullptr ? 1 : 0);
  for (std::size_t i = 0; i < count; ++i) {
    if (!is_index_input(step.op, i, step.inputs.size())) continue;
    const Tensor old = step.inputs[i];
    step.inputs[i] = generate(old.shape(), [&](const Dims& at) {
      const std::int64_t index = signed_value(convert(old.at(at), DType::s64));
      const bool is_far_out = index < -kMaxExtent || index > kMaxExtent;
      return is_far_out ? old.at(at)
                        : from_bits(old.dtype(), change(addressed_axis(step, i, at), index));
    });
  }
}

Dims* bound_extents(Op& op) {
  if (auto* reshape = std::get_if<nd4j::Reshape>(&op)) return &reshape->shape;
  auto* scatter = std::get_if<nd4j::ScatterNd>(&op);
  return scatter == nullptr ? nullptr : &scatter->shape;
}

Layout::Layout(const Step& step) {
  const BoundOp bound = bind_values(step.op, step.inputs);
  op = bound.op;
  for (const Tensor& input : std::span(step.inputs).first(bound.input_count)) {
    dtypes.push_back(input.dtype());
    inputs.push_back(input.dims());
  }
}

bool Layout::fit() try {
  std::visit(Overloaded{[&](Scatter& typed) { fit_updates(typed, inputs); },
                        [&](Gather& typed) { clamp_to(typed.slice_sizes, inputs[0]); },
                        [&](DynamicSlice& typed) { clamp_to(typed.slice_sizes, inputs[0]); },
                        [&](DynamicUpdateSlice&) { clamp_to(inputs[1], inputs[0]); },
                        [&](Slice& typed) {
                          clamp_to(typed.limit_indices, inputs[0]);
                          clamp_to(typed.start_indices, typed.limit_indices);
                        },
                        [&](SelectAndScatter& typed) {
                          SelectAndScatter copy = typed;
                          inputs[1] = resolve_window(
                              "", {copy.window_dimensions, copy.window_strides, copy.padding},
                              {dtypes[0], inputs[0]});
                        },
                        [&](BroadcastInDim& typed) { fit_result(typed, inputs[0]); },
                        [&](Reshape& typed) { fit_extents(typed.shape, inputs[0]); },
                        [&](nd4j::Reshape& typed) { fit_extents(typed.shape, inputs[0]); },
                        [](nd4j::Where& typed) { typed.count = 0; }, [](auto&) {}},
             op);
  Shapes shapes;
  for (std::size_t i = 0; i < inputs.size(); ++i) shapes.emplace_back(dtypes[i], inputs[i]);
  Op resolved = op;
  resolve_op(resolved, shapes);
  return true;
} catch (const Error&) {
  return false;
}

void Layout::impose(Step& step, std::int64_t start) const {
  const Layout old(step);
  Op old_op = old.op;
  step.op = op;
  for (std::size_t i = 0; i < inputs.size(); ++i)
    step.inputs[i] = cut_out(step.inputs[i], inputs[i], start);
  const Dims* extents = bound_extents(step.op);
  if (extents != nullptr) {
    step.inputs.back() =
        converted({Shape(DType::s64, {std::ssize(*extents)}), std::as_bytes(std::span(*extents))},
                  step.inputs.back().dtype());
  }
  if (inputs.empty() || start == INT64_MAX) return;
  const bool has_no_operand = std::holds_alternative<nd4j::ScatterNd>(op);
  const Cut cut{has_no_operand ? *bound_extents(old_op) : old.inputs[0],
                has_no_operand ? *extents : inputs[0], start};
  change_indices(step,
                 [&](std::size_t axis, std::int64_t index) { return cut.moved(axis, index); });
  if (auto* slice = std::get_if<Slice>(&step.op)) {
    *slice = std::get<Slice>(old.op);
    for (std::size_t axis = 0; axis < inputs[0].size(); ++axis) {
      for (Dims* ends : {&slice->start_indices, &slice->limit_indices})
        (*ends)[axis] = cut.moved(axis, (*ends)[axis]);
    }
  }
}

void refit(Step& step) {
  Layout layout(step);
  require(layout.fit(), {}, "the op does not fit its inputs");
  layout.impose(step);
}

}  // namespace optruth::fuzz
