#include "spec/registry/lowering.h"

#include "spec/ops/constraints.h"

namespace optruth {

std::optional<CoreForm> core_form_of(const Op& op, InputShapes inputs, InputShapes results) {
  if (std::holds_alternative<nd4j::Where>(op) && inputs.size() == 3) {
    return core_form(nd4j::Select{}, inputs, results[0]);
  }
  return std::visit(
      [&]<class T>(const T& typed) -> std::optional<CoreForm> {
        if constexpr (HasCoreForm<T>) return core_form(typed, inputs, results[0]);
        return std::nullopt;
      },
      op);
}

CoreForm slice_scatter_form(const SliceScatter& scatter, InputShapes inputs) {
  const Dims& dims = scatter.operand.shape.dims();
  const Dims indexed = other_axes(scatter.length, {});
  const Dims update_dims = joined({scatter.count}, {dims.begin() + scatter.length, dims.end()});
  return {Scatter{.combiner = scatter.combiner,
                  .update_window_dims = other_axes(std::ssize(update_dims), {0}),
                  .inserted_window_dims = indexed,
                  .scatter_dims_to_operand_dims = indexed,
                  .index_vector_dim = 1},
          {scatter.operand,
           Argument::reading(inputs, scatter.indices_input, {scatter.count, scatter.length}),
           Argument::reading(inputs, scatter.indices_input + 1, update_dims)}};
}

void fail_out_of_range(std::string_view rule, std::int64_t position, std::int64_t axis,
                       std::string_view value, const Shape& operand) {
  throw Error(
      ErrorKind::out_of_range,
      fmt::format("index {} is {} on axis {}, which is outside {}", position, value, axis, operand),
      std::string(rule));
}

}  // namespace optruth
