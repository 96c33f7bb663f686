#include "fuzz/generate/step_shapes.h"

#include <algorithm>

#include "interpreter/eval/invocation.h"
#include "interpreter/ir/single_op.h"
#include "spec/ops/constraints.h"
#include "spec/ops/index_map.h"
#include "spec/registry/operands.h"
#include "spec/types/limits.h"

namespace optruth::fuzz {
namespace {

// The axis of the operand that this element of an index input addresses.
std::int64_t addressed_axis(const Step& step, const Operand& operand, const Dims& index) {
  if (operand.role == Role::start) return static_cast<std::int64_t>(operand.place);
  const std::optional<IndexMap> map = find_index_map(step.op);
  if (!map) return fuzzing_of(step.op).addressed_axis(index);
  return map->indexed.list.at(
      map->index_vector_dim < std::ssize(index) ? index[map->index_vector_dim] : 0);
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
  const Operands layout = operands_of(step.op, step.inputs.size());
  for (std::size_t i = 0; i < step.inputs.size(); ++i) {
    if (!layout[i].is_index() || layout[i].role == Role::extents) continue;
    const Tensor old = step.inputs[i];
    step.inputs[i] = generate(old.shape(), [&](const Dims& at) {
      const std::int64_t index = signed_value(convert(old.at(at), DType::s64));
      const bool is_far_out = index < -kMaxExtent || index > kMaxExtent;
      return is_far_out
                 ? old.at(at)
                 : from_bits(old.dtype(), change(addressed_axis(step, layout[i], at), index));
    });
  }
}

Dims* bound_extents(AnyOp& op) { return find_attribute<Dims>(op, Meaning::extents_from_input); }

void clamp_to(Dims& values, const Dims& limits) {
  for (std::size_t i = 0; i < std::min(values.size(), limits.size()); ++i)
    values[i] = std::min(values[i], limits[i]);
}

void fit_extents(Dims& shape, const Dims& operand) {
  const bool infers = contains(shape, -1);
  if (!infers && count_elements(shape) != count_elements(operand))
    shape = {count_elements(operand)};
}

StepShapes::StepShapes(const Step& step) {
  const BoundOp bound = bind_values(step.op, step.inputs);
  op = bound.op;
  for (const Tensor& input : std::span(step.inputs).first(bound.input_count)) {
    dtypes.push_back(input.dtype());
    inputs.push_back(input.dims());
  }
}

bool StepShapes::fit() try {
  if (const auto hook = fuzzing_of(op).fit) hook(op, *this);
  if (auto* count = find_attribute<std::int64_t>(op, Meaning::nonzero_count)) *count = 0;
  Shapes plain;
  for (std::size_t i = 0; i < inputs.size(); ++i) plain.emplace_back(dtypes[i], inputs[i]);
  AnyOp resolved = op;
  resolve_op(resolved, plain);
  return true;
} catch (const Error&) {
  return false;
}

void StepShapes::impose(Step& step, std::int64_t start) const {
  const StepShapes old(step);
  AnyOp old_op = old.op;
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
  const bool has_no_operand = operands_of(op, step.inputs.size())[0].is_index();
  const Cut cut{has_no_operand ? *bound_extents(old_op) : old.inputs[0],
                has_no_operand ? *extents : inputs[0], start};
  change_indices(step,
                 [&](std::size_t axis, std::int64_t index) { return cut.moved(axis, index); });
  const Fields before = fields_of(old_op);
  for (const Field& field : fields_of(step.op)) {
    if (field.meaning != Meaning::positions) continue;
    Dims positions = std::get<Dims>(value_of(field_named(before, field.name)));
    for (std::size_t axis = 0; axis < positions.size(); ++axis)
      positions[axis] = cut.moved(axis, positions[axis]);
    assign(field, positions);
  }
}

void refit(Step& step) {
  StepShapes shapes(step);
  require(shapes.fit(), {}, "the op does not fit its inputs");
  shapes.impose(step);
}

void follow_wired_inputs(Step& step, const Shapes& before) {
  std::size_t changed = 0;
  while (changed < before.size() && step.inputs[changed].shape() == before[changed]) ++changed;
  if (changed == before.size()) return refit(step);
  const Shape& old = before[changed];
  const Shape now = step.inputs[changed].shape();
  std::vector<std::size_t> own;
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (!step.wires[i].is_own()) continue;
    own.push_back(i);
    if (before[i].dtype() == old.dtype() && old.dtype() != now.dtype() &&
        !step.operand(i).is_index())
      step.inputs[i] = converted(step.inputs[i], now.dtype());
  }
  // None of the own inputs follows, or those of the same extents, or else one axis, or all that
  // can.
  const StepShapes plain(step);
  std::vector<StepShapes> guesses(2, plain);
  StepShapes everywhere = plain;
  for (const std::size_t i : own) {
    if (before[i].dims() == old.dims()) guesses[1].inputs[i] = now.dims();
    for (std::int64_t axis = 0; old.rank() == now.rank() && axis < old.rank(); ++axis) {
      for (std::int64_t k = 0; old.dim(axis) != now.dim(axis) && k < before[i].rank(); ++k) {
        if (before[i].dim(k) != old.dim(axis)) continue;
        everywhere.inputs[i][k] = guesses.emplace_back(plain).inputs[i][k] = now.dim(axis);
      }
    }
  }
  guesses.push_back(everywhere);
  const auto fitting = std::ranges::find_if(guesses, [](StepShapes& guess) { return guess.fit(); });
  require(fitting != guesses.end(), {}, "the op does not fit its inputs");
  fitting->impose(step);
}

}  // namespace optruth::fuzz
