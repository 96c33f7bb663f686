#include "fastpath/common/problem.h"

#include <algorithm>

#include "spec/types/errors.h"

namespace optruth::fast {

bool needs_kernel(const Op& op, const Problem& problem) {
  const auto checks_values = []<class T>(const T& typed) {
    if constexpr (requires { typed.check_indices; }) return typed.check_indices;
    return std::is_same_v<T, nd4j::Where>;
  };
  return std::ranges::any_of(problem.outputs, [](const Shape& s) { return s.elements() > 0; }) ||
         std::visit(checks_values, op);
}

bool runs_in_place(const Op& op) {
  return std::holds_alternative<Scatter>(op) || std::holds_alternative<DynamicUpdateSlice>(op) ||
         std::holds_alternative<nd4j::Scatter>(op) ||
         std::holds_alternative<nd4j::ScatterNdInto>(op) ||
         std::holds_alternative<nd4j::ScatterUpdate>(op);
}

void require_where_count(std::int64_t found, std::int64_t planned) {
  require(found == planned, {},
          "nd4j.where: the mask has {} nonzero elements, but the plan's count is {}", found,
          planned);
}

Shapes shapes_of_views(std::span<const InputView> views) {
  Shapes shapes;
  shapes.reserve(views.size());
  for (const InputView& view : views) {
    shapes.emplace_back(view.dtype, Dims(view.dims.begin(), view.dims.end()));
  }
  return shapes;
}

}  // namespace optruth::fast
