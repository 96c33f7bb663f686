#include "fastpath/common/problem.h"

#include <algorithm>

#include "fastpath/common/direct_views.h"
#include "fastpath/common/loops.h"
#include "spec/registry/definition.h"
#include "spec/types/errors.h"

namespace optruth::fast {

namespace {

const OpDefinition& definition_of(const Op& op) {
  return std::visit(
      [](const auto& held) -> const OpDefinition& { return AnyOp::definition_for(held); }, op);
}

}  // namespace

Dims Problem::strides_of(std::size_t input) const {
  return is_dense(input) ? row_major_strides(inputs[input].dims()) : strides[input];
}

Shapes resolve(Op& op, InputShapes inputs) {
  AnyOp resolved(std::move(op));
  Shapes results = resolve_op(resolved, inputs);
  op = *public_op(std::move(resolved));
  return results;
}

std::string_view name_of_op(const Op& op) { return definition_of(op).name; }

DirectForm direct_form(const Op& op, const Problem& problem) {
  return *direct_form_of(op, problem.inputs, problem.outputs);
}

bool needs_kernel(const Op& op, const Problem& problem) {
  return std::ranges::any_of(problem.outputs, [](const Shape& s) { return s.elements() > 0; }) ||
         has_attribute(definition_of(op), Meaning::nonzero_count) ||
         is_set(op, Meaning::index_check);
}

bool runs_in_place(const Op& op) { return definition_of(op).has_operand(Role::target); }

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
