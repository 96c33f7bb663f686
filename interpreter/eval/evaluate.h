// The canonical results of ops and programs.
#pragma once

#include <functional>
#include <optional>

#include "interpreter/eval/invocation.h"
#include "interpreter/ir/program.h"

namespace optruth {

struct Closure {
  const Computation* computation;
  Tensors captures;
};

// One step of a running program.
struct Application {
  const Op& op;
  const Invocation& call;
  const Closure* predicate;  // Null where the op's named attribute holds.
  const Closure* combiner;
  Position position;
};

// Follows a run, outside of scalar computations.
class Observer {
 public:
  virtual ~Observer() = default;
  // Returns the op's results, which invoke() gives.
  virtual Tensors apply(const Application& step) = 0;
  // Sees the result of a `map`, and hands it on.
  virtual Tensor map(const Closure& function, const Tensors& operands, Tensor result) = 0;
  // Sees the condition of a loop or a branch, and what a scalar computation captures.
  virtual void depend_on(const Tensor& /*value*/) {}
};

struct Evaluation {
  Semantics semantics = Semantics::xla;
  // Is offered each op outside of scalar computations; the interpreter runs those that it declines.
  std::function<std::optional<Tensors>(const Apply& apply, const Tensors& inputs)> delegate{};
  Observer* observer = nullptr;
};

Tensors evaluate_program(const Program& program, Tensors inputs, const Evaluation& how = {});

Tensors evaluate_closure(const Program& program, const Closure& closure, Tensors arguments,
                         const Evaluation& how);

// For a core op that has passed resolve_op().
Tensors invoke(const Op& op, Invocation call);

Tensors evaluate_op(const Op& op, Tensors inputs, Semantics semantics = Semantics::xla);

}  // namespace optruth
