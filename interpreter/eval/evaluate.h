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

struct Evaluation {
  Semantics semantics = Semantics::xla;
  Limits limits{};
  // Is offered each op outside of scalar computations; the interpreter runs those that it declines.
  std::function<std::optional<Tensors>(const Apply& apply, const Tensors& inputs)> delegate{};
};

Tensors evaluate_program(const Program& program, Tensors inputs, const Evaluation& how = {});
Tensors evaluate_closure(const Program& program, const Closure& closure, const Tensors& arguments,
                         const Evaluation& how);
Tensors evaluate_op(const AnyOp& op, Tensors inputs, Semantics semantics = Semantics::xla);

}  // namespace optruth
