#include "interpreter/formats/hlo/bitcast.h"

#include <algorithm>

#include "interpreter/formats/hlo/types.h"
#include "interpreter/formats/scanner.h"
#include "spec/ops/constraints.h"

namespace optruth::hlo {
namespace {

// The axes from the slowest in memory to the fastest. Empty for a tiled or packed layout.
std::optional<Dims> memory_order(const Source& source, std::string_view type, const Shape& shape) {
  const std::size_t brace = type.find('{');
  if (brace == std::string_view::npos) return other_axes(shape.rank(), {});
  Scanner in(source, type.substr(brace + 1));
  Dims order;
  while (!in.next_is(':') && !in.next_is('}')) {
    order.push_back(in.integer());
    in.accept(",");
  }
  if (in.rest().find_first_of("TEL") != std::string_view::npos) return std::nullopt;
  if (!std::ranges::is_permutation(order, other_axes(shape.rank(), {}))) {
    source.fail(type.data(),
                fmt::format("the layout {} is not an order of the axes of {}", order, shape));
  }
  std::ranges::reverse(order);
  return order;
}

ValueId transposed(Builder& builder, ValueId value, const Dims& permutation) {
  return std::ranges::is_sorted(permutation) ? value : builder.op(Transpose{permutation}, {value});
}

}  // namespace

Value add_bitcast(const Source& source, Builder& builder, const Value& operand,
                  std::string_view operand_type, std::string_view result_type) {
  ValueId value = require_tensors("bitcast", {&operand, 1}).front();
  const Type type = read_type(source, result_type);
  const Shape& from = operand.type.shape;
  const Shape& to = type.shape;
  const bool same_width = info(from.dtype()).bits == info(to.dtype()).bits;
  require(type.kind == Type::Kind::tensor && from.elements() == to.elements() && same_width,
          "bitcast.same-size", "bitcast: {} and {} must have as many elements, of one width", from,
          to_string(type));
  const std::optional<Dims> from_order = memory_order(source, operand_type, from);
  const std::optional<Dims> to_order = memory_order(source, result_type, to);
  if (!from_order || !to_order) {
    return append_typed(builder, Opaque{"bitcast with a tiled or packed layout"}, {value},
                        {&type, 1})
        .front();
  }
  Dims inverse(to.rank());
  for (std::int64_t i = 0; i < to.rank(); ++i) inverse[(*to_order)[i]] = i;

  value = builder.reshape(transposed(builder, value, *from_order), take(to.dims(), *to_order));
  if (from.dtype() != to.dtype()) value = builder.op(BitcastConvert{to.dtype()}, {value});
  return {type, {transposed(builder, value, inverse)}};
}

}  // namespace optruth::hlo
