#pragma once

#include <map>

#include "interpreter/eval/fold_terms.h"
#include "interpreter/legal/transfer/enclosing.h"

namespace optruth::legal {

// The terms of an element that an uncertain index or an uncertain pick may reach.
struct PossibleTerms {
  std::map<std::int64_t, bool> is_optional;  // By the term's offset.
  Doubt doubt = Doubt::none;
  bool is_searchable = false;  // The keys are certain, and so a search can go through the picks.
};

// By the element's offset. Empty if the choices are too many.
std::optional<std::map<std::int64_t, PossibleTerms>> possible_terms(const Enclosing& at,
                                                                    const FoldTerms& canonical);

}  // namespace optruth::legal
