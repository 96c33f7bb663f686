// Narrow rows of terms that lie end to end, where their order does not matter. A group of them is
// folded as one wide row, which fills the vectors, and that row is folded last.
#pragma once

#include <vector>

#include "fastpath/common/loops.h"
#include "fastpath/cpu/fold/folder.h"

namespace optruth::cpu {

class RowGroups {
 public:
  // The rows have `width` terms, and there is one at each step of `taps`. Empty where it does not
  // pay.
  static std::optional<RowGroups> of(const FoldKind& kind, std::int64_t width, fast::Loops taps,
                                     bool prefetches);

  // Folds all the rows into the one at `sums`.
  void fold(std::byte* sums, const std::byte* terms) const;

 private:
  static constexpr std::int64_t kBytes = 256;  // At most, of a group's sums.
  static constexpr std::int64_t kMostListed = 256;

  RowGroups(const FoldKind& kind, std::int64_t width, std::int64_t group, fast::Loops taps,
            bool prefetches);

  FoldKind kind_;
  Folder fold_terms_{kind_};
  Folder fold_sums_{{kind_.sum, kind_.sum, kind_.combiner}};
  std::int64_t width_;
  std::int64_t group_;  // In rows.
  fast::Loops outer_;
  std::int64_t rows_;  // At each step of outer_.
  std::int64_t groups_ahead_;
  std::vector<std::int64_t> listed_groups_;
  std::vector<std::int64_t> listed_rows_;                                    // Of a group.
  alignas(sizeof(double)) std::array<std::byte, sizeof(double)> neutral_{};  // Of a sum.
};

}  // namespace optruth::cpu
