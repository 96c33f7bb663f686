// What the planners of every device start from.
#pragma once

#include <concepts>

#include "optruth/plan.h"
#include "spec/types/shapes.h"

namespace optruth::fast {

// A valid op's shapes.
struct Problem {
  InputShapes inputs;
  InputShapes outputs;
  PlanOptions options;
  std::span<const Dims> strides{};  // As a Signature's.

  bool is_dense(std::size_t input) const { return strides.empty() || strides[input].empty(); }
  Dims strides_of(std::size_t input) const;
};

// The ops that run as the one op of their lowering.
template <class T, class... Ops>
concept OneOf = (std::same_as<T, Ops> || ...);
template <class T>
concept RunsItsLowering =
    OneOf<T, nd4j::ZerosAs, nd4j::ShapeOf, nd4j::ExpandDims, nd4j::Reshape, nd4j::Stack,
          nd4j::BiasAdd, nd4j::Pairwise, nd4j::Select, nd4j::Scatter, nd4j::ScatterNdInto,
          nd4j::ScatterNd, nd4j::ScatterUpdate>;

// Checks every constraint, spells out defaults, and returns the shapes of the results.
Shapes resolve(Op& op, InputShapes inputs);
std::string_view name_of_op(const Op& op);

// Whether the op has something to write, or values to check.
bool needs_kernel(const Op& op, const Problem& problem);

// Whether output i may be input i.
bool runs_in_place(const Op& op);

// Throws `invalid` unless an nd4j::Where's mask has the planned count.
void require_where_count(std::int64_t found, std::int64_t planned);

Shapes shapes_of_views(std::span<const InputView> views);

}  // namespace optruth::fast
