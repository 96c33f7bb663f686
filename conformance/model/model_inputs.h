// Inputs for an op of a model, whose dump has shapes but no data.
#pragma once

#include <optional>
#include <vector>

#include "conformance/format/case_writer.h"
#include "interpreter/legal/freedoms.h"

namespace optruth {

struct ModelOp {
  AnyOp op;
  Shapes inputs;
  Shape result;                                    // The first.
  std::vector<std::optional<Scalar>> constants{};  // The inputs that are scalar constants.
};

// Whether the model's own value matters for that input: an init, or a padding value.
bool keeps_constant(const ModelOp& model, std::size_t input);

// Indices are in range, and keep the op's promises; a promise that they cannot keep is withdrawn.
std::vector<WrittenTensor> make_inputs(ModelOp& model, std::uint64_t seed, const Freedoms& profile,
                                       const Limits& limits);

}  // namespace optruth
