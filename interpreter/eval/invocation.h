// What the hooks of an op are given when it runs.
#pragma once

#include <functional>
#include <span>

#include "interpreter/tensor/tensor.h"
#include "spec/registry/registry.h"
#include "spec/types/limits.h"

namespace optruth {

using ScalarFunction =
    std::function<void(std::span<const Scalar> arguments, std::span<Scalar> results)>;

// One application of an op that has passed resolve_op().
struct Invocation {
  Tensors inputs;  // The op may take them over.
  Shapes results;
  Semantics semantics = Semantics::xla;
  Limits limits{};
  ScalarFunction predicate{};  // Where set, these take the place of the op's named attributes.
  ScalarFunction combiner{};
};

// The op's results. It must have an implementation, or be a `map`, whose function is `combiner`.
Tensors invoke(const AnyOp& op, Invocation call);

// The tensor in another element type, or itself.
Tensor converted(Tensor tensor, DType dtype);

}  // namespace optruth
