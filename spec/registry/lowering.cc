#include "spec/registry/lowering.h"

#include <algorithm>
#include <numeric>

#include "spec/types/element_type.h"

namespace optruth {

Lowering::Lowering(InputShapes inputs, InputShapes results)
    : inputs_(inputs), result_shapes_(results) {}

Lowering::Values Lowering::all_inputs() const {
  Values values(inputs_.size());
  std::iota(values.begin(), values.end(), 0);
  return values;
}

const Shape& Lowering::shape(Value value) const {
  return value < inputs_.size() ? inputs_[value] : made_[value - inputs_.size()];
}

const Lowering::Node* Lowering::node_of(Value value) const {
  if (value < inputs_.size()) return nullptr;
  return &*std::prev(std::ranges::upper_bound(nodes_, value, {}, &Node::first_result));
}

Lowering::Value Lowering::add(decltype(Node::action) action, Values operands, Shape result) {
  nodes_.push_back({std::move(action), std::move(operands), inputs_.size() + made_.size(), 1});
  made_.push_back(std::move(result));
  return nodes_.back().first_result;
}

Lowering::Values Lowering::apply(AnyOp op, Values operands) {
  Shapes shapes;
  shapes.reserve(operands.size());
  for (const Value operand : operands) shapes.push_back(shape(operand));
  const Value first = inputs_.size() + made_.size();
  Values values;
  for (Shape& result : resolve_op(op, shapes)) {
    values.push_back(first + values.size());
    made_.push_back(std::move(result));
  }
  nodes_.push_back({std::move(op), std::move(operands), first, values.size()});
  return values;
}

Lowering::Value Lowering::integers(const Dims& dims, Dims values) {
  return add(Integers{std::move(values)}, {}, {DType::s64, dims});
}

Lowering::Value Lowering::view(Value value, const Dims& dims) {
  return shape(value).dims() == dims ? value : add(View{}, {value}, {shape(value).dtype(), dims});
}

Lowering::Value Lowering::stretch(Value value, const Dims& dims) {
  if (shape(value).dims() == dims) return value;
  return add(Stretch{}, {value}, {shape(value).dtype(), dims});
}

Lowering::Value Lowering::nonzero(Value value) {
  if (shape(value).dtype() == DType::pred) return value;
  return add(Nonzero{}, {value}, {DType::pred, shape(value).dims()});
}

// values[c] in column c of every row.
Lowering::Value Lowering::per_axis(const Shape& indices, Dims values) {
  Value row = integers({1, indices.dim(1)}, std::move(values));
  if (indices.dtype() != DType::s64) row = op(Convert{indices.dtype()}, {row});
  return stretch(row, indices.dims());
}

Lowering::Value Lowering::bounded(Value indices, const Shape& target, IndexRule rule,
                                  std::string_view rule_id) {
  using Function = Elementwise::Kind;
  if (rule == IndexRule::skip) return indices;
  const bool is_signed = info(shape(indices).dtype()).is(kSigned);
  // An extent may not fit the indices' own type.
  const Shape wide(is_signed ? DType::s64 : DType::u64, shape(indices).dims());
  const auto widened = [&] { return op(Convert{wide.dtype()}, {indices}); };
  Dims extents(target.dims().begin(), target.dims().begin() + wide.dim(1));
  // An empty axis has no nearest index, so any index into it is refused.
  if (rule == IndexRule::clamp && std::ranges::count(extents, 0) == 0) {
    for (std::int64_t& last : extents) --last;
    return op(Elementwise{Function::clamp},
              {zeros({wide.dtype(), {}}), widened(), per_axis(wide, extents)});
  }
  if (rule == IndexRule::wrap && is_signed) {
    const Value given = widened();
    const Value zero = zeros(wide);
    const Value from_end = op(Elementwise{Function::add}, {given, per_axis(wide, extents)});
    const Value wraps = op(
        Elementwise{Function::bit_and},
        {op(Compare{Direction::lt}, {given, zero}), op(Compare{Direction::ge}, {from_end, zero})});
    indices = op(Select{}, {wraps, from_end, given});
  }
  nodes_.push_back({RequireInRange{rule_id, target}, {indices}, inputs_.size() + made_.size(), 0});
  return indices;
}

void Lowering::return_values(Values values) {
  for (std::size_t i = 0; i < values.size(); ++i)
    values[i] = view(values[i], result_shapes_[i].dims());
  results_ = std::move(values);
}

std::optional<Lowering> lowering_of(const AnyOp& op, InputShapes inputs, InputShapes results) {
  if (op.definition().lower == nullptr) return std::nullopt;
  Lowering lowering(inputs, results);
  op.definition().lower(op, lowering);
  return lowering.results() ? std::optional(std::move(lowering)) : std::nullopt;
}

}  // namespace optruth
