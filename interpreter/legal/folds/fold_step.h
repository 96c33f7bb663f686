#pragma once

#include "interpreter/eval/fold_terms.h"
#include "interpreter/legal/values/tags.h"

namespace optruth::legal {

// For each operand. Empty if the op's computation is not made of named combiners.
std::vector<Combiner> named_combiners_of(const Application& step);

// One application of a fold, which gives the terms of any element on demand. It keeps the inputs
// that hold terms, but of a target just the elements that are reached.
class Folds {
 public:
  explicit Folds(const Tagging& at);

  const FoldTerms& terms() const { return *terms_; }
  // It refers to `offsets`.
  Fold fold(std::int64_t element, const TermOffsets& offsets) const;
  Ruling rule(const Observed& observed, std::int64_t element, const TermOffsets& offsets,
              Budget& budget) const;

  // The tags of the first term, and of an update, of operand `i`.
  Tag first_tag(std::size_t i, std::int64_t element) const {
    return operands_[i].first_tags.at(place_of(element));
  }
  Tag update_tag(std::size_t i, std::int64_t offset) const;
  // Of any term of any operand.
  Tag highest_tag(std::int64_t element, const TermOffsets& offsets) const;

 private:
  struct Inputs {
    DType dtype;    // Of the result, which may be wider than these.
    Tensor firsts;  // The init, or the reached elements of the target.
    Tags first_tags;
    Tensor updates;
    Tags update_tags;
  };

  // Within `firsts`.
  std::int64_t place_of(std::int64_t element) const;

  const Freedoms& freedoms_;
  std::unique_ptr<FoldTerms> terms_;
  bool has_target_;
  std::vector<Inputs> operands_;
  std::vector<Combiner> combiners_;
  std::optional<InspectedComputation> custom_;
  std::optional<Picker> picker_;
};

// For a fold with keys: gives their own tags to the elements that an uncertain pick may reach.
void tag_open_picks(const Tagging& at, const std::shared_ptr<const Folds>& folds, Tags& tags);

}  // namespace optruth::legal
