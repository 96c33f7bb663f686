#include "fastpath/cpu/fold/row_groups.h"

#include <bit>

#include "fastpath/common/moves.h"
#include "fastpath/cpu/copy.h"
#include "fastpath/cpu/parallel.h"
#include "spec/types/element_type.h"

namespace optruth::cpu {

std::optional<RowGroups> RowGroups::of(const FoldKind& kind, std::int64_t width, fast::Loops taps,
                                       bool prefetches) {
  constexpr std::int64_t kFewestGroups = 8;
  const std::int64_t row_bytes = width * std::max(byte_width(kind.term), byte_width(kind.sum));
  if (row_bytes >= kCacheLine || taps.empty() || taps.back().strides[fast::kFrom] != width)
    return std::nullopt;
  const auto group = static_cast<std::int64_t>(std::bit_floor<std::uint64_t>(kBytes / row_bytes));
  if (taps.back().size < kFewestGroups * group) return std::nullopt;
  return RowGroups(kind, width, group, std::move(taps), prefetches);
}

RowGroups::RowGroups(const FoldKind& kind, std::int64_t width, std::int64_t group, fast::Loops taps,
                     bool prefetches)
    : kind_(kind),
      width_(width),
      group_(group),
      outer_(std::move(taps)),
      rows_(fast::pop_innermost(outer_).size),
      groups_ahead_(prefetches ? rows_ahead(kBytes, Level::second) : 0) {
  for (std::int64_t i = 0; i < std::min(rows_ / group, kMostListed) + groups_ahead_; ++i)
    listed_groups_.push_back(i * group * width);
  for (std::int64_t i = 0; i < group; ++i) listed_rows_.push_back(i * width);
  if (kind.combiner == Combiner::add) write_neutral_of_sum(neutral_.data(), kind.sum);
}

void RowGroups::fold(std::byte* sums, const std::byte* terms) const {
  const std::int64_t bytes = byte_width(kind_.sum);
  const std::int64_t wide = group_ * width_;
  const std::int64_t groups = rows_ / group_;
  alignas(kCacheLine) std::array<std::byte, kBytes> partial;
  // A sum starts from -0. Any other combiner that may take any order may meet what `sums` holds
  // again.
  if (kind_.combiner == Combiner::add) {
    repeat_rows({partial.data(), 0, neutral_.data(), 0, bytes, 1}, wide);
  } else {
    repeat_rows({partial.data(), 0, sums, 0, width_ * bytes, 1}, group_);
  }
  fast::Walk outer(outer_);
  const auto add = [&](Range some, std::int64_t lanes) {
    const Fold fold{0, outer[fast::kFrom] + some.begin * wide, 0,
                    static_cast<std::int32_t>(some.size())};
    fold_terms_(
        {partial.data(), terms, {&fold, 1}, listed_groups_.data(), lanes, nullptr, groups_ahead_});
  };
  do {
    for_each_block({0, groups}, kMostListed, [&](Range some) { add(some, wide); });
    if (rows_ % group_ > 0) add({groups, groups + 1}, rows_ % group_ * width_);
  } while (outer.next());
  const Fold all{0, 0, 0, static_cast<std::int32_t>(group_)};
  fold_sums_({sums, partial.data(), {&all, 1}, listed_rows_.data(), width_});
}

}  // namespace optruth::cpu
