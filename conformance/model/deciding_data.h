// Data on which a wrong answer shows, for an op of a model.
#pragma once

#include "conformance/model/model_inputs.h"

namespace optruth {

// For an input that holds no indices.
RandomTensor deciding_data(const ModelOp& model, std::size_t input, std::uint64_t seed,
                           const Freedoms& profile);

}  // namespace optruth
