#pragma once

#include <optional>
#include <vector>

#include "interpreter/legal/values/tags.h"

namespace optruth::legal {

// The terms that reached each element of a scatter, a select_and_scatter or a reduction.
class Folds {
 public:
  explicit Folds(const Tagging& at);

  // By target, and for each target in canonical order.
  std::span<const Link> links() const { return links_; }
  Dims sources_of(std::int64_t target) const;

  Fold fold(std::int64_t target, const Dims& sources) const;
  Ruling rule(const Observed& observed, std::int64_t target, const Dims& sources,
              Budget& budget) const;

  // The tags of the first term, and of an update, of operand `i`.
  Tag first_tag(std::size_t i, std::int64_t target) const { return first_tags_[i].at(target); }
  Tag source_tag(std::size_t i, std::int64_t source) const;
  // Of any term of any operand.
  Tag highest_tag(std::int64_t target, const Dims& sources) const;

 private:
  const Freedoms& freedoms_;
  Tensors initial_;
  Tensors sources_;
  std::vector<Tags> first_tags_;
  std::vector<Tags> source_tags_;
  std::int64_t source_count_ = 0;  // The source after these is a reduce_window's init.
  std::vector<Link> links_;
  std::vector<Combiner> combiners_;
  std::optional<Watched> custom_;
  bool reduces_;
};

// Gives their own tags to the elements of a select_and_scatter that an uncertain pick may reach.
void tag_open_picks(const Tagging& at, const std::shared_ptr<const Folds>& folds, Tags& tags);

}  // namespace optruth::legal
