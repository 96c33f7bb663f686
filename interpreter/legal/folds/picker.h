// A combiner that picks: argmax, argmin, or an extremum with a payload, however it is spelled.
#pragma once

#include <memory>
#include <optional>

#include "interpreter/eval/evaluate.h"
#include "interpreter/legal/folds/enclosed_terms.h"

namespace optruth::legal {

class Picker {
 public:
  // An operand whose order decides between two terms, before any later key does.
  struct Key {
    enum class Nan : std::uint8_t { wins, loses, varies };

    std::size_t operand = 0;
    bool prefers_greater = false;
    Nan nan = Nan::varies;
    std::shared_ptr<const Key> among_equals{};  // Null if either may win.
    std::shared_ptr<const Key> among_nans{};
  };

  // Empty unless some key decides each result.
  static std::optional<Picker> recognize(const Closure& combiner);

  // The terms from which that result may come, in any order and grouping. `operands` has the terms
  // of each operand.
  Dims candidates(std::size_t result, std::span<const EnclosedTerms> operands,
                  const Rounding& rounding) const;

 private:
  std::vector<std::shared_ptr<const Key>> keys_;  // The first key of each result.
};

}  // namespace optruth::legal
