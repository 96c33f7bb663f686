// The enclosures of the terms of one element of a fold, and of what they combine to.
#pragma once

#include <functional>

#include "interpreter/legal/values/ordinary.h"
#include "interpreter/legal/values/rounding.h"

namespace optruth::legal {

// Term 0 is the init, or the element of the target.
struct EnclosedTerms {
  std::int64_t size;
  std::function<Enclosure(std::int64_t number)> at;
  // Whether a back end may leave the term out.
  std::function<bool(std::int64_t number)> is_optional;
  // A quicker way to a term that is not optional. It may be empty, or say false for any term.
  std::function<bool(std::int64_t number, Ordinary& x)> ordinary_at{};
};

// These take the terms in any order and grouping. With `inverts`, all but the first are subtracted,
// or divided by. The more `elements` a result has, the further one of them may err by chance.
Enclosure enclose_sum(const EnclosedTerms& terms, bool inverts, std::int64_t elements,
                      const Rounding& rounding);
Enclosure enclose_product(const EnclosedTerms& terms, bool inverts, const Rounding& rounding);

}  // namespace optruth::legal
