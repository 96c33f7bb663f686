// Trials that are more than one valid op. Each is empty when its draws do not work out.
#pragma once

#include <optional>
#include <span>

#include "fuzz/generate/trial.h"

namespace optruth::fuzz {

// Whether the op can stand in a program, and take another op's result.
bool can_chain(const OpDefinition& op);

// What a program may be made of.
struct Repertoire {
  OpChain links;     // These may stand anywhere.
  OpChain partners;  // These may stand beside an op that optimisers merge them with.
  OpChain controls;
  OpChain fillers;  // Links that were not asked for, and so bring no partner.
};

// Up to a dozen ops, of which one is `main`, or has `main` in its reducer.
std::optional<Trial> draw_program(const OpDefinition& main, const Repertoire& repertoire,
                                  const Draw& draw, Semantics semantics);

// The trial's op with one thing changed, so that it breaks a constraint.
std::optional<Trial> draw_mutant(Trial trial, const Draw& draw);

}  // namespace optruth::fuzz
