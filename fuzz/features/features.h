// Finds the features of a trial, and the rules that they show.
#pragma once

#include "fuzz/features/feature.h"
#include "fuzz/generate/trial.h"

namespace optruth::fuzz {

Features features_of(const Trial& trial);

// A lowered op that comes down to one op with indices or with a list of inputs, as that op. Any
// other stays as it is.
Step direct_step(const Step& step);

// Adds the features of the op's indices, if it has any.
void add_index_features(const AnyOp& op, const Tensors& inputs, Features& features);

void add_control_features(const Control& control, Features& features);

// The ids of the rules that decide the trial's result or its refusal. Those that any case of the
// op shows are left out, unless `with_general` is set.
std::vector<std::string> rules_reached(const Trial& trial, const Features& features,
                                       bool with_general);

}  // namespace optruth::fuzz
