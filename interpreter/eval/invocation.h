// What an op's file in interpreter/ops is given, and what it defines.
#pragma once

#include <functional>
#include <span>

#include "interpreter/tensor/tensor.h"
#include "spec/registry/registry.h"

namespace optruth {

using ScalarFunction =
    std::function<void(std::span<const Scalar> arguments, std::span<Scalar> results)>;

// An element of the results took from an element of the sources. Both are row-major offsets.
struct Link {
  std::int64_t target;
  std::int64_t source;
};

// What an op that folds or sorts did, in order.
struct FoldLog {
  Tensors initial;  // Both in the types of the results.
  Tensors sources;
  std::vector<Link> links;
};

// One application of an op that has passed resolve_op().
struct Invocation {
  Tensors inputs;  // The op may take them over.
  Shapes results;
  Semantics semantics = Semantics::xla;
  ScalarFunction predicate{};  // Where set, these take the place of the op's named attributes.
  ScalarFunction combiner{};
  FoldLog* log = nullptr;
};

// Each op's file specializes this for its struct.
template <class T>
Tensors evaluate(const T& op, Invocation& call);

// The tensor in another element type, or itself.
Tensor converted(Tensor tensor, DType dtype);

}  // namespace optruth
