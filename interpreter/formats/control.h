// The ops that call computations, as both kinds of text have them. Each checks its constraints.
#pragma once

#include <span>

#include "interpreter/formats/definitions.h"

namespace optruth {

Values add_while(Builder& builder, const Definition& condition, const Definition& body,
                 const Values& state);

struct Arm {
  Definition computation;
  Values arguments{};
};
// `index_type` is s32 for a case, and pred for an if.
Values add_branch(Builder& builder, DType index_type, const Value& index,
                  std::span<const Arm> arms);

Values add_call(Builder& builder, const Definition& callee, const Values& arguments);

Value add_map(Builder& builder, const Definition& callee, const Values& operands,
              const Dims& dimensions);

}  // namespace optruth
