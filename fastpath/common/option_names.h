// A plan's options by name, as Python and C give them.
#pragma once

#include "optruth/plan.h"
#include "spec/types/names.h"

namespace optruth {

template <>
inline constexpr auto kNames<Order> = std::to_array<std::string_view>({"canonical", "any"});

inline bool is_plan_option(std::string_view name) { return name == "semantics" || name == "order"; }

// Throws `malformed` for a word that the option does not take.
inline void set_plan_option(PlanOptions& options, std::string_view name, std::string_view word) {
  if (name == "order") {
    options.order = parse_name<Order>(name, word);
  } else {
    options.semantics = parse_name<Semantics>(name, word);
  }
}

}  // namespace optruth
