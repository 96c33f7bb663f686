#include "tools/python/negative_axes.h"

namespace optruth::python {
namespace {

// Of the tensor whose axes the field names. It is 0 if the field names none, or that is missing.
std::int64_t rank_for(const Field& field, const AnyOp& op, const Shapes& inputs) {
  const auto rank_of = [&](std::size_t i) { return i < inputs.size() ? inputs[i].rank() : 0; };
  const auto indices_rank = [&] {
    return rank_of(operands_of(op, inputs.size()).find(Role::indices).value_or(inputs.size()));
  };
  const auto result_rank = [&] {
    const Dims* extents = find_attribute<Dims>(op, Meaning::result_extents);
    return extents == nullptr ? 0 : std::ssize(*extents);
  };
  using enum Meaning;
  switch (field.meaning) {
    case axis:
      // libnd4j's ops count from the end by themselves, some from the result's.
      if (op.definition().family == Family::nd4j) return 0;
      return inputs.empty() ? result_rank() : rank_of(0);
    case axes:
    case lhs_axes:
    case dropped_axes:
    case indexed_axes:
    case operand_batching_axes:
      return rank_of(0);
    case rhs_axes:
      return rank_of(1);
    case result_axes:
      return result_rank();
    case indices_batching_axes:
    case index_vector_axis:
      return indices_rank();
    case window_axes: {
      // The updates of a scatter and the result of a gather also have the indices' batch axes.
      const bool has_vector = *find_attribute<std::int64_t>(op, index_vector_axis) < indices_rank();
      return std::ssize(*std::get<Dims*>(field.member)) + indices_rank() - (has_vector ? 1 : 0);
    }
    default:
      return 0;
  }
}

}  // namespace

void count_axes_from_start(AnyOp& op, const Shapes& inputs) {
  for (const Field& field : fields_of(op)) {
    const std::int64_t rank = rank_for(field, op, inputs);
    if (rank == 0) continue;
    auto* const* one = std::get_if<std::int64_t*>(&field.member);
    for (std::int64_t& axis : one != nullptr ? std::span<std::int64_t>(*one, 1)
                                             : std::span(*std::get<Dims*>(field.member))) {
      if (-rank <= axis && axis < 0) axis += rank;
    }
  }
}

}  // namespace optruth::python
