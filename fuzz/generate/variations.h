// Trials that are more than one valid op. Each is empty when its draws do not work out.
#pragma once

#include <optional>
#include <span>

#include "fuzz/generate/trial.h"

namespace optruth::fuzz {

// Whether the op can stand in a chain: program text has it, and it takes a tensor.
bool can_chain(const OpDefinition& op);

// Two to four ops, of which one is `main`, and the rest are from `others`.
std::optional<Trial> draw_chain(const OpDefinition& main,
                                std::span<const OpDefinition* const> others, const Draw& draw,
                                Semantics semantics);

// The trial's op with one thing changed, so that it breaks a constraint.
std::optional<Trial> draw_mutant(Trial trial, const Draw& draw);

}  // namespace optruth::fuzz
