// Folding many rows of terms into one row of sums, which stays in registers meanwhile: the inner
// loop of the reductions, and of scatters whose updates are grouped by their target.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "fastpath/cpu/combine.h"
#include "fastpath/cpu/pointwise/converter.h"

namespace optruth::cpu {

// The row at sums[target] is combined with the one at terms[base + taps[k]], for each k from
// `begin` to `end` in order. There is at least one. Offsets are in elements.
struct Fold {
  std::int64_t target;
  std::int64_t base;
  std::int32_t begin;
  std::int32_t end;
};

struct Folds {
  std::byte* sums;
  const std::byte* terms;
  std::span<const Fold> list;
  const std::int64_t* taps;
  std::int64_t width;
  const std::byte* weights = nullptr;  // One for each tap, of the sums' type.
  // The row of so many taps later is prefetched, so there must be as many past the last.
  std::int64_t taps_ahead = 0;
  // If not null, each row of sums starts from its place here, or all from the first row. Only a
  // fold in registers takes it.
  const std::byte* starts = nullptr;
  bool shares_start = false;
  // With `taps_ahead`: lists that are read next, and are fetched meanwhile at so many bytes a tap.
  std::array<const std::byte*, 2> next_lists = {terms, terms};
  std::int64_t next_step = 0;
  Level level = Level::second;  // What rows are prefetched into.
};

struct FoldKind {
  DType term;
  DType sum;
  Combiner combiner;
  bool weighted = false;
};

// Writes the element that changes no sum: -0, or an integer's 0.
void write_neutral_of_sum(std::byte* to, DType dtype);

using FoldLoop = void (*)(const Folds& folds);
// Null where this processor has none.
FoldLoop vector_fold_loop(const FoldKind& kind);

class Folder {
 public:
  explicit Folder(const FoldKind& kind);

  void operator()(const Folds& folds) const {
    vector_loop_ != nullptr ? vector_loop_(folds) : fold_in_memory(folds);
  }

  bool uses_registers() const { return vector_loop_ != nullptr; }

 private:
  void fold_in_memory(const Folds& folds) const;
  void fold_prepared(const Folds& folds, const Fold& fold) const;

  FoldKind kind_;
  FoldLoop vector_loop_;
  CombineRuns combine_;
  CombineRuns multiply_;
  Converter widen_;
};

// Folds each of `lines` dense lines, in any order, into one element of `totals`.
struct LineTotals {
  std::byte* totals;
  const std::byte* terms;
  std::int64_t lines;
  std::int64_t pitch;  // In elements.
  std::int64_t length;
  const std::byte* next_terms = nullptr;  // Of the next call, to prefetch.
  bool is_far = false;                    // The terms come from memory.
};

using LineLoop = void (*)(const LineTotals& totals);
// Null where there is none. The combiner is as it is computed.
LineLoop line_loop(const FoldKind& kind);
// The same, but it folds each line in order, into what `totals` holds. A line has at least 4 terms.
LineLoop ordered_line_loop(const FoldKind& kind);

}  // namespace optruth::cpu
