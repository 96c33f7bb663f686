#include "fastpath/cpu/fold/folder.h"

#include "fastpath/cpu/copy.h"
#include "fastpath/cpu/parallel.h"

namespace optruth::cpu {

void write_neutral_of_sum(std::byte* to, DType dtype) {
  constexpr float kNothing = -0.0F;
  Converter(DType::f32, dtype)(to, reinterpret_cast<const std::byte*>(&kNothing), 1);
}

Folder::Folder(const FoldKind& kind)
    : kind_(kind),
      vector_loop_(vector_fold_loop(kind)),
      combine_(combine_kernel(kind.sum, kind.combiner)),
      multiply_(combine_kernel(kind.sum, Combiner::multiply)),
      widen_(kind.term, kind.sum) {}

void Folder::fold_in_memory(const Folds& folds) const {
  if (kind_.weighted || kind_.term != kind_.sum) {
    for (const Fold& fold : folds.list) fold_prepared(folds, fold);
    return;
  }
  std::array<std::int64_t, kBlock> targets;
  std::array<std::int64_t, kBlock> sources;
  Runs runs{kind_.sum, folds.sums, folds.terms, targets.data(), sources.data(), 0, folds.width};
  if (folds.taps_ahead > 0) runs.prefetch = folds.level;
  for (const Fold& fold : folds.list) {
    for (std::int32_t k = fold.begin; k < fold.end; ++k) {
      targets[runs.count] = fold.target;
      sources[runs.count] = fold.base + folds.taps[k];
      if (++runs.count < kBlock) continue;
      combine_(runs);
      runs.count = 0;
    }
  }
  combine_(runs);
}

// Each row of terms is converted and weighted on the stack.
void Folder::fold_prepared(const Folds& folds, const Fold& fold) const {
  constexpr std::int64_t kStart = 0;
  constexpr std::int64_t kWidestElement = 16;
  alignas(kCacheLine) std::array<std::byte, kBlock * kWidestElement> row;
  alignas(kCacheLine) std::array<std::byte, kBlock * kWidestElement> weights;
  const std::int64_t sum_bytes = byte_width(kind_.sum);
  for (std::int32_t k = fold.begin; k < fold.end; ++k) {
    for_each_block({0, folds.width}, kBlock, [&](Range columns) {
      const std::int64_t first = fold.base + folds.taps[k] + columns.begin;
      widen_(row.data(), folds.terms + first * byte_width(kind_.term), columns.size());
      if (kind_.weighted) {
        repeat_rows({weights.data(), 0, folds.weights + k * sum_bytes, 0, sum_bytes, 1},
                    columns.size());
        multiply_({kind_.sum, row.data(), weights.data(), &kStart, &kStart, 1, columns.size()});
      }
      const std::int64_t target = fold.target + columns.begin;
      combine_({kind_.sum, folds.sums, row.data(), &target, &kStart, 1, columns.size()});
    });
  }
}

}  // namespace optruth::cpu
