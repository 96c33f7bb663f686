// What is notable about a trial. Edges are counted in the table of a campaign, tell which forms a
// back end refuses, and tell one fault from another.
#pragma once

#include <set>
#include <string>

#include "fuzz/generate/trial.h"

namespace optruth::fuzz {

// A name of the form "kind: value" is a choice, such as "type: f16".
using Edges = std::set<std::string, std::less<>>;

Edges edges_of(const Trial& trial);

// Whether shrinking tends to bring the edge about, so that it says little about a fault.
bool is_incidental(std::string_view edge);

// An nd4j op that is one core op, as that op; any other as it is.
Step core_step(const Step& step);

// Adds the edges of the op's indices, if it has any.
void add_index_edges(const Op& op, const Tensors& inputs, Edges& edges);

// The ids of the rules that decide the trial's result or its refusal. Those that any case of the
// op shows are left out, unless `with_general` is set.
std::vector<std::string> rules_reached(const Trial& trial, const Edges& edges, bool with_general);

}  // namespace optruth::fuzz
